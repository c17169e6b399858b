#include "text/markup.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>

enum { LAST_SINGLE_UNIT = 0xFFFF };

static const char *const command_names[COMMAND_COUNT] = {
    [COMMAND_ALPHA] = "alpha",
    [COMMAND_CHARSPACING] = "charspacing",
    [COMMAND_COLOR] = "color",
    [COMMAND_EFFECT] = "effect",
    [COMMAND_FINISHED] = "finished",
    [COMMAND_FONT] = "font",
    [COMMAND_FUNC] = "func",
    [COMMAND_HEALTH] = "health",
    [COMMAND_INSTANT] = "instant",
    [COMMAND_LETTEREFFECT] = "lettereffect",
    [COMMAND_LETTERS] = "letters",
    [COMMAND_LETTERSPERFRAME] = "lettersperframe",
    [COMMAND_LINESPACING] = "linespacing",
    [COMMAND_MUGSHOT] = "mugshot",
    [COMMAND_MUSIC] = "music",
    [COMMAND_NEXT] = "next",
    [COMMAND_NEXTTHISNOW] = "nextthisnow",
    [COMMAND_NOSKIP] = "noskip",
    [COMMAND_NOSKIPATALL] = "noskipatall",
    [COMMAND_NOVOICE] = "novoice",
    [COMMAND_SOUND] = "sound",
    [COMMAND_SPEED] = "speed",
    [COMMAND_STARCOLOR] = "starcolor",
    [COMMAND_VOICE] = "voice",
    [COMMAND_W] = "w",
    [COMMAND_WAITALL] = "waitall",
    [COMMAND_WAITFOR] = "waitfor",
};

const char *markup_command_name(CommandName name) {
    return command_names[name];
}

CommandName markup_named_command(const char *inside) {
    size_t length = 0;
    while (inside[length] >= 'a' && inside[length] <= 'z') length++;
    if (inside[length] != ':' && inside[length] != ']') return COMMAND_NONE;
    for (CommandName name = COMMAND_NONE + 1; name < COMMAND_COUNT; name++) {
        const char *known = command_names[name];
        if (known[0] == inside[0] && strncmp(known, inside, length) == 0 && !known[length]) return name;
    }
    return COMMAND_NONE;
}

// Folds the tokens from `opening` on into one, if they spell a command.
static void close_group(const char *page, PageToken *tokens, int opening) {
    PageToken *group = &tokens[opening];
    group->command = markup_named_command(page + group->offset + 1);
    if (!group->command) return;
    group->character = 0;
    group->length = arrlast(tokens).offset + 1 - group->offset;
    stbds_header(tokens)->length = opening + 1;
}

int markup_parse(const char *page, PageToken **tokens) {
    const char *end = page + strlen(page);
    int *openings = NULL;
    int index = 0;
    arrclear(*tokens);
    arrsetcap(*tokens, end - page);
    for (const char *at = page; at < end;) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        if (character == '[') arrput(openings, (int)arrlen(*tokens));
        arrput(*tokens,
               ((PageToken){COMMAND_NONE, character, (int)(start - page), (int)(at - start), index}));
        if (character == ']' && arrlen(openings) > 0) close_group(page, *tokens, arrpop(openings));
        index += character > LAST_SINGLE_UNIT ? 2 : 1;
    }
    arrfree(openings);
    return index;
}

void markup_strip(const char *page, Buffer *out) {
    PageToken *tokens = NULL;
    markup_parse(page, &tokens);
    FOR_EACH (token, tokens)
        if (!token->command) buffer_append(out, page + token->offset, token->length);
    arrfree(tokens);
}

int markup_leading_instant(const char *page, const PageToken *tokens) {
    for (int i = 0; i < arrlen(tokens) && tokens[i].command; i++) {
        Slice whole = {page + tokens[i].offset, tokens[i].length};
        if (slice_is(whole, "[instant]") || slice_is(whole, "[instant:allowcommand]")) return i;
    }
    return -1;
}

// Takes the part before the first separator off `*rest`, which becomes absent after its last part.
static Slice next_part(Slice *rest, char separator, bool braces_group) {
    Slice whole = *rest;
    bool quoted = false;
    int depth = 0;
    *rest = (Slice){0};
    for (int i = 0; i < whole.length; i++) {
        char c = whole.start[i];
        if (c == '"') quoted = !quoted;
        if (c == '{' && braces_group) depth++;
        if (c == '}' && depth > 0) depth--;
        if (c != separator || quoted || depth > 0) continue;
        *rest = (Slice){whole.start + i + 1, whole.length - i - 1};
        return slice_trimmed((Slice){whole.start, i});
    }
    return slice_trimmed(whole);
}

static CommandTag tag_named(Slice field) {
    if (slice_is(field, "skipover")) return TAG_SKIPOVER;
    return slice_is(field, "skiponly") ? TAG_SKIPONLY : TAG_NONE;
}

Command markup_command(const char *page, const PageToken *token) {
    Slice rest = {page + token->offset + 1, token->length - 2};
    next_part(&rest, ':', false);
    Command command = {.name = token->command, .arguments = next_part(&rest, ':', false)};
    Slice last = command.arguments;
    while (rest.start) last = next_part(&rest, ':', false);
    command.tag = tag_named(last);
    if (command.tag && last.start == command.arguments.start) command.arguments = (Slice){0};
    return command;
}

Slice markup_next_argument(Slice *arguments) {
    return next_part(arguments, ',', true);
}

Slice markup_argument(const Command *command, int position) {
    Slice rest = command->arguments;
    for (int i = 0; i < position; i++) markup_next_argument(&rest);
    return markup_next_argument(&rest);
}

bool markup_open_braces(Slice *slice) {
    if (slice->length < 2 || slice->start[0] != '{' || slice->start[slice->length - 1] != '}') return false;
    *slice = (Slice){slice->start + 1, slice->length - 2};
    return true;
}

// CYF reads any run of digits, dots and minus signs as a number, so "1-2" is -12 and "" is 0.
static float loose_number(const char *digits) {
    double number = 0, divisor = 1;
    bool past_dot = false;
    for (const char *c = digits; *c; c++) {
        if (*c == '.') past_dot = true;
        if (*c == '.' || *c == '-') continue;
        if (past_dot) divisor *= 10;
        number = past_dot ? number + (*c - '0') / divisor : number * 10 + (*c - '0');
    }
    float magnitude = number > FLT_MAX ? INFINITY : (float)number;
    return strchr(digits, '-') ? -magnitude : magnitude;
}

static Value func_value(Slice argument, Region *region) {
    char *packed = region_alloc(region, argument.length + 1);
    for (int i = 0, length = 0; i < argument.length; i++)
        if (argument.start[i] != ' ') packed[length++] = argument.start[i];
    if (strcmp(packed, "true") == 0 || strcmp(packed, "false") == 0) return value_boolean(packed[0] == 't');
    if (!packed[strspn(packed, "0123456789.-")]) return value_number(loose_number(packed));
    return value_string(slice_string(argument, region));
}

int markup_count_arguments(Slice arguments) {
    int count = 0;
    for (; arguments.start; count++) markup_next_argument(&arguments);
    return count;
}

Value markup_func_values(Slice arguments, Region *region) {
    arguments = slice_trimmed(arguments);
    if (markup_count_arguments(arguments) == 1) markup_open_braces(&arguments);
    Value values = value_list(region, markup_count_arguments(arguments));
    for (int i = 0; i < values.length; i++)
        values.items[i] = func_value(markup_next_argument(&arguments), region);
    return values;
}
