// Where a value lies along a slider. A range of many powers of ten is spread by ratio, and not evenly.
#ifndef GAME_MODEL_KNOB_SCALE_H
#define GAME_MODEL_KNOB_SCALE_H

#include "muster.h"

// From 0 at the least value to 1 at the most.
float knob_share(const muster_setting_info *info, double value);

// Always within the range, and a round number. Near the default, it is the default.
double knob_value_at(const muster_setting_info *info, float share);

#endif
