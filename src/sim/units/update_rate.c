// Schedules the units' updates.
#include "sim/units/update_rate.h"

enum { CHUNK_ROWS = 4096, MOST_CHUNKS = MUSTER_MAX_UNITS / CHUNK_ROWS + 1 };

typedef struct Job {
    Units *units;
    uint32_t counts[MOST_CHUNKS];
} Job;

// Each chunk lists its own, from its first row on.
static void list_chunks(void *context, uint32_t begin, uint32_t end) {
    Job *job = context;
    const Units *units = job->units;
    const UpdateRate *rates = units->update_rate.at;
    uint8_t now = (uint8_t)units->now.tick;
    for (uint32_t chunk = begin; chunk < end; chunk++) {
        uint32_t first = chunk * CHUNK_ROWS, rows = units->slots.counts.rows - first, count = 0, kept = 0;
        uint32_t last = first + (rows < CHUNK_ROWS ? rows : CHUNK_ROWS), *due = units->due.at + first;
#pragma GCC unroll 4
        for (uint32_t unit = first; unit < last; unit++) {
            due[count] = unit;
            count += (uint8_t)(now - rates[unit].steers_at) < LATEST_UPDATE;
        }
        for (uint32_t i = 0; i < count; i++) {
            due[kept] = due[i];
            kept += units->listed.at[due[i]];
        }
        job->counts[chunk] = kept;
    }
}

static void list_by_row(Units *units, Workers *workers) {
    Job job = {units, {0}};
    uint32_t chunks = (units->slots.counts.rows + CHUNK_ROWS - 1) / CHUNK_ROWS, *due = units->due.at;
    workers_run(workers, list_chunks, &job, chunks, 2);
    units->due.count = 0;
    for (size_t chunk = 0; chunk < chunks; units->due.count += job.counts[chunk++])
        memmove(due + units->due.count, due + chunk * CHUNK_ROWS, job.counts[chunk] * sizeof *due);
}

static void list_due(Units *units, Workers *workers) {
    units_prune_awake(units);
    uint32_t count = 0, *due = units->due.at;
    if (units->now.longest_stride == 1) {
        count = units->awake.count;
        if (count) memcpy(due, units->awake.at, count * sizeof *due);
    } else if (update_rate_sweep(units).by_row) {
        list_by_row(units, workers);
        return;
    } else {
        for (uint32_t i = 0; i < units->awake.count; i++) {
            due[count] = units->awake.at[i];
            count += update_rate_has_come(units, units->update_rate.at[due[count]].steers_at);
        }
    }
    units->due.count = count;
}

void update_rate_begin_tick(Units *units, Workers *workers) {
    units_prune_awake(units);
    float awake = (float)units->awake.count, few = units->settings->full_rate_units;
    units->now.longest_stride = awake <= few ? 1 : awake <= 2 * few ? LONGEST_STRIDE / 2 : LONGEST_STRIDE;
    list_due(units, workers);
}

void update_rate_follow_states(Units *units, Workers *workers) {
    if (units->now.awake_changed) list_due(units, workers);
}

void update_rate_start(Units *units, uint32_t unit) {
    units->update_rate.at[unit].steered_at = units->update_rate.at[unit].moved_at =
        (uint8_t)(units->now.tick - 1);
    units_alert(units, unit);
    update_rate_measure_reach(units, unit);
}
