// Samples of a run for the live plots: arrivals, the flow through gates, and what ticks cost.
#ifndef GAME_MODEL_PLOTS_H
#define GAME_MODEL_PLOTS_H

#include "muster_inspect.h"

enum {
    PLOT_SAMPLE_TICKS = 12,
    PLOT_SAMPLES = 3000, // ten minutes
    PLOT_GATES = 4,      // a sample names the busiest
};

typedef struct gate_flow {
    uint32_t gate;
    float flow; // units a second; 0 in an unused entry
} gate_flow;

typedef struct plot_sample {
    uint32_t arrived, queued, stuck; // stuck is waiting, blocked or stalled
    bool is_active;
    gate_flow gates[PLOT_GATES]; // busiest first
    float mean_milliseconds, worst_milliseconds;
} plot_sample;

// Sample n ends with tick n * PLOT_SAMPLE_TICKS. Those from `first` up to `end` are there.
typedef struct plot_run {
    plot_sample samples[PLOT_SAMPLES]; // by n modulo PLOT_SAMPLES
    uint32_t first, end;
} plot_run;

// Zeroed, it is empty.
typedef struct plots {
    plot_run run;
    plot_run ghost;      // the run before the last restart
    plot_sample pending; // the costs since the last sample
} plots;

// Call after every step. It passes over a tick that it has seen, as when a rewound run plays on unchanged.
void plots_observe(plots *figures, const muster_world *world);
void plots_forget_after(plots *figures, uint32_t tick);

// A run in which nothing happened hands on its own ghost.
void plots_keep_as_ghost(plots *figures, const plots *before);

// NULL if there is no such sample.
const plot_sample *plot_sample_at(const plot_run *run, uint32_t number);

// The last sample before `end` in which some unit was active, or 0.
uint32_t plot_last_activity(const plot_run *run, uint32_t end);

float plot_gate_flow(const plot_sample *sample, uint32_t gate);

// Visits each gate that any body fits through, once.
void visit_all_gates(const muster_world *world, void (*visit)(void *context, const muster_gate *gate),
                     void *context);

#endif
