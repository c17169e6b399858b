#include "battle/builtin.h"

#include "audio/audio.h"

void builtin_place(Node *node, Vec2 pivot, Vec2 anchor, Vec2 offset) {
    node_set_pivot(node, pivot);
    node_set_anchor(node, anchor);
    node_move_to(node, offset);
}

Sprite *builtin_sprite(Battle *battle, Node *parent, const char *image) {
    Error error = {0};
    Sprite *sprite = sprite_create(parent, image, &error);
    if (sprite) return sprite;
    log_fail(&battle->context->log, &error);
    return sprite_create_plain(parent, (Vec2){0, 0}, COLOR_WHITE);
}

void builtin_set_image(Battle *battle, Sprite *sprite, const char *image) {
    Error error = {0};
    if (!sprite_set_image(sprite, image, &error)) log_fail(&battle->context->log, &error);
}

void builtin_animate(Battle *battle, Sprite *sprite, const char *const *images, int count, float frame_time) {
    Error error = {0};
    if (!animation_start(sprite, images, count, frame_time, "", &error))
        log_fail(&battle->context->log, &error);
}

Bar *builtin_bar(Battle *battle, Node *parent, Vec2 size) {
    Error error = {0};
    Bar *bar = bar_create(parent, node_screen_position(parent), size, &error);
    if (!bar) log_fail(&battle->context->log, &error);
    return bar;
}

Handle builtin_text(Battle *battle, TextKind kind, Node *parent, Vec2 anchor, Vec2 offset) {
    Error error = {0};
    Text *text = text_create(battle->texts, kind, parent, &error);
    if (!text) {
        log_fail(&battle->context->log, &error);
        return (Handle){0};
    }
    node_set_anchor(text_node(text), anchor);
    node_move_to(text_node(text), offset);
    return text_handle(text);
}

void builtin_set_font(Battle *battle, Text *text, const char *font) {
    Error error = {0};
    if (!text_set_font(text, font, &error)) log_fail(&battle->context->log, &error);
}

void builtin_remove_text(Battle *battle, Handle text) {
    Text *found = texts_find(battle->texts, text);
    if (found) text_remove(found);
}

void builtin_sound(Battle *battle, const char *name, float volume) {
    audio_play_sound(battle->audio, name, volume, NULL);
}
