// Times a load at its two sizes, and reports the ratio.
#include "bench/growth.h"

#include "files/json/json_writer.h"
#include "platform/clock.h"
#include "play/step_timer.h"

#include <stdlib.h>
#include <string.h>

enum { UNITS_PER_COUNT = 25, LEAST_UNITS = 1000, SMALL_ROUNDS = 3 };

const load *growth_find(const char *name) {
    for (uint32_t i = 0; i < LOAD_COUNT; i++)
        if (strcmp(LOADS[i].name, name) == 0) return &LOADS[i];
    return NULL;
}

muster_outcome rig_apply(rig *on, muster_command command) {
    muster_outcome outcome = {0};
    if (on->refusal.status == MUSTER_OK) (void)muster_apply(on->world, &command, &outcome, &on->refusal);
    return outcome;
}

// A budget would put off some of the larger size's work, and a lower update rate would leave some out.
void rig_open(rig *on, muster_world_def def) {
    static const char *const UNBOUNDED[] = {"planning_budget", "full_rate_units"};
    on->world = muster_world_create(&def, &on->refusal);
    for (size_t i = 0; i < sizeof UNBOUNDED / sizeof *UNBOUNDED; i++) {
        int setting = muster_setting_find(UNBOUNDED[i]);
        rig_apply(on, (muster_command){MUSTER_DO_SET, .setting = setting,
                                       .value = muster_setting_describe(setting)->most});
    }
    rig_apply(on, (muster_command){.verb = MUSTER_DO_SPAWN}); // of no units, which bakes the mesh
}

void rig_step(rig *on, uint32_t ticks) {
    for (muster_planner_stats stats; ticks-- && on->refusal.status == MUSTER_OK;) {
        if (muster_step(on->world) != MUSTER_OK)
            on->refusal = (muster_error){MUSTER_ERROR_NO_MEMORY, -1, "out of memory"};
        if (muster_planner_read(on->world, &stats) == MUSTER_OK) on->steps += stats.work_spent;
    }
}

static bool play_once(const load *chosen, uint32_t count, double *ms, uint64_t *steps, problem *error) {
    uint32_t units = UNITS_PER_COUNT * count + LEAST_UNITS;
    rig on = {.count = count, .ids = malloc(units * sizeof *on.ids)};
    if (!on.ids) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < units; i++) on.ids[i].serial = i + 1;
    chosen->prepare(&on);
    on.steps = 0;
    double began = clock_milliseconds(CLOCK_KIND_PROCESS);
    chosen->play(&on);
    *ms = clock_milliseconds(CLOCK_KIND_PROCESS) - began;
    *steps = on.steps;
    muster_world_destroy(on.world);
    free(on.ids);
    return on.refusal.status == MUSTER_OK ||
           FAIL(error, "%s at %u: %s", chosen->name, count, on.refusal.message);
}

// The smaller size is soon over, so it counts by the mean of a few rounds.
bool growth_measure(const load *chosen, growth_row *row, problem *error) {
    *row = (growth_row){.load = chosen};
    for (int round = 0; round < SMALL_ROUNDS; round++) {
        double ms = 0;
        if (!play_once(chosen, chosen->count, &ms, &row->steps[0], error)) return false;
        row->ms[0] += ms / SMALL_ROUNDS;
    }
    return play_once(chosen, GROWTH_FACTOR * chosen->count, &row->ms[1], &row->steps[1], error);
}

void growth_print_heading(FILE *stream) {
    (void)fprintf(stream, "%-12s %7s %10s %10s %7s %15s\n", "count", "at 1x", "ms at 1x", "ms at 10x",
                  "ratio", "planning ratio");
}

void growth_print_row(FILE *stream, const growth_row *row) {
    (void)fprintf(stream, "%-12s %7u %10.2f %10.2f %7.1f", row->load->name, row->load->count, row->ms[0],
                  row->ms[1], row->ms[1] / row->ms[0]);
    if (row->steps[0]) (void)fprintf(stream, " %15.1f", (double)row->steps[1] / (double)row->steps[0]);
    (void)fputc('\n', stream);
    (void)fflush(stream);
}

static void write_row(json_writer *out, const growth_row *row) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_text(out, "name", row->load->name);
    json_put_whole(out, "count", row->load->count);
    json_put_rounded(out, "ms", row->ms[0], 3);
    json_put_rounded(out, "ms_at_10x", row->ms[1], 3);
    json_put_double(out, "planning_steps", (double)row->steps[0]);
    json_put_double(out, "planning_steps_at_10x", (double)row->steps[1]);
    json_end(out);
}

void growth_write_json(FILE *stream, const growth_row *rows, uint32_t count) {
    json_writer out = {.stream = stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", 1);
    json_begin(&out, "growth", JSON_LIST);
    for (uint32_t i = 0; i < count; i++) write_row(&out, &rows[i]);
    json_end(&out);
    json_end(&out);
}
