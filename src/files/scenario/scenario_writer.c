// Writing a scenario's head: its map, settings, types, layouts and units. Defaults are left out.
#include "files/scenario/scenario_writer.h"

#include "files/map/document.h"
#include "files/map/map_object.h"
#include "files/scenario/defence_section.h"
#include "files/scenario/skirmish_section.h"

void scenario_write_setting(json_writer *out, const char *key, int setting, double value) {
    const muster_setting_info *info = muster_setting_describe(setting);
    if (info->kind == MUSTER_SETTING_CHOICE)
        json_put_text(out, key, info->choices[(int)value]);
    else if (info->kind == MUSTER_SETTING_SWITCH)
        json_put_switch(out, key, value != 0);
    else
        json_put_double(out, key, value);
}

void scenario_write_type(json_writer *out, const scenario *plan, const muster_type_def *type,
                         const type_traits *traits) {
    const muster_type_def plain = muster_type_def_default();
    for (int key = 0; key < TYPE_KEY_COUNT; key++) {
        if (type_key_get(type, key) != type_key_get(&plain, key)) type_key_write(out, key, type);
    }
    type_traits_write(out, &plan->map, traits);
}

static void write_role(json_writer *out, const scenario *plan, uint32_t role) {
    if (role) json_put_text(out, "role", plan->roles.names[role - 1]);
}

void scenario_write_block(json_writer *out, const played_scenario *played, const muster_block *block) {
    const char *group = played->groups.words[block->tag];
    if (*group) json_put_text(out, "group", group);
    json_put_point(out, "at", block->at);
    if (block->count != 1) json_put_whole(out, "count", block->count);
    if (block->type.serial) json_put_text(out, "type", played->types.words[block->type.serial]);
    if (block->columns) json_put_whole(out, "columns", block->columns);
    if (block->spacing >= 0) json_put_float(out, "spacing", block->spacing);
    if (block->heading != 0) json_put_float(out, "heading", block->heading);
    if (block->team) json_put_whole(out, "team", block->team);
    write_role(out, played->plan, block->role);
    if (block->optional) json_put_switch(out, "optional", true);
    if (block->commander) json_put_switch(out, "commander", true);
}

static void write_settings(json_writer *out, const scenario *plan) {
    if (plan->setting_count == 0) return;
    json_begin(out, "settings", JSON_SHORT_OBJECT);
    for (const scenario_setting *set = plan->settings; set < plan->settings + plan->setting_count; set++)
        scenario_write_setting(out, muster_setting_describe(set->setting)->key, set->setting, set->value);
    json_end(out);
}

static void write_types(json_writer *out, const scenario *plan) {
    const muster_type_def plain = muster_type_def_default();
    if (type_keys_differ(&plan->default_type, &plain)) {
        json_begin(out, "default_type", JSON_SHORT_OBJECT);
        scenario_write_type(out, plan, &plan->default_type, &(type_traits){0});
        json_end(out);
    }
    if (plan->first_types == 0) return;
    json_begin(out, "types", JSON_OBJECT);
    for (uint32_t i = 0; i < plan->first_types; i++) {
        json_begin(out, plan->type_names.names[i], JSON_SHORT_OBJECT);
        scenario_write_type(out, plan, &plan->types[i], &plan->traits[i]);
        json_end(out);
    }
    json_end(out);
}

static void write_layouts(json_writer *out, const scenario *plan) {
    if (plan->layout_names.count == 0) return;
    json_begin(out, "layouts", JSON_OBJECT);
    for (uint32_t i = 0; i < plan->layout_names.count; i++) {
        const scenario_layout *layout = &plan->layouts[i];
        json_begin(out, plan->layout_names.names[i], JSON_LIST);
        for (const muster_slot_def *slot = layout->slots; slot < layout->slots + layout->slot_count; slot++) {
            json_begin(out, NULL, JSON_SHORT_OBJECT);
            json_put_text(out, "id", slot->name);
            json_put_point(out, "at", slot->at);
            write_role(out, plan, slot->role);
            json_end(out);
        }
        json_end(out);
    }
    json_end(out);
}

static void write_units(json_writer *out, const played_scenario *played) {
    json_begin(out, "units", JSON_LIST);
    for (uint32_t i = 0; i < played->plan->block_count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        scenario_write_block(out, played, &played->plan->blocks[i]);
        json_end(out);
    }
    json_end(out);
}

static void write_names(json_writer *out, const char *key, word_list names) {
    json_begin(out, key, JSON_SHORT_LIST);
    for (size_t i = 0; i < names.count; i++) json_put_text(out, NULL, names.words[i]);
    json_end(out);
}

// The goals may name a door that the script had not built by the replay's end.
static void write_what_goals_need(json_writer *out, const played_scenario *played) {
    if (played->plan->doors.count) write_names(out, "doors", name_table_words(&played->plan->doors));
    json_begin(out, "player_orders", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < played->event_count; i++)
        if (played->script[i].counts_as_order) json_put_whole(out, NULL, i);
    json_end(out);
    const scenario_goals *goals = &played->plan->goals;
    if (goals->defeat_count == 0) return;
    json_begin(out, "defeats", JSON_SHORT_LIST);
    for (const goal_step *step = goals->steps; step < goals->steps + goals->step_count; step++)
        if (step->defeat.given) json_put_whole(out, NULL, step->defeat.count);
    json_end(out);
}

// As the scenario's author wrote them, but for the solution. False for want of memory.
static bool write_goals(json_writer *out, const scenario *plan) {
    if (!plan->goals.given || !plan->text) return true;
    document original;
    problem ignored;
    bool is_open = document_open_text(&original, plan->text, plan->path, NULL, &ignored);
    if (is_open) {
        json_node goals = json_member(&original.root, "goals"), solution = json_member(&goals, "solution");
        json_begin(out, "goals", JSON_OBJECT);
        for (json_node member = json_first(&goals); member.item; json_next(&member))
            if (member.item != solution.item) json_put_tree(out, member.key, member.item);
        json_end(out);
    }
    document_close(&original);
    return is_open;
}

static void write_replay(json_writer *out, const played_scenario *played) {
    json_begin(out, "replay", JSON_OBJECT);
    write_names(out, "groups", played->groups);
    write_names(out, "roles", name_table_words(&played->plan->roles));
    const name_table *kinds = &played->plan->map.kind_names;
    if (kinds->count) write_names(out, "kinds", name_table_words(kinds));
    if (played->plan->goals.given) write_what_goals_need(out, played);
    replay_write(out, played->checks);
    json_end(out);
}

static void write_ending(json_writer *out, const played_scenario *played) {
    const scenario_expect *expect = played->expect;
    json_put_rounded(out, "duration", (double)played->ticks / MUSTER_TICKS_PER_SECOND,
                     SCENARIO_TIME_DECIMALS);
    if (!expect) return;
    json_begin(out, "expect", JSON_OBJECT);
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        if (expect->in_state[state] >= 0)
            json_put_whole(out, muster_state_name(state), (uint64_t)expect->in_state[state]);
    }
    if (expect->within >= 0) json_put_double(out, "within", expect->within);
    if (expect->battle.has_winner) json_put_whole(out, "winner", expect->battle.winner);
    json_begin(out, "orders", JSON_LIST);
    for (uint32_t i = 0; i < expect->order_count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_text(out, "result", muster_result_name(expect->orders[i].outcome.result));
        json_put_text(out, "allocation", muster_allocation_name(expect->orders[i].outcome.allocation));
        json_put_switch(out, "short", expect->orders[i].outcome.is_short);
        json_end(out);
    }
    json_end(out);
    json_end(out);
}

// All that other files may have had a say in.
static void write_ground_rules(json_writer *out, const scenario *plan) {
    json_begin(out, NULL, JSON_OBJECT);
    json_put_whole(out, "version", DOCUMENT_VERSION);
    json_put_text(out, "name", plan->name);
    if (*plan->description) json_put_text(out, "description", plan->description);
    json_begin(out, "map", JSON_OBJECT);
    map_object_write(out, &plan->map);
    json_end(out);
    write_settings(out, plan);
    write_types(out, plan);
}

bool scenario_write_alone(FILE *stream, const scenario *plan) {
    static const char *const replaced[] = {DOCUMENT_KEYS,   "map",          "settings",
                                           "settings_file", "default_type", "types"};
    if (!plan->text) {
        map_write(stream, &plan->map, plan->name, plan->description);
        return true;
    }
    document original;
    problem ignored; // it has been read before, so only memory can fail
    bool is_open = document_open_text(&original, plan->text, plan->path, NULL, &ignored) &&
                   defence_section_complete(&original);
    json_writer out = {.stream = stream};
    write_ground_rules(&out, plan);
    for (const cJSON *member = is_open ? original.json->child : NULL; member; member = member->next)
        if (words_find(WORDS(replaced), member->string) < 0) json_put_tree(&out, member->string, member);
    json_end(&out);
    document_close(&original);
    return is_open;
}

static void write_head(json_writer *out, const played_scenario *played) {
    write_ground_rules(out, played->plan);
    write_layouts(out, played->plan);
    write_units(out, played);
    skirmish_section_write(out, played->plan);
    defence_section_write(out, played->plan);
    if (played->plan->is_sandbox) json_put_switch(out, "sandbox", true);
}

bool scenario_write(FILE *stream, const played_scenario *played, problem *error) {
    if (played->ticks > SCENARIO_MAX_TICKS) return FAIL(error, "the run passes the limit of 24 hours");
    json_writer out = {.stream = stream};
    long start = ftell(stream);
    write_head(&out, played);
    if (!scenario_write_script(&out, "script", played, error)) return false;
    if (played->checks && !write_goals(&out, played->plan)) return FAIL_NO_MEMORY(error);
    if (played->checks)
        write_replay(&out, played);
    else
        write_ending(&out, played);
    json_end(&out);
    return start < 0 || ftell(stream) - start <= (long)TEXT_MAX_MEBIBYTES << 20 ||
           FAIL(error, "it would pass the limit of %d MiB on a file", TEXT_MAX_MEBIBYTES);
}
