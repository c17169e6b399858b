#include "app/pack/portable_zip.h"

#include "app/cli/findings.h"
#include "app/pack/libraries.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "base/words.h"
#include "files/path.h"
#include "platform/os.h"
#include "script/profile.h"
#include "session/installation.h"

static CheckReport check_for_cyf(Files *files, CheckOptions options) {
    Limits limits = limits_default();
    options.is_portable = true;
    options.profile = profile_detect(files);
    options.limits = &limits;
    return check_mod(files, &options);
}

static bool decode_nothing(void *user, const File *file) {
    (void)user, (void)file;
    return false;
}

// Its images and sounds were decoded before they were packed.
static bool check_zip(const char *zip, CheckReport *report, Error *error) {
    Files *files = installed_view(zip, NULL, NULL, error);
    if (!files) return false;
    *report = check_for_cyf(files, (CheckOptions){.hooks.should_decode = decode_nothing});
    files_close(files);
    return true;
}

static bool refuse(int count, const char *noun, Error *error) {
    return error_set(error, "nothing was packed, because of %d %s%s", count, noun, plural(count));
}

// The zip's check is not enough: the copied libraries could load anything, so there it is sure of less.
bool portable_zip_check_mod(Files *files, bool is_strict, Error *error) {
    CheckReport report = check_for_cyf(files, (CheckOptions){.will_be_packed = true});
    if (report.findings) print_check_report(files_mod_name(files), &report);
    check_report_free(&report);
    if (report.errors) return refuse(report.errors, "error", error);
    return !is_strict || !report.warnings || refuse(report.warnings, "warning", error);
}

static bool has_sprites(Files *files) {
    const File **own = files_for_players(files);
    bool found = false;
    FOR_EACH (file, own) found |= path_after((*file)->short_path, "Sprites") != NULL;
    arrfree(own);
    return found;
}

bool portable_zip_add(const ModZip *zip, Error *error) {
    static const char note[] = "Create Your Frisk does not list a mod that has no Sprites folder.\n";
    if (!has_sprites(zip->files)) mod_zip_add(zip, "Sprites/README.txt", note, strlen(note));
    return libraries_add_used(zip, error);
}

// A script may need a file that was left out, such as one in Tests.
static bool passes_check(const char *zip, Error *error) {
    CheckReport report;
    if (!check_zip(zip, &report, error)) return false;
    if (report.errors) print_check_report("the zip, which has no tests or hidden files", &report);
    check_report_free(&report);
    return !report.errors || refuse(report.errors, "error", error);
}

bool portable_zip_save(ZipWriter *writer, const char *output, Error *error) {
    char *unchecked = mem_format("%s.unchecked.zip", output);
    bool ok = zip_writer_save(writer, unchecked, error) && passes_check(unchecked, error) &&
              os_rename(unchecked, output, error);
    if (!ok) os_remove(unchecked, NULL);
    mem_free(unchecked);
    return ok;
}

// An error if there is one. The one warning without a file is of an older profile, which CYF has releases
// for.
static const Finding *worst_unportable(const CheckReport *report) {
    const Finding *first_warning = NULL;
    FOR_EACH (finding, report->findings) {
        if (strcmp(finding->kind, FINDING_UNPORTABLE) != 0) continue;
        if (finding->is_error) return finding;
        if (!first_warning && finding->file[0]) first_warning = finding;
    }
    return first_warning;
}

void portable_zip_tell_if_not(const char *zip) {
    CheckReport report;
    Error reason = {0};
    if (!check_zip(zip, &report, &reason)) return;
    const Finding *finding = worst_unportable(&report);
    if (finding) {
        error_at(&reason, finding->file, finding->line, "%s", finding->message);
        print_line(stderr, "%s %s Understudy (%s); for CYF's players, see pack --portable", zip,
                   finding->is_error ? "needs" : "may need", error_text(&reason).text);
    }
    check_report_free(&report);
}
