// The portrait beside the box's text.
#include "scene/animation.h"
#include "text/internal.h"

#define FOLDER "Mugshots"
#define DEFAULT_FRAME_TIME 0.2F

void text_attach_mugshot(Text *text, Node *picture, Node *mask) {
    text->mugshot.picture = node_as_sprite(picture);
    text->mugshot.mask = node_as_sprite(mask);
    if (text->mugshot.picture) text->mugshot.picture->color.a = 0;
}

void mugshot_make_room(Text *text, bool is_needed) {
    text->node->offset->x += (float)((is_needed - text->mugshot.has_room) * MUGSHOT_ROOM);
    text->mugshot.has_room = is_needed;
}

bool mugshot_is_named(Slice argument) {
    return argument.length > 0 && !slice_is(argument, "null");
}

static Value list_item(Slice item, bool is_last, Region *region) {
    float seconds;
    if (is_last && slice_to_float(item, &seconds)) return value_number(seconds);
    if (item.length >= 2 && item.start[0] == '"' && item.start[item.length - 1] == '"')
        item = (Slice){item.start + 1, item.length - 2};
    return value_string(slice_string(item, region));
}

Value mugshot_pictures(Slice argument, Region *region) {
    if (!markup_open_braces(&argument)) return value_string(slice_string(argument, region));
    Value list = value_list(region, markup_count_arguments(argument));
    for (int i = 0; i < list.length; i++)
        list.items[i] = list_item(markup_next_argument(&argument), i == list.length - 1, region);
    return list;
}

void text_clear_mugshot(Text *text) {
    Mugshot *mugshot = &text->mugshot;
    if (!mugshot->is_showing) return;
    animation_stop(mugshot->picture);
    sprite_set_image(mugshot->picture, "empty", NULL);
    mugshot->picture->color.a = 0;
    mugshot->is_showing = false;
}

static bool show(Text *text, const char *const *names, int count, float frame_time, Error *error) {
    Sprite *picture = text->mugshot.picture;
    text->mugshot.is_showing = true;
    picture->color.a = 1;
    if (count > 1) return animation_start(picture, names, count, frame_time, FOLDER, error);
    return sprite_set_image(picture, region_format(&text->texts->context->scratch, FOLDER "/%s", names[0]),
                            error);
}

static bool show_list(Text *text, Value list, Error *error) {
    const char **names = region_alloc(&text->texts->context->scratch, list.length * sizeof *names);
    int count = 0;
    for (; count < list.length && list.items[count].type == VALUE_STRING; count++)
        names[count] = list.items[count].string;
    bool ends_with_time = count == list.length - 1 && list.items[count].type == VALUE_NUMBER;
    if (count < list.length && !ends_with_time)
        return error_set(error,
                         "a mugshot is nil, a name, or a list of names that may end with a number, not a %s",
                         value_type_name(list.items[count]));
    if (count == 0 || !mugshot_is_named((Slice){names[0], list.items[0].length})) return true;
    float frame_time = ends_with_time ? (float)list.items[count].number : 0;
    return show(text, names, count, frame_time > 0 ? frame_time : DEFAULT_FRAME_TIME, error);
}

bool text_set_mugshot(Text *text, Value pictures, Error *error) {
    if (!text->mugshot.picture) return true;
    text_clear_mugshot(text);
    if (pictures.type == VALUE_NIL || pictures.type == VALUE_NONE) return true;
    if (pictures.type == VALUE_LIST) return show_list(text, pictures, error);
    return show_list(text, (Value){.type = VALUE_LIST, .length = 1, .items = &pictures}, error);
}
