// The table of a type's figures in a fight, and reading and writing them.
#include "files/scenario/combat_keys.h"

#include "files/scenario/wall_kinds.h"

#include <math.h>
#include <string.h>

enum { MOST_HEALTH = 1000000, MOST_COST = 1000000, MOST_RANGE = 10000, MOST_BONUS = 100, LAYER_BITS = 32 };

const weapon_def USUAL_WEAPON = {.reach = 3, .cooldown = 1};

#define AT(field) KEY_REAL, offsetof(type_traits, combat.field)

const type_key COMBAT_KEY_TABLE[COMBAT_KEY_COUNT] = {
    {"health", "", "with none it cannot be hurt, and is no target", 0, MOST_HEALTH, 0, 500, AT(health)},
    {"armour", "", "comes off every blow", 0, MOST_HEALTH, 0, 20, AT(armour)},
    {"shield", "", "the share of a blow from the front that it stops while it stands in its slot", 0, 1, 0, 1,
     AT(shield)},
    {"sight", "units", "how far it notices enemies; 0 is its reach plus 50, and at least 250", 0,
     MUSTER_MAX_MAP_SIDE, 0, 800, AT(sight)},
    {"cost", "", "the price of one, where units are bought", 0, MOST_COST, 0, 100, KEY_WHOLE,
     offsetof(type_traits, cost)},
    {"damage", "", "of one blow; with none it is unarmed", 0, MOST_HEALTH, 0, 100, AT(weapon.damage)},
    {"reach", "units", "how far it strikes, between surfaces", 0, MOST_RANGE, 0, 600, AT(weapon.reach)},
    {"cooldown", "seconds", "between two blows", 0, 3600, 0.1, 8, AT(weapon.cooldown)},
    {"least_reach", "units", "it cannot strike what is nearer", 0, MOST_RANGE, 0, 200,
     AT(weapon.least_reach)},
    {"missile_speed", "units/second", "with none, a blow lands at once", 0, 100000, 0, 1000,
     AT(weapon.missile_speed)},
    {"splash", "units", "the radius in which a missile hurts everybody", 0, MOST_RANGE, 0, 100,
     AT(weapon.splash)},
    {"charge", "", "the share of the damage that a blow at full speed adds", 0, MOST_BONUS, 0, 4,
     AT(weapon.charge)},
    {"brace", "", "the share that a blow adds against a charge from the front, which it cancels", 0,
     MOST_BONUS, 0, 4, AT(weapon.brace)},
    {"flank", "", "the share that a blow in the flank adds; one in the rear adds twice that", 0, MOST_BONUS,
     0, 2, AT(weapon.flank)},
};

double combat_key_get(const type_traits *traits, combat_key key) {
    const void *field = (const char *)traits + COMBAT_KEY_TABLE[key].offset;
    return COMBAT_KEY_TABLE[key].form == KEY_REAL ? *(const float *)field : (double)*(const uint32_t *)field;
}

// Within the key's limits.
static void combat_key_set(type_traits *traits, combat_key key, double value) {
    const type_key *info = &COMBAT_KEY_TABLE[key];
    void *field = (char *)traits + info->offset;
    value = fmin(fmax(value, info->least), info->most);
    if (info->form == KEY_REAL)
        *(float *)field = (float)value;
    else
        *(uint32_t *)field = (uint32_t)lrint(value);
}

static bool has_weapon(const type_traits *traits) {
    for (combat_key key = COMBAT_KEY_FIRST_OF_WEAPON; key < COMBAT_KEY_COUNT; key++)
        if (combat_key_get(traits, key) != 0) return true;
    return traits->combat.weapon.layers || traits->combat.weapon.over_count;
}

// ---- Reading ------------------------------------------------------------------------------------------

static bool read_numbers(const json_node *object, combat_key first, combat_key end, type_traits *traits) {
    for (combat_key key = first; key < end; key++) {
        const type_key *info = &COMBAT_KEY_TABLE[key];
        double value = combat_key_get(traits, key);
        if (!type_key_read(MEMBER(object, info->key), info, &value)) return false;
        combat_key_set(traits, key, value);
    }
    return true;
}

static bool read_layers(const json_node *list, uint32_t *layers) {
    if (!list->item) return true;
    if (!cJSON_IsArray(list->item) || json_length(list) == 0)
        return JSON_FAIL_MISMATCH(list, "a list of the layers that it can hit, such as [0]");
    *layers = 0;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        uint32_t layer = 0;
        if (!json_count(&entry, 0, LAYER_BITS - 1, &layer)) return false;
        *layers |= 1U << layer;
    }
    return true;
}

static bool read_weapon(const json_node *node, const map_data *map, type_traits *traits) {
    if (!node->item) return true;
    const char *keys[COMBAT_KEY_COUNT - COMBAT_KEY_FIRST_OF_WEAPON + 2] = {"over", "layers"};
    for (int key = COMBAT_KEY_FIRST_OF_WEAPON; key < COMBAT_KEY_COUNT; key++)
        keys[key - COMBAT_KEY_FIRST_OF_WEAPON + 2] = COMBAT_KEY_TABLE[key].key;
    if (!json_object(node, WORDS(keys))) return false;
    weapon_def *weapon = &traits->combat.weapon;
    if (!has_weapon(traits)) {
        if (!json_required(MEMBER(node, "damage"))) return false;
        weapon->reach = USUAL_WEAPON.reach;
        weapon->cooldown = USUAL_WEAPON.cooldown;
    }
    return read_numbers(node, COMBAT_KEY_FIRST_OF_WEAPON, COMBAT_KEY_COUNT, traits) &&
           read_layers(MEMBER(node, "layers"), &weapon->layers) &&
           wall_kinds_read(MEMBER(node, "over"), map, &weapon->over, &weapon->over_count) &&
           (weapon->missile_speed == 0 || weapon->missile_speed >= 1 ||
            JSON_FAIL(MEMBER(node, "missile_speed"), "must be 0, or at least 1")) &&
           (weapon->least_reach <= weapon->reach ||
            JSON_FAIL(node, "its \"least_reach\" of %g is past its \"reach\" of %g", weapon->least_reach,
                      weapon->reach));
}

static bool read_look(const json_node *node, char look[TYPE_LOOK_SIZE]) {
    const char *name = NULL;
    if (!json_text(node, &name)) return false;
    if (!name) return true;
    size_t size = strlen(name) + 1;
    if (size > TYPE_LOOK_SIZE) return JSON_FAIL(node, "is past the limit of %d bytes", TYPE_LOOK_SIZE - 1);
    memcpy(look, name, size);
    return true;
}

bool combat_keys_read(const json_node *node, const map_data *map, type_traits *traits) {
    return read_numbers(node, 0, COMBAT_KEY_FIRST_OF_WEAPON, traits) &&
           read_weapon(MEMBER(node, "weapon"), map, traits) && read_look(MEMBER(node, "look"), traits->look);
}

// ---- Writing ------------------------------------------------------------------------------------------

static void write_number(json_writer *out, const type_traits *traits, combat_key key) {
    bool has_other_default = key >= COMBAT_KEY_DAMAGE && key <= COMBAT_KEY_COOLDOWN;
    float value = (float)combat_key_get(traits, key);
    if (value != 0 || has_other_default) json_put_float(out, COMBAT_KEY_TABLE[key].key, value);
}

static void write_layers(json_writer *out, uint32_t layers) {
    if (!layers) return;
    json_begin(out, "layers", JSON_SHORT_LIST);
    for (uint32_t layer = 0; layer < LAYER_BITS; layer++)
        if (layers >> layer & 1) json_put_whole(out, NULL, layer);
    json_end(out);
}

void combat_keys_write(json_writer *out, const map_data *map, const type_traits *traits) {
    if (*traits->look) json_put_text(out, "look", traits->look);
    for (combat_key key = 0; key < COMBAT_KEY_FIRST_OF_WEAPON; key++) write_number(out, traits, key);
    if (!has_weapon(traits)) return;
    const weapon_def *weapon = &traits->combat.weapon;
    json_begin(out, "weapon", JSON_SHORT_OBJECT);
    for (combat_key key = COMBAT_KEY_FIRST_OF_WEAPON; key < COMBAT_KEY_COUNT; key++)
        write_number(out, traits, key);
    write_layers(out, weapon->layers);
    wall_kinds_write(out, "over", map, weapon->over, weapon->over_count);
    json_end(out);
}
