// Finding doorways: pairs of sides whose shortest link is the diameter of an empty circle, as in a Gabriel
// graph.
#include "play/doorways.h"

#include "files/text/grow.h"
#include "muster_inspect.h"
#include "play/region_ground.h"

#include <math.h>
#include <stdlib.h>

static const float NARROWEST = 1;     // less is a seam between two walls
static const float TOLERANCE = 0.05F; // covers rounding, on the largest map

// An edge, or a circle, whose ends are both its centre.
typedef struct side {
    muster_vec a, b;
    float radius;
    float left, right, top, bottom;
    bool is_edge; // of the map
} side;

typedef struct search {
    const muster_world *world;
    const doorway_query *query;
    side *sides;
    uint32_t count, capacity;
    bool has_failed;
} search;

static void add_side(search *job, muster_vec a, muster_vec b, float radius, bool is_edge) {
    side *sides = grow_array(job->sides, &job->capacity, (size_t)job->count + 1, sizeof *sides);
    job->has_failed |= !sides;
    if (!sides) return;
    job->sides = sides;
    sides[job->count++] = (side){a,
                                 b,
                                 radius,
                                 fminf(a.x, b.x) - radius,
                                 fmaxf(a.x, b.x) + radius,
                                 fminf(a.y, b.y) - radius,
                                 fmaxf(a.y, b.y) + radius,
                                 is_edge};
}

static void add_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    search *job = context;
    if (muster_inspect_type_passes(job->world, job->query->type, muster_inspect_wall_kind(job->world, wall)))
        return;
    if (shape->kind == MUSTER_SHAPE_CIRCLE) add_side(job, shape->at, shape->at, shape->radius, false);
    for (uint32_t i = 0; shape->kind == MUSTER_SHAPE_POLYGON && i < shape->point_count; i++)
        add_side(job, shape->points[i], shape->points[(i + 1) % shape->point_count], 0, false);
}

static muster_vec nearest_on(const side *line, muster_vec point) {
    float x = line->b.x - line->a.x, y = line->b.y - line->a.y, squared = x * x + y * y;
    float along = squared > 0 ? ((point.x - line->a.x) * x + (point.y - line->a.y) * y) / squared : 0;
    return point_between(line->a, line->b, fminf(fmaxf(along, 0), 1));
}

static muster_vec middle_of(const doorway *door) {
    return point_between(door->ends[0], door->ends[1], 0.5F);
}

// The shortest link starts at an end of one side. Parallel sides have two such, and the doorway lies between.
static doorway link_sides(const side *one, const side *other) {
    const muster_vec links[4][2] = {{one->a, nearest_on(other, one->a)},
                                    {one->b, nearest_on(other, one->b)},
                                    {nearest_on(one, other->a), other->a},
                                    {nearest_on(one, other->b), other->b}};
    int first = 0;
    for (int i = 1; i < 4; i++) {
        if (point_distance(links[i][0], links[i][1]) < point_distance(links[first][0], links[first][1]))
            first = i;
    }
    float apart = point_distance(links[first][0], links[first][1]);
    doorway door = {.width = apart - one->radius - other->radius,
                    .is_at_edge = one->is_edge || other->is_edge};
    if (door.width < NARROWEST) return door;
    int last = first;
    for (int i = 0; i < 4; i++) {
        float length = point_distance(links[i][0], links[first][0]);
        if (point_distance(links[i][0], links[i][1]) > apart + TOLERANCE || length <= door.length) continue;
        door.length = length;
        last = i;
    }
    muster_vec from = point_between(links[first][0], links[last][0], 0.5F);
    muster_vec to = point_between(links[first][1], links[last][1], 0.5F);
    door.ends[0] = point_between(from, to, one->radius / apart);
    door.ends[1] = point_between(to, from, other->radius / apart);
    return door;
}

static bool is_clear(const search *job, const doorway *door) {
    muster_shape circle = {MUSTER_SHAPE_CIRCLE, middle_of(door), .radius = door->width / 2 - TOLERANCE};
    muster_overlap overlap;
    return muster_shape_overlap(job->world, job->query->type, &circle, NULL, &overlap) == MUSTER_OK &&
           !overlap.wall.serial && !overlap.off_map;
}

// Takes in a doorway of the same width that lies in line with it and touches it.
static bool absorb(doorway *door, const doorway *other) {
    if (fabsf(door->width - other->width) > TOLERANCE) return false;
    muster_vec middle = middle_of(door), to = middle_of(other);
    muster_vec way = {(door->ends[0].y - door->ends[1].y) / door->width,
                      (door->ends[1].x - door->ends[0].x) / door->width};
    float along = (to.x - middle.x) * way.x + (to.y - middle.y) * way.y;
    float aside = (to.x - middle.x) * way.y - (to.y - middle.y) * way.x;
    float turn =
        (other->ends[1].x - other->ends[0].x) * way.x + (other->ends[1].y - other->ends[0].y) * way.y;
    if (fabsf(aside) > TOLERANCE || fabsf(turn) > NARROWEST ||
        fabsf(along) > (door->length + other->length) / 2 + NARROWEST)
        return false;
    float back = fminf(-door->length / 2, along - other->length / 2),
          front = fmaxf(door->length / 2, along + other->length / 2);
    for (int i = 0; i < 2; i++)
        door->ends[i] = (muster_vec){door->ends[i].x + way.x * (back + front) / 2,
                                     door->ends[i].y + way.y * (back + front) / 2};
    door->length = front - back;
    return true;
}

// A doorway is found from each pair of sides that meet at its jambs, and from each wall of a thick one.
static bool add_doorway(doorway_list *found, doorway door) {
    for (uint32_t i = found->count; i-- > 0;) {
        if (absorb(&door, &found->items[i])) found->items[i] = found->items[--found->count];
    }
    doorway *items = grow_array(found->items, &found->capacity, (size_t)found->count + 1, sizeof *items);
    if (!items) return false;
    found->items = items;
    items[found->count++] = door;
    return true;
}

static int by_left(const void *a, const void *b) {
    float one = ((const side *)a)->left, other = ((const side *)b)->left;
    return (one > other) - (one < other);
}

static int by_width(const void *a, const void *b) {
    float one = ((const doorway *)a)->width, other = ((const doorway *)b)->width;
    return (one > other) - (one < other);
}

static bool pair_sides(const search *job, doorway_list *found) {
    const doorway_query *query = job->query;
    const side *end = job->sides + job->count;
    for (const side *one = job->sides; one < end; one++) {
        for (const side *other = one + 1; other < end && other->left <= one->right + query->widest; other++) {
            if (other->top > one->bottom + query->widest || one->top > other->bottom + query->widest)
                continue;
            doorway door = link_sides(one, other);
            muster_vec at = middle_of(&door);
            bool is_wanted = door.width >= NARROWEST && door.width <= query->widest && at.x >= query->low.x &&
                             at.y >= query->low.y && at.x <= query->high.x && at.y <= query->high.y;
            if (is_wanted && is_clear(job, &door) && !add_doorway(found, door)) return false;
        }
    }
    return true;
}

bool doorways_find(const muster_world *world, const doorway_query *query, doorway_list *found) {
    search job = {.world = world, .query = query};
    found->count = 0;
    const muster_vec corners[] = {{0, 0}, {query->map_size.x, 0}, query->map_size, {0, query->map_size.y}};
    for (int i = 0; i < 4; i++) add_side(&job, corners[i], corners[(i + 1) % 4], 0, true);
    float reach = query->widest / 2;
    bool is_done = muster_inspect_walls(world, (muster_vec){query->low.x - reach, query->low.y - reach},
                                        (muster_vec){query->high.x + reach, query->high.y + reach}, add_wall,
                                        &job) == MUSTER_OK &&
                   !job.has_failed;
    if (is_done) qsort(job.sides, job.count, sizeof *job.sides, by_left);
    is_done = is_done && pair_sides(&job, found);
    if (found->count) qsort(found->items, found->count, sizeof *found->items, by_width);
    free(job.sides);
    return is_done;
}
