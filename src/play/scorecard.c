// Keeping the score. Ways are summed from velocities, so a teleport or a rewind counts for nothing.
#include "play/scorecard.h"

#include "files/text/grow.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float REVERSAL_COSINE = -0.5F;

enum { BODIES_MEASURED_A_TICK = 2000 }; // for overlap; a larger crowd is measured less often

typedef struct score_tally {
    double walked, milliseconds;
    uint32_t steps, reversals, sent, most_sent, arrived, stalled, arrival_tick;
    float overlap;
} score_tally;

typedef struct stride {
    uint32_t serial;
    muster_vec way, former_way; // of the stride under way, and the direction of the one before
} stride;

static bool make_room(scorecard *card, uint32_t rows, uint32_t tallies) {
    score_tally *more_tallies =
        grow_array(card->tallies, &card->tally_capacity, tallies, sizeof *more_tallies);
    if (more_tallies) card->tallies = more_tallies;
    if (!more_tallies || rows <= card->stride_count) return more_tallies != NULL;
    stride *strides = grow_array(card->strides, &card->stride_capacity, rows, sizeof *strides);
    if (!strides) return false;
    memset(strides + card->stride_count, 0, (rows - card->stride_count) * sizeof *strides);
    card->strides = strides;
    card->stride_count = rows;
    return true;
}

// A stride is a world unit long, and a reversal is one that turns more than 120 degrees from the last.
static bool reverses(stride *own, muster_vec step) {
    own->way = (muster_vec){own->way.x + step.x, own->way.y + step.y};
    float squared = own->way.x * own->way.x + own->way.y * own->way.y;
    if (squared < 1) return false;
    muster_vec way = {own->way.x / sqrtf(squared), own->way.y / sqrtf(squared)}, former = own->former_way;
    *own = (stride){own->serial, .former_way = way};
    return way.x * former.x + way.y * former.y < REVERSAL_COSINE;
}

// Returns whether any has moved.
static bool count_bodies(scorecard *card, const muster_bodies *bodies, uint32_t departed,
                         score_tally *tally) {
    bool moves = false;
    tally->sent = tally->arrived = departed;
    tally->stalled = 0;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial) continue;
        tally->sent += bodies->has_goal[row] || bodies->state[row] == MUSTER_BLOCKED;
        tally->arrived += bodies->state[row] == MUSTER_ARRIVED;
        tally->stalled += bodies->state[row] == MUSTER_STALLED;
        muster_vec step = {bodies->velocity[row].x / MUSTER_TICKS_PER_SECOND,
                           bodies->velocity[row].y / MUSTER_TICKS_PER_SECOND};
        if (step.x == 0 && step.y == 0) continue;
        moves = true;
        if (!bodies->has_goal[row]) continue;
        stride *own = &card->strides[row];
        if (own->serial != bodies->id[row].serial) *own = (stride){.serial = bodies->id[row].serial};
        tally->walked += sqrtf(step.x * step.x + step.y * step.y);
        tally->reversals += reverses(own, step);
    }
    if (tally->sent > tally->most_sent) tally->most_sent = tally->sent;
    return moves;
}

bool scorecard_observe(scorecard *card, const muster_bodies *bodies, uint32_t departed, uint32_t tick,
                       double milliseconds) {
    if (card->tally_count && tick < card->first_tick + card->tally_count) return true;
    score_tally before = card->tally_count ? card->tallies[card->tally_count - 1] : (score_tally){0},
                tally = before;
    bool begins = !card->remembers || !card->tally_count;
    if (!make_room(card, bodies->count, begins ? 1 : tick - card->first_tick + 1)) return false;
    bool moves = count_bodies(card, bodies, departed, &tally);
    if (tally.arrived > before.arrived) tally.arrival_tick = tick;
    tally.milliseconds += milliseconds;
    bool measures =
        tally.steps++ % (bodies->count / BODIES_MEASURED_A_TICK + 1) == 0 && (moves || !before.steps);
    if (measures && !overlap_measure(&card->overlaps, bodies, &tally.overlap)) return false;
    if (begins) {
        card->first_tick = tick;
        card->tally_count = 0;
    }
    while (card->first_tick + card->tally_count < tick) card->tallies[card->tally_count++] = before;
    card->tallies[card->tally_count++] = tally;
    return true;
}

static uint32_t tallies_up_to(const scorecard *card, uint32_t tick) {
    if (tick < card->first_tick) return 0;
    return tick - card->first_tick < card->tally_count ? tick - card->first_tick + 1 : card->tally_count;
}

score scorecard_read(const scorecard *card, uint32_t tick) {
    uint32_t count = tallies_up_to(card, tick);
    score_tally tally = count ? card->tallies[count - 1] : (score_tally){0};
    float units = fmaxf((float)tally.most_sent, 1);
    return (score){
        .sent = tally.sent,
        .figures = {[SCORE_ARRIVED] = (float)tally.arrived,
                    [SCORE_STALLED] = (float)tally.stalled,
                    [SCORE_LAST_ARRIVAL] =
                        tally.arrival_tick ? (float)tally.arrival_tick / MUSTER_TICKS_PER_SECOND : -1,
                    [SCORE_WALKED] = (float)tally.walked / units,
                    [SCORE_REVERSALS] = (float)tally.reversals / units,
                    [SCORE_OVERLAP] = tally.overlap,
                    [SCORE_TICK_MS] = (float)(tally.milliseconds / fmax(tally.steps, 1))}};
}

void scorecard_forget_after(scorecard *card, uint32_t tick) {
    card->tally_count = tallies_up_to(card, tick);
    card->stride_count = 0;
}

void scorecard_free(scorecard *card) {
    free(card->tallies);
    free(card->strides);
    overlap_meter_free(&card->overlaps);
    *card = (scorecard){.remembers = card->remembers};
}
