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

// A slot's spot in its pattern. It keeps its name for as long as it keeps its block, rank and index.
typedef struct Seat {
    Vec offset;
    float radius;         // of the largest body of its block; 0 where there is only one block
    uint32_t block;       // from 1; likewise 0
    uint32_t rank, index; // in the block, from the front and from the middle. Other layouts are one rank
} Seat;

// A layout, fitted to its members.
typedef struct Pattern {
    uint32_t layout;
    uint32_t count; // of slots
    uint32_t files; // the most slots abreast
    float spacing;  // of several blocks, the widest
    Vec centre;     // taken off each offset, so that the centroid is on the anchor
    Span seats;     // in Layouts.seats if it has several blocks; those of a single one are worked out
} Pattern;
STATE_END

enum { LONGEST_SINGLE_RING = 24 };

// A member, while its block is found.
typedef struct Entrant {
    uint32_t company;
    int32_t echelon;
    float radius, across;
    uint32_t files; // that its block had so far, or 0
    Span block;     // the slots that it may take
} Entrant;

// One echelon of one company.
typedef struct Block {
    Span slots;
    uint32_t company, files;
    float radius, spacing;
} Block;

typedef struct Company {
    const Block *blocks;
    uint32_t block_count, members;
    float spacing; // the widest
    double ground; // that its slots cover
} Company;

typedef struct Layouts {
    ARRAY(AuthoredSlot) slots;
    ARRAY(AuthoredLayout) authored;
    ARRAY(Seat) seats;
    // Scratch:
    ARRAY(Entrant) entrants;
    Keys turns; // the entrants, in the order of their blocks
    ARRAY(Block) blocks;
    float gap; // scratch: between the entrants' places, for the greatest of their tolerances
} Layouts;

muster_status layouts_define(Layouts *layouts, Memory *memory, const muster_slot_def *slots, uint32_t count,
                             muster_layout_id *id, muster_error *error);

static inline bool layouts_has(const Layouts *layouts, uint32_t layout) {
    return layout < MUSTER_LAYOUT_FIRST_DEFINED + layouts->authored.count;
}

// A single block. `files` is 0 to choose them afresh. `pitch` is the least spacing that the members need.
Pattern pattern_fit(const Layouts *layouts, const muster_stance *stance, uint32_t members, float pitch,
                    uint32_t files);

// A step that visits each of so many items once, going round, and keeps those visited so far spread evenly.
uint32_t scattering_step(uint32_t count);

uint32_t pattern_own_files(uint32_t layout, uint32_t count);
uint32_t pattern_files_in(float width, float spacing);

// `layouts` may be NULL for a single built-in block.
Seat pattern_seat(const Layouts *layouts, const Pattern *pattern, uint32_t slot);

// The slot of that block which has the seat's rank and index, or NONE.
uint32_t pattern_find(const Layouts *layouts, const Pattern *pattern, Span block, Seat seat);

Vec pattern_offset(const Layouts *layouts, const Pattern *pattern, uint32_t slot);
uint32_t pattern_role(const Layouts *layouts, const Pattern *pattern, uint32_t slot);
void pattern_name(const Layouts *layouts, const Pattern *pattern, uint32_t slot,
                  char name[MUSTER_SLOT_NAME_SIZE]);

// muster_layout_check, for units by row.
muster_status layouts_check(const Layouts *layouts, uint32_t layout, const Units *units,
                            const Indices *members, muster_error *error);

float layouts_largest(const Units *units, const Indices *members); // radius

// The least spacing of built-in slots for bodies of this radius.
float layouts_pitch_for(float radius, float gap);

#endif
