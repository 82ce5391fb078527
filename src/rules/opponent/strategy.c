// The plan for the whole map. Each point that is to be taken or saved needs a party that outmatches the
// threat to it. The party that is soonest there and costs least is sent first, then the next, and the rest
// reinforce.
#include "rules/opponent/strategy.h"

#include "rules/opponent/ground.h"
#include "rules/opponent/steps.h"

#define THREAT_NEAR 400.0F  // an enemy this near to a point counts in full,
#define THREAT_FAR 1000.0F  // and from here on not at all
#define UNPLACED_SHARE 0.5F // of the enemies whose place is not known, those expected at an exposed point
#define STALE_SECONDS 20.0F // after which a look at a point says nothing
#define CAPTURE_SECONDS 15.0F
#define LOYALTY_SECONDS 12.0F   // a company counts as this much nearer to the point that it has already
#define COMMITTED_SECONDS 30.0F // and as this much farther from any other while it fights
#define WAYLAY_DISTANCE 300.0F  // an enemy this near to the way must be beaten first
#define DESPERATE_ODDS 0.8F
#define STAGING_DEPTH 200.0F
#define WATCH_DISTANCE 1100.0F // from a point, within which a band decides which door is held

typedef struct party {
    uint64_t companies; // a bit for each
    force units;
    float seconds; // until the last is there
    float odds;
} party;

typedef struct plan {
    situation *now;
    uint64_t unassigned;
    force threats[SKIRMISH_MOST_POINTS];
    party parties[SKIRMISH_MOST_POINTS];
} plan;

// The enemies that are known to be at the point, or near enough to come to it. A door makes them count for
// less.
static force known_threat(const situation *now, uint32_t point) {
    const point_notes *notes = &now->self->points[point];
    float share = notes->held_door < notes->door_count ? 1 / DOOR_ADVANTAGE : 1;
    force threat = {0};
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++)
        force_add(&threat, &foe->units, share * fading(foe->walks.to[point], THREAT_NEAR, THREAT_FAR));
    return threat;
}

// The same, and at a point that is not its own, a share of those whose place is not known.
static force threat_to(const situation *now, uint32_t point) {
    force threat = known_threat(now, point);
    if (now->view->points[point].owner == ALLEGIANCE_OWN) return threat;
    const point_notes *notes = &now->self->points[point];
    float exposed = 1 - fading(notes->exposure, 0.3F, 0.7F);
    float unknown = 1 - 0.6F * fading(seconds_since(now, notes->seen_tick), 0, STALE_SECONDS);
    force_add(&threat, &now->unplaced, UNPLACED_SHARE * exposed * unknown);
    return threat;
}

static uint32_t points_of(const skirmish_view *view, allegiance owner) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < view->point_count; i++) count += view->points[i].owner == owner;
    return count;
}

float strategy_wanted_odds(const situation *now) {
    const skirmish_view *view = now->view;
    float own_left = (float)view->winning_score - (float)view->score;
    float enemy_left = (float)view->winning_score - (float)view->enemy_score;
    bool is_losing = enemy_left * (float)points_of(view, ALLEGIANCE_OWN) <
                     own_left * (float)points_of(view, ALLEGIANCE_ENEMY);
    float usual = now->skill->attack_odds;
    float haste = is_losing ? fading(enemy_left / (float)view->winning_score, 0.2F, 0.8F) : 0;
    return usual + (fminf(DESPERATE_ODDS, usual) - usual) * haste;
}

static float seconds_to(const situation *now, uint32_t index, uint32_t point) {
    const company *group = &now->self->companies[index];
    float seconds = now->status[index].walks.to[point] / company_kind(now, index)->speed;
    if (group->point == point) return seconds - LOYALTY_SECONDS;
    return now->status[index].fighting > 0 ? seconds + COMMITTED_SECONDS : seconds;
}

// Whether a band that the company cannot beat stands between it and the point, and not at the point itself.
static bool is_waylaid(const situation *now, uint32_t index, uint32_t point) {
    muster_vec from = now->status[index].at, to = now->view->points[point].at;
    muster_vec way = vec_toward(from, to);
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        muster_vec offset = vec_subtract(foe->at, from);
        if (vec_dot(offset, way) < 0 || vec_dot(offset, way) > vec_distance(from, to) - THREAT_NEAR ||
            fabsf(vec_dot(offset, vec_right(way))) > WAYLAY_DISTANCE)
            continue;
        if (force_odds(&now->table, &now->status[index].units, &foe->units) < 1) return true;
    }
    return false;
}

static float effort(const situation *now, uint32_t index, uint32_t point) {
    return seconds_to(now, index, point) + (is_waylaid(now, index, point) ? COMMITTED_SECONDS : 0);
}

static bool can_go(const situation *now, uint32_t index, uint32_t point) {
    return now->status[index].walks.to[point] < NO_WAY;
}

// A party's first company must be one that can raise a flag.
static bool add_nearest(const plan *draft, uint32_t point, party *sent) {
    const situation *now = draft->now;
    uint32_t best = MOST_COMPANIES;
    float least = INFINITY;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!((draft->unassigned & ~sent->companies) >> i & 1) || !can_go(now, i, point)) continue;
        float seconds = effort(now, i, point);
        if (seconds >= least || (!sent->companies && company_kind(now, i)->layer != 0)) continue;
        least = seconds;
        best = i;
    }
    if (best == MOST_COMPANIES) return false;
    sent->companies |= (uint64_t)1 << best;
    sent->seconds = fmaxf(sent->seconds, least);
    force_add(&sent->units, &now->status[best].units, 1);
    sent->odds = force_odds(&now->table, &sent->units, &draft->threats[point]);
    return true;
}

// How good a use of its companies the least sufficient party would be. 0 if there is none, or no need of one.
static float propose(const plan *draft, uint32_t point, party *sent) {
    const situation *now = draft->now;
    bool is_own = now->view->points[point].owner == ALLEGIANCE_OWN;
    if (draft->parties[point].companies || (is_own && force_count(&draft->threats[point]) < 0.5F)) return 0;
    float wanted = strategy_wanted_odds(now);
    while (sent->odds < wanted && add_nearest(draft, point, sent)) continue;
    if (sent->odds < (is_own ? fminf(wanted, 1) : wanted)) return 0;
    float share = force_cost(&now->table, &sent->units) / force_cost(&now->table, &now->army);
    return 1 / ((sent->seconds + CAPTURE_SECONDS) * (1 + share));
}

static bool send_best_party(plan *draft) {
    party best = {0};
    uint32_t best_point = 0;
    float best_merit = 0;
    for (uint32_t point = 0; point < draft->now->view->point_count; point++) {
        party sent = {0};
        float merit = propose(draft, point, &sent);
        if (merit <= best_merit) continue;
        best = sent;
        best_point = point;
        best_merit = merit;
    }
    if (!best.companies) return false;
    draft->parties[best_point] = best;
    draft->unassigned &= ~best.companies;
    return true;
}

// How much a company that no party needs would do at a point: most where the odds are closest, and else at
// the most exposed point that is its own and that it could keep.
static float use_of_spare(const plan *draft, uint32_t index, uint32_t point, const force *spare) {
    const situation *now = draft->now;
    const party *sent = &draft->parties[point];
    float need = sent->companies ? 2 / sent->odds : 0;
    if (now->view->points[point].owner == ALLEGIANCE_OWN &&
        (sent->companies || force_odds(&now->table, spare, &draft->threats[point]) >= 1))
        need += fminf(now->self->points[point].exposure, 0.5F);
    return need / (fmaxf(effort(now, index, point), 0) + 3 * CAPTURE_SECONDS);
}

static uint32_t point_for(const plan *draft, uint32_t index, const force *spare) {
    uint32_t best = OPPONENT_NO_POINT;
    float best_use = 0;
    for (uint32_t point = 0; point < draft->now->view->point_count; point++) {
        if (draft->parties[point].companies >> index & 1) return point;
        float use = can_go(draft->now, index, point) ? use_of_spare(draft, index, point, spare) : 0;
        if (use <= best_use) continue;
        best = point;
        best_use = use;
    }
    return best;
}

// The door toward the largest band that is near, or else toward the enemy's start.
static uint32_t door_to_hold(const situation *now, uint32_t point, muster_type_id type) {
    muster_vec from = now->view->enemy_start;
    float most = 0;
    for (const band *foe = now->bands; foe < now->bands + now->band_count; foe++) {
        float distance = vec_distance(foe->at, now->view->points[point].at);
        float menace = force_cost(&now->table, &foe->units) * fading(distance, 0, WATCH_DISTANCE);
        if (menace <= most) continue;
        most = menace;
        from = foe->at;
    }
    return ground_door_toward(now, point, type, from);
}

static void brief_party(const plan *draft, uint32_t point) {
    const situation *now = draft->now;
    const company *walker = NULL;
    force ready = {0};
    bool are_more_coming = false;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i) || now->self->companies[i].point != point) continue;
        bool is_near = now->status[i].walks.to[point] <= STAGING_DISTANCE + STAGING_DEPTH;
        if (is_near) force_add(&ready, &now->status[i].units, 1);
        if (is_near && company_kind(now, i)->layer == 0) walker = &now->self->companies[i];
        are_more_coming |= !is_near;
    }
    point_notes *notes = &now->self->points[point];
    notes->is_massed = !are_more_coming ||
                       force_odds(&now->table, &ready, &draft->threats[point]) >= strategy_wanted_odds(now);
    bool is_kept = walker && now->view->points[point].owner == ALLEGIANCE_OWN;
    notes->held_door = is_kept ? door_to_hold(now, point, walker->type) : NO_DOOR;
}

void strategy_plan(situation *now) {
    plan draft = {.now = now};
    for (uint32_t i = 0; i < MOST_COMPANIES; i++)
        draft.unassigned |= (uint64_t)company_is_in_line(now, i) << i;
    for (uint32_t i = 0; i < now->view->point_count; i++) draft.threats[i] = threat_to(now, i);
    for (uint32_t fronts = 0; fronts < now->skill->fronts && send_best_party(&draft);) fronts++;
    force spare = {0};
    for (uint32_t i = 0; i < MOST_COMPANIES; i++)
        force_add(&spare, &now->status[i].units, (float)(draft.unassigned >> i & 1));
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (company_is_in_line(now, i)) now->self->companies[i].point = point_for(&draft, i, &spare);
    }
    for (uint32_t i = 0; i < now->view->point_count; i++) brief_party(&draft, i);
}
