// A world under test, with short commands. Every step is checked against the library's promises.
#ifndef TESTS_ARENA_H
#define TESTS_ARENA_H

#include <math.h>
#include <string.h>

#include "muster.h"
#include "muster_inspect.h"
#include "support/support.h"

enum { MOST_AREAS = 8, MOST_LINKS = 8 };
enum { MOST_WALLS = 512, MOST_CORNERS = 8, MOST_SERIALS = 1024, SECOND = MUSTER_TICKS_PER_SECOND };

#define AT(x, y) ((muster_vec){(float)(x), (float)(y)})
#define RECT(x, y, width, height) ((muster_shape){MUSTER_SHAPE_RECT, AT(x, y), .size = AT(width, height)})
#define CIRCLE(x, y, r) ((muster_shape){MUSTER_SHAPE_CIRCLE, AT(x, y), .radius = (float)(r)})
#define ROUNDING 0.05 // what floats may lose on a position

typedef struct Terrain {
    muster_vec size;
    uint32_t count;
    muster_shape walls[MOST_WALLS];
    muster_vec corners[MOST_WALLS][MOST_CORNERS];
    uint32_t added; // the last of the walls, which came after the world was made
    bool gone[MOST_WALLS];
    uint32_t kinds[MOST_WALLS]; // below 32, so that a set of them is a mask
    uint32_t area_count, link_count;
    muster_area areas[MOST_AREAS];
    muster_link links[MOST_LINKS];
} Terrain;

// Units with consecutive ids.
typedef struct Squad {
    uint32_t first, count;
} Squad;

// What the checks remember of a unit, from commands, events and the last tick.
typedef struct Watched {
    muster_vec at;
    muster_state told;  // by the events
    double walking;     // its speed in the last tick
    bool known, rested; // `rested`: it was not active at the end of the last tick
    double heading;
    bool flew;   // as the last step began
    bool hosted; // so its overlap and speed are the host's affair
    bool was_ghostly;
    uint32_t frozen_until, knocked_until;
    uint32_t passed_kinds;
} Watched;

typedef struct Arena {
    muster_world *world;
    Terrain terrain;
    muster_allocator allocator;
    uint32_t label;                      // named in a failure: the seed, say
    uint32_t repaired_by;                // a tick: until then a place may lie under a new wall
    uint32_t passed_kinds[MOST_SERIALS]; // by type
    uint32_t last_type;
    Watched watched[MOST_SERIALS];
    muster_order_info closed[MOST_SERIALS]; // each order as it was when it closed
} Arena;

// ---- terrain.c: geometry that owes nothing to the library's

void add_shape(Terrain *terrain, muster_shape shape);
void add_of_kind(Terrain *terrain, muster_shape shape, uint32_t kind);
void add_area(Terrain *terrain, muster_shape shape, uint32_t kind, double cost);
void add_link(Terrain *terrain, muster_vec from, muster_vec to, bool both_ways);
void add_random_terrain(Terrain *terrain, uint32_t *seed); // areas of kinds 0 and 1, and links
void add_rect(Terrain *terrain, double x, double y, double width, double height);
void add_circle(Terrain *terrain, muster_vec at, double radius);
void add_polygon(Terrain *terrain, const muster_vec *points, uint32_t count);
// The rectangle from `low` to `high` in a frame that is turned about `origin`.
void add_turned_rect(Terrain *terrain, muster_vec origin, double degrees, muster_vec low, muster_vec high);
void add_clutter(Terrain *terrain, uint32_t *seed, uint32_t count, double largest);
muster_vec turned(muster_vec origin, double degrees, muster_vec offset);
double degrees_between(double a, double b); // from 0 to 180
double bearing_of(muster_vec way);
double apart(muster_vec a, muster_vec b);
double wall_distance(const muster_shape *wall, muster_vec point); // negative inside
double clearance(const Terrain *terrain, muster_vec point);       // negative inside a wall
double clearance_for(const Terrain *terrain, uint32_t passed_kinds, muster_vec point);
double random_between(uint32_t *seed, double low, double high);
muster_vec random_point(uint32_t *seed, const Terrain *terrain);
muster_world_def def_of(const Terrain *terrain); // the map before any change

// ---- arena.c

Arena *arena_new(double width, double height); // add the walls, then open it
Arena *arena_open(Arena *arena);
void arena_close(Arena *arena);

// Has a command that defines a type pass the kinds of a mask. `kinds` has room for 32.
void let_pass(muster_command *command, uint32_t passed_kinds, uint32_t *kinds);

muster_status try_command(Arena *arena, const muster_command *command, muster_outcome *outcome);
muster_outcome command_squad(Arena *arena, Squad squad, muster_command command);
void set(Arena *arena, const char *key, double value);
muster_type_id define_type(Arena *arena, double radius, double speed);
muster_type_id define_passer(Arena *arena, double radius,
                             uint32_t passed_kinds); // a mask; all bits: every kind
muster_type_id define_vehicle(Arena *arena, double radius, double speed, double turn_rate);
muster_type_id define_layered(Arena *arena, uint32_t layer, bool ghost); // otherwise the default type
void set_for_type(Arena *arena, muster_type_id type, const char *key, double value);
Squad spawn_of(Arena *arena, muster_type_id type, muster_vec at, uint32_t count);
Squad spawn(Arena *arena, muster_vec at, uint32_t count);
Squad spawn_sized(Arena *arena, muster_vec at, uint32_t count, double radius);
Squad spawn_block(Arena *arena, muster_block block);
muster_order_id move(Arena *arena, Squad squad, muster_vec to);
muster_order_id move_next(Arena *arena, Squad squad, muster_vec to);
muster_order_id patrol(Arena *arena, Squad squad, muster_vec to);
void tell(Arena *arena, Squad squad, muster_verb verb);
void teleport(Arena *arena, Squad squad, muster_vec to);
void knock(Arena *arena, Squad squad, muster_vec by);
void freeze(Arena *arena, Squad squad, double seconds);

muster_wall_id build_wall(Arena *arena, muster_shape shape);
muster_wall_id build_of_kind(Arena *arena, muster_shape shape, uint32_t kind);
void remove_wall(Arena *arena, muster_wall_id wall);

Squad one_of(Squad squad, uint32_t index);
Squad both(Squad first, Squad second); // which was spawned right after the first
muster_unit_info unit_of(const Arena *arena, Squad squad, uint32_t index);
muster_order_info order_of(const Arena *arena, muster_order_id order); // also once it has closed
uint32_t count_in(const Arena *arena, Squad squad, muster_state state);
uint32_t count_active(const muster_world *world);
double setting_of(const Arena *arena, const char *key);

void run(Arena *arena, uint32_t ticks);
void run_until_planned(Arena *arena, muster_order_id order);
void run_until_rest(Arena *arena, uint32_t most_seconds);

// ---- promises.c

void note_command(Arena *arena, const muster_command *command, const muster_outcome *outcome);
void check_before_step(Arena *arena);
void check_after_step(Arena *arena);

// The places of units that follow allocation and formation orders keep their distance.
void check_places_apart(const Arena *arena);

// ---- chaos.c

// Fills in a command of any verb for some of the living units. `ids` has room for MOST_SERIALS.
muster_command random_command(uint32_t *seed, const Terrain *terrain, const muster_world *world,
                              muster_unit_id *ids);

// Gives a random command teams, vehicles, weights, ranges, lines or a unit to follow. The world must have had
// define_army_types. `line` has room for three points.
void arm_command(uint32_t *seed, const Terrain *terrain, muster_command *command, muster_vec *line);
void define_army_types(muster_world *world, uint32_t *seed); // after define_random_types

// Puts the types that there are on layers, makes ghosts of some, and gives some a tolerance of their own.
// Before any unit is spawned.
void layer_types(muster_world *world, uint32_t *seed);

// Gives one of the first types a patience or a cooldown, takes that back, or makes it a ghost or none.
muster_command random_type_command(uint32_t *seed, const muster_world *world);

// Defines three types with the bodies of the first two. Each passes some of the kinds 0 to 2.
void define_passing_types(Arena *arena, uint32_t *seed);
void give_walls_kinds(Terrain *terrain, uint32_t *seed);
void give_command_kinds(const Arena *arena, uint32_t *seed,
                        muster_command *command); // its wall, or those types

// Adds a small wall, or removes one if it is there. It may be refused as stale, or for want of room.
muster_command random_wall_command(uint32_t *seed, const Terrain *terrain, const muster_world *world);

// Defines the types that random commands spawn: radii and speeds between the given bounds. Also defines
// the authored layout that they use.
void define_random_types(muster_world *world, uint32_t *seed, double least_radius, double largest_radius,
                         double top_speed);

#endif
