#include "frontend/display/path_prompt.h"

#include "base/utf8.h"
#include "frontend/display/widgets.h"
#include "platform/os.h"

enum { BUTTON_OK, BUTTON_PASTE, BUTTON_CLEAR, BUTTON_BACK };
enum {
    BOX_TOP = 130,
    BOX_HEIGHT = 220,
    PADDING = 22,
    FIELD_HEIGHT = 36,
    FIELD_PADDING = 10,
    CARET_WIDTH = 2
};

static const char *const buttons[] = {"OK", "PASTE", "CLEAR", "BACK", NULL};

typedef struct Prompt {
    const char *title, *message;
    Buffer text;
    int button;
} Prompt;

// A long path shows its end, which is where typing goes.
static void draw_field(Gui *gui, Rect place, const Buffer *path) {
    widget_box(gui, place, INK_DIM);
    Rect row = rect_inset(place, FIELD_PADDING, FIELD_PADDING - 2);
    const char *text = buffer_text(path);
    while (ui_text_width(&gui->ui_text, FACE_BODY, text) > row.width) text = utf8_skip(text, 1);
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, INK_ACCENT, ALIGN_LEFT}, row, text);
    float end = row.x + ui_text_width(&gui->ui_text, FACE_BODY, text);
    canvas_fill(gui->canvas, (Rect){end + 1, row.y, CARET_WIDTH, row.height}, INK_ACCENT);
}

static void draw(Gui *gui, void *screen) {
    const Prompt *prompt = screen;
    Rect box = {MARGIN, BOX_TOP, SCREEN_WIDTH - 2 * MARGIN, BOX_HEIGHT};
    Rect inner = rect_inset(box, PADDING, PADDING);
    widget_title_bar(gui, prompt->title);
    widget_box(gui, box, COLOR_WHITE);
    ui_text_paragraph(&gui->ui_text, (Style){FACE_BODY, INK_PLAIN, ALIGN_LEFT}, inner, prompt->message);
    draw_field(gui, (Rect){inner.x, inner.y + inner.height - FIELD_HEIGHT, inner.width, FIELD_HEIGHT},
               &prompt->text);
    widget_footer(gui, buttons, prompt->button);
}

static void erase_character(Buffer *text) {
    buffer_truncate(text, utf8_previous(text->data, text->length));
}

// Windows' "Copy as path" puts quotes around it.
static void paste(Gui *gui, Buffer *text) {
    const char *pasted = window_clipboard(gui->display->window);
    pasted += strspn(pasted, " \"");
    buffer_truncate(text, 0);
    buffer_append(text, pasted, strcspn(pasted, "\"\r\n"));
}

// Returns the button that has been pressed, or -1. Letters are typed even if they are bound.
static int take_intent(Gui *gui, Prompt *prompt, const Intent *intent) {
    if (intent->key == 'v' && intent->modifiers & (MODIFIER_CONTROL | MODIFIER_SUPER)) return BUTTON_PASTE;
    if (intent->kind == INTENT_TYPE) buffer_add(&prompt->text, intent->text);
    if (intent->key == KEY_BACKSPACE) erase_character(&prompt->text);
    if (intent_is_typing(intent)) return -1;
    if (intent->kind == INTENT_LEAVE || intent->kind == INTENT_BACK) return BUTTON_BACK;
    return widget_handle_buttons(gui, intent, buttons, &prompt->button) ? prompt->button : -1;
}

char *path_prompt_run(Gui *gui, const char *title, const char *message, const char *initial) {
    Prompt prompt = {.title = title, .message = message};
    buffer_add(&prompt.text, initial);
    int pressed;
    do {
        Intent intent = gui_wait(gui, draw, &prompt);
        pressed = take_intent(gui, &prompt, &intent);
        if (pressed == BUTTON_PASTE) paste(gui, &prompt.text);
        if (pressed == BUTTON_CLEAR) buffer_truncate(&prompt.text, 0);
        if (pressed >= 0) prompt.button = BUTTON_OK;
    } while (pressed != BUTTON_OK && pressed != BUTTON_BACK);
    char *path = pressed == BUTTON_OK ? buffer_take(&prompt.text) : display_take_drop(gui->display);
    if (path) os_normalize_path(path);
    buffer_free(&prompt.text);
    return path;
}
