// Turns pictures kept as text into PNG files. Nothing is written unless every recipe is right.
#include "paint/recipe.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };
static const char FIRST_RECIPE[] = "index.art";

int main(int argc, char **argv) {
    if (argc != 3 || !*argv[2]) {
        fprintf(stderr, "usage: paint SOURCE_DIR OUTPUT_DIR\nDraws the pictures of SOURCE_DIR/%s.\n",
                FIRST_RECIPE);
        return EXIT_USAGE;
    }
    Workspace workspace = {.source_folder = argv[1]};
    bool found = recipe_run(&workspace, FIRST_RECIPE);
    if (!found) fprintf(stderr, "%s/%s: cannot be read\n", argv[1], FIRST_RECIPE);
    bool saved = found && workspace_save(&workspace, argv[2]);
    workspace_free(&workspace);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
