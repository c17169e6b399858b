// `--compat auto`: which engine a mod was written for, by its understudy.json or else by its scripts.
#pragma once

#include "base/context.h"
#include "files/files.h"

Profile profile_detect(Files *files);
