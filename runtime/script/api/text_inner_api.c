// The members of a text that CYF meant for its own use, but that scripts could reach in some release.
#include "script/api/text_api.h"

#include "base/utf8.h"
#include "battle/arena.h"
#include "text/markup.h"

static Value set_offset(ApiCall *call) {
    self_text(call)->glyph_offset = arg_vec2(call, 0);
    return value_none();
}

static Value set_spacing(ApiCall *call) {
    self_text(call)->spacing_extra = arg_float(call, 0) - self_text(call)->font->char_spacing;
    return value_none();
}

static Value reset_font(ApiCall *call) {
    self_text(call)->carried_font = NULL;
    return value_none();
}

static Value rewind_cursor(ApiCall *call) {
    text_seek(call->self, 0);
    self_text(call)->typist.revealed = 0;
    return value_none();
}

static Value show_page(ApiCall *call) {
    int page = arg_int(call, 0);
    if (page < 0 || page >= text_page_count(call->self)) return value_none();
    reset_font(call);
    text_set_page_number(call->self, page - 1);
    text_show_next_page(call->self);
    return value_none();
}

static Value count_characters(ApiCall *call) {
    Buffer plain = {0};
    markup_strip(arg_string(call, 0), &plain);
    int count = 0;
    for (const char *at = buffer_text(&plain), *end = at + plain.length; at < end; count++)
        utf8_next(&at, end);
    buffer_free(&plain);
    return value_number(count);
}

static Value get_caller(ApiCall *call) {
    return value_script(text_script(call->self));
}

static Value set_caller(ApiCall *call) {
    text_set_script(call->self, call->args[0].handle.slot);
    return value_none();
}

static Value fade_arena(ApiCall *call) {
    Arena *arena = call->battle->arena;
    arena->border->color.a = arena->interior->color.a = clamp_float(arg_float(call, 0), 0, 1);
    return value_none();
}

static Value awaits_layout(ApiCall *call) {
    return value_boolean(self_text(call)->awaits_layout);
}

static Value list_commands(ApiCall *call) {
    Value list = value_list(&call->context->scratch, COMMAND_COUNT - 1);
    for (int i = 0; i < list.length; i++)
        list.items[i] = value_string(markup_command_name(COMMAND_NONE + 1 + i));
    return list;
}

static Value list_movement_commands(ApiCall *call) {
    static const CommandName commands[] = {COMMAND_CHARSPACING, COMMAND_LINESPACING, COMMAND_FONT};
    Value list = value_list(&call->context->scratch, COUNT_OF(commands));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        list.items[i] = value_string(markup_command_name(commands[i]));
    return list;
}

// Defines get_NAME and set_NAME for a bit of `script_flags`.
#define FLAG_ACCESSORS(name, bit)                                                                            \
    static Value get_##name(ApiCall *call) {                                                                 \
        return value_boolean(self_text(call)->script_flags >> (bit)&1);                                      \
    }                                                                                                        \
    static Value set_##name(ApiCall *call) {                                                                 \
        self_text(call)->script_flags &= ~(1U << (bit));                                                     \
        self_text(call)->script_flags |= (unsigned)arg_bool(call, 0) << (bit);                               \
        return value_none();                                                                                 \
    }

FLAG_ACCESSORS(persistent, 0)
FLAG_ACCESSORS(blockSkip, 1)
FLAG_ACCESSORS(hidden, 2)
FLAG_ACCESSORS(skipNowIfBlocked, 3)
FLAG_ACCESSORS(nextMonsterDialogueOnce, 4)
FLAG_ACCESSORS(nmd2, 5)
FLAG_ACCESSORS(wasStated, 6)

#define FLAG(name)                                                                                           \
    API_PROPERTY(#name, "boolean", get_##name, set_##name, "Is kept, and changes nothing.",                  \
                 .flags = API_OUTLIVES)

const ApiMember text_inner_members[] = {
    API_METHOD("SetOffset", "(x: float, y: float)", set_offset, "Shifts the letters, from the next page on."),
    API_METHOD("SetHorizontalSpacing", "(pixels: float = 3)", set_spacing,
               "The space between letters, from the next page until SetFont."),
    API_METHOD("ResetFont", "()", reset_font, "Makes the next page forget this one's [font]."),
    API_METHOD("ResetCurrentCharacter", "()", rewind_cursor, "Types the page again, over what it shows."),
    API_METHOD("SetTextQueueAfterValue", "(page: integer)", show_page, "Shows that page, counting from 0.",
               .flags = API_REENTERS),
    API_METHOD("CharacterCount", "(page: string) -> integer", count_characters,
               "How many characters a string has, without its commands.", .flags = API_OUTLIVES),
    API_PROPERTY("caller", "script", get_caller, set_caller, "The script in which [func] looks."),
    API_METHOD("SetCaller", "(caller: script)", set_caller, "Sets `caller`."),
    API_METHOD("SetTextFrameAlpha", "(alpha: float)", fade_arena, "Sets the opacity of the arena's box."),
    API_PROPERTY("LateStartWaiting", "boolean", awaits_layout, NULL,
                 "True while a new text waits for the frame's end to be laid out."),
    API_METHOD("LateStart", "()", api_do_nothing, "Does nothing. A new text starts by itself."),
    API_METHOD("SetMugshotShift", "(hadMugshot: boolean)", api_do_nothing,
               "Does nothing. A text makes room for its mugshot by itself."),
    API_PROPERTY("commandList", "string[]", list_commands, NULL, "The names of the text commands.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("movementCommands", "string[]", list_movement_commands, NULL,
                 "The names of those that move letters.", .flags = API_OUTLIVES),
    FLAG(persistent),
    FLAG(blockSkip),
    FLAG(hidden),
    FLAG(skipNowIfBlocked),
    FLAG(nextMonsterDialogueOnce),
    FLAG(nmd2),
    FLAG(wasStated),
    {0},
};
