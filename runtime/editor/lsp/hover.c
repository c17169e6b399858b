// What a name stands for: its file, a sprite's picture, or what a text command does.
#include "assets/assets.h"
#include "base/json.h"
#include "editor/lsp/features.h"
#include "editor/lsp/positions.h"
#include "files/path.h"
#include "script/api/registry.h"

// Markdown shows text as it is between more backticks than the text has.
static void add_verbatim(const Query *query, Buffer *out, const char *text) {
    Buffer fence = {0};
    if (query->shows_markdown) buffer_add_char(&fence, '`');
    for (const char *at = text; fence.length > 0 && (at = strchr(at, '`')); at++)
        buffer_add_char(&fence, '`');
    const char *gap = fence.length > 1 ? " " : "";
    buffer_format(out, "%s%s%s%s%s", buffer_text(&fence), gap, text, gap, buffer_text(&fence));
    buffer_free(&fence);
}

static void describe_command(const Query *query, Buffer *out) {
    for (ApiCursor at = {.class = api_text_commands()}; api_next(&at);) {
        if (!slice_is(query->mention.name, at.member->name)) continue;
        add_verbatim(query, out, at.member->type);
        buffer_format(out, "\n\n%s", at.member->doc);
    }
}

static void add_picture(const Query *query, const Image *image, Buffer *out) {
    buffer_format(out, ", %d × %d", image->region.width, image->region.height);
    if (!query->shows_markdown) return;
    buffer_add(out, "\n\n![sprite](");
    thumbnail_add_uri(image, out);
    buffer_add(out, ")");
}

static void describe_image(const Query *query, const File *file, Buffer *out) {
    Context *context = context_create(0);
    context->limits = query->workspace->options.limits;
    context->log.strict = true; // so that damage is an error, not a placeholder
    Assets *assets = assets_create(context, query->files);
    Error error = {0};
    const Image *image = assets_image(assets, file->path, &error);
    if (image) {
        add_picture(query, image, out);
    } else {
        buffer_add(out, "\n\n");
        add_verbatim(query, out, error.message);
    }
    assets_destroy(assets);
    context_destroy(context);
}

static void describe_file(Query *query, Buffer *out) {
    const File *file = mention_file(&query->mention, query->files);
    if (!file) return;
    add_verbatim(query, out, file->short_path);
    if (path_has_extension(file->path, ".png")) describe_image(query, file, out);
}

cJSON *answer_hover(Query *query) {
    Buffer text = {0};
    if (query->mention.kind == MENTION_COMMAND)
        describe_command(query, &text);
    else
        describe_file(query, &text);
    if (!text.data) return NULL;
    Slice name = query->mention.name;
    cJSON *hover = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", query->shows_markdown ? "markdown" : "plaintext");
    cJSON_AddItemToObject(contents, "value", json_text(text.data));
    cJSON_AddItemToObject(hover, "range",
                          range_in_text(query->document->text, name.start, name.start + name.length));
    buffer_free(&text);
    return hover;
}
