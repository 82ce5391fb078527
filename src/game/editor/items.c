// Reads items from the scenario, and writes them in the tree.
#include "game/editor/items.h"

#include "files/map/shapes.h"
#include "game/draw/figures.h"
#include "game/editor/goal_tree.h"
#include "game/model/wall_styles.h"

#include <stdlib.h>

#define LINK_REACH 8.0F
#define MARKER_RADIUS 50.0F
#define HUNDREDTHS 100.0

const char *const ITEM_LISTS[ITEM_KIND_COUNT] = {"areas", "zones", "reach", "avoid", "points",    "walls",
                                                 "links", "units", "sides", "keep",  "entrances", "slots"};
const char *const ITEM_NAMES[ITEM_KIND_COUNT] = {"area", "zone",  "goal",  "hazard", "point",    "wall",
                                                 "link", "block", "start", "keep",   "entrance", "slot"};

const scenario_layout *sheet_layout(sheet page) {
    uint32_t index = 0;
    const scenario *plan = page.work->plan;
    return page.layout && name_table_find(&plan->layout_names, page.layout, &index) ? &plan->layouts[index]
                                                                                    : NULL;
}

uint32_t item_count(sheet page, item_kind kind) {
    const scenario *plan = page.work->plan;
    const scenario_layout *layout = sheet_layout(page);
    if (page.layout) return kind == ITEM_SLOT && layout ? layout->slot_count : 0;
    if (kind == ITEM_KEEP) return (uint32_t)cJSON_HasObjectItem(page.work->root, "defence");
    if (kind == ITEM_ENTRANCE) return (uint32_t)cJSON_GetArraySize(item_list(page, kind, false));
    // A match may bring blocks of its own, which have no entries.
    if (kind == ITEM_BLOCK && !item_list(page, kind, false)) return 0;
    const uint32_t counts[ITEM_KIND_COUNT] = {[ITEM_AREA] = plan->map.area_count,
                                              [ITEM_ZONE] = plan->map.zone_count,
                                              [ITEM_GOAL] = goal_count(&plan->goals),
                                              [ITEM_HAZARD] = plan->goals.hazard_count,
                                              [ITEM_POINT] = plan->skirmish.def.point_count,
                                              [ITEM_WALL] = plan->map.wall_count,
                                              [ITEM_LINK] = plan->map.link_count,
                                              [ITEM_BLOCK] = plan->block_count,
                                              [ITEM_START] = plan->skirmish.given ? SKIRMISH_SIDES : 0};
    return counts[kind];
}

static muster_shape circle_at(vec centre, float radius) {
    return (muster_shape){MUSTER_SHAPE_CIRCLE, centre, .radius = radius};
}

static vec place_in(const cJSON *pair) {
    return (vec){(float)cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0)),
                 (float)cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1))};
}

muster_shape item_shape(sheet page, item thing) {
    const scenario *plan = page.work->plan;
    switch (thing.kind) {
    case ITEM_AREA: return plan->map.areas[thing.index].shape;
    case ITEM_ZONE: return plan->map.zones[thing.index].shape;
    case ITEM_GOAL: return goal_at(&plan->goals, thing.index).region->shape;
    case ITEM_HAZARD: return hazard_shape(plan, &plan->goals.hazards[thing.index]);
    case ITEM_POINT:
        return circle_at(plan->skirmish.def.points[thing.index].at,
                         plan->skirmish.def.points[thing.index].radius);
    case ITEM_START: return circle_at(plan->skirmish.def.sides[thing.index].start, MARKER_RADIUS);
    case ITEM_KEEP:
        return circle_at(place_in(cJSON_GetObjectItem(item_node(page, thing), "keep")), MARKER_RADIUS);
    case ITEM_ENTRANCE: return circle_at(place_in(item_node(page, thing)), MARKER_RADIUS);
    case ITEM_WALL: return plan->map.walls[thing.index];
    case ITEM_BLOCK: return shape_of_box(block_grid_of(plan, &plan->blocks[thing.index]).bounds);
    case ITEM_LINK: // `to` follows `from`
        return (muster_shape){MUSTER_SHAPE_POLYGON, .points = (const vec *)&plan->map.links[thing.index],
                              .point_count = 2};
    default: break;
    }
    const scenario_layout *layout = sheet_layout(page);
    vec at = layout ? layout->slots[thing.index].at : (vec){0, 0};
    return (muster_shape){MUSTER_SHAPE_CIRCLE,
                          {LAYOUT_SHEET_SIDE / 2 + at.x, LAYOUT_SHEET_SIDE / 2 - at.y},
                          .radius = SLOT_RADIUS};
}

bool item_is_land(sheet page, item thing) {
    return thing.kind == ITEM_WALL && style_of_map_wall(&page.work->plan->map, thing.index) == STYLE_LAND;
}

// Of the flat things under the walls, the smallest is taken, so that none can hide another.
static bool find_item(sheet page, vec place, float reach, bool is_land, item *found) {
    float smallest = INFINITY;
    for (item_kind kind = ITEM_KIND_COUNT; kind-- > 0;)
        for (uint32_t index = item_count(page, kind); index-- > 0;) {
            item thing = {kind, index};
            muster_shape shape = item_shape(page, thing);
            if (shape_distance(&shape, place) > reach + (kind == ITEM_LINK ? LINK_REACH : 0) ||
                item_is_land(page, thing) != is_land)
                continue;
            box bounds = shape_bounds(&shape);
            if (bounds.width * bounds.height >= smallest) continue;
            smallest = bounds.width * bounds.height;
            *found = thing;
            if (kind >= ITEM_WALL) return true;
        }
    return smallest < INFINITY;
}

bool item_at(sheet page, vec place, float reach, item *found) {
    return find_item(page, place, reach, false, found) || find_item(page, place, reach, true, found);
}

cJSON *item_list(sheet page, item_kind kind, bool makes) {
    cJSON *root = page.work->root;
    if (kind == ITEM_SLOT)
        return page.layout
                   ? cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(root, "layouts"), page.layout)
                   : NULL;
    cJSON *holder = kind == ITEM_BLOCK ? root : cJSON_GetObjectItem(root, "map");
    if (kind == ITEM_KEEP) return NULL;
    if (kind == ITEM_POINT || kind == ITEM_START) holder = cJSON_GetObjectItem(root, "skirmish");
    if (kind == ITEM_ENTRANCE) holder = cJSON_GetObjectItem(root, "defence");
    if (kind == ITEM_GOAL) holder = tree_step(root, page.step, makes);
    if (kind == ITEM_HAZARD) holder = tree_goals(root, makes);
    return makes ? tree_list(holder, ITEM_LISTS[kind]) : cJSON_GetObjectItem(holder, ITEM_LISTS[kind]);
}

// The list that holds it. The index becomes the one in that list.
static cJSON *find_list(sheet page, item *thing) {
    if (thing->kind == ITEM_GOAL) page.step = tree_find_goal(page.work->root, &thing->index);
    return item_list(page, thing->kind, false);
}

cJSON *item_parent(sheet page, item thing) {
    return find_list(page, &thing);
}

cJSON *item_node(sheet page, item thing) {
    if (thing.kind == ITEM_KEEP) return cJSON_GetObjectItem(page.work->root, "defence");
    cJSON *list = find_list(page, &thing);
    return cJSON_GetArrayItem(list, (int)thing.index);
}

uint32_t item_next_index(sheet page, item_kind kind) {
    uint32_t index = (uint32_t)cJSON_GetArraySize(item_list(page, kind, false));
    while (kind == ITEM_GOAL && page.step-- > 0)
        index += (uint32_t)cJSON_GetArraySize(item_list(page, kind, false));
    return index;
}

// A list is linked, so each walk goes on from the last. For things in order, that is one pass.
cJSON **item_nodes(sheet page, const item *things, uint32_t count) {
    cJSON **nodes = (cJSON **)calloc((size_t)count + 1, sizeof(cJSON *));
    for (uint32_t i = 0; nodes && i < count; i++) {
        bool goes_on = i > 0 && things[i].kind == things[i - 1].kind &&
                       things[i].index > things[i - 1].index && things[i].kind != ITEM_GOAL;
        nodes[i] = goes_on ? nodes[i - 1] : item_node(page, things[i]);
        for (uint32_t index = goes_on ? things[i - 1].index : things[i].index;
             index < things[i].index && nodes[i]; index++)
            nodes[i] = nodes[i]->next;
    }
    return nodes;
}

static double tidy(double length) {
    return round(length * HUNDREDTHS) / HUNDREDTHS + 0.0; // the sum turns -0 into 0
}

static cJSON *tree_lengths(const float *values, int count) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; list && i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(tidy((double)values[i])));
    return list;
}

cJSON *tree_point(vec point) {
    return tree_lengths((float[]){point.x, point.y}, 2);
}

cJSON *tree_place(item_kind kind, vec place) {
    return tree_point(
        kind == ITEM_SLOT ? (vec){place.x - LAYOUT_SHEET_SIDE / 2, LAYOUT_SHEET_SIDE / 2 - place.y} : place);
}

// What does not move is not rounded.
void tree_shift(cJSON *list, vec by) {
    cJSON *x = cJSON_GetArrayItem(list, 0);
    cJSON *y = cJSON_GetArrayItem(list, 1);
    if (cJSON_IsNumber(x) && by.x != 0) cJSON_SetNumberHelper(x, tidy(x->valuedouble + (double)by.x));
    if (cJSON_IsNumber(y) && by.y != 0) cJSON_SetNumberHelper(y, tidy(y->valuedouble + (double)by.y));
}

void node_move(cJSON *node, item_kind kind, vec by) {
    static const char *const KEYS[] = {"rect", "circle", "from", "to", "at", "start", "keep"};
    if (kind == ITEM_ENTRANCE) tree_shift(node, by);
    if (kind == ITEM_SLOT) by.y = -by.y;
    for (int i = 0; i < COUNT_OF(KEYS); i++) tree_shift(cJSON_GetObjectItem(node, KEYS[i]), by);
    cJSON *corners = cJSON_GetObjectItem(node, "polygon");
    for (cJSON *corner = corners ? corners->child : NULL; corner; corner = corner->next)
        tree_shift(corner, by);
}

void node_set_shape(cJSON *node, const muster_shape *shape) {
    vec at = shape->at;
    if (shape->kind == MUSTER_SHAPE_RECT)
        tree_set(node, "rect", tree_lengths((float[]){at.x, at.y, shape->size.x, shape->size.y}, 4));
    if (shape->kind == MUSTER_SHAPE_CIRCLE)
        tree_set(node, "circle", tree_lengths((float[]){at.x, at.y, shape->radius}, 3));
    if (shape->kind != MUSTER_SHAPE_POLYGON) return;
    cJSON *corners = cJSON_CreateArray();
    for (uint32_t i = 0; corners && i < shape->point_count; i++)
        cJSON_AddItemToArray(corners, tree_point(shape->points[i]));
    tree_set(node, "polygon", corners);
}

void node_fill_box(cJSON *node, box area, float pitch) {
    double columns = greater_int(round_int(area.width / pitch), 1);
    double rows = greater_int(round_int(area.height / pitch), 1);
    tree_set(node, "at", tree_point(box_centre(area)));
    tree_set(node, "count", cJSON_CreateNumber(columns * rows));
    tree_set(node, "columns", cJSON_CreateNumber(columns));
}
