// Gives the job its slice of each frame, and ends it.
#include "game/shell/job.h"

#include "game/model/timings.h"

#define SLOW_SECONDS 0.15F
#define SLICE_IN_SIGHT_SECONDS 0.02
#define SLICE_SECONDS 0.06 // only a progress bar moves, so frames may be few

void job_begin(job *slot, const job_kind *kind, void *work, const char *title) {
    *slot = (job){kind, work, .title = title};
}

bool job_is_slow(const job *slot) {
    return slot->kind && slot->seconds > SLOW_SECONDS;
}

static void end(job *slot, app *game, job_status status) {
    if (status == JOB_CANCELLED) problem_set(&slot->error, "cancelled");
    slot->status = status;
    job ended = *slot;
    slot->kind = NULL;
    ended.kind->end(game, &ended);
}

void job_advance(job *slot, app *game) {
    if (!slot->kind) return;
    double deadline = seconds_now() + (job_stops_game(slot) ? SLICE_SECONDS : SLICE_IN_SIGHT_SECONDS);
    job_status status =
        slot->is_unwanted && !slot->cannot_stop ? JOB_CANCELLED : slot->kind->advance(game, slot, deadline);
    if (status != JOB_RUNNING) end(slot, game, status);
}

void job_abandon(job *slot, app *game) {
    while (slot->kind) end(slot, game, JOB_CANCELLED);
}
