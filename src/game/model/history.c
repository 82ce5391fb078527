// Feeds each tick to the trails, the heat map and the order log.
#include "game/model/history.h"

#include <stdlib.h>

void history_note_team(history *past, uint32_t team) {
    if (!past->first_team) past->first_team = team + 1;
    past->has_teams |= past->first_team != team + 1;
}

history *history_create(const session *play) {
    const scenario *plan = session_scenario(play);
    history *past = calloc(1, sizeof *past);
    if (!past || !heat_create(&past->congestion, plan->map.size)) {
        free(past);
        return NULL;
    }
    plots_observe(&past->figures, session_world(play));
    if (plan->is_bare_map) history_note_team(past, 0);
    past->has_teams = session_match(play) != NULL;
    for (uint32_t i = 0; i < plan->block_count; i++) history_note_team(past, plan->blocks[i].team);
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (plan->script[i].command.verb == MUSTER_DO_SPAWN)
            history_note_team(past, plan->script[i].command.block.team);
    return past;
}

void history_destroy(history *past) {
    if (!past) return;
    heat_free(&past->congestion);
    state_log_free(&past->states);
    free(past->unveiled);
    free(past);
}

void history_observe(history *past, const session *play) {
    muster_bodies bodies = muster_inspect_bodies(session_world(play));
    history_observe_bodies(past, play, &bodies);
}

void history_observe_bodies(history *past, const session *play, const muster_bodies *bodies) {
    const muster_world *world = session_world(play);
    trails_observe(&past->paths, bodies, muster_tick(world));
    heat_observe(&past->congestion, bodies, muster_tick(world));
    order_log_observe(&past->orders, play);
    state_log_observe(&past->states, world);
    plots_observe(&past->figures, world);
}

void history_rewind(history *past, const session *play, uint32_t from) {
    if (from >= past->latest_tick) {
        past->latest_orders = past->orders;
        past->latest_tick = from;
    }
    order_log_rewind(&past->orders, &past->latest_orders, play);
    trails_rewind(&past->paths, muster_tick(session_world(play)));
    heat_clear(&past->congestion);
}

void history_forget_future(history *past, uint32_t tick) {
    past->latest_tick = 0;
    state_log_forget_after(&past->states, tick);
    plots_forget_after(&past->figures, tick);
}
