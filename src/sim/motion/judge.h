// Judges from the body alone whether a unit has arrived, is queued or has stalled.
#ifndef SIM_MOTION_JUDGE_H
#define SIM_MOTION_JUDGE_H

#include "sim/motion/motion.h"

// Each is NULL if there was none in this tick.
typedef struct Hindrances {
    const Mover *pusher;   // it made way for this one
    const Mover *deferred; // it slowed down for this one
    const Mover *blocker;  // it ran into this one
} Hindrances;

// Updates the unit's own progress for its step to `proposal->to`, and proposes its state.
void judge_unit(const Orders *orders, const Surroundings *around, const Hindrances *hindrances,
                Proposal *proposal);

#endif
