// Measures each wall's circle and the gap around it.
#include "sim/nav/small_obstacles.h"

#define LEAST_GAP_RADII 3.0f
#define LEAST_GAP_SHARE 1.5f // of its own radius; a narrower gap is a door, which a crowd has to queue for
#define LARGEST_RADIUS 400.0f
#define WIDEST_GAP (LEAST_GAP_RADII * MUSTER_MAX_RADIUS)

enum { MOST_EDGES_TO_READ = 32 }; // a wall with more is left to the tree of edges

static bool is_convex(const Edge *edges, uint32_t count) {
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        if (cross(sub(edges[before].b, edges[before].a), sub(edges[i].b, edges[i].a)) < 0) return false;
    return true;
}

static SmallObstacle measure(const Walls *walls, const Wall *wall) {
    const Edge *edges = &walls->edges.at[wall->first_edge];
    SmallObstacle obstacle = {.at = mix(wall->bounds.low, wall->bounds.high, 0.5f)};
    for (uint32_t i = 0; i < wall->edge_count; i++)
        obstacle.radius = greater(obstacle.radius, distance(edges[i].a, obstacle.at) + edges[i].radius);
    if (obstacle.radius > LARGEST_RADIUS || !is_convex(edges, wall->edge_count))
        return (SmallObstacle){obstacle.at, FAR_AWAY, 0};
    float nearest = lesser(lesser(obstacle.at.x, walls->size.x - obstacle.at.x),
                           lesser(obstacle.at.y, walls->size.y - obstacle.at.y));
    nearest = lesser(nearest, obstacle.radius + WIDEST_GAP);
    BoxWalk walk;
    box_walk_box(&walk, &walls->edge_tree, box_around(obstacle.at, nearest));
    for (uint32_t index; nearest > obstacle.radius && box_walk_next(&walk, &index);) {
        if (index - wall->first_edge >= wall->edge_count)
            nearest = lesser(nearest, edge_distance(&walls->edges.at[index], obstacle.at));
        walk.probe.half = vec(nearest, nearest);
    }
    obstacle.gap = greater(nearest - obstacle.radius, 0);
    return obstacle;
}

void small_obstacles_measure(Walls *walls, uint32_t wall) {
    walls->obstacles.at[wall] = measure(walls, &walls->list.at[wall]);
}

bool small_obstacles_find(Walls *walls, Memory *memory) {
    if (!array_reset(memory, &walls->obstacles, walls->list.count, 0)) return false;
    for (uint32_t wall = 0; wall < walls->list.count; wall++)
        if (!box_is_empty(walls->list.at[wall].bounds)) small_obstacles_measure(walls, wall);
    return true;
}

void small_obstacles_walk(BoxWalk *walk, const Walls *walls, Box changed) {
    box_walk_box(walk, &walls->wall_tree, box_grown(changed, LARGEST_RADIUS + WIDEST_GAP + 1));
}

bool small_obstacles_next(BoxWalk *walk, const Walls *walls, Box changed, uint32_t *wall) {
    while (box_walk_next(walk, wall)) {
        const SmallObstacle *obstacle = &walls->obstacles.at[*wall];
        if (obstacle->radius <= LARGEST_RADIUS &&
            distance(obstacle->at, box_clamp(changed, obstacle->at)) < obstacle->radius + WIDEST_GAP + 1)
            return true;
    }
    return false;
}

void small_obstacles_follow(Walls *walls, Box changed) {
    BoxWalk walk;
    small_obstacles_walk(&walk, walls, changed);
    for (uint32_t wall; small_obstacles_next(&walk, walls, changed, &wall);) {
        const SmallObstacle *obstacle = &walls->obstacles.at[wall];
        if (distance(obstacle->at, box_clamp(changed, obstacle->at)) < obstacle->radius + obstacle->gap + 1)
            small_obstacles_measure(walls, wall);
    }
}

bool obstacle_suits(const SmallObstacle *obstacle, Stepper stepper) {
    return obstacle->radius <= stepper.largest && obstacle->gap >= LEAST_GAP_RADII * stepper.body &&
           (stepper.bodiless || obstacle->gap >= LEAST_GAP_SHARE * obstacle->radius);
}

bool small_obstacles_has_edge(const Walls *walls, Stepper stepper, uint32_t edge) {
    return obstacle_suits(&walls->obstacles.at[walls_owner_of(walls, edge)], stepper);
}

const SmallObstacle *small_obstacles_near(const Walls *walls, Stepper stepper, Vec at) {
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(at, stepper.radius));
    for (uint32_t wall; box_walk_next(&walk, &wall);)
        if (obstacle_suits(&walls->obstacles.at[wall], stepper)) return &walls->obstacles.at[wall];
    return NULL;
}

bool small_obstacles_passable(const Walls *walls, Stepper stepper, Vec from, Vec to) {
    BoxWalk walk;
    box_walk_segment(&walk, &walls->wall_tree, from, to, stepper.radius);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Wall *wall = &walls->list.at[index];
        if (obstacle_suits(&walls->obstacles.at[index], stepper)) continue;
        if (wall->edge_count > MOST_EDGES_TO_READ) return walls_passable(walls, from, to, stepper.radius);
        for (uint32_t i = 0; i < wall->edge_count; i++)
            if (edge_blocks(&walls->edges.at[wall->first_edge + i], from, to, stepper.radius)) return false;
    }
    return true;
}

SmallObstacle small_obstacles_at(const Walls *walls, Vec at) {
    SmallObstacle smallest = {.radius = FAR_AWAY};
    BoxWalk walk;
    box_walk_box(&walk, &walls->wall_tree, box_around(at, 1));
    for (uint32_t wall; box_walk_next(&walk, &wall);) {
        const SmallObstacle *obstacle = &walls->obstacles.at[wall];
        if (obstacle->radius < smallest.radius ||
            (obstacle->radius == smallest.radius && obstacle->gap < smallest.gap))
            smallest = *obstacle;
    }
    return smallest;
}
