// Writes new entries in the tree.
#include "game/editor/orders.h"

#include "game/editor/lanes.h"

#include <stdlib.h>
#include <string.h>

#define PICK_POINTS 4.0F
#define FIRST_FREEZE_SECONDS 3
#define FIRST_SPEED_FACTOR 0.5

bool orders_go_to(const editor *ed, uint32_t group) {
    const scenario_event *event = entry_chosen(ed);
    if (event) return lane_has(ed->work.plan, (int)group, event);
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        if (ed->chosen[i].kind == ITEM_BLOCK && ed->work.plan->blocks[ed->chosen[i].index].tag == group)
            return true;
    return false;
}

static bool only_chosen(const editor *ed, item_kind kind) {
    return ed->chosen_count > 0 && ed->chosen[0].kind == kind &&
           ed->chosen[ed->chosen_count - 1].kind == kind;
}

static bool is_door_verb(entry_verb verb) {
    return verb == MUSTER_DO_ADD_WALL || verb == MUSTER_DO_REMOVE_WALL;
}

bool orders_can_give(const editor *ed, entry_verb verb) {
    const scenario_event *event = entry_chosen(ed);
    if (verb < 0 || verb >= ENTRY_VERB_COUNT || !verb_describe(verb).tip) return false;
    if (verb >= ENTRY_ATTACK_MOVE && !scenario_is_battle(ed->work.plan)) return false;
    if (is_door_verb(verb))
        return event ? event->door > 0
                     : only_chosen(ed, ITEM_WALL) &&
                           ed->work.plan->map.wall_looks[ed->chosen[0].index] != LOOK_HOUSE;
    if (!event) return only_chosen(ed, ITEM_BLOCK);
    return verb != MUSTER_DO_SPAWN &&
           (event->members.group_count > 0 || event->command.verb == MUSTER_DO_SPAWN);
}

// One name, or a list of several.
static cJSON *chosen_groups(const editor *ed) {
    const name_table *groups = &ed->work.plan->groups;
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; list && i < groups->count; i++)
        if (orders_go_to(ed, i)) cJSON_AddItemToArray(list, cJSON_CreateString(groups->names[i]));
    return tree_unwrap(list);
}

// Of two such entries on one tick only the later would count, so the new one takes the place of the old.
static void drop_superseded(editor *ed, const char *key, const cJSON *subject) {
    const scenario *plan = ed->work.plan;
    for (uint32_t i = plan->event_count; i-- > 0;) {
        const scenario_event *event = &plan->script[i];
        bool is_replaceable =
            verb_describe(event->command.verb).is_order || (event->door && !event->has_shape);
        if (event->tick == playhead_tick(ed) && is_replaceable &&
            cJSON_Compare(cJSON_GetObjectItem(entry_node(ed, event->entry), key), subject, true))
            cJSON_DeleteItemFromArray(cJSON_GetObjectItem(ed->work.root, "script"), (int)event->entry);
    }
}

// It takes over `value`, which may be NULL.
static void give(editor *ed, entry_verb verb, const char *key, cJSON *value) {
    bool queues =
        ed->input->shift_is_down && verb_describe(verb).is_order && value && verb != MUSTER_DO_SHUTTLE;
    cJSON *groups = chosen_groups(ed);
    if (verb_describe(verb).is_order && !queues) drop_superseded(ed, "group", groups);
    cJSON *node = entry_insert(ed, verb, ed->script.playhead);
    tree_set(node, "group", groups);
    if (value) tree_set(node, key, value);
    if (queues) tree_set(node, "queue", cJSON_CreateTrue());
    entry_commit(ed, node, phrase_of("added %s", verb_word(verb)).text);
}

static const char *name_wall(editor *ed, cJSON *wall, const char *stem) {
    uint32_t door = 0;
    for (int number = 1; !tree_string(wall, "id")[0] && wall; number++) {
        tree_name_anew(wall, "id", item_list(editor_sheet(ed), ITEM_WALL, false), stem, number);
        if (!name_table_match(&ed->work.plan->doors, tree_string(wall, "id"), &door)) break;
        tree_set(wall, "id", NULL);
    }
    return tree_string(wall, "id");
}

// Selected walls that have no name become part of the first one's door.
static cJSON *chosen_door(editor *ed) {
    const scenario_event *event = entry_chosen(ed);
    if (event) return cJSON_CreateString(ed->work.plan->doors.names[event->door - 1]);
    cJSON *id = cJSON_CreateString(name_wall(ed, item_node(editor_sheet(ed), ed->chosen[0]), "Door "));
    for (uint32_t i = 1; i < ed->chosen_count; i++) {
        cJSON *wall = item_node(editor_sheet(ed), ed->chosen[i]);
        if (!tree_string(wall, "id")[0]) tree_set(wall, "id", cJSON_Duplicate(id, false));
    }
    return id;
}

static bool is_worked_before_playhead(const editor *ed, const char *id) {
    const scenario *plan = ed->work.plan;
    for (uint32_t i = 0; i < plan->event_count && plan->script[i].tick < playhead_tick(ed); i++)
        if (plan->script[i].door && strcmp(plan->doors.names[plan->script[i].door - 1], id) == 0) return true;
    return false;
}

// A wall stands from the start, so a door whose first entry shuts it is opened at 0.
static void work_door(editor *ed, entry_verb verb) {
    cJSON *id = chosen_door(ed);
    if (!feedback_check_memory(ed->feedback, id != NULL) || !id) return;
    drop_superseded(ed, "id", id);
    if (verb == MUSTER_DO_ADD_WALL && playhead_tick(ed) > 0 &&
        !is_worked_before_playhead(ed, id->valuestring))
        tree_set(entry_insert(ed, MUSTER_DO_REMOVE_WALL, 0), "id", cJSON_Duplicate(id, false));
    cJSON *node = entry_insert(ed, verb, ed->script.playhead);
    tree_set(node, "id", id);
    entry_commit(ed, node, phrase_of("added %s", verb_word(verb)).text);
}

static void copy_block_keys(const cJSON *from, cJSON *to) {
    for (const cJSON *part = from ? from->child : NULL; part; part = part->next)
        if (part != cJSON_GetObjectItem(from, "time") && part != cJSON_GetObjectItem(from, "do"))
            tree_set(to, part->string, cJSON_Duplicate(part, true));
}

static void spawn_chosen(editor *ed) {
    cJSON *blocks = item_list(editor_sheet(ed), ITEM_BLOCK, false), *node = NULL;
    for (uint32_t i = ed->chosen_count; i-- > 0;) {
        node = entry_insert(ed, MUSTER_DO_SPAWN, ed->script.playhead);
        if (!node) break;
        copy_block_keys(item_node(editor_sheet(ed), ed->chosen[i]), node);
        cJSON_DeleteItemFromArray(blocks, (int)ed->chosen[i].index);
    }
    entry_commit(ed, node, "added spawn");
}

void orders_unspawn(editor *ed) {
    const scenario_event *event = entry_chosen(ed);
    if (!event || event->command.verb != MUSTER_DO_SPAWN) return;
    cJSON *block = editor_add_item(ed, ITEM_BLOCK);
    if (!feedback_check_memory(ed->feedback, block != NULL)) return;
    tree_set(block, "group", NULL);
    copy_block_keys(entry_node(ed, event->entry), block);
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(ed->work.root, "script"), (int)event->entry);
    editor_commit(ed, "added block");
}

void orders_ask(editor *ed, entry_verb verb) {
    if (!orders_can_give(ed, verb)) return;
    bool was_aimed = ed->script.aimed == (int)verb + 1;
    ed->script.aimed = verb_describe(verb).aim && !was_aimed ? (int)verb + 1 : 0;
    ed->tool = TOOL_SELECT;
    if (verb_describe(verb).aim) return;
    switch (verb) {
    case MUSTER_DO_ADD_WALL:
    case MUSTER_DO_REMOVE_WALL: work_door(ed, verb); break;
    case MUSTER_DO_SPAWN: spawn_chosen(ed); break;
    case MUSTER_DO_FREEZE: give(ed, verb, "seconds", cJSON_CreateNumber(FIRST_FREEZE_SECONDS)); break;
    case MUSTER_DO_SET_SPEED: give(ed, verb, "factor", cJSON_CreateNumber(FIRST_SPEED_FACTOR)); break;
    case MUSTER_DO_LAYOUT: give(ed, verb, "layout", cJSON_CreateString("line")); break;
    default: give(ed, verb, NULL, NULL);
    }
}

bool orders_aimed(const editor *ed, entry_verb *verb) {
    *verb = ed->script.aimed ? (entry_verb)(ed->script.aimed - 1) : MUSTER_DO_MOVE;
    return ed->script.aimed && orders_can_give(ed, *verb);
}

// Of a block or a spawn there, and not one of those that get the order. NULL if there is none.
static const char *other_group_at(const editor *ed, vec place) {
    const scenario *plan = ed->work.plan;
    for (uint32_t i = 0; i < plan->block_count + plan->event_count; i++) {
        const muster_command *command =
            i < plan->block_count ? NULL : &plan->script[i - plan->block_count].command;
        if (command && command->verb != MUSTER_DO_SPAWN) continue;
        const muster_block *block = command ? &command->block : &plan->blocks[i];
        box bounds = box_grow(block_grid_of(plan, block).bounds, PICK_POINTS / ed->lens.now.zoom);
        if (box_contains(bounds, place) && !orders_go_to(ed, block->tag))
            return plan->groups.names[block->tag];
    }
    return NULL;
}

static vec way_to(const editor *ed, vec place) {
    const scenario *plan = ed->work.plan;
    leg_list list;
    uint32_t group = 0;
    while (group + 1 < plan->groups.count && !orders_go_to(ed, group)) group++;
    feedback_check_memory(ed->feedback, legs_find(plan, &list));
    vec from = legs_place_before(plan, &list, group, playhead_tick(ed) + 1);
    free(list.legs);
    return vec_subtract(place, from);
}

static void give_at_wall(editor *ed, entry_verb verb, item wall) {
    const char *id = name_wall(ed, item_node(editor_sheet(ed), wall), "Wall ");
    const scenario_event *event = entry_chosen(ed);
    if (verb != MUSTER_DO_SHUTTLE) {
        give(ed, verb, "wall", cJSON_CreateString(id));
        return;
    }
    if (event && entry_verb_of(event) == verb && event->tick == playhead_tick(ed)) {
        cJSON_AddItemToArray(tree_list(entry_node(ed, event->entry), "walls"), cJSON_CreateString(id));
        editor_commit(ed, "set walls");
    } else {
        give(ed, verb, "walls", cJSON_CreateStringArray(&id, 1));
    }
    ed->script.aimed = (int)verb + 1; // for the next wall of the round
}

static void give_at(editor *ed, entry_verb verb, vec place) {
    verb_aim aim = verb_describe(verb).aim;
    vec spot = box_nearest(box_between((vec){0, 0}, ed->work.plan->map.size), editor_snap(ed, place));
    const char *group = aim == AIM_WALL ? NULL : other_group_at(ed, place);
    item thing;
    if (verb == MUSTER_DO_KNOCKBACK)
        give(ed, verb, "by", tree_point(way_to(ed, spot)));
    else if (aim == AIM_PLACE)
        give(ed, verb, "to", tree_point(spot));
    else if (group)
        give(ed, verb, verb == MUSTER_DO_JOIN ? "with" : "target", cJSON_CreateString(group));
    else if (aim != AIM_GROUP && item_at(editor_sheet(ed), place, PICK_POINTS / ed->lens.now.zoom, &thing) &&
             thing.kind == ITEM_WALL)
        give_at_wall(ed, verb, thing);
    else
        feedback_tell(ed->feedback, NOTICE_NEWS, "%s", orders_hint(ed));
}

bool orders_click(editor *ed, Uint8 button) {
    entry_verb verb;
    bool is_aimed = orders_aimed(ed, &verb);
    if (is_aimed && button == SDL_BUTTON_RIGHT && verb_describe(verb).aim != AIM_PLACE) return false;
    if (!is_aimed) verb = MUSTER_DO_MOVE;
    if (!is_aimed && (button != SDL_BUTTON_RIGHT || ed->tool != TOOL_SELECT || !orders_can_give(ed, verb)))
        return false;
    give_at(ed, verb, camera_to_world(&ed->lens, ed->input->mouse.at));
    return true;
}

const char *orders_hint(const editor *ed) {
    static const char *const AIMS[] = {[AIM_PLACE] = "Click where they are to go.",
                                       [AIM_GROUP] = "Click a block of another group.",
                                       [AIM_WALL] = "Click each wall in turn, and then right-click.",
                                       [AIM_GROUP_OR_WALL] = "Click a block of another group, or a wall."};
    entry_verb verb;
    if (orders_aimed(ed, &verb)) return AIMS[verb_describe(verb).aim];
    if (box_contains(ed->places.time_line, ed->input->mouse.at) && !ed->layout_name)
        return "Click to set the playhead, or drag a mark. The wheel zooms, and a right-drag scrolls.";
    if (ed->tool == TOOL_SELECT && orders_can_give(ed, MUSTER_DO_MOVE))
        return "Right-click to send them there at the playhead's time. Shift adds a waypoint.";
    return NULL;
}
