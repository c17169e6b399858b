#include "session/report.h"

#include "base/containers.h"
#include "base/json.h"
#include "base/terminal.h"
#include "base/words.h"
#include "battle/observe.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>

const char *session_outcome(const Session *session) {
    return session_has_failed(session) ? "error" : outcome_name(session->battle->outcome);
}

// 14.3 rather than the float's exact 14.300000190734863.
static double tidy(float value) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", isfinite(value) ? value : 0);
    return strtod(text, NULL);
}

static cJSON *player_json(PlayerFacts player) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "hp", tidy(player.hp));
    cJSON_AddNumberToObject(json, "x", tidy(player.position.x));
    cJSON_AddNumberToObject(json, "y", tidy(player.position.y));
    return json;
}

static cJSON *enemies_json(const Session *session) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; session && i < battle_enemy_count(session->battle); i++) {
        EnemyFacts enemy = battle_enemy_facts(session->battle, i);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(json, "name", json_text(enemy.name));
        cJSON_AddNumberToObject(json, "hp", enemy.hp);
        cJSON_AddItemToObject(json, "sprite", json_text(enemy.sprite));
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

static cJSON *turns_json(const Turns *turns) {
    cJSON *list = cJSON_CreateArray();
    FOR_EACH (turn, turns->all) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddNumberToObject(json, "frame", turn->frame);
        cJSON *waves = cJSON_AddArrayToObject(json, "waves");
        for (int i = 0; i < turn->wave_count; i++)
            cJSON_AddItemToArray(waves, json_text(turn_wave(turns, turn, i)));
        cJSON_AddNumberToObject(json, "hits", turn->hits);
        cJSON_AddNumberToObject(json, "scripted_hits", turn->scripted_hits);
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

static cJSON *lines_json(const Log *log, LogKind kind) {
    cJSON *list = cJSON_CreateArray();
    FOR_EACH (line, log->lines)
        if (line->kind == kind) cJSON_AddItemToArray(list, cJSON_CreateString(line->text));
    return list;
}

static cJSON *failure_json(const Log *log) {
    if (!log->failed) return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "file", json_text(log->failure.file));
    cJSON_AddNumberToObject(json, "line", log->failure.line);
    cJSON_AddItemToObject(json, "message", json_text(log->failure.message));
    cJSON_AddItemToObject(json, "traceback", json_text(log->traceback));
    return json;
}

static cJSON *digest_json(uint64_t digest) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, digest);
    return cJSON_CreateString(text);
}

// Every field is there even without a session, so that readers need no second shape.
static cJSON *report(const Session *session, const Log *log) {
    const Battle *battle = session ? session->battle : NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "outcome", session ? session_outcome(session) : "error");
    cJSON_AddNumberToObject(json, "frames", session ? session_frame(session) : 0);
    cJSON_AddItemToObject(json, "state", json_text(battle ? battle_state_name(battle) : "NONE"));
    cJSON_AddStringToObject(json, "compat", profile_name(battle ? battle->context->profile : PROFILE_CYF));
    cJSON_AddItemToObject(json, "states_seen", json_texts(battle ? battle_states_seen(battle) : NULL));
    cJSON_AddItemToObject(json, "waves_seen", json_texts(battle ? battle_waves_seen(battle) : NULL));
    cJSON_AddItemToObject(json, "turns", turns_json(battle ? battle_turns(battle) : &(Turns){0}));
    PlayerFacts player = battle ? battle_player_facts(battle) : (PlayerFacts){0};
    cJSON_AddItemToObject(json, "player", player_json(player));
    cJSON_AddNumberToObject(json, "deaths_prevented", player.deaths_prevented);
    cJSON_AddItemToObject(json, "enemies", enemies_json(session));
    cJSON_AddItemToObject(json, "debug", lines_json(log, LOG_DEBUG));
    cJSON_AddItemToObject(json, "warnings", lines_json(log, LOG_WARNING));
    cJSON_AddItemToObject(json, "error", failure_json(log));
    cJSON_AddItemToObject(json, "digest", digest_json(battle ? battle_digest(battle) : 0));
    return json;
}

cJSON *report_of_session(const Session *session) {
    cJSON *json = report(session, &session->context->log);
    if (session->first_difference >= 0)
        cJSON_AddNumberToObject(json, "first_difference", session->first_difference);
    return json;
}

cJSON *report_of_error(const Error *error) {
    return report(NULL, &(Log){.failed = true, .failure = *error});
}

void report_summarise(const Session *session, Buffer *out) {
    PlayerFacts player = battle_player_facts(session->battle);
    if (session->battle->outcome == OUTCOME_DIED) player.hp = 0; // the game over has refilled it
    int frames = session_frame(session);
    buffer_format(out, "%s after %d frame%s, in %s with %g/%d HP; digest %016" PRIx64,
                  session_outcome(session), frames, plural(frames), battle_state_name(session->battle),
                  tidy(player.hp), player.max_hp, battle_digest(session->battle));
}
