// The sets of kinds of wall that types pass. Equal sets have one number.
#ifndef SIM_NAV_PASSES_H
#define SIM_NAV_PASSES_H

#include "sim/base/array.h"

enum { PASSES_NOTHING = 0 };

typedef struct Passes {
    Indices kinds; // of each set in turn, ascending
    Indices ends;  // of the sets from 1 on
} Passes;

// Finds a set's number, or gives it one. It changes nothing if it fails.
muster_status passes_number(Passes *passes, Memory *memory, const uint32_t *kinds, uint32_t count,
                            uint32_t *set, muster_error *error);
void passes_forget_from(Passes *passes, uint32_t end_count); // undoes that, given what `ends.count` was
void passes_free(Passes *passes, Memory *memory);

Span passes_span(const Passes *passes, uint32_t set); // in `kinds`
bool passes_has(const Passes *passes, uint32_t set, uint32_t kind);

// Whether a type with `set` passes all that one with `other` does.
bool passes_cover(const Passes *passes, uint32_t set, uint32_t other);
bool passes_equal(const Passes *passes, uint32_t set, const Passes *others, uint32_t other);

#endif
