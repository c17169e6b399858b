#include "fuzz/api_values.h"

#include "script/api/registry.h"

#include <ctype.h>

enum { WRONG_TYPE = 25, EXTREME = 3, MISSING_ASSET = 40, LONGEST_LIST = 5, MOST_OBJECTS = 60 };

// Each is a list of expressions, separated by semicolons.
static const char usual_numbers[] = "0;1;1;2;3;4;-1;0.5;7;20;45;100;255;320;-90";
static const char extreme_numbers[] =
    "0/0;0/0;1/0;-1/0;1e308;3e38;-3e38;1e-40;2^31;2^31-1;-2^31;2^53;1e9;-1e9;"
    "65536;5000;-0.0;1e-7";
static const char oddities[] = "nil;true;act;cycle;{};{{}};{0/0};'';'1';_G;coroutine.create(act);Player;"
                               "any('LuaSpriteController', 1);any('ProjectileController', 1)";
static const char pages[] =
    "'a';'';'a "
    "b\\nc\\rd\\te';'[func:act]a[func:act]';'[instant][func:act]a';'[instant:allowcommand][func:act]a';"
    "'[noskip][w:1]a[next]';'[effect:shake,1e30]a[lettereffect:rotate]b';'[font:sans][color:ff0000]é😀';"
    "'[health:-99,killable]a';'[speed:1e9]a[nextthisnow]';'[charspacing:1e38]ab[linespacing:-1e38]\\nc';"
    "'[mugshot:{../px,../empty,0}]a';('word '):rep(40);'\\0';string.char(55296)";
static const char words[] =
    "'a';'b';'a/b';'../a';'Lua';'';'act';'Top';'BelowArena';'Confirm';'Z';'src';'w';"
    "'50%';'FIGHT';'MERCY';'DOGTEST1';'_Color';'_MainTex';'Wave';'Gradient';'Rotation'";

static const struct {
    const char *kind, *names; // a type, or a parameter's name
} named_strings[] = {
    {"image", "'px';'ut-heart';'empty';'black';'UI/sq_white';'UI/SpeechBubbles/right'"},
    {"sound", "'slice';'hurtsound'"},
    {"music", "'mus_battle1';'mus_gameover'"},
    {"voice", "'v_sans';'uifont'"},
    {"font", "'uidialog';'monster';'wingdings';'uibattlesmall'"},
    {"state", "'ACTIONSELECT';'ATTACKING';'DEFENDING';'DEFENDING';'ENEMYSELECT';'ACTMENU';'ITEMMENU';"
              "'MERCYMENU';'ENEMYDIALOGUE';'DIALOGRESULT';'NONE';'PAUSE';'a'"},
    {"monster", "'moth'"},
    {"wave", "'wave'"},
    {"bubble", "'right';'leftwide';'top'"},
    {"layer", "'Top';'BelowArena';'BelowPlayer';'Bottom';'a';''"},
    {"relativeTo", "'Top';'BelowArena';'VeryHighest';'a';''"},
    {"bundle", "'cyfshaders'"},
    {"property", "'Width';'Rate';'Factor';'Rotation';'Intensity';'TopLeft';'_MainTex';'NO_WRAP';'a'"},
    {"channel", "'src';'a'"},
    {"button", "'FIGHT';'ACT';'ITEM';'MERCY'"},
    {"text", pages},
};

static void write_one_of(ValueWriter *writer, const char *list) {
    int count = 1;
    for (const char *at = list; *at; at++) count += *at == ';';
    for (int skipped = random_below(writer->random, count); skipped > 0; skipped--)
        list = strchr(list, ';') + 1;
    buffer_append(writer->out, list, strcspn(list, ";"));
}

static void write_documented_word(ValueWriter *writer) {
    const char *doc = writer->member->doc, *start = doc + random_below(writer->random, (int)strlen(doc));
    while (start > doc && isalnum((unsigned char)start[-1])) start--;
    int length = 0;
    while (isalnum((unsigned char)start[length])) length++;
    buffer_format(writer->out, "'%.*s'", length, start);
}

static void write_string(ValueWriter *writer, const char *type, const char *name) {
    for (size_t i = 0; i < COUNT_OF(named_strings); i++) {
        bool fits = strcmp(named_strings[i].kind, type) == 0 || strcmp(named_strings[i].kind, name) == 0;
        if (!fits || one_in(writer->random, MISSING_ASSET)) continue;
        write_one_of(writer, named_strings[i].names);
        return;
    }
    if (one_in(writer->random, 3))
        write_documented_word(writer);
    else
        write_one_of(writer, one_in(writer->random, 4) ? pages : words);
}

void write_object(ValueWriter *writer, const ApiClass *class) {
    if (api_is_global_object(class))
        buffer_add(writer->out, class->name);
    else
        buffer_format(writer->out, "any('%s', %d)", class->class_name,
                      random_below(writer->random, MOST_OBJECTS));
}

static ApiChoice any_choice(Random *random) {
    static const ApiBase bases[] = {API_NUMBER, API_NUMBER, API_STRING, API_STRING, API_BOOLEAN, API_OBJECT};
    return (ApiChoice){.base = bases[random_below(random, COUNT_OF(bases))],
                       .name = "any",
                       .kind = (ObjectKind)random_below(random, OBJECT_NODE + 1),
                       .depth = random_below(random, 5) / 2};
}

static void write_value(ValueWriter *writer, ApiChoice choice, const char *name);

static void write_list(ValueWriter *writer, ApiChoice item, const char *name) {
    bool is_color = strcmp(item.name, "color") == 0 && item.depth == 0;
    int length = is_color ? 3 + one_in(writer->random, 2) : random_below(writer->random, LONGEST_LIST);
    buffer_add(writer->out, "{");
    for (int i = 0; i < length; i++) {
        write_value(writer, item, name);
        buffer_add(writer->out, ", ");
    }
    buffer_add(writer->out, "}");
}

static void write_value(ValueWriter *writer, ApiChoice choice, const char *name) {
    if (choice.depth-- > 0) {
        write_list(writer, choice, name);
        return;
    }
    switch (choice.base) {
    case API_ANY: write_value(writer, any_choice(writer->random), name); break;
    case API_BOOLEAN: write_one_of(writer, "true;false"); break;
    case API_STRING: write_string(writer, choice.name, name); break;
    case API_OBJECT: write_object(writer, api_class(choice.kind)); break;
    case API_FUNCTION: buffer_add(writer->out, "act"); break;
    default: write_one_of(writer, one_in(writer->random, EXTREME) ? extreme_numbers : usual_numbers); break;
    }
}

void write_argument(ValueWriter *writer, const ApiParameter *parameter) {
    const ApiType *type = &parameter->type;
    if (one_in(writer->random, WRONG_TYPE))
        write_one_of(writer, oddities);
    else
        write_value(writer, type->choices[random_below(writer->random, type->count)], parameter->name);
}
