#include "base/value.h"

const char *value_type_name(Value value) {
    static const char *const names[] = {
        [VALUE_NIL] = "nil",           [VALUE_BOOLEAN] = "boolean", [VALUE_NUMBER] = "number",
        [VALUE_STRING] = "string",     [VALUE_LIST] = "table",      [VALUE_OBJECT] = "userdata",
        [VALUE_FUNCTION] = "function", [VALUE_OTHER] = "thread",    [VALUE_NONE] = "nil",
        [VALUE_RECORD] = "table",
    };
    return names[value.type];
}
