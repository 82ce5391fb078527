// Lays the anchor's track: each walk of its route becomes the middle line of a ribbon as wide as the
// footprint. The ends of links stay where they are.
#include "sim/formation/room.h"

#define WALL_MARGIN_RADII 2.0f
#define SHIFT_SLOPE 4.0f // the least way, for each unit that a start is moved to the side
#define STRIDE_RADII 2.0f

enum { SECTION_STEPS = 12 };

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

// The ends of a ribbon are given. Members that stand along a wall would have half of their slots in it.
static void move_start_off_walls(Formations *formations, const Formation *formation) {
    Points *route = &formations->draft.route;
    Pose start = {route->at[0], direction(route->at[0], route->at[1])};
    float shift = room_shift(formations, formation, start);
    Vec shifted = pose_place(start, vec(shift, 0));
    if (line_length(route) > SHIFT_SLOPE * (fabsf(shift) + footprint_half_width(formation)) &&
        walls_passable(formation_walls(formations, formation), start.at, shifted, formation->radius) &&
        walls_passable(formation_walls(formations, formation), shifted, route->at[1], formation->radius))
        route->at[0] = shifted;
}

// Friends that are parked in a street make way for a column. To go round them, it would have to hug a wall.
static const Field *field_to_avoid(const Formations *formations, const Formation *formation) {
    const Orders *orders = formations->orders;
    const Field *field = orders_parked_field(orders);
    uint32_t layer = formation_layers(formations, formation).first;
    if (!field || !field_has_parked(field, layer) || orders->settings->narrow_to == 0) return field;
    const Stops *route = &formations->draft.taut;
    float room = footprint_half_width(formation) + formation->radius,
          stride = STRIDE_RADII * formation->radius;
    for (uint32_t leg = 1; leg < route->count; leg++) {
        Vec from = route->at[leg - 1].at, to = route->at[leg].at, way = direction(from, to),
            aside = scale(right_of(way), 2 * room);
        for (uint32_t i = 0; stride * (float)i < distance(from, to); i++) {
            Vec at = add_scaled(from, way, stride * (float)i);
            if (field_is_parked(field, layer, at) &&
                !walls_passable(formation_walls(formations, formation), at, add(at, aside), 0) &&
                !walls_passable(formation_walls(formations, formation), at, sub(at, aside), 0))
                return NULL;
        }
    }
    return field;
}

// The draft's cursor counts the rounds.
static bool widen_route(Formations *formations, const Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    float width = 2 * (footprint_half_width(formation) + (WALL_MARGIN_RADII - 1) * formation->radius);
    Fit fit = {formation_walker(formations, formation), field_to_avoid(formations, formation),
               formation->profile, width, width + NEAR_RADII * formation->radius};
    for (; draft->now.cursor <= FIT_ROUNDS && line_length(&draft->route) > formation->radius;
         draft->now.cursor++) {
        if (!work_affords(work, (int64_t)(SECTION_STEPS * line_length(&draft->route) /
                                          (NEAR_RADII * formation->radius))))
            return false;
        uint32_t sections = sections_centre_line(&fit, &draft->route, &formations->sections);
        if (!sections) return false;
        work->budget -= (int64_t)SECTION_STEPS * sections;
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
    // A column outlasts a track that is only bent at its end. A new one starts in the middle of its members.
    if (formation->rerouting && formation_is_narrowed(formation)) formation->pose.at = even[0];
    if (formation->rerouting || !formation_is_running(formation)) formation->column = (Column){0};
    formation->stride = length / (float)(count - 1);
    mark_jumps(wide, formations->tracks.at + first, count, formation->stride);
    return true;
}

bool track_lay(Formations *formations, Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    Memory *memory = work->orders->memory;
    while (draft->route.count || draft->now.next_stop < draft->taut.count) {
        bool is_first = !draft->now.next_stop;
        if (!draft->route.count && !read_walk(draft, memory)) return false;
        if (is_first && !formation->rerouting) move_start_off_walls(formations, formation);
        if (!widen_route(formations, formation, work) || !keep_walk(draft, memory)) return false;
    }
    return lay_stops(formations, formation, work);
}
