// `--compat auto`: which engine a mod's scripts show that they were written for.
#pragma once

#include "base/context.h"
#include "files/files.h"

Profile profile_detect(Files *files);
