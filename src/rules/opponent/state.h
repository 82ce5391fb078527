// What the computer keeps from one thought to the next, and what it works out afresh for each.
#ifndef RULES_OPPONENT_STATE_H
#define RULES_OPPONENT_STATE_H

#include "rules/base/dice.h"
#include "rules/base/plane.h"
#include "rules/opponent/forces.h"
#include "rules/opponent/skills.h"

enum {
    MOST_COMPANIES = 48,
    MOST_SIGHTINGS = 1024,
    MOST_BANDS = 32,
    MOST_WAYMARKS = 128,
    MOST_DOORS = 8,
    NO_DOOR = MOST_DOORS
};

// ---- Kept, and archived ---------------------------------------------------------------------------------

typedef enum order_kind {
    ORDER_NONE,
    ORDER_RUN,     // a plain move, which does not stop to fight
    ORDER_ADVANCE, // an attack-move in formation
    ORDER_STAND,   // the same, into a line that has a facing and a width
    ORDER_STRIKE,  // an attack on the enemies of one type around `to`
    ORDER_KIND_COUNT,
} order_kind;

typedef struct company_order {
    order_kind kind;
    muster_vec to;
    muster_vec facing;
    float width;
    muster_type_id prey;
} company_order;

// Units of one type that are given their orders together.
typedef struct company {
    uint32_t count; // with none, its place in the list is free
    muster_type_id type;
    bool is_scout;
    uint32_t point;
    company_job job;
    uint32_t job_tick;
    float odds;
    company_order wanted, given; // they differ until it has the time to give the order
    uint32_t given_tick;

} company;

typedef struct member {
    muster_unit_id unit;
    uint32_t company;
} member;

// An enemy that is thought to be alive.
typedef struct sighting {
    muster_unit_id unit;
    muster_type_id type;
    muster_vec at, velocity;
    float health;
    uint32_t tick;
    bool has_left; // its place has been seen empty since
} sighting;

// Narrow ground between two walls.
typedef struct door {
    muster_vec at;
    muster_vec outward; // through it, away from its point
    float width;
    float walk; // to its point
} door;

// The walks from one place to each point.
typedef struct point_walks {
    muster_vec from;
    float to[SKIRMISH_MOST_POINTS];
} point_walks;

typedef struct point_notes {
    uint32_t seen_tick;
    float exposure; // 0 at its own start, and 1 at the enemy's
    door doors[MOST_DOORS];
    uint32_t door_count;
    // As of the last plan.
    uint32_t held_door; // or NO_DOOR
    bool is_massed;     // enough of its party are near for them to go in
} point_notes;

typedef struct opponent {
    computer_player base;
    const skills *skill;
    dice luck;
    bool has_begun;
    uint32_t next_reaction_tick, next_plan_tick, next_recruit_tick, next_scout_tick;
    float spare_orders; // that it may give at once
    uint32_t order_count;
    float enemy_worth; // what the enemy has had to spend, less what was seen to fall
    uint32_t surveyed_points;
    point_notes points[SKIRMISH_MOST_POINTS];
    point_walks waymarks[MOST_WAYMARKS]; // that have been measured; a new one takes the place of the oldest
    uint32_t waymarks_measured;
    company companies[MOST_COMPANIES];
    member *members; // in the order of the view's own units
    uint32_t member_count;
    sighting sightings[MOST_SIGHTINGS]; // oldest unit first
    uint32_t sighting_count;
} opponent;

// ---- Worked out for one thought -------------------------------------------------------------------------

typedef struct company_status {
    muster_vec at; // of the member nearest to its middle, so always on the ground
    uint32_t kind;
    point_walks walks;
    force units;
    uint32_t fighting, striking, resting; // members
} company_status;

// Enemies that stand together.
typedef struct band {
    muster_vec at;
    muster_type_id type; // of the first of them
    point_walks walks;
    force units;
    float speed;
    bool is_in_sight;
} band;

typedef struct situation {
    opponent *self;
    const skills *skill;
    const skirmish_view *view;
    const order_channel *channel;
    bool lacks_memory;
    kind_table table;
    company_status status[MOST_COMPANIES];
    force army;
    band bands[MOST_BANDS];
    uint32_t band_count;
    force enemy;    // its whole army, as guessed
    force unplaced; // the part of that which is in no band
} situation;

static inline uint32_t ticks_in(float seconds) {
    return (uint32_t)(seconds * MUSTER_TICKS_PER_SECOND);
}

static inline float seconds_since(const situation *now, uint32_t tick) {
    return (float)(now->view->tick - tick) / MUSTER_TICKS_PER_SECOND;
}

// 1 up to `full`, and falling to 0 at `none`.
static inline float fading(float value, float full, float none) {
    return fminf(fmaxf((none - value) / (none - full), 0), 1);
}

static inline const unit_kind *company_kind(const situation *now, uint32_t index) {
    return &now->table.kinds[now->status[index].kind];
}

// It exists, and is no scout.
static inline bool company_is_in_line(const situation *now, uint32_t index) {
    return now->self->companies[index].count > 0 && !now->self->companies[index].is_scout;
}

static inline void company_set_job(situation *now, uint32_t index, company_job job, company_order order) {
    company *group = &now->self->companies[index];
    if (group->job != job) group->job_tick = now->view->tick;
    group->job = job;
    group->wanted = order;
}

#endif
