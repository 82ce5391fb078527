// Long work, which the frame loop advances a slice at a time. There is one job at most, and input waits for
// it.
#ifndef GAME_SHELL_JOB_H
#define GAME_SHELL_JOB_H

#include "files/text/problem.h"

#define BAKING_TITLE "Baking the navmesh"

typedef struct app app;
typedef struct job job;

typedef enum job_status { JOB_RUNNING, JOB_DONE, JOB_FAILED, JOB_CANCELLED } job_status;

// What the player sees meanwhile.
typedef enum job_view {
    JOB_CURTAINED, // the game stands still, and if it takes long, behind a curtain
    JOB_FILMED,    // likewise, and with no panels
    JOB_IN_SIGHT,  // the camera and the panels go on
} job_view;

typedef struct job_kind {
    // Works until `deadline` on the clock of seconds_now, and sets `fraction`, or `error` if it fails.
    job_status (*advance)(app *game, job *self, double deadline);
    // Puts the result in force or says why there is none, and frees `work`. It may begin another job.
    void (*end)(app *game, job *self);
    job_view view;
} job_kind;

// Zeroed, there is none. After a job, `status` and `error` say how it went.
struct job {
    const job_kind *kind;
    void *work;
    const char *title;
    float fraction;
    float seconds;    // since it began
    bool is_unwanted; // it is cancelled as soon as it can be
    bool cannot_stop; // for now, as while another thread works for it
    job_status status;
    problem error;
};

void job_begin(job *slot, const job_kind *kind, void *work, const char *title);

// One frame's share. It ends the job if that is done, has failed or is unwanted.
void job_advance(job *slot, app *game);

// Cancels it at once, even if that means waiting for a thread.
void job_abandon(job *slot, app *game);

// Shorter work shows nothing, and loses no input.
bool job_is_slow(const job *slot);

static inline bool job_stops_game(const job *slot) {
    return slot->kind && slot->kind->view != JOB_IN_SIGHT;
}

static inline bool job_shows_curtain(const job *slot) {
    return job_stops_game(slot) && job_is_slow(slot);
}

#endif
