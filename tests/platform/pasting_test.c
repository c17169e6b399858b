#include "platform/pasting.h"

#include "support/test.h"

static void check_windows(const char *path, const char *wanted) {
    Buffer command = {0};
    pasting_add_windows_command(&command, "play {} --watch", &path);
    assert_string_equal(command.data, wanted);
    buffer_free(&command);
}

static void check_each_shell(const char *path, const char *powershell, const char *command_prompt) {
    char *wanted = mem_format("the line for your shell\n        PowerShell:     play %s --watch\n"
                              "        Command Prompt: play %s --watch",
                              powershell, command_prompt);
    check_windows(path, wanted);
    mem_free(wanted);
}

TEST(most_names_are_quoted_alike_for_both_shells_of_windows) {
    check_windows("C:/Mods/moth-2", "play C:/Mods/moth-2 --watch");
    check_windows("Tom & Jerry's (v2)", "play \"Tom & Jerry's (v2)\" --watch");
    check_windows("a,b;c", "play \"a,b;c\" --watch");
    check_windows("My Mods\\moth\\", "play \"My Mods/moth/\" --watch");
    check_windows("-moth", "play ./-moth --watch");
}

TEST(a_name_that_a_shell_of_windows_would_expand_gets_a_line_for_each) {
    check_each_shell("$(echo hi) it's", "'$(echo hi) it''s'", "\"$(echo hi) it's\"");
    check_each_shell("%PATH% x", "'%PATH% x'", "\"\"^%\"PATH\"^%\" x\"");
    check_each_shell("“it’s”", "'“it’’s”'", "\"“it’s”\"");
}
