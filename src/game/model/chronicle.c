// Feeds each tick to the trails, the heat map and the order log.
#include "game/model/chronicle.h"

#include <stdlib.h>

void chronicle_note_team(chronicle *past, uint32_t team) {
    if (!past->first_team) past->first_team = team + 1;
    past->has_teams |= past->first_team != team + 1;
}

chronicle *chronicle_create(const session *play) {
    const scenario *plan = session_scenario(play);
    chronicle *past = calloc(1, sizeof *past);
    if (!past || !heat_create(&past->congestion, plan->map.size)) {
        free(past);
        return NULL;
    }
    plots_observe(&past->figures, session_world(play));
    if (plan->is_bare_map) chronicle_note_team(past, 0);
    for (uint32_t i = 0; i < plan->block_count; i++) chronicle_note_team(past, plan->blocks[i].team);
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (plan->script[i].command.verb == MUSTER_DO_SPAWN)
            chronicle_note_team(past, plan->script[i].command.block.team);
    return past;
}

void chronicle_destroy(chronicle *past) {
    if (!past) return;
    heat_free(&past->congestion);
    state_log_free(&past->states);
    free(past);
}

void chronicle_observe(chronicle *past, const session *play) {
    muster_bodies bodies = muster_inspect_bodies(session_world(play));
    chronicle_observe_bodies(past, play, &bodies);
}

void chronicle_observe_bodies(chronicle *past, const session *play, const muster_bodies *bodies) {
    const muster_world *world = session_world(play);
    trails_observe(&past->paths, bodies, muster_tick(world));
    heat_observe(&past->congestion, bodies, muster_tick(world));
    order_log_observe(&past->orders, play);
    state_log_observe(&past->states, world);
    plots_observe(&past->figures, world);
}

void chronicle_rewind(chronicle *past, const session *play, uint32_t from) {
    if (from >= past->latest_tick) {
        past->latest_orders = past->orders;
        past->latest_tick = from;
    }
    order_log_rewind(&past->orders, &past->latest_orders, play);
    trails_rewind(&past->paths, muster_tick(session_world(play)));
    heat_clear(&past->congestion);
}

void chronicle_forget_future(chronicle *past, uint32_t tick) {
    past->latest_tick = 0;
    state_log_forget_after(&past->states, tick);
    plots_forget_after(&past->figures, tick);
}
