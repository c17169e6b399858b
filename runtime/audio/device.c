#include "audio/device.h"

#include "platform/os.h"
#include "platform/sound_system.h"
#include "platform/thread.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#define SECONDS_BETWEEN_TRIES 1.0

// With headphones OpenAL would otherwise place the two channels in a virtual room.
#define PLAIN_STEREO ALC_HRTF_SOFT, ALC_FALSE

struct Device {
    Thread *opener; // the handle and the context are its own until it is joined
    ALCdevice *handle;
    ALCcontext *context;
    double next_try;
};

static void start_context(Device *device, const ALCint *attributes) {
    if (device->handle) device->context = alcCreateContext(device->handle, attributes);
    if (device->context) alcMakeContextCurrent(device->context);
}

static void release(Device *device) {
    if (device->context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(device->context);
    }
    if (device->handle) alcCloseDevice(device->handle);
    device->context = NULL;
    device->handle = NULL;
}

static void open_default(void *self) {
    Device *device = self;
    release(device);
    device->handle = alcOpenDevice(NULL);
    start_context(device, (const ALCint[]){PLAIN_STEREO, 0});
}

static void start_opening(Device *device) {
    device->next_try = os_monotonic_seconds() + SECONDS_BETWEEN_TRIES;
    device->opener = thread_start(open_default, device);
}

Device *device_open(void) {
    Device *device = NEW(Device);
    sound_system_suppress_messages();
    start_opening(device);
    return device;
}

Device *device_open_loopback(int rate) {
    const ALCint attributes[] = {
        ALC_FREQUENCY, rate, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        PLAIN_STEREO,  0,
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
    release(device);
    mem_free(device);
}

bool device_is_ready(Device *device) {
    if (device->opener) {
        if (!thread_is_done(device->opener)) return false;
        thread_join(device->opener);
        device->opener = NULL;
    }
    ALCint is_connected = device->context != NULL;
    if (is_connected) alcGetIntegerv(device->handle, ALC_CONNECTED, 1, &is_connected);
    return is_connected;
}

void device_retry(Device *device) {
    if (!device->opener && os_monotonic_seconds() >= device->next_try) start_opening(device);
}

void device_render(Device *device, float *levels, int count) {
    alcRenderSamplesSOFT(device->handle, levels, count);
}
