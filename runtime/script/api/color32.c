#include "script/api/color32.h"

#include "base/quirks.h"

enum { FULL_BYTE = 255 };

static float to_byte(float channel) {
    return (float)(int)(clamp_float(channel, 0, 1) * FULL_BYTE);
}

static float from_byte(float value) {
    return (float)(truncate_to_int(value) & FULL_BYTE) / FULL_BYTE;
}

static float clamp_to_byte(float value) {
    return clamp_float(value, 0, FULL_BYTE);
}

static Color each_channel(Color color, float (*convert)(float)) {
    return (Color){convert(color.r), convert(color.g), convert(color.b), convert(color.a)};
}

Value api_color32(ApiCall *call, Color color) {
    return api_color(call, each_channel(color, to_byte), 1, 3);
}

void api_read_color32(ApiCall *call, Value list, Color *color) {
    Color bytes = each_channel(*color, to_byte);
    if (!api_read_color(call, list, 1, &bytes)) return;
    *color = each_channel(has_quirk(call->context, QUIRK_CLAMPED_COLOR32) ? each_channel(bytes, clamp_to_byte)
                                                                          : bytes,
                          from_byte);
}

Value api_alpha32(Color color) {
    return value_number(to_byte(color.a));
}

void api_read_alpha32(Value alpha, Color *color) {
    Color bytes = each_channel(*color, to_byte);
    bytes.a = (float)alpha.number;
    *color = each_channel(bytes, from_byte);
}
