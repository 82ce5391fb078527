// Follows every unit tick by tick, and sums up what a player would have seen.
#include "trips.h"

#define STRIDE 1.0 // a shorter move is less than a pixel
#define REVERSAL_COSINE (-0.5)

void check_between(double value, double least, double most, const char *what, const char *file, int line) {
    if (value >= least && value <= most) return;
    fail_msg("%s:%d: %s is %g, outside %g to %g", file, line, what, value, least, most);
}

Trips *trips_begin(Arena *arena) {
    Trips *trips = calloc(1, sizeof *trips);
    REQUIRE(trips);
    trips->arena = arena;
    trips->all = (Squad){1, muster_unit_count(arena->world)};
    for (uint32_t i = 0; i < trips->all.count; i++)
        trips->of[i + 1].start = trips->of[i + 1].at = trips->of[i + 1].stride_end =
            unit_of(arena, trips->all, i).position;
    return trips;
}

Trips *trips_begin_bare(Arena *arena) {
    Trips *trips = trips_begin(arena);
    trips->is_bare = true;
    return trips;
}

void trips_end(Trips *trips) {
    arena_close(trips->arena);
    free(trips);
}

static void follow(Trip *trip, muster_vec at, muster_state state, uint32_t tick) {
    double stride = apart(trip->stride_end, at);
    if (stride >= STRIDE) {
        muster_vec heading = AT((at.x - trip->stride_end.x) / stride, (at.y - trip->stride_end.y) / stride);
        trip->reversals += heading.x * trip->heading.x + heading.y * trip->heading.y < REVERSAL_COSINE;
        trip->heading = heading;
        trip->stride_end = at;
    }
    if ((at.x < MID_X) != (trip->at.x < MID_X)) {
        trip->crossings++;
        trip->crossed = at;
        trip->crossed_tick = tick;
    }
    if (muster_state_is_active(state)) trip->last_active_tick = tick;
    trip->queued_ticks += state == MUSTER_QUEUED;
    trip->gave_up |= state == MUSTER_STALLED || state == MUSTER_BLOCKED;
    trip->walked += apart(trip->at, at);
    trip->strayed = fmax(trip->strayed, apart(trip->start, at));
    trip->at = at;
}

bool trips_step(Trips *trips) {
    const muster_world *world = trips->arena->world;
    if (trips->is_bare)
        assert_int_equal(muster_step(trips->arena->world), MUSTER_OK);
    else
        run(trips->arena, 1);
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.id[row].serial)
            follow(&trips->of[bodies.id[row].serial], bodies.position[row], bodies.state[row],
                   muster_tick(world));
    return count_active(world) > 0;
}

void trips_run(Trips *trips, double seconds) {
    for (long tick = 0; tick < lround(seconds * SECOND); tick++) trips_step(trips);
}

// Units that stepped aside or stalled may take a moment to go on, so one quiet tick is not yet the end.
void trips_finish(Trips *trips, uint32_t most_seconds) {
    for (uint32_t quiet = 0; quiet < SECOND;) {
        quiet = trips_step(trips) ? 0 : quiet + 1;
        if (!quiet && muster_tick(trips->arena->world) > most_seconds * SECOND)
            fail_msg("run %u: %u are still active after %u s", trips->arena->label,
                     count_active(trips->arena->world), most_seconds);
    }
}

const Trip *trip_of(const Trips *trips, Squad squad, uint32_t index) {
    return &trips->of[squad.first + index];
}

double seconds_taken(const Trips *trips, Squad squad) {
    double last = 0;
    for (uint32_t i = 0; i < squad.count; i++) last = fmax(last, trip_of(trips, squad, i)->last_active_tick);
    return last / SECOND;
}

double reversals_each(const Trips *trips, Squad squad) {
    double sum = 0;
    for (uint32_t i = 0; i < squad.count; i++) sum += trip_of(trips, squad, i)->reversals;
    return sum / squad.count;
}

double seconds_queued_each(const Trips *trips, Squad squad) {
    double sum = 0;
    for (uint32_t i = 0; i < squad.count; i++) sum += trip_of(trips, squad, i)->queued_ticks;
    return sum / squad.count / SECOND;
}

double detour_ratio(const Trips *trips, Squad squad) {
    double walked = 0, straight = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        const Trip *trip = trip_of(trips, squad, i);
        walked += trip->walked;
        straight += apart(trip->start, trip->at);
    }
    return walked / straight;
}

double farthest_strayed(const Trips *trips, Squad squad) {
    double farthest = 0;
    for (uint32_t i = 0; i < squad.count; i++) farthest = fmax(farthest, trip_of(trips, squad, i)->strayed);
    return farthest;
}

void assert_all_arrive(const Trips *trips, Squad squad) {
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_unit_info unit = unit_of(trips->arena, squad, i);
        if (unit.state != MUSTER_ARRIVED || trip_of(trips, squad, i)->gave_up)
            fail_msg("run %u: unit %u gave up or fell short, and ends %s at %.0f, %.0f", trips->arena->label,
                     squad.first + i, muster_state_name(unit.state), unit.position.x, unit.position.y);
    }
}

void finish_calmly(Trips *trips, uint32_t most_seconds, double most_reversals) {
    trips_finish(trips, most_seconds);
    assert_all_arrive(trips, trips->all);
    if (reversals_each(trips, trips->all) > most_reversals)
        fail_msg("run %u: %g reversals each, above %g", trips->arena->label,
                 reversals_each(trips, trips->all), most_reversals);
    trips_end(trips);
}
