#include "script/api/declarations.h"

#include "battle/waves.h"

static Value end_wave(ApiCall *call) {
    waves_expire(call->battle);
    return value_none();
}

const ApiMember wave_globals[] = {
    API_METHOD("EndWave", "()", end_wave, "Runs the timer out, which ends every wave on the next frame."),
    API_VARIABLE("wavename", "string", "This wave's entry in `nextwaves`."),
    API_EVENT("Update", "()", "Runs every frame of the wave, after the encounter's."),
    API_EVENT("EndingWave", "()", "Runs as the wave ends, while its bullets are still there."),
    API_EVENT("OnHit", "(bullet: projectile)",
              "Runs every frame in which one of this wave's bullets touches the soul."),
    {0},
};
