// Editing what makes a scenario a level: its steps, regions, hazards and rules.
#ifndef GAME_EDITOR_LEVEL_H
#define GAME_EDITOR_LEVEL_H

#include "game/editor/fields.h"
#include "game/editor/goal_tree.h"
#include "play/solution.h"

// level_edits.c: what the panel's buttons ask for.
void level_choose_step(editor *ed, int step);
void level_add_step(editor *ed, int unused);
void level_move_step(editor *ed, int direction);
void level_delete_step(editor *ed, int unused);
void level_fold_conditions(editor *ed, int owner);
void level_choose_goal(editor *ed, int index);
void level_move_goal(editor *ed, int step);
void level_choose_hazard(editor *ed, int index);
void level_add_guard(editor *ed, int group);
void level_drop_goals(editor *ed, int unused);
void level_toggle_scored(editor *ed, int unused);

// The step that is being edited is one that exists, and that of the selected region.
void level_follow_selection(editor *ed);

// Selects it alone, and brings it into view.
void level_show_item(editor *ed, item thing);
void level_show_place(editor *ed, vec place);

// battle_goals.c
void level_toggle_defeat(editor *ed, int unused);
void level_keep_defeat_to(editor *ed,
                          const char *key); // which was just set: it has groups or a team, not both
void level_open_ward(editor *ed, int index);
void level_drop_ward(editor *ed, int unused);
bool level_is_usually_players(const editor *ed, int group); // while the goals name no player

// level_mending.c. Before a commit, it takes out of the goals what the edit has left empty or has removed.
// It returns what the designer should be told of that, or an empty text.
problem level_mend(draft *work);

// Puts a refusal that speaks of a file's keys in the panel's words, where the panel can cause it.
void level_explain(problem *refusal);

// playtest.c
void playtest_return(editor *ed); // from playing the draft
void playtest_forget(editor *ed);
void playtest_keep_win(editor *ed, int unused);
bool playtest_suggest(const editor *ed, suggested_pars *suggested); // false without a solution that wins
void playtest_take_pars(editor *ed, int unused);
void playtest_take_limits(editor *ed, int unused);
void playtest_drop_solution(editor *ed, int unused);

// findings.c
void findings_follow(editor *ed); // once a frame
void findings_fold(editor *ed, int unused);
void findings_go_to(editor *ed, int index);
box findings_area(const editor *ed); // at the bottom of the side; it has no height without goals
void findings_draw(const editor *ed);
void findings_draw_marks(const editor *ed, const scene *view);

// level_drawing.c: their labels.
phrase level_goal_text(const scenario *plan, const goal_region *region);
phrase level_hazard_text(const scenario *plan, const goal_hazard *hazard);

// level_fields.c: for the table of fields.
cJSON *level_holder(const editor *ed, int owner, bool makes);
bool level_shows_field(const editor *ed, const field *row);
bool level_are_guards_chosen(const editor *ed); // all that is selected is hazards that are groups
bool level_is_guard(const editor *ed, int group);
bool level_may_guard(const editor *ed, int group); // it is none yet, and the player has another

const char *level_group_word(const editor *ed, int choice);
const char *level_door_word(const editor *ed, int choice);
const char *level_mode_word(const editor *ed, int choice);
const char *level_use_word(const editor *ed, int choice);
const char *level_result_word(const editor *ed, int choice);
const char *level_formation_word(const editor *ed, int choice);
const char *level_allocation_word(const editor *ed, int choice);
const char *level_truth_word(const editor *ed, int choice);
bool level_always(const editor *ed, int choice);
bool level_is_lesson(const editor *ed, int choice);
bool level_is_players(const editor *ed, int group);

#endif
