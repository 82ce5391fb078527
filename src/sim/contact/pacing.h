// What a chaser leaves undone when there are more than `full_rate_units` of them. Who is in reach is still
// told on its tick.
//
// To feel a way costs its length, and most ways in a large battle are shut, or are what they were before.
#ifndef SIM_CONTACT_PACING_H
#define SIM_CONTACT_PACING_H

#include "sim/contact/contour.h"

#define STRETCH_RADII 16.0f // that it feels of a way which it trusts

// When two fronts meet, all of the second rank would feel along all of the first at once. So each only
// glances to both sides, and the nearest of a batch go on from there while a ration lasts.
#define GLANCE_RADII 8.0f
#define RATION_RADII 600.0f

static inline bool pacing_applies(const Units *units) {
    return (float)units->chasers.count > units->settings->full_rate_units;
}

// After each choice of one that has its target in sight.
void pacing_note_way(const Units *units, uint32_t unit, const FeltWay *way);

// It is far from its target and gets on freely, so it need not choose this time.
bool pacing_cruises(const Units *units, uint32_t unit);

// It takes it that a long way round still leads to its spot, and feels only the next stretch.
static inline bool pacing_trusts_way(const Units *units, uint32_t unit) {
    return units->chases.at[unit].side && units->now.tick < units->chases.at[unit].trusts_until;
}

// How long that way is now, going by how far it has got since it last chose.
float pacing_way_left(const Units *units, uint32_t unit);

// It has lately felt for a way round, or for a nearer spot, in vain.
static inline bool pacing_rests(const Units *units, uint32_t unit) {
    return units->now.tick < units->chases.at[unit].rests_until;
}

#endif
