#include "fixture.h"

#include "files/disk.h"
#include "files/mods.h"
#include "files/zip_writer.h"
#include "platform/os.h"

#include <libdeflate.h>
#include <unistd.h>

#define MAIN "Lua/Encounters/main.lua"
#define PACKABLE "the moth, the moth, the moth, the moth, the moth, the moth, the moth, the end"

static Buffer bytes_of(const char *path) {
    Buffer bytes = {0};
    assert_true(os_read_file(test_path(path), &bytes, NULL));
    return bytes;
}

TEST(a_zip_is_named_after_its_wrapper_or_else_itself) {
    write_zip("flat.ZIP", MAIN, PACKABLE, NULL);
    write_zip("wrapped.zip", "x-master/Mods/Moth/" MAIN, PACKABLE, "__MACOSX/x-master/Mods/Moth/" MAIN, "",
              NULL);
    Files *flat = open_view("flat.ZIP", NULL), *wrapped = open_view("wrapped.zip", NULL);
    assert_string_equal(files_mod_folder(flat), "/Mods/flat");
    assert_string_equal(files_mod_name(wrapped), "Moth");
    assert_path_holds(flat, MAIN, PACKABLE);
    assert_path_holds(wrapped, MAIN, PACKABLE);
    files_close(flat);
    files_close(wrapped);
}

TEST(odd_entry_names_are_read) {
    write_zip("m.zip", "Lua\\Encounters\\main.lua", "backslashes", "caf@.txt", "dos", "a:b.txt", "colon",
              "./twice", "old", "twice", "new", "empty/", "", "nothing", "", NULL);
    for (int header = 0; header < 2; header++) patch_file("m.zip", "caf@", "caf\x82", strlen("caf@"));
    Files *files = open_view("m.zip", NULL);
    assert_path_holds(files, MAIN, "backslashes");
    assert_path_holds(files, "CAFÉ.txt", "dos");
    assert_path_holds(files, "a:b.txt", "colon");
    assert_path_holds(files, "twice", "new");
    assert_path_holds(files, "nothing", "");
    assert_true(disk_folder_exists(files, "empty"));
    files_close(files);
}

TEST(entries_that_lead_outside_and_links_are_left_out) {
    write_zip("m.zip", "link", "/etc", MAIN, "", "../up.txt", "", "a/../../up2.txt", "", NULL);
    patch_file("m.zip", "\xA4\x81", "\xFF\xA1", 2); // the first entry's Unix mode
    Files *files = open_view("m.zip", NULL);
    char **names;
    assert_true(disk_list(files, "", false, &names, NULL));
    assert_names(names, "");
    assert_null(files_find(files, "../up.txt"));
    files_close(files);
}

TEST(part_of_a_packed_entry_can_be_read) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Files *files = open_view("m.zip", NULL);
    Buffer part = {0};
    assert_true(files_read_part(files, files_find(files, MAIN), sizeof PACKABLE - 4, 100, &part, NULL));
    assert_true(files_read_part(files, files_find(files, MAIN), 1000, 100, &part, NULL));
    assert_string_equal(part.data, "end");
    assert_true(files_prepare(files_find(files, MAIN)));
    buffer_free(&part);
    files_close(files);
}

TEST(a_packed_entry_is_unpacked_in_the_background) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Files *files = open_view("m.zip", NULL);
    while (!files_prepare(files_find(files, MAIN))) os_sleep(0.001);
    test_write("m.zip", ""); // so that only memory can answer
    Buffer part = {0};
    assert_true(files_read_part(files, files_find(files, MAIN), sizeof PACKABLE - 4, 100, &part, NULL));
    assert_string_equal(part.data, "end");
    buffer_free(&part);
    files_close(files);
}

TEST(a_wrong_checksum_names_the_entry_and_the_zip) {
    ZipWriter zip = {0};
    zip_writer_store(&zip, MAIN, "hp = 10", strlen("hp = 10"));
    assert_true(zip_writer_save(&zip, test_path("m.zip"), NULL));
    patch_file("m.zip", "hp = 10", "hp = 90", strlen("hp = 10"));
    Files *files = open_view("m.zip", NULL);
    Buffer text = {0};
    Error error = {0};
    assert_false(files_read(files, files_find(files, MAIN), &text, &error));
    assert_string_equal(error.file, MAIN);
    assert_contains(error.message, "m.zip: the zip is damaged (wrong checksum)");
    assert_int_equal(text.length, 0);
    buffer_free(&text);
    files_close(files);
}

TEST(a_deflated_entry_with_a_wrong_checksum_is_refused_too) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    uint32_t right = libdeflate_crc32(0, PACKABLE, strlen(PACKABLE)), wrong = right + 1;
    for (int header = 0; header < 2; header++) patch_file("m.zip", &right, &wrong, sizeof right);
    Files *files = open_view("m.zip", NULL);
    Buffer text = {0};
    Error error = {0};
    assert_false(files_read(files, files_find(files, MAIN), &text, &error));
    assert_contains(error.message, "m.zip: the zip is damaged (wrong checksum)");
    buffer_free(&text);
    files_close(files);
}

TEST(a_cut_zip_is_damaged_and_a_large_one_passes_a_limit) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Limits limits = limits_default();
    limits.most[LIMIT_UNPACKED] = sizeof PACKABLE - 2;
    Error error = {0};
    assert_int_equal(mod_locate(test_path("m.zip"), &limits, &error), MOD_DAMAGED);
    assert_contains(error.message, "m.zip passed the unpacked-bytes limit");
    Buffer whole = bytes_of("m.zip");
    test_write_bytes("m.zip", whole.data, 100);
    buffer_free(&whole);
    assert_int_equal(mod_locate(test_path("m.zip"), NULL, &error), MOD_DAMAGED);
    assert_contains(error.message, "m.zip is not a zip, 7z, rar or tar archive, or is damaged");
}

TEST(a_zip_may_follow_other_bytes) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Buffer zip = bytes_of("m.zip"), program = {0};
    buffer_add(&program, "a self-extractor");
    buffer_append(&program, zip.data, zip.length);
    test_write_bytes("m.zip", program.data, program.length);
    Files *files = open_view("m.zip", NULL);
    assert_path_holds(files, MAIN, PACKABLE);
    files_close(files);
    buffer_free(&program);
    buffer_free(&zip);
}

TEST(no_damaged_byte_gives_wrong_contents) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Buffer zip = bytes_of("m.zip");
    int refusals = 0;
    for (size_t i = 0; i < zip.length; i++) {
        zip.data[i] ^= 0x44;
        test_write_bytes("m.zip", zip.data, zip.length);
        zip.data[i] ^= 0x44;
        Files *files = try_view("m.zip", NULL, NULL);
        const File *file = files ? files_find(files, MAIN) : NULL;
        Buffer text = {0};
        if (file && files_read(files, file, &text, NULL))
            assert_string_equal(buffer_text(&text), PACKABLE);
        else
            refusals++;
        buffer_free(&text);
        files_close(files);
    }
    assert_true(refusals > 50);
    buffer_free(&zip);
}

#ifndef _WIN32 // which has no fork

#include <sys/wait.h>

static bool reads_well(Files *files) {
    Buffer text = {0};
    bool ok = true;
    for (int i = 0; ok && i < 500; i++) ok = files_read(files, files_find(files, MAIN), &text, NULL);
    buffer_free(&text);
    return ok;
}

TEST(forked_processes_share_an_open_zip) {
    write_zip("m.zip", MAIN, PACKABLE, NULL);
    Files *files = open_view("m.zip", NULL);
    assert_path_holds(files, MAIN, PACKABLE);
    pid_t child = fork();
    if (child == 0) _exit(!reads_well(files));
    assert_true(reads_well(files));
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    files_close(files);
}

#endif
