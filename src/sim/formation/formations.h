// Formations: members keep named slots around a bodiless anchor that follows one stored route.
//
// A member's `goal` is where its slot is now, so that routes, traffic and stalls work for it as for any unit.
// Its place at the end is in its Post.
#ifndef SIM_FORMATION_FORMATIONS_H
#define SIM_FORMATION_FORMATIONS_H

#include "sim/formation/draft.h"
#include "sim/orders/planner.h"
#include "sim/orders/queued_orders.h"

enum { OUTLINE_POINTS = 16, WAKE_POINTS = 24 };

#define OBSTACLE_ALLOWANCE_RADII 1.3f // a small obstacle's reach is this much beyond its own radius
#define SWERVE_LENGTH 3.5f            // times that reach: a slot swerves this far before and after it

typedef struct Pose {
    Vec at, heading;
} Pose;

STATE_BEGIN
// A slot's part in a column.
typedef struct Fold {
    uint32_t rank;
    float front;         // of that rank, as an offset in the layout
    float opens, closes; // how far it drops back from the rank before, and then moves up into that one's gaps
    Vec wide, narrow;    // from the middle of the rank's front: in the layout, and in the column
} Fold;

// A formation that has narrowed for a street. Its distances are along the track.
typedef struct Column {
    uint32_t files; // 0 if it has not
    uint32_t ranks, revision;
    float room; // from the track to the walls
    float half_width, layout_half_width;
    float rank_depth, last_depth; // of the deepest rank, and of the last
    float from, until;            // the street
    float narrowing, widening;    // the lengths of the tapers before and after it
    float site;                   // where the ground begins that it will stand on
    float ends_at;                // where members leave it for their places; FAR_AWAY if it widens
    float overrun; // its head leads the anchor by this much more, while that stands at an end of the track
    float tail;
    uint32_t falling_in; // slots that began on their members, and are not yet in their files
    uint32_t has_dealt_places;
    Vec wake[WAKE_POINTS]; // the way back from the track's start
    float wake_stride;     // 0 if that is straight
    float strain;          // the speed of the fastest slot over the anchor's
    Box bounds;            // of the slots
} Column;

// Where a slot of a column is.
typedef struct InColumn {
    Fold fold;
    float along, aside;       // of its file's place, on the track
    Pose abreast;             // the point of the track beside it, and the way that it goes
    Vec at;                   // before it swerves or is drawn in
    Vec course;               // its velocity over the anchor's speed
    Vec origin;               // where it began, on its member,
    float entry, run_up;      // and where it comes into its file, after how long a way. That is 0 once it has
    uint16_t is_met_at_entry; // its member does not see it, and comes there by a route
    uint16_t fallen_out;      // it has left the column for its place
} InColumn;

// A member's way round the flank of a block that stands between it and its slot.
typedef struct WayRound {
    uint32_t is_taken;
    Vec velocity;
} WayRound;

// A unit's part in its formation.
typedef struct Post {
    uint32_t slot; // NONE if it has none
    Vec offset;
    Vec wanted, place;      // at the end: by the layout, and as validated
    Vec at;                 // where its slot was in the last tick
    float reach;            // the share of the way from the anchor to its slot that is open ground
    float joins_at;         // it is ahead on the route, and waits until the anchor has come this far
    float closest;          // to its slot, lately,
    uint32_t closing_tick;  // and when it last gained on it
    uint32_t excused_until; // a tick; until then the anchor does not wait for it
    uint32_t dressed_tick;  // when it was last near its slot
    uint32_t waited_tick;   // when it last stood and waited for the others
    uint32_t passer;        // one more than the unit that it makes room for, or 0
    InColumn column;        // while its formation is narrowed
    WayRound way_round;
    uint32_t has_gone_round; // it does so once at most, until the next release
    uint32_t swerves;        // its slot is being led round an obstacle
    uint16_t left_behind;
    uint16_t listed;     // a mark, while the roster is added to
    uint16_t is_through; // the narrow place of the last release
    uint16_t placeless;  // its formation was refused, and there was no ground for its slot
} Post;

typedef struct Enlisted {
    uint32_t unit, id, commander;
} Enlisted;

typedef struct Formation {
    uint32_t order_serial; // 0 if the row's order is no formation
    uint32_t state, revision, cause, trigger;
    uint32_t layout, has_facing;
    float facing, spacing, width;
    uint32_t companies;
    Site site;
    Pattern pattern;
    Span roster, track; // in the pools
    float stride;       // between two points of the track
    float travelled;
    float checked;      // the footprint fits the track as far as this
    float reform_width; // of the ground that it needs after the last release, beyond fitting it
    float no_street;    // a column would not get through the narrow place that begins here
    float broke_at;     // where the anchor was at the last release
    float sidestep;     // to the right of the track, to pass another formation
    Column column;
    float crawled;             // seconds: rises while the ranks crawl, and falls while they march
    uint32_t has_formed;       // under this order
    uint32_t marched_revision; // that was in force in the last tick
    Pose pose, end;
    Vec start, gate_exit;
    float speed;
    float slowest, gentlest;     // the least speed on the present ground, and the least acceleration
    float radius;                // of the largest body
    float stiffest;              // the least turn rate of a required member, in radians a second; or FAR_AWAY
    Box footprint;               // of the offsets
    Vec outline[OUTLINE_POINTS]; // the outermost offsets
    uint32_t steady_ticks;       // for which the members have been near enough to their slots
    uint32_t moved_tick;         // when the anchor last moved on
    uint32_t
        gained_tick; // when the way left to all its members together was last shorter than ever in this state
    float least_left;  // that way
    uint32_t finished; // the anchor has
    uint32_t placed, in_slot, cleared, waits_for, unserved_ticks;
    uint32_t causes;            // for a revision that is yet to be drafted: a bit for each muster_cause
    uint32_t drafting;          // the draft is its own, and still wanted
    uint32_t standing_revision; // that the ground ahead was checked for
    uint32_t rerouting;         // its track is void, and a new one is not yet in force
    uint32_t map_revision, size_class, profile; // that its track was found for
    uint32_t sidles;                            // it keeps its final facing all the way
    uint32_t patrolled;                         // `home` is the other end of its patrol
    Vec home;
    uint32_t changing; // the present command has changed it already
} Formation;
STATE_END

STATE_BEGIN
// The sizes at which the pools are next looked over for waste.
typedef struct Sweeping {
    uint32_t pools, seats;
} Sweeping;
STATE_END

typedef struct RankNow {
    Fold fold; // of any of its slots
    float along;
    float opened, closed; // how far it has grown deep, and how far narrow, from 0 to 1
} RankNow;

typedef struct BlockNow {
    uint32_t members;
    uint32_t main_body; // the largest block of its company
    float radius;
    Box slots;
    Vec middle;   // of the slots
    Vec shift;    // from there to the middle of the members, like an offset
    Vec velocity; // the members' mean
} BlockNow;

enum { IN_COLUMN, ON_GROUND };

// A member, while slots are dealt.
typedef struct Hand {
    uint32_t unit, kind;
    bool is_hidden; // from the whole column
    Vec spot[2];    // to the right, and forward
    Post post;
} Hand;

typedef struct Formations {
    Orders *orders;
    Layouts layouts;
    Walls zones[2];        // by muster_zone_kind
    ARRAY(Formation) list; // by order row
    Indices live;          // rows
    ARRAY(Post) posts;     // by unit
    ARRAY(Enlisted) rosters;
    Stops tracks;
    Draft draft;
    Sweeping sweeping;
    // Scratch:
    BoxTree meetings; // of `live`, by the ground on which each minds others; in use only while `has_meetings`
    bool has_meetings;
    Indices members, owners;
    Keys keys;
    Points points;
    Stops spare_track;
    Sections sections;
    ARRAY(Enlisted) spare_roster;
    ARRAY(RankNow) ranks;
    ARRAY(BlockNow) blocks;
    ARRAY(Hand) hands;
    Flood flood;
} Formations;

// clang-format off
#define FORMATION_PARTS(VALUE, LIST, SCRATCH, DISC_GRID, SEARCH)                                             \
    DRAFT_PARTS(LIST, SCRATCH)                                                                               \
    LIST(formations.layouts.slots) LIST(formations.layouts.authored) LIST(formations.list)                   \
    LIST(formations.live) LIST(formations.posts) LIST(formations.rosters) LIST(formations.tracks)            \
    VALUE(formations.draft.now) LIST(formations.draft.route) LIST(formations.draft.recruits)                 \
    LIST(formations.draft.free_recruits) LIST(formations.draft.free_slots) LIST(formations.draft.parts)      \
    LIST(formations.draft.booths) DISC_GRID(formations.draft.taken) VALUE(formations.draft.spill.aim)        \
    SEARCH(formations.draft.spill.search) LIST(formations.draft.spill.candidates)                            \
    LIST(formations.draft.taut) LIST(formations.draft.wide) SCRATCH(formations.spare_track)                  \
    LIST(formations.draft.spill.order) SCRATCH(formations.members) SCRATCH(formations.owners)                \
    SCRATCH(formations.keys) SCRATCH(formations.points) SCRATCH(formations.sections)                       \
    SCRATCH(formations.spare_roster) SCRATCH(formations.ranks) SCRATCH(formations.hands)                      \
    SCRATCH(formations.blocks) VALUE(formations.sweeping)
// clang-format on

muster_status formations_init(Formations *formations, Orders *orders, const muster_world_def *def,
                              muster_error *error);
void formations_free(Formations *formations, Memory *memory); // all but FORMATION_PARTS
bool formations_restored(Formations *formations);             // rebuilds what a snapshot leaves out

// Posts take memory only in a world that has had a formation.
bool formations_reserve_posts(Formations *formations, uint32_t rows);

// After a type has changed.
void formations_follow_types(Formations *formations);

// Before and after orders_give, for an order in formation mode.
bool formations_reserve(Formations *formations, uint32_t members);
void formations_open(Formations *formations, uint32_t order, const muster_stance *stance,
                     const Indices *units);

// The planner's stages STAGE_AIM and STAGE_COMMIT, for a formation order.
void formations_plan(void *context, Work *work);

// Between two plans: works on one revision, until it is in force or the budget is spent.
Revising formations_revise(void *context, Work *work);

// Moves each anchor, and steers its members. It comes after steering.
void formations_drive(Formations *formations);

void formations_change_layout(Formations *formations, Formation *formation, const muster_stance *stance);

// Leaves the members, old and new, in Formations.members. For want of memory it is false, and nobody joins.
bool formations_join(Formations *formations, Formation *formation, const Indices *units);

// The map has changed within the box; Order.opened says whether a wall went. Returns whether it asked for
// anything.
bool formations_repair(Formations *formations, uint32_t order, Box changed);

// Whether the order's formation is getting a new track or revision. It looks at changes of the map after
// that.
bool formations_are_revising(const Formations *formations, uint32_t order);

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

// Of its solid members. It minds the parked crowds and the streams of the first.
static inline LayerRange formation_layers(const Formations *formations, const Formation *formation) {
    return formation_order(formations, formation)->push.layers;
}

static inline uint32_t formation_unit(const Formations *formations, const Formation *formation,
                                      uint32_t index) {
    return formations->rosters.at[formation->roster.first + index].unit;
}

static inline bool formation_is_running(const Formation *formation) {
    return formation->state != MUSTER_FORMATION_VALIDATING && formation->state != MUSTER_FORMATION_FAILED;
}

static inline bool formation_is_narrowed(const Formation *formation) {
    return formation->column.files;
}

// Whether its slots follow the track. After a revision they do not, until they have been folded again.
static inline bool formation_is_in_column(const Formation *formation) {
    return formation_is_narrowed(formation) && formation->column.revision == formation->revision;
}

// From where on it still needs its track.
static inline float formation_rear(const Formation *formation) {
    return formation_is_narrowed(formation) ? clamp(formation->column.tail, 0, formation->travelled)
                                            : formation->travelled;
}

// Whether a slot of a column still waits on its member.
static inline bool post_is_waiting(const Post *post) {
    return post->column.run_up > 0 && !post->column.is_met_at_entry &&
           post->column.along <= post->column.entry - post->column.run_up;
}

// Whether a slot of a column has come to its place.
static inline bool post_is_home(const Post *post) {
    return post->column.fallen_out && is_zero(sub(post->column.at, post->place));
}

static inline bool formation_requires(const Formations *formations, uint32_t unit) {
    return !units_duty(formations->orders->units, unit).optional && !formations->posts.at[unit].left_behind;
}

static inline bool formation_has_slot(const Formations *formations, uint32_t unit) {
    return formations->posts.at[unit].slot != NONE && formations->orders->units->has_goal.at[unit];
}

static inline bool formation_has(const Formations *formations, const Formation *formation, uint32_t unit,
                                 uint32_t id) {
    const Units *units = formations->orders->units;
    return units->id.at[unit].serial == id &&
           units->journey.at[unit].order == formation_row(formations, formation);
}

// A unit claims only the last place that it has, which may be for an order queued after the formation's.
static inline bool claims_later_place(const Orders *orders, uint32_t unit) {
    return queued_orders_last_planned(orders, unit);
}

// Formations.members must be its own.
static inline bool formation_has_further_orders(const Formations *formations, const Formation *formation) {
    return formation_order(formations, formation)->verb == MUSTER_DO_PATROL ||
           formations->orders->units->journey.at[formations->members.at[0]].queued_order != NONE;
}

// Whether a unit can get to the ground nearest to a point, by links if need be.
static inline bool member_reaches(const Orders *orders, uint32_t unit, Vec point) {
    uint32_t size = units_type(orders->units, unit)->size_class;
    return nav_reaches(orders->nav, size, orders->units->journey.at[unit].region,
                       nav_region_near(orders->nav, size, point));
}

static inline bool cause_assigns_afresh(uint32_t cause) {
    return cause == MUSTER_CAUSE_ORDER || cause == MUSTER_CAUSE_LAYOUT;
}

static inline Vec pose_place(Pose pose, Vec offset) {
    return add_scaled(add_scaled(pose.at, right_of(pose.heading), offset.x), pose.heading, offset.y);
}

static inline Vec pose_offset(Pose pose, Vec point) {
    return vec(cross(pose.heading, sub(point, pose.at)), dot(pose.heading, sub(point, pose.at)));
}

static inline float footprint_half_width(const Formation *formation) {
    return greater(-formation->footprint.low.x, formation->footprint.high.x);
}

static inline const Walls *formation_walls(const Formations *formations, const Formation *formation) {
    return nav_walls(formations->orders->nav, formation->size_class);
}

// Walls no larger than this are stepped around, and cause no release.
static inline Stepper formation_stepper(const Formations *formations, const Formation *formation) {
    return (Stepper){formation->radius, formations->orders->settings->obstacle_radius, formation->radius,
                     true};
}

// Whether a body of that radius can walk straight between two points, lone obstacles aside.
static inline bool formation_sees(const Formations *formations, const Formation *formation, Vec from, Vec to,
                                  float radius) {
    Stepper stepper = formation_stepper(formations, formation);
    stepper.radius = radius;
    return small_obstacles_passable(formation_walls(formations, formation), stepper, from, to);
}

static inline Walker formation_walker(const Formations *formations, const Formation *formation) {
    return (Walker){formations->orders->nav, formation_walls(formations, formation),
                    formations->orders->units, formation_order(formations, formation)->push,
                    formation_stepper(formations, formation)};
}

void formation_set_state(Formations *formations, Formation *formation, muster_formation_state state);

// Ends the order: all members stop, and are idle.
void formation_fail(Formations *formations, Formation *formation, muster_result result);

// Makes Formations.members the roster. False for want of memory.
bool formation_enlist(Formations *formations, Formation *formation);

// Strikes those that have left off the roster, and lists the rest in Formations.members. False if none is
// left, or the loss ended the formation.
bool formation_muster(Formations *formations, Formation *formation);

// revision.c
void formation_ask_revision(Formations *formations, Formation *formation, muster_cause cause);
void formation_ask_track(Formations *formations, Formation *formation);
bool formation_draft_track(Formations *formations, Formation *formation, const Leg *route);
bool recruit_stays(const Formations *formations, const Formation *formation, const Recruit *recruit);

// The draft's stages. Each moves it on when it is done, and is false if it has to wait for budget or memory.
bool assignment_begin(Formations *formations);
bool assignment_split(Formations *formations, Work *work);
bool assignment_seat(Formations *formations, Work *work);
bool validation_begin(Formations *formations);
bool validation_keep(Formations *formations, const Formation *formation, Work *work);
bool validation_move(Formations *formations, const Formation *formation, Work *work);

// Whether no member was displaced, and nothing has come onto a place, since validation began.
bool validation_still_holds(Formations *formations, const Formation *formation);

// posting.c, all for Formations.members
void formation_post_recruits(Formations *formations, Formation *formation, bool new_track);
void formation_announce_slot(Formations *formations, const Formation *formation, uint32_t unit);
void formation_retarget_all(Formations *formations, const Formation *formation);
void formation_refuse(Formations *formations, Formation *formation, muster_reason reason);
void formation_measure_pace(const Formations *formations, Formation *formation);

// Where a member's slot is now: on open ground, and around any small obstacle if those are given.
typedef struct NearObstacles {
    uint32_t count;
    StandingBody list[24];
} NearObstacles;
NearObstacles formation_obstacles(const Formations *formations, const Formation *formation);
Vec formation_slot_now(Formations *formations, const Formation *formation, const NearObstacles *obstacles,
                       uint32_t unit, bool look);

// Sends a member to its slot by a new route target, after an event.
void formation_retarget(Formations *formations, const Formation *formation, uint32_t unit);

#endif
