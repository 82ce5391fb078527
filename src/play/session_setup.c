// The stages of making a session, up to tick 0, and destroying it.
#include "play/session_state.h"

#include <stdlib.h>

static bool make_world(session *play, const session_options *options, problem *error) {
    const map_data *map = &play->plan->map;
    muster_world_def def = map_ground_def(map);
    def.links = map->links;
    def.link_count = map->link_count;
    def.zones = map->zones;
    def.zone_count = map->zone_count;
    if (options->threads) def.threads = options->threads;
    def.progress = options->progress;
    def.allocator = options->allocator;
    def.portable = options->portable;
    muster_error refusal;
    play->world = muster_world_create(&def, &refusal);
    if (!play->world) return FAIL(error, "map: %s", refusal.message);
    play->fight = battle_create(play->world);
    return (play->fight && door_table_create(&play->doors, play->plan)) || FAIL_NO_MEMORY(error);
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

static bool define_types(session *play, problem *error) {
    const scenario *plan = play->plan;
    play->types = calloc((size_t)plan->type_names.count + 1, sizeof *play->types);
    if (!play->types || !roster_add_type(&play->names, "default", (muster_type_id){0}, &(type_traits){0}))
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

static bool name_groups(session *play, problem *error) {
    const scenario *plan = play->plan;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        uint32_t group;
        if (!session_group_add(play, plan->groups.names[i], &group, error)) return false;
    }
    play->displaced_in_block = calloc((size_t)plan->block_count + 1, sizeof *play->displaced_in_block);
    return play->displaced_in_block || FAIL_NO_MEMORY(error);
}

bool session_set_up_world(session *play, const session_options *options, problem *error) {
    play->is_scripted = true;
    return make_world(play, options, error) && apply_settings(play, error) && define_types(play, error) &&
           define_layouts(play, error) && name_groups(play, error) && session_make_match(play, error);
}

bool session_place_block(session *play, uint32_t block, problem *error) {
    uint32_t before = play->clock.displaced;
    if (!script_spawn(play, &play->plan->blocks[block], error))
        return FAIL(error, "units[%u]: %s", block, error->text);
    play->displaced_in_block[block] = play->clock.displaced - before;
    return true;
}

bool session_begin(session *play, const session_options *options, problem *error) {
    match *contest = play->contest;
    muster_error refusal;
    if (contest && contest->kind->begin && contest->kind->begin(contest, &refusal) != MUSTER_OK)
        return FAIL(error, "%s: %s", contest->kind->name, refusal.message);
    play->record.is_on = options->records || options->rewind_bytes;
    play->past.most_bytes = options->rewind_bytes;
    play->watch.is_on =
        play->plan->replay.given && play->track.count == 0 && play->script_end == play->plan->event_count;
    replay_watch_tick(&play->watch, play);
    if (!recorder_note_tick(&play->record, play)) return FAIL_NO_MEMORY(error);
    play->is_scripted = false;
    play->plays_solution = options->plays_solution;
    session_watch_states(play);
    timeline_note_tick(play);
    what_if_set_up(play);
    return true;
}

void session_destroy(session *play) {
    if (!play) return;
    free(play->selection.ids);
    free(play->targets.ids);
    free(play->layouts);
    free(play->types);
    timeline_free(&play->past);
    recorder_free(&play->record);
    track_free(&play->track);
    free(play->displaced_in_block);
    for (uint32_t i = 0; i < play->resumed_shape_count; i++) free((void *)play->resumed_shapes[i].points);
    free(play->resumed_shapes);
    door_table_free(&play->doors);
    order_history_free(&play->orders);
    roster_free(&play->names);
    if (play->contest) play->contest->kind->destroy(play->contest);
    if (play->fight) battle_destroy(play->fight);
    if (play->world) muster_world_destroy(play->world);
    free(play);
}
