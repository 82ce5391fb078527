// Each company's job for the next moments: the first rule that applies, from retreating down to marching.
#include "rules/opponent/tactics.h"

#include "rules/opponent/ground.h"
#include "rules/opponent/steps.h"
#include "rules/opponent/strategy.h"

#define SUPPORT_NEAR 450.0F // friends this near to a band count in full against it,
#define SUPPORT_FAR 800.0F  // and from here on not at all
#define TRIFLING_ODDS 5.0F  // a band that is outmatched so far changes no plans
#define CLOSE_QUARTERS 260.0F

// The longest that a good part of them have.
static float reach_of(const kind_table *table, const force *units) {
    float reach = 0, least_cost = 0.15F * force_cost(table, units);
    for (uint32_t i = 0; i < table->count; i++) {
        if (units->count[i] * table->kinds[i].cost > least_cost)
            reach = fmaxf(reach, table->kinds[i].figures.weapon.reach);
    }
    return reach;
}

static clash clash_with(const situation *now, const band *foe) {
    clash fight = {.foe = foe, .front = foe->at, .reach = reach_of(&now->table, &foe->units)};
    for (const band *other = now->bands; other < now->bands + now->band_count; other++)
        force_add(&fight.theirs, &other->units, fading(vec_distance(other->at, foe->at), 300, 650));
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i)) continue;
        const company_status *status = &now->status[i];
        float walk = ground_walk_to_band(now, i, foe, SUPPORT_FAR);
        fight.walks[i] = walk;
        float share = fading(walk, SUPPORT_NEAR, SUPPORT_FAR);
        if (share <= 0) continue;
        force_add(&fight.ours, &status->units, share);
        fight.front = vec_between(fight.front, status->at,
                                  share * force_count(&status->units) / force_count(&fight.ours));
        fight.is_joined |= walk < CLOSE_QUARTERS && status->striking > 0 && !company_kind(now, i)->shoots;
    }
    fight.odds = force_odds(&now->table, &fight.ours, &fight.theirs);
    return fight;
}

// The nearest clash that matters. It looks farther for one that friends are in.
static void face_nearest(outlook *look, const clash *clashes) {
    for (const clash *fight = clashes; fight < clashes + look->now->band_count; fight++) {
        if (fight->odds > TRIFLING_ODDS) continue;
        float limit = fight->is_joined ? SUPPORT_FAR : ALERT_DISTANCE;
        float walk = fight->walks[look->index];
        if (walk > limit || (look->faced && walk >= look->gap)) continue;
        look->faced = fight;
        look->gap = walk;
    }
}

// None while an enemy is at the flag.
static const door *door_of(const outlook *look) {
    if (look->group->point == OPPONENT_NO_POINT) return NULL;
    const seen_point *place = &look->now->view->points[look->group->point];
    const point_notes *notes = &look->now->self->points[look->group->point];
    bool is_safe = place->owner == ALLEGIANCE_OWN && !place->is_contested && place->progress >= 1;
    return is_safe && notes->held_door < notes->door_count ? &notes->doors[notes->held_door] : NULL;
}

static void advance(const outlook *look, company_job job, muster_vec to) {
    company_set_job(look->now, look->index, job, (company_order){.kind = ORDER_ADVANCE, .to = to});
}

static void wait_for_others(const outlook *look) {
    if (look->group->job != JOB_MASS) advance(look, JOB_MASS, look->status->at);
}

// It goes for an enemy that is upon it or its friends, or at its point. Any other may be bait.
static bool fight(const outlook *look) {
    const clash *faced = look->faced;
    if (!faced || !faced->foe->is_in_sight) return false;
    bool is_forced = faced->is_joined || look->status->fighting > 0 ||
                     look->gap < fmaxf(CLOSE_QUARTERS, faced->reach + CLOSE_QUARTERS / 4);
    if (!is_forced && faced->odds < fminf(1.1F, strategy_wanted_odds(look->now))) {
        wait_for_others(look);
        return true;
    }
    uint32_t point = look->group->point;
    bool is_at_point = point != OPPONENT_NO_POINT &&
                       vec_distance(faced->foe->at, look->now->view->points[point].at) < ALERT_DISTANCE;
    if (!is_forced && !is_at_point) return false;
    if (!tactics_flank(look)) advance(look, JOB_ATTACK, faced->foe->at);
    return true;
}

static void march(const outlook *look) {
    uint32_t point = look->group->point;
    if (point == OPPONENT_NO_POINT) {
        advance(look, JOB_MASS, look->now->view->start);
        return;
    }
    const seen_point *place = &look->now->view->points[point];
    float walk = look->status->walks.to[point];
    if (!look->now->self->points[point].is_massed && walk <= STAGING_DISTANCE && walk > CLOSE_QUARTERS)
        wait_for_others(look);
    else
        advance(look, place->owner == ALLEGIANCE_OWN ? JOB_GUARD : JOB_CAPTURE, place->at);
}

void tactics_direct(situation *now) {
    clash clashes[MOST_BANDS] = {0};
    for (uint32_t i = 0; i < now->band_count; i++) clashes[i] = clash_with(now, &now->bands[i]);

    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i)) continue;
        outlook look = {now, i, &now->self->companies[i], &now->status[i], company_kind(now, i), NULL, 0};

        face_nearest(&look, clashes);
        look.group->odds = look.faced ? look.faced->odds : 0;
        if (!tactics_retreat(&look) && !tactics_hold_door(&look, door_of(&look)) && !fight(&look))
            march(&look);
    }
}
