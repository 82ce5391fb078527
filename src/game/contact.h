// The player's orders that end at a unit, a wall or a ring, and the options that they take.
#ifndef GAME_CONTACT_H
#define GAME_CONTACT_H

#include "game/app.h"

// It is of another team than the first selected unit.
bool is_enemy(const app *game, muster_unit_id unit);

// The house or building that a right-click there would approach, or null.
muster_wall_id house_to_approach(const app *game, vec place);

// As the option says, but a lone unit's right-click goes for the very unit that was clicked.
target_scope scope_in_use(const app *game);

// "Reds", "team 1" or "it".
phrase scope_words(const app *game, muster_unit_id clicked);

// Brackets those that the selection would go for, or the wall, and puts a badge beside the pointer.
void draw_unit_offer(const app *game, const scene *view, muster_unit_id clicked);
void draw_wall_offer(const app *game, const scene *view, muster_wall_id wall, const char *how);

void order_approach_unit(app *game, muster_unit_id clicked);
void order_approach_wall(app *game, muster_wall_id wall, vec place);
void order_shuttle(app *game, vec place); // between the options' stops
void order_within(app *game, vec place, float within);

// Gives an approach's targets to a command again. `targets` holds them, and the caller frees it.
void contact_aim_again(app *game, const order_terms *terms, muster_command *command, selection *targets);

// The step that an option is on, its label, and how many it has here.
int option_present(const app *game, option_id id);
const char *option_label(const app *game, option_id id, int step);
int option_count_here(const app *game, option_id id);

// The argument of ACTION_OPTION, and the action.
static inline int option_choice(option_id id, int step) {
    return step * OPTION_COUNT + (int)id;
}
void option_choose(app *game, int choice);

#endif
