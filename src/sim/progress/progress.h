// The one owner of "is it getting on?". From the body alone it judges who has arrived, is queued or has
// stalled.
//
//     moving -- held up, by one that gets on --> queued -- free again --> moving
//     moving, queued or yielding -- still, on its goal --> arrived, or whatever it was at rest
//     moving, queued or yielding -- no progress for `patience`, or no new ground for long --> stalled
//     stalled -- its cause moves or goes --> moving          at rest -- pushed --> yielding
//
// Rest comes in bounded time. New ground is finite, a unit that is woken takes over its waker's record clock
// and sets no record of its own, and nobody stays active for long on an old record.
#ifndef SIM_PROGRESS_PROGRESS_H
#define SIM_PROGRESS_PROGRESS_H

#include "sim/avoid/avoidance.h"

// What has to be settled one unit at a time.
typedef struct Ruling {
    uint8_t state, reason;
    uint8_t replaces; // its place has become impossible
    uint8_t is_news;  // or else there is nothing to settle
} Ruling;

typedef struct Judgement {
    Clocks clocks; // the caller's to set, once nobody reads the old ones
    Ruling ruling;
} Judgement;

// Writes only each unit's own Progress. Its `judged_at` is then where the unit has moved to.
void progress_judge(const Batch *batch, const Move *moves, Judgement *judgements);
void progress_settle(Orders *orders, uint32_t unit, Ruling ruling);

// Whether one with this unit's record clock could step aside, and still get back before it has to give up.
static inline bool progress_has_time(const Units *units, uint32_t unit) {
    return units->now.tick - units->clocks.at[unit].record <= FRUITLESS_TICKS / 2;
}

// For a unit in the air that has flown on.
void progress_note_flight(Units *units, uint32_t unit);

// Stalls a unit until another, or NONE, moves.
void progress_stall(Units *units, uint32_t unit, uint32_t cause, muster_reason reason);

// ---- waking.c

// Wakes a unit at rest that has been, or is about to be, moved off its spot by a command or a change of the
// map.
void progress_disturb(Orders *orders, uint32_t unit, muster_reason reason);

// Wakes a sleeper that is in a walker's way.
void progress_wake(Orders *orders, uint32_t waker, uint32_t sleeper);

// Wakes the stalled units whose cause has gone. Each is looked at a few times a second.
void progress_resume_stalled(Orders *orders);

// ---- deadlock.c

// For one that is pushed, or is making way: starts, steers and ends its own turn at the right of way.
void deadlock_judge(Surroundings around, uint32_t stuck_ticks);

#endif
