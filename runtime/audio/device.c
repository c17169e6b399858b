#include "audio/device.h"

#include "platform/sound_system.h"
#include "platform/thread.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

struct Device {
    Thread *opener; // the other fields are its own until it is joined
    ALCdevice *handle;
    ALCcontext *context;
};

static void start_context(Device *device, const ALCint *attributes) {
    if (device->handle) device->context = alcCreateContext(device->handle, attributes);
    if (device->context) alcMakeContextCurrent(device->context);
}

static void open_default(void *self) {
    Device *device = self;
    device->handle = alcOpenDevice(NULL);
    start_context(device, NULL);
}

Device *device_open(void) {
    Device *device = NEW(Device);
    sound_system_suppress_messages();
    device->opener = thread_start(open_default, device);
    return device;
}

Device *device_open_loopback(int rate) {
    const ALCint attributes[] = {
        ALC_FREQUENCY,  rate, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT, 0,
    };
    Device *device = NEW(Device);
    device->handle = alcLoopbackOpenDeviceSOFT(NULL);
    start_context(device, attributes);
    if (device->context) return device;
    device_close(device);
    return NULL;
}

void device_close(Device *device) {
    if (device->opener) thread_join(device->opener);
    if (device->context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(device->context);
    }
    if (device->handle) alcCloseDevice(device->handle);
    mem_free(device);
}

bool device_is_ready(Device *device) {
    if (device->opener) {
        if (!thread_is_done(device->opener)) return false;
        thread_join(device->opener);
        device->opener = NULL;
    }
    return device->context != NULL;
}

void device_render(Device *device, float *levels, int count) {
    alcRenderSamplesSOFT(device->handle, levels, count);
}
