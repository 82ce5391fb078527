// Measures each wall's circle and the gap around it.
#include "sim/nav/islets.h"

#define LEAST_GAP_RADII 3.0f
#define LEAST_GAP_SHARE 0.7f // of its own radius; a narrower gap is a door, which a crowd has to queue for
#define LARGEST_RADIUS 400.0f
#define LOOK_RADII 30.0f

enum { MOST_EDGES_TO_READ = 32 }; // a wall with more is left to the tree of edges

static bool is_convex(const Edge *edges, uint32_t count) {
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        if (cross(sub(edges[before].b, edges[before].a), sub(edges[i].b, edges[i].a)) < 0) return false;
    return true;
}

static Islet measure(const Walls *walls, const Wall *wall) {
    const Edge *edges = &walls->edges.at[wall->first_edge];
    Islet islet = {.at = mix(wall->bounds.low, wall->bounds.high, 0.5f)};
    for (uint32_t i = 0; i < wall->edge_count; i++)
        islet.radius = greater(islet.radius, distance(edges[i].a, islet.at) + edges[i].radius);
    if (islet.radius > LARGEST_RADIUS || !is_convex(edges, wall->edge_count))
        return (Islet){islet.at, FAR_AWAY, 0};
    float nearest = lesser(lesser(islet.at.x, walls->size.x - islet.at.x),
                           lesser(islet.at.y, walls->size.y - islet.at.y));
    nearest = lesser(nearest, islet.radius + LEAST_GAP_RADII * MUSTER_MAX_RADIUS);
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(islet.at, nearest));
    for (uint32_t index; nearest > islet.radius && box_walk_next(&walk, &index);) {
        if (index - wall->first_edge >= wall->edge_count)
            nearest = lesser(nearest, edge_distance(&walls->edges.at[index], islet.at));
        walk.half = vec(nearest, nearest);
    }
    islet.gap = nearest - islet.radius;
    return islet;
}

bool islets_find(Islets *islets, Memory *memory, const Walls *walls) {
    if (!array_reset(memory, &islets->by_wall, walls->list.count, 0)) return false;
    for (uint32_t wall = 0; wall < walls->list.count; wall++)
        islets->by_wall.at[wall] = measure(walls, &walls->list.at[wall]);
    return true;
}

bool islet_suits(const Islet *islet, Stepper stepper) {
    return islet->radius <= stepper.largest && islet->gap >= LEAST_GAP_RADII * stepper.body &&
           (stepper.bodiless || islet->gap >= LEAST_GAP_SHARE * islet->radius);
}

bool islets_has_edge(const Islets *islets, const Walls *walls, Stepper stepper, uint32_t edge) {
    uint32_t low = 0, high = walls->list.count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (walls->list.at[middle].first_edge <= edge)
            low = middle;
        else
            high = middle - 1;
    }
    return islet_suits(&islets->by_wall.at[low], stepper);
}

const Islet *islets_near(const Islets *islets, const Walls *walls, Stepper stepper, Vec at) {
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(at, stepper.radius));
    for (uint32_t wall; box_walk_next(&walk, &wall);)
        if (islet_suits(&islets->by_wall.at[wall], stepper)) return &islets->by_wall.at[wall];
    return NULL;
}

// A body has to see truly past one that its walk ends beside.
static bool steps_around(const Islet *islet, Stepper stepper, Vec to) {
    return islet_suits(islet, stepper) &&
           (stepper.bodiless ||
            distance_squared(islet->at, to) > squared(islet->radius + 2 * stepper.radius));
}

bool islets_passable(const Islets *islets, const Walls *walls, Stepper stepper, Vec from, Vec to) {
    BoxWalk walk;
    box_walk_segment(&walk, &walls->wall_tree, from, to, stepper.radius);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Wall *wall = &walls->list.at[index];
        if (steps_around(&islets->by_wall.at[index], stepper, to)) continue;
        if (wall->edge_count > MOST_EDGES_TO_READ) return walls_passable(walls, from, to, stepper.radius);
        for (uint32_t i = 0; i < wall->edge_count; i++)
            if (edge_blocks(&walls->edges.at[wall->first_edge + i], from, to, stepper.radius)) return false;
    }
    return true;
}

const Islet *islets_first(const Islets *islets, const Walls *walls, Stepper stepper, Vec from, Vec to,
                          float widening) {
    const Islet *first = NULL;
    float nearest = FAR_AWAY;
    Vec ahead = direction(from, to),
        end = add_scaled(from, ahead,
                         lesser(distance(from, to), LOOK_RADII * stepper.radius + stepper.largest));
    BoxWalk walk;
    box_walk_segment(&walk, &walls->wall_tree, from, end,
                     stepper.radius * widening + (widening - 1) * stepper.largest);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Islet *islet = &islets->by_wall.at[index];
        Vec offset = sub(islet->at, from);
        float along = dot(offset, ahead), away = length(offset) - islet->radius;
        if (!steps_around(islet, stepper, to) || along <= 0 || along > distance(from, to) ||
            away >= nearest || away > LOOK_RADII * stepper.radius ||
            fabsf(cross(ahead, offset)) > widening * (islet->radius + stepper.radius))
            continue;
        nearest = away;
        first = islet;
    }
    return first;
}

Islet islets_at(const Islets *islets, const Walls *walls, Vec at) {
    Islet smallest = {.radius = FAR_AWAY};
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(at, 1));
    for (uint32_t wall; box_walk_next(&walk, &wall);) {
        const Islet *islet = &islets->by_wall.at[wall];
        if (islet->radius < smallest.radius ||
            (islet->radius == smallest.radius && islet->gap < smallest.gap))
            smallest = *islet;
    }
    return smallest;
}
