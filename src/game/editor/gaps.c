// Finds the doorways as each type sees them, and judges who fits.
#include "game/editor/gaps.h"

#include "files/map/shapes.h"
#include "files/text/grow.h"
#include "game/draw/figures.h"

#include <stdlib.h>

#define WIDEST_RADII 16.0F
#define SAME_PLACE 1.0F
#define TOUCH 0.05F
#define BUSY_MAP_REACH 1000.0F // round the middle of the view, where there are too many walls to survey all

enum { MOST_GAPS = 1000, BUSY_MAP_WALLS = 800, MOST_STRIDES = 32 };

typedef struct surveyor {
    gap_survey *survey;
    const preview *model;
    const scenario *plan;
    preview_body bodies[MOST_NAMED_TYPES];
    bool is_used[MOST_NAMED_TYPES];
} surveyor;

static vec middle_of(const doorway *way) {
    return vec_between(way->ends[0], way->ends[1], 0.5F);
}

static void add_gap(const surveyor *job, const doorway *way, bool is_door) {
    gap_survey *survey = job->survey;
    vec middle = middle_of(way);
    if (survey->count == MOST_GAPS) return;
    for (uint32_t i = 0; i < survey->count; i++)
        if (vec_distance(middle_of(&survey->items[i].way), middle) < SAME_PLACE) return;
    gap found = {*way, .smallest = INFINITY, .is_door = is_door};
    for (int row = 0; row < MOST_NAMED_TYPES; row++) {
        const preview_body *body = &job->bodies[row];
        if (!job->is_used[row] || preview_is_apart(job->model, &job->plan->map, body, middle)) continue;
        bool fits =
            is_door ? way->width >= MESH_GAP_RADII * body->radius : preview_fits(job->model, way, body);
        *(fits ? &found.fitting : &found.barred) |= 1U << row;
        found.smallest = lesser(found.smallest, body->radius);
        found.largest = greater(found.largest, body->radius);
    }
    gap *items = found.largest > 0
                     ? grow_array(survey->items, &survey->capacity, (size_t)survey->count + 1, sizeof *items)
                     : NULL;
    if (!items) return;
    survey->items = items;
    items[survey->count++] = found;
}

// Goes from `from` until it meets a wall with no name, or the map's edge. False if that is out of reach.
static bool find_jamb(const map_data *map, vec from, vec way, float reach, vec *jamb) {
    float gone = 0;
    for (int stride = 0; stride < MOST_STRIDES && gone <= reach; stride++) {
        *jamb = vec_advance(from, way, gone);
        float room = lesser(lesser(jamb->x, map->size.x - jamb->x), lesser(jamb->y, map->size.y - jamb->y));
        for (uint32_t i = 0; i < map->wall_count; i++)
            if (!map->wall_ids[i] && style_of_map_wall(map, i) != STYLE_LAND)
                room = lesser(room, shape_distance(&map->walls[i], *jamb));
        if (room < TOUCH) return true;
        gone += room;
    }
    return false;
}

// A door is a wall in the preview, so the way that it will open is measured between its jambs.
static void add_door(const surveyor *job, const muster_shape *door) {
    box bounds = shape_bounds(door);
    for (int axis = 0; axis < 2; axis++) {
        vec across = {(float)!axis, (float)axis};
        float reach = (axis ? bounds.height : bounds.width) / 2 + SAME_PLACE;
        doorway way = {.length = axis ? bounds.width : bounds.height};
        if (!find_jamb(&job->plan->map, box_centre(bounds), across, reach, &way.ends[0]) ||
            !find_jamb(&job->plan->map, box_centre(bounds), vec_scale(across, -1), reach, &way.ends[1]))
            continue;
        way.width = vec_distance(way.ends[0], way.ends[1]);
        if (way.width > SAME_PLACE) add_gap(job, &way, true);
    }
}

// Types that pass no walls all see the same doorways.
static void add_doorways(const surveyor *job, float widest) {
    box covered = job->survey->covered;
    doorway_query query = {job->plan->map.size, box_corner(covered), box_far_corner(covered),
                           .widest = widest};
    doorway_list found = {0};
    bool has_plain = false;
    for (int row = 0; row < MOST_NAMED_TYPES; row++) {
        const preview_body *body = &job->bodies[row];
        if (!job->is_used[row] || (has_plain && !body->pass_count) ||
            !preview_find(job->model, body, &query.type))
            continue;
        has_plain |= !body->pass_count;
        if (!doorways_find(job->model->world, &query, &found)) break;
        for (uint32_t i = 0; i < found.count; i++) add_gap(job, &found.items[i], false);
    }
    free(found.items);
}

void gaps_follow(gap_survey *survey, const preview *model, const draft *work, const camera *lens) {
    const map_data *map = &work->plan->map;
    bool is_busy = map->wall_count > BUSY_MAP_WALLS;
    box seen = camera_box_to_world(lens, lens->view);
    if (is_busy) seen = box_around(camera_to_world(lens, box_centre(lens->focus)), BUSY_MAP_REACH / 2);
    uint32_t baked_count = model->is_baking ? 0 : model->baked_count;
    if (survey->revision == work->revision && survey->baked_count == baked_count &&
        box_contains(survey->covered, box_corner(seen)) &&
        box_contains(survey->covered, box_far_corner(seen)) &&
        (survey->count < MOST_GAPS || survey->covered.width < 4 * seen.width))
        return;
    *survey = (gap_survey){survey->items,    0,
                           survey->capacity, work->revision,
                           baked_count,      box_grow(seen, is_busy ? BUSY_MAP_REACH / 2 : seen.width / 4)};
    if (!model->world || !baked_count) return;
    surveyor job = {survey, model, .plan = work->plan};
    float largest = 0;
    for (uint32_t row = 0; row <= work->plan->type_names.count && row < MOST_NAMED_TYPES; row++) {
        job.is_used[row] = preview_type(work->plan, row, &job.bodies[row]);
        if (job.is_used[row]) largest = greater(largest, job.bodies[row].radius);
    }
    for (uint32_t i = 0; i < map->wall_count; i++)
        if (map->wall_ids[i] && map->wall_looks[i] != LOOK_HOUSE &&
            box_overlaps(shape_bounds(&map->walls[i]), survey->covered))
            add_door(&job, &map->walls[i]);
    add_doorways(&job, WIDEST_RADII * largest);
}
