// Swaps runs in and out, and keeps them to the clock.
#include "game/session/runs.h"

#include "game/session/armies.h"
#include "game/session/exports.h"
#include "game/session/level.h"
#include "game/session/reinforcing.h"
#include "game/session/split.h"

#define STEP_BUDGET_SECONDS 0.02 // of each frame; ticks still due after that are dropped

void runs_free_sides(run_state *runs) {
    while (runs->side_count > 0) stage_free(&runs->sides[--runs->side_count]);
}

bool runs_have_work(const run_state *runs) {
    return runs->sides[0].has_work || runs->sides[1].has_work;
}

static void begin(run_state *runs) {
    runs->clock.ahead = 0;
    runs->seek = (seek_state){0};
    runs->feedback->clicks = (ripples){0};
    level_begin(runs);
    armies_begin(runs);
    feedback_post(runs->feedback, NEWS_STARTED | NEWS_WALLS_REPLACED);
}

static void tell_warnings(run_state *runs, const problem_list *warnings) {
    uint32_t total = warnings->count + warnings->omitted;
    if (total == 1) feedback_tell(runs->feedback, NOTICE_WARNING, "%s", warnings->items[0].text);
    if (total > 1)
        feedback_tell(runs->feedback, NOTICE_WARNING, "%s (and %u more: \"muster check\" lists them)",
                      warnings->items[0].text, total - 1);
}

void runs_open(run_state *runs, const stage *fresh, file_watch sources) {
    if (runs_are_split(runs)) feedback_post(runs->feedback, NEWS_WHOLE);
    *runs = (run_state){runs->feedback, .store = runs->store};
    runs->plan = fresh->plan;
    runs->sources = sources;
    runs->sides[runs->side_count++] = *fresh;
    runs->feedback->messages = (notices){0};
    begin(runs);
    tell_warnings(runs, &runs->plan->warnings);
    feedback_post(runs->feedback, NEWS_OPENED);
    feedback_log(runs->feedback, "opened %s", runs->plan->name);
}

void runs_restart(run_state *runs, const stage *fresh, int count) {
    for (int side = 0; side < count; side++) runs->sides[side] = fresh[side];
    runs->side_count = count;
    begin(runs);
    feedback_log(runs->feedback, "restarted");
}

bool runs_act(run_state *runs, action_request request) {
    if (armies_act(runs, request)) return true;
    switch (request.action) {
    case ACTION_PAUSE: runs->clock.paused = !runs->clock.paused; break;
    case ACTION_STEP: pace_step_once(&runs->clock); break;
    case ACTION_FASTER: pace_change_speed(&runs->clock, 1); break;
    case ACTION_SLOWER: pace_change_speed(&runs->clock, -1); break;
    case ACTION_CHOOSE_SIDE: split_choose(runs, request.argument); break;
    case ACTION_LINK_SIDES: split_toggle_link(runs); break;
    case ACTION_SAVE_REPLAY: export_replay(runs->feedback, runs->store, runs_play(runs)); break;
    case ACTION_SAVE_SCENARIO: export_scenario(runs->feedback, runs->store, runs_play(runs)); break;
    default: return reinforcing_act(runs, request);
    }
    return true;
}

// A side whose script was refused stays a tick behind, and the other waits for it.
static bool step_sides(run_state *runs, frame_cost *cost) {
    uint32_t tick = stage_tick(&runs->sides[0]);
    if (runs_are_split(runs) && stage_tick(&runs->sides[1]) < tick) tick = stage_tick(&runs->sides[1]);
    frame_cost unshown = {0};
    problem error;
    for (int side = 0; side < runs->side_count; side++) {
        stage *run = &runs->sides[side];
        if (stage_tick(run) > tick || stage_step(run, side == runs->chosen ? cost : &unshown, &error))
            continue;
        feedback_tell(runs->feedback, NOTICE_ERROR, "%s", error.text);
        return false;
    }
    return true;
}

frame_cost runs_advance(run_state *runs, float seconds) {
    frame_cost cost = {.whole_seconds = seconds};
    double deadline = seconds_now() + STEP_BUDGET_SECONDS;
    pace_begin_frame(&runs->clock, (double)seconds);
    while (seconds_now() < deadline && pace_take_tick(&runs->clock))
        if (!step_sides(runs, &cost)) break;
    pace_end_frame(&runs->clock);
    return cost;
}
