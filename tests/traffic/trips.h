// Maps with doors, and a record of how each unit made its trip.
#ifndef TESTS_TRAFFIC_TRIPS_H
#define TESTS_TRAFFIC_TRIPS_H

#include "support/arena.h"

enum { FIELD_WIDTH = 1600, FIELD_HEIGHT = 1000, MID_X = 800, MID_Y = 500, MOST_GATES = 32 };
enum { MOST_TRIPS = 2 * MOST_SERIALS }; // only bare trips can have more than MOST_SERIALS

#define WEST AT(300, MID_Y)
#define CENTRE AT(MID_X, MID_Y)
#define EAST AT(1300, MID_Y)

#define assert_between(value, least, most) check_between(value, least, most, #value, __FILE__, __LINE__)
void check_between(double value, double least, double most, const char *what, const char *file, int line);

typedef struct Trip {
    muster_vec start, at;
    muster_vec stride_end, heading; // of its last stride
    muster_vec crossed;             // where it last passed MID_X
    double walked;
    double strayed; // the farthest from its start
    uint32_t reversals, crossings;
    uint32_t crossed_tick, last_active_tick;
    uint32_t queued_ticks;
    bool gave_up; // it was stalled or blocked at some time
} Trip;

typedef struct Trips {
    Arena *arena;
    Squad all;
    bool is_bare; // stepped without the arena's checks, which are slow for hundreds
    Trip of[MOST_TRIPS];
} Trips;

typedef struct GateList {
    uint32_t count;
    muster_gate items[MOST_GATES];
} GateList;

// These leave the arena to be opened. Their walls stand across the field, centred on MID_X.
Arena *field(void);
Arena *field_with_door(double width, double length);
Arena *field_with_two_doors(double width, double second_y);
Arena *field_with_dead_end(double width, double depth); // its mouth is at MID_X
Arena *field_with_crossing(double width);

Squad spawn_grid(Arena *arena, muster_vec at, uint32_t count, uint32_t columns, double spacing);
GateList gates_for(const Arena *arena, double radius);

Trips *trips_begin(Arena *arena); // once all are spawned
Trips *trips_begin_bare(Arena *arena);
void trips_end(Trips *trips);  // closes the arena too
bool trips_step(Trips *trips); // returns whether anyone is active
void trips_run(Trips *trips, double seconds);
void trips_finish(Trips *trips, uint32_t most_seconds);

const Trip *trip_of(const Trips *trips, Squad squad, uint32_t index);
double seconds_taken(const Trips *trips, Squad squad);
double reversals_each(const Trips *trips, Squad squad);
double seconds_queued_each(const Trips *trips, Squad squad);
double detour_ratio(const Trips *trips, Squad squad); // distance walked over the straight line
double farthest_strayed(const Trips *trips, Squad squad);
void assert_all_arrive(const Trips *trips, Squad squad); // and none gave up on the way

// Steps to the end and closes the arena. All must arrive, with at most so many reversals each.
void finish_calmly(Trips *trips, uint32_t most_seconds, double most_reversals);

#endif
