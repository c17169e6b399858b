#include "editor/lsp/mention.h"

#include "base/containers.h"
#include "editor/lsp/tokens.h"
#include "files/path.h"
#include "script/api/registry.h"
#include "script/api/signature.h"

typedef struct Reader {
    LuaToken *tokens; // stb_ds array
    Region region;
    Mention mention;
} Reader;

static char kind_at(const Reader *reader, ptrdiff_t index) {
    return (char)(index >= 0 && index < arrlen(reader->tokens) ? reader->tokens[index].kind : LUA_END);
}

// "" unless the token is of that kind.
static const char *text_at(Reader *reader, ptrdiff_t index, char kind) {
    return kind_at(reader, index) == kind ? slice_string(reader->tokens[index].text, &reader->region) : "";
}

static int depth_change(char kind) {
    return (kind == '(' || kind == '{' || kind == '[') - (kind == ')' || kind == '}' || kind == ']');
}

// The bracket that the token is directly inside, or -1. Counts the commas between them.
static ptrdiff_t find_opener(const Reader *reader, ptrdiff_t index, int *commas) {
    *commas = 0;
    for (int depth = 0; --index >= 0;) {
        depth += depth_change(kind_at(reader, index));
        if (depth > 0) break;
        *commas += depth == 0 && kind_at(reader, index) == ',';
    }
    return index;
}

// Absent unless that argument or item starts with a string.
static Slice string_item(const Reader *reader, ptrdiff_t opener, int position) {
    ptrdiff_t index = opener + 1;
    for (int depth = 0; position > 0 && depth >= 0 && kind_at(reader, index); index++) {
        depth += depth_change(kind_at(reader, index));
        position -= depth == 0 && kind_at(reader, index) == ',';
    }
    return position == 0 && kind_at(reader, index) == LUA_STRING ? reader->tokens[index].text : (Slice){0};
}

static const NameType *named_by(const ApiType *type) {
    return type->count > 0 && type->choices[0].is_id ? name_type(type->choices[0].name) : NULL;
}

static const NameType *variable_type(Reader *reader, const char *name) {
    for (ScriptKind kind = SCRIPT_ENCOUNTER; kind <= SCRIPT_WAVE; kind++) {
        const ApiMember *member = api_find(api_script_globals(kind), name);
        ApiSignature signature;
        if (member && member->kind == API_KIND_VARIABLE &&
            api_parse_signature(member, &reader->region, &signature, NULL))
            return named_by(&signature.result);
    }
    return NULL;
}

// Audio and NewAudio have methods of one name, so the class that is called by its own name wins.
static const ApiMember *find_method(const char *owner, const char *name) {
    const ApiMember *found = NULL;
    for (int i = 0; api_owner(i); i++)
        for (ApiCursor at = {.class = api_owner(i)}; api_next(&at);)
            if (at.member->kind == API_KIND_METHOD && utf8_equal_ignoring_case(at.member->name, name) &&
                (!found || strcmp(at.class->name, owner) == 0))
                found = at.member;
    return found;
}

static const NameType *loaded_type(const char *function) {
    static const char *const types[][2] = {
        {"require", "module"}, {"dofile", "chunk"}, {"loadfile", "chunk"}, {"PlayDiEvent", "cutscene"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(function, types[i][0]) == 0) return name_type(types[i][1]);
    return NULL;
}

// `callee` is the token of the function's name.
static const NameType *argument_type(Reader *reader, ptrdiff_t callee, int position) {
    const char *name = text_at(reader, callee, LUA_WORD);
    if (position == 0 && loaded_type(name)) return loaded_type(name);
    if (position == 1 && utf8_equal_ignoring_case(name, "SetVar"))
        return variable_type(reader, text_at(reader, callee + 2, LUA_STRING));
    const ApiMember *method = find_method(text_at(reader, callee - 2, LUA_WORD), name);
    ApiSignature signature;
    if (!method || !api_parse_signature(method, &reader->region, &signature, NULL)) return NULL;
    for (int i = 0; i < signature.count; i++)
        if (strcmp(signature.parameters[i].name, "prefix") == 0)
            reader->mention.folder = string_item(reader, callee + 1, i);
    return position < signature.count ? named_by(&signature.parameters[position].type) : NULL;
}

// For `name =` and `["name"] =`.
static const NameType *assigned_type(Reader *reader, ptrdiff_t equals) {
    bool is_indexed = kind_at(reader, equals - 1) == ']';
    return variable_type(reader, is_indexed ? text_at(reader, equals - 2, LUA_STRING)
                                            : text_at(reader, equals - 1, LUA_WORD));
}

// Of the string or list that starts at that token.
static const NameType *value_type(Reader *reader, ptrdiff_t index) {
    char before = kind_at(reader, index - 1);
    if (before == '=') return assigned_type(reader, index - 1);
    if (before == LUA_WORD) return argument_type(reader, index - 1, 0);
    if (before != '(' && before != '{' && before != ',') return NULL;
    int commas;
    ptrdiff_t opener = find_opener(reader, index, &commas);
    if (kind_at(reader, opener) == '(') return argument_type(reader, opener - 1, commas);
    if (kind_at(reader, opener) != '{' || kind_at(reader, index) != LUA_STRING) return NULL;
    reader->mention.neighbour = string_item(reader, opener, commas > 0 ? commas - 1 : 1);
    return value_type(reader, opener);
}

// CYF looks for a page's music among the sounds.
static const NameType *command_argument_type(Slice command) {
    static const char *const types[][2] = {
        {"font", "font"}, {"voice", "voice"}, {"sound", "sound"}, {"music", "sound"}, {"mugshot", "mugshot"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (slice_is(command, types[i][0])) return name_type(types[i][1]);
    return NULL;
}

// From after the last of the separators before the cursor, to the first one after it.
static Slice part_around(Slice whole, const char *cursor, const char *separators) {
    const char *start = cursor, *end = cursor;
    while (start > whole.start && !strchr(separators, start[-1])) start--;
    while (end < whole.start + whole.length && !strchr(separators, *end)) end++;
    return (Slice){start, (int)(end - start)};
}

// MENTION_NONE unless the cursor is inside square brackets, which need not be closed yet.
static Mention command_at(Slice page, const char *cursor) {
    Slice group = part_around(page, cursor, "[]\r\n");
    if (group.start == page.start || group.start[-1] != '[') return (Mention){0};
    if (group.start[group.length] != ']') group.length = (int)(cursor - group.start);
    Slice command = part_around(group, group.start, ":");
    if (cursor <= command.start + command.length) return (Mention){MENTION_COMMAND, .name = command};
    const NameType *type = command_argument_type(command);
    return (Mention){type ? MENTION_FILE : MENTION_NONE, type, .name = part_around(group, cursor, ":,{}")};
}

// The index of the string that holds the cursor, or -1.
static ptrdiff_t read_tokens(Reader *reader, const char *text, const char *cursor) {
    ptrdiff_t found = -1;
    for (LuaToken token = lua_token_next(text); token.kind; token = lua_token_next(token.end)) {
        if (token.kind == LUA_STRING && cursor >= token.text.start &&
            cursor <= token.text.start + token.text.length)
            found = arrlen(reader->tokens);
        arrput(reader->tokens, token);
    }
    return found;
}

static Mention read_string(Reader *reader, ptrdiff_t index, const char *cursor) {
    LuaToken string = reader->tokens[index];
    Mention *mention = &reader->mention;
    // What follows the cursor in a string that is not closed is the rest of the statement.
    mention->name =
        string.is_closed ? string.text : (Slice){string.text.start, (int)(cursor - string.text.start)};
    mention->type = value_type(reader, index);
    mention->kind = mention->type ? MENTION_FILE : MENTION_STRING;
    Mention command = command_at(mention->name, cursor);
    if (command.kind && !mention->type) *mention = command;
    if (*string.start != '[') mention->quote = *string.start;
    return *mention;
}

Mention mention_at(const char *text, const char *cursor) {
    Reader reader = {0};
    ptrdiff_t index = read_tokens(&reader, text, cursor);
    Mention mention = index < 0 ? (Mention){0} : read_string(&reader, index, cursor);
    arrfree(reader.tokens);
    region_free(&reader.region);
    return mention;
}

static const File *find_file(const NameType *type, Files *files, Slice folder, Slice name) {
    if (name.length == 0) return NULL;
    Region region = {0};
    char *path = path_join(slice_string(folder, &region), slice_string(name, &region));
    const File *file = name_type_find(type, files, path);
    mem_free(path);
    region_free(&region);
    return file;
}

const NameType *guess_name_type(Files *files, Slice name) {
    for (size_t i = 0; name_type_at(i); i++)
        if (find_file(name_type_at(i), files, (Slice){0}, name)) return name_type_at(i);
    return NULL;
}

const File *mention_file(Mention *mention, Files *files) {
    if (mention->kind == MENTION_STRING) mention->type = guess_name_type(files, mention->name);
    return mention->type ? find_file(mention->type, files, mention->folder, mention->name) : NULL;
}
