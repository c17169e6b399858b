// What the files of this module share.
#pragma once

#include "text/object.h"
#include "text/wrap.h"

// texts.c

// Ends the battle. If no script is running, the error names the text's own script.
void text_fail(const Text *text, Error *error);
// Ends the battle if `amount` is past the limit.
bool text_within(const Text *text, Limit limit, int64_t amount, const char *subject);
// Counts bytes that texts take or, if negative, give back. Past the limit it fails and counts nothing.
bool text_count_bytes(const Text *text, int64_t bytes);
// Call these around a call into a script. Entering fails past the limit on recursion, and where there are no
// scripts.
bool text_enter_script(const Text *text);
void text_leave_script(const Text *text);

// Gives the text a new node, at its parent's pivot.
void texts_give_node(Text *text, Node *parent);

// revival.c

void revival_note_place(Text *text);
// Takes over a finished text that has lost its node.
void revival_keep(Text *text);

// text.c

// What glyphs of this font are when no command colours them.
Color text_base_color(const Text *text, const Font *font);
// Keeps the alpha.
void color_set_rgb(Color *color, Color rgb);
// How far the page's effect and its own have moved a glyph.
Vec2 glyph_effect_offset(const Text *text, int glyph);

// pages.c

// Tells the script that made a text object that it has come to a page, or past the last, by itself.
void pages_fire_on_text_advance(Text *text);
// Gives a page another string, which it then owns. Past the limit, it frees that one instead.
bool page_replace_string(Text *text, Page *page, char *string);
void pages_free(Text *text);

// layout.c

// Makes a string the current page, as tokens only, with the cursor at its start.
bool layout_read(Text *text, const char *source);
// Wraps a page, runs its layout commands and makes its glyphs. No script runs.
bool layout_build(Text *text, Page *page);
// For a page that starts in that font.
Ruler layout_ruler(const Text *text, const Font *font);
void layout_drop_glyphs(Text *text);
void layout_free(Text *text);

// place.c

// The scale at which lengths must be whole pixels, or 0 on an axis where they need not.
Vec2 text_pixel_grid(const Text *text);
// Gives every glyph its box, and puts letters back there.
void place_glyphs(Text *text);

// typing.c

#define DEFAULT_PERIOD (1 / 20.0) // seconds from one character to the next
#define SILENT_VOICE "none"

void typing_reset(Text *text);
// Does what a page does as soon as it is laid out.
void typing_start(Text *text, unsigned page_flags);
void typing_update(Text *text);
// Carries out [instant]: moves on to the next [instant:stop] or [instant:stopall].
void typing_run_instantly(Text *text, bool runs_commands);

// commands.c

// Carries out a command that the cursor has just passed. Any script may run, after which the command's
// slices are no longer good. False if the step must end before its character.
bool command_run(Text *text, const Command *command);

// mugshot.c

enum { MUGSHOT_ROOM = 117 };

// The argument of [mugshot], as text_set_mugshot takes it.
Value mugshot_pictures(Slice argument, Region *region);
bool mugshot_is_named(Slice argument);
void mugshot_make_room(Text *text, bool is_needed);

// letters.c

// The glyph's place in its sheet.
Rect glyph_source(const Glyph *glyph);
void letters_follow_effects(Text *text);
void letter_reset_position(Glyph *glyph);

// paint.c and bubble.c

void text_paint(void *owner, Painter *painter);
void bubble_resize(Text *text);
void bubble_paint(const Text *text, Painter *painter);
