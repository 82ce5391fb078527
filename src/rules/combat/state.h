// What a battle keeps: its types, its fighters, and the host's orders that they follow.
#ifndef RULES_COMBAT_STATE_H
#define RULES_COMBAT_STATE_H

#include "rules/base/list.h"
#include "rules/base/plane.h"
#include "rules/combat/battle.h"
#include "rules/combat/tuning.h"

typedef LIST(uint32_t) number_list;
typedef LIST(muster_unit_id) unit_list;
typedef LIST(muster_event) event_list;

typedef struct fighter_type {
    combat_def def; // its `over` points into the list
    number_list over;
    float radius, speed;
    uint32_t layer;
} fighter_type;

// An order of the battle's own.
typedef enum errand {
    ERRAND_NONE,    // it is on the host's order, or has none
    ERRAND_TEAM,    // go for the nearest of a team. All such orders share one index, so this is the cheap one
    ERRAND_UNIT,    // go for one enemy, since the nearest will not do
    ERRAND_PRESS,   // likewise, and nearer than it need, so as to clear a doorway
    ERRAND_QUARRY,  // go for the targets of an attack
    ERRAND_STALK,   // go right up to them, since a wall stops its shots from where it is
    ERRAND_HOME,    // back to its post
    ERRAND_HALT,    // stand: in the ranks, at the end of its leash, or to let friends by
    ERRAND_ADVANCE, // on the enemy, in formation
    ERRAND_COUNT,
} errand;

// Every unit has one, armed or not.
typedef struct fighter {
    muster_unit_id id;
    uint32_t type, team;
    muster_vec at, stride; // the stride is its way in a tick
    float health;
    float doom;           // damage that is on its way to it; worked out afresh on each tick
    muster_unit_id enemy; // that it has its eye on
    uint32_t ready_tick;  // for its next blow
    errand errand;
    bool looks_now, is_holding;
    bool awaits_order; // it is to be given the host's order again
    bool has_slot;     // `post` is a slot of a formation that faces `front`
    uint32_t first_leg;
    muster_vec post, front;
    float post_heading;
    uint32_t errand_key; // the team, unit or duty that the errand is about
    uint32_t seen_tick, shy_until, presses_until;
    float run; // how far it has gone at a charge's speed
    uint32_t charges_until;
    fighter_task task;
    uint32_t tag, struck_tick, hurt_tick, hurt_bonuses, struck_bonuses;
    muster_vec struck_at;
} fighter;

typedef enum leg_state { LEG_OPEN, LEG_ARRIVED, LEG_FAILED, LEG_STATE_COUNT } leg_state;

// One unit's part in one duty. A unit's legs are a list: its present order, and then the queued ones.
typedef struct leg {
    uint32_t duty;
    uint32_t carrier; // the world's order that stands for it, or 0 while none does
    leg_state state;
    uint32_t next; // as `first_leg`: an index and 1, or 0
} leg;

// What a formation does about the enemy.
typedef enum ranks_phase {
    RANKS_MARCH,   // follows its order, or rests at the end of it
    RANKS_ADVANCE, // marches on the enemy
    RANKS_STAND,   // fights in its slots
    RANKS_LOOSE,   // each fights for itself
    RANKS_PHASE_COUNT,
} ranks_phase;

typedef struct ranks {
    ranks_phase phase;
    uint32_t phase_tick, seen_tick, busy_tick, shy_until;
    bool is_balked; // its last advance lost sight of the enemy
    float gap;      // from its middle to the enemy, as an advance began
    float slack;    // that members may go from their slots, beyond a step
    muster_vec aim; // of an advance,
    float facing;   // and which way it then faces
} ranks;

// An order of the host's, kept so that it can be given again.
typedef struct duty {
    uint32_t serial;      // the host's id for it
    uint32_t carrier;     // the latest order of the world's that stood for it
    muster_command terms; // without its lists
    number_list names;    // its targets in rising order, or its walls
    LIST(muster_vec) line;
    muster_vec origin; // a patrol's other end
    uint32_t members, legs, arrivals, cancellations;
    bool is_formed;
    bool is_taken_over; // the world's account of the order is no longer the whole of it
    bool is_closed, has_lost_target;
    ranks ranks;
} duty;

// An errand that is to be given on this tick.
typedef struct wish {
    errand errand;
    uint32_t key, type;
    muster_unit_id unit;
} wish;

typedef struct grid_body {
    muster_vec at;
    float radius;
    uint32_t team, row;
} grid_body;

// The fighters by place, made afresh on each tick that needs them so.
typedef struct grid {
    bool is_fresh;
    muster_vec origin;
    float cell_size, largest_radius;
    int columns, rows;
    number_list starts; // of each cell's bodies, and the end of the last
    number_list teams;  // of each cell, so that a search passes over its friends
    number_list cells;  // of each fighter
    LIST(grid_body) bodies;
} grid;

typedef struct team_account {
    uint32_t mortals;
    int64_t health; // in fixed point, so that the sum does not depend on its history
} team_account;

struct battle {
    muster_world *world;
    bool is_armed;
    bool lacks_memory;    // since the step began
    uint32_t now;         // the tick that its latest round led to
    uint32_t elapsed;     // ticks, from the round before that
    uint32_t first_order; // that it has a duty for, or 0
    uint32_t blow_tick;   // of the latest blow
    uint32_t resume_tick; // on which all that await their orders get them, or 0
    LIST(fighter_type) types;
    LIST(fighter) fighters;
    number_list row_of; // by a unit's serial: its row and 1, or 0
    LIST(duty) duties;  // oldest first
    LIST(leg) legs;
    uint32_t vacant_leg;
    LIST(missile) missiles, impacts;
    LIST(fallen_unit) fallen;
    uint32_t deaths; // the last so many of the fallen
    LIST(team_tally) teams;
    LIST(team_account) accounts; // beside them
    event_list endings;          // of journeys that the battle has ended since the last step

    // None of the rest outlasts a step as state.
    event_list events;
    LIST(blow) blows;
    LIST(wish) wishes;
    LIST(struct roll_call) rolls;
    unit_list members, targets;
    LIST(muster_vec) positions;
    grid grid;
};

// Frees all that it holds, and leaves it as it was made.
void battle_empty(battle *fight);

// What is wrong with some figures, or NULL.
const char *battle_fault_of(const combat_def *def);

// Fills in the error, which may be NULL, and returns the status.
muster_status battle_refuse(muster_error *error, muster_status status, const char *message);

// Adds to a list during a step, which goes on if it cannot, and says so at its end.
#define battle_push(fight, list, ...) ((fight)->lacks_memory |= !list_push(list, __VA_ARGS__))

static inline fighter *fighter_of(const battle *fight, muster_unit_id unit) {
    uint32_t row = unit.serial < fight->row_of.count ? fight->row_of.at[unit.serial] : 0;
    return row ? &fight->fighters.at[row - 1] : NULL;
}

static inline const fighter_type *type_of(const battle *fight, const fighter *unit) {
    return &fight->types.at[unit->type];
}

static inline const weapon_def *weapon_of(const battle *fight, const fighter *unit) {
    return &type_of(fight, unit)->def.weapon;
}

static inline bool has_weapon(const battle *fight, const fighter *unit) {
    return weapon_of(fight, unit)->damage > 0;
}

static inline bool is_shooter(const fighter_type *type) {
    return type->def.weapon.reach > AT_HAND_RADII * type->radius;
}

static inline leg *leg_at(const battle *fight, uint32_t link) {
    return link ? &fight->legs.at[link - 1] : NULL;
}

// Between their surfaces.
static inline float gap_between(const battle *fight, const fighter *a, const fighter *b) {
    return vec_distance(a->at, b->at) - type_of(fight, a)->radius - type_of(fight, b)->radius;
}

static inline bool has_in_reach(const battle *fight, const fighter *unit, const fighter *enemy) {
    return enemy && gap_between(fight, unit, enemy) <= weapon_of(fight, unit)->reach + TOUCH;
}

static inline bool fighter_is_near_post(const battle *fight, const fighter *unit) {
    return vec_distance(unit->at, unit->post) <= SLOT_RADII * type_of(fight, unit)->radius;
}

static inline bool is_in_slot(const battle *fight, const fighter *unit) {
    return unit->has_slot && fighter_is_near_post(fight, unit);
}

static inline bool is_recent(const battle *fight, uint32_t tick) {
    return tick && fight->now - tick < RECENT_TICKS;
}

static inline bool is_chasing(const fighter *unit) {
    return unit->errand == ERRAND_TEAM || unit->errand == ERRAND_UNIT || unit->errand == ERRAND_PRESS;
}

#endif
