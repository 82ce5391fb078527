// Holding a door: a line just inside it, where the few that come through meet many, with shooters behind.
#include "rules/opponent/ground.h"
#include "rules/opponent/tactics.h"

#define LINE_SETBACK 45.0F
#define SHOOTER_SETBACK 110.0F
#define LINE_OVERLAP 60.0F // that the line is wider than the door
#define SALLY_ODDS 2.0F    // at which it goes out instead

static float shooters_cost(const kind_table *table, const force *units) {
    float cost = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->kinds[i].shoots) cost += units->count[i] * table->kinds[i].cost;
    }
    return cost;
}

// It is no use once the enemy is past it, or can shoot the line down from afar.
static bool is_worth_holding(const outlook *look, const door *gap) {
    const clash *faced = look->faced;
    if (!faced) return true;
    const kind_table *table = &look->now->table;
    bool is_outside = vec_dot(vec_subtract(faced->foe->at, gap->at), gap->outward) > -LINE_SETBACK;
    bool is_outshot = shooters_cost(table, &faced->theirs) >
                      shooters_cost(table, &faced->ours) + 0.15F * force_cost(table, &faced->theirs);
    return is_outside && !is_outshot && faced->odds < SALLY_ODDS &&
           vec_distance(faced->foe->at, gap->at) < ALERT_DISTANCE + SHOOTER_SETBACK;
}

bool tactics_hold_door(const outlook *look, const door *gap) {
    if (!gap || look->status->walks.to[look->group->point] > gap->walk + ALERT_DISTANCE) return false;
    if (!is_worth_holding(look, gap)) return false;
    float setback = look->kind->shoots ? SHOOTER_SETBACK : LINE_SETBACK;
    muster_vec post =
        ground_nearest(look->now, look->group->type, vec_advance(gap->at, gap->outward, -setback));
    company_order order = {ORDER_STAND, post, gap->outward, gap->width + LINE_OVERLAP, {0}};
    company_set_job(look->now, look->index, JOB_HOLD_DOOR, order);
    return true;
}
