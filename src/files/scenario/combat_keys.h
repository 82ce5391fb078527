// The numbers by which a type fights, in one table for files, sliders and messages.
#ifndef FILES_SCENARIO_COMBAT_KEYS_H
#define FILES_SCENARIO_COMBAT_KEYS_H

#include "files/scenario/type_traits.h"

// Zero is "none" in each. Those from COMBAT_KEY_FIRST_OF_WEAPON on stand in the type's `weapon`.
typedef enum combat_key {
    COMBAT_KEY_HEALTH,
    COMBAT_KEY_ARMOUR,
    COMBAT_KEY_SHIELD,
    COMBAT_KEY_SIGHT,
    COMBAT_KEY_COST,
    COMBAT_KEY_DAMAGE,
    COMBAT_KEY_REACH,
    COMBAT_KEY_COOLDOWN,
    COMBAT_KEY_LEAST_REACH,
    COMBAT_KEY_MISSILE_SPEED,
    COMBAT_KEY_SPLASH,
    COMBAT_KEY_CHARGE,
    COMBAT_KEY_BRACE,
    COMBAT_KEY_FLANK,
    COMBAT_KEY_COUNT,
    COMBAT_KEY_FIRST_OF_WEAPON = COMBAT_KEY_DAMAGE,
} combat_key;

#define COMBAT_TYPE_KEYS "health", "armour", "shield", "sight", "cost", "weapon", "look"

// Its offsets are in type_traits.
extern const type_key COMBAT_KEY_TABLE[COMBAT_KEY_COUNT];

// What a new weapon has until its file says otherwise.
extern const weapon_def USUAL_WEAPON;

double combat_key_get(const type_traits *traits, combat_key key);

// It can be hurt, or hurt others.
static inline bool type_fights(const type_traits *traits) {
    return traits->combat.health > 0 || traits->combat.weapon.damage > 0;
}

// COMBAT_TYPE_KEYS, as for type_traits_read and type_traits_write.
bool combat_keys_read(const json_node *node, const map_data *map, type_traits *traits);
void combat_keys_write(json_writer *out, const map_data *map, const type_traits *traits);

#endif
