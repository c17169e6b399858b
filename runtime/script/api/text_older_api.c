// The members that texts had until CYF 0.6.4 hid them, or that it never documented.
#include "script/api/text_api.h"

static Value line_is_finished(ApiCall *call) {
    return value_boolean(text_page_is_complete(call->self));
}

static Value text_is_finished(ApiCall *call) {
    return value_boolean(text_all_pages_complete(call->self));
}

static Value can_skip(ApiCall *call) {
    return value_boolean(text_is_skippable(call->self));
}

static Value has_next(ApiCall *call) {
    return value_boolean(text_has_next_page(call->self));
}

static Value has_request(const ApiCall *call, unsigned request) {
    return value_boolean(text_advance_requests(call->self) & request);
}

static Value passed_next_this_now(ApiCall *call) {
    return has_request(call, ADVANCE_THIS);
}

static Value passed_finished(ApiCall *call) {
    return has_request(call, ADVANCE_ON_CONFIRM);
}

static Value passed_next(ApiCall *call) {
    return has_request(call, ADVANCE_ALL);
}

static Value show_next_page(ApiCall *call) {
    text_show_next_page(call->self);
    return value_none();
}

static Value finish_page(ApiCall *call) {
    text_finish_page(call->self);
    return value_none();
}

static Value skip(ApiCall *call) {
    text_skip(call->self);
    return value_none();
}

static Value set_mute(ApiCall *call) {
    self_text(call)->is_muted = arg_bool(call, 0);
    return value_none();
}

static Value set_line_spacing(ApiCall *call) {
    self_text(call)->line_extra = arg_float(call, 0);
    return value_none();
}

static Value has_color(ApiCall *call) {
    return value_boolean(self_text(call)->has_color);
}

static Value has_alpha(ApiCall *call) {
    return value_boolean(self_text(call)->has_alpha);
}

static Value set_has_color(ApiCall *call) {
    self_text(call)->has_color = arg_bool(call, 0);
    return value_none();
}

static Value set_has_alpha(ApiCall *call) {
    self_text(call)->has_alpha = arg_bool(call, 0);
    return value_none();
}

static Value is_active(ApiCall *call) {
    return value_boolean(text_is_active(call->self));
}

static Value set_pivot(ApiCall *call) {
    node_set_pivot(self_text(call)->node, arg_vec2(call, 0));
    return value_none();
}

static Value place_letters(ApiCall *call) {
    text_set_alignment(call->self, self_text(call)->alignment);
    return value_none();
}

#define QUESTION(name, answer, doc) API_METHOD(name, "() -> boolean", answer, doc, .flags = API_OUTLIVES)

const ApiMember text_older_members[] = {
    QUESTION("IsTheLineFinished", line_is_finished, "An older form of `lineComplete`."),
    QUESTION("IsFinished", line_is_finished, "An older form of `lineComplete`."),
    QUESTION("IsTheTextFinished", text_is_finished, "An older form of `allLinesComplete`."),
    QUESTION("AllLinesComplete", text_is_finished, "An older form of `allLinesComplete`."),
    QUESTION("CanSkip", can_skip, "An older form of `currentSkippable`."),
    QUESTION("HasNext", has_next, "Whether another page follows."),
    QUESTION("CanAutoSkip", passed_next_this_now, "Whether typing has passed a [nextthisnow]."),
    QUESTION("CanAutoSkipThis", passed_finished, "Whether typing has passed a [finished]."),
    QUESTION("CanAutoSkipAll", passed_next, "Whether typing has passed a [next]."),
    API_METHOD("NextLineText", "()", show_next_page, "Turns the page, unless it is the last.",
               .flags = API_REENTERS),
    API_METHOD("SkipText", "()", finish_page, "An older name for SkipLine.", .flags = API_REENTERS),
    API_METHOD("DoSkipFromPlayer", "()", skip, "Skips as Cancel does, even under [noskip].",
               .flags = API_REENTERS),
    API_METHOD("SetMute", "(muted: boolean)", set_mute, "Silences the typing, or lets it be heard."),
    API_METHOD("SetVerticalSpacing", "(pixels: float = 0)", set_line_spacing,
               "The same as [linespacing], from the next page on."),
    API_PROPERTY("hasColorBeenSet", "boolean", has_color, set_has_color,
                 "Whether `color` outranks the font's.", .flags = API_OUTLIVES),
    API_PROPERTY("hasAlphaBeenSet", "boolean", has_alpha, set_has_alpha,
                 "Whether `alpha` outranks the font's.", .flags = API_OUTLIVES),
    API_PROPERTY("isActive", "boolean", is_active, NULL, "An older name for `isactive`.",
                 .flags = API_OUTLIVES),
    API_METHOD("SetPivot", "(x: float, y: float)", set_pivot,
               "Sets the pivot of the text's frame. That has no size, so nothing moves."),
    API_METHOD("MoveLetters", "()", place_letters, "Puts the letters back in their places."),
    API_METHOD("AlignLetters", "()", place_letters, "The same as MoveLetters."),
    {0},
};
