// Finds portals: lines from a wall's corner to the nearest point of another edge, whose circle holds no wall.
#include "sim/base/keys.h"
#include "sim/nav/gates.h"

#define CONE_SLACK 0.002f // cosine; lets parallel walls count
#define EMPTY_SLACK 0.05f
#define SAME_PORTAL 0.5f
#define SAME_LINE 0.95f // cosine

enum { MOST_NEARBY = 192 };

typedef struct Finder {
    Gates *gates;
    Memory *memory;
    const Walls *walls;
    float narrowest, widest;
    Edge nearby[MOST_NEARBY];
    uint32_t nearby_count;
} Finder;

typedef struct Corner {
    Vec at, arriving, leaving; // a circle has no directions
    float radius;
    uint32_t wall_serial;
} Corner;

static bool circle_is_empty(const Finder *finder, Vec centre, float radius) {
    for (uint32_t i = 0; i < finder->nearby_count; i++)
        if (edge_distance(&finder->nearby[i], centre) < radius - EMPTY_SLACK) return false;
    return !walls_contain(finder->walls, centre);
}

// Those of one corner are sorted, since the order of its nearby edges depends on walls far away.
static bool add_sighting(Finder *finder, uint32_t first, Sighting seen) {
    if (!array_push(finder->memory, &finder->gates->sightings, seen)) return false;
    Sighting *list = finder->gates->sightings.at;
    for (uint32_t i = finder->gates->sightings.count - 1; i > first; i--)
        if (list[i].b.x < list[i - 1].b.x ||
            (list[i].b.x == list[i - 1].b.x && list[i].b.y < list[i - 1].b.y))
            SWAP(Sighting, list[i], list[i - 1]);
    return true;
}

static bool add_portals_at(Finder *finder, Corner corner) {
    // Among very many edges only the near ones can make a portal, so looking less far loses next to nothing.
    float reach = 2 * finder->widest;
    do {
        reach /= 2;
        finder->nearby_count =
            walls_gather(finder->walls, corner.at, corner.radius + reach, finder->nearby, MOST_NEARBY);
    } while (finder->nearby_count > MOST_NEARBY && reach > 2 * finder->narrowest);
    if (finder->nearby_count > MOST_NEARBY) return true;
    uint32_t first = finder->gates->sightings.count;
    for (const Edge *edge = finder->nearby; edge < finder->nearby + finder->nearby_count; edge++) {
        Vec facing = nearest_on_segment(corner.at, edge->a, edge->b);
        float width = distance(corner.at, facing) - corner.radius - edge->radius;
        if (width < finder->narrowest) continue;
        Vec across = direction(corner.at, facing);
        if (dot(across, corner.arriving) < -CONE_SLACK || dot(across, corner.leaving) > CONE_SLACK) continue;
        Sighting seen = {add_scaled(corner.at, across, corner.radius),
                         add_scaled(facing, across, -edge->radius), scale(right_of(across), -1),
                         corner.wall_serial};
        if (circle_is_empty(finder, mix(seen.a, seen.b, 0.5f), width / 2) &&
            !add_sighting(finder, first, seen))
            return false;
    }
    return true;
}

static bool add_portals_of(Finder *finder, const Wall *wall) {
    const Edge *edges = &finder->walls->edges.at[wall->first_edge];
    for (uint32_t i = 0, before = wall->edge_count - 1; i < wall->edge_count; before = i++) {
        Corner corner = {edges[i].a, direction(edges[before].a, edges[before].b),
                         direction(edges[i].a, edges[i].b), edges[i].radius, wall->serial};
        if ((corner.radius > 0 || cross(corner.arriving, corner.leaving) > 0) &&
            !add_portals_at(finder, corner))
            return false;
    }
    return true;
}

static bool is_untouched(const Finder *finder, FormerGates former, const Wall *wall) {
    for (uint32_t i = 0; i < former.changed_count; i++)
        if (boxes_touch(former.changed[i], box_grown(wall->bounds, finder->widest))) return false;
    return former.gates != NULL;
}

// Walls and sightings are both in the order of the walls' serials.
static bool sight_all(Finder *finder, FormerGates former) {
    const WallList *walls = &finder->walls->list;
    for (uint32_t i = 0, next = 0; i < walls->count; i++) {
        const Wall *wall = &walls->at[i];
        if (!is_untouched(finder, former, wall)) {
            if (!add_portals_of(finder, wall)) return false;
            continue;
        }
        const Sighting *known = former.gates->sightings.at;
        for (; next < former.gates->sightings.count && known[next].wall_serial <= wall->serial; next++)
            if (known[next].wall_serial == wall->serial &&
                !array_push(finder->memory, &finder->gates->sightings, known[next]))
                return false;
    }
    return true;
}

static Box portal_box(const void *context, uint32_t index) {
    const Portal *portal = &((const Gates *)context)->portals.at[index];
    return box_of(portal->a, portal->b);
}

// Two that cross in their middles are the diagonals of a crossing, and neither is a narrow place.
static bool is_spare(const Gates *gates, uint32_t index) {
    Vec middle = portal_middle(&gates->portals.at[index]);
    BoxWalk walk;
    box_walk_box(&walk, &gates->tree, box_around(middle, SAME_PORTAL));
    for (uint32_t other; box_walk_next(&walk, &other);)
        if (distance(portal_middle(&gates->portals.at[other]), middle) < SAME_PORTAL &&
            (other < index ||
             fabsf(dot(gates->portals.at[other].forward, gates->portals.at[index].forward)) < SAME_LINE))
            return true;
    return false;
}

// A portal between two corners is found from both.
static void drop_twins(Gates *gates) {
    for (uint32_t i = 0; i < gates->portals.count; i++)
        if (is_spare(gates, i)) gates->portals.at[i].offset = -1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gates->portals.count; i++)
        if (gates->portals.at[i].offset == 0) gates->portals.at[kept++] = gates->portals.at[i];
    gates->portals.count = kept;
}

bool portals_find(Gates *gates, Memory *memory, const Walls *walls, float narrowest, float widest,
                  FormerGates former) {
    Finder finder = {.gates = gates,
                     .memory = memory,
                     .walls = walls,
                     .narrowest = narrowest,
                     .widest = widest + EMPTY_SLACK};
    gates->sightings.count = 0;
    if (!sight_all(&finder, former) || !array_reset(memory, &gates->portals, gates->sightings.count, 0))
        return false;
    for (uint32_t i = 0; i < gates->sightings.count; i++) {
        const Sighting *seen = &gates->sightings.at[i];
        gates->portals.at[i] = (Portal){seen->a, seen->b, seen->forward, NONE, NONE, 0};
    }
    if (!box_tree_build(&gates->tree, memory, gates->portals.count, portal_box, gates)) return false;
    drop_twins(gates);
    return box_tree_build(&gates->tree, memory, gates->portals.count, portal_box, gates);
}
