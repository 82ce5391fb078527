// `muster run`: plays a scenario with no window, writes what was asked for, and judges its `expect`.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run_options.h"
#include "files/output/gif.h"
#include "files/output/report.h"
#include "files/output/trace.h"
#include "files/scenario/settings_file.h"
#include "game/game.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "play/expect.h"
#include "play/goals.h"
#include "play/scorecard.h"
#include "play/session.h"
#include "play/step_timer.h"

#include <stdlib.h>

typedef struct run {
    run_options options;
    scenario *plan;
    session *play;
    output_file outputs[RUN_OUTPUT_COUNT];
    bool streams_output; // some output is no plain file, and may be standard output
    trace_writer *trace;
    game_picture *picture;
    gif_writer *gif;
    step_timer timer;
    scorecard card;
    progress_line progress;
    bool judged;
    problem_list unmet;
} run;

// A solution must earn every star, unless the file expects otherwise.
static bool expect_solution(scenario *plan, problem *error) {
    if (plan->goals.solution_count == 0) return FAIL(error, "%s: has no goals with a solution", plan->path);
    plan->expect.given = true;
    if (plan->expect.stars < 0) plan->expect.stars = GOALS_MOST_STARS;
    return true;
}

static bool load(run *job, problem *error) {
    map_options chosen = map_choice_options(&job->options.map);
    job->plan = scenario_load_with(job->options.file, &chosen, error);
    if (!job->plan) return false;
    const char *tuning = job->options.settings_file;
    if (tuning && !scenario_use_settings_file(job->plan, tuning, error)) return false;
    console_problems("warning", &job->plan->warnings);
    for (uint32_t i = 0; i < job->options.setting_count; i++) {
        run_setting setting = job->options.settings[i];
        if (!scenario_set(job->plan, setting.key, setting.value, error)) {
            return FAIL(error, "on the command line: %s", error->text);
        }
    }
    if (job->options.plays_solution && !expect_solution(job->plan, error)) return false;
    replay_checks *replay = &job->plan->replay;
    if (replay->given && (job->options.setting_count || tuning)) {
        console_line(stderr,
                     "muster: warning: %s: with other settings it is another run, so it is not checked",
                     job->plan->path);
        replay->hash_count = replay->fingerprint_count = 0;
    }
    return true;
}

// Before the bake, so that a bad path is refused at once.
static bool open_outputs(run *job, problem *error) {
    interrupt_defer();
    for (int i = 0; i < RUN_OUTPUT_COUNT; i++) {
        if (!job->options.outputs[i]) continue;
        if (!scenario_check_output(job->plan, job->options.outputs[i], error) ||
            !output_open(&job->outputs[i], job->options.outputs[i], error))
            return false;
        job->streams_output |= !job->outputs[i].pending;
    }
    return true;
}

static bool show_bake(void *progress, float fraction) {
    progress_line_show(progress, "Baking the navmesh", fraction);
    return !interrupt_is_pending();
}

static bool start(run *job, problem *error) {
    job->progress = progress_line_start();
    if (job->options.quiet || job->streams_output) job->progress.on_terminal = false;
    session_options options = {.threads = job->options.threads,
                               .progress = {show_bake, &job->progress},
                               .records = job->options.outputs[RUN_REPLAY] != NULL,
                               .plays_solution = job->options.plays_solution,
                               .portable = job->options.portable};
    job->play = session_create(job->plan, &options, error);
    if (!job->play) return false;
    if (job->options.outputs[RUN_TRACE]) {
        job->trace = trace_create(&job->outputs[RUN_TRACE], error);
        if (!job->trace) return false;
    }
    if (!job->options.outputs[RUN_SCREENSHOT] && !job->options.outputs[RUN_GIF]) return true;
    job->picture = game_picture_create(job->play, error);
    const float *view = job->options.view;
    if (job->picture)
        game_picture_look_at(job->picture, (muster_vec){view[0], view[1]}, (muster_vec){view[2], view[3]});
    return job->picture != NULL;
}

static bool keep_score(run *job, double milliseconds) {
    if (!job->options.outputs[RUN_REPORT] && !expect_has_limits(&job->plan->expect)) return true;
    const muster_world *world = session_world(job->play);
    muster_bodies bodies = muster_inspect_bodies(world);
    return scorecard_observe(&job->card, &bodies, session_departed_count(job->play), muster_tick(world),
                             milliseconds);
}

static bool step(run *job, problem *error) {
    double began = clock_milliseconds(CLOCK_KIND_WALL);
    if (!session_step(job->play, error)) return false;
    double took = clock_milliseconds(CLOCK_KIND_WALL) - began;
    if (!step_timer_add(&job->timer, took) || !keep_score(job, took)) return FAIL_NO_MEMORY(error);
    if (job->picture) game_picture_observe(job->picture);
    return true;
}

// The last frame stays a while, and ends the file.
static bool film(run *job, uint32_t tick, bool is_last, problem *error) {
    const run_options *options = &job->options;
    if (tick < options->gif_from_tick) return !is_last || FAIL(error, "the run ends before --gif-from");
    if (!is_last && (tick - options->gif_from_tick) % (GIF_TICKS_A_FRAME * options->gif_speed)) return true;
    int width, height;
    const uint32_t *pixels = game_picture_frame(job->picture, &width, &height, error);
    if (pixels && !job->gif) job->gif = gif_begin(job->outputs[RUN_GIF].stream, width, height, error);
    if (!pixels || !job->gif ||
        !gif_add_frame(job->gif, pixels, is_last ? GIF_LAST_FRAME_HUNDREDTHS : GIF_FRAME_HUNDREDTHS, error))
        return false;
    if (!is_last) return true;
    bool ended = gif_end(job->gif, error);
    job->gif = NULL;
    return ended;
}

static bool play_to_the_end(run *job, problem *error) {
    const run_options *options = &job->options;
    const muster_world *world = session_world(job->play);
    uint32_t most_ticks = options->has_ticks ? options->ticks : job->plan->duration_ticks;
    for (;;) {
        uint32_t tick = muster_tick(world);
        bool is_last = options->has_ticks ? tick == options->ticks : session_is_over(job->play);
        bool is_traced = job->trace && (is_last || tick % options->trace_every == 0);
        if (is_traced && !trace_write(job->trace, world, error)) return false;
        if (options->outputs[RUN_GIF] && !film(job, tick, is_last, error))
            return FAIL(error, "%s: %s", options->outputs[RUN_GIF], error->text);
        if (interrupt_is_pending()) return FAIL(error, "interrupted");
        if (is_last) return true;
        if (!step(job, error)) return false;
        progress_line_show(&job->progress, "Running", (double)tick / most_ticks);
    }
}

static reported_order read_order(const void *play, uint32_t index) {
    formation_record formation = session_formation(play, index);
    order_terms terms = session_order_terms(play, index);
    return (reported_order){session_order(play, index),
                            session_endings(play, index),
                            formation,
                            session_layout_name_of(play, formation.last.layout),
                            terms.reach,
                            terms.within,
                            terms.purpose};
}

static bool write_report(run *job, problem *error) {
    run_report report = {.name = job->plan->name,
                         .world = session_world(job->play),
                         .fight = session_battle(job->play),
                         .contest = session_match(job->play),
                         .hash = session_hash(job->play),
                         .read_order = read_order,
                         .source = job->play,
                         .order_count = session_order_count(job->play),
                         .rest_tick = session_rest_tick(job->play),
                         .unmet = job->judged ? &job->unmet : NULL,
                         .result = scorecard_read(&job->card, UINT32_MAX),
                         .step_ms = step_timer_summarise(&job->timer)};
    report.result.battle = session_battle_score(job->play);
    goal_standing goals = goals_read(job->play);
    if (job->plan->goals.given)
        report.goals = (reported_goals){goal_outcome_name(goals.outcome),
                                        goals.stars,
                                        goals.step,
                                        goals.orders,
                                        goals.tick,
                                        goals.losses};
    return report_write(&job->outputs[RUN_REPORT], &report, error);
}

// No file is replaced until all of them are known to be whole.
static bool write_outputs(run *job, problem *error) {
    output_file *outputs = job->outputs;
    if (job->options.outputs[RUN_SCREENSHOT] &&
        !game_picture_write(job->picture, outputs[RUN_SCREENSHOT].stream, error)) {
        problem_prefix(error, job->options.outputs[RUN_SCREENSHOT]);
        return false;
    }
    if (job->options.outputs[RUN_REPLAY] &&
        !session_write_replay(job->play, outputs[RUN_REPLAY].stream, error)) {
        problem_prefix(error, job->options.outputs[RUN_REPLAY]);
        return false;
    }
    if (!output_finish(&outputs[RUN_SCREENSHOT], error) || !output_finish(&outputs[RUN_REPLAY], error) ||
        !output_finish(&outputs[RUN_GIF], error) || !output_finish(&outputs[RUN_TRACE], error))
        return false;
    if (job->options.outputs[RUN_REPORT] && !write_report(job, error)) return false;
    for (int i = 0; i < RUN_OUTPUT_COUNT; i++) {
        if (!output_commit(&outputs[i], error)) return false;
    }
    return true;
}

static bool perform(run *job, problem *error) {
    if (!load(job, error) || !open_outputs(job, error) || !start(job, error) ||
        !play_to_the_end(job, error)) {
        return false;
    }
    job->judged = job->plan->expect.given && !job->options.skip_expect;
    if (job->judged) {
        score result = scorecard_read(&job->card, UINT32_MAX);
        expect_judge(job->play, &job->unmet);
        expect_judge_score(&job->plan->expect, &result, &job->unmet);
    }
    return write_outputs(job, error);
}

static void print_summary(const run *job) {
    const muster_world *world = session_world(job->play);
    uint32_t ticks = muster_tick(world), units = muster_unit_count(world);
    problem states = {""};
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        uint32_t count = muster_state_count(world, state);
        if (count) problem_set(&states, "%s, %u %s", states.text, count, muster_state_name(state));
    }
    battle_score fought = session_battle_score(job->play);
    if (fought.is_battle)
        problem_set(&states, "%s; losses %u to %u", states.text, fought.losses, fought.enemy_losses);
    if (fought.has_winner) problem_set(&states, "%s, team %u wins", states.text, fought.winner);
    const match *contest = session_match(job->play);
    if (contest && contest->verdict.is_over && contest->verdict.cause)
        problem_set(&states, "%s: %s", states.text, contest->verdict.cause);
    if (job->plan->goals.given) problem_set(&states, "%s; %s", states.text, goals_summary(job->play).text);
    const char *verdict = !job->judged ? "" : job->unmet.count ? "; expect failed" : "; expect met";
    if (job->plan->replay.hash_count)
        verdict = session_divergence(job->play) ? "; diverged" : job->judged ? verdict : "; as recorded";
    console_line(job->streams_output ? stderr : stdout, "%s: %u tick%s (%.2f s), %u unit%s%s%s",
                 job->plan->name, ticks, plural(ticks), (double)ticks / MUSTER_TICKS_PER_SECOND, units,
                 plural(units), states.text, verdict);
}

static void tell_divergence(const session *play) {
    const problem *divergence = session_divergence(play);
    if (session_divergence_is_a_fault(play))
        console_error(divergence);
    else if (divergence)
        console_line(stderr, "muster: warning: %s", divergence->text);
}

static int conclude(const run *job) {
    if (!job->options.quiet) print_summary(job);
    console_problems(job->plan->path, &job->unmet);
    return job->unmet.count || session_divergence_is_a_fault(job->play) ? EXIT_UNMET : EXIT_DONE;
}

static void release(run *job) {
    step_timer_free(&job->timer);
    gif_end(job->gif, &(problem){""}); // one that is still open is discarded
    scorecard_free(&job->card);
    game_picture_destroy(job->picture);
    trace_destroy(job->trace);
    for (int i = 0; i < RUN_OUTPUT_COUNT; i++) output_discard(&job->outputs[i]);
    session_destroy(job->play);
    scenario_free(job->plan);
    free(job->options.settings);
    map_choice_free(&job->options.map);
}

int command_run(int argument_count, char **arguments) {
    run job = {0};
    int status;
    if (run_options_parse(&job.options, argument_count, arguments, &status)) {
        problem error;
        bool done = perform(&job, &error);
        progress_line_clear(&job.progress);
        if (job.play) console_problems("warning", session_warnings(job.play));
        if (job.play) tell_divergence(job.play);
        if (done)
            status = conclude(&job);
        else
            status = interrupt_is_pending() ? EXIT_BAD_INPUT : console_error(&error);
    }
    release(&job);
    interrupt_deliver();
    return status;
}
