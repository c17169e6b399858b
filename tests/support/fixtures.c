#include "support/fixtures.h"

#include "assets/image.h"
#include "base/containers.h"
#include "files/files.h"
#include "files/zip_writer.h"
#include "platform/os.h"
#include "support/test.h"

Buffer plain_png(int width, int height, uint32_t color) {
    size_t size = (size_t)width * (size_t)height * BYTES_PER_PIXEL;
    uint8_t *pixels = mem_zeroed(size, 1);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)(color >> (24 - i % BYTES_PER_PIXEL * 8));
    Buffer png = {0};
    png_encode(pixels, width, height, &png);
    free(pixels);
    return png;
}

void write_png(const char *relative, int width, int height, uint32_t color) {
    Buffer png = plain_png(width, height, color);
    test_write_bytes(relative, png.data, png.length);
    buffer_free(&png);
}

void zip_mod(const char *folder, const char *zip) {
    Files *files = files_open(&(FilesOptions){.mod = test_path(folder)}, NULL);
    assert_non_null(files);
    ZipWriter writer = {0};
    const File **all = files_list_all(files, FILES_MOD);
    FOR_EACH (file, all) {
        Buffer bytes = {0};
        assert_true(files_read(files, *file, &bytes, NULL));
        zip_writer_add(&writer, (*file)->short_path, buffer_text(&bytes), bytes.length);
        buffer_free(&bytes);
    }
    // Copied into place, since Windows renames nothing over a zip that is still mounted.
    Buffer packed = {0};
    assert_true(zip_writer_save(&writer, test_path(".zip"), NULL));
    assert_true(os_read_file(test_path(".zip"), &packed, NULL) && os_remove(test_path(".zip"), NULL));
    test_write_bytes(zip, packed.data, packed.length);
    buffer_free(&packed);
    arrfree(all);
    files_close(files);
}

Buffer read_project_file(const char *format, ...) {
    Buffer path = {0}, bytes = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&path, format, arguments);
    va_end(arguments);
    Error error;
    if (!os_read_file(path.data, &bytes, &error)) fail_msg("%s", error.message);
    buffer_free(&path);
    return bytes;
}
