// Which enemies a fighter sees, and which of them it can get at.
#ifndef RULES_COMBAT_SIGHT_H
#define RULES_COMBAT_SIGHT_H

#include "rules/combat/state.h"

// What a fighter looks for. Whatever it finds is an enemy in plain view that its weapon can hurt.
typedef struct look {
    float range;        // between surfaces
    const duty *quarry; // only the targets of this attack, if it is set
    float leash;        // if above 0: only one that it can strike from this near to its post, with no detour
    const muster_vec *goal; // if it is set: only one that is in a fight, on the way to there
    bool is_for_blow; // none that is as good as dead, or so near to a friend that a splash would hurt both
} look;

typedef struct sighting {
    fighter *enemy;  // the nearest such, or NULL
    bool is_nearest; // no enemy is nearer, so that to go for its team is to go for it
} sighting;

sighting sight_find(const battle *fight, const fighter *unit, look wanted);
bool sight_accepts(const battle *fight, const fighter *unit, look wanted, const fighter *enemy);

// By team, health and layer, wherever it is.
bool sight_can_hurt(const battle *fight, const fighter *unit, const fighter *other);
bool sight_hits_layer(const weapon_def *weapon, uint32_t layer);

bool sight_is_within_leash(const battle *fight, const fighter *unit, const fighter *enemy, float leash);

// No friend stands on the straight way into reach.
bool sight_way_is_open(const battle *fight, const fighter *unit, const fighter *enemy);

// It stands in or by a doorway, and a friend behind it has nobody in reach.
bool sight_plugs_doorway(const battle *fight, const fighter *unit, const fighter *enemy);

// A friend with a melee weapon is coming up behind it.
bool sight_screens_melee(const battle *fight, const fighter *unit, const fighter *enemy);

// Where a missile that is shot now would meet the enemy, if that goes on as it does.
muster_vec sight_aim(const battle *fight, const fighter *unit, const fighter *enemy);

#endif
