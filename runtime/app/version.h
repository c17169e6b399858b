// The program's version.
#pragma once

#define UNDERSTUDY_VERSION "0.2.0"
