// Formations: members keep named slots around a bodiless anchor that follows one stored route.
//
// A member's `goal` is where its slot is now, so that routes, traffic and stalls work for it as for any unit.
// Its place at the end is in its Post.
#ifndef SIM_FORMATION_FORMATIONS_H
#define SIM_FORMATION_FORMATIONS_H

#include "sim/formation/layouts.h"
#include "sim/orders/planner.h"

enum { OUTLINE_POINTS = 16 };

typedef struct Pose {
    Vec at, heading;
} Pose;

STATE_BEGIN
// A unit's part in its formation.
typedef struct Post {
    uint32_t slot;        // NONE if it has none
    uint32_t slot_before; // in the last revision
    Vec offset;
    Vec wanted, place; // at the end: by the layout, and as validated
    Vec at;            // where its slot was in the last tick
    float reach;       // the share of the way from the anchor to its slot that is open ground
    float joins_at;    // it is ahead on the route, and waits until the anchor has come this far
    uint32_t left_behind;
} Post;

typedef struct Enlisted {
    uint32_t unit, id, commander;
} Enlisted;

typedef struct Formation {
    uint32_t order_serial; // 0 if the row's order is no formation
    uint32_t state, revision, cause, trigger;
    uint32_t layout, has_facing;
    float facing, spacing, width;
    Pattern pattern;
    Span roster, track; // in the pools
    float stride;       // between two points of the track
    float travelled;
    float checked;  // the footprint fits the track as far as this
    float sidestep; // to the right of the track, to pass another formation
    Pose pose, end;
    Vec start, gate_exit;
    float speed;
    float slowest, gentlest, radius; // the least speed and acceleration, and the largest body
    Box footprint;                   // of the offsets
    Vec outline[OUTLINE_POINTS];     // the outermost offsets
    uint32_t steady_ticks;           // for which the members have been near enough to their slots
    uint32_t finished;               // the anchor has
    uint32_t placed, in_slot, cleared, waits_for, unserved_ticks;
    uint32_t track_laid;
    uint32_t sidles;    // it keeps its final facing all the way
    uint32_t patrolled; // `home` is the other end of its patrol
    Vec home;
    uint32_t changing; // the present command has changed it already
} Formation;
STATE_END

typedef struct Formations {
    Orders *orders;
    Layouts layouts;
    Walls zones[2];        // by muster_zone_kind
    ARRAY(Formation) list; // by order row
    Indices live;          // rows
    ARRAY(Post) posts;     // by unit
    ARRAY(Enlisted) rosters;
    Points tracks;
    // Scratch:
    Indices members, free_members, free_slots, owners;
    Keys keys;
    Points line;
    ARRAY(float) clearances;
    ARRAY(Enlisted) spare_roster;
    DiscGrid taken;
    Flood flood;
} Formations;

#define FORMATION_PARTS(LIST, SCRATCH)                                                                       \
    LIST(formations.layouts.slots)                                                                           \
    LIST(formations.layouts.authored) LIST(formations.list) LIST(formations.live) LIST(formations.posts)     \
        LIST(formations.rosters) LIST(formations.tracks) SCRATCH(formations.members)                         \
            SCRATCH(formations.free_members) SCRATCH(formations.free_slots) SCRATCH(formations.owners)       \
                SCRATCH(formations.keys) SCRATCH(formations.line) SCRATCH(formations.clearances)             \
                    SCRATCH(formations.spare_roster)

muster_status formations_init(Formations *formations, Orders *orders, const muster_world_def *def,
                              muster_error *error);
void formations_free(Formations *formations, Memory *memory); // all but FORMATION_PARTS

// Before and after orders_give, for an order in formation mode.
bool formations_reserve(Formations *formations);
void formations_open(Formations *formations, uint32_t order, const muster_stance *stance);

// The planner's stages STAGE_AIM and STAGE_COMMIT, for a formation order.
void formations_plan(void *context, Work *work);

// Moves each anchor, and steers its members. It comes after steering.
void formations_drive(Formations *formations);

void formations_change_layout(Formations *formations, Formation *formation, const muster_stance *stance);
void formations_join(Formations *formations, Formation *formation, const Indices *units);

// NULL if the order is no formation.
Formation *formations_of_order(const Formations *formations, uint32_t order);

// The formation in which the unit has a slot, or NULL.
Formation *formations_of_unit(const Formations *formations, uint32_t unit);

// ---- Within this folder ----

static inline uint32_t formation_row(const Formations *formations, const Formation *formation) {
    return (uint32_t)(formation - formations->list.at);
}

static inline Order *formation_order(const Formations *formations, const Formation *formation) {
    return &formations->orders->list.at[formation_row(formations, formation)];
}

static inline uint32_t formation_unit(const Formations *formations, const Formation *formation,
                                      uint32_t index) {
    return formations->rosters.at[formation->roster.first + index].unit;
}

static inline bool formation_is_running(const Formation *formation) {
    return formation->state != MUSTER_FORMATION_VALIDATING && formation->state != MUSTER_FORMATION_FAILED;
}

static inline bool formation_requires(const Formations *formations, uint32_t unit) {
    return !formations->orders->units->duty.at[unit].optional && !formations->posts.at[unit].left_behind;
}

static inline Vec pose_place(Pose pose, Vec offset) {
    return add_scaled(add_scaled(pose.at, right_of(pose.heading), offset.x), pose.heading, offset.y);
}

static inline float footprint_half_width(const Formation *formation) {
    return greater(-formation->footprint.low.x, formation->footprint.high.x);
}

// Walls no larger than this are stepped around, and cause no release.
static inline Stepper formation_stepper(const Formations *formations, const Formation *formation) {
    return (Stepper){formation->radius, formations->orders->settings->obstacle_radius, formation->radius,
                     true};
}

void formation_set_state(Formations *formations, Formation *formation, muster_formation_state state);

// Ends the order: all members stop, and are idle.
void formation_fail(Formations *formations, Formation *formation, muster_result result);

// Makes Formations.members the roster. False for want of memory.
bool formation_enlist(Formations *formations, Formation *formation);

// Lists the roster's remaining members in Formations.members. False if that ended the formation.
bool formation_muster(Formations *formations, Formation *formation);

// Fits the pattern to Formations.members, and measures it.
void formation_fit(Formations *formations, Formation *formation, bool afresh);

// A new revision for Formations.members: assigns slots, validates them, and sets everyone going.
void formation_revise(Formations *formations, Formation *formation, muster_cause cause);

// Gives a slot to each of Formations.members that has none, if there is one for it.
bool formation_assign(Formations *formations, const Formation *formation);

// Finds each member's place at the end. Returns a required member that has none, or NONE.
uint32_t formation_validate(Formations *formations, const Formation *formation);

// Where a member's slot is now: on open ground, and around any small obstacle.
typedef struct Obstacles {
    uint32_t count;
    StandingBody list[24];
} Obstacles;
Obstacles formation_obstacles(const Formations *formations, const Formation *formation);
Vec formation_slot_now(Formations *formations, const Formation *formation, const Obstacles *obstacles,
                       uint32_t unit, bool look);

// Sends a member to its slot by a new route target, after an event.
void formation_retarget(Formations *formations, const Formation *formation, uint32_t unit);

#endif
