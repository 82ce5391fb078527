// Every unit, as arrays of fields. Inside the library a unit is its row number, which is used again after
// its removal; only ids cross the public header.
#ifndef SIM_UNITS_UNITS_H
#define SIM_UNITS_UNITS_H

#include "sim/base/disc_grid.h"
#include "sim/base/layers.h"
#include "sim/base/settings.h"
#include "sim/base/slots.h"
#include "sim/base/tuning.h"
#include "sim/nav/standing.h"
#include "sim/units/chase.h"
#include "sim/units/records.h"

#define NUDGE_SHARE 0.19f // of its speed: a vehicle moves this fast in any direction

enum { NO_ORDER = 0 }; // the row in the order table for units that have none

STATE_BEGIN
// The settings that a type may have of its own. Negative: it has the world's.
typedef struct OwnSettings {
    float patience, arrival_tolerance, repath_cooldown;
} OwnSettings;

#define NO_OWN_SETTINGS ((OwnSettings){-1, -1, -1})

typedef struct UnitType {
    muster_type_def def;
    uint32_t size_class; // NONE until the first is spawned
    uint32_t profile;    // of its costs
    Vec turn;            // a vehicle's greatest turn in a tick, as a direction from +x
    OwnSettings own;
    uint32_t passes;  // the set of kinds of wall that are not there for it
    uint32_t living;  // units
    uint32_t changed; // and they have yet to follow
} UnitType;

// What an order's members are doing. It lives here so that one function can change a state and count it.
typedef struct Tally {
    uint64_t member_ticks, queued_ticks; // up to `tick`
    uint32_t tick;
    uint32_t serial; // the order's
    uint32_t in_state[MUSTER_STATE_COUNT];
    uint16_t is_short; // as the order was when it was last planned
    uint16_t changed;  // it is listed in Units.changed_orders
} Tally;

typedef struct UnitsState {
    uint32_t tick;
    uint32_t in_state[MUSTER_STATE_COUNT];
    uint32_t standing_changed;        // some unit began or ceased to be an obstacle to all,
    uint32_t resting_changed;         // or to some
    uint32_t standing_tick;           // when the obstacles were last listed
    uint32_t sleepers_changed;        // since the field last counted them
    uint32_t wants_crowding;          // some unit does
    uint32_t first_team, mixed_teams; // of all the units so far
    int32_t least_priority, most_priority;
    uint32_t awake_changed;  // since it was last pruned
    float widest_clearance;  // that any has had as it lay down
    uint32_t longest_stride; // ticks from one update to the next
    // Tables with a part for each layer number them as they came into use. Layer 0 always has slot 0.
    uint8_t layer_slots[LAYERS];
    uint32_t last_slot, highest_layer;
    uint32_t has_ghosts;      // some unit has been ghostly
    uint32_t has_dashers;     // some unit has been fast enough to dash
    uint32_t ghosts_are_done; // some that are ghostly may have to turn solid
    float least_cooldown;     // of the world's and the types' own
    uint32_t types_changed;
} UnitsState;
STATE_END

// `goal` is also where a unit without one returns after making way.
// `regulated` is `preferred` after the traffic rules, and `avoidance` is that after giving way to others.
// `top_speed` is its type's times `speed_factor`, or its order's, less what the ground under it takes.
// `may_swerve`: while it coasts, no wall or sleeper is within its reach in any direction.
// `clearance` is how far it can surely go before it touches a wall.
#define UNIT_FIELDS(X)                                                                                       \
    X(muster_unit_id, id)                                                                                    \
    X(muster_type_id, type)                                                                                  \
    X(uint32_t, tag)                                                                                         \
    X(uint16_t, team)                                                                                        \
    X(float, radius)                                                                                         \
    X(Vec, position)                                                                                         \
    X(Vec, velocity)                                                                                         \
    X(Vec, preferred)                                                                                        \
    X(Vec, regulated)                                                                                        \
    X(Vec, avoidance)                                                                                        \
    X(Vec, heading)                                                                                          \
    X(Vec, goal)                                                                                             \
    X(float, top_speed)                                                                                      \
    X(float, clearance)                                                                                      \
    X(uint32_t, rank)                                                                                        \
    X(uint8_t, has_goal)                                                                                     \
    X(uint8_t, state)                                                                                        \
    X(uint8_t, layer)                                                                                        \
    X(uint8_t, ghostly)                                                                                      \
    X(uint8_t, listed)                                                                                       \
    X(uint8_t, may_swerve)                                                                                   \
    X(UpdateRate, update_rate)                                                                               \
    X(PathCursor, path)                                                                                      \
    X(Journey, journey)                                                                                      \
    X(Wait, wait)                                                                                            \
    X(Clocks, clocks)                                                                                        \
    X(Progress, progress)

// Most games never need these. Each has only the rows that there were when it was last needed, and a row that
// it lacks counts as zero.
// `slot_heading` is the way that a vehicle in a formation is to face while it hardly moves.
// `speed_factor` is 0 for a unit that was never given one.
#define RARE_UNIT_FIELDS(X) X(Duty, duty) X(Upset, upset) X(Vec, slot_heading) X(float, speed_factor)

// False for want of memory.
#define units_cover(units, field)                                                                            \
    ((units)->field.count >= (units)->slots.counts.rows ||                                                   \
     array_resize((units)->memory, &(units)->field, (units)->slots.counts.rows, 0))

typedef struct Units {
    Memory *memory;
    const Settings *settings;
    UnitsState now;
    Slots slots;
#define X(type, name) ARRAY(type) name;
    UNIT_FIELDS(X)
    RARE_UNIT_FIELDS(X)
#undef X
    ARRAY(UnitType) types;
    Indices awake; // every active unit on the ground, and until units_prune_awake some that no longer are
    Indices due;   // scratch: those of them that steer in this tick
    Indices newly_resting; // since the last move. If it is full, there were more
    DiscGrid sleepers;     // every unit at rest
    ARRAY(Flight) flights; // every unit in the air
    ARRAY(Chase) chases;   // by unit, up to the last that there was when a chase was last ordered
    Indices chasers;       // every unit on a chase, and some that no longer are
    ARRAY(Tally) tallies;
    Indices changed_orders;
    ARRAY(muster_event) events;
} Units;

// Makes room, so that adding that many cannot fail.
bool units_reserve(Units *units, uint32_t more);
bool units_reserve_duties(Units *units, uint32_t more); // likewise, if block_has_duty
uint32_t units_add(Units *units, const muster_block *block, Vec at, uint32_t region);
bool units_follow_types(Units *units); // that have changed; returns whether any have
void units_remove(Units *units, uint32_t unit);
void units_prune_awake(Units *units);

// The one way to change a state: it counts, wakes or puts to sleep, records the reason and emits the event.
void units_set_state(Units *units, uint32_t unit, muster_state state, muster_reason reason);

void units_set_order(Units *units, uint32_t unit, uint32_t order);
void units_touch_order(Units *units, uint32_t order); // brings its tally up to date, and lists it as changed
Tally units_tally(const Units *units, uint32_t order);

// Emits the one event that ends a journey in this order.
void units_tell_ending(Units *units, uint32_t unit, uint32_t order, muster_ending ending,
                       muster_failure failure);

// For its present journey; harmless if that has ended.
void units_end_journey(Units *units, uint32_t unit, muster_ending ending, muster_failure failure);

// False for want of memory.
bool units_take_off(Units *units, uint32_t unit, uint32_t jump, Vec landing);
void units_land(Units *units, uint32_t unit); // where it is; harmless if it is on the ground

// Enters a unit at rest among the sleepers, where it is now.
void units_lay_down(Units *units, uint32_t unit);

// For a ghostly unit that is on free ground.
void units_turn_solid(Units *units, uint32_t unit);

enum { MOST_NEWLY_RESTING = 1024 };

static inline void units_stop_coasting(const Units *units, uint32_t unit) {
    units->update_rate.at[unit].coasts_until = (uint8_t)units->now.tick;
}

// For whoever changes a unit from outside: it is updated at the next chance.
static inline void units_alert(const Units *units, uint32_t unit) {
    units->update_rate.at[unit].steers_at = (uint8_t)units->now.tick;
    units_stop_coasting(units, unit);
}

// Starts the clocks afresh, for a new journey.
void units_reset_progress(Units *units, uint32_t unit);

// For a unit whose route has been changed from outside: the ground that this loses is not held against it.
void units_rebase_progress(Units *units, uint32_t unit);

// For a unit at rest that another wakes. That is no progress, so it takes over the other's clocks, and keeps
// its record.
void units_pass_on_progress(Units *units, uint32_t unit, uint32_t cause);

static inline bool state_is_active(int state) {
    return state >= MUSTER_PLANNING && state <= MUSTER_JUMPING;
}

static inline const UnitType *units_type(const Units *units, uint32_t unit) {
    return &units->types.at[units->type.at[unit].serial];
}

static inline bool block_has_duty(const muster_block *block) {
    return block->role || block->optional || block->commander;
}

static inline Duty units_duty(const Units *units, uint32_t unit) {
    return unit < units->duty.count ? units->duty.at[unit] : (Duty){0};
}

static inline float units_speed_factor(const Units *units, uint32_t unit) {
    return unit < units->speed_factor.count && units->speed_factor.at[unit] > 0 ? units->speed_factor.at[unit]
                                                                                : 1;
}

static inline bool units_is_knocked(const Units *units, uint32_t unit) {
    return unit < units->upset.count && units->upset.at[unit].knocked_until > units->now.tick;
}

static inline void units_end_knock(const Units *units, uint32_t unit) {
    if (unit < units->upset.count) units->upset.at[unit].knocked_until = 0;
}

static inline bool units_is_ghostly(const Units *units, uint32_t unit) {
    return units->ghostly.at[unit];
}

// The layer in which its body is just now. Its claim is always in Units.layer.
static inline uint32_t units_body_layer(const Units *units, uint32_t unit) {
    return units->ghostly.at[unit] ? NO_LAYER : units->layer.at[unit];
}

static inline uint32_t units_layer_slot(const Units *units, uint32_t unit) {
    return units->now.layer_slots[units->layer.at[unit]];
}

// Like disc_grid_find, for the bodies at rest that a unit meets.
static inline uint32_t units_find_sleeper(const Units *units, uint32_t unit, Vec at, float radius,
                                          bool (*visit)(void *, uint32_t), void *context) {
    return disc_grid_find(&units->sleepers, units_body_layer(units, unit), at, radius, visit, context);
}

// Whether two bodies are solid to each other.
static inline bool units_meet(const Units *units, uint32_t a, uint32_t b) {
    return layers_meet(units_body_layer(units, a), units_body_layer(units, b));
}

static inline float own_or(float own, float shared) {
    return own < 0 ? shared : own;
}

static inline float units_patience(const Units *units, uint32_t unit) {
    return own_or(units_type(units, unit)->own.patience, units->settings->patience);
}

static inline float type_tolerance(const Units *units, uint32_t type) {
    return own_or(units->types.at[type].own.arrival_tolerance, units->settings->arrival_tolerance);
}

static inline float type_cooldown(const Units *units, uint32_t type) {
    return own_or(units->types.at[type].own.repath_cooldown, units->settings->repath_cooldown);
}

static inline float units_tolerance(const Units *units, uint32_t unit) {
    return type_tolerance(units, units->type.at[unit].serial);
}

static inline float units_cooldown(const Units *units, uint32_t unit) {
    return type_cooldown(units, units->type.at[unit].serial);
}

// Between its body on its place, and that of one like it.
static inline float units_place_gap(const Units *units, uint32_t unit) {
    return settings_place_gap(units->settings, units_tolerance(units, unit));
}

// On plain ground, and under no order that matches speeds.
static inline float units_speed(const Units *units, uint32_t unit) {
    return units_type(units, unit)->def.speed * units_speed_factor(units, unit);
}

// Orders treat a unit in the air as if it had landed.
static inline Vec units_footing(const Units *units, uint32_t unit) {
    return units->state.at[unit] == MUSTER_JUMPING ? units->upset.at[unit].landing : units->position.at[unit];
}

static inline int units_ground_state(const Units *units, uint32_t unit) {
    return units->state.at[unit] == MUSTER_JUMPING ? units->upset.at[unit].landed_state
                                                   : units->state.at[unit];
}

static inline bool state_is_awake(int state) {
    return state >= MUSTER_PLANNING && state < MUSTER_JUMPING;
}

static inline bool units_frozen(const Units *units, uint32_t unit) {
    return unit < units->upset.count && units->upset.at[unit].frozen_until > units->now.tick;
}

// Nothing can move it.
static inline bool units_fixed(const Units *units, uint32_t unit) {
    return units->state.at[unit] == MUSTER_HOLDING || units_frozen(units, unit);
}

static inline bool units_is_vehicle(const Units *units, uint32_t unit) {
    return units_type(units, unit)->def.turn_rate > 0;
}

static inline PushPriority units_push_priority(const Units *units, uint32_t unit) {
    return (PushPriority){units->team.at[unit], units_type(units, unit)->def.priority,
                          units->journey.at[unit].order, layer_range(units_body_layer(units, unit))};
}

// Whether some unit would not make way for another.
static inline bool units_differ_in_priority(const Units *units) {
    return units->now.mixed_teams || units->now.least_priority < units->now.most_priority;
}

// Whether, at rest, it is an obstacle to some.
static inline bool units_stands_ground(const Units *units, uint32_t unit) {
    return units->now.mixed_teams || units_type(units, unit)->def.priority > units->now.least_priority;
}

static inline bool units_yields(const Units *units, uint32_t resting, uint32_t walker) {
    return !units_differ_in_priority(units) ||
           push_yields(units_push_priority(units, resting), units_push_priority(units, walker));
}

static inline float units_route_left(const Units *units, uint32_t unit) {
    const PathCursor *path = &units->path.at[unit];
    return distance(units->position.at[unit], path->aim) + path->beyond;
}

// Obstacles plug its way. Near its place they do not count, since it can be given another.
static inline bool units_shut_out(const Units *units, uint32_t unit) {
    return units->journey.at[unit].path_blocked &&
           (units->journey.at[unit].formation_status ||
            units_route_left(units, unit) > LOOK_RADII * units->radius.at[unit]);
}

// Neither can get through, so neither gains by the other's moving.
static inline bool units_both_shut_out(const Units *units, uint32_t a, uint32_t b) {
    return units_shut_out(units, a) && units_shut_out(units, b);
}

static inline void units_ask_crowding(Units *units, uint32_t unit, Crowding why) {
    units->path.at[unit].crowding = (uint8_t)why;
    units->now.wants_crowding = true;
}

static inline uint32_t units_ticks_stuck(const Units *units, uint32_t unit) {
    return units->now.tick - units->clocks.at[unit].progress;
}

// Neither it nor anybody that it waits for has gained new ground for a while, and it is still about where it
// last did.
static inline bool units_goes_in_circles(const Units *units, uint32_t unit) {
    return units->now.tick - units->clocks.at[unit].record > CIRCLING_TICKS &&
           distance(units->position.at[unit], rough_point_middle(units->progress.at[unit].record_at)) <
               LOOK_RADII * units->radius.at[unit];
}

// One that made way stays put until those who pushed it have been gone for a moment.
static inline bool units_is_biding(const Units *units, uint32_t unit) {
    uint32_t pushed = units->progress.at[unit].pushed_tick;
    return units->state.at[unit] == MUSTER_YIELDING && (units->progress.at[unit].makes_way_for != NONE ||
                                                        (pushed && units->now.tick < pushed + BIDING_TICKS));
}

// Makes where it stands its goal.
static inline void units_stay(Units *units, uint32_t unit) {
    Vec at = units->goal.at[unit] = units->position.at[unit];
    units->path.at[unit] = path_straight(at, at);
}

// An event that finds no memory is lost, and the call that made it says so.
static inline void units_emit(Units *units, muster_event event) {
    (void)array_push(units->memory, &units->events, event);
}

#endif
