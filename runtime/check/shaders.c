// The mod's Shaders folder, and the calls that name what is in it.
#include "check/checker.h"
#include "files/path.h"
#include "render/offscreen.h"
#include "scene/shader.h"
#include "shaders/bundle.h"
#include "shaders/glsl_file.h"
#include "shaders/library.h"

#define BAD_SHADER "bad-shader"

static void report_file(Checker *checker, const File *file, const char *kind, bool is_error, Error *error) {
    error_blame(error, file->short_path);
    report_error(checker, error, kind, is_error);
}

static void compile(Checker *checker, const File *file, const char *text) {
    Error error = {0}, reason = {0};
    if (!offscreen_is_available(&reason)) {
        error_set(&error, "this was not checked, because that needs OpenGL: %s", reason.message);
        report_file(checker, file, BAD_SHADER, false, &error);
    } else if (!offscreen_compile(glsl_file_read(text, file->short_path, &checker->region), &error)) {
        report_error(checker, &error, BAD_SHADER, true);
    }
}

static void check_glsl(Checker *checker, const File *file) {
    Buffer text = {0};
    Error error = {0};
    if (!shader_file_read(checker->files, file, &text, &error))
        report_file(checker, file, BAD_SHADER, true, &error);
    else if (mod_shaders_are_allowed())
        compile(checker, file, buffer_text(&text));
    buffer_free(&text);
    if (!checker->options.is_portable) return;
    error_set(&error, "CYF cannot run a .glsl shader; it needs a bundle that is built with Unity");
    report_file(checker, file, FINDING_UNPORTABLE, true, &error);
}

static bool read_every_shader(Bundle *bundle, const File *file, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < bundle_shader_count(bundle); i++) {
        Region region = {0};
        ok = bundle_read_shader(bundle, i, file->short_path, &region, error) != NULL;
        region_free(&region);
    }
    return ok;
}

static void check_bundle(Checker *checker, const File *file) {
    Buffer bytes = {0};
    Error error = {0};
    Bundle *bundle = NULL;
    if (shader_file_read(checker->files, file, &bytes, &error))
        bundle = bundle_open(buffer_text(&bytes), bytes.length, &error);
    if (!bundle || !read_every_shader(bundle, file, &error))
        report_file(checker, file, BAD_SHADER, false, &error);
    bundle_close(bundle);
    buffer_free(&bytes);
}

static void check_file(Checker *checker, const File *file, const char *bundle) {
    Error error = {0};
    if (path_has_extension(file->path, GLSL_EXTENSION)) {
        check_glsl(checker, file);
    } else if (file == shader_bundle_for_opengl(checker->files, bundle)) {
        check_bundle(checker, file);
    } else if (path_has_extension(file->path, "/windows") &&
               !shader_bundle_for_opengl(checker->files, bundle) && !shader_bundle_is_built_in(bundle)) {
        error_set(&error,
                  "this file has only programs for Direct3D, which cannot be run here; add the bundle's "
                  "\"linux\" file, or a .glsl file for each shader");
        report_file(checker, file, "unshaded", false, &error);
    }
}

void shaders_check_files(Checker *checker) {
    const File **all = files_list_all(checker->files, FILES_MOD);
    FOR_EACH (file, all) {
        const char *inside = path_after((*file)->short_path, "Shaders"),
                   *slash = inside ? strrchr(inside, '/') : NULL;
        if (slash) check_file(checker, *file, region_substring(&checker->region, inside, slash - inside));
    }
    arrfree(all);
}

void shaders_check_call(Checker *checker, Place call, Type callee, bool sure) {
    const Syntax *bundle = call.node->values, *name = bundle ? bundle->next : NULL;
    if (!name || callee.class != api_class(OBJECT_SHADER) || !is_named(callee.member->name, "Set") ||
        !is_string(bundle) || !is_string(name))
        return;
    Context *context = context_create(0);
    ShaderLibrary *library = shader_library_create(context, checker->files);
    Error error = {0};
    if (shader_bundle_is_built_in(bundle->text) && !shader_library_has(library, bundle->text, name->text))
        shader_find_built_in(name->text, &error);
    else
        shader_library_find(library, bundle->text, name->text, &error);
    if (error_is_set(&error)) report(checker, call, "missing-shader", sure, NULL, "%s", error.message);
    shader_library_destroy(library);
    context_destroy(context);
}
