// Turns the painting stage's requests into recorded commands.
#include "game/session/armies.h"

#include "game/session/split.h"
#include "game/view/looks.h"

#define SECONDS_TO_RESULT 1.5F

enum { MOST_UNITS = 20000 };

void armies_count(const session *play, army_tally tallies[SANDBOX_TEAMS]) {
    muster_bodies bodies = muster_inspect_bodies(session_world(play));
    muster_type_id priced = {UINT32_MAX};
    double cost = 0;
    for (int team = 0; team < SANDBOX_TEAMS; team++) tallies[team] = (army_tally){0};
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial || bodies.team[row] >= SANDBOX_TEAMS) continue;
        if (bodies.type[row].serial != priced.serial)
            cost = session_type_traits(play, bodies.type[row])->cost;
        priced = bodies.type[row];
        tallies[bodies.team[row]].alive++;
        tallies[bodies.team[row]].cost += cost;
    }
    uint32_t count = 0;
    const team_tally *teams = battle_teams(session_battle(play), &count);
    for (uint32_t i = 0; i < count; i++)
        if (teams[i].team < SANDBOX_TEAMS) tallies[teams[i].team].lost = teams[i].lost;
}

muster_type_id armies_type(const session *play, int row) {
    for (look_id look = 0; look < SILHOUETTE_COUNT; look++) {
        for (uint32_t i = 0; i < session_type_count(play); i++) {
            const type_traits *traits = session_type_traits(play, session_type_id(play, i));
            if (traits->combat.health > 0 && look_named(traits->look) == look && row-- == 0)
                return session_type_id(play, i);
        }
    }
    return (muster_type_id){0};
}

// After its opening has been played anew.
static void refresh(run_state *runs, stage *run, bool has_worked, const problem *error) {
    if (!has_worked) feedback_tell(runs->feedback, NOTICE_ERROR, "%s", error->text);
    run->past->orders = (order_log){0};
    order_log_refresh(&run->past->orders, run->play);
    run->past->has_teams = true;
}

void armies_begin(run_state *runs) {
    if (!armies_are_being_painted(runs)) return;
    runs->clock.paused = true;
    runs->clock.doublings = 0; // the speed at which the last battle was seen out would leave no time to act
    problem error;
    for (int side = 0; side < runs->side_count; side++)
        refresh(runs, &runs->sides[side], opening_show(runs->sides[side].play, &error), &error);
}

void armies_watch(run_state *runs, bool is_scrubbed) {
    const match *game = session_match(runs_play(runs));
    if (!match_is_sandbox(game)) return;
    const match_verdict *verdict = &game->verdict;
    bool is_news = verdict->is_over && !runs->level.has_ended && !is_scrubbed;
    runs->level.has_ended = verdict->is_over;
    if (!is_news) return;
    uint32_t team = sandbox_commanded(game);
    bool has_won = !verdict->is_draw && (team == SANDBOX_NOBODY || team == verdict->winner);
    feedback_sound(runs->feedback, has_won ? CUE_VICTORY : CUE_DEFEAT);
    feedback_log(runs->feedback, "verdict: %s", verdict->is_draw ? "a draw" : team_name(verdict->winner));
    if (!runs_are_split(runs)) runs->level.seconds_to_result = SECONDS_TO_RESULT;
}

void armies_paint(run_state *runs, muster_block block) {
    session *play = runs_chosen(runs)->play;
    if (muster_unit_count(session_world(play)) + block.count > MOST_UNITS) {
        feedback_sound(runs->feedback, CUE_REFUSAL);
        feedback_tell(runs->feedback, NOTICE_NEWS, "A sandbox holds %s units.",
                      phrase_count(MOST_UNITS).text);
        return;
    }
    phrase name = phrase_of("%s %.40s", team_name(block.team), session_type_name_of(play, block.type));
    problem error;
    if (!session_group_add(play, name.text, &block.tag, &error)) {
        feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot paint: %s", error.text);
        return;
    }
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block = block;
    if (!runs_apply(runs, &command, NULL)) return;
    feedback_sound(runs->feedback, CUE_ORDER);
    feedback_log(runs->feedback, "painted %u %s", block.count, name.text);
}

void armies_erase(run_state *runs, const selection *units) {
    muster_command command = muster_command_default(MUSTER_DO_REMOVE);
    command.units = units->units;
    command.unit_count = units->count;
    if (units->count == 0 || !runs_apply(runs, &command, NULL)) return;
    feedback_sound(runs->feedback, CUE_SELECT);
    feedback_log(runs->feedback, "erased %u", units->count);
}

static void clear(run_state *runs) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(runs));
    selection all = {0};
    box map = box_between((vec){0, 0}, runs->plan->map.size);
    if (feedback_check_memory(runs->feedback, selection_add_area(&all, &bodies, map, NULL)))
        armies_erase(runs, &all);
    selection_free(&all);
}

static void undo(run_state *runs) {
    if (!opening_can_undo(runs_play(runs), false)) return;
    problem error;
    for (int side = 0; side < runs->side_count; side++) {
        stage *run = &runs->sides[side];
        if (runs_side_takes_orders(runs, side)) refresh(runs, run, opening_undo(run->play, &error), &error);
    }
    feedback_sound(runs->feedback, CUE_SELECT);
    feedback_log(runs->feedback, "unpainted");
}

void armies_set_mode(run_state *runs, muster_mode mode) {
    muster_command change = mode_command(mode);
    problem error;
    refresh(runs, runs_chosen(runs), opening_retune(runs_chosen(runs)->play, &change, &error), &error);
    runs_chosen(runs)->has_work = true;
    feedback_log(runs->feedback, "mode %s", muster_mode_name(mode));
}

bool armies_may_fight(run_state *runs) {
    if (!armies_are_being_painted(runs)) return true;
    uint32_t count = 0, standing = 0;
    const team_tally *teams = battle_teams(session_battle(runs_play(runs)), &count);
    for (uint32_t i = 0; i < count; i++) standing += teams[i].alive > 0;
    if (standing >= 2) return true;
    feedback_sound(runs->feedback, CUE_REFUSAL);
    feedback_tell(runs->feedback, NOTICE_NEWS,
                  "A battle takes two armies. Choose another team, and paint one.");
    return false;
}

static void take_side(run_state *runs, uint32_t team) {
    if (team == sandbox_commanded(session_match(runs_play(runs)))) return;
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = team == SANDBOX_NOBODY ? PURPOSE_WATCH : PURPOSE_COMMAND;
    command.team = team == SANDBOX_NOBODY ? 0 : team;
    if (runs_apply(runs, &command, NULL))
        feedback_log(runs->feedback, "commands %s", team == SANDBOX_NOBODY ? "nobody" : team_name(team));
}

static void go(run_state *runs) {
    if (!armies_may_fight(runs)) return;
    army_tally armies[SANDBOX_TEAMS];
    armies_count(runs_play(runs), armies);
    uint32_t team = sandbox_commanded(session_match(runs_play(runs)));
    if (team < SANDBOX_TEAMS && armies[team].alive == 0) take_side(runs, SANDBOX_NOBODY);
    runs->clock.paused = false;
    feedback_sound(runs->feedback, CUE_ORDER);
    feedback_log(runs->feedback, "go");
}

bool armies_act(run_state *runs, action_request request) {
    if (!runs->plan || !runs->plan->is_sandbox) return false;
    if (request.action == ACTION_TAKE_SIDE) take_side(runs, (uint32_t)request.argument);
    if (!armies_are_being_painted(runs)) return request.action == ACTION_TAKE_SIDE;
    switch (request.action) {
    case ACTION_TAKE_SIDE: break;
    case ACTION_PAUSE:
    case ACTION_GO: go(runs); break;
    case ACTION_STEP: return !armies_may_fight(runs);
    case ACTION_CLEAR_ARMIES: clear(runs); break;
    case ACTION_UNPAINT: undo(runs); break;
    case ACTION_UNDO: // with no stroke of this run's left, it brings back the last run
        if (!opening_can_undo(runs_play(runs), true)) return false;
        undo(runs);
        break;
    default: return false;
    }
    return true;
}
