// Scouts look at the points that have gone unseen longest, take those that nobody guards, and avoid fights.
#include "rules/opponent/ground.h"
#include "rules/opponent/steps.h"
#include "rules/opponent/tactics.h"

#define SHY_DISTANCE 330.0F
#define FLIGHT_SECONDS 3.0F
#define CURIOUS_SECONDS 40.0F // after which a point is as much worth a look as it can be
#define LOYALTY 1.5F

static const band *danger_near(const situation *now, uint32_t index, muster_vec at, float distance) {
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        if (vec_distance(foe->at, at) < distance &&
            force_odds(&now->table, &now->status[index].units, &foe->units) < 1)
            return foe;
    }
    return NULL;
}

static float interest_in(const situation *now, uint32_t index, uint32_t point) {
    const company *scout = &now->self->companies[index];
    const seen_point *place = &now->view->points[point];
    const point_notes *notes = &now->self->points[point];
    float interest = 1 - fading(seconds_since(now, notes->seen_tick), 0, CURIOUS_SECONDS);
    interest += place->owner == ALLEGIANCE_OWN ? 0.05F * notes->exposure : 1;
    if (danger_near(now, index, place->at, ALERT_DISTANCE)) interest *= 0.02F;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        const company *other = &now->self->companies[i];
        if (i != index && other->count > 0 && other->point == point)
            interest *= other->is_scout ? 0.1F : 0.6F;
    }
    if (scout->point == point) interest *= LOYALTY;
    return interest / (now->status[index].walks.to[point] + 2 * ALERT_DISTANCE);
}

static void look_round(situation *now, uint32_t index) {
    company *scout = &now->self->companies[index];
    uint32_t best = OPPONENT_NO_POINT;
    float most = 0;
    for (uint32_t point = 0; point < now->view->point_count; point++) {
        float interest = now->status[index].walks.to[point] < NO_WAY ? interest_in(now, index, point) : 0;
        if (interest <= most) continue;
        most = interest;
        best = point;
    }
    scout->point = best;
    muster_vec to = best == OPPONENT_NO_POINT ? now->view->enemy_start : now->view->points[best].at;
    company_set_job(now, index, JOB_SCOUT, (company_order){.kind = ORDER_ADVANCE, .to = to});
}

void scouting_direct(situation *now) {
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        const company *scout = &now->self->companies[i];
        if (scout->count == 0 || !scout->is_scout) continue;
        bool is_fleeing = scout->job == JOB_RETREAT && now->status[i].resting == 0;
        const band *danger = danger_near(now, i, now->status[i].at, SHY_DISTANCE);
        if (is_fleeing && (danger || seconds_since(now, scout->job_tick) < FLIGHT_SECONDS)) continue;
        if (danger && danger->is_in_sight)
            company_set_job(now, i, JOB_RETREAT,
                            (company_order){.kind = ORDER_RUN, .to = tactics_refuge(now, i, danger->at)});
        else
            look_round(now, i);
    }
}
