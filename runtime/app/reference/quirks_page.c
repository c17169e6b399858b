#include "app/reference/quirks_page.h"

#include "base/quirks.h"

static void add_profiles(Buffer *out, Quirk quirk) {
    const char *separator = "";
    for (Profile profile = PROFILE_CYF; profile <= PROFILE_UNITALE; profile++) {
        if (!profile_has_quirk(profile, quirk)) continue;
        buffer_format(out, "%s`%s`", separator, profile_name(profile));
        separator = ", ";
    }
}

void quirks_page(Buffer *out) {
    buffer_add(
        out, "# What the profiles change\n\n"
             "A quirk is something that an older engine did in its own way, and that its mods may rely on.\n"
             "A mod gets the quirks of [its profile](../compatibility.md#profiles).\n"
             "`./build.sh docs` generates this page from `runtime/base/quirks.c`.\n\n"
             "| What happens | Releases | Profiles | Name in the source |\n|---|---|---|---|\n");
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        buffer_format(out, "| %s | %s | ", quirks[quirk].doc, quirks[quirk].releases);
        add_profiles(out, quirk);
        buffer_format(out, " | `%s` |\n", quirks[quirk].name);
    }
}
