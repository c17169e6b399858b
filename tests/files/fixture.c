#include "fixture.h"

#include "base/containers.h"
#include "files/open_file.h"
#include "files/zip_writer.h"
#include "platform/os.h"

void write_mod(const char *folder) {
    char *path = mem_format("%s/Lua/Encounters/main.lua", folder), *script = mem_format("-- %s", folder);
    test_write(path, script);
    free(script);
    free(path);
}

void write_zip(const char *path, ...) {
    ZipWriter zip = {0};
    va_list arguments;
    va_start(arguments, path);
    for (const char *name; (name = va_arg(arguments, const char *));) {
        const char *text = va_arg(arguments, const char *);
        zip_writer_add(&zip, name, text, strlen(text));
    }
    va_end(arguments);
    assert_true(zip_writer_save(&zip, test_path(path), NULL));
}

void patch_file(const char *path, const void *from, const void *to, size_t length) {
    Buffer bytes = {0};
    assert_true(os_read_file(test_path(path), &bytes, NULL));
    size_t at = 0;
    while (at + length <= bytes.length && memcmp(bytes.data + at, from, length) != 0) at++;
    assert_true(at + length <= bytes.length);
    memcpy(bytes.data + at, to, length);
    test_write_bytes(path, bytes.data, bytes.length);
    buffer_free(&bytes);
}

static const char *if_present(const char *folder) {
    return os_path_info(test_path(folder)).kind == PATH_FOLDER ? test_path(folder) : NULL;
}

Files *try_view(const char *mod, Saves *saves, Error *error) {
    FilesOptions options = {test_path(mod), if_present("Default"), .lualib = if_present("lualib"),
                            .saves = saves};
    return files_open(&options, error);
}

Files *open_view(const char *mod, Saves *saves) {
    Error error = {0};
    Files *files = try_view(mod, saves, &error);
    assert_string_equal(error.message, "");
    return files;
}

void mod_writes(Files *files, const char *path, const char *text) {
    OpenFile file = {0};
    Error error = {0};
    if (open_file(&file, files, path, "w", &error)) open_file_write(&file, value_string(text), false, &error);
    open_file_close(&file);
    assert_string_equal(error.message, "");
}

void check_contents(Files *files, const File *file, const char *wanted, const char *source, int line) {
    Buffer text = {0};
    Error error = {0};
    if (file) files_read(files, file, &text, &error);
    _assert_string_equal(error.message, "", source, line);
    _assert_string_equal(file ? buffer_text(&text) : "(no file)", wanted ? wanted : "(no file)", source,
                         line);
    buffer_free(&text);
}

void check_names(char **names, const char *wanted, const char *source, int line) {
    Buffer joined = {0};
    FOR_EACH (name, names) buffer_format(&joined, "%s%s", name == names ? "" : ",", *name);
    _assert_string_equal(buffer_text(&joined), wanted, source, line);
    buffer_free(&joined);
    strings_free(names);
}
