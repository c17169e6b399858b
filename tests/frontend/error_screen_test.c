#include "frontend/play/error_screen.h"

#include "support/test.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#define MAIN "Lua/Encounters/main.lua"

// A zip with an encounter, and a file whose name is in code page 932.
static Files *open_zip(const char *options) {
    setlocale(LC_CTYPE, "C"); // an earlier window changes it, and the writer would then convert the names
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_options(archive, options);
    archive_write_set_passphrase(archive, "moth");
    assert_int_equal(archive_write_open_filename(archive, test_path("m.zip")), ARCHIVE_OK);
    const char *const names[] = {MAIN, "Sprites/\x89\xE9.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, 1);
        archive_write_header(archive, entry);
        archive_write_data(archive, " ", 1);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return files_open(&(FilesOptions){.mod = test_path("m.zip")}, NULL);
}

TEST(a_script_that_needs_a_password_is_not_said_to_have_a_mistake) {
    Files *files = open_zip("zip:encryption=traditional");
    Buffer text = {0};
    Error error = {0};
    assert_false(files_read_text(files, files_find(files, MAIN), &text, &error));
    assert_contains(error_explain_to_player(&error), "The archive that it came in cannot be read");
    buffer_free(&text);
    files_close(files);
}

TEST(a_file_that_a_code_page_hides_leads_the_player_to_the_choice) {
    Files *files = open_zip("");
    Error error = {0};
    assert_null(files_find_asset(files, ASSET_SPRITE, "\u86FE", &error));
    assert_contains(error_explain_to_player(&error), "choose Manage, then File names");
    files_close(files);
}
