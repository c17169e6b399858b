// The assertions at the border between C and Lua can fail.
#include "dialect/ffi_layout.h"
#include "script/internal.h"
#include "session/session.h"
#include "support/test.h"

#include <signal.h>

typedef struct Reentry {
    Session *session;
    int allowed, aborted;
} Reentry;

static jmp_buf after_abort;

static void escape_abort(int signal_number) {
    (void)signal_number;
    longjmp(after_abort, 1); // NOLINT(bugprone-signal-handler,cert-sig30-c)
}

// DEBUG calls this from inside its binding.
static void read_a_global(void *user, const LogLine *line) {
    (void)line;
    Reentry *reentry = user;
    Scripts *scripts = reentry->session->context->scripts;
    signal(SIGABRT, escape_abort);
    if (setjmp(after_abort) == 0) {
        scripts->get(scripts, ENCOUNTER_SCRIPT, "enemies");
        reentry->allowed++;
    } else {
        reentry->aborted++;
    }
    signal(SIGABRT, SIG_DFL);
}

static Session *open_session(SessionSetup setup) {
    test_write("Mod/Lua/Encounters/e.lua", "DEBUG('hello')");
    setup.mod = test_path("Mod");
    setup.start = start_state_from_seed(1);
    start_state_set_encounter(&setup.start, "e");
    return session_open(&setup, NULL);
}

static Reentry reenter(bool uses_ffi) {
    Reentry reentry = {0};
    reentry.session =
        open_session((SessionSetup){.listen = read_a_global, .listener = &reentry, .host.no_jit = !uses_ffi});
    session_start(reentry.session);
    session_close(reentry.session);
    return reentry;
}

TEST(c_may_reenter_lua_only_if_it_was_not_entered_through_the_ffi) {
    Reentry by_c_api = reenter(false), by_ffi = reenter(true);
    assert_true(by_c_api.allowed > 0 && by_c_api.aborted == 0);
    assert_int_equal(by_ffi.aborted, 1);
}

TEST(a_struct_that_differs_from_its_copy_in_lua_is_noticed) {
    typedef struct {
        float x, y;
    } Point;

    Session *session = open_session((SessionSetup){0});
    lua_State *lua = dialect_lua(session->host->dialect);
    assert_true(ffi_layout_matches(lua, (FfiLayout[]){FFI_FIELD(Point, y), FFI_SIZE(Point), {0}}));
    assert_false(ffi_layout_matches(lua, (FfiLayout[]){FFI_SIZE(Point), {"Handle", "slot", 4}, {0}}));
    assert_false(ffi_layout_matches(lua, (FfiLayout[]){{"Handle", "added", 0}, {0}}));
    assert_false(ffi_layout_matches(lua, (FfiLayout[]){{"Handle", NULL, 12}, {0}}));
    assert_false(ffi_layout_matches(lua, (FfiLayout[]){FFI_SIZE(Reentry), {0}}));
    session_close(session);
}
