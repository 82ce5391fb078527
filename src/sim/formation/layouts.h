// Layouts: the offsets and names of slots. Built-in ones are worked out for any number of members, in an
// order that lets slot n keep its name when members come and go.
#ifndef SIM_FORMATION_LAYOUTS_H
#define SIM_FORMATION_LAYOUTS_H

#include "sim/units/units.h"

STATE_BEGIN
typedef struct AuthoredSlot {
    char name[MUSTER_SLOT_NAME_SIZE];
    Vec at;
    uint32_t role;
} AuthoredSlot;

typedef struct AuthoredLayout {
    uint32_t first, count;
} AuthoredLayout;

// A layout, fitted to its members.
typedef struct Pattern {
    uint32_t layout;
    uint32_t count; // of slots
    uint32_t files; // the most slots abreast; it is kept when members come and go
    float spacing;
    Vec centre; // taken off each offset, so that the centroid is on the anchor
} Pattern;
STATE_END

typedef struct Layouts {
    ARRAY(AuthoredSlot) slots;
    ARRAY(AuthoredLayout) authored;
} Layouts;

muster_status layouts_define(Layouts *layouts, Memory *memory, const muster_slot_def *slots, uint32_t count,
                             muster_layout_id *id, muster_error *error);

static inline bool layouts_has(const Layouts *layouts, uint32_t layout) {
    return layout < MUSTER_LAYOUT_FIRST_DEFINED + layouts->authored.count;
}

// `files` is 0 to choose them afresh. `pitch` is the least spacing that the members need.
Pattern pattern_fit(const Layouts *layouts, const muster_stance *stance, uint32_t members, float pitch,
                    uint32_t files);

Vec pattern_offset(const Layouts *layouts, const Pattern *pattern, uint32_t slot);
uint32_t pattern_role(const Layouts *layouts, const Pattern *pattern, uint32_t slot);
void pattern_name(const Layouts *layouts, const Pattern *pattern, uint32_t slot,
                  char name[MUSTER_SLOT_NAME_SIZE]);

// muster_layout_check, for units by row.
muster_status layouts_check(const Layouts *layouts, uint32_t layout, const Units *units,
                            const Indices *members, muster_error *error);

float layouts_largest(const Units *units, const Indices *members); // radius

// The least spacing of built-in slots for these units.
float layouts_pitch(const Units *units, const Indices *members);

#endif
