// Playing a scenario: noting its commands, stepping, and watching for the end.
#include "play/session_state.h"

enum { QUIET_TICKS = 2 * MUSTER_TICKS_PER_SECOND };

// ---- Commands -----------------------------------------------------------------------------------------

bool session_reserve_units(session *play, const muster_block *block) {
    if (block->count > MUSTER_MAX_UNITS) return true; // the world refuses it, and names the limit
    return roster_reserve(&play->names, block->tag, block->count, play->clock.units_created + block->count);
}

// Whatever must be noted afterwards gets its memory first, so that the world never changes unrecorded.
static bool reserve_for(session *play, const muster_command *command, problem *error) {
    if (command->verb != MUSTER_DO_SPAWN)
        return order_history_reserve(&play->orders) || FAIL_NO_MEMORY(error);
    const muster_block *block = &command->block;
    if (block->tag >= session_group_count(play)) return FAIL(error, "there is no group %u", block->tag);
    return session_reserve_units(play, block) || FAIL_NO_MEMORY(error);
}

muster_status session_change_world(session *play, const muster_command *command, muster_outcome *outcome,
                                   muster_error *error) {
    uint32_t units_before = muster_unit_count(play->world);
    muster_status status = battle_apply(play->fight, command, outcome, error);
    if (status != MUSTER_OK) return status;
    if (command->verb == MUSTER_DO_SPAWN) {
        roster_enlist(&play->names, command->block.tag, outcome->first_unit, command->block.count);
        play->clock.displaced += outcome->displaced;
        play->clock.units_created += command->block.count;
    }
    play->clock.walls_added += command->verb == MUSTER_DO_ADD_WALL;
    if (muster_unit_count(play->world) < units_before) {
        roster_mark(&play->names, command->units, command->unit_count);
        roster_prune(&play->names, play->world);
    }
    return MUSTER_OK;
}

static bool carry_out(session *play, const muster_command *command, muster_outcome *outcome, problem *error) {
    bool is_for_match = command->verb == MUSTER_DO_HOST;
    if (is_for_match && !play->contest)
        return FAIL(error, "\"%s\" belongs to a match, and this scenario is none",
                    script_verb_name(command->verb, command->purpose));
    muster_error refusal;
    muster_status status = is_for_match ? play->contest->kind->obey(play->contest, command, &refusal)
                                        : session_change_world(play, command, outcome, &refusal);
    return status == MUSTER_OK || FAIL(error, "%s", refusal.message);
}

bool session_apply(session *play, const muster_command *command, muster_outcome *outcome, problem *error) {
    if (!goals_admit(play, command, error)) return false; // first, so that a refusal forgets no future
    track_entry entry;
    return what_if_prepare(play, command, NULL, &entry, error) &&
           what_if_settle(play, &entry, session_apply_as(play, command, NULL, 0, outcome, error));
}

// A skirmish's script may order the enemy about. Like the computer's own orders, those are kept out of sight.
static bool is_enemy_order(const session *play, const muster_command *command) {
    const skirmish_plan *terms = &play->plan->skirmish;
    muster_unit_info first;
    return terms->given && command->unit_count > 0 &&
           muster_unit_read(play->world, command->units[0], &first) == MUSTER_OK &&
           first.team != terms->def.sides[0].team;
}

bool session_apply_as(session *play, const muster_command *command, const new_type *type, uint32_t door,
                      muster_outcome *outcome, problem *error) {
    bool counts = play->counts_as_order;
    play->counts_as_order = false;
    if (!reserve_for(play, command, error)) return false;
    bool is_new = !play->past.is_past;
    if (is_new && !recorder_prepare(&play->record, command, type)) return FAIL_NO_MEMORY(error);
    muster_outcome result = {0};
    bool applied = carry_out(play, command, &result, error);
    if (is_new) recorder_settle(&play->record, applied, muster_tick(play->world), door, counts);
    if (!applied) return false;
    bool is_told = !result.order.serial || !is_enemy_order(play, command);
    if (result.order.serial && is_told)
        order_history_add(&play->orders, play->world, play->fight, result.order, command);
    play->clock.busy_tick = muster_tick(play->world);
    if (counts) goals_note_order(play, command, result.order);
    if (is_new) timeline_note_command(play, command, is_told ? &result : &(muster_outcome){0});
    if (outcome) *outcome = result;
    if (play->listener.hear) play->listener.hear(play->listener.context, command);
    return true;
}

void session_listen(session *play, session_listener listener) {
    play->listener = listener;
}

// ---- Time ---------------------------------------------------------------------------------------------

void session_watch_states(session *play) {
    uint32_t tick = muster_tick(play->world);
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        uint32_t count = muster_state_count(play->world, state);
        if (count != play->clock.state_count[state]) play->clock.steady_tick[state] = tick;
        play->clock.state_count[state] = count;
        if (count > 0 && muster_state_is_active(state)) {
            play->clock.busy_tick = tick;
            play->clock.rest_tick = tick + 1;
        }
    }
    if (!battle_is_on(play->fight)) return;
    play->clock.busy_tick = tick;
    play->clock.rest_tick = tick + 1;
}

static bool has_just_fallen(const session *play, muster_unit_id unit) {
    uint32_t count;
    const fallen_unit *deaths = battle_deaths(play->fight, &count);
    for (uint32_t i = 0; i < count; i++)
        if (deaths[i].unit.serial == unit.serial) return true;
    return false;
}

// The battle removes the dead, and the world itself those who arrive with `then: remove`.
static void note_departures(session *play) {
    uint32_t count;
    const fallen_unit *deaths = battle_deaths(play->fight, &count);
    for (uint32_t i = 0; i < count; i++) roster_mark(&play->names, &deaths[i].unit, 1);
    const muster_event *events = muster_events(play->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const muster_event *event = &events[i];
        if (event->kind != MUSTER_EVENT_JOURNEY_ENDED || event->ending != MUSTER_ENDING_ARRIVED ||
            muster_unit_exists(play->world, event->unit) || has_just_fallen(play, event->unit))
            continue;
        roster_mark(&play->names, &event->unit, 1);
        play->clock.departed++;
    }
    roster_prune(&play->names, play->world);
}

bool session_step(session *play, problem *error) {
    const scenario *plan = play->plan;
    uint32_t tick = muster_tick(play->world);
    bool is_past = play->past.is_past;
    if (!(is_past ? timeline_apply_due : script_apply_due)(play, error)) return false;
    bool stepped = battle_step(play->fight) == MUSTER_OK;
    note_departures(play);
    stepped &= order_history_update(&play->orders, play->world, play->fight);
    if (play->contest) stepped &= play->contest->kind->step(play->contest) == MUSTER_OK;
    if (!is_past) {
        replay_watch_tick(&play->watch, play);
        stepped &= recorder_note_tick(&play->record, play);
    }
    if (!stepped) return FAIL(error, "%s: tick %u: out of memory", plan->path, tick);
    session_watch_states(play);
    goals_judge(play);
    if (is_past) return timeline_catch_up(play, error);
    timeline_note_tick(play);
    return true;
}

bool session_is_over(const session *play) {
    uint32_t tick = muster_tick(play->world);
    const goal_standing *goals = &play->clock.goals;
    if (tick >= play->plan->duration_ticks) return true;
    if (play->watch.is_on) return false;
    if (goals->outcome != GOALS_OPEN) return true;
    if (play->contest) return play->contest->verdict.is_over;
    if (goals->held_ticks || goals_await_time(play) || play->track.next < play->track.count ||
        (play->plays_solution && play->next_of_solution < play->plan->goals.solution_count))
        return false;
    return !play->past.is_past && play->next_event >= play->script_end &&
           tick >= play->clock.busy_tick + QUIET_TICKS;
}

uint32_t session_rest_tick(const session *play) {
    return play->clock.rest_tick;
}

uint32_t session_busy_tick(const session *play) {
    return play->clock.busy_tick;
}

uint32_t session_steady_tick(const session *play, muster_state state) {
    return play->clock.steady_tick[state];
}

// ---- Readings -----------------------------------------------------------------------------------------

const scenario *session_scenario(const session *play) {
    return play->plan;
}

const muster_world *session_world(const session *play) {
    return play->world;
}

const battle *session_battle(const session *play) {
    return play->fight;
}

const match *session_match(const session *play) {
    return play->contest;
}

battle_score session_battle_score(const session *play) {
    if (!session_has_rules(play)) return (battle_score){0};
    battle_score result = {.is_battle = true};
    uint32_t count;
    const team_tally *teams = battle_teams(play->fight, &count);
    for (uint32_t i = 0; i < count; i++)
        *(teams[i].team == play->plan->goals.team ? &result.losses : &result.enemy_losses) += teams[i].lost;
    if (play->contest) {
        const match_verdict *verdict = &play->contest->verdict;
        result.has_winner = verdict->is_over && !verdict->is_draw;
        result.winner = verdict->winner;
    } else {
        result.has_winner = battle_winner(play->fight, &result.winner);
    }
    result.is_won = result.has_winner && result.winner == play->plan->goals.team;
    return result;
}

uint32_t session_displaced_count(const session *play) {
    return play->clock.displaced;
}

uint32_t session_created_count(const session *play) {
    return play->clock.units_created;
}

uint32_t session_departed_count(const session *play) {
    return play->clock.departed;
}

const problem_list *session_warnings(const session *play) {
    return &play->warnings;
}

uint32_t session_order_count(const session *play) {
    return play->orders.count;
}

muster_order_info session_order(const session *play, uint32_t index) {
    return order_history_read(&play->orders, play->world, play->fight, index);
}

ending_counts session_endings(const session *play, uint32_t index) {
    return play->orders.orders[index].endings;
}

uint32_t session_arrived_count(const session *play, uint32_t index) {
    const order_entry *entry = &play->orders.orders[index];
    return entry->endings.of_kind[ENDING_KIND_ARRIVED] - entry->arrivals_undone;
}

order_terms session_order_terms(const session *play, uint32_t index) {
    return play->orders.orders[index].terms;
}

bool session_order_find(const session *play, muster_order_id order, uint32_t *index) {
    return order_history_find(&play->orders, order, index);
}

formation_record session_formation(const session *play, uint32_t index) {
    return order_history_formation(&play->orders, play->world, play->fight, index);
}
