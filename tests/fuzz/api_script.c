#include "fuzz/api_script.h"

#include "base/containers.h"
#include "fuzz/api_values.h"
#include "fuzz/fuzz.h"
#include "script/api/registry.h"

// How rare each is: one in so many.
enum { HOT_LOOP = 12, MISSING_EVENT = 4, SHORT_CALL = 12, GLOBAL_CALL = 6, VARIABLE_SET = 12 };

// Every object that a step sees is kept for good, by class, so that later steps use it after its removal.
static const char prelude[] =
    "shared = Encounter and Encounter['shared'] or {depth = 0, left = 1500, kept = {}}\n"
    "local shared, kept, steps, at = shared, shared.kept, {}, 0\n"
    "local function keep(value, depth)\n"
    "    if type(value) == 'userdata' and not kept[value] then\n"
    "        local class = kept[tostring(value)] or {}\n"
    "        kept[value], kept[tostring(value)], class[#class + 1] = true, class, value\n"
    "    elseif type(value) == 'table' and depth > 0 then\n"
    "        for i = 1, math.min(#value, 3) do keep(rawget(value, i), depth - 1) end\n"
    "    end\n"
    "end\n"
    "local function any(name, n) local class = kept[name] or {} return class[n % math.max(#class, 1) + 1] "
    "end\n"
    "local cycle = {} cycle[1], cycle[2] = cycle, cycle\n"
    "function act(...)\n"
    "    keep({...}, 1)\n"
    "    if shared.depth > 3 or #steps == 0 then return end\n"
    "    shared.depth = shared.depth + 1\n"
    "    for _ = 1, math.min(3, shared.left) do\n"
    "        shared.left, at = shared.left - 1, at % #steps + 1\n"
    "        local step = at\n"
    "        local _, result = pcall(steps[step])\n"
    "        keep(result, 2)\n"
    "        DEBUG(step .. ' ' .. (type(result) == 'table' and #result or tostring(result)))\n"
    "    end\n"
    "    shared.depth = shared.depth - 1\n"
    "end\n";

// So that there is an object of each class from the first step on.
static const char first_objects[] =
    "function EncounterStarting()\n"
    "    local sprite, row = CreateSprite('ut-heart', 'Top'), {1, 2, 3, 4}\n"
    "    sprite.shader.Set('cyfshaders', 'Wave')\n"
    "    keep({sprite, sprite.shader, sprite.shader.Matrix(row, row, row, row)}, 1)\n"
    "    keep({CreateProjectile('ut-heart', 0, 0), CreateBar(9, 9, 50), Misc.OpenFile('a')}, 1)\n"
    "    keep({CreateText({'a [func:act]b', 'c'}, {99, 99}, 99)}, 1)\n"
    "    keep(enemies, 1)\n"
    "    keep(select(2, pcall(function() return UI.root.GetParent() end)), 1)\n"
    "    act()\n"
    "end\n";

typedef struct Use {
    const ApiClass *owner;
    const ApiMember *member;
} Use;

static void add_uses(Use **uses, const ApiClass *owner, bool wants_variables) {
    for (ApiCursor at = {.class = owner}; api_next(&at);) {
        bool is_variable = at.member->kind == API_KIND_VARIABLE;
        if (at.member->kind != API_KIND_EVENT && is_variable == wants_variables)
            arrput(*uses, ((Use){owner, at.member}));
    }
}

static Use choose_use(ScriptKind kind, Random *random) {
    Use *uses = NULL;
    if (one_in(random, GLOBAL_CALL)) {
        add_uses(&uses, api_common_globals(), false);
        add_uses(&uses, api_script_globals(kind), false);
    } else if (one_in(random, VARIABLE_SET)) {
        add_uses(&uses, api_script_globals(kind), true);
    } else {
        for (ObjectKind class = 0; class < OBJECT_KIND_COUNT; class ++)
            add_uses(&uses, api_class(class), false);
    }
    Use use = uses[random_below(random, (int)arrlen(uses))];
    arrfree(uses);
    return use;
}

static void add_arguments(ValueWriter *writer, const ApiSignature *signature, int count) {
    for (int i = 0; i < count; i++) {
        const ApiParameter *parameter = &signature->parameters[i];
        bool is_optional = parameter->has_default || parameter->type.allows_nil;
        if (i > 0 && one_in(writer->random, is_optional ? 2 : SHORT_CALL * count)) return;
        if (i > 0) buffer_add(writer->out, ", ");
        write_argument(writer, parameter);
    }
}

static void add_target(ValueWriter *writer, Use use, const ApiSignature *signature) {
    bool has_object = use.owner->class_name != NULL;
    if (has_object) write_object(writer, use.owner);
    if (use.member->kind != API_KIND_INDEXER) {
        buffer_format(writer->out, "%s%s", has_object ? "." : "", use.member->name);
        return;
    }
    buffer_add(writer->out, "[");
    add_arguments(writer, signature, signature->count - 1);
    buffer_add(writer->out, "]");
}

static bool is_assigned(const ApiMember *member, Random *random) {
    if (member->kind == API_KIND_METHOD || member->kind == API_KIND_CONSTANT) return false;
    if (member->kind == API_KIND_VARIABLE || member->kind == API_KIND_HANDLER) return true;
    return (member->set || member->flags & API_IN_LUA) && !one_in(random, 3);
}

static void add_use(ValueWriter *writer, Use use) {
    Region region = {0};
    ApiSignature signature;
    Error error = {0};
    fuzz_require(api_parse_signature(use.member, &region, &signature, &error), "%s", error.message);
    bool assigns = is_assigned(use.member, writer->random);
    buffer_add(writer->out, assigns ? "" : "result = ");
    add_target(writer, use, &signature);
    if (use.member->kind == API_KIND_METHOD) {
        buffer_add(writer->out, "(");
        add_arguments(writer, &signature, signature.count);
        buffer_add(writer->out, ")");
    } else if (assigns && use.member->kind == API_KIND_HANDLER) {
        buffer_add(writer->out, " = act");
    } else if (assigns) {
        buffer_add(writer->out, " = ");
        write_argument(writer, &signature.parameters[signature.count - 1]);
    }
    region_free(&region);
}

void api_script_begin(Buffer *out, ScriptKind kind) {
    buffer_add(out, prelude);
    if (kind == SCRIPT_ENCOUNTER) buffer_add(out, first_objects);
}

// A hot loop runs often enough to be compiled.
void api_script_add_step(Buffer *out, ScriptKind kind, Random *random) {
    Use use = choose_use(kind, random);
    buffer_format(out, "steps[#steps + 1] = function() local result for _ = 1, %d do ",
                  one_in(random, HOT_LOOP) ? 70 : 1);
    add_use(&(ValueWriter){out, random, use.member}, use);
    buffer_add(out, " end return result end\n");
}

void api_script_end(Buffer *out, ScriptKind kind, Random *random) {
    for (ApiCursor at = {.class = api_script_globals(kind)}; api_next(&at);) {
        const char *name = at.member->name;
        bool is_wanted = strcmp(name, "Update") == 0 || !one_in(random, MISSING_EVENT);
        if (at.member->kind == API_KIND_EVENT && is_wanted)
            buffer_format(out, "%s = %s or act\n", name, name);
    }
    // The engine calls a monster too seldom for all of its steps to run.
    if (kind == SCRIPT_ENCOUNTER)
        buffer_add(out, "function Update() act() any('ScriptWrapper', Time.frameCount).Call('act') end\n");
}
