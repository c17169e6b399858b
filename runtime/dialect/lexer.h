// Cuts a mod's source into tokens, as MoonSharp does. A fault leaves by longjmp, since all that the lexer and
// the parser allocate is in the tree's region.
#pragma once

#include "base/buffer.h"
#include "dialect/syntax.h"

#include <setjmp.h>

// A token of one ASCII character is that character.
typedef enum TokenKind {
    TOKEN_AND = 128,
    TOKEN_BREAK,
    TOKEN_DO,
    TOKEN_ELSE,
    TOKEN_ELSEIF,
    TOKEN_END,
    TOKEN_FALSE,
    TOKEN_FOR,
    TOKEN_FUNCTION,
    TOKEN_GOTO,
    TOKEN_IF,
    TOKEN_IN,
    TOKEN_LOCAL,
    TOKEN_NIL,
    TOKEN_NOT,
    TOKEN_OR,
    TOKEN_REPEAT,
    TOKEN_RETURN,
    TOKEN_THEN,
    TOKEN_TRUE,
    TOKEN_UNTIL,
    TOKEN_WHILE,
    TOKEN_ELLIPSIS,
    TOKEN_CONCAT,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_LABEL_MARK,
    TOKEN_PRIME_TABLE, // ${
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_FINISH,
} TokenKind;

typedef struct Token {
    int kind; // a TokenKind or a character
    int line, column;
    const char *start; // in the source
    Name *name;
    double number;
    const char *text; // a string's value
    int length;
} Token;

typedef struct Lexer {
    Token token;
    int last_line, last_column; // where the token before it ended
    const char *cursor, *end;
    const char *column_base; // the line's start, moved on by the extra bytes of each wide character passed
    int line;
    Name **buckets;
    uint32_t bucket_mask;
    Buffer string;
    SyntaxTree *tree;
    const char *file;
    Error *error;
    jmp_buf failure;
} Lexer;

// Does not read the first token, which may fail.
void lexer_start(Lexer *lexer, const char *source, size_t length);
void lexer_advance(Lexer *lexer);
// Whether the token after the current one is a lone `=`.
bool lexer_sees_assignment(Lexer *lexer);
Name *lexer_intern(Lexer *lexer, const char *text, size_t length);

// Fails at the current token, and quotes it.
_Noreturn void lexer_fail(Lexer *lexer, const char *format, ...) PRINTF_LIKE(2, 3);
// Fails with the message that is already in the error.
_Noreturn void lexer_fail_at(Lexer *lexer, int line, int column);

// How a kind of token is written, in the tree's region.
const char *token_spelling(Lexer *lexer, int kind);
