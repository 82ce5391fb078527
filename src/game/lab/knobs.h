// Settings and the keys of a unit type, as one numbered list of things that can be tuned.
#ifndef GAME_LAB_KNOBS_H
#define GAME_LAB_KNOBS_H

#include "game/lab/lab.h"

// The library's settings keep their numbers, and the keys of the chosen type follow them.
int knob_count(void);
muster_setting_info knob_describe(int knob);

// The same, with the range that its slider covers. A type takes far wider numbers than are of common use.
muster_setting_info knob_describe_slider(int knob);
bool knob_is_of_type(int knob);

// The chosen type, as an index into the session's.
uint32_t knob_type(const lab_state *lab);

double knob_value(const lab_state *lab, int knob);
bool knob_is_default(const lab_state *lab, int knob);

// A radius, while some unit has it.
bool knob_is_fixed(const lab_state *lab, int knob);

// Sends the command, unless the value is that already. Tells the player if it is refused.
bool knob_set(lab_state *lab, int knob, double value);

// As a file would spell it, but with commas in thousands.
phrase knob_text(const muster_setting_info *info, double value);

bool type_has_units(const muster_world *world, muster_type_id type);

#endif
