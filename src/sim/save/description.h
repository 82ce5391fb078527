// A world in the host's own terms: what a saved game holds for every later release. It knows nothing of
// routes, places or queues, so no change to the simulation touches it.
#ifndef SIM_SAVE_DESCRIPTION_H
#define SIM_SAVE_DESCRIPTION_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

// Each Span is a run in the pool of Description that is named beside it.

typedef struct SavedShape {
    uint32_t kind; // a muster_shape_kind
    Vec at, size;
    float radius;
    Span points; // points
} SavedShape;

// A wall, a zone or an area.
typedef struct SavedGround {
    SavedShape shape;
    uint32_t kind;
    uint32_t id; // of a wall that was added
    float cost;  // of an area
} SavedGround;

typedef struct SavedSetting {
    Span key; // letters
    float value;
} SavedSetting;

typedef struct SavedType {
    muster_type_def def;
    bool is_baked;
    Span costs;    // costs
    Span passes;   // numbers
    Span settings; // settings: its own
} SavedType;

typedef struct SavedSlot {
    Span name; // letters
    Vec at;
    uint32_t role;
} SavedSlot;

typedef struct SavedUnit {
    uint32_t id, type, tag, team, role, revision;
    uint32_t frozen_ticks; // that are left
    uint32_t stop;         // of a shuttle: the one that it makes for, or pauses at
    Vec position;          // of one on a link, where it lands
    Vec goal;              // if it has arrived, its place; on a patrol, its home
    float heading, speed_factor;
    bool optional, commander, hosted;
    bool holds, has_arrived;
    bool journey_has_ended;
    bool was_jumping, is_ghostly;
} SavedUnit;

// Its members are those that follow it now, and those that have it queued behind an older one.
typedef struct SavedOrder {
    uint32_t id, tick, verb, mode;
    Span members; // numbers
    Vec to;
    Vec home;  // of a formation's patrol
    Span line; // points
    float range, route_limit;
    bool match_speed, has_home, is_short;
    uint32_t leader;
    muster_stance stance;
    uint32_t target, team, then;
    Span targets, walls; // numbers
    float reach, within, seconds;
} SavedOrder;

typedef struct Description {
    Vec size;
    uint32_t tick;
    uint32_t last_unit, last_order, last_wall; // ids that have been given out
    Span map_walls, zones, areas, added_walls; // grounds
    Span removed_walls;                        // numbers: of the map's own
    Span world_settings;                       // settings

    ARRAY(muster_link) links;
    ARRAY(SavedType) types;
    ARRAY(Span) layouts;      // slots
    ARRAY(SavedUnit) units;   // oldest first,
    ARRAY(SavedOrder) orders; // and these too

    Points points;
    Indices numbers;
    ARRAY(char) letters;
    ARRAY(muster_cost) costs;
    ARRAY(SavedGround) grounds;
    ARRAY(SavedSetting) settings;
    ARRAY(SavedSlot) slots;
} Description;

#define POOLED(pool, span) ((span).count ? (pool).at + (span).first : NULL)

void description_free(Description *description, Memory *memory);

// ---- describing.c. False for want of memory

bool describe_world(const muster_world *world, Description *description, Memory *memory);

// ---- encoding.c

typedef ARRAY(uint8_t) ByteList;

void put_word(uint8_t *bytes, uint64_t value, size_t size); // least byte first
uint64_t get_word(const uint8_t *bytes, size_t size);

// Appends it. False for want of memory.
bool description_encode(Description *description, ByteList *bytes, Memory *memory);

// Checks the framing, and no value.
muster_status description_decode(Description *description, const uint8_t *bytes, size_t size, Memory *memory,
                                 muster_error *error);

// ---- rebuilding.c. Both check every value that they use

// A world of the map as it was at first.
muster_world *rebuild_map(const Description *from, const muster_world_def *host, muster_error *error);

// All the rest, into such a world.
muster_status rebuild_game(muster_world *world, const Description *from, muster_error *error);

#endif
