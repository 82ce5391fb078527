// Playing a scenario: making its world, noting its commands, and watching for the end.
#include "play/session_state.h"

#include <stdlib.h>

enum { QUIET_TICKS = 2 * MUSTER_TICKS_PER_SECOND };
enum { BUILT_IN_LAYOUTS = MUSTER_LAYOUT_FIRST_DEFINED - MUSTER_LAYOUT_LINE };

// ---- Commands -----------------------------------------------------------------------------------------

// Whatever must be noted afterwards gets its memory first, so that the world never changes unrecorded.
static bool reserve_for(session *play, const muster_command *command, problem *error) {
    if (command->verb != MUSTER_DO_SPAWN)
        return order_history_reserve(&play->orders) || FAIL_NO_MEMORY(error);
    const muster_block *block = &command->block;
    if (block->tag >= session_group_count(play)) return FAIL(error, "there is no group %u", block->tag);
    if (block->count > MUSTER_MAX_UNITS) return true; // the world refuses it, and names the limit
    return unit_list_reserve(&play->names.groups[block->tag].units, block->count) || FAIL_NO_MEMORY(error);
}

bool session_apply(session *play, const muster_command *command, muster_outcome *outcome, problem *error) {
    if (!goals_admit(play, command, error)) return false; // first, so that a refusal forgets no future
    timeline_branch(play);
    return session_apply_as(play, command, NULL, 0, outcome, error);
}

bool session_apply_as(session *play, const muster_command *command, const char *name, uint32_t door,
                      muster_outcome *outcome, problem *error) {
    bool counts = play->counts_as_order;
    play->counts_as_order = false;
    if (!reserve_for(play, command, error)) return false;
    bool is_new = !play->past.is_past;
    if (is_new && !recorder_prepare(&play->record, command, name)) return FAIL_NO_MEMORY(error);
    if (command->verb == MUSTER_DO_REMOVE)
        roster_mark(&play->names, play->world, command->units, command->unit_count);
    muster_outcome result = {0};
    muster_error refusal;
    bool applied = muster_apply(play->world, command, &result, &refusal) == MUSTER_OK;
    if (is_new) recorder_settle(&play->record, applied, muster_tick(play->world), door, counts);
    if (!applied) return FAIL(error, "%s", refusal.message);
    if (command->verb == MUSTER_DO_SPAWN) {
        roster_enlist(&play->names, command->block.tag, result.first_unit, command->block.count);
        play->clock.displaced += result.displaced;
        play->clock.units_created += command->block.count;
    }
    if (command->verb == MUSTER_DO_REMOVE) roster_prune(&play->names, play->world);
    if (result.order.serial) order_history_add(&play->orders, play->world, result.order);
    play->clock.busy_tick = muster_tick(play->world);
    play->clock.goals.orders += counts;
    if (counts && result.order.serial) play->clock.goals.latest_order = result.order;
    if (is_new) timeline_note_command(play, command, &result);
    if (outcome) *outcome = result;
    if (play->listener.hear) play->listener.hear(play->listener.context, command);
    return true;
}

void session_listen(session *play, session_listener listener) {
    play->listener = listener;
}

// ---- Time ---------------------------------------------------------------------------------------------

static void watch_states(session *play) {
    uint32_t tick = muster_tick(play->world);
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        uint32_t count = muster_state_count(play->world, state);
        if (count != play->clock.state_count[state]) play->clock.steady_tick[state] = tick;
        play->clock.state_count[state] = count;
        if (count > 0 && muster_state_is_active(state)) {
            play->clock.busy_tick = tick;
            play->clock.rest_tick = tick + 1;
        }
    }
}

bool session_step(session *play, problem *error) {
    const scenario *plan = play->plan;
    uint32_t tick = muster_tick(play->world);
    bool is_past = play->past.is_past;
    if (!(is_past ? timeline_apply_due : script_apply_due)(play, error)) return false;
    bool stepped = muster_step(play->world) == MUSTER_OK;
    if (!is_past) {
        replay_watch_tick(&play->watch, plan, play->world);
        stepped &= recorder_note_tick(&play->record, play->world);
    }
    if (!order_history_update(&play->orders, play->world) || !stepped)
        return FAIL(error, "%s: tick %u: out of memory", plan->path, tick);
    watch_states(play);
    goals_judge(play);
    if (is_past) return timeline_catch_up(play, error);
    timeline_note_tick(play);
    return true;
}

bool session_is_over(const session *play) {
    uint32_t tick = muster_tick(play->world);
    const goal_standing *goals = &play->clock.goals;
    if (tick >= play->plan->duration_ticks || goals->outcome != GOALS_OPEN) return true;
    if (goals->held_ticks ||
        (play->plays_solution && play->next_of_solution < play->plan->goals.solution_count))
        return false;
    return !play->watch.is_on && !play->past.is_past && play->next_event == play->plan->event_count &&
           tick >= play->clock.busy_tick + QUIET_TICKS;
}

uint32_t session_rest_tick(const session *play) {
    return play->clock.rest_tick;
}

uint32_t session_steady_tick(const session *play, muster_state state) {
    return play->clock.steady_tick[state];
}

// ---- Making one ---------------------------------------------------------------------------------------

static bool make_world(session *play, const session_options *options, problem *error) {
    const map_data *map = &play->plan->map;
    muster_world_def def = map_ground_def(map);
    def.links = map->links;
    def.link_count = map->link_count;
    def.zones = map->zones;
    def.zone_count = map->zone_count;
    if (options && options->threads) def.threads = options->threads;
    if (options) {
        def.progress = options->progress;
        def.allocator = options->allocator;
        def.portable = options->portable;
    }
    muster_error refusal;
    play->world = muster_world_create(&def, &refusal);
    if (!play->world) return FAIL(error, "map: %s", refusal.message);
    return door_table_create(&play->doors, play->plan) || FAIL_NO_MEMORY(error);
}

static bool apply_settings(session *play, problem *error) {
    for (uint32_t i = 0; i < play->plan->setting_count; i++) {
        muster_command command = muster_command_default(MUSTER_DO_SET);
        command.setting = play->plan->settings[i].setting;
        command.value = play->plan->settings[i].value;
        if (!session_apply(play, &command, NULL, error)) {
            return FAIL(error, "settings.%s: %s", muster_setting_describe(command.setting)->key, error->text);
        }
    }
    return true;
}

bool session_define_named(session *play, const muster_command *command, const char *name,
                          muster_type_id *type, problem *error) {
    muster_outcome outcome;
    if (!session_apply_as(play, command, name, 0, &outcome, error)) return false;
    if (type) *type = outcome.type;
    return roster_add_type(&play->names, name, outcome.type) || FAIL_NO_MEMORY(error);
}

static bool define_type(session *play, const char *name, const muster_type_def *def, scenario_costs costs,
                        muster_type_id *type, problem *error) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type = *def;
    command.costs = costs.items;
    command.cost_count = costs.count;
    return session_define_named(play, &command, name, type, error);
}

bool session_define_type(session *play, uint32_t index, problem *error) {
    const scenario *plan = play->plan;
    return define_type(play, plan->type_names.names[index], &plan->types[index], plan->costs[index],
                       &play->types[index], error);
}

static bool define_types(session *play, problem *error) {
    const scenario *plan = play->plan;
    play->types = calloc((size_t)plan->type_names.count + 1, sizeof *play->types);
    if (!play->types || !roster_add_type(&play->names, "default", (muster_type_id){0}))
        return FAIL_NO_MEMORY(error);
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    bool is_changed = type_keys_differ(&change.type, &plan->default_type);
    change.type = plan->default_type;
    if (is_changed && !session_apply(play, &change, NULL, error))
        return FAIL(error, "default_type: %s", error->text);
    for (uint32_t i = 0; i < plan->first_types; i++) {
        if (!session_define_type(play, i, error)) {
            return FAIL(error, "types.%s: %s", plan->type_names.names[i], error->text);
        }
    }
    return true;
}

static bool define_layouts(session *play, problem *error) {
    const scenario *plan = play->plan;
    play->layouts = calloc((size_t)plan->layout_names.count + 1, sizeof *play->layouts);
    if (!play->layouts) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < plan->layout_names.count; i++) {
        muster_command command = muster_command_default(MUSTER_DO_DEFINE_LAYOUT);
        command.slots = plan->layouts[i].slots;
        command.slot_count = plan->layouts[i].slot_count;
        muster_outcome outcome;
        if (!session_apply(play, &command, &outcome, error))
            return FAIL(error, "layouts.%.60s: %s", plan->layout_names.names[i], error->text);
        play->layouts[i] = outcome.layout;
    }
    return true;
}

static bool place_units(session *play, problem *error) {
    const scenario *plan = play->plan;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        uint32_t group;
        if (!session_group_add(play, plan->groups.names[i], &group, error)) return false;
    }
    play->displaced_in_block = calloc((size_t)plan->block_count + 1, sizeof *play->displaced_in_block);
    if (!play->displaced_in_block) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < plan->block_count; i++) {
        uint32_t before = play->clock.displaced;
        if (!script_spawn(play, &plan->blocks[i], error)) return FAIL(error, "units[%u]: %s", i, error->text);
        play->displaced_in_block[i] = play->clock.displaced - before;
    }
    return true;
}

static bool begin_checks(session *play, const session_options *options, problem *error) {
    play->record.is_on = options && (options->records || options->rewind_bytes);
    play->past.most_bytes = options ? options->rewind_bytes : 0;
    play->watch.is_on = play->plan->replay.given;
    replay_watch_tick(&play->watch, play->plan, play->world);
    return recorder_note_tick(&play->record, play->world) || FAIL_NO_MEMORY(error);
}

session *session_create(const scenario *plan, const session_options *options, problem *error) {
    session *play = calloc(1, sizeof *play);
    if (!play) {
        problem_set(error, "%s: out of memory", plan->path);
        return NULL;
    }
    play->plan = plan;
    play->is_scripted = true;
    if (make_world(play, options, error) && apply_settings(play, error) && define_types(play, error) &&
        define_layouts(play, error) && place_units(play, error) && begin_checks(play, options, error)) {
        play->is_scripted = false;
        play->plays_solution = options && options->plays_solution;
        watch_states(play);
        timeline_note_tick(play);
        return play;
    }
    problem_prefix(error, plan->path);
    session_destroy(play);
    return NULL;
}

void session_destroy(session *play) {
    if (!play) return;
    free(play->selection.ids);
    free(play->layouts);
    free(play->types);
    timeline_free(&play->past);
    recorder_free(&play->record);
    free(play->displaced_in_block);
    door_table_free(&play->doors);
    order_history_free(&play->orders);
    roster_free(&play->names);
    if (play->world) muster_world_destroy(play->world);
    free(play);
}

// ---- Readings -----------------------------------------------------------------------------------------

const scenario *session_scenario(const session *play) {
    return play->plan;
}

const muster_world *session_world(const session *play) {
    return play->world;
}

uint32_t session_displaced_count(const session *play) {
    return play->clock.displaced;
}

const problem_list *session_warnings(const session *play) {
    return &play->warnings;
}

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

bool session_type_add(session *play, const char *name, const muster_type_def *def, muster_type_id *type,
                      problem *error) {
    if (!goals_admit(play, &(muster_command){.verb = MUSTER_DO_DEFINE_TYPE}, error)) return false;
    timeline_branch(play);
    return define_type(play, name, def, (scenario_costs){0}, type, error);
}

float session_type_cost(const session *play, muster_type_id type, uint32_t area) {
    const scenario *plan = play->plan;
    for (uint32_t i = 0; i < plan->type_names.count; i++) {
        if (!type.serial || play->types[i].serial != type.serial) continue;
        const scenario_costs *costs = &plan->costs[i];
        for (uint32_t k = 0; k < costs->count; k++) {
            if (costs->items[k].kind == plan->map.areas[area].kind) return costs->items[k].cost;
        }
    }
    return plan->map.areas[area].cost;
}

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

uint32_t session_order_count(const session *play) {
    return play->orders.count;
}

muster_order_info session_order(const session *play, uint32_t index) {
    return order_history_read(&play->orders, play->world, index);
}

bool session_order_find(const session *play, muster_order_id order, uint32_t *index) {
    return order_history_find(&play->orders, order, index);
}

formation_record session_formation(const session *play, uint32_t index) {
    return order_history_formation(&play->orders, play->world, index);
}
