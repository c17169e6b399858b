// The manual's table of what each profile changes.
#pragma once

#include "base/buffer.h"

void quirks_page(Buffer *out);
