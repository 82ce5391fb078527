// Fights, on top of a world: health, weapons, and what units do of their own accord. It uses muster.h alone.
// The same commands on the same ticks give the same battle, bit for bit.
#ifndef RULES_COMBAT_BATTLE_H
#define RULES_COMBAT_BATTLE_H

#include "rules/base/archive.h"
#include "rules/base/purpose.h"

typedef struct battle battle;

// Zero is "none" in every field.
typedef struct weapon_def {
    float reach, least_reach; // between surfaces
    float damage, cooldown;
    float missile_speed;  // with none, a blow lands at once
    float splash;         // the radius in which a missile hurts everybody
    float charge;         // a blow at full speed adds this share of the damage
    float brace;          // likewise, a blow at one who charges from the front, whose charge it cancels
    float flank;          // likewise, a blow in the flank; twice that in the rear
    uint32_t layers;      // bit l: it can hit layer l. With none it hits all
    const uint32_t *over; // copied; the kinds of wall that do not stop it
    uint32_t over_count;
} weapon_def;

typedef struct combat_def {
    float health; // with none it cannot be hurt, and is no target
    float armour; // comes off every blow
    float shield; // the share of a blow that it stops while it stands in its slot, unless from behind
    float sight;  // with none, its reach plus 50, and at least 250
    weapon_def weapon;
} combat_def;

// The world is borrowed. NULL for want of memory.
battle *battle_create(muster_world *world);
void battle_destroy(battle *fight);

// Gives a type its figures, or new ones. A type that has none is as it would be with no battle.
muster_status battle_define(battle *fight, muster_type_id type, const combat_def *def, muster_error *error);
const combat_def *battle_type(const battle *fight,
                              muster_type_id type); // with its sight filled in; all zero if it has none
bool battle_is_armed(const battle *fight);          // some type has health or a weapon

// In place of muster_apply and muster_step. With no armed type they do just what those do.
muster_status battle_apply(battle *fight, const muster_command *command, muster_outcome *outcome,
                           muster_error *error);
muster_status battle_step(battle *fight);

// Some weapon has a target, a missile is in the air, or somebody is about to go back to an order.
bool battle_is_on(const battle *fight);

// The walk leaves out the world, which must be at the same tick before this loads.
void battle_archive(battle *fight, archive *walk);

// ---- Readings -----------------------------------------------------------------------------------------

// Why it does what it does.
typedef enum fighter_task {
    TASK_NONE,      // it is unarmed, or on a plain order
    TASK_GUARDING,  // at rest, and on the look-out
    TASK_HOLDING,   // strikes what is in reach
    TASK_ADVANCING, // on an attack-move, with no enemy in sight
    TASK_CLOSING,   // goes for its target
    TASK_STRIKING,  // has its target in reach
    TASK_RETURNING, // to its spot or its order, after a fight
    TASK_COUNT,
} fighter_task;

typedef struct fighter_info {
    float health, full_health;
    fighter_task task;
    muster_unit_id target;
    muster_vec post;                 // that it does not stray far from
    uint32_t struck_tick, hurt_tick; // of its last blow and its last wound, or 0
    muster_vec struck_at;
    uint32_t struck_bonuses; // the blow_bonus bits of that blow, unless it was a shot
    uint32_t hurt_bonuses;   // the blow_bonus bits of that wound
    bool is_shielded;
    muster_order_id order; // the host's, which it goes back to; the world may know it by another
} fighter_info;

// Constant time. False if there is no such unit.
bool battle_unit_read(const battle *fight, muster_unit_id unit, fighter_info *info);
const char *fighter_task_text(fighter_task task);

typedef struct missile {
    muster_vec from, to;
    uint32_t launch_tick, landing_tick;
    muster_type_id type; // of the shooter
    uint32_t team;
    muster_unit_id target;
} missile;

typedef struct fallen_unit {
    muster_unit_id unit;
    muster_type_id type;
    uint32_t team, tag, tick;
    muster_vec at;
} fallen_unit;

typedef enum blow_bonus {
    BLOW_CHARGE = 1,
    BLOW_BRACE = 2,
    BLOW_FLANK = 4,
    BLOW_REAR = 8,
    BLOW_SHIELDED = 16
} blow_bonus;

typedef struct blow {
    muster_unit_id from, to;
    muster_vec at;
    float damage;
    uint32_t bonuses;
    bool is_missile;
} blow;

typedef struct team_tally {
    uint32_t team, alive, lost;
    float health; // of the living
} team_tally;

// These lists are valid until the next command or step.
const missile *battle_missiles(const battle *fight, uint32_t *count);
const missile *battle_impacts(const battle *fight,
                              uint32_t *count);                 // those with a splash, of the last second
const blow *battle_blows(const battle *fight, uint32_t *count); // of the last step
const fallen_unit *battle_deaths(const battle *fight, uint32_t *count); // likewise
const fallen_unit *battle_fallen(const battle *fight, uint32_t *count); // the latest few thousand
const team_tally *battle_teams(const battle *fight, uint32_t *count);   // in rising order

// The only team that has anybody left who can be hurt, once another has lost somebody.
bool battle_winner(const battle *fight, uint32_t *team);

// ---- The host's orders --------------------------------------------------------------------------------

// To fight, a unit leaves its order for others of the battle's own, and is given it again later. These tell
// of the host's order as one, from its outcome's id to its end.

// In place of muster_events. Journeys and closings are those of the host's orders, once each. All other
// events are the world's own, and name the world's orders.
const muster_event *battle_events(const battle *fight, uint32_t *count);

// Brings the host's last reading from muster_order_read up to date, even if the world has forgotten the
// order. It takes a pass over the units if the order was ever left for a fight.
void battle_order_amend(const battle *fight, muster_order_info *info);

// A unit's present order, and then the queued ones. Writes up to `capacity`, and returns how many it wrote.
uint32_t battle_unit_orders(const battle *fight, muster_unit_id unit, muster_order_id *orders,
                            uint32_t capacity);

// The world's order that carries the host's now, for muster_formation_read, and the reverse. Each gives an
// order back unchanged if it knows of no other.
muster_order_id battle_world_order(const battle *fight, muster_order_id hosts);
muster_order_id battle_host_order(const battle *fight, muster_order_id worlds);

#endif
