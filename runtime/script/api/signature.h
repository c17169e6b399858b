// A declaration's signature or type, parsed. api.h describes the notation.
#pragma once

#include "script/api/api.h"

typedef enum ApiBase {
    API_ANY,
    API_NUMBER,
    API_FLOAT,
    API_INTEGER,
    API_BOOLEAN,
    API_STRING,
    API_OBJECT,
    API_FUNCTION,
    API_TABLE, // for the test API only
} ApiBase;

// One of the alternatives of A|B.
typedef struct ApiChoice {
    const char *name; // as declared, without its brackets: "float", "image", "sprite"
    ApiBase base;
    ObjectKind kind; // of an API_OBJECT
    int depth;       // of lists around it
    bool is_id;      // an API_STRING that names something
} ApiChoice;

enum { API_MOST_CHOICES = 5 };

typedef struct ApiType {
    ApiChoice choices[API_MOST_CHOICES];
    int count; // 0 for the result of a method that returns nothing
    bool allows_nil;
} ApiType;

typedef struct ApiParameter {
    const char *name;
    ApiType type;
    bool has_default;
    Value fallback;
} ApiParameter;

typedef struct ApiSignature {
    ApiParameter parameters[API_MOST_ARGUMENTS];
    int count;
    ApiType result;
} ApiSignature;

// A property, constant or variable parses as one parameter, named after it, and a result of the same type.
// Names and default strings are kept in `region`.
bool api_parse_signature(const ApiMember *member, Region *region, ApiSignature *signature, Error *error);

// True for `string? = "x"`, where a missing argument is "x" but nil stays nil.
static inline bool api_tells_nil_from_default(const ApiParameter *parameter) {
    return parameter->type.allows_nil && parameter->fallback.type != VALUE_NIL;
}

// Adds the type in words, such as "a string or a list of numbers".
void api_describe_type(const ApiType *type, Buffer *out);
