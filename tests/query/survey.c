// Random shapes, and brute-force geometry.
#include "query/survey.h"

muster_shape random_shape(uint32_t *seed, muster_vec near, double size, muster_vec *corners) {
    uint32_t kind = next_random(seed) % 3, count = 5 + next_random(seed) % (MOST_CORNERS - 4);
    double width = random_between(seed, 0.1, 1) * size, height = random_between(seed, 0.1, 1) * size;
    if (kind == 0) return RECT(near.x - width / 2, near.y - height / 2, width, height);
    if (kind == 1) return CIRCLE(near.x, near.y, width / 2);
    double turn = (next_random(seed) % 2 ? 360.0 : -360.0) / count;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = turned(near, height + i * turn, AT(random_between(seed, 0.1, 0.6) * size, 0));
    return (muster_shape){MUSTER_SHAPE_POLYGON, .points = corners, .point_count = count};
}

void bake_for(Arena *arena, muster_type_id type) {
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.type = type;
    command.block.count = 0;
    assert_int_equal(muster_apply(arena->world, &command, NULL, NULL), MUSTER_OK);
}

muster_vec between(muster_vec a, muster_vec b, double share) {
    return AT(a.x + ((double)b.x - a.x) * share, a.y + ((double)b.y - a.y) * share);
}

double clearance_along(const Terrain *terrain, muster_vec from, muster_vec to, double precision) {
    double size = apart(from, to), least = clearance(terrain, to);
    for (double along = 0; along < size;) {
        double here = clearance(terrain, between(from, to, along / size));
        least = fmin(least, here);
        along += fmax(precision, here - least);
    }
    return least;
}
