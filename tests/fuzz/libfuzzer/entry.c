// libFuzzer's entry point. tools/fuzz.sh names the target and its folder in the environment.
#include "fuzz/fuzz.h"

#include <string.h>

static const FuzzTarget *target;

static void open_target(void) {
    const char *name = getenv("FUZZ_TARGET"), *folder = getenv("FUZZ_FOLDER");
    fuzz_require(name && folder, "run this through ./build.sh fuzz");
    for (int i = 0; fuzz_targets[i]; i++)
        if (strcmp(fuzz_targets[i]->name, name) == 0) target = fuzz_targets[i];
    fuzz_require(target, "there is no target %s", name);
    fuzz_open(target, folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!target) open_target();
    target->run((const char *)bytes, length);
    return 0;
}
