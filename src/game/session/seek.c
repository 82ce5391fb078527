// Jumps to a snapshot on every side, and steps on from there.
#include "game/session/seek.h"

uint32_t seek_tick(const run_state *runs) {
    return runs->seek.is_on ? runs->seek.tick : stage_tick(runs_shown(runs));
}

tick_span seek_clip_span(const run_state *runs, tick_span span) {
    uint32_t last = timeline_read(runs_play(runs)).last;
    if (span.last > last) span.last = last;
    return span.first < span.last ? span : (tick_span){0};
}

void seek_begin(run_state *runs, int64_t tick) {
    timeline_span span = timeline_read(runs_play(runs));
    // A bare map's squad and the tuning that a restart keeps are commands of tick 0, and must not be undone.
    int64_t first = span.first ? span.first : 1;
    if (tick < first) tick = first;
    if (tick > span.last) tick = span.last;
    runs->clock.paused = true;
    runs->clock.ahead = 0;
    runs->seek = (seek_state){.is_on = true, .tick = (uint32_t)tick};
}

void seek_forward(run_state *runs, uint32_t tick) {
    runs->seek = (seek_state){.is_on = true, .has_jumped = true, .tick = tick};
}

static bool jump(run_state *runs, problem *error) {
    runs->seek.has_jumped = true;
    for (int side = 0; side < runs->side_count; side++) {
        stage *run = &runs->sides[side];
        uint32_t revision = muster_inspect_map_revision(session_world(run->play));
        if (!stage_jump(run, runs->seek.tick, error)) return false;
        if (revision != muster_inspect_map_revision(session_world(run->play)))
            feedback_post(runs->feedback, NEWS_WALLS_REPLACED);
    }
    return true;
}

bool seek_advance(run_state *runs, double deadline) {
    if (!runs->seek.is_on) return true;
    frame_cost cost = {0};
    problem error;
    bool is_well = runs->seek.has_jumped || jump(runs, &error);
    for (int side = 0; side < runs->side_count; side++) {
        while (is_well && stage_tick(&runs->sides[side]) < runs->seek.tick) {
            is_well = stage_step(&runs->sides[side], &cost, &error);
            if (is_well && seconds_now() > deadline) return false;
        }
    }
    if (!is_well) feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot rewind: %s", error.text);
    runs->seek.is_on = false;
    return true;
}

void seek_cut_short(run_state *runs) {
    uint32_t tick = 1;
    for (int side = 0; side < runs->side_count; side++)
        if (stage_tick(&runs->sides[side]) > tick) tick = stage_tick(&runs->sides[side]);
    seek_forward(runs, tick);
}
