// The table of a unit type's numbers.
#include "files/type_keys.h"

#include <math.h>
#include <string.h>

#define AT(field) offsetof(muster_type_def, field)

const type_key TYPE_KEY_TABLE[TYPE_KEY_COUNT] = {
    {"radius", "units", "the size of its body", MUSTER_MIN_RADIUS, MUSTER_MAX_RADIUS, 2, 50, false,
     AT(radius)},
    {"speed", "units/second", "its top speed, which it never exceeds", 0.01, MUSTER_MAX_SPEED, 10, 400, false,
     AT(speed)},
    {"acceleration", "units/second\u00B2", "limits speeding up, while braking may be instant", 0.01, 1e9, 20,
     3000, false, AT(acceleration)},
    {"turn_rate", "degrees/second", "with one it is a vehicle, which travels where it faces; 0 is no limit",
     0, 36000, 0, 720, false, AT(turn_rate)},
    {"priority", "", "at rest it makes way only for a priority as high as its own", -1e6, 1e6, -5, 5, true,
     AT(priority)},
    {"looseness", "", "seeded variation in its position and pace in a formation", 0, 1, 0, 1, false,
     AT(looseness)},
    {"echelon", "", "in a built-in layout, lower ones stand in front", -1e6, 1e6, 0, 5, true, AT(echelon)},
};

double type_key_get(const muster_type_def *def, int key) {
    union {
        int32_t whole;
        float real;
    } value;
    memcpy(&value, (const char *)def + TYPE_KEY_TABLE[key].offset, sizeof value);
    return TYPE_KEY_TABLE[key].is_whole ? (double)value.whole : (double)value.real;
}

void type_key_set(muster_type_def *def, int key, double value) {
    const type_key *info = &TYPE_KEY_TABLE[key];
    value = fmin(fmax(value, info->least), info->most);
    if (info->is_whole)
        memcpy((char *)def + info->offset, &(int32_t){(int32_t)lrint(value)}, sizeof(int32_t));
    else
        memcpy((char *)def + info->offset, &(float){(float)value}, sizeof(float));
}

bool type_keys_differ(const muster_type_def *a, const muster_type_def *b) {
    for (int key = 0; key < TYPE_KEY_COUNT; key++) {
        if (type_key_get(a, key) != type_key_get(b, key)) return true;
    }
    return false;
}

void type_change_apply(const type_change *change, muster_type_def *def) {
    for (int key = 0; key < TYPE_KEY_COUNT; key++) {
        if (change->keys >> key & 1) type_key_set(def, key, type_key_get(&change->values, key));
    }
}

bool type_change_read(const json_node *object, int first_key, type_change *change) {
    *change = (type_change){0, muster_type_def_default()};
    for (int key = first_key; key < TYPE_KEY_COUNT; key++) {
        const type_key *info = &TYPE_KEY_TABLE[key];
        json_node node = json_member(object, info->key);
        double value = 0;
        if (!node.item) continue;
        if (!(info->is_whole ? json_whole : json_number)(&node, info->least, info->most, &value))
            return false;
        type_key_set(&change->values, key, value);
        change->keys |= 1U << key;
    }
    return true;
}

void type_keys_write(json_writer *writer, int first_key, const muster_type_def *def) {
    for (int key = first_key; key < TYPE_KEY_COUNT; key++)
        json_put_float(writer, TYPE_KEY_TABLE[key].key, (float)type_key_get(def, key));
}
