// What a text is made of. Bindings may read any field, and write those marked writable.
#pragma once

#include "assets/font.h"
#include "base/containers.h"
#include "input/keys.h"
#include "scene/sprite.h"
#include "text/effect.h"
#include "text/markup.h"
#include "text/text.h"

typedef struct Page {
    char *string; // prepared, and wrapped once it has been shown
    unsigned flags;
} Page;

typedef struct Glyph {
    const FontGlyph *shape;
    const Image *sheet;
    int index;     // in the page, in UTF-16 units
    float spacing; // after it, before any alignment
    Rect box;      // in the node's frame, without effects
    Color color;
    bool is_shown;
    bool has_own_color, has_own_alpha; // it is under [color] or [alpha]
    TextEffect effect;

    Sprite *letter;    // stands in for the glyph once a script has asked for it
    Vec2 letter_shift; // how far effects have moved that sprite
} Glyph;

// A line break or a tab.
typedef struct PenJump {
    int next_glyph;
    const Font *font; // whose line spacing applies; NULL for a tab
    float extra;      // from [linespacing]
} PenJump;

// The page that is showing. The arrays are stb_ds's.
typedef struct Layout {
    const char *source; // a Page's string
    int length;         // in UTF-16 units
    PageToken *tokens;
    Glyph *glyphs;
    PenJump *jumps;
    bool has_letters;
} Layout;

typedef struct Typist {
    int token;        // the cursor
    int character;    // the same place, in UTF-16 units
    int next_glyph;   // none before this one is at or after the cursor
    int64_t revealed; // writable: only scripts read it

    double timer, period; // a step is due for each whole period on the timer
    int burst;            // characters that [letters] has yet to show
    bool forbids_skip;    // writable
    unsigned requests;    // to advance
    const char *voice;    // from [voice] or [novoice]; NULL for the base voice
    TextEffect letter_effect;
    int letters_with_effect;
} Typist;

typedef enum ProgressMode { PROGRESS_AUTO, PROGRESS_MANUAL, PROGRESS_NONE } ProgressMode;

// Where a tail is along its edge: `share` of the way from the middle to an end, plus `pixels`.
typedef struct TailPlace {
    float share, pixels;
} TailPlace;

typedef struct Bubble {
    bool is_wanted; // writable: new pages show and resize it
    bool is_shown;
    int height; // as asked for, or BUBBLE_FITS_TEXT
    Vec2 size;
    TailSide side;   // writable
    TailPlace place; // writable
} Bubble;

enum { BUBBLE_FITS_TEXT = -1 };

typedef struct Mugshot {
    Sprite *picture, *mask; // NULL but in the box
    bool is_showing;
    bool has_room; // the text has moved aside
} Mugshot;

typedef enum Alignment { ALIGN_BY_DEFAULT, ALIGN_ALWAYS, ALIGN_NEVER } Alignment;

// Where a text was when it was removed.
typedef struct FormerPlace {
    Handle parent;
    bool parent_is_sprite;
    Vec2 offset, anchor, stretch;
    Basis orientation;
} FormerPlace;

struct Text {
    bool is_alive;      // until removed
    bool is_hidden;     // it has no pages yet, or has been cleared
    bool awaits_layout; // until the end of the frame that made it
    bool is_paused;
    unsigned script_flags; // writable: only scripts read them
    bool is_muted;         // writable
    ProgressMode progress; // writable
    TextKind kind;
    Layout layout;
    Typist typist;

    // Changes whenever anything but typing moves the cursor or replaces the page. Whoever runs a script looks
    // at it afterwards, and stops if it has changed.
    unsigned epoch;

    Texts *texts;
    Node *node;
    Handle handle;
    ScriptId script;

    Page *pages; // stb_ds array
    int page_count, page;
    char *prefix; // for pages that scripts give; may be NULL
    bool raises_if_tall, is_raised;

    // These outlast a page.
    const Font *font;
    const Font *carried_font; // a text object's last [font], which its next page starts in
    const char *voice;        // the base voice that was asked for, if any
    const char *page_voice;   // the base voice in force; NULL is silent
    float line_extra;
    float spacing_extra; // writable: added to the font's space between characters
    Vec2 glyph_offset;   // writable: of the first glyph from the node
    int characters_per_step;
    Key awaited_key;
    const char *awaited_keybind;
    TextEffect effect;
    Moment paused_at;
    uint64_t seed;

    Color color;
    bool has_color, has_alpha;
    Alignment alignment;
    int width;
    bool always_wraps;
    int column_shift, column_count; // writable

    bool removes_when_finished; // writable
    int wait_frames;            // writable: before PROGRESS_AUTO turns a page
    int64_t frames_waited;
    int keys_ignored_on; // the frame that made it: that frame's key press must not also act on it

    Bubble bubble;
    Mugshot mugshot;

    // For revival.c.
    bool is_finished;     // it was removed by turning its last page
    bool was_cut_short;   // while that was still typing
    bool ends_with_frame; // it has been revived after an outright removal
    FormerPlace former;
};

struct Texts {
    Context *context;
    Assets *assets;
    Scene *scene;
    Audio *audio;
    Input *input;
    TextHost host;

    Pool pool;
    Text **all;                  // stb_ds array, oldest first, with the removed ones until the frame ends
    Text **finished;             // stb_ds array, oldest first: no longer in `all`, but may yet be revived
    bool keeps_unfinished_pages; // the mod has shown that it expects QUIRK_NEXT_LINE_KEEPS_LAST_PAGE
    bool has_pending_layout;     // one awaits its layout
    bool has_removed;
    bool aligns_by_default; // the opposite of `noadjusttextdisplay` when it was last read
    Random seeds;
    Moment updated_at; // the clock of effects, which during a script's Update is still at the frame before

    // What counts against the limits.
    int depth; // of calls into scripts
    int64_t glyph_count, bytes;
};
