// Leaving a fight that would be lost, and where to.
#include "rules/opponent/strategy.h"
#include "rules/opponent/tactics.h"

#define RETREAT_SECONDS 4.0F // at the least, so that it does not dither
#define RALLY_MARGIN 1.3F    // it turns again once the odds are this much better than those that it ran from

#define LEAST_RETREAT 300.0F
#define MOST_TOWARD_ENEMY 0.4F // a cosine: it slips past an enemy rather than run into a corner
#define FRIENDS_PULL 900.0F    // the detour that a refuge is worth if the whole army is there

static float refuge_cost(const situation *now, uint32_t index, muster_vec from_enemy, muster_vec refuge) {
    muster_vec at = now->status[index].at;
    float distance = vec_distance(at, refuge);
    float toward_enemy = vec_dot(vec_toward(at, refuge), vec_toward(at, from_enemy));
    if (distance < LEAST_RETREAT || toward_enemy > MOST_TOWARD_ENEMY) return INFINITY;
    float balance = 0;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (company_is_in_line(now, i) && vec_distance(now->status[i].at, refuge) < LEAST_RETREAT)
            balance += force_cost(&now->table, &now->status[i].units);
    }
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        if (vec_distance(foe->at, refuge) < ALERT_DISTANCE)
            balance -= 2 * force_cost(&now->table, &foe->units);
    }
    return distance * (1.5F + toward_enemy / 2) -
           FRIENDS_PULL * balance / force_cost(&now->table, &now->army);
}

muster_vec tactics_refuge(const situation *now, uint32_t index, muster_vec from_enemy) {
    const skirmish_view *view = now->view;
    muster_vec best = view->start;
    float least = refuge_cost(now, index, from_enemy, best);
    for (uint32_t i = 0; i < view->point_count; i++) {
        float cost = refuge_cost(now, index, from_enemy, view->points[i].at);
        if (view->points[i].owner != ALLEGIANCE_OWN || cost >= least) continue;
        least = cost;
        best = view->points[i].at;
    }
    if (least < INFINITY) return best;
    muster_vec at = now->status[index].at;
    if (vec_distance(at, view->start) < LEAST_RETREAT) return at;
    return vec_advance(at, vec_toward(from_enemy, at), ALERT_DISTANCE);
}

// One that is caught by a faster enemy would only be cut down from behind, unless it cannot hit back anyway.
static bool is_caught(const outlook *look) {
    return force_odds(&look->now->table, &look->status->units, &look->faced->foe->units) > 1 / BEST_ODDS &&
           look->gap < 150 && look->kind->layer == 0 && look->kind->speed < 0.85F * look->faced->foe->speed;
}

static bool is_outmatched(const outlook *look) {
    if (!look->faced || is_caught(look)) return false;
    float odds = look->faced->odds, least = look->now->skill->retreat_odds;
    if (look->group->job == JOB_HOLD_DOOR) odds *= DOOR_ADVANTAGE;
    if (look->group->job == JOB_RETREAT)
        least *= RALLY_MARGIN;
    else if (look->faced->is_joined)
        least /= RALLY_MARGIN;
    return odds < least;
}

bool tactics_retreat(const outlook *look) {
    const company *group = look->group;
    bool is_running = group->job == JOB_RETREAT && vec_distance(look->status->at, group->wanted.to) > 100;
    if (is_running && seconds_since(look->now, group->job_tick) < RETREAT_SECONDS) return true;
    if (!is_outmatched(look)) return false;
    if (is_running) return true;
    muster_vec refuge = tactics_refuge(look->now, look->index, look->faced->foe->at);
    if (vec_distance(refuge, look->status->at) < LEAST_RETREAT) return false;
    company_set_job(look->now, look->index, JOB_RETREAT, (company_order){.kind = ORDER_RUN, .to = refuge});
    return true;
}
