// Keeps the score of a run. It sees only bodies, so Muster and its peer are measured alike.
#ifndef PLAY_SCORECARD_H
#define PLAY_SCORECARD_H

#include "files/scenario/score.h"
#include "play/overlap.h"

// Zeroed, it is empty.
typedef struct scorecard {
    bool remembers;              // set it to keep the score of every tick, for a run that can be rewound
    struct score_tally *tallies; // one for each tick from `first_tick` on, or only the latest
    uint32_t first_tick, tally_count, tally_capacity;
    struct stride *strides; // by row
    uint32_t stride_count, stride_capacity;
    overlap_meter overlaps;
} scorecard;

// Call after each step, with what it took, and how many have so far arrived and left the world. A tick that
// it has seen is passed over. False for want of memory.
bool scorecard_observe(scorecard *card, const muster_bodies *bodies, uint32_t departed, uint32_t tick,
                       double milliseconds);

// As it stood on that tick, or on the last that it has seen. Empty before the first that it has kept.
score scorecard_read(const scorecard *card, uint32_t tick);

// For a run that takes another course from this tick on.
void scorecard_forget_after(scorecard *card, uint32_t tick);
void scorecard_free(scorecard *card);

#endif
