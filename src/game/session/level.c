// Follows the session's judgement of the goals, and keeps the best scores.
#include "game/session/level.h"

#include "game/session/armies.h"
#include "game/session/match_watch.h"
#include "platform/disk.h"
#include "play/goals.h"
#include "play/skirmish_setup.h"

#define WIN_SECONDS 1.5F
#define LOSS_SECONDS 2.5F // there is a reason to read, and a place to find

bool level_is_strict(const run_state *runs) {
    return runs->plan->goals.is_scored && goals_are_open(runs_play(runs));
}

static bool allows_mode(const session *play, muster_mode mode) {
    return !goals_are_open(play) || session_scenario(play)->goals.modes >> mode & 1U;
}

bool level_allows_mode(const run_state *runs, muster_mode mode) {
    return allows_mode(runs_play(runs), mode);
}

muster_mode level_next_mode(const session *play, muster_mode mode, bool is_backwards) {
    const int count = MUSTER_MODE_COUNT - 1;
    int next = (int)mode;
    do next = (next - 1 + (is_backwards ? count - 1 : 1)) % count + 1;
    while (next != (int)mode && !allows_mode(play, (muster_mode)next));
    return (muster_mode)next;
}

// A lesson is there to be learnt, by whatever means.
static practice_cause practice_of(const run_state *runs) {
    practice_cause cause = session_practice(runs_play(runs));
    bool is_own_work = cause == PRACTICE_REWOUND || cause == PRACTICE_TRACK || cause == PRACTICE_TUNED;
    bool is_scored = runs->plan->goals.is_scored || match_is_scored(runs_play(runs));
    return is_own_work && !is_scored ? PRACTICE_NONE : cause;
}

const char *level_practice_words(const run_state *runs) {
    static const char *const WORDS[] = {
        [PRACTICE_NONE] = NULL,
        [PRACTICE_REPLAY] = "This is a replay, so it does not score.",
        [PRACTICE_SOLUTION] = "This is the solution, so it does not score.",
        [PRACTICE_REWOUND] = "A rewound game is practice, and does not score.",
        [PRACTICE_TRACK] = "Orders that play again are practice, and do not score.",
        [PRACTICE_TUNED] = "A tuned game is practice, and does not score.",
    };
    return WORDS[runs->level.practice];
}

void level_begin(run_state *runs) {
    practice_cause practice = practice_of(runs);
    bool is_timed = runs->plan->goals.is_scored || session_fog(runs_play(runs));
    runs->level =
        (level_state){.waits_for_order = is_timed && practice == PRACTICE_NONE, .practice = practice};
    match_watch_begin(runs);
    if (runs->plan->goals.given || runs->plan->skirmish.given)
        runs->clock.paused = runs->level.waits_for_order;
}

void level_note_command(run_state *runs, bool is_order) {
    bool has_begun = runs->plan->skirmish.given ? is_order : goals_read(runs_play(runs)).orders > 0;
    if (runs->level.waits_for_order && has_begun) runs->clock.paused = false;
}

static bool write_replay(const void *play, FILE *stream, problem *error) {
    return session_write_replay(play, stream, error);
}

static void finish(run_state *runs, const goal_standing *standing) {
    problem error;
    runs->level.is_best = false;
    // A draft that is played from the editor has no file to keep a score for.
    bool counts = runs->level.practice == PRACTICE_NONE && disk_has(runs->plan->path);
    if (standing->outcome == GOALS_WON && runs->store && counts &&
        !user_store_offer_score(runs->store, runs->plan->path,
                                (best_score){standing->stars, standing->tick, standing->orders},
                                session_was_resumed(runs_play(runs)) ? NULL : write_replay, runs_play(runs),
                                &runs->level.is_best, &error))
        feedback_tell(runs->feedback, NOTICE_ERROR, "The score is not kept: %s", error.text);
    feedback_sound(runs->feedback, standing->outcome == GOALS_WON ? CUE_VICTORY : CUE_DEFEAT);
    feedback_log(runs->feedback, "goals: %s", goals_summary(runs_play(runs)).text);
    if (standing->outcome != GOALS_WON)
        feedback_tell(runs->feedback, NOTICE_NEWS, "%s.",
                      phrase_capital(goals_summary(runs_play(runs)).text).text);
    // Side by side, each card has its result, and a dialog would hide the run that goes on.
    if (!runs_are_split(runs))
        runs->level.seconds_to_result = standing->outcome == GOALS_WON ? WIN_SECONDS : LOSS_SECONDS;
}

void level_await_result(run_state *runs, float seconds) {
    level_state *level = &runs->level;
    if (level->seconds_to_result <= 0) return;
    level->seconds_to_result = level->has_ended ? level->seconds_to_result - seconds : 0;
    if (level->seconds_to_result > 0 || !level->has_ended) return;
    runs->clock.paused |= session_match(runs_play(runs)) != NULL;
    feedback_log(runs->feedback, "result");
    feedback_post(runs->feedback, NEWS_LEVEL_ENDED);
}

static void watch_practice(run_state *runs) {
    practice_cause before = runs->level.practice;
    runs->level.practice = practice_of(runs);
    if (before != PRACTICE_NONE || runs->level.practice == PRACTICE_NONE) return;
    // A restart keeps the tuning, and so would not help.
    if (runs->level.practice == PRACTICE_TUNED)
        feedback_tell(runs->feedback, NOTICE_NEWS, "%s", level_practice_words(runs));
    else
        feedback_offer(runs->feedback, (action_request){ACTION_RESTART, 1}, "Restart", "%s",
                       level_practice_words(runs));
}

static void watch_match(run_state *runs, bool is_scrubbed) {
    bool has_ended = session_match(runs_play(runs))->verdict.is_over;
    if (!has_ended || !runs->level.has_ended) watch_practice(runs);
    if (!runs->clock.paused) runs->level.waits_for_order = false;
    match_watch_alerts(runs);
    if (has_ended && !runs->level.has_ended) {
        match_watch_take_tally(runs);
        if (!is_scrubbed) match_watch_finish(runs);
        if (!is_scrubbed && !runs_are_split(runs)) runs->level.seconds_to_result = WIN_SECONDS;
    }
    runs->level.has_ended = has_ended;
}

void level_watch(run_state *runs, bool is_scrubbed) {
    if (match_is_scored(runs_play(runs)) && !runs->plan->goals.given) watch_match(runs, is_scrubbed);
    armies_watch(runs, is_scrubbed);
    if (!runs->plan->goals.given) return;
    goal_standing standing = goals_read(runs_play(runs));
    bool has_ended = standing.outcome != GOALS_OPEN;
    if (!has_ended || !runs->level.has_ended) watch_practice(runs);
    if (!runs->clock.paused) runs->level.waits_for_order = false;
    if (standing.step > runs->level.step) feedback_sound(runs->feedback, CUE_ARRIVAL);
    // Dragging the time line past the end is no new end.
    if (has_ended && !runs->level.has_ended && !is_scrubbed) finish(runs, &standing);
    runs->level.has_ended = has_ended;
    runs->level.step = standing.step;
}
