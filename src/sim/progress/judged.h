// What the clocks of progress.c and the rules of ruling.c share.
#ifndef SIM_PROGRESS_JUDGED_H
#define SIM_PROGRESS_JUDGED_H

#include "sim/progress/progress.h"
#include "sim/units/update_rate.h"

// One unit, as it is judged.
typedef struct Judged {
    const Units *units;
    const UnitType *type;
    const Move *move;
    Progress *progress;
    Wait *wait;
    Surroundings around;
    uint32_t unit, now;
} Judged;

static inline Judged judged_in(const Batch *batch, const Move *moves, uint32_t lane) {
    const Units *units = batch->units;
    uint32_t unit = batch->self.unit[lane];
    return (Judged){units,
                    units_type(units, unit),
                    &moves[lane],
                    &units->progress.at[unit],
                    &units->wait.at[unit],
                    {batch, lane},
                    unit,
                    units->now.tick};
}

static inline uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline bool checks_its_place(const Judged *judged) {
    const Units *units = judged->units;
    return judged->around.batch->orders->nav->standing.bodies.count &&
           update_rate_chore_is_due(units, units->update_rate.at[judged->unit].moved_at, judged->unit,
                                    2 * QUICK_TICKS);
}

// For a unit whose clocks are wound.
void ruling_make(const Batch *batch, const Move *moves, uint32_t lane, Judgement *judgement);

#endif
