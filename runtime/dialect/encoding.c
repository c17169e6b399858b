#include "dialect/encoding.h"

#include "base/utf8.h"
#include "base/words.h"
#include "dialect/syntax.h"

static bool find_lost_letter(void *line, const Syntax *node, const Syntax *parent) {
    (void)parent;
    int *first = line;
    if (!*first && node->kind == SYNTAX_STRING && strstr(node->text, "\uFFFD")) *first = node->line;
    return !*first;
}

bool encoding_keeps_strings(const Buffer *source, const char *file, const Limits *limits, Error *error) {
    const char *bytes = buffer_text(source);
    if (text_is_utf8(bytes, source->length) || starts_with(bytes, UTF16_LE_MARK) ||
        starts_with(bytes, UTF16_BE_MARK))
        return true;
    SyntaxTree tree;
    Error ignored;
    int line = 0;
    if (syntax_parse_file(&tree, bytes, source->length, file, limits, &ignored))
        syntax_walk(tree.root, find_lost_letter, &line);
    syntax_free(&tree);
    return !line ||
           error_at(error, file, line,
                    "letters of this text are lost, because the file is not UTF-8; save it as UTF-8");
}
