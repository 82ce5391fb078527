// What the mouse does on the map. On each frame of a drag the tree is put back, and the whole drag is made
// anew.
#include "game/draw/figures.h"
#include "game/editor/orders.h"
#include "game/editor/palette.h"
#include "game/editor/script_map.h"

#define PICK_POINTS 4.0F
#define LEAST_SIDE 1.0F
#define CLICKED_SIDE 60.0F       // of a shape that was clicked and not dragged
#define LEAST_SPLIT_POINTS 36.0F // a shorter edge has no room for a handle in its middle

// Clockwise from the top left corner, as shares of a box.
static const vec BOX_HANDLES[] = {{0, 0}, {0.5F, 0}, {1, 0}, {1, 0.5F}, {1, 1}, {0.5F, 1}, {0, 1}, {0, 0.5F}};

static vec pointed_place(const editor *ed) {
    return camera_to_world(&ed->lens, ed->input->mouse.at);
}

int handles_of(const editor *ed, handle handles[MOST_HANDLES]) {
    if (ed->chosen_count != 1 || ed->tool != TOOL_SELECT || item_is_marker(ed->chosen[0].kind)) return 0;
    muster_shape shape = item_shape(editor_sheet(ed), ed->chosen[0]);
    box bounds = shape_bounds(&shape);
    int count = 0;
    for (int i = 0; i < COUNT_OF(BOX_HANDLES) && shape.kind != MUSTER_SHAPE_POLYGON; i++) {
        bool is_side = i % 2;
        float side = (BOX_HANDLES[i].x == 0.5F ? bounds.width : bounds.height) * ed->lens.now.zoom;
        if (shape.kind == MUSTER_SHAPE_CIRCLE ? is_side : !is_side || side >= LEAST_SPLIT_POINTS)
            handles[count++] = (handle){
                {bounds.x + BOX_HANDLES[i].x * bounds.width, bounds.y + BOX_HANDLES[i].y * bounds.height},
                i,
                false};
    }
    for (uint32_t i = 0;
         shape.kind == MUSTER_SHAPE_POLYGON && i < shape.point_count && count + 2 <= MOST_HANDLES; i++) {
        vec next = shape.points[(i + 1) % shape.point_count];
        if (box_contains(ed->lens.view, camera_to_screen(&ed->lens, shape.points[i])))
            handles[count++] = (handle){shape.points[i], (int)i, false};
        if (shape.point_count > 2 &&
            vec_distance(shape.points[i], next) * ed->lens.now.zoom >= LEAST_SPLIT_POINTS)
            handles[count++] = (handle){vec_between(shape.points[i], next, 0.5F), (int)i, true};
    }
    return count;
}

bool handle_at(const editor *ed, vec point, handle *found) {
    handle handles[MOST_HANDLES];
    int count = handles_of(ed, handles);
    float nearest = HANDLE_POINTS;
    for (int i = 0; i < count; i++) {
        float distance = vec_distance(camera_to_screen(&ed->lens, handles[i].place), point);
        if (distance >= nearest) continue;
        nearest = distance;
        *found = handles[i];
    }
    return nearest < HANDLE_POINTS;
}

static box pull_box(box area, int index, vec to) {
    vec low = box_corner(area);
    vec high = box_far_corner(area);
    vec share = BOX_HANDLES[index];
    if (share.x != 0.5F) *(share.x > 0 ? &high.x : &low.x) = to.x;
    if (share.y != 0.5F) *(share.y > 0 ? &high.y : &low.y) = to.y;
    return box_between(low, high);
}

static muster_shape rect_of(const editor *ed, box area) {
    float least = greater(editor_snap_step(ed), LEAST_SIDE);
    if (area.width < LEAST_SIDE) area.width = least;
    if (area.height < LEAST_SIDE) area.height = least;
    return shape_of_box(area);
}

static muster_shape circle_to(const editor *ed, vec centre, vec edge) {
    float step = greater(editor_snap_step(ed) / 2, LEAST_SIDE);
    return (muster_shape){MUSTER_SHAPE_CIRCLE, centre,
                          .radius = greater(roundf(vec_distance(centre, edge) / step), 1) * step};
}

static vec on_map(const editor *ed, vec place) {
    return box_nearest(box_between((vec){0, 0}, ed->lens.map_size), place);
}

static void pull_handle(editor *ed, vec to) {
    const gesture *doing = &ed->drag;
    item thing = ed->chosen[0];
    cJSON *node = item_node(editor_sheet(ed), thing);
    cJSON *corners = cJSON_GetObjectItem(node, "polygon");
    if (thing.kind == ITEM_LINK) {
        tree_set(node, doing->held.index ? "to" : "from", tree_point(on_map(ed, to)));
    } else if (corners) {
        cJSON *corner = tree_point(to);
        bool is_put = doing->held.is_between ? tree_insert(corners, doing->held.index + 1, corner)
                                             : cJSON_ReplaceItemInArray(corners, doing->held.index, corner);
        if (!is_put) cJSON_Delete(corner);
    } else if (thing.kind == ITEM_POINT ||
               (thing.kind == ITEM_HAZARD && cJSON_HasObjectItem(node, "group"))) {
        float range = circle_to(ed, box_centre(doing->first_bounds), pointed_place(ed)).radius;
        tree_set(node, thing.kind == ITEM_POINT ? "radius" : "range", cJSON_CreateNumber((double)range));
    } else if (thing.kind == ITEM_BLOCK) {
        node_fill_box(node, pull_box(doing->first_bounds, doing->held.index, to), doing->pitch);
    } else {
        muster_shape shape = cJSON_HasObjectItem(node, "circle")
                                 ? circle_to(ed, box_centre(doing->first_bounds), pointed_place(ed))
                                 : rect_of(ed, pull_box(doing->first_bounds, doing->held.index, to));
        node_set_shape(node, &shape);
    }
}

static float next_pitch(const editor *ed) {
    const scenario *plan = ed->work.plan;
    muster_block block = muster_command_default(MUSTER_DO_SPAWN).block;
    const cJSON *spacing = cJSON_GetObjectItem(ed->patterns[ITEM_BLOCK], "spacing");
    uint32_t type = 0;
    if (name_table_match(&plan->type_names, tree_string(ed->patterns[ITEM_BLOCK], "type"), &type))
        block.type.serial = type + 1;
    if (cJSON_IsNumber(spacing)) block.spacing = (float)spacing->valuedouble;
    return block_grid_of(plan, &block).pitch;
}

static void draw_item(editor *ed, vec from, vec to) {
    item_kind kind = EDIT_TOOLS[ed->tool].draws;
    bool is_click = !ed->drag.has_moved;
    if (kind == ITEM_LINK && vec_distance(on_map(ed, from), on_map(ed, to)) == 0) return;
    cJSON *node = editor_add_item(ed, kind);
    if (kind == ITEM_LINK) {
        tree_set(node, "from", tree_point(on_map(ed, from)));
        tree_set(node, "to", tree_point(on_map(ed, to)));
    } else if (kind == ITEM_SLOT || (kind == ITEM_BLOCK && is_click)) {
        tree_set(node, "at", tree_place(kind, on_map(ed, to)));
        if (kind == ITEM_BLOCK && !ed->patterns[kind])
            tree_set(node, "count", cJSON_CreateNumber(FIRST_BLOCK_COUNT));
    } else if (kind == ITEM_BLOCK) {
        node_fill_box(node, box_between(on_map(ed, from), on_map(ed, to)), next_pitch(ed));
    } else {
        muster_shape shape = rect_of(ed, is_click ? box_around(to, CLICKED_SIDE / 2) : box_between(from, to));
        if (ed->shape == MUSTER_SHAPE_CIRCLE)
            shape =
                circle_to(ed, from, is_click ? vec_add(from, (vec){CLICKED_SIDE / 2, 0}) : pointed_place(ed));
        node_set_shape(node, &shape);
    }
    editor_dress_item(ed, node, kind);
}

static void make_change(editor *ed) {
    const gesture *doing = &ed->drag;
    vec place = pointed_place(ed);
    draft_rewind(&ed->work);
    if (doing->kind == GESTURE_CHANGE) doing->handler->follow(ed);
    if (doing->kind == GESTURE_DRAW)
        draw_item(ed, editor_snap(ed, doing->pressed_place), editor_snap(ed, place));
    if (doing->kind == GESTURE_HANDLE && ed->chosen_count == 1) pull_handle(ed, editor_snap(ed, place));
    if (doing->kind == GESTURE_MOVE)
        chosen_move(ed, vec_subtract(editor_snap(ed, vec_add(doing->reference,
                                                             vec_subtract(place, doing->pressed_place))),
                                     doing->reference));
}

void gesture_follow(editor *ed) {
    gesture *doing = &ed->drag;
    if (doing->kind == GESTURE_LOOK && doing->handler->follow) doing->handler->follow(ed);
    if (doing->kind <= GESTURE_BOX || !doing->has_moved || !doing->is_stale) return;
    doing->is_stale = false;
    make_change(ed);
    problem error;
    doing->is_refused = !draft_try(&ed->work, &error);
    editor_refresh(ed);
}

void polygon_finish(editor *ed, int unused) {
    (void)unused;
    if (ed->corner_count < 3) return;
    cJSON *node = editor_add_item(ed, EDIT_TOOLS[ed->tool].draws);
    node_set_shape(
        node, &(muster_shape){MUSTER_SHAPE_POLYGON, .points = ed->corners, .point_count = ed->corner_count});
    editor_dress_item(ed, node, EDIT_TOOLS[ed->tool].draws);
    if (editor_commit(ed, "drew a polygon")) ed->corner_count = 0;
    panel_show_selection(ed);
}

// A click on the first corner or on the last closes it.
static void add_corner(editor *ed) {
    vec corner = editor_snap(ed, pointed_place(ed));
    float reach = HANDLE_POINTS / ed->lens.now.zoom;
    bool closes = ed->corner_count > 0 && (vec_distance(corner, ed->corners[0]) < reach ||
                                           vec_distance(corner, ed->corners[ed->corner_count - 1]) < reach);
    if (!closes && ed->corner_count < MOST_DRAWN_CORNERS)
        ed->corners[ed->corner_count++] = corner;
    else
        polygon_finish(ed, 0);
    ed->chosen_count = ed->corner_count ? 0 : ed->chosen_count;
}

static gesture_kind take_handle(editor *ed, int clicks) {
    item thing = ed->chosen[0];
    muster_shape shape = item_shape(editor_sheet(ed), thing);
    if (clicks == 2 && shape.point_count > 3 && !ed->drag.held.is_between) {
        cJSON_DeleteItemFromArray(cJSON_GetObjectItem(item_node(editor_sheet(ed), thing), "polygon"),
                                  ed->drag.held.index);
        editor_commit(ed, "removed a corner");
        return GESTURE_NONE;
    }
    ed->drag.first_bounds = shape_bounds(&shape);
    if (thing.kind == ITEM_BLOCK)
        ed->drag.pitch = block_grid_of(ed->work.plan, &ed->work.plan->blocks[thing.index]).pitch;
    return GESTURE_HANDLE;
}

static gesture_kind take_item(editor *ed, item thing) {
    if (ed->input->shift_is_down) {
        chosen_toggle(ed, thing);
        return GESTURE_NONE;
    }
    if (!chosen_has(ed, thing)) ed->chosen_count = 0;
    chosen_add(ed, thing);
    editor_note_pattern(ed);
    muster_shape shape = item_shape(editor_sheet(ed), thing);
    ed->drag.reference = shape.kind == MUSTER_SHAPE_POLYGON ? shape.points[0] : shape.at;
    if (thing.kind == ITEM_BLOCK) ed->drag.reference = box_centre(shape_bounds(&shape));
    return GESTURE_MOVE;
}

static gesture_kind press_left(editor *ed, int clicks) {
    item thing;
    if (editor_draws_shapes(ed) && ed->shape == MUSTER_SHAPE_POLYGON) {
        add_corner(ed);
        return GESTURE_NONE;
    }
    if (ed->tool != TOOL_SELECT && ed->tool != TOOL_LAYOUT) return GESTURE_DRAW;
    if (handle_at(ed, ed->input->mouse.at, &ed->drag.held)) return take_handle(ed, clicks);
    // Land may cover the whole map, so a drag on it draws a box until it has been selected.
    if (item_at(editor_sheet(ed), pointed_place(ed), PICK_POINTS / ed->lens.now.zoom, &thing) &&
        (!item_is_land(editor_sheet(ed), thing) || chosen_has(ed, thing)))
        return take_item(ed, thing);
    return GESTURE_BOX;
}

void gesture_hand_over(editor *ed, Uint8 button, const drag_handler *handler) {
    ed->drag = (gesture){handler->what ? GESTURE_CHANGE : GESTURE_LOOK, button, ed->input->mouse.at,
                         pointed_place(ed), .handler = handler};
}

static void end_handled(editor *ed) {
    const drag_handler *handler = ed->drag.handler;
    bool has_changed = handler->what && ed->drag.has_moved;
    if (has_changed) make_change(ed);
    if (!handler->what) gesture_follow(ed);
    ed->drag = (gesture){0};
    if (has_changed) editor_commit(ed, handler->what);
    if (handler->end) handler->end(ed);
}

void gesture_begin(editor *ed, Uint8 button, int clicks) {
    if (button == SDL_BUTTON_LEFT && script_map_press(ed)) return;
    ed->drag =
        (gesture){.button = button, .pressed_at = ed->input->mouse.at, .pressed_place = pointed_place(ed)};
    ed->drag.kind = button == SDL_BUTTON_LEFT ? press_left(ed, clicks) : GESTURE_PAN;
}

void gesture_end(editor *ed) {
    gesture doing = ed->drag;
    if (doing.handler) {
        end_handled(ed);
        return;
    }
    if (doing.kind == GESTURE_BOX && !doing.has_moved && ed->layout_name)
        ed->drag.kind = doing.kind = GESTURE_DRAW;
    bool has_changed = doing.kind == GESTURE_DRAW || (doing.kind > GESTURE_BOX && doing.has_moved);
    if (has_changed) make_change(ed);
    ed->drag = (gesture){0};
    item thing;
    if (has_changed) {
        editor_commit(ed, doing.kind == GESTURE_DRAW
                              ? phrase_of("added %s", ITEM_NAMES[EDIT_TOOLS[ed->tool].draws]).text
                          : doing.kind == GESTURE_MOVE ? "moved"
                                                       : "resized");
    } else if (doing.kind == GESTURE_BOX) {
        if (!ed->input->shift_is_down) ed->chosen_count = 0;
        if (doing.has_moved)
            chosen_add_within(ed, box_between(doing.pressed_place, pointed_place(ed)));
        else if (item_at(editor_sheet(ed), doing.pressed_place, PICK_POINTS / ed->lens.now.zoom, &thing))
            chosen_add(ed, thing);
    } else if (doing.kind == GESTURE_MOVE &&
               item_at(editor_sheet(ed), doing.pressed_place, PICK_POINTS / ed->lens.now.zoom, &thing)) {
        ed->chosen_count = 0;
        chosen_add(ed, thing);
    } else if (doing.button == SDL_BUTTON_RIGHT && !doing.has_moved && !orders_click(ed, doing.button)) {
        edit_run(ed, (action_request){ed->corner_count >= 3 ? EDIT_FINISH : EDIT_CANCEL, 0});
    }
    if (doing.kind > GESTURE_PAN) panel_show_selection(ed);
}

void gesture_cancel(editor *ed) {
    bool has_changed = ed->drag.kind > GESTURE_BOX && ed->drag.has_moved;
    ed->drag = (gesture){0};
    if (!has_changed) return;
    draft_rewind(&ed->work);
    editor_commit(ed, "cancelled");
}
