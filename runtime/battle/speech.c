#include "battle/speech.h"

#include "assets/assets.h"
#include "base/containers.h"
#include "base/quirks.h"
#include "base/words.h"
#include "battle/builtin.h"
#include "battle/enemies.h"
#include "battle/states.h"

enum { IMAGE_BUBBLE_GAP = 5, DRAWN_BUBBLE_GAP = 25, LEAST_BUBBLE_WIDTH = 16 };

#define DEFAULT_FONT "monster"

// NULL unless its bubble is open.
static Text *open_text(const Battle *battle, const Enemy *enemy) {
    Text *text = enemy->is_speaking ? texts_find(battle->texts, enemy->speech) : NULL;
    return text && text_is_active(text) ? text : NULL;
}

static void close_bubble(Battle *battle, Enemy *enemy) {
    Text *text = texts_find(battle->texts, enemy->speech);
    if (text) text_clear(text);
    enemy->bubble->is_blank = true;
    enemy->is_speaking = false;
}

void speech_close(Battle *battle) {
    FOR_EACH (enemy, battle->enemies->all) close_bubble(battle, *enemy);
}

// Fitting a bubble to a page

// Where a bubble's top-left corner goes, from the enemy's centre, for it to stand on that side.
static Vec2 corner_beside(const Enemy *enemy, TailSide side, Vec2 size, float gap) {
    Vec2 half = vec2_scale(enemy->sprite->node.size, 0.5F);
    switch (side) {
    case TAIL_LEFT: return (Vec2){-half.x - gap - size.x, size.y / 2};
    case TAIL_UP: return (Vec2){-size.x / 2, half.y + gap + size.y};
    case TAIL_DOWN: return (Vec2){-size.x / 2, -half.y - gap};
    default: return (Vec2){half.x + gap, size.y / 2};
    }
}

static TailSide side_of_image(const Image *image) {
    if (starts_with(image->label, "left")) return TAIL_LEFT;
    if (starts_with(image->label, "top")) return TAIL_UP;
    return starts_with(image->label, "bottom") ? TAIL_DOWN : TAIL_RIGHT;
}

// Until CYF 0.6.6 a wrong sign lifted a bubble whose name gives no side, and mods placed their enemies
// to suit.
static Vec2 image_corner(const Battle *battle, const Enemy *enemy, Vec2 size) {
    const Image *image = enemy->bubble->image;
    TailSide side = side_of_image(image);
    Vec2 corner = corner_beside(enemy, side, size, IMAGE_BUBBLE_GAP);
    if (has_quirk(battle->context, QUIRK_RAISED_UNNAMED_BUBBLE) && side == TAIL_RIGHT &&
        !starts_with(image->label, "right"))
        corner.y += enemy->sprite->node.size.y - size.y;
    return corner;
}

static void fit_image_bubble(const Battle *battle, Enemy *enemy, Text *text) {
    const Image *image = enemy->bubble->image;
    const Font *font = text_font(text);
    if (!image || !font) return;
    Vec2 size = {image->region.width, image->region.height};
    float width = image->text_width ? image->text_width : size.x - image->border.left - image->border.right;
    text_set_width(text, truncate_to_int(width));
    text_hide_bubble(text);
    node_move_to(text_node(text),
                 (Vec2){image->border.left, truncate_to_int(-font->line_spacing - image->border.top)});
    node_move_to(&enemy->bubble->node, vec2_add(image_corner(battle, enemy, size), enemy->bubble_offset));
    enemy->bubble->color.a = text_glyph_count(text) > 0;
}

static void fit_drawn_bubble(Enemy *enemy, Text *text, TailSide side) {
    static const TailSide facing_back[] = {
        [TAIL_LEFT] = TAIL_RIGHT, [TAIL_RIGHT] = TAIL_LEFT, [TAIL_UP] = TAIL_DOWN, [TAIL_DOWN] = TAIL_UP};
    text_show_bubble(text, facing_back[side]);
    Rect box = text_bubble_box(text);
    if (text_glyph_count(text) == 0) text_hide_bubble(text);
    node_move_to(text_node(text), (Vec2){0, 0});
    Vec2 corner = corner_beside(enemy, side, (Vec2){box.width, box.height}, DRAWN_BUBBLE_GAP);
    corner = vec2_sub(corner, (Vec2){box.x, box.y + box.height});
    node_move_to(&enemy->bubble->node, vec2_add(corner, enemy->bubble_offset));
}

static void use_image_bubble(Battle *battle, Enemy *enemy, Text *text, const char *name) {
    Error error = {0};
    if (sprite_set_image(enemy->bubble, region_format(&battle->context->scratch, "UI/SpeechBubbles/%s", name),
                         &error))
        fit_image_bubble(battle, enemy, text);
    else
        variable_fail_with(battle, enemy->script, "dialogbubble", &error);
}

static void use_drawn_bubble(Battle *battle, Enemy *enemy, Text *text) {
    int width = variable_int(battle, enemy->script, "bubblewidth");
    TailSide side = TAIL_NONE;
    if (width < LEAST_BUBBLE_WIDTH)
        variable_fail(battle, enemy->script, "bubblewidth",
                      "a number from 16 up when there is no `dialogbubble`");
    if (!tail_side_parse(variable_string(battle, enemy->script, "bubbleside", ""), &side))
        variable_fail(battle, enemy->script, "bubbleside",
                      "LEFT, RIGHT, UP, DOWN or NONE when there is no `dialogbubble`");
    text_set_width(text, width);
    fit_drawn_bubble(enemy, text, side);
}

// Runs before a page is laid out, to give it its width, and again after, when its size is known.
static void refresh_bubble(Battle *battle, Enemy *enemy, Text *text) {
    if (!enemy->is_speaking) return;
    const char *image = variable_string(battle, enemy->script, "dialogbubble", "");
    const char *voice = variable_string(battle, enemy->script, "voice", "");
    if (voice[0]) text_set_voice(text, voice);
    node_send_to_top(&enemy->bubble->node);
    enemy->bubble->is_blank = !image[0];
    text_set_always_wraps(text, !image[0]);
    if (image[0])
        use_image_bubble(battle, enemy, text, image);
    else
        use_drawn_bubble(battle, enemy, text);
}

// Opening

// A table in `currentdialogue` is said once, but a string there is said every turn.
static bool take_pages(Battle *battle, const Enemy *enemy, Strings *pages) {
    Value current = variable_get(battle, enemy->script, "currentdialogue");
    if (current.type == VALUE_LIST) variable_set(battle, enemy->script, "currentdialogue", value_nil());
    *pages = strings_from_value(battle, current);
    if (current.type == VALUE_LIST || current.type == VALUE_STRING) return true;

    Value random = variable_get(battle, enemy->script, "randomdialogue");
    if (random.type != VALUE_LIST || random.length == 0) return false;
    *pages =
        strings_from_value(battle, value_string(strings_pick(battle, strings_from_value(battle, random))));
    return true;
}

static void add_prefix(Battle *battle, const Enemy *enemy, Strings pages) {
    Value value = variable_get(battle, enemy->script, "dialogueprefix");
    const char *prefix = value.type == VALUE_NIL ? "[effect:rotate]" : value_as_string(value);
    for (int i = 0; prefix && i < pages.count; i++)
        pages.items[i] = region_format(&battle->context->scratch, "%s%s", prefix, pages.items[i]);
}

static void open_bubble(Battle *battle, Enemy *enemy, Strings pages) {
    Text *text = texts_find(battle->texts, enemy->speech);
    if (!text || pages.count == 0) return;
    const char *font = variable_string(battle, enemy->script, "font", DEFAULT_FONT);
    builtin_set_font(battle, text, assets_has_font(battle->assets, font) ? font : DEFAULT_FONT);
    add_prefix(battle, enemy, pages);
    enemy->is_speaking = true;
    refresh_bubble(battle, enemy, text);
    text_set_pages(text, pages.items, pages.count, 0);
    refresh_bubble(battle, enemy, text);
}

void speech_open(Battle *battle) {
    EnemyList active = enemies_active(battle);
    for (int i = 0; i < active.count && state_is(battle, STATE_ENEMYDIALOGUE); i++) {
        Strings pages;
        if (take_pages(battle, active.items[i], &pages)) {
            open_bubble(battle, active.items[i], pages);
            continue;
        }
        log_warn(&battle->context->log,
                 "\"%s\" has neither `currentdialogue` nor `randomdialogue`, so nobody speaks",
                 enemy_name(battle, active.items[i]));
        state_change(battle, STATE_DEFENDING);
        return;
    }
}

// Advancing

// With no active enemy the battle stays in this state until a script changes it, as in CYF.
static void finish(Battle *battle) {
    if (!state_is(battle, STATE_ENEMYDIALOGUE) || enemies_active(battle).count == 0) return;
    enemies_broadcast(battle, "EnemyDialogueEnding", NULL, 0);
    bool forces_wave =
        has_quirk(battle->context, QUIRK_DIALOGUE_ALWAYS_ENDS_IN_WAVE) && !battle_is_over(battle);
    if (forces_wave || state_is(battle, STATE_ENEMYDIALOGUE)) state_change(battle, STATE_DEFENDING);
}

// Says whether there was another page.
static bool turn_page(Battle *battle, Enemy *enemy) {
    Text *text = open_text(battle, enemy);
    if (!text || !text_has_next_page(text)) {
        close_bubble(battle, enemy);
        return false;
    }
    refresh_bubble(battle, enemy, text);
    text_show_next_page(text);
    refresh_bubble(battle, enemy, text);
    return true;
}

static void turn_every_page(Battle *battle) {
    EnemyList all = enemies_all(battle);
    bool any_turned = false;
    for (int i = 0; i < all.count; i++) any_turned |= turn_page(battle, all.items[i]);
    if (!any_turned) finish(battle);
}

static bool every_open_text(const Battle *battle, bool (*test)(const Text *)) {
    FOR_EACH (enemy, battle->enemies->all) {
        const Text *text = open_text(battle, *enemy);
        if (text && !test(text)) return false;
    }
    return true;
}

static bool is_on_last_page(const Text *text) {
    return !text_has_next_page(text);
}

static bool is_one_skippable_page(const Text *text) {
    return text_page_count(text) <= 1 && text_is_skippable(text);
}

void speech_step(Battle *battle) {
    for (int i = 0; i < arrlen(battle->enemies->all); i++) {
        Enemy *enemy = battle->enemies->all[i];
        const Text *text = open_text(battle, enemy);
        unsigned requests = text ? text_advance_requests(text) : 0;
        if (requests & ADVANCE_ALL) {
            turn_every_page(battle);
            return;
        }
        if (!(requests & ADVANCE_THIS)) continue;
        turn_page(battle, enemy);
        // CYF does not wait for last pages here, not even for the one just turned to.
        if (every_open_text(battle, is_on_last_page)) {
            finish(battle);
            return;
        }
    }
}

void speech_confirm(Battle *battle) {
    if (!every_open_text(battle, page_awaits_confirm) && !every_open_text(battle, is_one_skippable_page))
        return;
    EnemyList all = enemies_all(battle);
    for (int i = 0; i < all.count; i++) {
        Text *text = open_text(battle, all.items[i]);
        if (text) text_skip(text);
    }
    turn_every_page(battle);
}
