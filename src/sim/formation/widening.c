// Widens a taut route: its points are pushed off the walls, and it is then pulled taut at its new clearance.
// Slow ground that the route avoids is kept off like a wall. The ends of links stay where they are.
#include "sim/formation/track.h"
#include "sim/formation/unit_walls.h"

#include <string.h>

#define WALL_MARGIN_RADII 2.0f
#define STRIDE_RADII 2.0f
#define END_TAPER 0.6f // clearance gained for each unit from an end, where the route cannot move
#define KEPT_CLEARANCE 0.97f
#define COST_ROUNDING 0.5f

enum { PUSH_ROUNDS = 12, MOST_POINTS = 1024, LOOKS_PAST_A_MISS = 8 };
enum { PUSH_STEPS = 8, PULL_STEPS = 8 }; // for each point

typedef struct Layer {
    Formations *formations;
    const Formation *formation;
    const Nav *nav;
    Stepper stepper;
    float room; // the clearance that it wants
    uint32_t profile;
    PushPriority push;
} Layer;

static float line_length(const Points *line) {
    float sum = 0;
    for (uint32_t i = 1; i < line->count; i++) sum += distance(line->at[i - 1], line->at[i]);
    return sum;
}

// Writes evenly spaced points along the line, its ends included.
static void resample(const Points *line, Vec *points, uint32_t count) {
    float stride = line_length(line) / (float)(count - 1), passed = 0;
    for (uint32_t i = 0, leg = 1; i + 1 < count; i++) {
        float along = stride * (float)i, size = distance(line->at[leg - 1], line->at[leg]);
        while (leg + 1 < line->count && passed + size < along) {
            passed += size;
            leg++;
            size = distance(line->at[leg - 1], line->at[leg]);
        }
        points[i] = mix(line->at[leg - 1], line->at[leg], size > 0 ? lesser((along - passed) / size, 1) : 0);
    }
    points[count - 1] = array_last(line);
}

// The nearest wall to the left and to the right of a direction, passing over small obstacles.
static void side_clearances(const Layer *layer, Vec at, Vec way, float clearance[2]) {
    const Walls *walls = &layer->nav->walls;
    Vec borders[] = {{0, at.y}, {walls->size.x, at.y}, {at.x, 0}, {at.x, walls->size.y}};
    clearance[0] = clearance[1] = 2 * layer->room;
    for (size_t i = 0; i < COUNT_OF(borders); i++) {
        float *side = &clearance[cross(way, sub(borders[i], at)) > 0];
        if (fabsf(cross(way, direction(at, borders[i]))) > 0.5f)
            *side = lesser(*side, distance(at, borders[i]));
    }
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(at, 2 * layer->room));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &walls->edges.at[index];
        float *side = &clearance[cross(way, sub(nearest_on_segment(at, edge->a, edge->b), at)) > 0],
              apart = edge_distance(edge, at);
        if (apart < *side &&
            !small_obstacles_has_edge(&layer->nav->small_obstacles, walls, layer->stepper, index))
            *side = apart;
        float needed = greater(clearance[0], clearance[1]);
        walk.half = vec(needed, needed);
    }
}

static void side_clearances_of_unit_walls(const Layer *layer, Vec at, Vec way, float clearance[2]) {
    const Standing *standing = &layer->nav->standing;
    BoxWalk walk;
    box_walk_box(&walk, &standing->tree, box_around(at, 2 * layer->room));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &standing->bodies.at[index];
        float *side = &clearance[cross(way, sub(body->at, at)) > 0],
              apart = distance(body->at, at) - body->radius;
        if (apart < *side && body_is_in_unit_wall(layer->formations, layer->formation, body)) *side = apart;
        float needed = greater(clearance[0], clearance[1]);
        walk.half = vec(needed, needed);
    }
}

// Likewise for dearer ground, unless the route is about to cross some anyway.
static void side_clearances_of_areas(const Layer *layer, Vec at, Vec way, float clearance[2]) {
    const Areas *areas = &layer->nav->areas;
    if (!areas->list.count) return;
    float own = areas_cost_at(areas, layer->profile, at), run = 2 * layer->room;
    if (areas_surcharge(areas, layer->profile, add_scaled(at, way, -run / 2), add_scaled(at, way, run / 2)) >
        (own - 1) * run + COST_ROUNDING)
        return;
    BoxWalk walk;
    box_walk_box(&walk, &areas->outlines.edge_tree, box_around(at, run));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &areas->outlines.edges.at[index];
        float apart = edge_distance(edge, at);
        Vec toward = scale(direction(at, nearest_on_segment(at, edge->a, edge->b)), copysignf(1, apart));
        float *side = &clearance[cross(way, toward) > 0];
        apart = fabsf(apart);
        if (apart < *side && fabsf(cross(way, toward)) > 0.5f &&
            areas_cost_at(areas, layer->profile, add_scaled(at, toward, apart + 1)) > own)
            *side = apart;
    }
}

// Whether a short cut costs no more than the way by the points, in the middle and `margin` to either side.
static bool is_no_dearer(const Layer *layer, const Vec *points, uint32_t count, float margin) {
    const Areas *areas = &layer->nav->areas;
    for (int flanks = 0; areas->list.count && flanks < 2; flanks++) {
        float aside = flanks ? margin : 0,
              spare = COST_ROUNDING - areas_weigh(areas, layer->profile, points[0], points[count - 1], aside);
        for (uint32_t i = 1; i < count && spare < 0; i++)
            spare += areas_weigh(areas, layer->profile, points[i - 1], points[i], aside);
        if (spare < 0) return false;
    }
    return true;
}

static bool is_open(const Layer *layer, Vec from, Vec to, float radius) {
    const Nav *nav = layer->nav;
    return small_obstacles_passable(&nav->small_obstacles, &nav->walls,
                                    (Stepper){radius, layer->stepper.largest, layer->stepper.body, true},
                                    from, to) &&
           standing_in_the_way(&nav->standing, layer->push, from, to, layer->stepper.radius) == NONE &&
           !unit_walls_block(layer->formations, layer->formation, from, to, radius);
}

// Returns whether it moved. Between two walls that are both near, it makes for the middle.
static bool push_point(const Layer *layer, Vec *points, uint32_t i, float wanted, float *clearance) {
    Vec way = direction(points[i - 1], points[i + 1]);
    float sides[2], stride = distance(points[i - 1], points[i + 1]) / 2;
    side_clearances(layer, points[i], way, sides);
    side_clearances_of_unit_walls(layer, points[i], way, sides);
    side_clearances_of_areas(layer, points[i], way, sides);
    *clearance = lesser(lesser(sides[0], sides[1]), wanted);
    float push = lesser(lesser(wanted - *clearance, fabsf(sides[1] - sides[0]) / 2), stride / 2);
    if (push < 0.5f) return false;
    Vec moved = add_scaled(points[i], right_of(way), sides[1] > sides[0] ? push : -push);
    float radius = layer->stepper.radius;
    if (!is_open(layer, points[i - 1], moved, radius) || !is_open(layer, moved, points[i + 1], radius))
        return false;
    const Areas *areas = &layer->nav->areas;
    if (areas_cost_at(areas, layer->profile, moved) > areas_cost_at(areas, layer->profile, points[i]))
        return false;
    points[i] = moved;
    return true;
}

// Pulls the points taut into the draft's route, never nearer to a wall than they have come to be.
static void pull_taut(const Layer *layer, const Vec *points, const float *clearances, uint32_t count) {
    Points *line = &layer->formations->draft.route;
    line->at[0] = points[0];
    line->count = 1;
    for (uint32_t at = 0; at + 1 < count;) {
        uint32_t seen = at + 1;
        float least = clearances[seen];
        for (uint32_t look = seen + 1; look < count && look <= seen + LOOKS_PAST_A_MISS; look++) {
            least = lesser(least, clearances[look - 1]);
            float margin = greater(KEPT_CLEARANCE * least, layer->stepper.radius);
            if (is_open(layer, points[at], points[look], margin) &&
                is_no_dearer(layer, points + at, look - at + 1, margin))
                seen = look;
        }
        line->at[line->count++] = points[seen];
        at = seen;
    }
}

bool track_read_route(Formations *formations, const Leg *route) {
    const Orders *orders = formations->orders;
    Draft *draft = &formations->draft;
    draft->taut.count = draft->wide.count = draft->route.count = 0;
    bool fine = array_push(orders->memory, &draft->taut, (Stop){route->from, false});
    for (uint32_t at = route->waypoint; fine && at != NONE; at = orders->routes.waypoints.at[at].next)
        fine = array_push(orders->memory, &draft->taut,
                          (Stop){orders->routes.waypoints.at[at].at, routes_jump_at(&orders->routes, at)});
    return fine;
}

// One round of pushes. True once the route is as wide as it gets, and taut again.
static bool widen(const Layer *layer, uint32_t count, bool last_round) {
    Formations *formations = layer->formations;
    Points *route = &formations->draft.route;
    Vec *points = formations->points.at;
    float *clearances = formations->clearances.at, length = line_length(route);
    const Walls *walls = &layer->nav->walls;
    float first = walls_clearance(walls, route->at[0], layer->room),
          last = walls_clearance(walls, array_last(route), layer->room);
    resample(route, points, count);
    bool moved = false;
    for (uint32_t i = 1; i + 1 < count; i++) {
        float along = length * (float)i / (float)(count - 1);
        float wanted =
            lesser(layer->room, lesser(first + END_TAPER * along, last + END_TAPER * (length - along)));
        moved |= push_point(layer, points, i, wanted, &clearances[i]);
    }
    if (moved && !last_round) {
        memcpy(route->at, points, count * sizeof *points);
        route->count = count;
        return false;
    }
    clearances[0] = clearances[count - 1] = layer->room;
    pull_taut(layer, points, clearances, count);
    return true;
}

// The draft's cursor counts the rounds, and is past the last once the route is taut.
static bool widen_route(Formations *formations, const Formation *formation, Work *work) {
    Memory *memory = work->orders->memory;
    Draft *draft = &formations->draft;
    Layer layer = {formations,
                   formation,
                   work->orders->nav,
                   formation_stepper(formations, formation),
                   footprint_half_width(formation) + WALL_MARGIN_RADII * formation->radius,
                   formation->profile,
                   formation_order(formations, formation)->push};
    float stride = greater(STRIDE_RADII * formation->radius, layer.room / 4);
    if (!draft->now.cursor)
        draft->now.route_points = 2 + (uint32_t)lesser(line_length(&draft->route) / stride, MOST_POINTS);
    uint32_t count = draft->now.route_points;
    while (count < MOST_POINTS && draft->now.cursor <= PUSH_ROUNDS) {
        if (!work_affords(work, (int64_t)(PUSH_STEPS + PULL_STEPS) * count) ||
            !array_reserve(memory, &formations->points, count) ||
            !array_reserve(memory, &draft->route, count) ||
            !array_reserve(memory, &formations->clearances, count))
            return false;
        bool taut = widen(&layer, count, draft->now.cursor == PUSH_ROUNDS);
        work->budget -= (int64_t)(PUSH_STEPS + (taut ? PULL_STEPS : 0)) * count;
        draft->now.cursor = 1 + (taut ? PUSH_ROUNDS : draft->now.cursor);
    }
    return true;
}

// Takes the route as far as the next link.
static bool read_walk(Draft *draft, Memory *memory) {
    if (!array_reserve(memory, &draft->route, (size_t)draft->taut.count + 1)) return false;
    draft->route.count = 0;
    const Stop *stop;
    do {
        stop = &draft->taut.at[draft->now.next_stop++];
        draft->route.at[draft->route.count++] = stop->at;
    } while (!stop->aloft && draft->now.next_stop < draft->taut.count);
    if (draft->route.count == 1) draft->route.at[draft->route.count++] = stop->at;
    return true;
}

static bool keep_walk(Draft *draft, Memory *memory) {
    if (!array_reserve(memory, &draft->wide, (size_t)draft->wide.count + draft->route.count)) return false;
    for (uint32_t i = 0; i < draft->route.count; i++)
        draft->wide.at[draft->wide.count++] = (Stop){draft->route.at[i], false};
    array_last(&draft->wide).aloft = draft->taut.at[draft->now.next_stop - 1].aloft;
    draft->route.count = draft->now.cursor = 0;
    return true;
}

// Marks each stop of the track from which the stride to the next is partly in the air.
static void mark_jumps(const Stops *route, Stop *track, uint32_t count, float stride) {
    float passed = 0;
    for (uint32_t leg = 0; leg + 1 < route->count; leg++) {
        float end = passed + distance(route->at[leg].at, route->at[leg + 1].at);
        if (route->at[leg].aloft && stride > 0)
            for (uint32_t i = (uint32_t)(passed / stride); i + 1 < count && stride * (float)i < end; i++)
                track[i].aloft = true;
        passed = end;
    }
}

static bool lay_stops(Formations *formations, Formation *formation, Work *work) {
    Memory *memory = work->orders->memory;
    const Stops *wide = &formations->draft.wide;
    Points *line = &formations->points;
    if (!array_resize(memory, line, wide->count, 0)) return false;
    for (uint32_t i = 0; i < wide->count; i++) line->at[i] = wide->at[i].at;
    float length = line_length(line);
    uint32_t count = 2 + (uint32_t)(length / (STRIDE_RADII * formation->radius)),
             first = formations->tracks.count;
    if (!work_affords(work, count / 4) || !array_reserve(memory, line, (size_t)line->count + count) ||
        !array_resize(memory, &formations->tracks, (size_t)first + count, 0))
        return false;
    work->budget -= count / 4;
    Vec *even = line->at + line->count;
    resample(line, even, count);
    for (uint32_t i = 0; i < count; i++) formations->tracks.at[first + i].at = even[i];
    formation->track = (Span){first, count};
    formation->stride = length / (float)(count - 1);
    mark_jumps(wide, formations->tracks.at + first, count, formation->stride);
    return true;
}

bool track_lay(Formations *formations, Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    Memory *memory = work->orders->memory;
    while (draft->route.count || draft->now.next_stop < draft->taut.count)
        if ((!draft->route.count && !read_walk(draft, memory)) || !widen_route(formations, formation, work) ||
            !keep_walk(draft, memory))
            return false;
    return lay_stops(formations, formation, work);
}
