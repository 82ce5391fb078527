// What a skirmish holds, and what its files ask of each other. Only they include this.
#ifndef RULES_SKIRMISH_STATE_H
#define RULES_SKIRMISH_STATE_H

#include "rules/skirmish/skirmish.h"

enum {
    FULL_CREW = 6,     // more raise a flag no faster
    FLAG_TOP = 32 * 9, // a full crew takes 32 rounds, which is 8 s
    COURSE_SAMPLES = 121,
    ROUT_TICKS = 15 * MUSTER_TICKS_PER_SECOND,
};

// The points, the funds and the verdict are settled once in a round.
enum { ROUND_TICKS = VISION_TICKS, ROUNDS_PER_SECOND = MUSTER_TICKS_PER_SECOND / ROUND_TICKS };

typedef struct point_state {
    uint32_t owner, leader; // sides, or SKIRMISH_NOBODY
    uint32_t height;        // of the leader's flag, up to FLAG_TOP
    uint32_t present[SKIRMISH_SIDES];
} point_state;

// A side's living units as of the last roll call, oldest first. It is derived, and so is not archived.
typedef struct army {
    seen_unit *units;
    seen_unit *in_sight; // those that the other side sees, and as it sees them
    uint32_t count;
} army;

typedef struct side_state {
    muster_vec rally;
    uint32_t held;           // a round for each point that it owned in that round
    uint32_t funds, savings; // the second is what has been earned towards one more of the first
    uint32_t bought, levied;
    uint32_t failing_ticks; // for so long it has been on the way to a rout
    uint32_t course[COURSE_SAMPLES];
    vision sight;
    army roll;
} side_state;

typedef enum ending {
    ENDING_OPEN,
    ENDING_SCORE,
    ENDING_WIPE_OUT,
    ENDING_ROUT,
    ENDING_TIME,
    ENDING_COUNT
} ending;

struct skirmish {
    match base;
    skirmish_def def;
    company_offer offers[SKIRMISH_MOST_OFFERS]; // one for each of the def's recruits
    uint32_t standard_price;
    point_state points[SKIRMISH_MOST_POINTS];
    side_state sides[SKIRMISH_SIDES];
    uint32_t opaque[VISION_WORDS];
    uint32_t ending, winner, end_tick; // the winner is a side, or SKIRMISH_NOBODY
    muster_unit_id *ids;               // scratch
    uint32_t capacity;                 // of that, and of each army's lists
};

static inline uint32_t other_side(uint32_t side) {
    return 1 - side;
}

static inline uint32_t skirmish_tick(const skirmish *game) {
    return muster_tick(game->base.host.world);
}

// Whatever the sides must do one after the other, each does first in turn.
static inline uint32_t side_in_turn(uint32_t round, uint32_t place) {
    return (round + place) % SKIRMISH_SIDES;
}

// armies.c
bool armies_call_roll(skirmish *game); // false for want of memory
void armies_look(skirmish *game);
void armies_free(skirmish *game);
uint32_t army_size(const skirmish *game, uint32_t side); // now, and not as of the roll call
uint32_t army_worth_in(const skirmish *game, uint32_t side, uint32_t offer);
bool type_is_airborne(const skirmish *game, muster_type_id type);

// points.c
void points_contest(skirmish *game);
uint32_t points_owned(const skirmish *game, uint32_t side);
uint32_t points_score(const skirmish *game, uint32_t side);

// recruiting.c
void recruiting_set_offers(skirmish *game);
muster_status recruiting_deploy(skirmish *game, muster_error *error);
muster_status recruiting_earn(skirmish *game, uint32_t side);
muster_status recruiting_admit(const skirmish *game, uint32_t side, muster_type_id type, muster_error *error);
muster_status recruiting_buy(skirmish *game, uint32_t side, muster_type_id type, muster_error *error);
void recruiting_describe(const skirmish *game, uint32_t side, side_info *info);

// orders.c
muster_status orders_admit_player(const match *self, const muster_command *command, muster_error *error);
muster_status orders_admit_side(const skirmish *game, uint32_t side, const muster_command *command,
                                muster_error *error);
muster_status orders_obey(match *self, const muster_command *command, muster_error *error);
muster_status orders_let_go_of_hidden(skirmish *game, uint32_t side); // after a look

// computers.c
muster_status computers_think(skirmish *game);

// verdict.c
void verdict_judge(skirmish *game);
void verdict_publish(skirmish *game);

#endif
