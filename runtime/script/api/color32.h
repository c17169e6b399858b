// Colours from 0 to 255, as Unity converts them: reads clamp and truncate, writes truncate and wrap around,
// and any write rounds all four channels to bytes.
#pragma once

#include "script/api/api.h"

// {r, g, b}
Value api_color32(ApiCall *call, Color color);
// As api_read_color.
void api_read_color32(ApiCall *call, Value list, Color *color);

Value api_alpha32(Color color);
void api_read_alpha32(Value alpha, Color *color);
