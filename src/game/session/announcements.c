// Tells of what a run has done by itself: results of orders, warnings of its script, and the end of a replay.
#include "game/session/split.h"
#include "game/view/order_words.h"

static void log_results(run_state *runs) {
    order_log *orders = &runs_chosen(runs)->past->orders;
    for (uint32_t i = 0; i < orders->count; i++) {
        order_story *story = &orders->stories[i];
        if (story->life.state != story->announced_state)
            feedback_log(runs->feedback, "formation %u %s", story->index + 1,
                         muster_formation_state_name(story->life.state));
        story->announced_state = story->life.state;
        // A formation has arrived once its members are near their slots, and the last may settle later.
        uint32_t arrivals = order_story_arrivals(story);
        bool is_news = story->info.result != story->announced;
        bool has_more = story->info.result == MUSTER_RESULT_ARRIVED && arrivals > story->announced_arrivals;
        if (!is_news && !has_more) continue;
        story->announced_arrivals = arrivals;
        story->announced = story->info.result;
        if (is_news && story->info.result == MUSTER_RESULT_ARRIVED && story->info.verb == MUSTER_DO_MOVE)
            feedback_sound(runs->feedback, CUE_ARRIVAL);
        feedback_log(runs->feedback, "order %u %s: %s, %u of %u arrived", story->index + 1,
                     verb_seeks_contact(story->info.verb)
                         ? order_verb_word(story->info.verb, story->terms.purpose)
                         : muster_mode_name(story->info.mode),
                     muster_result_name(story->info.result),
                     session_arrived_count(runs_play(runs), story->index), story->info.members);
    }
}

// They include the player's own orders that were skipped when they came round again.
static void tell_warnings(run_state *runs, int side) {
    const problem_list *warnings = session_warnings(runs->sides[side].play);
    for (uint32_t *told = &runs->sides[side].past->warnings_told; *told < warnings->count; ++*told)
        feedback_tell(runs->feedback, NOTICE_WARNING, "%s%s",
                      runs_are_split(runs) ? phrase_of("On the %s: ", side_name(side)).text : "",
                      warnings->items[*told].text);
}

static void tell_of_replay(run_state *runs) {
    history *past = runs_chosen(runs)->past;
    const problem *divergence = session_divergence(runs_play(runs));
    bool is_replaying = session_is_replaying(runs_play(runs));
    if (divergence && !past->has_told_divergence) {
        feedback_tell(runs->feedback,
                      session_divergence_is_a_fault(runs_play(runs)) ? NOTICE_ERROR : NOTICE_WARNING, "%s",
                      divergence->text);
        past->has_told_divergence = true;
    }
    if (past->was_replaying && !is_replaying && !divergence)
        feedback_tell(runs->feedback, NOTICE_NEWS, "The replay has ended, just as it was recorded.");
    past->was_replaying = is_replaying;
}

void runs_announce(run_state *runs) {
    log_results(runs);
    for (int side = 0; side < runs->side_count; side++) tell_warnings(runs, side);
    if (!runs_are_split(runs)) tell_of_replay(runs); // a side that is tuned is meant to diverge
}
