// The baseline: everything attack-moves at the largest band that is known, or else at where the enemy may be.
#include "rules/opponent/steps.h"

// The enemy's point that is nearest to the oldest unit, or else its start.
static muster_vec likely_place(const skirmish_view *view) {
    muster_vec best = view->enemy_start;
    float least = INFINITY;
    for (const seen_point *place = view->points; place < view->points + view->point_count; place++) {
        float distance = vec_distance(view->own[0].at, place->at);
        if (place->owner != ALLEGIANCE_ENEMY || distance >= least) continue;
        least = distance;
        best = place->at;
    }
    return best;
}

void rush_direct(situation *now) {
    if (now->view->own_count == 0) return;
    company_order order = {.kind = ORDER_ADVANCE, .to = likely_place(now->view)};
    float most = 0;
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        float cost = force_cost(&now->table, &foe->units);
        if (cost <= most) continue;
        most = cost;
        order.to = foe->at;
    }
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (company_is_in_line(now, i)) company_set_job(now, i, JOB_ATTACK, order);
    }
}
