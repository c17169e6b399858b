// Makes the default pack's sounds and music from their text. It runs on the machine that builds.
#include "base/containers.h"
#include "base/log.h"
#include "synth/encode.h"

#include <stdio.h>

static bool make_piece(const Piece *piece, const char *folder, Error *error) {
    char *path = mem_format("%s/%s", folder, piece->path);
    Mix mix = mix_piece(piece);
    bool is_made = encode_mix(&mix, path, error);
    mem_free(mix.levels);
    mem_free(path);
    return is_made;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: synth SOURCE_DIR OUTPUT_DIR\n", stderr);
        return 2;
    }
    Error error = {0};
    Piece *pieces = score_read(arguments[1], &error);
    FOR_EACH (piece, pieces)
        if (!make_piece(piece, arguments[2], &error)) break;
    score_free(pieces);
    if (!error_is_set(&error)) return 0;
    fprintf(stderr, "%s\n", error_text(&error).text);
    return 1;
}
