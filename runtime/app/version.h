// The program's version.
#pragma once

#define UNDERSTUDY_VERSION "0.1.0"
