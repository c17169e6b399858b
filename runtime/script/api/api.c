#include "script/api/api.h"

#include "base/containers.h"

#include <stdio.h>

Value api_do_nothing(ApiCall *call) {
    (void)call;
    return value_none();
}

Value api_fail(ApiCall *call, const char *format, ...) {
    error_clear(call->error);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->error->message, sizeof call->error->message, format, arguments);
    va_end(arguments);
    return value_none();
}

bool api_read_color(ApiCall *call, Value list, float full, Color *color) {
    if (list.length != 3 && list.length != 4)
        return error_set(call->error, "a color needs 3 or 4 numbers, but this one has %d", list.length);
    float *channels[] = {&color->r, &color->g, &color->b, &color->a};
    for (int i = 0; i < list.length; i++) *channels[i] = (float)list.items[i].number / full;
    return true;
}

Value api_color(ApiCall *call, Color color, float full, int count) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    Value list = value_list(&call->context->scratch, count);
    for (int i = 0; i < count; i++) list.items[i] = value_number(channels[i] * full);
    return list;
}

Value api_strings(ApiCall *call, char *const *strings) {
    Region *scratch = &call->context->scratch;
    Value list = value_list(scratch, (int)arrlen(strings));
    for (int i = 0; i < list.length; i++) list.items[i] = value_string(region_string(scratch, strings[i]));
    return list;
}
