// What scripts can do with a text, beyond text.h. Functions that take a Text need one that is alive.
#pragma once

#include "text/state.h"

// Pages

// Gives a new text object its pages, and shows its bubble. Their layout waits for the end of the frame, so
// that a font or prefix set straight afterwards applies, unless the first page starts with [instant].
void text_begin(Text *text, const char *const *pages, int count);
// Lays out a text object that has been waiting for the end of its first frame. Scripts may run.
void text_end_wait(Text *text);
// SetText and AddText: each page gets the prefix, and none gets asterisks. With `keep_waiting`, a layout that
// was put off stays so.
void text_replace_pages(Text *text, const char *const *pages, int count, bool keep_waiting);
void text_add_pages(Text *text, const char *const *pages, int count);
void text_set_prefix(Text *text, const char *prefix);
// Turns the page; after the last, removes or clears the text.
void text_advance(Text *text);
// NextLine, which is that but for QUIRK_NEXT_LINE_KEEPS_LAST_PAGE.
void text_next_line(Text *text);
bool text_all_pages_complete(const Text *text);
// Changes only which page counts as the current one, and so which comes next.
void text_set_page_number(Text *text, int page);

// For a text that is not alive: whether it has finished lately, or was removed in this frame.
bool text_can_revive(const Text *text);
// Puts it back where it was, with no pages.
void text_revive(Text *text);

// Typing

// SkipLine, which runs no commands unless `playerskipdocommand` is set.
void text_finish_page(Text *text);
// Moves the cursor to a UTF-16 index, revealing and running nothing.
void text_seek(Text *text, int index);
// NULL if it is silent.
const char *text_voice(const Text *text);

// Looks

// Changes red, green and blue for the glyphs not under [color].
void text_set_color(Text *text, Color color);
// Gives the glyphs not under [alpha] this alpha and, as CYF does, the stored colour too.
void text_set_alpha(Text *text, float alpha);
void text_reset_color(Text *text);
void text_reset_alpha(Text *text);

void text_set_scale(Text *text, Vec2 scale);
void text_set_alignment(Text *text, Alignment alignment);
bool text_is_aligned(const Text *text);
// Reads `noadjusttextdisplay` afresh.
void texts_read_alignment(Texts *texts);
// The width that it wraps at now.
int text_wrap_width(const Text *text);

// Takes nil, a picture's name, or a list of names that may end with the seconds that each shows for.
bool text_set_mugshot(Text *text, Value pictures, Error *error);
bool text_wraps(const Text *text);

// Measures of the glyphs from index `first` to `last`. A negative index counts from the end.
int text_width_between(const Text *text, int first, int last);
int text_height_between(const Text *text, int first, int last);
// The same, but also for a text that awaits its layout. It may read the encounter's variables.
int text_eventual_height_between(Text *text, int first, int last);

// Makes a sprite for each glyph that has none. They go with the page.
bool text_make_letters(Text *text, Error *error);

// The drawn bubble

// BUBBLE_FITS_TEXT, or at least 40. It applies when the bubble is next resized.
void text_set_bubble_height(Text *text, int height);
// Reads "40%" as a place along a bubble's edge.
bool tail_place_parse(const char *percentage, TailPlace *place);
// A number counts from the edge's bottom or left end, but a negative one from its middle.
TailPlace tail_place_at(float pixels);
