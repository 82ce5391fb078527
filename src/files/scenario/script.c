// Reading a scenario's script into commands, sorted by tick.
#include "files/map/shapes.h"
#include "files/scenario/scenario_reader.h"

#include <float.h>
#include <stdlib.h>

#define MEMBER_KEYS "group", "units"
#define ORDER_KEYS MEMBER_KEYS, "mode", "match_speed", "range", "queue", "facing", "companies", STANCE_KEYS

static const double LEAST_SPEED_FACTOR = 0.01;

typedef bool verb_reader(scenario_reader *reader, const json_node *node, scenario_event *event);

static bool read_spawn(scenario_reader *reader, const json_node *node, scenario_event *event) {
    return scenario_read_block(reader, node, &event->command.block);
}

static bool read_to(scenario_reader *reader, const json_node *node, scenario_event *event) {
    return map_read_spot(&reader->plan->map, MEMBER(node, "to"), &event->command.to);
}

static bool read_layout(scenario_reader *reader, const json_node *node, scenario_event *event) {
    return json_required(MEMBER(node, "layout")) &&
           scenario_read_stance(reader->plan, node, &event->command.stance);
}

static bool read_remove(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)node;
    (void)event;
    reader->fewest_alive = 0;
    return true;
}

static bool read_freeze(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)reader;
    json_node seconds = json_member(node, "seconds");
    return json_required(&seconds) && json_float(&seconds, 0, SCENARIO_MAX_SECONDS, &event->command.seconds);
}

static bool read_speed(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)reader;
    json_node factor = json_member(node, "factor");
    return json_required(&factor) && json_number(&factor, LEAST_SPEED_FACTOR, 1, &event->command.value);
}

static bool read_knockback(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)reader;
    json_node by = json_member(node, "by");
    return json_required(&by) && json_point(&by, &event->command.by);
}

// With an id and no shape, it shuts that door again.
static bool read_wall(scenario_reader *reader, const json_node *node, scenario_event *event) {
    const char *id = "";
    uint32_t door;
    if (!json_text(MEMBER(node, "id"), &id)) return false;
    if (*id && !shape_is_given(node)) {
        if (json_has(node, "kind"))
            json_warn(MEMBER(node, "kind"), "is ignored, because a door keeps its kind");
        return true;
    }
    name_table *doors = &reader->plan->doors;
    return shape_read(node, reader->plan->map.size, &event->command.shape) &&
           map_read_kind(&reader->plan->map, MEMBER(node, "kind"), &event->command.wall_kind) &&
           (!*id || name_table_match(doors, id, &door) || name_table_intern(doors, id, &door) ||
            JSON_FAIL_NO_MEMORY(node));
}

static bool read_new_type(scenario_reader *reader, const json_node *node, scenario_event *event) {
    const char *name = "";
    event->type = reader->plan->type_names.count;
    return json_required(MEMBER(node, "name")) && json_text(MEMBER(node, "name"), &name) &&
           scenario_add_type(reader->plan, node, name);
}

static bool read_type_change(scenario_reader *reader, const json_node *node, scenario_event *event) {
    json_node name = json_member(node, "type");
    uint32_t index = 0;
    type_change change;
    if (!json_reference(&name, &reader->plan->type_names, "type", &index) ||
        !type_change_read(node, TYPE_KEY_RADIUS, &change))
        return false;
    event->command.block.type.serial = name.item ? index + 1 : 0;
    event->command.type = change.values;
    event->type_keys = change.keys;
    return true;
}

static bool read_host(scenario_reader *reader, const json_node *node, scenario_event *event) {
    muster_command *command = &event->command;
    uint32_t has = host_verb_find(command->verb, command->purpose)->keys, index = 0;
    const char *keys[] = {"time",
                          "do",
                          "team",
                          has & HOST_KEY_TO ? "to" : NULL,
                          has & HOST_KEY_BY ? "by" : NULL,
                          has & HOST_KEY_TYPE ? "type" : NULL,
                          has & HOST_KEY_VALUE ? "value" : NULL};
    if (!json_object(node, WORDS(keys))) return false;
    if (has & HOST_KEY_TYPE && json_has(node, "type")) {
        if (!json_reference(MEMBER(node, "type"), &reader->plan->type_names, "type", &index)) return false;
        command->block.type.serial = index + 1;
    }
    json_node to = json_member(node, "to");
    return json_count(MEMBER(node, "team"), 0, MUSTER_MAX_TEAM, &command->team) &&
           (!(has & HOST_KEY_TO) || (json_required(&to) && json_point(&to, &command->to))) &&
           (!(has & HOST_KEY_BY) || json_point(MEMBER(node, "by"), &command->by)) &&
           (!(has & HOST_KEY_VALUE) ||
            json_number(MEMBER(node, "value"), -FLT_MAX, FLT_MAX, &command->value));
}

typedef struct verb_format {
    const char *const *keys; // NULL for a verb that scripts do not have
    verb_reader *read;       // NULL if there are only groups to read
} verb_format;

#define KEYS(...) ((const char *const[]){"time", "do", __VA_ARGS__, NULL})

static const verb_format formats[MUSTER_VERB_COUNT] = {
    [MUSTER_DO_SPAWN] = {KEYS(BLOCK_KEYS), read_spawn},
    [MUSTER_DO_MOVE] = {KEYS(ORDER_KEYS, "to", "line", "route_limit", "within", "then"), scenario_read_order},
    [MUSTER_DO_PATROL] = {KEYS(ORDER_KEYS, "to"), scenario_read_order},
    [MUSTER_DO_FOLLOW] = {KEYS(ORDER_KEYS, "target"), scenario_read_order},
    [MUSTER_DO_STOP] = {KEYS(MEMBER_KEYS), NULL},
    [MUSTER_DO_HOLD] = {KEYS(MEMBER_KEYS), NULL},
    [MUSTER_DO_REMOVE] = {KEYS(MEMBER_KEYS), read_remove},
    [MUSTER_DO_FREEZE] = {KEYS(MEMBER_KEYS, "seconds"), read_freeze},
    [MUSTER_DO_TELEPORT] = {KEYS(MEMBER_KEYS, "to"), read_to},
    [MUSTER_DO_KNOCKBACK] = {KEYS(MEMBER_KEYS, "by"), read_knockback},
    [MUSTER_DO_LAYOUT] = {KEYS(MEMBER_KEYS, STANCE_KEYS), read_layout},
    [MUSTER_DO_JOIN] = {KEYS(MEMBER_KEYS, "with"), NULL},
    [MUSTER_DO_ADD_WALL] = {KEYS(SHAPE_KEYS, "id", "kind"), read_wall},
    [MUSTER_DO_REMOVE_WALL] = {KEYS("id", "wall"), NULL},
    [MUSTER_DO_SET] = {KEYS("key", "value"), scenario_read_set},
    [MUSTER_DO_DEFINE_TYPE] = {KEYS("name", TYPE_KEYS), read_new_type},
    [MUSTER_DO_CHANGE_TYPE] = {KEYS("type", BODY_TYPE_KEYS, TUNABLE_TYPE_KEYS), read_type_change},
    [MUSTER_DO_APPROACH] = {KEYS(MEMBER_KEYS, "target", "team", "wall", "reach", "queue"),
                            scenario_read_contact},
    [MUSTER_DO_SHUTTLE] = {KEYS(MEMBER_KEYS, "walls", "reach", "pause"), scenario_read_contact},
    [MUSTER_DO_SET_SPEED] = {KEYS(MEMBER_KEYS, "factor"), read_speed},
    [MUSTER_DO_SET_FOR_TYPE] = {KEYS("type", "key", "value"), scenario_read_set_for_type},
};

static const verb_format attack_format = {KEYS(MEMBER_KEYS, "target", "team", "reach", "queue", "mode"),
                                          scenario_read_contact};

// An entry on its way to becoming an event.
typedef struct script_entry {
    json_node node;
    uint32_t tick;
    uint32_t groups_so_far; // how many groups exist when it acts
} script_entry;

static int by_tick_then_file_order(const void *left, const void *right) {
    const script_entry *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->node.index > b->node.index) - (a->node.index < b->node.index);
}

static bool sort_entries(const scenario *plan, const json_node *list, script_entry *entries) {
    for (json_node node = json_first(list); node.item; json_next(&node)) {
        script_entry *entry = &entries[node.index];
        entry->node = node;
        json_node time = json_member(&node, "time");
        if (!json_dictionary(&node) || !scenario_read_ticks(&time, &entry->tick)) return false;
        if (!plan->replay.given && entry->tick > 0 && entry->tick >= plan->duration_ticks) {
            json_warn(&time, "is not before the duration of %g s, when a run ends",
                      (double)plan->duration_ticks / MUSTER_TICKS_PER_SECOND);
        }
    }
    qsort(entries, json_length(list), sizeof *entries, by_tick_then_file_order);
    return true;
}

static bool read_verb(const json_node *node, muster_command *command) {
    const char *verbs[MUSTER_VERB_COUNT + HOST_VERBS_MOST];
    for (int i = 0; i < MUSTER_VERB_COUNT; i++) verbs[i] = formats[i].keys ? muster_verb_name(i) : NULL;
    for (int i = 0; i < HOST_VERBS_MOST; i++) verbs[MUSTER_VERB_COUNT + i] = HOST_VERBS[i].name;
    int verb = 0;
    if (!json_required(node) || !json_choice(node, WORDS(verbs), &verb)) return false;
    const host_verb *own = verb < MUSTER_VERB_COUNT ? NULL : &HOST_VERBS[verb - MUSTER_VERB_COUNT];
    *command = muster_command_default(own ? own->verb : (muster_verb)verb);
    command->purpose = own ? own->purpose : PURPOSE_NONE;
    return true;
}

static bool read_command(scenario_reader *reader, const json_node *node, scenario_event *event) {
    const muster_command *command = &event->command;
    if (!read_verb(MEMBER(node, "do"), &event->command)) return false;
    if (command->verb == MUSTER_DO_HOST) return read_host(reader, node, event);
    bool is_attack = command->verb == MUSTER_DO_APPROACH && command->purpose == PURPOSE_ATTACK;
    const verb_format *format = is_attack ? &attack_format : &formats[command->verb];
    return json_object(node, words_until_null(format->keys)) &&
           (!format->read || format->read(reader, node, event));
}

// Groups and doors are looked up last, because an entry anywhere in the script may add one.
static bool read_events(scenario_reader *reader, script_entry *entries, scenario_event *script,
                        uint32_t count) {
    scenario *plan = reader->plan;
    for (uint32_t i = 0; i < count; i++) {
        scenario_event *event = &script[i];
        event->tick = entries[i].tick;
        event->entry = entries[i].node.index;
        if (!read_command(reader, &entries[i].node, event)) return false;
        entries[i].groups_so_far = plan->groups.count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!scenario_read_references(plan, &entries[i].node, entries[i].groups_so_far, &script[i]))
            return false;
    }
    return true;
}

bool scenario_read_script(scenario_reader *reader, const json_node *node, scenario_event **script,
                          uint32_t *count) {
    scenario *plan = reader->plan;
    if (!json_list(node)) return false;
    *script = json_allocate_entries(node, sizeof **script);
    if (!*script) return false;
    *count = json_length(node);
    script_entry *entries = json_allocate_entries(node, sizeof *entries);
    bool read = entries && sort_entries(plan, node, entries) && read_events(reader, entries, *script, *count);
    free(entries);
    return read;
}
