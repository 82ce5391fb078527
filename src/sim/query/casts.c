// Casts a ray or a body against the true walls. Differences are taken in doubles, since a cast may cross the
// whole map and then graze a corner.
#include "sim/query/asking.h"

#define SEAM 1e-3

typedef struct Cast {
    Vec from;
    double way_x, way_y, length; // the way is a unit vector, or zero
    float radius;
    const muster_type_id *type; // whose passes count, or else
    const uint32_t *over;       // these kinds
    uint32_t over_count;
    muster_hit hit;
    double nearest;
} Cast;

// A point as the cast sees it.
typedef struct Seen {
    double ahead, aside;
} Seen;

static Seen seen_from(const Cast *cast, Vec point) {
    double x = (double)point.x - cast->from.x, y = (double)point.y - cast->from.y;
    return (Seen){x * cast->way_x + y * cast->way_y, y * cast->way_x - x * cast->way_y};
}

static Vec point_after(const Cast *cast, double along) {
    return vec((float)(cast->from.x + cast->way_x * along), (float)(cast->from.y + cast->way_y * along));
}

static void offer(Cast *cast, double along, Vec normal, uint32_t wall) {
    if (along < 0) along = 0;
    if (along > cast->nearest || (along == cast->nearest && cast->hit.hit && cast->hit.wall.serial <= wall))
        return;
    cast->nearest = along;
    cast->hit = (muster_hit){.hit = true, .wall = {wall}, .normal = normal};
}

static void meet_disc(Cast *cast, Vec centre, double radius, uint32_t wall) {
    Seen seen = seen_from(cast, centre);
    double start = sqrt(seen.ahead * seen.ahead + seen.aside * seen.aside);
    double short_by = seen.ahead > cast->length ? seen.ahead - cast->length : 0;
    double least = sqrt(short_by * short_by + seen.aside * seen.aside);
    if (seen.ahead <= 0 || least > (start < radius ? start : radius) - TOUCHING) return;
    double along = seen.ahead - sqrt(radius * radius - seen.aside * seen.aside);
    offer(cast, along, direction(centre, point_after(cast, along < 0 ? 0 : along)), wall);
}

// Only the outer face of a side stops anything, so one that starts on it may leave.
static void meet_side(Cast *cast, const Edge *edge, uint32_t wall) {
    Seen a = seen_from(cast, edge->a), b = seen_from(cast, edge->b);
    double ahead = b.ahead - a.ahead, aside = b.aside - a.aside, size = sqrt(ahead * ahead + aside * aside);
    if (aside >= 0) return;
    Seen out = {aside / size, -ahead / size};
    double height = -(a.ahead * out.ahead + a.aside * out.aside), gap = height - cast->radius;
    double depth = -out.ahead * cast->length - (gap > 0 ? gap : 0);
    if (height < -TOUCHING || depth < TOUCHING) return;
    double along = gap > 0 ? gap / -out.ahead : 0;
    // The ends count, so that nothing slips between two walls that abut. One that starts on the face is
    // judged a little way on, so that it may leave a corner.
    double touch = -out.aside * cast->radius,
           share = ((2 * TOUCHING - a.ahead) * ahead - a.aside * aside) / size;
    if (gap > TOUCHING ? touch <= a.aside && touch >= b.aside : share > -SEAM && share < size + SEAM)
        offer(cast, along, right_of(direction(edge->b, edge->a)), wall);
}

static void meet_border(Cast *cast, float room, double closing, Vec normal) {
    double gap = room > cast->radius ? room - cast->radius : 0;
    if (closing * cast->length > gap + TOUCHING) offer(cast, gap / closing, normal, 0);
}

static bool is_deep_in(const Walls *walls, const Wall *wall, Vec point) {
    if (!wall_contains(walls, wall, point)) return false;
    for (uint32_t i = 0; i < wall->edge_count; i++)
        if (fabsf(edge_distance(&walls->edges.at[wall->first_edge + i], point)) < TOUCHING) return false;
    return true;
}

static bool minds(const Cast *cast, const muster_world *world, const Wall *wall) {
    for (uint32_t i = 0; i < cast->over_count; i++)
        if (cast->over[i] == wall->kind || cast->over[i] == MUSTER_EVERY_KIND) return false;
    return !cast->type || type_minds(world, *cast->type, wall);
}

static void meet_walls(Cast *cast, const muster_world *world, Vec to) {
    const Walls *walls = &world->nav.walls;
    Vec from = cast->from;
    if (distance(from, box_clamp(walls_bounds(walls), from)) > TOUCHING) offer(cast, 0, vec(0, 0), 0);
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(from, 0));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Wall *wall = &walls->list.at[index];
        if (minds(cast, world, wall) && is_deep_in(walls, wall, from))
            offer(cast, 0, vec(0, 0), wall->serial);
    }
    if (cast->hit.hit) return;
    meet_border(cast, from.x, -cast->way_x, vec(1, 0));
    meet_border(cast, from.y, -cast->way_y, vec(0, 1));
    meet_border(cast, walls->size.x - from.x, cast->way_x, vec(-1, 0));
    meet_border(cast, walls->size.y - from.y, cast->way_y, vec(0, -1));
    box_walk_segment(&walk, &walls->edge_tree, from, cast->hit.hit ? point_after(cast, cast->nearest) : to,
                     cast->radius + TOUCHING);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        const Wall *wall = wall_of_edge(walls, index);
        if (!minds(cast, world, wall)) continue;
        if (edge->radius == 0) meet_side(cast, edge, wall->serial);
        if (edge->radius + cast->radius > 0)
            meet_disc(cast, edge->a, edge->radius + cast->radius, wall->serial);
    }
}

static muster_status cast_along(const muster_world *world, Cast cast, Vec from, Vec to, muster_hit *hit) {
    if (!hit || !point_is_sound(from) || !point_is_sound(to)) return MUSTER_ERROR_INVALID;
    double x = (double)to.x - from.x, y = (double)to.y - from.y, size = sqrt(x * x + y * y);
    cast.from = from;
    cast.way_x = size > 0 ? x / size : 0;
    cast.way_y = size > 0 ? y / size : 0;
    cast.length = cast.nearest = size;
    meet_walls(&cast, world, to);
    *hit = cast.hit;
    hit->at = hit->hit ? point_after(&cast, cast.nearest) : to;
    hit->distance = (float)cast.nearest;
    return MUSTER_OK;
}

muster_status muster_cast_ray(const muster_world *world, muster_type_id type, muster_vec from, muster_vec to,
                              muster_hit *hit) {
    muster_status status = check_type(world, type);
    return status == MUSTER_OK ? cast_along(world, (Cast){.type = &type}, from, to, hit) : status;
}

muster_status muster_cast_body(const muster_world *world, muster_type_id type, muster_vec from, muster_vec to,
                               muster_hit *hit) {
    muster_status status = check_type(world, type);
    if (status != MUSTER_OK) return status;
    Cast cast = {.type = &type, .radius = world->units.types.at[type.serial].def.radius};
    return cast_along(world, cast, from, to, hit);
}

muster_status muster_cast_ray_over(const muster_world *world, const uint32_t *kinds, uint32_t kind_count,
                                   muster_vec from, muster_vec to, muster_hit *hit) {
    if (!world || (kind_count && !kinds)) return MUSTER_ERROR_INVALID;
    return cast_along(world, (Cast){.over = kinds, .over_count = kind_count}, from, to, hit);
}
