// Writing the JSON report of a run.
#ifndef FILES_OUTPUT_REPORT_H
#define FILES_OUTPUT_REPORT_H

#include "files/output/endings.h"
#include "files/output/formation_record.h"
#include "files/output/output.h"
#include "files/scenario/score.h"
#include "muster.h"
#include "rules/match/match.h"

typedef struct step_times {
    double mean, p99, max; // milliseconds
} step_times;

typedef struct reported_order {
    muster_order_info info;
    ending_counts endings;
    formation_record formation; // these two only in that mode
    const char *layout;
    float reach, within; // as it was given
    uint32_t purpose;
} reported_order;

typedef struct reported_goals {
    const char *outcome; // NULL if there are no goals
    uint32_t stars, steps_met, orders, tick, losses;
} reported_goals;

typedef struct run_report {
    const char *name;
    const muster_world *world;
    const battle *fight;
    const match *contest; // or NULL
    uint64_t hash;
    // One at a time, since there may be millions.
    reported_order (*read_order)(const void *source, uint32_t index);
    const void *source;
    uint32_t order_count;
    uint32_t rest_tick;        // past the world's tick if units are still active
    const problem_list *unmet; // what failed of `expect`; NULL if nothing was judged
    score result;
    reported_goals goals;
    step_times step_ms;
} run_report;

// Writes the report and finishes `output`, leaving the commit to the caller.
bool report_write(output_file *output, const run_report *report, problem *error);

#endif
