// Each company's job for the next moments: the first rule that applies, from retreating down to marching.
#include "rules/opponent/tactics.h"

#include "rules/opponent/ground.h"
#include "rules/opponent/steps.h"
#include "rules/opponent/strategy.h"

#define SUPPORT_NEAR 450.0F // friends this near to a band count in full against it,
#define SUPPORT_FAR 800.0F  // and from here on not at all
#define TRIFLING_ODDS 5.0F  // a band that is outmatched so far changes no plans
#define CLOSE_QUARTERS 260.0F
#define STAGING_DISTANCE 750.0F // from its point, where a party waits until enough have come
#define STAGING_DEPTH 200.0F
#define WATCH_DISTANCE 1100.0F // from a point, within which a band decides which door is held

// What the companies of one point have in common.
typedef struct front {
    bool is_massed;
    const door *gap;
} front;

static clash clash_with(const situation *now, const band *foe) {
    clash fight = {.foe = foe, .front = foe->at};
    for (const band *other = now->bands; other < now->bands + now->band_count; other++)
        force_add(&fight.theirs, &other->units, fading(plane_distance(other->at, foe->at), 300, 650));
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i)) continue;
        const company_status *status = &now->status[i];
        float walk = ground_walk_within(now, now->self->companies[i].type, status->at, foe->at, SUPPORT_FAR);
        float share = fading(walk, SUPPORT_NEAR, SUPPORT_FAR);
        if (share <= 0) continue;
        force_add(&fight.ours, &status->units, share);
        fight.front = plane_between(fight.front, status->at,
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
        float walk =
            ground_walk_within(look->now, look->group->type, look->status->at, fight->foe->at, limit);
        if (walk > limit || (look->faced && walk >= look->gap)) continue;
        look->faced = fight;
        look->gap = walk;
    }
}

static bool is_massed(const situation *now, uint32_t point) {
    force ready = {0}, threat = strategy_threat(now, point);
    bool are_more_coming = false;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        const company *group = &now->self->companies[i];
        if (!company_is_in_line(now, i) || group->point != point) continue;
        if (group->walks[point] <= STAGING_DISTANCE + STAGING_DEPTH)
            force_add(&ready, &now->status[i].units, 1);
        else
            are_more_coming = true;
    }
    return !are_more_coming || force_odds(&now->table, &ready, &threat) >= strategy_wanted_odds(now);
}

// The door toward the largest band that is near, or else toward the enemy's start.
static const door *door_to_hold(const situation *now, uint32_t point, muster_type_id type) {
    muster_vec from = now->view->enemy_start;
    float most = 0;
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        float distance = plane_distance(foe->at, now->view->points[point].at);
        float menace = force_cost(&now->table, &foe->units) * fading(distance, 0, WATCH_DISTANCE);
        if (menace <= most) continue;
        most = menace;
        from = foe->at;
    }
    return ground_door_toward(now, point, type, from);
}

static front front_at(const situation *now, uint32_t point) {
    const seen_point *place = &now->view->points[point];
    bool is_safe = place->owner == ALLEGIANCE_OWN && !place->is_contested &&
                   place->leader != ALLEGIANCE_ENEMY && place->progress >= 1;
    front line = {0};
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i) || now->self->companies[i].point != point) continue;
        line.is_massed = is_massed(now, point);
        if (!is_safe || company_kind(now, i)->layer != 0) continue;
        line.gap = door_to_hold(now, point, now->self->companies[i].type);
        break;
    }
    return line;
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
    bool is_forced = faced->is_joined || look->status->fighting > 0 || look->gap < CLOSE_QUARTERS;
    if (!is_forced && faced->odds < fminf(1.1F, strategy_wanted_odds(look->now))) {
        wait_for_others(look);
        return true;
    }
    uint32_t point = look->group->point;
    bool is_at_point = point != OPPONENT_NO_POINT &&
                       plane_distance(faced->foe->at, look->now->view->points[point].at) < ALERT_DISTANCE;
    if (!is_forced && !is_at_point) return false;
    if (!tactics_flank(look)) advance(look, JOB_ATTACK, faced->foe->at);
    return true;
}

static void march(const outlook *look, const front *line) {
    uint32_t point = look->group->point;
    if (point == OPPONENT_NO_POINT) {
        advance(look, JOB_MASS, look->now->view->start);
        return;
    }
    const seen_point *place = &look->now->view->points[point];
    float walk = look->group->walks[point];
    if (!line->is_massed && walk <= STAGING_DISTANCE && walk > CLOSE_QUARTERS)
        wait_for_others(look);
    else
        advance(look, place->owner == ALLEGIANCE_OWN ? JOB_GUARD : JOB_CAPTURE, place->at);
}

void tactics_direct(situation *now) {
    clash clashes[MOST_BANDS];
    front fronts[SKIRMISH_MOST_POINTS + 1] = {0};
    for (uint32_t i = 0; i < now->band_count; i++) clashes[i] = clash_with(now, &now->bands[i]);
    for (uint32_t i = 0; i < now->view->point_count; i++) fronts[i] = front_at(now, i);
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i)) continue;
        outlook look = {now, i, &now->self->companies[i], &now->status[i], company_kind(now, i), NULL, 0};
        const front *line = &fronts[look.group->point];
        face_nearest(&look, clashes);
        look.group->odds = look.faced ? look.faced->odds : 0;
        if (!tactics_retreat(&look) && !tactics_hold_door(&look, line->gap) && !fight(&look))
            march(&look, line);
    }
}
