// Turns a search's chain of nodes into waypoints: drop what can be seen past, then cut the corners.
#include "sim/route/routes.h"

#define CORNER_ALLOWANCE 1.5f // routes keep this far off a wall, so that a walker near one can see along it
#define LEAST_GAIN 1.5f
#define CUT_PRECISION 3.0f
#define AREA_ALLOWANCE_RADII 0.5f
#define COST_ROUNDING 0.05f

enum { LOOKS_PAST_A_MISS = 6, TIGHTEN_PASSES = 5, SWEEP_STEPS = 2, USUAL_WAYPOINTS = 1024 };

typedef struct Drawer {
    Routes *routes;
    const Seeker *seeker;
    Memory *memory;
    float radius;
    float toll;   // that the search chose to pay
    bool *avoids; // a short cut was refused for a toll or a parked crowd
} Drawer;

// A short cut must not lead back through a gate that the search went around.
static bool may_cut(const Drawer *drawer, Vec from, Vec to, float allowance) {
    const Nav *nav = drawer->seeker->nav;
    *drawer->seeker->budget -= SWEEP_STEPS;
    if (!nav_open(nav, seeker_walls(drawer->seeker), drawer->seeker->search->aim.push, from, to,
                  drawer->radius + allowance))
        return false;
    bool dearer =
        gates_toll(&nav->gates, seeker_walls(drawer->seeker), drawer->seeker->toll, to, from) > drawer->toll;
    *drawer->avoids |= dearer;
    return !dearer;
}

static bool keeps_off_parked(const Drawer *drawer, const Vec *points, uint32_t count) {
    const Field *field = drawer->seeker->field;
    uint32_t layer = seeker_layer(drawer->seeker);
    float spare = field ? -field_surcharge(field, layer, points[0], points[count - 1]) : 0;
    if (spare < 0) spare -= distance(points[0], points[count - 1]);
    for (uint32_t i = 1; i < count && spare < 0; i++)
        spare += distance(points[i - 1], points[i]) + field_surcharge(field, layer, points[i - 1], points[i]);
    *drawer->avoids |= spare < -COST_ROUNDING;
    return spare >= -COST_ROUNDING;
}

static float weigh(const Drawer *drawer, Vec from, Vec to) {
    const Areas *areas = &drawer->seeker->nav->areas;
    *drawer->seeker->budget -= SWEEP_STEPS;
    return areas_weigh(areas, drawer->seeker->search->aim.profile, from, to,
                       AREA_ALLOWANCE_RADII * drawer->radius);
}

// Nor may it cost more than the way by the points between.
static bool is_no_dearer(const Drawer *drawer, const Vec *points, uint32_t count) {
    if (!keeps_off_parked(drawer, points, count)) return false;
    if (!drawer->seeker->nav->areas.list.count) return true;
    float spare = COST_ROUNDING - weigh(drawer, points[0], points[count - 1]);
    for (uint32_t i = 1; i < count && spare < 0; i++) spare += weigh(drawer, points[i - 1], points[i]);
    return spare >= 0;
}

static bool may_cut_corner(const Drawer *drawer, Vec before, Vec corner, Vec after, float allowance) {
    return may_cut(drawer, before, after, allowance) &&
           is_no_dearer(drawer, (Vec[]){before, corner, after}, 3);
}

static void keep_points_in_sight(const Drawer *drawer) {
    Points *line = &drawer->routes->line;
    uint32_t kept = 1, last = line->count - 1;
    for (uint32_t at = 0; at < last;) {
        uint32_t seen = at + 1;
        for (uint32_t look = seen + 1; look <= last && look <= seen + LOOKS_PAST_A_MISS; look++)
            if (may_cut(drawer, line->at[at], line->at[look], WALL_ALLOWANCE) &&
                is_no_dearer(drawer, line->at + at, look - at + 1))
                seen = look;
        line->at[kept++] = line->at[seen];
        at = seen;
    }
    line->count = kept;
}

// How much of both legs of a corner can be cut off, as a share of their lengths.
static float widest_cut(const Drawer *drawer, Vec before, Vec corner, Vec after) {
    float longest = greater(distance(before, corner), distance(corner, after)), open = 0, shut = 1;
    while ((shut - open) * longest > CUT_PRECISION) {
        float share = (open + shut) / 2;
        if (may_cut_corner(drawer, mix(corner, before, share), corner, mix(corner, after, share),
                           CORNER_ALLOWANCE))
            open = share;
        else
            shut = share;
    }
    return open;
}

static bool cut_corners(const Drawer *drawer, bool only_drop) {
    Points *line = &drawer->routes->line, *cut = &drawer->routes->next_line;
    if (!array_reserve(drawer->memory, cut, 2 * (size_t)line->count)) return false;
    bool changed = false;
    cut->at[0] = line->at[0];
    cut->count = 1;
    for (uint32_t i = 1; i + 1 < line->count; i++) {
        Vec before = array_last(cut), corner = line->at[i], after = line->at[i + 1];
        if (may_cut_corner(drawer, before, corner, after, WALL_ALLOWANCE)) {
            changed = true;
            continue;
        }
        float detour = distance(before, corner) + distance(corner, after) - distance(before, after);
        float share = only_drop || detour < LEAST_GAIN ? 0 : widest_cut(drawer, before, corner, after);
        if (share * detour >= LEAST_GAIN) {
            cut->at[cut->count++] = mix(corner, before, share);
            corner = mix(corner, after, share);
            changed = true;
        }
        cut->at[cut->count++] = corner;
    }
    cut->at[cut->count++] = array_last(line);
    SWAP(Points, *line, *cut);
    return changed;
}

static void pull_taut(const Drawer *drawer) {
    keep_points_in_sight(drawer);
    int pass = 0;
    while (pass < TIGHTEN_PASSES && cut_corners(drawer, false)) pass++;
    if (pass == TIGHTEN_PASSES) cut_corners(drawer, true);
    // A cut ends on the legs that it joins, and a leg from off the mesh may graze a wall.
    Points *line = &drawer->routes->line;
    for (uint32_t i = 1; i + 1 < line->count; i++)
        line->at[i] = walls_keep_off(seeker_walls(drawer->seeker), line->at[i], drawer->radius);
}

uint32_t routes_add(Routes *routes, Memory *memory, Vec at, uint32_t next) {
    Waypoint waypoint = {.at = at, .next = next, .last_leg = routes->waypoints.count, .jump = NONE};
    if (next != NONE) {
        const Waypoint *following = &routes->waypoints.at[next];
        waypoint.left = following->left + distance(at, following->at);
        if (following->next != NONE) waypoint.last_leg = following->last_leg;
        waypoint.firm = following->firm;
    }
    return array_push(memory, &routes->waypoints, waypoint) ? routes->waypoints.count - 1 : NONE;
}

// Whether the straight way to a visit's signpost is open, and no dearer than by the visit.
static bool may_join_at(const Drawer *drawer, Vec from, uint32_t visit) {
    const Search *search = drawer->seeker->search;
    const Visit *post = &search->visits.at[visit];
    Vec joint = drawer->routes->waypoints.at[post->waypoint].at;
    return may_cut(drawer, from, joint, 0) && is_no_dearer(drawer, (Vec[]){from, post->at, joint}, 3);
}

// Lays the chain of nodes into the line, as far as the origin, a link or a route that was drawn before.
// Returns the visit at which it stopped, or NONE for want of memory.
static uint32_t trace(const Drawer *drawer, Vec from, uint32_t visit, bool may_join) {
    Routes *routes = drawer->routes;
    const Visit *visits = drawer->seeker->search->visits.at;
    routes->line.count = 0;
    if (!array_push(drawer->memory, &routes->line, from)) return NONE;
    for (;; visit = visits[visit].parent) {
        if (visit == 0 || visits[visit].jumps)
            return array_push(drawer->memory, &routes->line, visits[visit].at) ? visit : NONE;
        Vec at =
            walls_keep_off(seeker_walls(drawer->seeker), visits[visit].at, drawer->radius + CORNER_ALLOWANCE);
        if (!array_push(drawer->memory, &routes->line, at)) return NONE;
        --*drawer->seeker->budget;
        if (!may_join || visits[visit].waypoint == NONE) continue;
        Vec joint = routes->waypoints.at[visits[visit].waypoint].at;
        if (may_join_at(drawer, at, visit))
            return array_push(drawer->memory, &routes->line, joint) ? visit : NONE;
    }
}

// Tells each node on the way which waypoint comes after it, so that later routes can join there.
static void leave_signposts(const Drawer *drawer, uint32_t visit, uint32_t until, uint32_t waypoint) {
    Visit *visits = drawer->seeker->search->visits.at;
    const Waypoint *waypoints = drawer->routes->waypoints.at;
    for (; visit != until; visit = visits[visit].parent) {
        for (const Waypoint *at = &waypoints[waypoint]; at->next != NONE; at = &waypoints[waypoint]) {
            if (at->left + distance(visits[visit].at, at->at) < visits[visit].cost + drawer->radius) break;
            if (at->jump != NONE) break;
            if (dot(sub(visits[visit].at, at->at), sub(waypoints[at->next].at, at->at)) < 0) break;
            waypoint = at->next;
        }
        const Areas *areas = &drawer->seeker->nav->areas;
        uint32_t profile = drawer->seeker->search->aim.profile;
        // Across slow ground, only the search knows the way.
        if (areas_surcharge(areas, profile, visits[visit].at, waypoints[waypoint].at) == 0)
            visits[visit].waypoint = waypoint;
    }
}

static Drawer drawer_for(Routes *routes, const Seeker *seeker, Vec from, uint32_t visit, bool *avoids) {
    const Visit *first = &seeker->search->visits.at[visit];
    return (Drawer){routes,
                    seeker,
                    seeker->nav->memory,
                    seeker->nav->meshes[seeker->search->aim.size_class].radius,
                    greater(first->toll, gates_toll(&seeker->nav->gates, seeker_walls(seeker), seeker->toll,
                                                    first->at, from)),
                    avoids};
}

// The visit's chain must have no link that lacks its waypoints.
static uint32_t draw_walk(Routes *routes, const Seeker *seeker, Vec from, uint32_t visit) {
    bool avoids = false;
    Drawer drawer = drawer_for(routes, seeker, from, visit, &avoids);
    const Visit *visits = seeker->search->visits.at;
    if (visits[visit].waypoint != NONE && may_join_at(&drawer, from, visit)) return visits[visit].waypoint;
    uint32_t joined = trace(&drawer, from, visit, true);
    if (joined == NONE) return NONE;
    pull_taut(&drawer);
    uint32_t first = visits[joined].waypoint;
    for (uint32_t i = routes->line.count - 2; i > 0 && first != NONE; i--) {
        first = routes_add(routes, drawer.memory, routes->line.at[i], first);
        if (first != NONE) routes->waypoints.at[first].firm |= avoids;
    }
    if (first != NONE) leave_signposts(&drawer, visit, joined, first);
    return first;
}

// The link on a visit's chain that is nearest the origin and has no waypoints yet, or NONE.
static uint32_t last_undrawn_jump(const Seeker *seeker, uint32_t visit) {
    const Visit *visits = seeker->search->visits.at;
    uint32_t last = NONE;
    for (; seeker->nav->links.list.count && visits[visit].waypoint == NONE; visit = visits[visit].parent)
        if (visits[visit].jumps) last = visit;
    return last;
}

static bool draw_jump(Routes *routes, const Seeker *seeker, uint32_t takeoff) {
    Visit *visits = seeker->search->visits.at;
    Memory *memory = seeker->nav->memory;
    uint32_t landing = visits[takeoff].parent,
             waypoint = draw_walk(routes, seeker, visits[landing].at, landing);
    if (waypoint != NONE) waypoint = routes_add(routes, memory, visits[landing].at, waypoint);
    if (waypoint != NONE) waypoint = routes_add(routes, memory, visits[takeoff].at, waypoint);
    if (waypoint == NONE) return false;
    routes->waypoints.at[waypoint].jump =
        visits[takeoff].node - mesh_first_link_node(&seeker->nav->meshes[seeker->search->aim.size_class]);
    visits[takeoff].waypoint = waypoint;
    return true;
}

uint32_t routes_draw_inward(Routes *routes, const Seeker *seeker, Vec from, uint32_t visit) {
    Visit *origin = &seeker->search->visits.at[0];
    if (origin->waypoint == NONE)
        origin->waypoint = routes_add(routes, seeker->nav->memory, origin->at, NONE);
    if (origin->waypoint == NONE) return NONE;
    for (uint32_t takeoff; (takeoff = last_undrawn_jump(seeker, visit)) != NONE;)
        if (!draw_jump(routes, seeker, takeoff)) return NONE;
    return draw_walk(routes, seeker, from, visit);
}

uint32_t routes_draw_outward(Routes *routes, const Seeker *seeker, Vec to, uint32_t visit) {
    Drawer drawer = drawer_for(routes, seeker, to, visit, &(bool){false});
    if (trace(&drawer, to, visit, false) != 0) return NONE;
    pull_taut(&drawer);
    uint32_t first = NONE;
    for (uint32_t i = 1; i + 1 < routes->line.count; i++)
        first = routes_add(routes, drawer.memory, routes->line.at[i], first);
    return first;
}

static void mark_use(Routes *routes, uint32_t *waypoint) {
    for (uint32_t at = *waypoint; at != NONE && !routes->renumbered.at[at];
         at = routes->waypoints.at[at].next)
        routes->renumbered.at[at] = true;
}

static void renumber_use(Routes *routes, uint32_t *waypoint) {
    if (*waypoint != NONE) *waypoint = routes->renumbered.at[*waypoint];
}

void routes_collect(Routes *routes, Memory *memory, void (*for_each_use)(void *, Routes *, UseAction),
                    void *context) {
    if (!array_reset(memory, &routes->renumbered, routes->waypoints.count, 0)) return;
    for_each_use(context, routes, mark_use);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < routes->waypoints.count; i++) {
        if (!routes->renumbered.at[i]) continue;
        Waypoint waypoint = routes->waypoints.at[i];
        routes->renumbered.at[i] = kept;
        renumber_use(routes, &waypoint.next);
        waypoint.last_leg = routes->renumbered.at[waypoint.last_leg];
        routes->waypoints.at[kept++] = waypoint;
    }
    routes->waypoints.count = kept;
    for_each_use(context, routes, renumber_use);
    array_release(memory, &routes->renumbered);
    array_trim(memory, &routes->waypoints, USUAL_WAYPOINTS);
}
