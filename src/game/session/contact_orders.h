// The player's orders that end at a unit, a wall or a ring, and the options that they take.
#ifndef GAME_SESSION_CONTACT_ORDERS_H
#define GAME_SESSION_CONTACT_ORDERS_H

#include "game/session/commander.h"
#include "game/view/scene.h"

// It is of another team than the first selected unit.
bool is_enemy(const command_state *commander, muster_unit_id unit);

// What a right-click on an unselected unit does. A friend is followed only if it is alone or on the move:
// whoever clicks on a standing squad means the place.
unit_offer offer_for_unit(const command_state *commander, muster_unit_id unit);

// The house or building that a right-click there would approach, or null.
muster_wall_id house_to_approach(const command_state *commander, vec place);

// "Reds", "team 1" or "it".
phrase scope_words(const command_state *commander, muster_unit_id clicked, target_scope scope);

void order_approach_unit(command_state *commander, muster_unit_id clicked, target_scope scope);
void order_approach_wall(command_state *commander, muster_wall_id wall, vec place);
void order_shuttle(command_state *commander, const muster_wall_id *stops, uint32_t count, vec place);
void order_within(command_state *commander, vec place, float within);

// Gives an approach's targets to a command again. `targets` holds them, and the caller frees it.
void contact_aim_again(command_state *commander, const order_terms *terms, muster_command *command,
                       selection *targets);

// The step that an option is on, its label, and how many it has here.
int option_present(const command_state *commander, option_id id);
const char *option_label(const run_state *runs, option_id id, int step);
int option_count_here(const run_state *runs, option_id id);

// The argument of ACTION_OPTION, and the action.
static inline int option_choice(option_id id, int step) {
    return step * OPTION_COUNT + (int)id;
}
void option_choose(command_state *commander, int choice);

#endif
