// Turns a scene's points and walls onto its map.
#include "stage.h"

#define HALF_THICKNESS 20.0

Stage stage_new(double side, uint32_t degrees) {
    Arena *arena = arena_new(side, side);
    arena->label = degrees;
    return (Stage){arena, AT(side / 2, side / 2), degrees, 0.75 * side};
}

muster_vec on_stage(const Stage *stage, double x, double y) {
    return turned(stage->middle, stage->degrees, AT(x, y));
}

muster_vec in_scene(const Stage *stage, muster_vec at) {
    return turned(AT(0, 0), -stage->degrees, AT(at.x - stage->middle.x, at.y - stage->middle.y));
}

void stage_wall(const Stage *stage, double left, double top, double right, double bottom) {
    add_turned_rect(&stage->arena->terrain, stage->middle, stage->degrees, AT(left, top), AT(right, bottom));
}

void stage_doors(const Stage *stage, uint32_t count, double width, double pitch) {
    double top = -stage->beyond;
    for (uint32_t door = 0; door < count; door++) {
        double y = (door - (count - 1) / 2.0) * pitch;
        stage_wall(stage, -HALF_THICKNESS, top, HALF_THICKNESS, y - width / 2);
        top = y + width / 2;
    }
    stage_wall(stage, -HALF_THICKNESS, top, HALF_THICKNESS, stage->beyond);
}

Squad stage_army(const Stage *stage, double x, double y, uint32_t count) {
    return spawn(stage->arena, on_stage(stage, x, y), count);
}

void stage_cross(const Stage *stage, Trips *trips, uint32_t most_seconds, double *crossed_y) {
    uint32_t left = trips->all.count;
    for (uint32_t i = 0; i < left; i++) crossed_y[i] = NAN;
    while (left) {
        if (muster_tick(stage->arena->world) > most_seconds * SECOND)
            fail_msg("run %u: %u have not crossed after %u s", stage->arena->label, left, most_seconds);
        trips_step(trips);
        for (uint32_t i = 0; i < trips->all.count; i++) {
            const Trip *trip = trip_of(trips, trips->all, i);
            if (!isnan(crossed_y[i])) continue;
            muster_vec at = in_scene(stage, trip->at);
            if ((at.x < 0) == (in_scene(stage, trip->start).x < 0)) continue;
            crossed_y[i] = at.y;
            left--;
        }
    }
}
