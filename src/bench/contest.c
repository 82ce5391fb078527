// Playing the variants of a contest on a few threads.
#include "bench/contest.h"

#include "bench/peer.h"
#include "files/scenario/settings_file.h"
#include "platform/clock.h"
#include "play/scorecard.h"

typedef struct scoreboard {
    const contest *all;
    contest_result *results;
} scoreboard;

typedef struct heat {
    const contest *all;
    muster_progress goes_on;
    session *play;
    peer *other;
    scorecard card;
} heat;

bool contest_change_plan(scenario *plan, const contest_variant *variant, problem *error) {
    const contest_change *changes = variant->changes;
    for (uint32_t i = 0; i < variant->change_count; i++) {
        if (!changes[i].key && !scenario_use_settings_file(plan, changes[i].value, error)) return false;
    }
    for (uint32_t i = 0; i < variant->change_count; i++) {
        if (changes[i].key && !scenario_set(plan, changes[i].key, changes[i].value, error)) return false;
    }
    return true;
}

static bool step(heat *run, problem *error) {
    double began = clock_milliseconds(CLOCK_KIND_THREAD);
    if (!session_step(run->play, error)) return false;
    double took = clock_milliseconds(CLOCK_KIND_THREAD) - began;
    if (run->other && !peer_shadow(run->other, error)) return false;
    const muster_world *world = session_world(run->play);
    muster_bodies bodies = run->other ? peer_bodies(run->other) : muster_inspect_bodies(world);
    return scorecard_observe(&run->card, &bodies, session_departed_count(run->play), muster_tick(world),
                             run->other ? peer_milliseconds(run->other) : took) ||
           FAIL_NO_MEMORY(error);
}

static bool is_over(const heat *run) {
    uint32_t tick = muster_tick(session_world(run->play));
    if (run->all->ticks) return tick >= run->all->ticks;
    return session_is_over(run->play) &&
           (!run->other || tick >= session_scenario(run->play)->duration_ticks ||
            peer_has_settled(run->other));
}

static bool play(heat *run, const scenario *plan, const contest_variant *variant, problem *error) {
    run->play = session_create(plan, &(session_options){.threads = 1, .progress = run->goes_on}, error);
    if (!run->play) return false;
    if (variant->is_peer) {
        peer_style style = peer_style_rival();
        if (variant->peer_changes && !peer_style_change(&style, variant->peer_changes, error)) return false;
        run->other = peer_create(run->play, style, error);
        if (!run->other) return FAIL(error, "%s: %s", plan->path, error->text);
        peer_listen(run->other, run->play);
    }
    while (!is_over(run) && run->goes_on.report(run->goes_on.context, 0)) {
        if (!step(run, error)) return false;
    }
    return true;
}

static score final_score(const heat *run) {
    score result = scorecard_read(&run->card, UINT32_MAX);
    result.battle = session_battle_score(run->play);
    return result;
}

static bool score_variant(void *context, uint32_t index, muster_progress goes_on, problem *error) {
    const scoreboard *board = context;
    contest_variant variant = {0};
    board->all->describe(board->all->source, index, &variant);
    scenario *plan = scenario_load_with(variant.file, &variant.map, error);
    heat run = {.all = board->all, .goes_on = goes_on};
    bool played = plan && contest_change_plan(plan, &variant, error) && play(&run, plan, &variant, error);
    if (played)
        board->results[index] = (contest_result){final_score(&run), muster_tick(session_world(run.play))};
    scorecard_free(&run.card);
    peer_destroy(run.other);
    session_destroy(run.play);
    scenario_free(plan);
    return played;
}

bool contest_run(const contest *all, contest_result *results, problem *error) {
    scoreboard board = {all, results};
    return heats_run(&(heats){all->count, score_variant, &board, all->jobs, all->progress}, error);
}
