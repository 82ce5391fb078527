// Writes and reads the player's commands. The world checks each when it is due; checked here is only what the
// session and the writers of files use as an index.
#include "play/saved_track.h"

#include "files/map/map_object.h"
#include "files/map/shapes.h"
#include "play/saved_fields.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define ANY UINT32_MAX
#define COUNT(key, member, most) SAVED_COUNT(track_entry, key, event.command.member, most)
#define OTHER(kind, key, member) SAVED(kind, track_entry, key, event.command.member)

static const saved_field ENTRY_FIELDS[] = {SAVED_COUNT(track_entry, "tick", event.tick, ANY),
                                           SAVED_COUNT(track_entry, "door", event.door, ANY),
                                           SAVED_COUNT(track_entry, "type_keys", event.type_keys, ANY),
                                           SAVED_COUNT(track_entry, "made", made, MUSTER_MAX_UNITS),
                                           SAVED_COUNT(track_entry, "fate", fate, FATE_SKIPPED),
                                           SAVED(SWITCH, track_entry, "void", is_void),
                                           COUNT("verb", verb, MUSTER_VERB_COUNT - 1),
                                           OTHER(FLOAT, "x", to.x),
                                           OTHER(FLOAT, "y", to.y),
                                           OTHER(FLOAT, "by_x", by.x),
                                           OTHER(FLOAT, "by_y", by.y),
                                           COUNT("mode", mode, MUSTER_MODE_COUNT - 1),
                                           OTHER(SWITCH, "queue", queue),
                                           OTHER(FLOAT, "seconds", seconds),
                                           COUNT("type", block.type.serial, ANY),
                                           OTHER(FLOAT, "at_x", block.at.x),
                                           OTHER(FLOAT, "at_y", block.at.y),
                                           COUNT("count", block.count, ANY),
                                           COUNT("columns", block.columns, ANY),
                                           OTHER(FLOAT, "block_spacing", block.spacing),
                                           OTHER(FLOAT, "heading", block.heading),
                                           COUNT("group", block.tag, ANY),
                                           COUNT("role", block.role, ANY),
                                           OTHER(SWITCH, "optional", block.optional),
                                           OTHER(SWITCH, "commander", block.commander),
                                           COUNT("block_team", block.team, ANY),
                                           OTHER(SWITCH, "hosted", block.hosted),
                                           COUNT("layout", stance.layout.serial, ANY),
                                           OTHER(SWITCH, "has_facing", stance.has_facing),
                                           OTHER(FLOAT, "facing", stance.facing),
                                           OTHER(FLOAT, "spacing", stance.spacing),
                                           OTHER(FLOAT, "width", stance.width),
                                           COUNT("companies", stance.companies, ANY),
                                           COUNT("with", with.serial, ANY),
                                           COUNT("wall", wall.serial, ANY),
                                           COUNT("wall_kind", wall_kind, ANY),
                                           OTHER(FLOAT, "range", range),
                                           OTHER(SWITCH, "match_speed", match_speed),
                                           OTHER(FLOAT, "route_limit", route_limit),
                                           COUNT("target", target, MUSTER_TARGET_COUNT - 1),
                                           COUNT("team", team, ANY),
                                           OTHER(FLOAT, "reach", reach),
                                           OTHER(FLOAT, "within", within),
                                           COUNT("then", then, MUSTER_THEN_COUNT - 1),
                                           COUNT("purpose", purpose, PURPOSE_COUNT - 1),
                                           {0}};

static const saved_field TRACK_FIELDS[] = {SAVED_COUNT(track, "reached", next, ANY),
                                           SAVED(SWITCH, track, "lacks_start", lacks_start),
                                           SAVED(SWITCH, track, "has_played", has_played),
                                           {0}};

// The items of a command's lists.
typedef struct item_format {
    const char *key;
    size_t size;
    saved_field fields[3];
} item_format;

#define RANGE_FIELDS                                                                                         \
    { SAVED_COUNT(unit_range, "first", first, ANY), SAVED_COUNT(unit_range, "last", last, ANY) }

static const item_format MEMBERS = {"units", sizeof(unit_range), RANGE_FIELDS};
static const item_format TARGETS = {"targets", sizeof(unit_range), RANGE_FIELDS};
static const item_format LINE = {
    "line", sizeof(muster_vec), {SAVED(FLOAT, muster_vec, "x", x), SAVED(FLOAT, muster_vec, "y", y)}};
static const item_format STOPS = {
    "walls", sizeof(muster_wall_id), {SAVED_COUNT(muster_wall_id, "id", serial, ANY)}};
static const item_format PASSES = {"passes", sizeof(uint32_t), {{"kind", 0, SAVED_AS_COUNT, ANY}}};
static const item_format COSTS = {
    "costs",
    sizeof(muster_cost),
    {SAVED_COUNT(muster_cost, "kind", kind, ANY), SAVED(FLOAT, muster_cost, "cost", cost)}};

static bool has_setting(muster_verb verb) {
    return verb == MUSTER_DO_SET || verb == MUSTER_DO_SET_FOR_TYPE;
}

static bool has_shape(const scenario_event *event) {
    return event->command.verb == MUSTER_DO_ADD_WALL && !event->door;
}

// ---- Writing ------------------------------------------------------------------------------------------

static void write_items(json_writer *out, const item_format *format, const void *items, uint32_t count) {
    if (count == 0) return;
    json_begin(out, format->key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        saved_fields_write(out, format->fields, (const char *)items + i * format->size);
        json_end(out);
    }
    json_end(out);
}

static void write_entry(json_writer *out, const map_data *map, const track_entry *entry) {
    const scenario_event *event = &entry->event;
    const muster_command *command = &event->command;
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    saved_fields_write(out, ENTRY_FIELDS, entry);
    if (has_setting(command->verb))
        json_put_text(out, "setting", muster_setting_describe(command->setting)->key);
    if (command->value != 0) json_put_double(out, "value", command->value);
    if (event->name) {
        json_put_text(out, "name", event->name);
        json_begin(out, "traits", JSON_SHORT_OBJECT);
        type_traits_write(out, map, event->traits);
        json_end(out);
    }
    if (command->verb == MUSTER_DO_DEFINE_TYPE || command->verb == MUSTER_DO_CHANGE_TYPE)
        type_keys_write(out, TYPE_KEY_RADIUS, &command->type);
    if (has_shape(event)) map_write_shape(out, &command->shape);
    write_items(out, &MEMBERS, event->members.ranges, event->members.range_count);
    write_items(out, &TARGETS, event->targets.ranges, event->targets.range_count);
    write_items(out, &LINE, command->line, command->line_count);
    write_items(out, &STOPS, command->walls, command->wall_count);
    write_items(out, &PASSES, command->passes, command->pass_count);
    write_items(out, &COSTS, command->costs, command->cost_count);
    json_end(out);
}

void saved_track_write(json_writer *out, const char *key, const scenario *plan, const track *list,
                       uint32_t reached) {
    track at_the_save = *list;
    at_the_save.next = reached;
    json_begin(out, key, JSON_OBJECT);
    saved_fields_write(out, TRACK_FIELDS, &at_the_save);
    json_begin(out, "commands", JSON_LIST);
    for (uint32_t i = 0; i < list->count; i++) write_entry(out, &plan->map, &list->entries[i]);
    json_end(out);
    json_end(out);
}

// ---- Reading ------------------------------------------------------------------------------------------

// The caller frees the items. It does nothing once `fine` is false.
static void *read_items(const json_node *node, const item_format *format, uint32_t *count, bool *fine) {
    json_node list = json_member(node, format->key);
    if (!*fine || !list.item) return NULL;
    char *items = json_list(&list) ? json_allocate_entries(&list, format->size) : NULL;
    *fine = items != NULL;
    for (json_node item = json_first(&list); *fine && item.item; json_next(&item))
        *fine = saved_fields_read(&item, format->fields, items + (*count)++ * format->size);
    return items;
}

static bool read_lists(const json_node *node, scenario_event *event) {
    muster_command *command = &event->command;
    bool fine = true;
    event->members.ranges = read_items(node, &MEMBERS, &event->members.range_count, &fine);
    event->targets.ranges = read_items(node, &TARGETS, &event->targets.range_count, &fine);
    command->line = read_items(node, &LINE, &command->line_count, &fine);
    command->walls = read_items(node, &STOPS, &command->wall_count, &fine);
    command->passes = read_items(node, &PASSES, &command->pass_count, &fine);
    command->costs = read_items(node, &COSTS, &command->cost_count, &fine);
    return fine;
}

// A game of an earlier release has the passes and the costs in the command alone.
static bool read_new_type(const json_node *node, const map_data *map, const char *name,
                          scenario_event *event) {
    const muster_command *command = &event->command;
    type_traits own = {command->costs, command->passes, command->cost_count,
                       .pass_count = command->pass_count};
    event->name = strdup(name);
    event->traits = malloc(sizeof *event->traits);
    if (!event->traits || !type_traits_copy(event->traits, &own) || !event->name)
        return JSON_FAIL_NO_MEMORY(node);
    return json_dictionary(node) && type_traits_read(node, map, event->traits);
}

static bool read_names(const json_node *node, const map_data *map, scenario_event *event) {
    const char *name = NULL, *setting = "";
    if (!json_text(MEMBER(node, "name"), &name) || !json_text(MEMBER(node, "setting"), &setting))
        return false;
    if (name && event->command.verb == MUSTER_DO_DEFINE_TYPE)
        return read_new_type(MEMBER(node, "traits"), map, name, event);
    if (!has_setting(event->command.verb)) return true;
    event->command.setting = muster_setting_find(setting);
    return event->command.setting >= 0 || JSON_FAIL(node, "changes a setting that this release lacks");
}

static bool suits(const scenario *plan, const scenario_event *event) {
    const muster_command *command = &event->command;
    uint32_t kinds = plan->map.kind_names.count;
    bool fine = event->door <= plan->doors.count && command->block.role <= plan->roles.count &&
                command->wall_kind <= kinds &&
                command->stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED + plan->layout_names.count;
    for (uint32_t i = 0; i < command->pass_count; i++)
        fine &= command->passes[i] <= kinds || command->passes[i] == MUSTER_EVERY_KIND;
    for (uint32_t i = 0; i < command->cost_count; i++)
        fine &= command->costs[i].kind < plan->map.area_names.count;
    return fine;
}

static bool read_entry(const json_node *node, const scenario *plan, track_entry *entry) {
    scenario_event *event = &entry->event;
    type_change type;
    if (!saved_fields_read(node, ENTRY_FIELDS, entry) || !type_change_read(node, TYPE_KEY_RADIUS, &type))
        return false;
    event->command.type = type.values;
    return json_number(MEMBER(node, "value"), -DBL_MAX, DBL_MAX, &event->command.value) &&
           read_lists(node, event) && read_names(node, &plan->map, event) &&
           (!has_shape(event) || shape_read(node, plan->map.size, &event->command.shape)) &&
           (suits(plan, event) || JSON_FAIL(node, "names something that the scenario lacks"));
}

bool saved_track_read(const json_node *node, const scenario *plan, track *list) {
    list->lacks_start = !node->item;
    json_node commands = json_member(node, "commands");
    if (!saved_fields_read(node, TRACK_FIELDS, list) || !json_list(&commands)) return false;
    for (json_node command = json_first(&commands); command.item; json_next(&command)) {
        if (!track_reserve(list)) return JSON_FAIL_NO_MEMORY(&command);
        track_entry *entry = &list->entries[list->count++];
        *entry = (track_entry){0};
        if (!read_entry(&command, plan, entry)) return false;
    }
    list->first = list->next;
    return list->next <= list->count || JSON_FAIL(node, "has fewer commands than it has reached");
}
