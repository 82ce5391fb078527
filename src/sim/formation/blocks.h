// Built-in layouts for a mixed army: a block for each echelon of each company. Companies stand side by side,
// and a company's echelons behind one another.
#ifndef SIM_FORMATION_BLOCKS_H
#define SIM_FORMATION_BLOCKS_H

#include "sim/formation/layouts.h"

// Lists the members in Layouts.entrants. Each is `across` as far as it stands to the right of `heading`.
bool blocks_enter(Layouts *layouts, Memory *memory, const Units *units, const Indices *members,
                  bool companies, Vec heading);

// Fits a layout to the entrants, and tells each its block. A pattern of several blocks appends its seats to
// Layouts.seats. False for want of memory.
bool blocks_arrange(Layouts *layouts, Memory *memory, const muster_stance *stance, Pattern *pattern);

#endif
