// Lanchester's square law, over a table of the harm that each kind does to each other.
#include "rules/opponent/forces.h"

#include <math.h>

#define LEAST_DAMAGE_SHARE 0.1F // armour never stops a whole blow
#define OPENING_BLOW_SHARE 0.3F // of a fight's blows, those that a charge or a brace adds to
#define FIGHT_SECONDS 10.0F     // that a fight lasts once both sides strike
#define SPLASH_CROWDING 0.08F   // the share of the ground in a splash that enemies cover
#define SHOOTERS_SHARE 1.25F    // all of them can strike, and not only the front rank
#define SHOOTING_REACH 60.0F    // a weapon that reaches farther is used from behind the front

static float blow_damage(const unit_kind *from, const unit_kind *to) {
    const weapon_def *weapon = &from->figures.weapon, *answer = &to->figures.weapon;
    float bonus = (answer->brace > 0 ? 0 : weapon->charge) + (answer->charge > 0 ? weapon->brace : 0);
    float damage = weapon->damage * (1 + OPENING_BLOW_SHARE * bonus);
    return fmaxf(damage - to->figures.armour, LEAST_DAMAGE_SHARE * damage);
}

static float harm_of(const unit_kind *from, const unit_kind *to) {
    const weapon_def *weapon = &from->figures.weapon;
    bool can_hit = weapon->layers == 0 || (to->layer < 32 && (weapon->layers >> to->layer & 1U));
    if (!can_hit || weapon->cooldown <= 0) return 0;
    float bodies_across = weapon->splash / to->radius;
    float victims = 1 + SPLASH_CROWDING * bodies_across * bodies_across;
    // The longer weapon strikes alone while the other closes in.
    float lead = fmaxf(0, weapon->reach - to->figures.weapon.reach - 2 * weapon->least_reach);
    float free_seconds = fminf(lead / fmaxf(to->speed, 1), FIGHT_SECONDS);
    float damage = fminf(blow_damage(from, to), to->figures.health) * (from->shoots ? SHOOTERS_SHARE : 1);
    return damage * victims / weapon->cooldown * (1 + 2 * free_seconds / FIGHT_SECONDS);
}

static unit_kind kind_of(const skirmish_view *view, muster_type_id type) {
    muster_type_def body = muster_type_def_default();
    muster_type_read(view->ground, type, &body);
    unit_kind kind = {.type = type,
                      .figures = *battle_type(view->figures, type),
                      .speed = fmaxf(body.speed, 1),
                      .radius = body.radius,
                      .cost = 1,
                      .layer = body.layer};
    kind.shoots = kind.figures.weapon.reach > SHOOTING_REACH;
    // One that is not on offer is priced like the first that is.
    for (uint32_t i = 0; i < view->offer_count; i++) {
        const company_offer *offer = &view->offers[i];
        if (i == 0 || offer->type.serial == type.serial)
            kind.cost = (float)offer->price / (float)offer->count;
    }
    return kind;
}

uint32_t kinds_index(kind_table *table, const skirmish_view *view, muster_type_id type) {
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->kinds[i].type.serial == type.serial) return i;
    }
    if (table->count == MOST_KINDS) return MOST_KINDS - 1;
    uint32_t added = table->count++;
    table->kinds[added] = kind_of(view, type);
    for (uint32_t i = 0; i <= added; i++) {
        table->harm[added][i] = harm_of(&table->kinds[added], &table->kinds[i]);
        table->harm[i][added] = harm_of(&table->kinds[i], &table->kinds[added]);
    }
    return added;
}

void kinds_begin(kind_table *table, const skirmish_view *view) {
    table->count = 0;
    for (uint32_t i = 0; i < view->offer_count; i++) kinds_index(table, view, view->offers[i].type);
}

void force_add_units(force *sum, uint32_t kind, float count, float health_each) {
    sum->count[kind] += count;
    sum->health[kind] += count * health_each;
}

void force_add(force *sum, const force *more, float share) {
    for (uint32_t i = 0; i < MOST_KINDS; i++) {
        sum->count[i] += share * more->count[i];
        sum->health[i] += share * more->health[i];
    }
}

static float total(const float *values) {
    float sum = 0;
    for (uint32_t i = 0; i < MOST_KINDS; i++) sum += values[i];
    return sum;
}

float force_count(const force *units) {
    return total(units->count);
}

float force_cost(const kind_table *table, const force *units) {
    float cost = 0;
    for (uint32_t i = 0; i < table->count; i++) cost += units->count[i] * table->kinds[i].cost;
    return cost;
}

// Its harm a second, spread over the enemy by health, times the health that it can lose meanwhile.
static float fighting_power(const kind_table *table, const force *ours, const force *theirs) {
    float harm = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        for (uint32_t k = 0; k < table->count; k++)
            harm += ours->count[i] * table->harm[i][k] * theirs->health[k];
    }
    return harm / total(theirs->health) * total(ours->health);
}

float force_odds(const kind_table *table, const force *ours, const force *theirs) {
    if (total(theirs->health) <= 0) return BEST_ODDS;
    if (total(ours->health) <= 0) return 1 / BEST_ODDS;
    float own = fighting_power(table, ours, theirs), other = fighting_power(table, theirs, ours);
    if (other <= 0) return BEST_ODDS;
    return fminf(fmaxf(sqrtf(own / other), 1 / BEST_ODDS), BEST_ODDS);
}
