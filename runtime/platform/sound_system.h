// The system's sound libraries.
#pragma once

// On a machine with no sound device, ALSA and OpenAL print a screenful of complaints that a player cannot act
// on. This stops them, unless ALSOFT_LOGLEVEL is set. Call it before opening a device.
void sound_system_suppress_messages(void);
