// Writing a session up to its present tick: as a replay, or as a scenario that expects what it came to.
#include "files/scenario/scenario_writer.h"
#include "play/opening.h"
#include "play/session_state.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EXPECTED_ORDERS = 100 };

// Times what the run took, so that the scenario survives a small change in movement.
static const double WITHIN_FACTOR = 1.2, DURATION_FACTOR = 2;

static bool check_record(const session *play, problem *error) {
    if (play->record.is_resumed)
        return FAIL(error, "this run was resumed from a saved game, so its start is not recorded");
    return play->record.is_on || FAIL(error, "this run is not being recorded");
}

static uint32_t commands_so_far(const session *play) {
    return play->past.is_past ? play->past.next_recorded : play->record.event_count;
}

// Whether the present tick has had commands, so that the world is no longer as its step left it.
static bool has_fresh_commands(const session *play) {
    uint32_t count = commands_so_far(play);
    return count && play->record.script[count - 1].tick == muster_tick(play->world);
}

static bool write_played(const session *play, played_scenario *played, FILE *stream, problem *error) {
    const roster *names = &play->names;
    const char **types = calloc(names->type_count, sizeof *types);
    if (!types) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < names->type_count; i++) types[i] = names->types[i].name;
    played->plan = play->plan;
    played->groups = name_table_words(&names->group_names);
    played->types = (word_list){types, names->type_count};
    played->script = play->record.script;
    bool written = scenario_write(stream, played, error);
    free((void *)types);
    return written;
}

bool session_write_replay(const session *play, FILE *stream, problem *error) {
    if (!check_record(play, error)) return false;
    replay_checks checks = play->record.checks;
    uint32_t tick = muster_tick(play->world);
    checks.ticks = tick;
    checks.fingerprint_count = tick + 1;
    checks.hash_count = tick / REPLAY_HASH_EVERY_TICKS + 1;
    checks.hashes = calloc((size_t)checks.hash_count + 1, sizeof *checks.hashes);
    if (!checks.hashes) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < checks.hash_count; i++) checks.hashes[i] = play->record.checks.hashes[i];
    if (!has_fresh_commands(play) && tick % REPLAY_HASH_EVERY_TICKS)
        checks.hashes[checks.hash_count++] = (replay_hash){tick, session_hash(play)};
    played_scenario played = {.event_count = commands_so_far(play), .ticks = tick, .checks = &checks};
    bool written = write_played(play, &played, stream, error);
    free(checks.hashes);
    return written;
}

// A run that has come to rest may take a little longer to. Any other is judged on its very tick.
static void expect_states(const session *play, played_scenario *played, scenario_expect *expect) {
    uint32_t tick = muster_tick(play->world), settled = 0;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        uint32_t count = play->clock.state_count[state];
        expect->in_state[state] = count ? (int32_t)count : -1;
        if (count && play->clock.steady_tick[state] > settled) settled = play->clock.steady_tick[state];
    }
    played->ticks = tick;
    if (play->clock.rest_tick > tick) return;
    expect->within = fmin(ceil(WITHIN_FACTOR * settled / MUSTER_TICKS_PER_SECOND), SCENARIO_MAX_SECONDS);
    double seconds = fmin(ceil(DURATION_FACTOR * tick / MUSTER_TICKS_PER_SECOND) + 1, SCENARIO_MAX_SECONDS);
    played->ticks = (uint32_t)fmax(tick, seconds * MUSTER_TICKS_PER_SECOND);
}

// Commands that have not acted yet are left out, and so are the orders' results that they may have changed.
bool session_write_scenario(const session *play, FILE *stream, problem *error) {
    if (!check_record(play, error)) return false;
    if (session_is_in_opening(play))
        return write_played(
            play,
            &(played_scenario){.event_count = commands_so_far(play), .ticks = play->plan->duration_ticks},
            stream, error);
    scenario_expected_order orders[MOST_EXPECTED_ORDERS];
    scenario_expect expect = {.given = true, .within = -1, .stars = -1, .orders = orders};
    while (!has_fresh_commands(play) && expect.order_count < session_order_count(play) &&
           expect.order_count < MOST_EXPECTED_ORDERS) {
        muster_order_info order = session_order(play, expect.order_count);
        orders[expect.order_count++] =
            (scenario_expected_order){.outcome = {(int)order.result, (int)order.allocation, order.is_short}};
    }
    played_scenario played = {.event_count = script_count_before(play->record.script, commands_so_far(play),
                                                                 muster_tick(play->world)),
                              .expect = &expect};
    battle_score fought = session_battle_score(play);
    expect.battle = (battle_expect){.has_winner = fought.has_winner, .winner = fought.winner};
    expect_states(play, &played, &expect);
    return write_played(play, &played, stream, error);
}
