#include "support/test.h"

#include "base/containers.h"
#include "text/markup.h"
#include "text/prepare.h"

static void assert_stripped(const char *page, const char *wanted) {
    Buffer out = {0};
    markup_strip(page, &out);
    assert_string_equal(buffer_text(&out), wanted);
    buffer_free(&out);
}

static Command only_command(const char *page) {
    PageToken *tokens = NULL;
    markup_parse(page, &tokens);
    assert_int_equal(arrlen(tokens), 1);
    Command command = markup_command(page, tokens);
    arrfree(tokens);
    return command;
}

// The values that a [func] passes, each as its type's initial and its text.
static void assert_passes(const char *page, const char *wanted) {
    Region region = {0};
    Buffer out = {0};
    Slice arguments = only_command(page).arguments;
    markup_next_argument(&arguments);
    Value values = markup_func_values(arguments, &region);
    for (Value *value = values.items; value < values.items + values.length; value++) {
        if (value->type == VALUE_NUMBER) buffer_format(&out, "n%g|", value->number);
        if (value->type == VALUE_BOOLEAN) buffer_format(&out, "b%d|", value->boolean);
        if (value->type == VALUE_STRING) buffer_format(&out, "s%s|", value->string);
    }
    assert_string_equal(buffer_text(&out), wanted);
    buffer_free(&out);
    region_free(&region);
}

static void assert_prepared(const char *page, bool asterisks, const char *wanted) {
    char *prepared = prepare_page(page, "Ada", asterisks);
    assert_string_equal(prepared, wanted);
    free(prepared);
}

static Slice slice(const char *string) {
    return (Slice){string, (int)strlen(string)};
}

TEST(every_command_is_known_by_its_name) {
    for (CommandName name = COMMAND_NONE + 1; name < COMMAND_COUNT; name++) {
        char *page = mem_format("[%s]", markup_command_name(name));
        assert_int_equal(only_command(page).name, name);
        free(page);
    }
}

TEST(what_is_not_a_command_is_shown) {
    assert_stripped("a[w:5]b[next]", "ab");
    assert_stripped("[W:5][ w:5][wait][]", "[W:5][ w:5][wait][]");
    assert_stripped("a[w:5", "a[w:5");
    assert_stripped("]][[w:5]", "]][");
}

TEST(brackets_nest) {
    assert_stripped("[func:Say,[w:5]x]y", "y");
    assert_stripped("[note [w:5]x]", "[note x]");
    assert_stripped("[speed:0.[w:6]a", "[speed:0.a");
}

TEST(indices_count_utf16_units_with_commands_included) {
    PageToken *tokens = NULL;
    assert_int_equal(markup_parse("é[w:1]\xF0\x9F\x98\x80z", &tokens), 9);
    assert_int_equal(tokens[1].index, 1);
    assert_int_equal(tokens[2].index, 6);
    assert_int_equal(tokens[3].index, 8);
    arrfree(tokens);
}

TEST(a_million_unclosed_commands_are_a_million_brackets) {
    enum { COUNT = 1000000 };
    Buffer page = {0};
    PageToken *tokens = NULL;
    for (int i = 0; i < COUNT; i++) buffer_add(&page, "[w:");
    markup_parse(page.data, &tokens);
    assert_int_equal(arrlen(tokens), 3 * COUNT);
    arrfree(tokens);
    buffer_free(&page);
}

TEST(the_last_field_may_be_a_tag) {
    Command command = only_command("[w: 5 :skipover]");
    assert_int_equal(command.tag, TAG_SKIPOVER);
    assert_true(slice_is(command.arguments, "5"));
    command = only_command("[next:skiponly]");
    assert_int_equal(command.tag, TAG_SKIPONLY);
    assert_null(command.arguments.start);
    assert_int_equal(only_command("[func:f,skiponly]").tag, TAG_NONE);
}

TEST(func_opens_braces_only_round_a_sole_argument) {
    assert_passes("[func:f]", "");
    assert_passes("[func:f,a, b]", "sa|sb|");
    assert_passes("[func:f, {a,b}]", "sa|sb|");
    assert_passes("[func:f,{a,{b,c}}]", "sa|s{b,c}|");
    assert_passes("[func:f,{a,b},c]", "s{a,b}|sc|");
}

TEST(func_converts_booleans_and_loose_numbers) {
    assert_passes("[func:f,tr ue,false,True]", "b1|b0|sTrue|");
    assert_passes("[func:f,1.25,1-2,1 000,,-.5]", "n1.25|n-12|n1000|n0|n-0.5|");
    assert_passes("[func:f,{}]", "n0|");
    assert_passes("[func:f,nil,1e3]", "snil|s1e3|");
}

TEST(func_keeps_quotes_and_ends_at_a_bare_colon) {
    assert_passes("[func:f,\"a,b:c\",d]", "s\"a,b:c\"|sd|");
    assert_passes("[func:f,a:b,c]", "sa|");
}

TEST(malformed_numbers_are_refused) {
    int whole = 7;
    float real = 7;
    uint32_t hex = 7;
    assert_false(slice_to_int(slice("1.5"), &whole) || slice_to_int(slice("99999999999"), &whole));
    assert_false(slice_to_float(slice("nan"), &real) || slice_to_float(slice("1e99"), &real));
    assert_false(slice_to_float(slice(""), &real) || slice_to_float(slice("1-"), &real));
    assert_false(slice_to_hex(slice("#ff0000"), &hex) || slice_to_hex(slice("123456789"), &hex));
    assert_true(whole == 7 && real == 7 && hex == 7);
    assert_true(slice_to_int(slice("2.0"), &whole) && slice_to_hex(slice("fF"), &hex));
    assert_true(whole == 2 && hex == 255);
}

TEST(escapes_and_the_name_are_replaced) {
    assert_prepared("a\\nb\\tc\\r\\x [name]![Name]\\", false, "a\nb\tc\r\\x Ada![Name]\\");
}

TEST(each_paragraph_gets_an_asterisk_after_its_leading_groups) {
    assert_prepared("One\n Two\rmore", true, "* One\n* Two\n  more");
    assert_prepared("[w:1][any] a\n[b\nc]", true, "[w:1][any]* a\n* [b\n* c]");
    assert_prepared("[w:1][starcolor:ff0000][w:2]a", true, "[w:1]* [starcolor:ff0000][w:2]a");
    assert_prepared("[letters:2]ab", true, "* [letters:2]ab");
    assert_prepared("", true, "* ");
}
