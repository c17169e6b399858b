#include "dialect/lexer.h"

#include "dialect/units.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, LAST_CHARACTER = 0x10FFFF, MOST_QUOTED = 40, SOURCE_BYTES_PER_BUCKET = 64 };

// In the order of TokenKind.
static const char *const spellings[] = {
    "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
    "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while",
    "...", "..",    "==",  "~=",   "<=",     ">=",     "::",     "${",   "<name>",
};

const char *token_spelling(Lexer *lexer, int kind) {
    return kind < TOKEN_AND ? region_format(&lexer->tree->region, "%c", kind) : spellings[kind - TOKEN_AND];
}

void lexer_fail_at(Lexer *lexer, int line, int column) {
    error_append(lexer->error, " (column %d)", column);
    snprintf(lexer->error->file, sizeof lexer->error->file, "%s", lexer->file);
    lexer->error->line = line;
    lexer->tree->error_column = column;
    longjmp(lexer->failure, 1);
}

void lexer_fail(Lexer *lexer, const char *format, ...) {
    char problem[sizeof lexer->error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);

    const char *start = lexer->token.start;
    int length = units_offset(start, (int)(lexer->cursor - start), MOST_QUOTED);
    int first_line = (int)strcspn(start, "\r\n");
    if (start == lexer->end)
        error_set(lexer->error, "%s near the end of the file", problem);
    else if (*start == '\0')
        error_set(lexer->error, "unexpected zero byte; if this is UTF-16 or UTF-32, save it as UTF-8");
    else if (iscntrl((uint8_t)*start))
        error_set(lexer->error, "%s near the invisible character U+%04X", problem, (unsigned)*start);
    else
        error_set(lexer->error, "%s near '%.*s'", problem, length < first_line ? length : first_line, start);
    lexer_fail_at(lexer, lexer->token.line, lexer->token.column);
}

Name *lexer_intern(Lexer *lexer, const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (uint8_t)text[i];
    Name **bucket = &lexer->buckets[hash & lexer->bucket_mask];
    for (Name *name = *bucket; name; name = name->next_in_bucket)
        if ((size_t)name->length == length && memcmp(name->text, text, length) == 0) return name;

    Region *region = &lexer->tree->region;
    Name *name = region_alloc(region, sizeof(Name));
    *name = (Name){region_substring(region, text, length), (int)length, .next_in_bucket = *bucket};
    return *bucket = name;
}

void lexer_start(Lexer *lexer, const char *source, size_t length) {
    size_t buckets = 64;
    while (buckets < length / SOURCE_BYTES_PER_BUCKET) buckets *= 2;
    lexer->buckets = region_alloc(&lexer->tree->region, buckets * sizeof(Name *));
    lexer->bucket_mask = (uint32_t)buckets - 1;
    for (int kind = TOKEN_AND; kind <= TOKEN_WHILE; kind++) {
        const char *keyword = spellings[kind - TOKEN_AND];
        lexer_intern(lexer, keyword, strlen(keyword))->keyword = kind;
    }
    lexer->column_base = source;
    lexer->cursor = source[0] == '#' && source[1] == '!' ? source + strcspn(source, "\n") : source;
    lexer->end = source + length;
    lexer->line = 1;
}

// Moves past one byte of any kind, keeping count of lines and columns.
static char take(Lexer *lexer) {
    char byte = *lexer->cursor++;
    if (byte == '\n') {
        lexer->line++;
        lexer->column_base = lexer->cursor;
    }
    lexer->column_base += unit_continues(byte);
    return byte;
}

static bool take_if(Lexer *lexer, char wanted) {
    if (*lexer->cursor != wanted) return false;
    take(lexer);
    return true;
}

static bool take_unit_if(Lexer *lexer, bool (*fits)(uint32_t)) {
    const char *after = lexer->cursor;
    if (!fits(unit_next(&after))) return false;
    while (lexer->cursor < after) take(lexer);
    return true;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_ascii_name(char byte) {
    return (unsigned)((byte | 0x20) - 'a') < 26 || byte == '_' || is_digit(byte);
}

static bool is_blank(uint32_t unit) {
    return unit == BYTE_ORDER_MARK || unit_is_space(unit);
}

static bool is_alphanumeric(uint32_t unit) {
    return unit >= 0x80 && unit_in_class(unit, 'w');
}

static void begin_token(Lexer *lexer) {
    lexer->token.start = lexer->cursor;
    lexer->token.line = lexer->line;
    lexer->token.column = (int)(lexer->cursor - lexer->column_base) + 1;
}

// The number of `=` in a long bracket such as [==[ or ]==], or -1 if there is none here.
static int bracket_level(const char *text, char bracket) {
    if (text[0] != bracket) return -1;
    int level = (int)strspn(text + 1, "=");
    return text[level + 1] == bracket ? level : -1;
}

static void read_long_text(Lexer *lexer, int level, const char *what) {
    buffer_truncate(&lexer->string, 0);
    lexer->cursor += level + 2;
    take_if(lexer, '\r');
    take_if(lexer, '\n');
    while (bracket_level(lexer->cursor, ']') != level) {
        if (lexer->cursor == lexer->end) lexer_fail(lexer, "unfinished long %s", what);
        char byte = take(lexer);
        if (byte != '\r') buffer_add_char(&lexer->string, byte);
    }
    lexer->cursor += level + 2;
}

static void skip_comment(Lexer *lexer) {
    begin_token(lexer);
    lexer->cursor += 2;
    int level = bracket_level(lexer->cursor, '[');
    if (level >= 0) {
        read_long_text(lexer, level, "comment");
        return;
    }
    const char *line_end = memchr(lexer->cursor, '\n', (size_t)(lexer->end - lexer->cursor));
    lexer->cursor = line_end ? line_end : lexer->end;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        char byte = *lexer->cursor;
        if (byte == ' ' || (byte >= '\t' && byte <= '\r'))
            take(lexer);
        else if (byte == '-' && lexer->cursor[1] == '-')
            skip_comment(lexer);
        else if ((uint8_t)byte < 0x80 || !take_unit_if(lexer, is_blank))
            return;
    }
}

// Reads from `least` to `most` digits.
static uint32_t read_escape_digits(Lexer *lexer, int base, int least, int most) {
    uint32_t value = 0;
    int count = 0;
    for (; count < most && (base == 10 ? is_digit(*lexer->cursor) : isxdigit((uint8_t)*lexer->cursor));
         count++) {
        char digit = take(lexer);
        value = value * base + (is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    if (count < least) lexer_fail(lexer, "invalid escape sequence");
    return value;
}

static uint32_t read_numeric_escape(Lexer *lexer) {
    if (take_if(lexer, 'x')) return read_escape_digits(lexer, 16, 2, 2);
    if (take_if(lexer, 'u') && take_if(lexer, '{')) {
        uint32_t character = read_escape_digits(lexer, 16, 1, 8);
        if (!take_if(lexer, '}') || character > LAST_CHARACTER) lexer_fail(lexer, "invalid \\u escape");
        return character;
    }
    uint32_t unit = read_escape_digits(lexer, 10, 1, 3);
    if (unit > UINT8_MAX) lexer_fail(lexer, "decimal escape too large");
    return unit;
}

static void read_escape(Lexer *lexer) {
    static const char letters[] = "abfnrtv\\\"'[]\n", meanings[] = "\a\b\f\n\r\t\v\\\"'[]\n";
    take_if(lexer, '\r');
    const char *letter = memchr(letters, *lexer->cursor, sizeof letters - 1);
    if (letter) {
        take(lexer);
        buffer_add_char(&lexer->string, meanings[letter - letters]);
    } else if (take_if(lexer, 'z')) {
        while (take_unit_if(lexer, unit_is_space)) continue;
    } else {
        units_add(&lexer->string, read_numeric_escape(lexer));
    }
}

static void read_quoted_text(Lexer *lexer) {
    buffer_truncate(&lexer->string, 0);
    for (char quote = take(lexer); !take_if(lexer, quote);) {
        if (lexer->cursor == lexer->end || *lexer->cursor == '\n') lexer_fail(lexer, "unfinished string");
        if (take_if(lexer, '\\')) {
            read_escape(lexer);
            continue;
        }
        const char *run = lexer->cursor;
        do take(lexer);
        while (*lexer->cursor != quote && *lexer->cursor != '\\' && (uint8_t)*lexer->cursor > '\n');
        buffer_append(&lexer->string, run, (size_t)(lexer->cursor - run));
    }
}

static int read_string(Lexer *lexer) {
    if (*lexer->cursor == '[')
        read_long_text(lexer, bracket_level(lexer->cursor, '['), "string");
    else
        read_quoted_text(lexer);
    lexer->token.text =
        region_substring(&lexer->tree->region, buffer_text(&lexer->string), lexer->string.length);
    lexer->token.length = (int)lexer->string.length;
    return TOKEN_STRING;
}

// A number ends at the first character that cannot continue it, so `10then` is two tokens. An `e` always
// continues it, so `1end` is malformed.
static int read_number(Lexer *lexer) {
    const char *start = lexer->cursor;
    uint32_t whole = 0;
    for (; is_digit(*lexer->cursor) && whole < UINT32_MAX / 100; lexer->cursor++)
        whole = whole * 10 + (*lexer->cursor - '0');
    lexer->token.number = whole;
    if (*lexer->cursor != '.' && !is_ascii_name(*lexer->cursor)) return TOKEN_NUMBER;

    char *end;
    lexer->token.number = strtod(start, &end);
    lexer->cursor = end;
    if ((*end | 0x20) != 'e') return TOKEN_NUMBER;
    while (is_ascii_name(*lexer->cursor)) lexer->cursor++;
    lexer_fail(lexer, "malformed number");
}

static int read_name(Lexer *lexer) {
    const char *start = lexer->cursor;
    do
        while (is_ascii_name(*lexer->cursor)) lexer->cursor++;
    while ((uint8_t)*lexer->cursor >= 0x80 && take_unit_if(lexer, is_alphanumeric));
    if (lexer->cursor == start) {
        unit_next(&lexer->cursor);
        lexer_fail(lexer, "unexpected symbol");
    }
    Name *name = lexer->token.name = lexer_intern(lexer, start, (size_t)(lexer->cursor - start));
    return name->keyword ? name->keyword : TOKEN_NAME;
}

static int read_symbol(Lexer *lexer) {
    char first = *lexer->cursor++;
    switch (first) {
    case '=': return take_if(lexer, '=') ? TOKEN_EQUAL : first;
    case '<': return take_if(lexer, '=') ? TOKEN_LESS_EQUAL : first;
    case '>': return take_if(lexer, '=') ? TOKEN_GREATER_EQUAL : first;
    case '~':
    case '!': return take_if(lexer, '=') ? TOKEN_UNEQUAL : first;
    case ':': return take_if(lexer, ':') ? TOKEN_LABEL_MARK : first;
    case '$': return take_if(lexer, '{') ? TOKEN_PRIME_TABLE : first;
    case '.':
        if (!take_if(lexer, '.')) return first;
        return take_if(lexer, '.') ? TOKEN_ELLIPSIS : TOKEN_CONCAT;
    default: return first;
    }
}

static int read_token(Lexer *lexer) {
    const char *at = lexer->cursor;
    if (at == lexer->end) return TOKEN_FINISH;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) return read_number(lexer);
    if (is_ascii_name(at[0]) || (uint8_t)at[0] >= 0x80) return read_name(lexer);
    if (at[0] == '"' || at[0] == '\'' || bracket_level(at, '[') >= 0) return read_string(lexer);
    return read_symbol(lexer);
}

void lexer_advance(Lexer *lexer) {
    lexer->last_line = lexer->line;
    lexer->last_column = (int)(lexer->cursor - lexer->column_base);
    skip_blanks(lexer);
    begin_token(lexer);
    lexer->token.kind = read_token(lexer);
}

bool lexer_sees_assignment(Lexer *lexer) {
    const char *cursor = lexer->cursor, *column_base = lexer->column_base;
    int line = lexer->line;
    Token token = lexer->token;
    skip_blanks(lexer);
    bool is_assignment = lexer->cursor[0] == '=' && lexer->cursor[1] != '=';
    lexer->cursor = cursor;
    lexer->column_base = column_base;
    lexer->line = line;
    lexer->token = token;
    return is_assignment;
}
