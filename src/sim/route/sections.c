// Lays cross-sections along a line, and measures the room beside each. Small obstacles and lone bodies take
// no room, since a crowd flows around them. Dearer ground takes it as a wall does, unless the line crosses it
// anyway.
#include "sim/route/ribbon.h"

// Reads a line by the distance along it, which must only grow.
typedef struct Reader {
    const Points *line;
    uint32_t leg;
    float passed;
} Reader;

static Vec read_point(Reader *reader, float along) {
    const Vec *points = reader->line->at;
    while (reader->leg && along < reader->passed) {
        reader->leg--;
        reader->passed -= distance(points[reader->leg], points[reader->leg + 1]);
    }
    while (reader->leg + 2 < reader->line->count &&
           along > reader->passed + distance(points[reader->leg], points[reader->leg + 1])) {
        reader->passed += distance(points[reader->leg], points[reader->leg + 1]);
        reader->leg++;
    }
    return add_scaled(points[reader->leg], direction(points[reader->leg], points[reader->leg + 1]),
                      along - reader->passed);
}

static bool is_small(const Fit *fit, uint32_t edge) {
    return fit->walker.stepper.largest > 0 &&
           small_obstacles_has_edge(fit->walker.walls, fit->walker.stepper, edge);
}

static float clearance_at(const Fit *fit, Vec at, float nearest) {
    const Walls *walls = fit->walker.walls;
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(at, nearest));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        float apart = edge_distance(&walls->edges.at[index], at);
        if (apart >= nearest || is_small(fit, index)) continue;
        nearest = apart;
        walk.probe.half = vec(nearest, nearest);
    }
    return nearest;
}

// Each looks along a stretch as long as the ground is wide, so that they fan out round a bend and do not
// cross.
static bool lay(const Fit *fit, const Points *line, Sections *sections) {
    float radius = fit->walker.stepper.body, passed = 0;
    uint32_t first = sections->count;
    Reader reader = {line, 0, 0};
    for (uint32_t leg = 0; leg + 1 < line->count; leg++) {
        float length = distance(line->at[leg], line->at[leg + 1]);
        bool last = leg + 2 == line->count;
        for (float along = 0; along < length || last;) {
            Vec at = length > 0 ? mix(line->at[leg], line->at[leg + 1], along / length) : line->at[leg];
            float scale = greater(clearance_at(fit, at, greater(fit->width, LOOK_RADII * radius) / 2),
                                  PITCH_RADII * radius);
            Vec behind = read_point(&reader, passed + along - scale),
                way = direction(behind, read_point(&reader, passed + along + scale));
            Section section = {
                at,        right_of(way), {FAR_AWAY, FAR_AWAY}, .width = fit->width, .left = passed + along,
                .leg = leg};
            if (!array_push(fit->walker.nav->memory, sections, section)) return false;
            if (along == length) break;
            along = along + 0.75f * scale < length ? along + scale / 2 : length;
        }
        passed += length;
    }
    for (uint32_t i = first; i < sections->count; i++) sections->at[i].left = passed - sections->at[i].left;
    return true;
}

// Keeps the part of an edge that lies beyond a section, or before it if `sign` is negative. False if none
// does.
static bool clip(Edge *edge, const Section *section, float sign) {
    float a = sign * section_past(section, edge->a) + edge->radius,
          b = sign * section_past(section, edge->b) + edge->radius;
    if (a < 0 && b < 0) return false;
    if (a < 0 || b < 0) *(a < 0 ? &edge->a : &edge->b) = mix(edge->a, edge->b, a / (a - b));
    return true;
}

// The ground between two sections, and the nearest wall on either side of it.
typedef struct Wedge {
    const Section *from, *to;
    float apart[2];
} Wedge;

// The side on which an edge is the nearest so far, or -1.
static int nearer_side(const Wedge *wedge, Edge edge, float *apart) {
    if (!clip(&edge, wedge->from, 1) || !clip(&edge, wedge->to, -1)) return -1;
    Vec from = wedge->from->at, to = wedge->to->at;
    float a = segment_distance_squared(edge.a, from, to), b = segment_distance_squared(edge.b, from, to);
    int side = cross(sub(to, from), sub(a < b ? edge.a : edge.b, from)) > 0 ? RIGHT : LEFT;
    *apart = sqrtf(lesser(a, b)) - edge.radius;
    return *apart < wedge->apart[side] ? side : -1;
}

static void measure_wedge(const Fit *fit, Section *from, Section *to) {
    const Nav *nav = fit->walker.nav;
    Wedge wedge = {from, to, {fit->reach, fit->reach}};
    Vec corners[] = {{0, 0}, {0, nav->walls.size.y}, nav->walls.size, {nav->walls.size.x, 0}, {0, 0}};
    float apart;
    for (int border = 0, side; border < 4; border++)
        if ((side = nearer_side(&wedge, (Edge){corners[border], corners[border + 1], 0}, &apart)) >= 0)
            wedge.apart[side] = apart;
    Vec middle = mix(from->at, to->at, 0.5f), flank = scale(add(from->across, to->across), fit->reach / 2);
    float thickness = (distance(from->at, to->at) + distance(from->across, to->across) * fit->reach) / 2;
    BoxWalk walk;
    int side;
    box_walk_segment(&walk, &fit->walker.walls->edge_tree, sub(middle, flank), add(middle, flank), thickness);
    for (uint32_t index; box_walk_next(&walk, &index);)
        if ((side = nearer_side(&wedge, fit->walker.walls->edges.at[index], &apart)) >= 0 &&
            !is_small(fit, index))
            wedge.apart[side] = apart;
    box_walk_segment(&walk, &nav->standing.tree, sub(middle, flank), add(middle, flank), thickness);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &nav->standing.bodies.at[index];
        if ((side = nearer_side(&wedge, (Edge){body->at, body->at, body->radius}, &apart)) >= 0 &&
            body_is_in_unit_wall(&fit->walker, body))
            wedge.apart[side] = apart;
    }
    for (side = LEFT; side <= RIGHT; side++) {
        float room =
            wedge.apart[side] < fit->reach ? wedge.apart[side] - fit->walker.stepper.radius : FAR_AWAY;
        from->room[side] = lesser(from->room[side], room);
        to->room[side] = lesser(to->room[side], room);
    }
}

static float cost_at(const Fit *fit, const Section *section, float aside) {
    Vec at = add_scaled(section->at, section->across, aside);
    return areas_cost_at(&fit->walker.nav->areas, fit->profile, at) *
           (fit->field && field_is_parked(fit->field, fit->walker.push.layers.first, at) ? PARKED_COST : 1);
}

// A line that grazes dear ground does not cross it, so this is the cheapest spot close beside it.
static float cheapest_aside(const Fit *fit, const Section *section) {
    float best = 0;
    for (int look = 2; look < 6; look++) {
        int files = look / 2;
        float aside = (float)files * (look % 2 ? -PITCH_RADII : PITCH_RADII) * fit->walker.stepper.body;
        if (fabsf(aside) < section->room[aside > 0] &&
            cost_at(fit, section, aside) < cost_at(fit, section, best))
            best = aside;
    }
    return best;
}

// Each section's `edge` holds its cheapest spot and that spot's cost meanwhile.
static void keep_off_dear_ground(const Fit *fit, Section *sections, uint32_t count) {
    if (!fit->walker.nav->areas.list.count &&
        !(fit->field && field_has_parked(fit->field, fit->walker.push.layers.first)))
        return;
    for (Section *section = sections; section < sections + count; section++) {
        section->edge[0] = cheapest_aside(fit, section);
        section->edge[1] = cost_at(fit, section, section->edge[0]);
    }
    float stride = greater(fit->walker.stepper.body, fit->reach / 64);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        Section *section = &sections[i];
        float paid = 0;
        while (sections[first].left > section->left + fit->width) first++;
        for (uint32_t k = first; k < count && sections[k].left >= section->left - fit->width; k++)
            paid = greater(paid, sections[k].edge[1]);
        for (int side = LEFT; side <= RIGHT; side++) {
            float sign = side == RIGHT ? 1.0f : -1.0f;
            float out = sign * section->edge[0] - stride;
            while ((out += stride) + stride < lesser(section->room[side], fit->reach))
                if (cost_at(fit, section, sign * (out + stride)) > paid)
                    // Its corner may lie anywhere between this section and the next.
                    for (uint32_t k = i ? i - 1 : 0; k < count && k <= i + 1; k++)
                        sections[k].room[side] =
                            lesser(sections[k].room[side], out - fit->walker.stepper.body);
        }
    }
}

bool sections_measure(const Fit *fit, const Points *line, Sections *sections) {
    uint32_t first = sections->count;
    if (!lay(fit, line, sections)) return false;
    for (uint32_t i = first + 1; i < sections->count; i++)
        measure_wedge(fit, &sections->at[i - 1], &sections->at[i]);
    keep_off_dear_ground(fit, sections->at + first, sections->count - first);
    for (Section *section = sections->at + first; section < sections->at + sections->count; section++) {
        float lack = lesser(section->room[LEFT] + section->room[RIGHT], 0);
        for (int side = LEFT; side <= RIGHT; side++) section->own[side] = section->room[side] -= lack / 2;
        section->width = lesser(section->width, section->room[LEFT] + section->room[RIGHT]);
    }
    // It is no use being much wider just before a narrow place, or just after it.
    Section *own = sections->at + first;
    for (uint32_t i = 1, count = sections->count - first; i < 2 * count - 1; i++) {
        Section *section = &own[i < count ? i : 2 * count - 2 - i],
                *before = i < count ? section - 1 : section + 1;
        section->width =
            lesser(section->width, before->width + STEEPEST * fabsf(before->left - section->left));
    }
    return true;
}

uint32_t sections_centre_line(const Fit *fit, Points *line, Sections *scratch) {
    scratch->count = 0;
    if (!sections_measure(fit, line, scratch) ||
        !array_reserve(fit->walker.nav->memory, line, scratch->count + 1))
        return 0;
    Lane middle = {scratch->at, scratch->count - 1, 0.5f, FAR_AWAY, array_last(line), 0, 0, 0};
    line->count = 1;
    for (uint32_t section = 0; section < middle.count || line->count == 1; line->count++)
        section = lane_next_turn(&middle, section + 1, array_last(line), &line->at[line->count]);
    return scratch->count;
}

void sections_taper(Section *sections, uint32_t count, float first_width, float pitch) {
    float widest = first_width;
    for (Section *section = sections; section < sections + count; section++) {
        float room = section->room[LEFT] + section->room[RIGHT], bounds[2];
        if (room <= section->width) widest = lesser(widest, SPREADING * (room + pitch));
        section->width = lesser(section->width, widest);
        for (int side = LEFT; side <= RIGHT; side++) {
            section_bounds(section, (float)side, FAR_AWAY, pitch, bounds);
            section->edge[side] = clamp(((float)side - 0.5f) * widest, bounds[LEFT], bounds[RIGHT]);
        }
    }
    for (uint32_t i = 1; i < 2 * count - 1; i++) {
        Section *section = &sections[i < count ? i : 2 * count - 2 - i],
                *before = i < count ? section - 1 : section + 1;
        float slant = STEEPEST / 2 * fabsf(before->left - section->left);
        section->edge[LEFT] =
            lesser(greater(section->edge[LEFT], before->edge[LEFT] - slant), section->edge[RIGHT]);
        section->edge[RIGHT] =
            greater(lesser(section->edge[RIGHT], before->edge[RIGHT] + slant), section->edge[LEFT]);
    }
}
