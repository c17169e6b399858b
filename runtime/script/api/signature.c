#include "script/api/signature.h"

#include "base/words.h"
#include "script/api/registry.h"

#include <ctype.h>

typedef struct Reader {
    const char *at;
    Region *region;
} Reader;

static const ApiChoice plain_types[] = {
    {.base = API_ANY, .name = "any"},         {.base = API_NUMBER, .name = "number"},
    {.base = API_FLOAT, .name = "float"},     {.base = API_FLOAT, .name = "color", .depth = 1},
    {.base = API_INTEGER, .name = "integer"}, {.base = API_BOOLEAN, .name = "boolean"},
    {.base = API_STRING, .name = "string"},   {.base = API_FUNCTION, .name = "function"},
    {.base = API_TABLE, .name = "table"},
};
static const char *const id_types[] = {"id",   "image", "sound",   "music", "voice",
                                       "font", "state", "monster", "wave",  "bubble"};

static bool accept(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, " ");
    return skip_prefix(&reader->at, token);
}

static const char *read_word(Reader *reader) {
    const char *start = reader->at += strspn(reader->at, " ");
    while (isalnum((unsigned char)*reader->at) || *reader->at == '_' || *reader->at == '.') reader->at++;
    return region_substring(reader->region, start, (size_t)(reader->at - start));
}

static bool find_type(const char *name, ApiChoice *choice) {
    for (size_t i = 0; i < COUNT_OF(plain_types); i++) {
        *choice = plain_types[i];
        if (strcmp(name, choice->name) == 0) return true;
    }
    for (size_t i = 0; i < COUNT_OF(id_types); i++) {
        *choice = (ApiChoice){.base = API_STRING, .name = id_types[i], .is_id = true};
        if (strcmp(name, choice->name) == 0) return true;
    }
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        *choice = (ApiChoice){.base = API_OBJECT, .name = api_class(kind)->name, .kind = kind};
        if (strcmp(name, choice->name) == 0) return true;
    }
    return false;
}

static bool read_type(Reader *reader, ApiType *type) {
    do {
        if (type->count == API_MOST_CHOICES) return false;
        ApiChoice *choice = &type->choices[type->count++];
        if (!find_type(read_word(reader), choice)) return false;
        while (accept(reader, "[]")) choice->depth++;
        type->allows_nil |= accept(reader, "?") || (choice->base == API_ANY && choice->depth == 0);
    } while (accept(reader, "|"));
    return true;
}

static bool read_number(Reader *reader, Value *value) {
    char *end;
    *value = value_number(strtod(reader->at, &end));
    if (end == reader->at) return false;
    if (*end == '/') value->number /= strtod(end + 1, &end);
    reader->at = end;
    return true;
}

static bool read_string(Reader *reader, Value *value) {
    size_t length = strcspn(reader->at, "\"");
    *value = value_string(region_substring(reader->region, reader->at, length));
    reader->at += length;
    return accept(reader, "\"");
}

static bool read_default(Reader *reader, Value *value) {
    if (accept(reader, "\"")) return read_string(reader, value);
    if (accept(reader, "nil")) return true;
    *value = value_boolean(accept(reader, "true"));
    return value->boolean || accept(reader, "false") || read_number(reader, value);
}

static bool read_typed(Reader *reader, ApiParameter *parameter) {
    if (!read_type(reader, &parameter->type)) return false;
    parameter->has_default = accept(reader, "=");
    return !parameter->has_default || read_default(reader, &parameter->fallback);
}

static bool read_parameters(Reader *reader, ApiSignature *signature) {
    if (accept(reader, ")")) return true;
    do {
        if (signature->count == API_MOST_ARGUMENTS) return false;
        ApiParameter *parameter = &signature->parameters[signature->count++];
        parameter->name = read_word(reader);
        if (!accept(reader, ":") || !read_typed(reader, parameter)) return false;
    } while (accept(reader, ","));
    return accept(reader, ")");
}

static bool read_signature(Reader *reader, const char *name, ApiSignature *signature) {
    if (accept(reader, "("))
        return read_parameters(reader, signature) &&
               (!accept(reader, "->") || read_type(reader, &signature->result));
    ApiParameter *value = &signature->parameters[signature->count++];
    value->name = name;
    if (!read_typed(reader, value)) return false;
    signature->result = value->type;
    return true;
}

bool api_parse_signature(const ApiMember *member, Region *region, ApiSignature *signature, Error *error) {
    *signature = (ApiSignature){0};
    Reader reader = {member->type, region};
    if (read_signature(&reader, member->name, signature) && *reader.at == '\0') return true;
    return error_set(error, "the declaration of %s is malformed at character %d of \"%s\"", member->name,
                     (int)(reader.at - member->type), member->type);
}

static const char *noun(const ApiChoice *choice) {
    switch (choice->base) {
    case API_ANY: return "value";
    case API_NUMBER:
    case API_FLOAT:
    case API_INTEGER: return "number";
    case API_STRING: return "string";
    default: return choice->name;
    }
}

void api_describe_type(const ApiType *type, Buffer *out) {
    for (int i = 0; i < type->count; i++) {
        const ApiChoice *choice = &type->choices[i];
        bool takes_an = choice->depth == 0 && strchr("aeiou", noun(choice)[0]);
        buffer_format(out, "%s%s ", i ? " or " : "", takes_an ? "an" : "a");
        for (int level = 0; level < choice->depth; level++) buffer_add(out, level ? "lists of " : "list of ");
        buffer_format(out, "%s%s", noun(choice), choice->depth ? "s" : "");
    }
}
