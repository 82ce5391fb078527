// Plays variants of scenarios to their ends, several at a time, and scores each.
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "bench/heats.h"
#include "files/scenario/scenario.h"

enum { CONTEST_MOST_CHANGES = 32 };

// A setting and its value as text; or, with no key, a settings file.
typedef struct contest_change {
    const char *key, *value;
} contest_change;

typedef struct contest_variant {
    const char *file;
    map_options map;
    contest_change changes[CONTEST_MOST_CHANGES]; // the files come first, and then the last wins
    uint32_t change_count;
    bool is_peer;             // DetourCrowd is scored, given the places of this run
    const char *peer_changes; // to its settings, or NULL
} contest_variant;

typedef struct contest_result {
    score outcome;
    uint32_t ticks;
} contest_result;

typedef struct contest {
    uint32_t count;
    void (*describe)(const void *source, uint32_t index, contest_variant *variant); // from any thread
    const void *source;
    uint32_t ticks;           // 0: each to its own end
    uint32_t jobs;            // 0: one for each core
    muster_progress progress; // on the calling thread
} contest;

bool contest_change_plan(scenario *plan, const contest_variant *variant, problem *error);

// Each run has one thread, so that its cost a tick can be compared. It stops at the first that fails.
bool contest_run(const contest *all, contest_result *results, problem *error);

#endif
