// Turns the arguments of a launch request into a command line.
#include "editor/debug/state.h"

static bool add_option(char ***words, const cJSON *arguments, const char *name, Error *error) {
    const cJSON *value = field(arguments, name);
    if (!value || cJSON_IsNull(value)) return true;
    if (cJSON_IsNumber(value))
        arrput(*words, mem_format("--%s=%.17g", name, value->valuedouble));
    else if (!cJSON_IsString(value))
        return error_set(error, "\"%s\" must be a string or a number", name);
    else if (value->valuestring[0])
        arrput(*words, mem_format("--%s=%s", name, value->valuestring));
    return true;
}

static bool add_more_words(char ***words, const cJSON *list, Error *error) {
    bool is_good = !list || cJSON_IsArray(list);
    FOR_EACH_ITEM (item, list) {
        is_good = is_good && cJSON_IsString(item);
        if (is_good) arrput(*words, mem_string(item->valuestring));
    }
    return is_good || error_set(error, "\"args\" must be a list of strings, such as [\"--invincible\"]");
}

static bool read_flag(const cJSON *arguments, const char *name, bool *flag, Error *error) {
    const cJSON *value = field(arguments, name);
    *flag = cJSON_IsTrue(value);
    return !value || cJSON_IsBool(value) || error_set(error, "\"%s\" must be true or false", name);
}

static bool read_words(char ***words, const cJSON *arguments, Error *error) {
    static const char *const options[] = {"encounter", "bot", "seed", "frames", "replay"};
    const char *mod = field_text(arguments, "mod");
    if (!mod[0]) return error_set(error, "launch needs \"mod\", the path of the mod's folder");
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (!add_option(words, arguments, options[i], error)) return false;
    if (!add_more_words(words, field(arguments, "args"), error)) return false;
    arrput(*words, mem_string("--"));
    arrput(*words, mem_string(mod));
    return true;
}

bool read_launch_request(Debugger *debugger, const cJSON *arguments, Error *error) {
    if (debugger->launch) return error_set(error, "a battle has been launched already");
    LaunchRequest *request = &debugger->request;
    strings_free(request->words);
    request->words = NULL;
    bool stops_on_entry;
    if (!read_words(&request->words, arguments, error) ||
        !read_flag(arguments, "headless", &request->is_headless, error) ||
        !read_flag(arguments, "noDebug", &debugger->only_runs, error) ||
        !read_flag(arguments, "stopOnEntry", &stops_on_entry, error))
        return false;
    debugger->step_mode = stops_on_entry ? STEP_ENTRY : STEP_RUN;
    return true;
}
