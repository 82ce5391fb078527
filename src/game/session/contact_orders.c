// Turns clicks on enemies, walls and rings into orders.
#include "game/session/contact_orders.h"

#include "game/session/allegiance.h"
#include "game/session/attack_orders.h"
#include "game/session/orders.h"
#include "game/view/features.h"
#include "game/view/walls.h"

#define SQUAD_REACH 3.0F // friends stand together within this many times the distance at which they touch

// All zeros if there is no such unit.
static muster_unit_info read_unit(const command_state *commander, muster_unit_id id) {
    muster_unit_info unit;
    return muster_unit_read(runs_world(commander->runs), id, &unit) == MUSTER_OK ? unit
                                                                                 : (muster_unit_info){0};
}

static muster_unit_info first_chosen(const command_state *commander) {
    return read_unit(commander, commander->chosen.count ? commander->chosen.units[0] : (muster_unit_id){0});
}

bool is_enemy(const command_state *commander, muster_unit_id unit) {
    return commander->chosen.count > 0 && muster_unit_exists(runs_world(commander->runs), unit) &&
           read_unit(commander, unit).team != first_chosen(commander).team;
}

static bool is_on_the_move(muster_state state) {
    return state == MUSTER_PLANNING || state == MUSTER_MOVING || state == MUSTER_QUEUED ||
           state == MUSTER_JUMPING;
}

// The selection is no company: it may be the unit's escort.
static bool stands_alone(const command_state *commander, muster_unit_id id, const muster_unit_info *unit) {
    muster_bodies bodies = stage_bodies(runs_shown(commander->runs));
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.id[row].serial && bodies.id[row].serial != id.serial && bodies.team[row] == unit->team &&
            vec_distance(bodies.position[row], unit->position) <
                SQUAD_REACH * (bodies.radius[row] + unit->radius) &&
            !selection_has(&commander->chosen, bodies.id[row]))
            return false;
    return true;
}

unit_offer offer_for_unit(const command_state *commander, muster_unit_id unit) {
    const session *play = runs_play(commander->runs);
    if (commander->chosen.count == 0 || !muster_unit_exists(session_world(play), unit) ||
        !takes_orders(play, commander->chosen.units[0]))
        return OFFER_NONE;
    if (is_enemy(commander, unit)) return can_attack(commander, unit) ? OFFER_ATTACK : OFFER_APPROACH;
    muster_unit_info info = read_unit(commander, unit);
    return is_on_the_move(info.state) || stands_alone(commander, unit, &info) ? OFFER_FOLLOW : OFFER_MOVE;
}

// One that flies over the house is simply sent there.
muster_wall_id house_to_approach(const command_state *commander, vec place) {
    const muster_wall_id none = {0};
    if (commander->chosen.count == 0 || door_at(runs_play(commander->runs), place, 0) >= 0) return none;
    muster_wall_id wall = wall_at(runs_play(commander->runs), place, STYLES_ROOFED);
    const muster_world *world = runs_world(commander->runs);
    return wall.serial && !muster_inspect_type_passes(world, first_chosen(commander).type,
                                                      muster_inspect_wall_kind(world, wall))
               ? wall
               : none;
}

// ---- Targets ------------------------------------------------------------------------------------------

phrase scope_words(const command_state *commander, muster_unit_id clicked, target_scope scope) {
    muster_unit_info unit = read_unit(commander, clicked);
    const char *group = session_group_name(runs_play(commander->runs), unit.tag);
    if (scope == SCOPE_TEAM) return phrase_of("team %u", unit.team);
    return phrase_of("%.40s", scope == SCOPE_UNIT ? "it" : *group ? group : "its group");
}

// A group may have units of several teams, as the one with no name often has.
static bool add_group(const command_state *commander, uint32_t group, uint32_t team, selection *targets) {
    uint32_t count = 0;
    const muster_unit_id *units = session_group_units(runs_play(commander->runs), group, &count);
    for (uint32_t i = 0; i < count; i++)
        if (read_unit(commander, units[i]).team == team && !selection_add(targets, units[i])) return false;
    return true;
}

void contact_aim_again(command_state *commander, const order_terms *terms, muster_command *command,
                       selection *targets) {
    command->verb = MUSTER_DO_APPROACH;
    command->target = terms->target;
    command->team = terms->team;
    command->wall = terms->walls[0];
    command->reach = terms->reach;
    command->purpose = terms->purpose;
    if (terms->target != MUSTER_TARGET_UNITS) return;
    if (terms->target_count != 1 && terms->target_group)
        feedback_check_memory(commander->feedback,
                              add_group(commander, terms->target_group - 1, terms->team, targets));
    else if (muster_unit_exists(runs_world(commander->runs), terms->first_target))
        feedback_check_memory(commander->feedback, selection_add(targets, terms->first_target));
    command->targets = targets->units;
    command->target_count = targets->count;
}

// ---- Orders -------------------------------------------------------------------------------------------

static void approach(command_state *commander, order_terms terms, vec place) {
    muster_command command = muster_command_default(MUSTER_DO_APPROACH);
    selection targets = {0};
    terms.reach = option_value(&commander->options, OPTION_REACH);
    contact_aim_again(commander, &terms, &command, &targets);
    order_send_selection(commander, command, place, commander->input->shift_is_down);
    selection_free(&targets);
}

void order_approach_unit(command_state *commander, muster_unit_id clicked, target_scope scope) {
    muster_unit_info unit = read_unit(commander, clicked);
    approach(commander,
             (order_terms){.target = scope == SCOPE_TEAM ? MUSTER_TARGET_TEAM : MUSTER_TARGET_UNITS,
                           .team = unit.team,
                           .first_target = clicked,
                           .target_group = scope == SCOPE_GROUP ? unit.tag + 1 : 0},
             unit.position);
}

void order_approach_wall(command_state *commander, muster_wall_id wall, vec place) {
    approach(commander, (order_terms){.target = MUSTER_TARGET_WALL, .walls = {wall}}, place);
}

void order_shuttle(command_state *commander, const muster_wall_id *stops, uint32_t count, vec place) {
    muster_command command = muster_command_default(MUSTER_DO_SHUTTLE);
    command.walls = stops;
    command.wall_count = count;
    command.reach = option_value(&commander->options, OPTION_REACH);
    command.seconds = option_value(&commander->options, OPTION_PAUSE);
    order_send_selection(commander, command, place, false);
}

void order_within(command_state *commander, vec place, float within) {
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.within = within;
    command.then = (muster_then)commander->options.steps[OPTION_THEN];
    order_send_selection(commander, command, place, commander->input->shift_is_down);
}

// ---- Options ------------------------------------------------------------------------------------------

int option_count_here(const run_state *runs, option_id id) {
    return id == OPTION_WALL_KIND ? (int)runs->plan->map.kind_names.count + 1 : option_step_count(id);
}

const char *option_label(const run_state *runs, option_id id, int step) {
    return id == OPTION_WALL_KIND ? map_kind_name(&runs->plan->map, (uint32_t)step)
                                  : OPTIONS[id].steps[step].label;
}

// The speed is the selection's own, and a script may have set one between two steps.
int option_present(const command_state *commander, option_id id) {
    int count = option_count_here(commander->runs, id), nearest = 0;
    if (id != OPTION_SPEED) return commander->options.steps[id] < count ? commander->options.steps[id] : 0;
    float factor = first_chosen(commander).speed_factor;
    const option_step *steps = OPTIONS[id].steps;
    for (int step = 1; step < count; step++)
        if (fabsf(steps[step].value - factor) < fabsf(steps[nearest].value - factor)) nearest = step;
    return nearest;
}

void option_choose(command_state *commander, int choice) {
    option_id id = (option_id)(choice % OPTION_COUNT);
    int step = choice / OPTION_COUNT;
    if (choice < 0 || step >= option_count_here(commander->runs, id)) return;
    commander->options.steps[id] = step;
    feedback_log(commander->feedback, "option %s %s", OPTIONS[id].name,
                 option_label(commander->runs, id, step));
    if (id != OPTION_SPEED) return;
    muster_command command = muster_command_default(MUSTER_DO_SET_SPEED);
    command.value =
        round((double)option_value(&commander->options, id) * 100) / 100; // as a file would have it
    order_selection(commander, command);
}
