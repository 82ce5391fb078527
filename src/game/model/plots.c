// Takes a sample of the world five times a second.
#include "game/model/plots.h"

#include "game/draw/geometry.h"

const plot_sample *plot_sample_at(const plot_run *run, uint32_t number) {
    return number >= run->first && number < run->end ? &run->samples[number % PLOT_SAMPLES] : NULL;
}

void visit_all_gates(const muster_world *world, void (*visit)(void *context, const muster_gate *gate),
                     void *context) {
    uint32_t smallest = 0;
    for (uint32_t size = 1; size < muster_inspect_size_count(world); size++)
        if (muster_inspect_size_radius(world, size) < muster_inspect_size_radius(world, smallest))
            smallest = size;
    if (muster_inspect_size_count(world) > 0)
        muster_inspect_gates(world, smallest, (vec){0, 0}, (vec){MUSTER_MAX_MAP_SIDE, MUSTER_MAX_MAP_SIDE},
                             visit, context);
}

static void rank_gate(void *context, const muster_gate *gate) {
    gate_flow *ranked = context;
    gate_flow entry = {gate->number, gate->flow};
    for (int i = 0; i < PLOT_GATES; i++) {
        if (entry.flow <= ranked[i].flow) continue;
        gate_flow lower = ranked[i];
        ranked[i] = entry;
        entry = lower;
    }
}

static void count_units(plot_sample *sample, const muster_world *world) {
    sample->arrived = muster_state_count(world, MUSTER_ARRIVED);
    sample->queued = muster_state_count(world, MUSTER_QUEUED);
    sample->stuck = muster_state_count(world, MUSTER_WAITING) + muster_state_count(world, MUSTER_BLOCKED) +
                    muster_state_count(world, MUSTER_STALLED);
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++)
        sample->is_active |= muster_state_is_active(state) && muster_state_count(world, state) > 0;
    if (sample->is_active) visit_all_gates(world, rank_gate, sample->gates);
}

void plots_observe(plots *figures, const muster_world *world) {
    plot_run *run = &figures->run;
    uint32_t number = (muster_tick(world) + PLOT_SAMPLE_TICKS - 1) / PLOT_SAMPLE_TICKS;
    if (number < run->end) return;
    float milliseconds = 0;
    for (muster_phase phase = 0; phase < MUSTER_PHASE_COUNT; phase++)
        milliseconds += 1000 * (float)muster_inspect_phase_seconds(world, phase);
    plot_sample *sample = &figures->pending;
    sample->mean_milliseconds += milliseconds / PLOT_SAMPLE_TICKS;
    sample->worst_milliseconds = greater(sample->worst_milliseconds, milliseconds);
    if (muster_tick(world) % PLOT_SAMPLE_TICKS != 0) return;
    count_units(sample, world);
    if (number != run->end) run->first = number;
    run->samples[number % PLOT_SAMPLES] = *sample;
    run->end = number + 1;
    if (run->end - run->first > PLOT_SAMPLES) run->first++;
    *sample = (plot_sample){0};
}

void plots_forget_after(plots *figures, uint32_t tick) {
    plot_run *run = &figures->run;
    uint32_t end = tick / PLOT_SAMPLE_TICKS + 1;
    if (end >= run->end) return;
    run->end = end;
    if (run->first > end) run->first = end;
    figures->pending = (plot_sample){0};
}

uint32_t plot_last_activity(const plot_run *run, uint32_t end) {
    for (uint32_t number = end < run->end ? end : run->end; number-- > run->first;)
        if (plot_sample_at(run, number)->is_active) return number;
    return 0;
}

void plots_keep_as_ghost(plots *figures, const plots *before) {
    figures->ghost = plot_last_activity(&before->run, before->run.end) ? before->run : before->ghost;
}

float plot_gate_flow(const plot_sample *sample, uint32_t gate) {
    for (int i = 0; i < PLOT_GATES; i++)
        if (sample->gates[i].gate == gate) return sample->gates[i].flow;
    return 0;
}
