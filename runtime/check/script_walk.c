#include "check/script_walk.h"

void script_walk(Files *files, const File *file, const Limits *limits, SyntaxVisitor *visit, void *user) {
    Buffer bytes = {0};
    SyntaxTree tree;
    Error ignored;
    files_read(files, file, &bytes, NULL);
    if (syntax_parse_file(&tree, buffer_text(&bytes), bytes.length, file->short_path, limits, &ignored))
        syntax_walk(tree.root, visit, user);
    syntax_free(&tree);
    buffer_free(&bytes);
}
