// Typewriter text. A Text holds pages and shows one at a time: it wraps the page and lays out every glyph,
// hidden, then types along it, revealing glyphs and running inline commands such as [w:5] and [func:Name].
//
//     Text *text = text_create(texts, TEXT_BOX, arena_node, &error);
//     text_set_page(text, "A moth drifts by.", PAGE_ASTERISKS);
//     each frame: texts_update(texts); ... texts_end_frame(texts);
//
// Showing a page, typing and skipping can run scripts, which may replace or remove any text. A pointer stays
// readable until texts_end_frame whatever they do, and calls on a removed text do nothing. A page that names
// a missing font, effect, sound or function fails the battle through the Log.
//
// This header is what a battle needs; text/object.h has the rest, for scripts.
#pragma once

#include "base/context.h"
#include "base/digest.h"
#include "base/geometry.h"

typedef struct Assets Assets;
typedef struct Audio Audio;
typedef struct Font Font;
typedef struct Input Input;
typedef struct Node Node;
typedef struct Scene Scene;

typedef struct Text Text;
typedef struct Texts Texts;

// How inline commands reach the battle.
typedef struct TextHost {
    void *battle;
    const char *(*player_name)(void *battle);
    float (*hp)(void *battle);
    float (*max_hp)(void *battle);
    // For [health], which has already played its sound and stopped healing at the maximum. It gives no
    // invulnerability, and 0 kills without BeforeDeath.
    void (*set_hp)(void *battle, float hp);
} TextHost;

typedef struct TextsSetup {
    Context *context;
    Assets *assets;
    Scene *scene;
    Audio *audio;
    Input *input;
    TextHost host;
} TextsSetup;

NEVER_NULL Texts *texts_create(const TextsSetup *setup);
// Touches neither the scene nor any script.
void texts_destroy(Texts *texts);
// A frame's last step: every text types, obeys Cancel, and turns its page if its progress mode says so.
void texts_update(Texts *texts);
// The same for one text, while the others stand still, as they do during a game over.
void texts_update_only(Texts *texts, Text *text);
// Lays out the text objects made during this frame, which may run scripts, then frees the removed texts.
// Call it after start-up too, and before the scene collects its nodes.
void texts_end_frame(Texts *texts);

// NULL if the text has been removed.
Text *texts_find(const Texts *texts, Handle handle);
// Walks the texts, oldest first: for (int at = 0; (text = texts_next(texts, &at));)
Text *texts_next(const Texts *texts, int *position);
void texts_digest(const Texts *texts, Digest *digest);

typedef enum TextKind {
    TEXT_OBJECT, // from CreateText
    TEXT_BOX,    // the arena's text and menus: font uidialog; wraps if `autolinebreak` is set
    TEXT_SPEECH, // an enemy's: font monster; always aligned to pixels
    TEXT_LABEL,  // part of the HUD: font uibattlesmall
    TEXT_PLAIN,  // damage and game-over text: font uidialog; OnTextDisplay is not told of it
} TextKind;

// The text starts empty, at its parent's pivot, with no bubble and no width to wrap at. [func] calls into the
// encounter. Only a TEXT_OBJECT starts with a progress mode.
// NULL past the limit on objects, or if its font is damaged.
Text *text_create(Texts *texts, TextKind kind, Node *parent, Error *error);
// Also happens when its node goes with an ancestor, and scripts can remove the engine's own texts: keep the
// handle, not the pointer.
void text_remove(Text *text);

Handle text_handle(const Text *text); // value_object(OBJECT_TEXT, handle) gives it to a script
TextKind text_kind(const Text *text);
// Its position is the left end of the first baseline. Move and parent it through the scene.
Node *text_node(const Text *text);

// Pages

enum {
    PAGE_ASTERISKS = 1 << 0, // each paragraph starts with "* "
    PAGE_AT_ONCE = 1 << 1,   // shown whole: no typed command runs
    PAGE_NO_WRAP = 1 << 2,
    PAGE_RAISED_IF_TALL = 1 << 3, // with more than three lines, moves up 9 pixels to fit
};

// These copy the pages and lay out the first. A pause is kept.
void text_set_pages(Text *text, const char *const *pages, int count, unsigned flags);
void text_set_page(Text *text, const char *page, unsigned flags);
// Takes away the glyphs and any drawn bubble, forgets a request to advance, and makes the text inactive until
// it is given pages.
void text_clear(Text *text);

bool text_is_active(const Text *text);
int text_page_count(const Text *text);
bool text_has_next_page(const Text *text);
// Does nothing on the last page.
void text_show_next_page(Text *text);

// Typing

bool text_page_is_complete(const Text *text);
bool text_is_skippable(const Text *text);
// As when the player presses Cancel, but even under [noskip]. The commands passed run only if the encounter
// sets `playerskipdocommand`.
void text_skip(Text *text);
void text_set_paused(Text *text, bool paused);
bool text_is_paused(const Text *text);

// What the page's commands have asked for so far. TEXT_SPEECH and TEXT_PLAIN leave it to the battle. The box
// turns its own page for [next]; after the last it goes blank, and keeps the request for the battle to see.
enum {
    ADVANCE_ON_CONFIRM = 1 << 0, // [finished]
    ADVANCE_THIS = 1 << 1,       // [nextthisnow]
    ADVANCE_ALL = 1 << 2,        // [next]
};
unsigned text_advance_requests(const Text *text);

// Settings, which apply from the next layout

ScriptId text_script(const Text *text);
void text_set_script(Text *text, ScriptId script); // in which [func] looks
// Makes it the default font, and its voice the base voice. `error` may be NULL.
bool text_set_font(Text *text, const char *name, Error *error);
// The base voice, which outranks that of any [font]; NULL restores the font's.
void text_set_voice(Text *text, const char *voice);
// To wrap at; 0 for never. A mugshot's 117 pixels are taken from it.
void text_set_width(Text *text, int width);
// Makes it wrap even without `autolinebreak`. Only the box and speech start otherwise. Speech in an image
// bubble follows the flag, as it did until CYF 0.6.6 LTS 3: older mods break their lines themselves, often
// past the bubble's stated width. An automatic bubble's width means nothing else, so turn this on for one.
void text_set_always_wraps(Text *text, bool always);
// Overrides the font's colour and alpha, at once, for glyphs not under [color] or [alpha].
void text_tint(Text *text, Color color);
// Changes only the alpha, at once.
void text_fade(Text *text, float alpha);

typedef enum EffectKind { EFFECT_NONE, EFFECT_ROTATE, EFFECT_SHAKE, EFFECT_TWITCH } EffectKind;
// Applies at once. An intensity or step of 0 gives the default.
void text_set_effect(Text *text, EffectKind kind, float intensity, float step);

// Gives the box the sprite in which [mugshot] shows its picture, and that sprite's mask, which scripts see as
// `mugshot` and `mugshotMask`. The battle makes and places both; the text sets the first one's image,
// animation and alpha, and moves itself 117 pixels aside. New pages and text_clear take the picture away.
void text_attach_mugshot(Text *text, Node *picture, Node *mask);
// Takes the picture away but keeps the page, which stays where it is.
void text_clear_mugshot(Text *text);

// Measures

const Font *text_font(const Text *text); // the default one
int text_glyph_count(const Text *text);  // of the page, spaces included, typed or not
// The page's widest line as wrapping measures it, without trailing spaces; for tabs, see text_column_shift.
float text_measured_width(const Text *text);
// A glyph's place, in the node's frame and without effects. All zeroes if there is no such glyph.
Rect text_glyph_box(const Text *text, int glyph);
int text_column_shift(const Text *text); // pixels between tabs: 265, unless a script has changed it
int text_column_count(const Text *text); // of menus: 2, likewise

// Adds what has been typed of the page so far, without commands; tabs and line breaks are kept.
void text_add_visible(const Text *text, Buffer *out);

// The drawn bubble

typedef enum TailSide { TAIL_NONE, TAIL_LEFT, TAIL_RIGHT, TAIL_UP, TAIL_DOWN } TailSide;

// Reads "LEFT", "RIGHT", "UP", "DOWN" or "NONE", in any case.
bool tail_side_parse(const char *name, TailSide *side);
// Shows it round the current page, with a tail in the middle of that side.
void text_show_bubble(Text *text, TailSide side);
void text_hide_bubble(Text *text);
// Without the tail, in the node's frame.
Rect text_bubble_box(const Text *text);
