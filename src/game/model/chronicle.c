// Feeds each tick to the trails, the heat map and the order log.
#include "game/model/chronicle.h"

#include <stdlib.h>

chronicle *chronicle_create(const session *play) {
    chronicle *past = calloc(1, sizeof *past);
    if (past && heat_create(&past->congestion, session_scenario(play)->map.size)) return past;
    free(past);
    return NULL;
}

void chronicle_destroy(chronicle *past) {
    if (past) heat_free(&past->congestion);
    free(past);
}

void chronicle_observe(chronicle *past, const session *play) {
    const muster_world *world = session_world(play);
    muster_bodies bodies = muster_inspect_bodies(world);
    trails_observe(&past->paths, &bodies, muster_tick(world));
    heat_observe(&past->congestion, &bodies, muster_tick(world));
    order_log_observe(&past->orders, play);
}
