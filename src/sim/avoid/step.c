// Clips a step against the half-planes of nearby bodies and walls, so that bodies slide.
#include "sim/avoid/step.h"

static float gap_share(const Mover *self, const Neighbour *neighbour) {
    const Mover *other = neighbour->mover;
    if (other->snapshot->flags & (MOVER_ASLEEP | MOVER_FIXED)) return 1;
    return step_gap_share(dot(self->avoidance, neighbour->toward), -dot(other->avoidance, neighbour->toward));
}

// Rounding must never take a body deeper than touching.
static bool sinks_in(const Surroundings *around, Vec to) {
    const Mover *self = around->self;
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++)
        if (neighbour->gap < -SKIN && dot(sub(to, self->at), neighbour->toward) > 0) return true;
    for (const Edge *edge = around->edges; edge < around->edges + around->edge_count; edge++) {
        float after = edge_distance(edge, to);
        if (after < self->radius - SKIN && after < edge_distance(edge, self->at)) return true;
    }
    return false;
}

// The solver gives up on a limit when rounding makes it look impossible. Shortening the step always meets it.
static Vec shorten_to_limits(const HalfPlanes *limits, Vec step) {
    for (const HalfPlane *limit = limits->list; limit < limits->list + limits->count; limit++) {
        float reached = dot(step, limit->toward);
        if (reached > limit->most + SKIN / 4) step = scale(step, limit->most / reached);
    }
    return step;
}

// Most steps are, and that is seen without setting up the limits.
static bool is_clear_of_bodies(const Surroundings *around, Vec step) {
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++) {
        float closing = dot(step, neighbour->toward), gap = greater(neighbour->gap - SKIN, 0);
        if (closing > LEAST_GAP_SHARE * gap && closing > gap * gap_share(around->self, neighbour))
            return false;
    }
    return true;
}

Step step_safely(const Surroundings *around, Vec wanted_step) {
    const Mover *self = around->self;
    Step result = {self->at, NULL};
    Vec wanted = at_most(wanted_step, greater(around->safe_step, 0));
    float size = length(wanted), worst_loss = 0;
    if (size == 0) return result;
    if (!around->edge_count && is_clear_of_bodies(around, wanted)) return (Step){add(self->at, wanted), NULL};
    HalfPlanes limits;
    limits.count = 0;
    for (const Neighbour *neighbour = around->neighbours;
         neighbour < around->neighbours + around->neighbour_count; neighbour++) {
        // A neighbour that means to come no closer leaves it at least half of the gap.
        if (neighbour->gap - SKIN > 2 * size && dot(neighbour->mover->avoidance, neighbour->toward) >= 0)
            continue;
        float most = greater(neighbour->gap - SKIN, 0) * gap_share(self, neighbour);
        if (most >= size) continue;
        limits.list[limits.count++] = (HalfPlane){neighbour->toward, most, neighbour->mover->unit};
        float loss = dot(wanted, neighbour->toward) - most;
        if (loss <= worst_loss) continue;
        worst_loss = loss;
        result.blocker = neighbour->mover;
    }
    Vec step = result.blocker ? shorten_to_limits(&limits, half_planes_solve(&limits, wanted, size)) : wanted;
    if (!surroundings_walls_allow(around, step)) {
        surroundings_limit_by_walls(around, &limits, 1);
        step = shorten_to_limits(&limits, half_planes_solve(&limits, wanted, size));
    }
    if (!sinks_in(around, add(self->at, step))) result.to = add(self->at, step);
    return result;
}

bool step_is_safe(const Surroundings *around, Vec to) {
    for (uint32_t i = 0; i < around->neighbour_count; i++) {
        const Neighbour *neighbour = &around->neighbours[i];
        if (dot(sub(to, around->self->at), neighbour->toward) > greater(neighbour->gap, 0) + 2 * SKIN)
            return false;
    }
    return true;
}
