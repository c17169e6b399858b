// CreateText, and a text's pages and typing.
#include "script/api/text_api.h"

#include "base/quirks.h"
#include "battle/box.h"
#include "battle/states.h"
#include "script/api/tree_api.h"

typedef struct Pages {
    const char **strings;
    int count;
} Pages;

// As in CYF, an element that is not a string makes an empty page.
static bool read_pages(ApiCall *call, Pages *pages) {
    Value list = call->args[0];
    if (list.type == VALUE_STRING) list = (Value){.type = VALUE_LIST, .length = 1, .items = &call->args[0]};
    if (list.type != VALUE_LIST)
        return error_set(call->error, "the text must be a string or a list of strings, not a %s",
                         value_type_name(list));
    *pages = (Pages){region_alloc(&call->context->scratch, list.length * sizeof(char *)), list.length};
    for (int i = 0; i < list.length; i++)
        pages->strings[i] = list.items[i].type == VALUE_STRING ? list.items[i].string : "";
    return true;
}

static bool read_position(ApiCall *call, Value list, Vec2 *position) {
    if (list.type != VALUE_LIST || list.length < 2 || list.items[0].type != VALUE_NUMBER ||
        list.items[1].type != VALUE_NUMBER)
        return error_set(call->error, "CreateText needs a position of two numbers, such as {320, 240}");
    *position = (Vec2){(float)list.items[0].number, (float)list.items[1].number};
    return true;
}

static Value create_text(ApiCall *call) {
    Pages pages = {0};
    Vec2 position = {0};
    if (!read_pages(call, &pages) || !read_position(call, call->args[1], &position)) return value_none();
    if (pages.count == 0) return api_fail(call, "CreateText needs at least one page of text");
    Node *layer = layers_require(call->battle->scene, arg_string(call, 3), call->error);
    Text *text = layer ? text_create(call->battle->texts, TEXT_OBJECT, layer, call->error) : NULL;
    if (!text) return value_none();
    node_move_to_screen(text->node, position);
    text_set_script(text, call->script);
    text_set_width(text, arg_int(call, 2));
    text_set_bubble_height(text, arg_int(call, 4));
    text_begin(text, pages.strings, pages.count);
    return value_object(OBJECT_TEXT, text->handle);
}

static Value get_box_letters(ApiCall *call) {
    Text *text = state_is(call->battle, STATE_ACTIONSELECT) ? box_text(call->battle) : NULL;
    return text ? api_text_letters(call, text) : value_nil();
}

const ApiMember text_globals[] = {
    API_METHOD("CreateText",
               "(text: any, position: any, width: integer, layer: string = \"BelowPlayer\", "
               "bubbleHeight: integer = -1) -> text",
               create_text,
               "Types a string, or a list of pages, in a bubble whose first line starts at {x, y}.",
               .flags = API_REENTERS),
    API_METHOD("GetLetters", "() -> sprite[]?", get_box_letters,
               "The letters of the encounter text; nil outside ACTIONSELECT.", .flags = API_UNTIL_065),
    API_EVENT(
        "OnTextAdvance", "(text: text, isFinal: boolean)",
        "Runs when a text that this script made shows a page, or finishes, without NextLine or SetText."),
    {0},
};

static Value set_text(ApiCall *call) {
    Pages pages = {0};
    if (read_pages(call, &pages))
        text_replace_pages(call->self, pages.strings, pages.count, !arg_bool(call, 1));
    return value_none();
}

static Value add_text(ApiCall *call) {
    Pages pages = {0};
    if (read_pages(call, &pages)) text_add_pages(call->self, pages.strings, pages.count);
    return value_none();
}

static Value get_pages(ApiCall *call) {
    const Text *text = call->self;
    Value list = value_list(&call->context->scratch, text->page_count);
    for (int i = 0; i < list.length; i++) list.items[i] = value_string(text->pages[i].string);
    return list;
}

static Value get_prefix(ApiCall *call) {
    return value_string(self_text(call)->prefix ? self_text(call)->prefix : "");
}

static Value set_prefix(ApiCall *call) {
    text_set_prefix(call->self, arg_string(call, 0));
    return value_none();
}

static Value next_line(ApiCall *call) {
    text_next_line(call->self);
    return value_none();
}

static Value line_count(ApiCall *call) {
    return value_number(text_page_count(call->self));
}

static Value get_current_line(ApiCall *call) {
    return value_number(self_text(call)->page);
}

static Value set_current_line(ApiCall *call) {
    text_set_page_number(call->self, arg_int(call, 0));
    return value_none();
}

static const char *const progress_names[] = {
    [PROGRESS_AUTO] = "AUTO",
    [PROGRESS_MANUAL] = "MANUAL",
    [PROGRESS_NONE] = "NONE",
};

static Value get_progress(ApiCall *call) {
    return value_string(progress_names[self_text(call)->progress]);
}

static Value set_progress(ApiCall *call) {
    int mode =
        api_choose(call, "progress mode", arg_string(call, 0), progress_names, COUNT_OF(progress_names));
    if (mode >= 0) self_text(call)->progress = (ProgressMode)mode;
    return value_none();
}

static Value set_wait_time(ApiCall *call) {
    self_text(call)->wait_frames = arg_int(call, 0);
    return value_none();
}

static Value get_deletes(ApiCall *call) {
    return value_boolean(self_text(call)->removes_when_finished);
}

static Value set_deletes(ApiCall *call) {
    self_text(call)->removes_when_finished = arg_bool(call, 0);
    return value_none();
}

static Value is_active(ApiCall *call) {
    return value_boolean(text_is_active(call->self));
}

static Value remove_text(ApiCall *call) {
    text_remove(call->self);
    return value_none();
}

static const ApiMember page_members[] = {
    API_METHOD("SetText", "(text: any, cancelDelay: boolean = true)", set_text,
               "Replaces the pages with a string or a list of them, and shows the first.",
               .flags = API_REENTERS, .forms = API_FORM(1)),
    API_METHOD("AddText", "(text: any)", add_text, "Appends pages, or replaces them if all are complete.",
               .flags = API_REENTERS),
    API_PROPERTY("text", "string[]", get_pages, NULL,
                 "A copy of the pages, with the breaks that wrapping made."),
    API_PROPERTY("linePrefix", "string?", get_prefix, set_prefix, "Goes before each page given from now on."),
    API_METHOD("NextLine", "()", next_line, "Turns the page; after the last, removes or hides the text.",
               .flags = API_REENTERS),
    API_METHOD("LineCount", "() -> integer", line_count, "How many pages there are.", .flags = API_OUTLIVES),
    API_PROPERTY("currentLine", "integer", get_current_line, set_current_line,
                 "The page, from 0. Writing it changes only which page comes next.", .flags = API_OUTLIVES),
    API_PROPERTY(
        "progressmode", "string", get_progress, set_progress,
        "What turns a complete page: time (\"AUTO\"), Confirm (\"MANUAL\") or only scripts (\"NONE\")."),
    API_METHOD("SetWaitTime", "(frames: integer)", set_wait_time,
               "How long \"AUTO\" leaves a complete page up; 60 frames at first."),
    API_METHOD("SetAutoWaitTimeBetweenTexts", "(frames: integer)", set_wait_time, "The same as SetWaitTime."),
    API_PROPERTY("deleteWhenFinished", "boolean", get_deletes, set_deletes,
                 "Whether turning the last page removes the text, rather than hiding it.",
                 .flags = API_OUTLIVES),
    API_HANDLER(
        "OnTextDisplay", "(text: text)",
        "Called whenever a page has been laid out, in place of the encounter's function of this name."),
    API_PROPERTY("isactive", "boolean", is_active, NULL, "False once removed, and while hidden.",
                 .flags = API_OUTLIVES),
    API_METHOD("Remove", "()", remove_text, "Removes the text and its children.", .flags = API_OUTLIVES),
    API_METHOD("DestroyText", "()", remove_text, "The same as Remove.", .flags = API_OUTLIVES),
    {0},
};

static Value skip_line(ApiCall *call) {
    text_finish_page(call->self);
    return value_none();
}

static Value set_pause(ApiCall *call) {
    text_set_paused(call->self, arg_bool(call, 0));
    return value_none();
}

static Value is_paused(ApiCall *call) {
    return value_boolean(text_is_paused(call->self));
}

static Value line_complete(ApiCall *call) {
    return value_boolean(text_page_is_complete(call->self));
}

static Value all_lines_complete(ApiCall *call) {
    return value_boolean(text_all_pages_complete(call->self));
}

static Value get_character(ApiCall *call) {
    return value_number(self_text(call)->typist.character);
}

static Value set_character(ApiCall *call) {
    text_seek(call->self, arg_int(call, 0));
    return value_none();
}

static Value get_revealed(ApiCall *call) {
    return value_number((double)self_text(call)->typist.revealed);
}

static Value set_revealed(ApiCall *call) {
    self_text(call)->typist.revealed = arg_int(call, 0);
    return value_none();
}

static Value get_skippable(ApiCall *call) {
    return value_boolean(text_is_skippable(call->self));
}

static Value set_skippable(ApiCall *call) {
    self_text(call)->typist.forbids_skip = !arg_bool(call, 0);
    return value_none();
}

// Here "none" stands for the font's voice, not for silence.
static Value set_voice(ApiCall *call) {
    const char *name = arg_string(call, 0);
    text_set_voice(call->self, strcmp(name, "none") == 0 ? NULL : name);
    return value_none();
}

static Value get_voice(ApiCall *call) {
    return value_string(text_voice(call->self));
}

static const ApiMember typing_members[] = {
    API_METHOD("SkipLine", "()", skip_line,
               "Shows the whole page. Its commands run only if `playerskipdocommand` is set.",
               .flags = API_REENTERS),
    API_METHOD("SetPause", "(paused: boolean)", set_pause, "Stops or resumes typing and the page's effect.",
               .flags = API_OUTLIVES),
    API_METHOD("IsPaused", "() -> boolean", is_paused, "Whether typing is paused.", .flags = API_OUTLIVES),
    API_PROPERTY("lineComplete", "boolean", line_complete, NULL,
                 "Whether the page has been typed to its end.", .flags = API_OUTLIVES),
    API_METHOD("LineComplete", "() -> boolean", line_complete, "The same as `lineComplete`.",
               .flags = API_OUTLIVES),
    API_PROPERTY("allLinesComplete", "boolean", all_lines_complete, NULL,
                 "Whether the last page is complete.", .flags = API_OUTLIVES),
    API_PROPERTY("currentCharacter", "integer", get_character, set_character,
                 "The cursor's index in the page, from 0, commands included.", .flags = API_OUTLIVES),
    API_PROPERTY("currentReferenceCharacter", "integer", get_revealed, set_revealed,
                 "How many glyphs of the page have appeared.", .flags = API_OUTLIVES),
    API_PROPERTY("currentSkippable", "boolean", get_skippable, set_skippable,
                 "Whether Cancel skips this page.", .flags = API_OUTLIVES),
    API_METHOD("SetVoice", "(name: voice)", set_voice,
               "The typing sound from the next page on; \"none\" restores the font's."),
    API_METHOD("GetVoice", "() -> string?", get_voice, "The typing sound in force, or nil for silence.",
               .flags = API_OUTLIVES),
    {0},
};

Node *api_text_node(const void *text_item) {
    const Text *text = text_item;
    return text->is_alive ? text->node : NULL;
}

static Pool *text_pool(Battle *battle) {
    return &battle->texts->pool;
}

static bool is_gone(const void *self) {
    return !((const Text *)self)->is_alive;
}

static bool revive(ApiCall *call) {
    if (!text_can_revive(call->self)) return false;
    if (self_text(call)->is_finished && has_quirk(call->context, QUIRK_FINISHED_TEXT_USABLE))
        error_clear(call->error);
    else if (!api_forgive(call))
        return false;
    text_revive(call->self);
    return true;
}

static int weigh(const void *self) {
    enum { GLYPHS_PER_UNIT_OF_WORK = 4 };
    return text_glyph_count(self) / GLYPHS_PER_UNIT_OF_WORK;
}

const ApiClass text_class = {
    .name = "text",
    .class_name = "LuaTextManager",
    .doc = "Pages of typewriter text, with inline commands and an optional speech bubble.",
    .tables = {page_members, typing_members, text_place_members, text_look_members, text_older_members,
               text_inner_members, tree_members, variable_store_members},
    .weigh = weigh,
    .pool = text_pool,
    .is_gone = is_gone,
    .revive = revive,
};
