// The table of a unit type's numbers.
#include "files/scenario/type_keys.h"

#include <math.h>

#define AT(field) offsetof(muster_type_def, field)

const type_key TYPE_KEY_TABLE[TYPE_KEY_COUNT] = {
    {"radius", "units", "the size of its body", MUSTER_MIN_RADIUS, MUSTER_MAX_RADIUS, 2, 50, KEY_REAL,
     AT(radius)},
    {"layer", "", "it meets only the bodies of its own layer; above 0 it flies", 0, MUSTER_MAX_LAYER, 0, 3,
     KEY_SMALL, AT(layer)},
    {"ghost", "", "it meets no bodies while it has an order under way", 0, 1, 0, 1, KEY_SWITCH, AT(ghost)},
    {"speed", "units/second", "its top speed, which it never exceeds", 0.01, MUSTER_MAX_SPEED, 10, 400,
     KEY_REAL, AT(speed)},
    {"acceleration", "units/second\u00B2", "limits speeding up, while braking may be instant", 0.01, 1e9, 20,
     3000, KEY_REAL, AT(acceleration)},
    {"turn_rate", "degrees/second", "with one it is a vehicle, which travels where it faces; 0 is no limit",
     0, 36000, 0, 720, KEY_REAL, AT(turn_rate)},
    {"priority", "", "at rest it makes way only for a priority as high as its own", -1e6, 1e6, -5, 5,
     KEY_WHOLE, AT(priority)},
    {"looseness", "", "seeded variation in its position and pace in a formation", 0, 1, 0, 1, KEY_REAL,
     AT(looseness)},
    {"echelon", "", "in a built-in layout, lower ones stand in front", -1e6, 1e6, 0, 5, KEY_WHOLE,
     AT(echelon)},
};

double type_key_get(const muster_type_def *def, int key) {
    const void *field = (const char *)def + TYPE_KEY_TABLE[key].offset;
    switch (TYPE_KEY_TABLE[key].form) {
    case KEY_REAL: return *(const float *)field;
    case KEY_WHOLE: return *(const int32_t *)field;
    default: return *(const uint16_t *)field;
    }
}

void type_key_set(muster_type_def *def, int key, double value) {
    const type_key *info = &TYPE_KEY_TABLE[key];
    void *field = (char *)def + info->offset;
    value = fmin(fmax(value, info->least), info->most);
    switch (info->form) {
    case KEY_REAL: *(float *)field = (float)value; break;
    case KEY_WHOLE: *(int32_t *)field = (int32_t)lrint(value); break;
    default: *(uint16_t *)field = (uint16_t)lrint(value);
    }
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

bool type_key_read(const json_node *node, const type_key *info, double *value) {
    if (info->form != KEY_SWITCH)
        return (info->form == KEY_REAL ? json_number : json_whole)(node, info->least, info->most, value);
    bool is_on = false;
    bool read = json_switch(node, &is_on);
    *value = is_on;
    return read;
}

bool type_change_read(const json_node *object, int first_key, type_change *change) {
    *change = (type_change){0, muster_type_def_default()};
    for (int key = first_key; key < TYPE_KEY_COUNT; key++) {
        const type_key *info = &TYPE_KEY_TABLE[key];
        json_node node = json_member(object, info->key);
        double value = 0;
        if (!node.item) continue;
        if (!type_key_read(&node, info, &value)) return false;
        type_key_set(&change->values, key, value);
        change->keys |= 1U << key;
    }
    return true;
}

void type_key_write(json_writer *writer, int key, const muster_type_def *def) {
    if (TYPE_KEY_TABLE[key].form == KEY_SWITCH)
        json_put_switch(writer, TYPE_KEY_TABLE[key].key, type_key_get(def, key) != 0);
    else
        json_put_float(writer, TYPE_KEY_TABLE[key].key, (float)type_key_get(def, key));
}

void type_keys_write(json_writer *writer, int first_key, const muster_type_def *def) {
    for (int key = first_key; key < TYPE_KEY_COUNT; key++) type_key_write(writer, key, def);
}
