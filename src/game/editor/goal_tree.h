// Where the parts of a level's goals are, in the scenario and in the tree.
#ifndef GAME_EDITOR_GOAL_TREE_H
#define GAME_EDITOR_GOAL_TREE_H

#include "files/scenario/scenario.h"
#include "game/editor/tree.h"

// The regions of all steps are numbered as one list.
typedef struct step_goal {
    uint32_t step;
    const goal_region *region;
} step_goal;

uint32_t goal_count(const scenario_goals *goals);
uint32_t goals_before(const scenario_goals *goals, uint32_t step);
step_goal goal_at(const scenario_goals *goals, uint32_t index);

// Its ground, or its range round the first of its units.
muster_shape hazard_shape(const scenario *plan, const goal_hazard *hazard);

// With `makes`, a scenario that has no goals gets those of a challenge, with one blank step.
cJSON *tree_goals(cJSON *root, bool makes);
cJSON *tree_steps(cJSON *root); // NULL if there are no goals
cJSON *tree_step(cJSON *root, uint32_t step, bool makes);

// Returns the step of a region, and turns its index into the one in that step.
uint32_t tree_find_goal(cJSON *root, uint32_t *index);

// A step that asks for nothing yet, in the one form that files allow; and two pars that any win meets.
cJSON *tree_blank_step(void);
cJSON *tree_blank_pars(void);

#endif
