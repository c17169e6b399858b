// How a text looks: colour, font, effect, measures, letters and bubble.
#include "script/api/text_api.h"

#include <math.h>

enum { LEAST_WIDTH = 16 };

#define FULL_BYTE 255.0F

static Value write_color(ApiCall *call, float full) {
    Color color = self_text(call)->color;
    if (!api_read_color(call, call->args[0], full, &color)) return value_none();
    text_set_color(call->self, color);
    if (call->args[0].length == 4) text_set_alpha(call->self, color.a);
    return value_none();
}

static float to_byte(float channel) {
    return roundf(clamp_float(channel, 0, 1) * FULL_BYTE);
}

static Value get_color(ApiCall *call) {
    return api_color(call, self_text(call)->color, 1, 3);
}

static Value set_color(ApiCall *call) {
    return write_color(call, 1);
}

static Value get_color32(ApiCall *call) {
    Color color = self_text(call)->color;
    return api_color(call, (Color){to_byte(color.r), to_byte(color.g), to_byte(color.b), 0}, 1, 3);
}

static Value set_color32(ApiCall *call) {
    return write_color(call, FULL_BYTE);
}

static Value get_alpha(ApiCall *call) {
    return value_number(self_text(call)->color.a);
}

static Value set_alpha(ApiCall *call) {
    text_set_alpha(call->self, arg_float(call, 0));
    return value_none();
}

static Value get_alpha32(ApiCall *call) {
    return value_number(to_byte(self_text(call)->color.a));
}

static Value set_alpha32(ApiCall *call) {
    text_set_alpha(call->self, arg_float(call, 0) / FULL_BYTE);
    return value_none();
}

static Value reset_color(ApiCall *call) {
    text_reset_color(call->self);
    if (arg_bool(call, 0)) text_reset_alpha(call->self);
    return value_none();
}

static Value reset_alpha(ApiCall *call) {
    text_reset_alpha(call->self);
    return value_none();
}

static Value set_font(ApiCall *call) {
    text_set_font(call->self, arg_string(call, 0), call->error);
    return value_none();
}

static Value set_effect(ApiCall *call) {
    EffectKind kind = EFFECT_NONE;
    if (!arg_string(call, 0) ||
        effect_kind_parse((Slice){arg_string(call, 0), call->args[0].length}, &kind, call->error))
        text_set_effect(call->self, kind, arg_float(call, 1), arg_float(call, 2));
    return value_none();
}

static Value set_mugshot(ApiCall *call) {
    text_set_mugshot(call->self, call->args[0], call->error);
    return value_none();
}

static Value get_mugshot(ApiCall *call) {
    return sprite_value(self_text(call)->mugshot.picture);
}

static Value get_mugshot_mask(ApiCall *call) {
    return sprite_value(self_text(call)->mugshot.mask);
}

static Value get_alignment(ApiCall *call) {
    texts_read_alignment(self_text(call)->texts);
    return value_boolean(text_is_aligned(call->self));
}

static Value set_alignment(ApiCall *call) {
    text_set_alignment(call->self, arg_bool(call, 0) ? ALIGN_ALWAYS : ALIGN_NEVER);
    return value_none();
}

static Value get_width(ApiCall *call) {
    return value_number(text_wrap_width(call->self));
}

static Value set_width(ApiCall *call) {
    text_set_width(call->self, clamp_int(arg_int(call, 0), LEAST_WIDTH, INT32_MAX));
    return value_none();
}

static Value wraps(ApiCall *call) {
    return value_boolean(text_wraps(call->self));
}

static Value get_column_shift(ApiCall *call) {
    return value_number(text_column_shift(call->self));
}

static Value set_column_shift(ApiCall *call) {
    self_text(call)->column_shift = arg_int(call, 0);
    return value_none();
}

static Value get_column_count(ApiCall *call) {
    return value_number(text_column_count(call->self));
}

static Value set_column_count(ApiCall *call) {
    self_text(call)->column_count = arg_int(call, 0);
    return value_none();
}

static Value text_width(ApiCall *call) {
    return value_number(text_width_between(call->self, arg_int(call, 0), arg_int(call, 1)));
}

static Value text_height(ApiCall *call) {
    return value_number(text_eventual_height_between(call->self, arg_int(call, 0), arg_int(call, 1)));
}

Value api_text_letters(ApiCall *call, Text *text) {
    if (!text_make_letters(text, call->error)) return value_none();
    Value letters = value_list(&call->context->scratch, text_glyph_count(text));
    for (int i = 0; i < letters.length; i++) letters.items[i] = sprite_value(text->layout.glyphs[i].letter);
    return letters;
}

// CYF refuses this on a text's first frame only since 0.6.6 LTS 3.
static Value get_letters(ApiCall *call) {
    if (self_text(call)->awaits_layout) {
        api_fail(
            call,
            "a text has no letters until the end of the frame that made it, unless it starts with [instant]");
        if (!api_forgive(call)) return value_none();
        text_end_wait(call->self);
    }
    return api_text_letters(call, call->self);
}

static bool read_tail(ApiCall *call, TailSide *side, TailPlace *place) {
    const char *name = arg_string(call, 0), *percentage = arg_string(call, 1);
    if (name && !tail_side_parse(name, side))
        return error_set(call->error,
                         "a tail's side is \"LEFT\", \"RIGHT\", \"UP\", \"DOWN\" or \"NONE\", not \"%s\"",
                         name);
    if (call->args[1].type == VALUE_NUMBER) *place = tail_place_at(arg_float(call, 1));
    if (*side == TAIL_NONE || !percentage || tail_place_parse(percentage, place)) return true;
    return error_set(call->error,
                     "a tail's position is a number or a percentage such as \"50%%\", not \"%s\"",
                     percentage);
}

static Value set_tail(ApiCall *call) {
    TailSide side = TAIL_NONE;
    TailPlace place = {0};
    if (!read_tail(call, &side, &place)) return value_none();
    self_text(call)->bubble.side = side;
    self_text(call)->bubble.place = place;
    return value_none();
}

static Value show_bubble(ApiCall *call) {
    text_show_bubble(call->self, TAIL_NONE);
    return set_tail(call);
}

static Value hide_bubble(ApiCall *call) {
    text_hide_bubble(call->self);
    return value_none();
}

static Value get_bubble(ApiCall *call) {
    return value_boolean(self_text(call)->bubble.is_wanted);
}

static Value set_bubble(ApiCall *call) {
    self_text(call)->bubble.is_wanted = arg_bool(call, 0);
    return value_none();
}

static Value get_bubble_height(ApiCall *call) {
    return value_number(self_text(call)->bubble.height);
}

static Value set_bubble_height(ApiCall *call) {
    text_set_bubble_height(call->self, arg_int(call, 0));
    return value_none();
}

const ApiMember text_look_members[] = {
    API_PROPERTY(
        "color", "color", get_color, set_color,
        "Red, green and blue from 0 to 1, for glyphs not under [color]. A fourth number sets `alpha`.",
        .flags = API_OUTLIVES),
    API_PROPERTY("color32", "color", get_color32, set_color32, "The same as `color`, from 0 to 255.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("alpha", "float", get_alpha, set_alpha,
                 "Opacity from 0 to 1. Writing it also gives every glyph `color`, which is white until set.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("alpha32", "float", get_alpha32, set_alpha32, "The same as `alpha`, from 0 to 255.",
                 .flags = API_OUTLIVES),
    API_METHOD("ResetColor", "(alsoAlpha: boolean = false)", reset_color, "Returns to the font's colour."),
    API_METHOD("ResetAlpha", "()", reset_alpha, "Returns to the font's opacity."),
    API_METHOD("SetFont", "(name: font)", set_font,
               "The font, and with it the voice, from the next page on."),
    API_METHOD("SetEffect", "(kind: string?, intensity: float = -1, step: float = 0)", set_effect,
               "The same as [effect], at once. Nil is \"none\".", .forms = API_FORM(2)),
    API_METHOD("SetMugshot", "(pictures: any)", set_mugshot,
               "Shows a portrait, a looping list of them, or none. Only the arena's text has room for one."),
    API_PROPERTY("mugshot", "sprite?", get_mugshot, NULL, "The portrait, which only the arena's text has."),
    API_PROPERTY("mugshotMask", "sprite?", get_mugshot_mask, NULL, "The sprite that clips the portrait."),
    API_PROPERTY("adjustTextDisplay", "boolean", get_alignment, set_alignment,
                 "Whether glyphs keep to whole pixels. Until set, they do unless the text is tilted or the "
                 "encounter sets `noadjusttextdisplay`.",
                 .flags = API_REENTERS),
    API_PROPERTY("width", "integer", get_width, set_width, "Where later pages wrap, in pixels; at least 16."),
    API_PROPERTY("textMaxWidth", "integer", get_width, set_width, "The same as `width`."),
    API_PROPERTY("textWidth", "integer", get_width, set_width, "An older name for `width`."),
    API_METHOD("GetAutoLineBreak", "() -> boolean", wraps, "Whether long lines wrap.", .flags = API_REENTERS),
    API_PROPERTY("columnShift", "integer", get_column_shift, set_column_shift,
                 "Pixels from one tab to the next.", .flags = API_OUTLIVES),
    API_PROPERTY("columnNumber", "integer", get_column_count, set_column_count,
                 "How many columns the menus have, for the arena's text.", .flags = API_OUTLIVES),
    API_METHOD("GetTextWidth", "(first: integer = 0, last: integer = 999999) -> integer", text_width,
               "The unscaled width of the page between two indices, typed or not.", .forms = API_FORM(0)),
    API_METHOD("GetTextHeight", "(first: integer = 0, last: integer = 999999) -> integer", text_height,
               "The unscaled height of the page between two indices, typed or not.", .flags = API_REENTERS,
               .forms = API_FORM(0)),
    API_METHOD("GetLetters", "() -> sprite[]", get_letters,
               "A sprite for each glyph of the page, spaces included. They are removed with the page.",
               .flags = API_REENTERS),
    API_METHOD("ShowBubble", "(side: string?, position: any)", show_bubble,
               "Shows the bubble, with a tail as for SetTail."),
    API_METHOD("HideBubble", "()", hide_bubble, "Hides the bubble."),
    API_METHOD("SetTail", "(side: string?, position: any)", set_tail,
               "Puts the tail on the \"LEFT\", \"RIGHT\", \"UP\" or \"DOWN\" edge, some pixels or \"40%\" of "
               "the way from its bottom or left end."),
    API_METHOD("SetSpeechThingPositionAndSide", "(side: string?, position: any)", set_tail,
               "The same as SetTail."),
    API_PROPERTY("bubble", "boolean", get_bubble, set_bubble,
                 "Whether SetText shows the bubble. Writing it neither shows nor hides it.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("bubbleHeight", "integer", get_bubble_height, set_bubble_height,
                 "The bubble's inner height, at least 40, or -1 to fit each page."),
    {0},
};
