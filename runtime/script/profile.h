// `--compat auto`: which engine a mod was written for, by its understudy.json or else by its scripts.
#pragma once

#include "base/context.h"
#include "files/files.h"

Profile profile_detect(Files *files);

// Whether a script asks if `Arena` exists, which is how a library for CYF 0.6.5 tells that it is in a wave.
bool profile_tests_for_arena(Files *files);
