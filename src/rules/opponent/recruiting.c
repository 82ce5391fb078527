// What to spend the funds on: a mixed army, or with the skill for it, what does best against the enemy's.
#include "rules/opponent/steps.h"

#define GLUT_PENALTY 1.0F // an army of one kind would be easy to counter

static float merit_of(situation *now, const company_offer *offer) {
    uint32_t index = kinds_index(&now->table, now->view, offer->type);
    const unit_kind *kind = &now->table.kinds[index];
    float share = now->army.count[index] * kind->cost / fmaxf(force_cost(&now->table, &now->army), 1);
    if (!now->skill->counters) return dice_between(&now->self->luck, 0.5F, 1) * (1 - share);
    force grown = now->army;
    force_add_units(&grown, index, (float)offer->count, kind->figures.health);
    float gain =
        force_odds(&now->table, &grown, &now->enemy) - force_odds(&now->table, &now->army, &now->enemy);
    float whim = dice_between(&now->self->luck, 0.95F, 1);
    // Speed counts for a little, since the fast are at more fights.
    return fmaxf(gain, 0.001F) / (float)offer->price * (1 - GLUT_PENALTY * share) * whim *
           sqrtf(sqrtf(kind->speed));
}

static const company_offer *best_offer(situation *now, uint32_t room) {
    const company_offer *best = NULL;
    float most = -1;
    for (const company_offer *offer = now->view->offers; offer < now->view->offers + now->view->offer_count;
         offer++) {
        float merit = merit_of(now, offer);
        if (offer->count > room || merit <= most) continue;
        most = merit;
        best = offer;
    }
    return best;
}

// It chooses only when it can pay for any offer, or the cheapest would always win.
void recruiting_spend(situation *now) {
    uint32_t funds = now->view->funds, room = now->view->room, dearest = 0;
    for (uint32_t i = 0; i < now->view->offer_count; i++) {
        if (now->view->offers[i].price > dearest) dearest = now->view->offers[i].price;
    }
    while (funds >= dearest && now->self->spare_orders >= 1) {
        const company_offer *offer = best_offer(now, room);
        if (!offer) return;
        muster_command command = muster_command_default(MUSTER_DO_HOST);
        command.purpose = PURPOSE_RECRUIT;
        command.team = now->view->team;
        command.block.type = offer->type;
        if (!dispatch_command(now, &command)) return;
        funds -= offer->price;
        room -= offer->count;
    }
}
