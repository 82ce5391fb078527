// A session's groups, types and layouts, and their names.
#include "files/scenario/combat_keys.h"
#include "play/session_state.h"

enum { BUILT_IN_LAYOUTS = MUSTER_LAYOUT_FIRST_DEFINED - MUSTER_LAYOUT_LINE };

// ---- Groups -------------------------------------------------------------------------------------------

uint32_t session_group_count(const session *play) {
    return play->names.group_names.count;
}

const char *session_group_name(const session *play, uint32_t group) {
    return play->names.group_names.names[group];
}

bool session_group_add(session *play, const char *name, uint32_t *group, problem *error) {
    return roster_add_group(&play->names, name, group) || FAIL_NO_MEMORY(error);
}

const muster_unit_id *session_group_units(const session *play, uint32_t group, uint32_t *count) {
    *count = play->names.groups[group].units.count;
    return play->names.groups[group].units.ids;
}

// ---- Types --------------------------------------------------------------------------------------------

uint32_t session_type_count(const session *play) {
    return play->names.type_count;
}

const char *session_type_name(const session *play, uint32_t index) {
    return play->names.types[index].name;
}

muster_type_id session_type_id(const session *play, uint32_t index) {
    return play->names.types[index].id;
}

const char *session_type_name_of(const session *play, muster_type_id type) {
    const char *name = roster_type_name(&play->names, type);
    return name ? name : "unnamed";
}

bool session_arm_type(session *play, muster_type_id type, problem *error) {
    const type_traits *traits = session_type_traits(play, type);
    muster_error refusal;
    return (!type_fights(traits) && traits->combat.sight == 0) ||
           battle_define(play->fight, type, &traits->combat, &refusal) == MUSTER_OK ||
           FAIL(error, "%s", refusal.message);
}

bool session_define_named(session *play, const muster_command *command, const new_type *type,
                          muster_type_id *id, problem *error) {
    muster_outcome outcome;
    if (!session_apply_as(play, command, type, 0, &outcome, error)) return false;
    if (id) *id = outcome.type;
    if (!roster_add_type(&play->names, type->name, outcome.type, type->traits)) return FAIL_NO_MEMORY(error);
    return session_arm_type(play, outcome.type, error);
}

static muster_command definition_of(const muster_type_def *def, const type_traits *traits) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type = *def;
    command.costs = traits->costs;
    command.cost_count = traits->cost_count;
    command.passes = traits->passes;
    command.pass_count = traits->pass_count;
    return command;
}

bool session_define_type(session *play, uint32_t index, problem *error) {
    const scenario *plan = play->plan;
    const type_traits *traits = &plan->traits[index];
    muster_command command = definition_of(&plan->types[index], traits);
    if (!session_define_named(play, &command, &(new_type){plan->type_names.names[index], traits},
                              &play->types[index], error))
        return false;
    command = muster_command_default(MUSTER_DO_SET_FOR_TYPE);
    command.block.type = play->types[index];
    for (uint32_t i = 0; i < traits->setting_count; i++) {
        command.setting = traits->settings[i].setting;
        command.value = traits->settings[i].value;
        if (!session_apply_as(play, &command, NULL, 0, NULL, error)) return false;
    }
    return true;
}

bool session_type_add(session *play, const char *name, const muster_type_def *def, const type_traits *traits,
                      muster_type_id *type, problem *error) {
    muster_command command = definition_of(def, traits);
    new_type added = {name, traits};
    track_entry entry;
    return goals_admit(play, &command, error) && what_if_prepare(play, &command, &added, &entry, error) &&
           what_if_settle(play, &entry, session_define_named(play, &command, &added, type, error));
}

bool session_prepare_type(session *play, const muster_bake_def *type, float *fraction, problem *error) {
    muster_error refusal;
    return muster_bake(play->world, type, fraction, &refusal) == MUSTER_OK ||
           FAIL(error, "%s", refusal.message);
}

const type_traits *session_type_traits(const session *play, muster_type_id type) {
    static const type_traits none = {0};
    return type.serial < play->names.type_count ? &play->names.types[type.serial].traits : &none;
}

float session_type_cost(const session *play, muster_type_id type, uint32_t area) {
    const type_traits *traits = session_type_traits(play, type);
    const muster_area *ground = &play->plan->map.areas[area];
    for (uint32_t i = 0; i < traits->cost_count; i++) {
        if (traits->costs[i].kind == ground->kind) return traits->costs[i].cost;
    }
    return ground->cost;
}

// ---- Layouts ------------------------------------------------------------------------------------------

uint32_t session_layout_count(const session *play) {
    return BUILT_IN_LAYOUTS + play->plan->layout_names.count;
}

const char *session_layout_name_of(const session *play, muster_layout_id layout) {
    if (layout.serial < MUSTER_LAYOUT_FIRST_DEFINED)
        return muster_layout_name(layout.serial ? layout : (muster_layout_id){MUSTER_LAYOUT_BOX});
    for (uint32_t i = 0; i < play->plan->layout_names.count; i++) {
        if (play->layouts[i].serial == layout.serial) return play->plan->layout_names.names[i];
    }
    return "unnamed";
}
