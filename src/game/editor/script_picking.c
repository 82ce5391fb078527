// Selects entries on the map, and drags their ends.
#include "files/map/shapes.h"
#include "game/draw/figures.h"
#include "game/editor/lanes.h"
#include "game/editor/orders.h"
#include "game/editor/script_map.h"

#include <stdlib.h>

#define LINE_POINTS 4.0F

enum { NO_END = -1 };

typedef struct entry_hit {
    const scenario_event *event;
    int end;
    vec place; // of that end
} entry_hit;

uint32_t entry_end_count(const scenario_event *event) {
    muster_verb verb = event->command.verb;
    return event->command.line_count > 0 ? event->command.line_count : verb_describe(verb).aim == AIM_PLACE;
}

vec leg_end(const leg *part, uint32_t index) {
    return part->event->command.line_count > 0 ? part->event->command.line[index] : part->to;
}

// Where ends lie on each other, the selected entry's is taken.
static entry_hit end_at(const editor *ed, const leg_list *list, vec place) {
    const scenario_event *chosen = entry_chosen(ed);
    entry_hit hit = {0};
    for (const leg *part = list->legs; part && part < list->legs + list->count; part++)
        for (uint32_t end = 0; end < entry_end_count(part->event); end++)
            if (vec_distance(leg_end(part, end), place) * ed->lens.now.zoom < HANDLE_POINTS &&
                (!hit.event || part->event == chosen))
                hit = (entry_hit){part->event, (int)end, leg_end(part, end)};
    return hit;
}

static entry_hit ghost_at(const scenario *plan, vec place) {
    for (uint32_t i = plan->event_count; i-- > 0;) {
        const scenario_event *event = &plan->script[i];
        const muster_command *command = &event->command;
        if (command->verb == MUSTER_DO_SPAWN &&
            box_contains(block_grid_of(plan, &command->block).bounds, place))
            return (entry_hit){event, 0, command->block.at};
        if (event->has_shape && shape_distance(&command->shape, place) <= 0)
            return (entry_hit){event, 0, box_corner(shape_bounds(&command->shape))};
    }
    return (entry_hit){0};
}

static entry_hit line_at(const editor *ed, const leg_list *list, vec place) {
    for (uint32_t i = list->count; i-- > 0;)
        if (segment_distance(list->legs[i].from, list->legs[i].to, place) * ed->lens.now.zoom < LINE_POINTS)
            return (entry_hit){list->legs[i].event, NO_END, place};
    return (entry_hit){0};
}

// Arrows run through doors and out of blocks, so those come first.
static entry_hit entry_at(const editor *ed, vec place) {
    leg_list list;
    item thing;
    feedback_check_memory(ed->feedback, legs_find(ed->work.plan, &list));
    bool is_on_body = item_at(editor_sheet(ed), place, LINE_POINTS / ed->lens.now.zoom, &thing) &&
                      (thing.kind == ITEM_BLOCK || thing.kind == ITEM_WALL) &&
                      !item_is_land(editor_sheet(ed), thing);
    entry_hit hit = end_at(ed, &list, place);
    if (!hit.event && !is_on_body) hit = ghost_at(ed->work.plan, place);
    if (!hit.event && !is_on_body) hit = line_at(ed, &list, place);
    free(list.legs);
    return hit;
}

static void drag_end(editor *ed) {
    const gesture *doing = &ed->drag;
    vec pulled = vec_subtract(camera_to_world(&ed->lens, ed->input->mouse.at), doing->pressed_place);
    vec to = box_nearest(box_between((vec){0, 0}, ed->work.plan->map.size),
                         editor_snap(ed, vec_add(doing->reference, pulled)));
    cJSON *node = entry_node(ed, ed->script.chosen - 1);
    cJSON *point = cJSON_GetArrayItem(cJSON_GetObjectItem(node, "line"), doing->part);
    if (!point) point = cJSON_GetObjectItem(node, "by");
    if (point)
        tree_shift(point, vec_subtract(to, doing->reference));
    else
        node_move(node, ITEM_BLOCK, vec_subtract(to, doing->reference));
}

bool script_map_press(editor *ed) {
    static const drag_handler DRAG_END = {drag_end, NULL, "moved an entry"}, STAY = {0};
    handle held;
    entry_hit hit = {0};
    bool has_ordered = orders_click(ed, SDL_BUTTON_LEFT);
    if (!has_ordered && ed->tool == TOOL_SELECT && !ed->input->shift_is_down &&
        !handle_at(ed, ed->input->mouse.at, &held))
        hit = entry_at(ed, camera_to_world(&ed->lens, ed->input->mouse.at));
    if (!has_ordered && !hit.event) {
        ed->script.chosen = 0;
        ed->script.aimed = 0;
        return false;
    }
    if (hit.event) entry_choose(ed, hit.event->entry);
    lanes_reveal_chosen(ed);
    gesture_hand_over(ed, SDL_BUTTON_LEFT, hit.event && hit.end != NO_END ? &DRAG_END : &STAY);
    ed->drag.part = hit.end;
    ed->drag.reference = hit.place;
    return true;
}
