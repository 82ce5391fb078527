// Takes a win of the draft as its solution, and the pars that suit it.
#include "game/editor/level.h"
#include "platform/memory_stream.h"
#include "play/solution.h"
#include "play/what_if.h"

#include <stdlib.h>
#include <string.h>

void playtest_forget(editor *ed) {
    cJSON_Delete(ed->win.orders);
    ed->win = (playtest_win){0};
}

bool editor_is_testing(const editor *ed, const scenario *plan) {
    return plan->text && ed->work.text && strcmp(plan->text, ed->work.text) == 0;
}

void editor_note_ending(editor *ed, const session *play) {
    goal_standing standing = goals_read(play);
    if (standing.outcome != GOALS_WON || !editor_is_testing(ed, session_scenario(play)) ||
        session_practice(play) == PRACTICE_SOLUTION)
        return;
    memory_stream text;
    problem error;
    if (!feedback_check_memory(ed->feedback, memory_stream_open(&text))) return;
    bool is_written = solution_write(play, text.stream, &error);
    if (!feedback_check_memory(ed->feedback, memory_stream_close(&text))) return;
    cJSON *orders = is_written ? cJSON_Parse(text.bytes) : NULL;
    free(text.bytes);
    if (!is_written) {
        feedback_tell(ed->feedback, NOTICE_WARNING, "This win cannot be the solution: %s.", error.text);
    } else if (orders && !orders->child) {
        feedback_tell(ed->feedback, NOTICE_WARNING,
                      "The level was won without an order, so it has no solution to record.");
        cJSON_Delete(orders);
    } else if (feedback_check_memory(ed->feedback, orders != NULL)) {
        playtest_forget(ed);
        ed->win = (playtest_win){orders, standing, .is_new = true};
        feedback_log(ed->feedback, "recorded a win");
    }
}

void playtest_keep_win(editor *ed, int unused) {
    (void)unused;
    if (!ed->win.orders || !ed->work.plan->goals.given) return;
    tree_set(tree_goals(ed->work.root, false), "solution", cJSON_Duplicate(ed->win.orders, true));
    if (!editor_commit(ed, "recorded the solution") || ed->work.plan->goals.solution_count == 0) return;
    // It has just been seen to win, so pars can be offered before its trial ends.
    checks_forget(&ed->checks);
    ed->checks.verdict = SOLUTION_WINS;
    ed->checks.standing = ed->win.standing;
    playtest_forget(ed);
}

// A solution that still wins is replaced only at the designer's word.
void playtest_return(editor *ed) {
    if (!ed->win.is_new) return;
    ed->win.is_new = false;
    if (ed->work.plan->goals.solution_count == 0 || ed->checks.verdict == SOLUTION_LOSES)
        playtest_keep_win(ed, 0);
    edit_run(ed, (action_request){EDIT_USE_SELECT, 0});
    panel_choose_tab(ed, PANEL_STARS);
}

bool playtest_suggest(const editor *ed, suggested_pars *suggested) {
    *suggested = solution_suggest_pars(ed->checks.standing.tick, ed->checks.standing.orders);
    if (scenario_is_battle(ed->work.plan)) solution_suggest_losses(suggested, ed->checks.standing.losses);
    return ed->checks.verdict == SOLUTION_WINS && ed->work.plan->goals.is_scored &&
           ed->work.plan->goals.solution_count > 0;
}

static void set_count(cJSON *holder, const char *key, uint32_t most) {
    tree_set(holder, key, most == GOALS_NO_LIMIT ? NULL : cJSON_CreateNumber(most));
}

static void set_bounds(cJSON *holder, const char *time_key, const char *orders_key, goal_bounds bounds) {
    tree_set(holder, time_key,
             bounds.ticks == GOALS_NO_LIMIT
                 ? NULL
                 : cJSON_CreateNumber((double)bounds.ticks / MUSTER_TICKS_PER_SECOND));
    set_count(holder, orders_key, bounds.orders);
}

void playtest_take_pars(editor *ed, int unused) {
    (void)unused;
    suggested_pars suggested;
    if (!playtest_suggest(ed, &suggested)) return;
    for (int i = 0; i < COUNT_OF(suggested.pars); i++) {
        set_bounds(level_holder(ed, OF_SECOND_STAR + i, false), "time", "orders", suggested.pars[i]);
        set_count(level_holder(ed, OF_SECOND_STAR + i, false), "losses", suggested.loss_pars[i]);
    }
    editor_commit(ed, "took the pars");
}

void playtest_take_limits(editor *ed, int unused) {
    (void)unused;
    suggested_pars suggested;
    if (!playtest_suggest(ed, &suggested)) return;
    set_bounds(level_holder(ed, OF_GOALS, false), "time_limit", "order_limit", suggested.limits);
    set_count(level_holder(ed, OF_GOALS, false), "loss_limit", suggested.loss_limit);
    editor_commit(ed, "took the limits");
}

void playtest_drop_solution(editor *ed, int unused) {
    (void)unused;
    tree_set(tree_goals(ed->work.root, false), "solution", NULL);
    editor_commit(ed, "removed the solution");
}
