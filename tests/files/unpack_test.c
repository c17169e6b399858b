#include "fixture.h"

#include "base/containers.h"
#include "files/disk.h"
#include "files/mods.h"
#include "files/unpack.h"
#include "platform/os.h"

#include <archive.h>
#include <archive_entry.h>
#include <libdeflate.h>

#define MAIN "Lua/Encounters/main.lua"

enum { RAR_ENCRYPTED = 0x04, RAR_SOLID = 0x10 };

// The format follows the extension. `items` are names and contents in turn, then NULL; "->x" makes a link.
static void write_archive(const char *name, const char *options, const char *const *items) {
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext(archive, name), ARCHIVE_OK);
    assert_int_equal(archive_write_set_options(archive, options), ARCHIVE_OK);
    archive_write_set_passphrase(archive, "moth");
    assert_int_equal(archive_write_open_filename(archive, test_path(name)), ARCHIVE_OK);
    for (; *items; items += 2) {
        struct archive_entry *entry = archive_entry_new();
        bool is_link = strncmp(items[1], "->", 2) == 0;
        archive_entry_set_pathname(entry, items[0]);
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        if (is_link) archive_entry_set_symlink(entry, items[1] + 2);
        archive_entry_set_size(entry, is_link ? 0 : (int64_t)strlen(items[1]));
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        if (!is_link) archive_write_data(archive, items[1], strlen(items[1]));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
}

#define WRITE_ARCHIVE(name, options, ...) write_archive(name, options, (const char *[]){__VA_ARGS__, NULL})

static void add_number(Buffer *out, uint32_t number, int size) {
    for (int i = 0; i < size; i++) buffer_add_char(out, (char)(number >> 8 * i));
}

// Nothing free writes RAR, so this spells out one stored file in version 4 of the format.
static void write_rar(const char *name, int flags, const char *path, const char *text) {
    static const char start[] = "Rar!\x1A\x07\0\xCF\x90\x73\0\0\x0D\0\0\0\0\0\0\0";
    uint32_t size = (uint32_t)strlen(text), name_size = (uint32_t)strlen(path);
    const uint32_t fields[][2] = {{0x74, 1},
                                  {0x8000 | flags, 2},
                                  {32 + name_size, 2},
                                  {size, 4},
                                  {size, 4},
                                  {2, 1},
                                  {libdeflate_crc32(0, text, size), 4},
                                  {0, 4},
                                  {20, 1},
                                  {0x30, 1},
                                  {name_size, 2},
                                  {0x20, 4}};
    Buffer header = {0}, rar = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++) add_number(&header, fields[i][0], (int)fields[i][1]);
    buffer_add(&header, path);
    buffer_append(&rar, start, sizeof start - 1);
    add_number(&rar, libdeflate_crc32(0, header.data, header.length), 2);
    buffer_append(&rar, header.data, header.length);
    buffer_add(&rar, text);
    test_write_bytes(name, rar.data, rar.length);
    buffer_free(&header);
    buffer_free(&rar);
}

static void add_rar5_header(Buffer *rar, const char *header, size_t length) {
    add_number(rar, libdeflate_crc32(0, header, length), 4);
    buffer_append(rar, header, length);
}

static void check_file(const char *mod, const char *path, const char *wanted) {
    Files *files = open_view(mod, NULL);
    assert_path_holds(files, path, wanted);
    files_close(files);
}

static int count_cached(void) {
    FolderEntry *listing = os_list_folder(test_path("cache/understudy/archives"));
    int count = (int)arrlen(listing);
    os_free_listing(listing);
    return count;
}

static void check_problem(const char *archive, const char *wanted) {
    ModList list = mods_find(test_path(archive));
    assert_int_equal(arrlen(list.mods), 1);
    assert_contains(list.mods[0].problem, wanted);
    mods_free(&list);
}

TEST(each_kind_of_archive_is_listed_and_read) {
    os_make_folder(test_path("mods"), NULL);
    WRITE_ARCHIVE("mods/Ant.7z", "", MAIN, "ant");
    WRITE_ARCHIVE("mods/Bee.tar.gz", "", "./" MAIN, "bee");
    WRITE_ARCHIVE("mods/x.tar.xz", "", "wrapper/Fly/" MAIN, "fly");
    write_rar("mods/Moth.rar", 0, "Lua\\Encounters\\main.lua", "moth");
    ModList list = mods_find(test_path("mods"));
    const char *wanted[][2] = {{"Ant", "ant"}, {"Bee", "bee"}, {"Fly", "fly"}, {"Moth", "moth"}};
    assert_int_equal(arrlen(list.mods), COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_null(list.mods[i].problem);
        assert_string_equal(list.mods[i].name, wanted[i][0]);
        check_file(list.mods[i].path + strlen(test_path("")), MAIN, wanted[i][1]);
    }
    mods_free(&list);
}

TEST(an_ordinary_zip_is_read_in_place) {
    write_zip("m.zip", MAIN, "moth", "Sprites/\u86FE.png", "wings", NULL);
    check_file("m.zip", "Sprites/\u86FE.png", "wings");
    assert_int_equal(count_cached(), 0);
}

TEST(an_archive_is_unpacked_once_until_it_changes_and_forgotten_when_it_goes) {
    WRITE_ARCHIVE("m.7z", "", MAIN, "first");
    check_file("m.7z", MAIN, "first");
    FolderEntry *listing = os_list_folder(test_path("cache/understudy/archives"));
    char *cached = mem_format("cache/understudy/archives/%s", listing[0].name);
    patch_file(cached, "first", "cache", strlen("first"));
    check_file("m.7z", MAIN, "cache");
    WRITE_ARCHIVE("m.7z", "", MAIN, "the second version");
    check_file("m.7z", MAIN, "the second version");
    test_write(cached, "cut");
    check_file("m.7z", MAIN, "the second version");
    assert_true(os_rename(test_path("m.7z"), test_path("moved.7z"), NULL));
    check_file("moved.7z", MAIN, "the second version");
    assert_int_equal(count_cached(), 1);
    mem_free(cached);
    os_free_listing(listing);
}

TEST(an_archive_that_changes_while_it_is_open_can_be_opened_again) {
    WRITE_ARCHIVE("m.7z", "", MAIN, "first");
    Files *playing = open_view("m.7z", NULL);
    WRITE_ARCHIVE("m.7z", "", MAIN, "the second version");
    check_file("m.7z", MAIN, "the second version");
    Buffer old = {0};
    assert_true(files_read(playing, files_find(playing, MAIN), &old, NULL));
    assert_string_equal(old.data, "first");
    buffer_free(&old);
    files_close(playing);
    assert_int_equal(count_cached(), 1);
}

TEST(links_and_names_that_lead_outside_a_tar_are_left_out) {
    WRITE_ARCHIVE("m.tar", "", MAIN, "", "link", "->Lua", "../up.txt", "", "/rooted.txt", "");
    Files *files = open_view("m.tar", NULL);
    char **names;
    assert_true(disk_list(files, "", false, &names, NULL));
    assert_names(names, "rooted.txt");
    assert_null(files_find(files, "link/Encounters/main.lua"));
    files_close(files);
}

TEST(unpacking_stops_at_the_limit_and_goes_on_when_it_is_raised) {
    WRITE_ARCHIVE("m.tar.gz", "", "a", "0123456789", MAIN, "moth");
    Limits limits = limits_default();
    limits.most[LIMIT_UNPACKED] = 9;
    Error error = {0};
    for (int time = 0; time < 2; time++) {
        assert_int_equal(mod_locate(test_path("m.tar.gz"), &limits, &error), MOD_DAMAGED);
        assert_contains(error.message, "m.tar.gz passed the unpacked-bytes limit");
    }
    check_file("m.tar.gz", MAIN, "moth");
}

TEST(what_cannot_be_read_is_listed_with_its_reason) {
    WRITE_ARCHIVE("secret.zip", "zip:encryption=traditional", MAIN, "moth");
    check_problem("secret.zip", MAIN " cannot be read from secret.zip: it needs a password");
    write_rar("secret.rar", RAR_ENCRYPTED, MAIN, "moth");
    check_problem("secret.rar", "it needs a password");
    write_rar("solid.rar", RAR_SOLID, MAIN, "moth");
    check_problem("solid.rar", "it is packed in a way that cannot be read");
    WRITE_ARCHIVE("outer.7z", "", "Moth.rar", "");
    check_problem("outer.7z", "there is an archive, Moth.rar");
    write_zip("wide.zip", MAIN, "moth", NULL);
    for (int header = 0; header < 2; header++) patch_file("wide.zip", "\x08\0\x08\0", "\x08\0\x09\0", 4);
    check_problem("wide.zip", "Deflate64");
    WRITE_ARCHIVE("changed.7z", "compression=copy", MAIN, "hp = 10");
    patch_file("changed.7z", "hp = 10", "hp = 90", strlen("hp = 10"));
    check_problem("changed.7z", "damaged");
    test_write("page.rar", "<html>Your download will begin shortly</html>");
    check_problem("page.rar", "page.rar is not a zip, 7z, rar or tar archive");
}

// One stored file in version 5 of the format, of whose four bytes only two have arrived.
TEST(a_rar_that_is_cut_short_is_not_taken_for_a_shorter_file) {
    static const char archive_header[] = "\x03\x01\0\0";
    static const char file_header[] = "\x20\x02\x02\x04\0\x04\x20\0\0\x17" MAIN;
    Buffer rar = {0};
    buffer_append(&rar, "Rar!\x1A\x07\x01", sizeof "Rar!\x1A\x07\x01");
    add_rar5_header(&rar, archive_header, sizeof archive_header - 1);
    add_rar5_header(&rar, file_header, sizeof file_header - 1);
    buffer_add(&rar, "moth");
    test_write_bytes("whole.rar", rar.data, rar.length);
    check_file("whole.rar", MAIN, "moth");
    test_write_bytes("cut.rar", rar.data, rar.length - 2);
    check_problem("cut.rar", "incomplete");
    buffer_free(&rar);
}

TEST(names_in_a_legacy_code_page_are_named_as_the_cause_until_it_is_chosen) {
    write_zip("m.zip", MAIN, "", "Sprites/@@@@.png", "wings", NULL);
    for (int header = 0; header < 2; header++) patch_file("m.zip", "@@@@", "\x95\x5C\x89\xE9", 4);
    const char *name = "\u8868\u86FE"; // the first one's second byte is that of a backslash
    Files *files = open_view("m.zip", NULL);
    Error error = {0};
    assert_null(files_find_asset(files, ASSET_SPRITE, name, &error));
    assert_contains(error.message, "The names in m.zip are in a legacy code page");
    files_close(files);
    ModList list = mods_find(test_path("m.zip"));
    char *sample = unpack_sample_name(list.mods[0].legacy_archive, "CP932");
    assert_contains(sample, name);
    unpack_options.encoding = "CP932";
    check_file("m.zip", sample, "wings");
    unpack_options.encoding = NULL;
    assert_false(unpack_knows_encoding("Klingon"));
    mem_free(sample);
    mods_free(&list);
}

TEST(a_mod_in_an_install_has_its_defaults_wherever_that_lies) {
    write_mod("mods/unpacked/CYF/Mods/Ant");
    test_write("mods/unpacked/CYF/Default/a.txt", "Ant");
    WRITE_ARCHIVE("mods/packed.7z", "", ("CYF/Mods/Bee/" MAIN), "", "CYF/Default/a.txt", "Bee");
    ModList list = mods_find(test_path("mods"));
    assert_int_equal(arrlen(list.mods), 2);
    FOR_EACH (mod, list.mods) {
        Files *files = files_open(&(FilesOptions){.mod = mod->path, .user_defaults = mod->defaults}, NULL);
        assert_path_holds(files, "/Default/a.txt", mod->name);
        files_close(files);
    }
    mods_free(&list);
}
