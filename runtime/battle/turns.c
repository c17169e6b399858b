#include "battle/turns.h"

void turns_begin(Turns *turns, int frame) {
    if (turns_count(turns) > 0 && arrlast(turns->all).frame == frame) {
        Turn replaced = arrpop(turns->all);
        if (replaced.wave_count > 0) arrdeln(turns->waves, replaced.first_wave, replaced.wave_count);
    }
    arrput(turns->all, ((Turn){.frame = frame, .first_wave = (int)arrlen(turns->waves)}));
}

void turns_add_wave(Turns *turns, const char *name) {
    arrput(turns->waves, name);
    arrlast(turns->all).wave_count++;
}

void turns_free(Turns *turns) {
    arrfree(turns->all);
    arrfree(turns->waves);
}
