#include "battle/menu.h"

#include "assets/font.h"
#include "base/containers.h"
#include "battle/box.h"
#include "battle/builtin.h"
#include "battle/buttons.h"
#include "battle/menu_entries.h"
#include "battle/soul.h"
#include "text/markup.h"
#include "text/prepare.h"

#include <math.h>

enum { BOX_ROWS = 3, PAGED_ROWS = 2, USUAL_COLUMNS = 2, MOST_COLUMNS = 64 };
enum { SOUL_INDENT = 4, BAR_LEAST_X = 250, GAP_BEFORE_BAR = 50, BAR_DROP = 2 };

#define BAR_SIZE ((Vec2){90, 20})

void menu_free(Menu *menu) {
    strings_free(menu->labels);
    strings_free(menu->commands_chosen);
    arrfree(menu->life_bars);
}

static void remove_life_bars(Menu *menu) {
    FOR_EACH (bar, menu->life_bars) bar_destroy(*bar);
    arrclear(menu->life_bars);
}

static void forget_labels(Menu *menu) {
    strings_free(menu->labels);
    menu->labels = NULL;
}

void menu_close(Battle *battle) {
    remove_life_bars(battle->menu);
    forget_labels(battle->menu);
}

// Writing a page

static const char *after_stars(const char *label) {
    return label + strspn(label, "* ");
}

const char *menu_plain_label(Battle *battle, const char *label) {
    Buffer plain = {0};
    markup_strip(label, &plain);
    const char *copy = region_string(&battle->context->scratch, after_stars(buffer_text(&plain)));
    buffer_free(&plain);
    return copy;
}

static int to_byte(float channel) {
    return (int)lroundf(channel * 255);
}

static void add_entry(Buffer *page, const MenuEntry *entry) {
    const char *words = after_leading_groups(entry->label);
    Color color = entry->highlight;
    buffer_append(page, entry->label, words - entry->label);
    buffer_add(page, "  ");
    if (entry->is_highlighted)
        buffer_format(page, "[color:%02x%02x%02x][alpha:%02x]", to_byte(color.r), to_byte(color.g),
                      to_byte(color.b), to_byte(color.a));
    if (words[0]) buffer_format(page, "* %s", after_stars(words));
    if (entry->is_highlighted) buffer_add(page, "[color:ffffff][alpha:ff]");
}

static int text_columns(const Battle *battle) {
    const Text *text = box_text(battle);
    return text ? clamp_int(text_column_count(text), 1, MOST_COLUMNS) : USUAL_COLUMNS;
}

// It goes in the bottom right corner, however little of the page is filled.
static void add_page_number(const Battle *battle, Buffer *out, int page, int count_on_page) {
    for (int row = (count_on_page - 1) / battle->menu->grid.columns; row < BOX_ROWS - 1; row++)
        buffer_add_char(out, '\n');
    for (int column = 1; column < text_columns(battle); column++) buffer_add_char(out, '\t');
    buffer_format(out, "  PAGE %d", page + 1);
}

static void write_page(Battle *battle, MenuEntries entries, int page) {
    Grid grid = battle->menu->grid;
    int count = grid_count_on_page(grid, page);
    Buffer out = {0};
    for (int i = 0; i < count; i++) {
        if (i > 0) buffer_add_char(&out, i % grid.columns ? '\t' : '\n');
        add_entry(&out, &entries.items[page * grid_page_size(grid) + i]);
    }
    if (grid_page_count(grid) > 1) add_page_number(battle, &out, page, count);
    box_show_menu(battle, buffer_text(&out));
    buffer_free(&out);
}

static float row_height(const Text *text) {
    return text_font(text) ? text_font(text)->line_spacing : 0;
}

static void add_life_bar(Battle *battle, Text *text, const Enemy *enemy, int row) {
    Bar *bar = builtin_bar(battle, text_node(text), BAR_SIZE);
    if (!bar) return;
    float x = fmaxf(BAR_LEAST_X, truncf(text_measured_width(text)) + GAP_BEFORE_BAR);
    builtin_place(bar_node(bar), BOTTOM_LEFT, text_node(text)->pivot,
                  (Vec2){x, -BAR_DROP - row * row_height(text)});
    bar->fill->color = COLOR_GREEN;
    bar_set_now(bar, enemy_share_of_max(battle, enemy, enemy_hp(battle, enemy)));
    arrput(battle->menu->life_bars, bar);
}

static void show_life_bars(Battle *battle, int page) {
    remove_life_bars(battle->menu);
    Text *text = box_text(battle);
    if (!text || !state_is(battle, STATE_ENEMYSELECT) || battle->buttons->forced != ACTION_FIGHT) return;
    EnemyList active = enemies_active(battle);
    int rows = battle->menu->grid.rows;
    for (int row = 0; row < rows && page * rows + row < active.count; row++)
        add_life_bar(battle, text, active.items[page * rows + row], row);
}

static void place_soul(Battle *battle) {
    const Menu *menu = battle->menu;
    const Text *text = box_text(battle);
    if (!menu->labels || !text || text_glyph_count(text) == 0) return;
    int row = menu->cursor / menu->grid.columns % menu->grid.rows, column = menu->cursor % menu->grid.columns;
    Rect first = text_glyph_box(text, 0);
    Vec2 offset = {first.width / 2 + SOUL_INDENT + (float)column * text_column_shift(text),
                   first.height / 2 - row * row_height(text)};
    soul_place(battle, vec2_add(node_screen_position(text_node(text)), offset), true);
}

static void show_page(Battle *battle, MenuEntries entries) {
    int page = battle->menu->cursor / grid_page_size(battle->menu->grid);
    write_page(battle, entries, page);
    show_life_bars(battle, page);
}

// The cursor

static Grid grid_for(const Battle *battle, int count) {
    bool has_one_column = state_is(battle, STATE_ENEMYSELECT) || state_is(battle, STATE_MERCYMENU);
    int columns = has_one_column ? 1 : text_columns(battle);
    bool fills_box = count <= BOX_ROWS * columns && !state_is(battle, STATE_ITEMMENU);
    return (Grid){count, fills_box ? BOX_ROWS : PAGED_ROWS, columns};
}

static void set_cursor(Battle *battle, int cursor) {
    battle->menu->cursor = cursor;
    if (state_is(battle, STATE_ENEMYSELECT)) battle->enemies->selected = cursor;
}

// Scripts may have changed the entries since the last key. There must be at least one.
static void set_entries(Battle *battle, MenuEntries entries, int cursor) {
    Menu *menu = battle->menu;
    forget_labels(menu);
    for (int i = 0; i < entries.count; i++)
        arrput(menu->labels, mem_string(menu_plain_label(battle, entries.items[i].label)));
    menu->grid = grid_for(battle, entries.count);
    set_cursor(battle, cursor < entries.count ? cursor : 0);
}

static const char *what_is_listed(const Battle *battle) {
    if (state_is(battle, STATE_ITEMMENU)) return "items";
    return state_is(battle, STATE_ACTMENU) ? "commands" : "active enemies";
}

bool menu_open(Battle *battle, Error *error) {
    Buttons *buttons = battle->buttons;
    bool lists_enemies = state_is(battle, STATE_ENEMYSELECT);
    if (state_is(battle, STATE_ITEMMENU)) battle->box->mod_has_spoken = false;
    if (lists_enemies && buttons->forced != ACTION_FIGHT && buttons->forced != ACTION_ACT)
        buttons->forced = buttons->current;

    MenuEntries entries = menu_entries_read(battle);
    if (entries.count == 0)
        return error_set(error, "cannot enter the state %s with no %s",
                         state_name(battle, battle->states->current), what_is_listed(battle));
    set_entries(battle, entries, lists_enemies ? battle->enemies->selected : 0);
    show_page(battle, entries);
    place_soul(battle);
    return true;
}

// The mercy menu alone keeps the entries that it opened with.
void menu_move(Battle *battle, int across, int down) {
    Menu *menu = battle->menu;
    bool is_fixed = state_is(battle, STATE_MERCYMENU);
    MenuEntries entries = menu_entries_read(battle);
    if (!menu->labels || entries.count == 0) return;
    if (!is_fixed) set_entries(battle, entries, menu->cursor);

    int cursor = menu->cursor;
    if (across != 0) cursor = across < 0 ? grid_left(menu->grid, cursor) : grid_right(menu->grid, cursor);
    set_cursor(battle, grid_vertical(menu->grid, cursor, down));
    if (!is_fixed) show_page(battle, entries);
    place_soul(battle);
}

void menu_confirm(Battle *battle) {
    const Menu *menu = battle->menu;
    if (menu->labels && (state_is(battle, STATE_MERCYMENU) || menu->cursor < menu_entries_read(battle).count))
        menu_entries_choose(battle, menu->cursor);
}
