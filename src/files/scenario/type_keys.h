// The numbers of a unit type, in one table for files, sliders and messages.
#ifndef FILES_SCENARIO_TYPE_KEYS_H
#define FILES_SCENARIO_TYPE_KEYS_H

#include "files/json/json.h"
#include "files/json/json_writer.h"

// What a body is comes first. A settings file tunes only how it moves.
enum { TYPE_KEY_RADIUS, TYPE_KEY_LAYER, TYPE_KEY_GHOST, TYPE_KEY_FIRST_TUNABLE, TYPE_KEY_COUNT = 9 };

#define BODY_TYPE_KEYS "radius", "layer", "ghost"
#define TUNABLE_TYPE_KEYS "speed", "acceleration", "turn_rate", "priority", "looseness", "echelon"

// The settings of which a type may have its own.
#define OWN_SETTING_KEYS "patience", "arrival_tolerance", "repath_cooldown"

enum { OWN_SETTING_COUNT = 3 };

static const char *const OWN_SETTINGS[OWN_SETTING_COUNT] = {OWN_SETTING_KEYS};

// A float, an int32_t, a uint16_t, and a uint16_t that files give as true or false.
typedef enum type_key_form { KEY_REAL, KEY_WHOLE, KEY_SMALL, KEY_SWITCH } type_key_form;

typedef struct type_key {
    const char *key, *unit, *help;
    double least, most;
    double usual_least, usual_most; // for a slider
    type_key_form form;
    size_t offset; // in muster_type_def
} type_key;

extern const type_key TYPE_KEY_TABLE[TYPE_KEY_COUNT];

// The default is that of muster_type_def_default.
double type_key_get(const muster_type_def *def, int key);
void type_key_set(muster_type_def *def, int key, double value);

bool type_keys_differ(const muster_type_def *a, const muster_type_def *b);

// New values for some of a type's keys.
typedef struct type_change {
    uint32_t keys; // bit i: key i
    muster_type_def values;
} type_change;

void type_change_apply(const type_change *change, muster_type_def *def);

// Any table's key, within its limits.
bool type_key_read(const json_node *node, const type_key *info, double *value);

// These two take the keys from `first_key` on.
bool type_change_read(const json_node *object, int first_key, type_change *change);
void type_key_write(json_writer *writer, int key, const muster_type_def *def); // only that one
void type_keys_write(json_writer *writer, int first_key, const muster_type_def *def);

#endif
