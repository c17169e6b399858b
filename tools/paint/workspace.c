#include "paint/workspace.h"

#include "base/containers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#ifdef __clang_analyzer__ // the library's own code is not ours to analyse
#undef STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

#ifdef _WIN32
#include <direct.h>
#define make_folder(path) _mkdir(path)
#else
#include <sys/stat.h>
#define make_folder(path) mkdir(path, 0777)
#endif

Picture *workspace_picture(const Workspace *workspace, const char *name) {
    for (ptrdiff_t i = 0; i < arrlen(workspace->pictures); i++)
        if (strcmp(workspace->pictures[i].name, name) == 0) return &workspace->pictures[i];
    return NULL;
}

Face *workspace_face(const Workspace *workspace, const char *name) {
    for (ptrdiff_t i = 0; i < arrlen(workspace->faces); i++)
        if (strcmp(workspace->faces[i].name, name) == 0) return &workspace->faces[i];
    return NULL;
}

// A folder that cannot be made shows up as a file that cannot be written.
static void make_parent_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
}

static bool write_png(const Picture *picture, const char *path) {
    Canvas large = canvas_new(picture->canvas.width * picture->zoom, picture->canvas.height * picture->zoom);
    canvas_stamp(&large, &picture->canvas, (Point){0}, picture->zoom, PIXEL_WHITE);
    bool written = stbi_write_png(path, large.width, large.height, sizeof(Pixel), large.pixels, 0);
    canvas_free(&large);
    return written;
}

static bool write_xml(const Picture *picture, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n%s", buffer_text(&picture->xml));
    return fclose(file) == 0;
}

static bool save_as(const Picture *picture, const char *folder, const char *extension,
                    bool writer(const Picture *, const char *)) {
    char *path = mem_format("%s/%s.%s", folder, picture->name, extension);
    make_parent_folders(path);
    bool written = writer(picture, path);
    if (!written) fprintf(stderr, "%s: cannot be written: %s\n", path, strerror(errno));
    mem_free(path);
    return written;
}

bool workspace_save(const Workspace *workspace, const char *folder) {
    for (ptrdiff_t i = 0; i < arrlen(workspace->pictures); i++) {
        const Picture *picture = &workspace->pictures[i];
        if (picture->zoom == 0) continue;
        if (!save_as(picture, folder, "png", write_png)) return false;
        if (picture->xml.length > 0 && !save_as(picture, folder, "xml", write_xml)) return false;
    }
    return true;
}

void workspace_free(Workspace *workspace) {
    FOR_EACH (picture, workspace->pictures) {
        mem_free(picture->name);
        canvas_free(&picture->canvas);
        buffer_free(&picture->xml);
    }
    FOR_EACH (face, workspace->faces) face_free(face);
    arrfree(workspace->pictures);
    arrfree(workspace->faces);
}
