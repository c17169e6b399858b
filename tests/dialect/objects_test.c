#include "sandbox.h"

static const char classes[] =
    "local objects, tables = require 'dialect.objects', require 'dialect.tables'\n"
    "local text = require('dialect.values').tostring\n"
    "local members = {\n"
    "    x = { get = function(self) return self['\\255x'] end, set = function(self, x) self['\\255x'] = x "
    "end },\n"
    "    Last = { get = function(self) return self['\\255l'] end },\n"
    "    MoveTo = { method = function(self, x, y)\n"
    "        self['\\255x'], self['\\255l'] = x, text(x) .. ' ' .. text(y)\n"
    "    end },\n"
    "    Fail = { method = function() require('dialect.errors').raise('refused') end },\n"
    "}\n"
    "local function find(name) return members[name] end\n"
    "local indexed = objects.class { name = 'Dot', find = find, suggest = function() return '; try x' end,\n"
    "    get_index = function(self, key, second) return self['\\255v'][key .. (second or '')] end,\n"
    "    set_index = function(self, key, ...)\n"
    "        self['\\255v'][key .. (select('#', ...) > 1 and ... or '')] = select(-1, ...)\n"
    "    end }\n"
    "local function make(class) return setmetatable({ ['\\255x'] = 0, ['\\255l'] = '', ['\\255v'] = {} }, "
    "class) end\n"
    "tables.set((...).globals, 'Make', function() return make(indexed) end)\n"
    "tables.set((...).globals, 'Plain', make(objects.class { name = 'Single', find = find }))\n"
    "tables.set((...).globals, 'State', function(name) return name end)\n";

static Sandbox *open_with_classes(bool no_jit) {
    Sandbox *sandbox = sandbox_open((DialectOptions){.no_jit = no_jit}, NULL);
    sandbox_host(sandbox, classes);
    return sandbox;
}

TEST(objects_behave_as_moonsharps_userdata) {
    char *source = read_fixture("objects.lua");
    for (int no_jit = 0; no_jit <= 1; no_jit++) {
        Sandbox *sandbox = open_with_classes(no_jit);
        assert_string_equal(sandbox_run(sandbox, source), "passed");
        sandbox_close(sandbox);
    }
    free(source);
}

TEST(an_engine_error_in_tail_position_names_the_line) {
    Sandbox *sandbox = open_with_classes(false);
    assert_string_equal(
        sandbox_run(sandbox, "local t = {}\nfunction t.Fail()\nreturn Plain.Fail()\nend\nt.Fail()"),
        "main.lua:3: refused");
    assert_string_equal(buffer_text(&sandbox->traceback), "main.lua:3: in Fail\nmain.lua:5: in main chunk");
    sandbox_close(sandbox);
}

TEST(an_unset_enemy_dialogue_is_a_state_only_as_the_argument_of_state) {
    Sandbox *sandbox = open_with_classes(false);
    assert_string_equal(sandbox_run(sandbox, "return State(EnemyDialogue) .. tostring(EnemyDialogue)"),
                        "ENEMYDIALOGUEnil");
    assert_string_equal(sandbox_run(sandbox, "EnemyDialogue = 'own' return State(EnemyDialogue)"), "own");
    sandbox_close(sandbox);
}
