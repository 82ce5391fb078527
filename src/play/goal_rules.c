// What a lesson or a challenge lets the player do while it is open.
#include "play/session_state.h"

static bool is_players(const session *play, uint32_t group) {
    const goal_names *player = &play->plan->goals.player;
    return !player->given || goal_names_have(player, group);
}

bool goals_may_command(const session *play, uint32_t group) {
    return !goals_are_open(play) || is_players(play, group);
}

bool goals_may_work_door(const session *play, uint32_t door) {
    const scenario_goals *goals = &play->plan->goals;
    return !goals_are_open(play) ||
           (goals->doors.given ? goal_names_have(&goals->doors, door) : !goals->is_scored);
}

static bool spend_order(session *play, problem *error) {
    uint32_t limit = play->plan->goals.limits.orders;
    play->counts_as_order = play->clock.goals.orders < limit;
    return play->counts_as_order || FAIL(error, "no orders are left: this level allows %u", limit);
}

bool goals_admit_door(session *play, uint32_t door, problem *error) {
    if (play->is_scripted) return true;
    if (scenario_is_house(play->plan, door))
        return FAIL(error, "\"%.60s\" is a house, and no door", play->plan->doors.names[door]);
    if (!match_admits(play, &(muster_command){.verb = MUSTER_DO_REMOVE_WALL}, error)) return false;
    if (!goals_are_open(play)) return true;
    return goals_may_work_door(play, door) ? spend_order(play, error)
                                           : FAIL(error, "that door is not yours to work");
}

static bool has_mode(muster_verb verb) {
    return verb == MUSTER_DO_MOVE || verb == MUSTER_DO_PATROL || verb == MUSTER_DO_FOLLOW;
}

bool goals_admit(session *play, const muster_command *command, problem *error) {
    if (!match_admits(play, command, error)) return false;
    if (!goals_are_open(play) || play->is_scripted) return true;
    const scenario_goals *goals = &play->plan->goals;
    muster_verb verb = command->verb;
    for (uint32_t i = 0; command->units && i < command->unit_count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(play->world, command->units[i], &unit) == MUSTER_OK &&
            !is_players(play, unit.tag))
            return FAIL(error, "the units of \"%.60s\" are not yours to command",
                        session_group_name(play, unit.tag));
    }
    muster_mode mode = command->mode == MUSTER_MODE_DEFAULT ? muster_world_mode(play->world) : command->mode;
    if ((has_mode(verb) || command->purpose == PURPOSE_ATTACK) && (unsigned)mode < MUSTER_MODE_COUNT &&
        !(goals->modes >> mode & 1))
        return FAIL(error, "this level does not allow %s mode", muster_mode_name(mode));
    // A region that asks for all of a group would be met by taking the stragglers away.
    if (verb == MUSTER_DO_MOVE && command->then == MUSTER_THEN_REMOVE && goals->is_scored)
        return FAIL(error, "in a challenge, units may not leave the world");
    if (match_is_order(verb)) return command->unit_count == 0 || spend_order(play, error);
    bool picks_mode = verb == MUSTER_DO_SET && command->setting == muster_setting_find("mode");
    return picks_mode || !goals->is_scored || FAIL(error, "a challenge is played with orders alone");
}

// A move in another layout than the last order's is how a formation that has halted changes it.
static bool changes_layout(const session *play, const muster_command *command) {
    uint32_t index;
    if (command->verb == MUSTER_DO_LAYOUT) return true;
    if (!has_mode(command->verb) || !command->stance.layout.serial ||
        !session_order_find(play, play->clock.goals.latest_order, &index))
        return false;
    uint32_t before = session_formation(play, index).last.layout.serial;
    return before && before != command->stance.layout.serial;
}

void goals_note_order(session *play, const muster_command *command, muster_order_id order) {
    goal_standing *standing = &play->clock.goals;
    muster_verb verb = command->verb;
    const bool uses[GOAL_USE_COUNT] = {
        [GOAL_USE_ORDER] = true,
        [GOAL_USE_LAYOUT] = changes_layout(play, command),
        [GOAL_USE_FACING] = has_mode(verb) && command->stance.has_facing,
        [GOAL_USE_LINE] = verb == MUSTER_DO_MOVE && command->line_count,
        [GOAL_USE_WAYPOINT] = command->queue,
        [GOAL_USE_PATROL] = verb == MUSTER_DO_PATROL,
        [GOAL_USE_FOLLOW] = verb == MUSTER_DO_FOLLOW,
        [GOAL_USE_HOLD] = verb == MUSTER_DO_HOLD,
        [GOAL_USE_ATTACK] = verb == MUSTER_DO_APPROACH && command->purpose == PURPOSE_ATTACK,
        [GOAL_USE_ATTACK_MOVE] = verb == MUSTER_DO_MOVE && command->purpose == PURPOSE_ATTACK,
        [GOAL_USE_DOOR] = verb == MUSTER_DO_ADD_WALL || verb == MUSTER_DO_REMOVE_WALL,
    };
    for (int use = 0; use < GOAL_USE_COUNT; use++) standing->used |= (uint32_t)uses[use] << use;
    standing->orders++;
    if (order.serial) standing->latest_order = order;
}
