// The computer's thought, step by step, and what can be read of it.
#include "rules/opponent/ground.h"
#include "rules/opponent/steps.h"

#include <stdlib.h>

#define MOST_SPARE_ORDERS 5.0F // a burst, as a player gives at the start of a fight

static bool is_due(const situation *now, uint32_t *next_tick, float period_seconds) {
    if (now->view->tick < *next_tick) return false;
    *next_tick = now->view->tick + ticks_in(period_seconds);
    return true;
}

static void direct_companies(situation *now) {
    opponent *self = now->self;
    if (!is_due(now, &self->next_reaction_tick, now->skill->reaction_seconds)) return;
    if (now->skill->rushes) {
        rush_direct(now);
        return;
    }
    ground_measure_walks(now);
    if (is_due(now, &self->next_plan_tick, now->skill->plan_seconds)) strategy_plan(now);
    tactics_direct(now);
    scouting_direct(now);
}

static muster_status think(computer_player *computer, const skirmish_view *view,
                           const order_channel *channel) {
    opponent *self = (opponent *)computer;
    situation now = {.self = self, .skill = self->skill, .view = view, .channel = channel};
    float earned = self->skill->orders_a_minute * COMMANDER_THINK_TICKS / (60 * MUSTER_TICKS_PER_SECOND);
    self->spare_orders = fminf(self->spare_orders + earned, MOST_SPARE_ORDERS);
    kinds_begin(&now.table, view);
    if (!companies_take_roll(&now)) return MUSTER_ERROR_NO_MEMORY;
    sightings_update(&now);
    ground_survey(&now);
    direct_companies(&now);
    if (self->spare_orders >= 1 && is_due(&now, &self->next_recruit_tick, self->skill->recruit_seconds))
        recruiting_spend(&now);
    dispatch_orders(&now);
    self->has_begun = true;
    return now.lacks_memory ? MUSTER_ERROR_NO_MEMORY : MUSTER_OK;
}

static void destroy(computer_player *computer) {
    free(((opponent *)computer)->members);
    free(computer);
}

computer_player *opponent_create(opponent_strength strength, uint32_t seed) {
    opponent *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->base = (computer_player){.think = think, .archive = opponent_archive, .destroy = destroy};
    self->skill = skills_of(strength);
    self->luck.state = seed;
    self->spare_orders = MOST_SPARE_ORDERS;
    return &self->base;
}

bool opponent_intent(const computer_player *computer, muster_unit_id unit, company_intent *intent) {
    const opponent *self = (const opponent *)computer;
    for (uint32_t i = 0; i < self->member_count; i++) {
        if (self->members[i].unit.serial != unit.serial) continue;
        const company *group = &self->companies[self->members[i].company];
        *intent = (company_intent){group->job, group->odds};
        return true;
    }
    return false;
}

const char *company_job_text(company_job job) {
    static const char *const TEXTS[JOB_COUNT] = {
        [JOB_NONE] = "waits for orders", [JOB_SCOUT] = "scouts",
        [JOB_CAPTURE] = "takes a point", [JOB_GUARD] = "guards a point",
        [JOB_MASS] = "waits for others", [JOB_HOLD_DOOR] = "holds a door",
        [JOB_ATTACK] = "attacks",        [JOB_FLANK] = "goes round the flank",
        [JOB_RETREAT] = "retreats",
    };
    return job < JOB_COUNT ? TEXTS[job] : NULL;
}

uint32_t opponent_order_count(const computer_player *computer) {
    return ((const opponent *)computer)->order_count;
}
