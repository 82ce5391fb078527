// Funds, the companies that they buy, and the armies that the sides start with.
#include "rules/base/plane.h"
#include "rules/skirmish/state.h"

#define COMPANY_PITCH 130.0F // between the companies of a starting army

enum {
    STANDARD_COUNT = 12, // of the cheapest type
    PAY_SECONDS = 30,    // in which a side with no point earns a standard company
    POINTS_PAY = 1,      // the companies that all the points together add to that
    MOST_SAVED = 3,      // companies
    FRONT_COMPANIES = 3, // of a starting army, side by side
};

void recruiting_set_offers(skirmish *game) {
    const skirmish_def *def = &game->def;
    uint32_t cheapest = UINT32_MAX;
    for (uint32_t i = 0; i < def->recruit_count; i++)
        if (def->recruits[i].cost < cheapest) cheapest = def->recruits[i].cost;
    game->standard_price = STANDARD_COUNT * cheapest;
    for (uint32_t i = 0; i < def->recruit_count; i++) {
        const recruit_def *recruit = &def->recruits[i];
        uint32_t count = (game->standard_price + recruit->cost / 2) / recruit->cost;
        if (count == 0) count = 1;
        game->offers[i] = (company_offer){recruit->type, count, count * recruit->cost, recruit->name};
    }
}

// Engines and flyers need others to screen them, and to take the points.
static bool is_support(const skirmish *game, uint32_t offer) {
    muster_type_id type = game->offers[offer].type;
    return type_is_airborne(game, type) || battle_type(game->base.host.fight, type)->weapon.splash > 0;
}

static muster_vec towards_enemy(const skirmish *game, uint32_t side) {
    return vec_toward(game->def.sides[side].start, game->def.sides[other_side(side)].start);
}

static muster_status spawn(const skirmish *game, uint32_t side, uint32_t offer, muster_vec at,
                           muster_outcome *outcome, muster_error *error) {
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.type = game->offers[offer].type;
    command.block.count = game->offers[offer].count;
    command.block.at = at;
    command.block.heading = 360 * vec_turns(towards_enemy(game, side));
    command.block.team = game->def.sides[side].team;
    command.block.tag = game->def.recruits[offer].tags[side];
    return game->base.host.apply(game->base.host.context, &command, outcome, error);
}

// ---- Starting armies ------------------------------------------------------------------------------------

// They take turns, and leave out the support unless there is nothing else.
static uint32_t starting_offer(const skirmish *game, uint32_t company) {
    uint32_t line[SKIRMISH_MOST_OFFERS], count = 0;
    for (uint32_t i = 0; i < game->def.recruit_count; i++)
        if (!is_support(game, i)) line[count++] = i;
    return count > 0 ? line[company % count] : 0;
}

// Ranks of three companies, but never beyond a wall as seen from the start.
static muster_vec starting_place(const skirmish *game, uint32_t side, uint32_t place) {
    static const float ASIDE[FRONT_COMPANIES] = {0, -1, 1};
    muster_vec start = game->def.sides[side].start, ahead = towards_enemy(game, side);
    uint32_t rank = place / FRONT_COMPANIES;
    muster_vec at = vec_advance(vec_advance(start, ahead, (0.5F - (float)rank) * COMPANY_PITCH),
                                vec_right(ahead), ASIDE[place % FRONT_COMPANIES] * COMPANY_PITCH);
    muster_hit hit;
    bool is_cut_off =
        muster_cast_ray(game->base.host.world, (muster_type_id){0}, start, at, &hit) != MUSTER_OK || hit.hit;
    return is_cut_off ? start : at;
}

// Those with missiles take the places at the back.
static muster_status deploy_side(skirmish *game, uint32_t side, muster_error *error) {
    uint32_t front = 0, back = game->def.companies;
    muster_status status = MUSTER_OK;
    for (uint32_t company = 0; company < game->def.companies && status == MUSTER_OK; company++) {
        uint32_t offer = starting_offer(game, company);
        bool shoots = battle_type(game->base.host.fight, game->offers[offer].type)->weapon.missile_speed > 0;
        muster_outcome outcome;
        status =
            spawn(game, side, offer, starting_place(game, side, shoots ? --back : front++), &outcome, error);
    }
    return status;
}

muster_status recruiting_deploy(skirmish *game, muster_error *error) {
    muster_status status = MUSTER_OK;
    // A spawn of nobody gives the type its navmesh, so that a computer player can ask about its walks.
    for (uint32_t offer = 0; offer < game->def.recruit_count && status == MUSTER_OK; offer++) {
        muster_command nobody = muster_command_default(MUSTER_DO_SPAWN);
        nobody.block.type = game->offers[offer].type;
        nobody.block.count = 0;
        status = game->base.host.apply(game->base.host.context, &nobody, &(muster_outcome){0}, error);
    }
    for (uint32_t side = 0; side < SKIRMISH_SIDES && status == MUSTER_OK; side++) {
        game->sides[side].funds = game->standard_price;
        if (army_size(game, side) == 0) status = deploy_side(game, side, error);
    }
    return status;
}

// ---- Buying ---------------------------------------------------------------------------------------------

static uint32_t find_offer(const skirmish *game, muster_type_id type) {
    uint32_t offer = 0;
    while (offer < game->def.recruit_count && game->offers[offer].type.serial != type.serial) offer++;
    return offer;
}

static uint32_t room_of(const skirmish *game, uint32_t side) {
    uint32_t size = army_size(game, side);
    return size < game->def.army_limit ? game->def.army_limit - size : 0;
}

muster_status recruiting_admit(const skirmish *game, uint32_t side, muster_type_id type,
                               muster_error *error) {
    uint32_t offer = find_offer(game, type);
    if (offer == game->def.recruit_count) return match_refuse(error, "that type cannot be recruited here");
    if (game->offers[offer].price > game->sides[side].funds)
        return match_refuse(error, "the funds are too low for that company");
    if (game->offers[offer].count > room_of(game, side))
        return match_refuse(error, "the army has no room for that company");
    return MUSTER_OK;
}

static muster_status bring_in(skirmish *game, uint32_t side, uint32_t offer, muster_error *error) {
    const company_offer *company = &game->offers[offer];
    muster_outcome outcome;
    muster_status status = spawn(game, side, offer, game->def.sides[side].start, &outcome, error);
    if (status != MUSTER_OK) return status;
    game->sides[side].funds -= company->price;
    muster_unit_id recruits[STANDARD_COUNT];
    for (uint32_t i = 0; i < company->count; i++) recruits[i].serial = outcome.first_unit.serial + i;
    muster_command march = muster_command_default(MUSTER_DO_MOVE);
    march.units = recruits;
    march.unit_count = company->count;
    march.to = game->sides[side].rally;
    march.mode = MUSTER_MODE_ALLOCATION;
    march.purpose = PURPOSE_ATTACK;
    return game->base.host.apply(game->base.host.context, &march, &outcome, error);
}

muster_status recruiting_buy(skirmish *game, uint32_t side, muster_type_id type, muster_error *error) {
    muster_status status = recruiting_admit(game, side, type, error);
    if (status == MUSTER_OK) status = bring_in(game, side, find_offer(game, type), error);
    game->sides[side].bought += status == MUSTER_OK;
    return status;
}

// ---- Earning --------------------------------------------------------------------------------------------

static uint32_t most_funds(const skirmish *game) {
    uint32_t most = MOST_SAVED * game->standard_price;
    for (uint32_t i = 0; i < game->def.recruit_count; i++)
        if (game->offers[i].price > most) most = game->offers[i].price;
    return most;
}

// In PAY_SECONDS, times the number of points.
static uint32_t pay_of(const skirmish *game, uint32_t side) {
    return game->standard_price * (game->def.point_count + POINTS_PAY * points_owned(game, side));
}

// It aims for equal worth in each type of the line, and for less of the support.
static uint32_t scarcest_offer(const skirmish *game, uint32_t side) {
    uint32_t best = 0, least = UINT32_MAX;
    for (uint32_t i = 0; i < game->def.recruit_count; i++) {
        uint32_t worth =
            (army_worth_in(game, side, i) + game->offers[i].price) * (is_support(game, i) ? 3 : 1);
        if (worth >= least) continue;
        best = i;
        least = worth;
    }
    return best;
}

muster_status recruiting_earn(skirmish *game, uint32_t side) {
    side_state *own = &game->sides[side];
    uint32_t divisor = PAY_SECONDS * ROUNDS_PER_SECOND * game->def.point_count;
    own->savings += pay_of(game, side);
    own->funds += own->savings / divisor;
    own->savings %= divisor;
    if (own->funds < most_funds(game)) return MUSTER_OK;
    own->funds = most_funds(game);
    uint32_t offer = scarcest_offer(game, side);
    if (game->offers[offer].count > room_of(game, side)) return MUSTER_OK;
    muster_error refusal;
    muster_status status = bring_in(game, side, offer, &refusal);
    own->levied += status == MUSTER_OK;
    return status == MUSTER_ERROR_NO_MEMORY ? status : MUSTER_OK;
}

void recruiting_describe(const skirmish *game, uint32_t side, side_info *info) {
    const side_state *own = &game->sides[side];
    info->funds = own->funds;
    info->income =
        (uint32_t)((uint64_t)pay_of(game, side) * 60 / ((uint64_t)PAY_SECONDS * game->def.point_count));
    info->most_funds = most_funds(game);
    info->units = army_size(game, side);
    info->room = room_of(game, side);
    info->bought = own->bought;
    info->levied = own->levied;
}

const company_offer *skirmish_offers(const skirmish *game, uint32_t *count) {
    *count = game->def.recruit_count;
    return game->offers;
}
