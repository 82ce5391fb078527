// The revision under way. It works on a snapshot of the members, can stop after any piece of work and go on
// in a later tick, and touches no unit until it commits. There is one at a time, between two plans.
#ifndef SIM_FORMATION_DRAFT_H
#define SIM_FORMATION_DRAFT_H

#include "sim/formation/hungarian.h"
#include "sim/formation/layouts.h"
#include "sim/orders/plan.h"

typedef enum DraftStage {
    DRAFT_NONE,
    DRAFT_WIDEN,    // for a new route: push it off the walls, and lay the track
    DRAFT_SNAPSHOT, // of the members, with the pattern that fits them
    DRAFT_SITE,     // find where it fits whole,
    DRAFT_BEND,     // and lead the track there
    DRAFT_ASSIGN,   // list who needs a slot
    DRAFT_SPLIT,    // halve the members and slots until a part is small enough,
    DRAFT_SEAT,     // and pair that part exactly
    DRAFT_KEEP,     // the slots that lie on free ground
    DRAFT_MOVE,     // the others
    DRAFT_COMMIT,
} DraftStage;

typedef enum Ground {
    GROUND_UNKNOWN,
    GROUND_BUILT_OVER, // it had arrived on its place, and looks for another near where it stands
    GROUND_FOUND,
    GROUND_NOT_NEARBY,
    GROUND_NONE,
} Ground;

STATE_BEGIN
// A point of a route or a track.
typedef struct Stop {
    Vec at;
    uint32_t aloft; // the way on from here leads along a link
} Stop;

typedef struct Recruit {
    uint32_t unit, id, displacements, role;
    Vec at;     // in the anchor's frame, like an offset
    Span block; // the slots that it may take
    uint32_t slot;
    uint32_t same_slot; // that which has the name of the one it had, or NONE
    uint32_t ground;
    Vec wanted, place;
} Recruit;

// The formation in which all the members of a new order stood.
typedef struct Habit {
    uint32_t is_known, had_finished, members;
    uint32_t has_slots; // they stood formed, and the new order asks for the same shape
    Vec to, end;
    Vec heading, end_heading;
    float width, speed;
    Pattern pattern;
} Habit;

// Where a formation is to end.
typedef struct Site {
    Vec click, approach; // where its route ended, and going which way
    Habit former;        // until its first revision is in force
    uint32_t is_same_click, keeps_facing;
    Vec facing;                    // that it keeps
    uint32_t scattered, placeless; // as in muster_formation_info
} Site;

typedef struct SiteSearch {
    Box footprint; // of the draft's pattern
    float slowest;
    uint32_t is_listed, checks;
    Vec at; // the site that is being tried
    uint32_t is_trying, is_awkward, checked, stood_on;
    uint32_t first_slot, stride;
    Vec found;
    uint32_t has_found;
} SiteSearch;

typedef struct DraftState {
    uint32_t stage, cursor;
    uint32_t order_serial, cause;
    uint32_t next_stop; // where the walk after the one that is being widened begins
    Pattern pattern;
    SiteSearch search;
    float radius;        // of the largest body
    Span part;           // of the free members and slots, while they are paired
    uint32_t part_slots; // differs from the members only where there is a single part
    uint32_t spill_size; // the size class for which `spill` is under way, or NONE
    uint32_t spill_layer;
    uint32_t map_revision, validated_tick, retries;
    uint32_t wanted;   // some formation may have a cause for a revision
    uint32_t next_row; // in Formations.live, so that they take turns
} DraftState;
STATE_END

typedef ARRAY(Stop) Stops;

typedef struct Draft {
    DraftState now;
    Stops taut, wide; // the route as it was found, and as far as it has been widened
    Points route;     // the walk between two links that is being widened
    ARRAY(Recruit) recruits;
    Indices free_recruits, free_slots; // in validation, the first has the recruit of each slot, or NONE
    ARRAY(Span) parts;
    ARRAY(Booth) booths;
    DiscGrid taken;       // the places so far, by recruit
    Keys sites;           // those that are yet to be tried, the nearest on top
    Indices former_slots; // by unit: in the formation of its Habit
    Flood spill;          // outward from the anchor's end
} Draft;

// clang-format off
#define DRAFT_PARTS(LIST, SCRATCH)                                                                           \
    LIST(formations.layouts.seats) LIST(formations.draft.sites) LIST(formations.draft.former_slots)          \
    SCRATCH(formations.layouts.entrants) SCRATCH(formations.layouts.turns) SCRATCH(formations.layouts.blocks)
// clang-format on

// Whether a piece of work of at most this cost may start. One that is larger than any budget has a tick to
// itself.
static inline bool work_affords(const Work *work, int64_t steps) {
    return work->budget >= steps || work->budget >= (int64_t)work->orders->settings->planning_budget;
}

#endif
