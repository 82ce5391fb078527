// What one side of a skirmish knows, and the interface of a computer player, which is told nothing else.
#ifndef RULES_SKIRMISH_VIEW_H
#define RULES_SKIRMISH_VIEW_H

#include "rules/combat/battle.h"
#include "rules/skirmish/vision.h"

enum { SKIRMISH_SIDES = 2, SKIRMISH_MOST_POINTS = 16, SKIRMISH_MOST_OFFERS = 8 };

typedef enum allegiance { ALLEGIANCE_NONE, ALLEGIANCE_OWN, ALLEGIANCE_ENEMY } allegiance;

typedef struct seen_unit {
    muster_unit_id id;
    muster_type_id type;
    muster_vec at, velocity;
    float heading, health;
    // The rest is zero for an enemy.
    uint32_t company; // its tag, which a side's recruits of one type share
    muster_state state;
    fighter_task task;
} seen_unit;

// Everybody knows who owns a point. The rest is zero unless it is in sight.
typedef struct seen_point {
    muster_vec at;
    allegiance owner;
    bool is_in_sight;
    bool is_contested; // both sides stand on it
    float progress;    // of the flag that is on the pole, from 0 to 1
} seen_point;

// A company that either side can recruit.
typedef struct company_offer {
    muster_type_id type;
    uint32_t count;
    uint32_t price;   // of the whole company
    const char *name; // of the type, such as "spears"
} company_offer;

// Its lists are valid only during the call that it is passed to. Commands do not change them.
typedef struct skirmish_view {
    uint32_t tick;
    uint32_t team;
    muster_vec map_size, start, enemy_start, rally;
    uint32_t funds, income; // the income is for a minute
    uint32_t room;          // for more units, under the army's limit
    uint32_t score, enemy_score, winning_score;
    uint32_t enemy_income;          // which follows from the points that it owns
    const seen_unit *own, *enemies; // oldest first; the enemies are those in sight now
    uint32_t own_count, enemy_count;
    const seen_point *points;
    uint32_t point_count;
    const company_offer *offers;
    uint32_t offer_count;
    const vision *sight;
    // Only for what never moves: the figures of types, rays, walks and the nearest ground.
    const muster_world *ground;
    const battle *figures;
} skirmish_view;

// Gives a command for the side, and refuses what it would refuse a player.
typedef struct order_channel {
    muster_status (*give)(void *context, const muster_command *command, muster_outcome *outcome,
                          muster_error *error);
    void *context;
} order_channel;

// Both sides think on the same ticks, from views that were taken before either gave an order.
enum { COMMANDER_THINK_TICKS = 30 };

// A computer player. This is the first member of its own struct.
typedef struct computer_player computer_player;

struct computer_player {
    // A refused order is no failure. Only MUSTER_ERROR_NO_MEMORY is.
    muster_status (*think)(computer_player *self, const skirmish_view *view, const order_channel *orders);
    void (*archive)(computer_player *self, archive *walk);
    void (*destroy)(computer_player *self);
};

#endif
