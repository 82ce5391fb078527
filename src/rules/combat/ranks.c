// A formation's choice: to march on, to advance on the enemy, to stand and fight, or to break ranks.
#include "rules/combat/conduct.h"
#include "rules/combat/duties.h"
#include "rules/combat/errands.h"
#include "rules/combat/sight.h"

enum {
    CALM_TICKS = SECOND / 2,       // with no enemy in sight, before it forms again
    LULL_TICKS = SECOND / 2,       // with nobody fighting, before it advances again
    AIMING_TICKS = 3 * SECOND / 2, // between the orders of an advance
    BAITED_TICKS = 6 * SECOND,     // that it marches on after an enemy who ran from it
};

#define CONTACT_RADII 3.0F // past its reach, at which the front rank halts
#define SLACK_RADII 4.0F   // a second, by which members may go farther while too few have work
#define BUSY_SHARE 0.3F    // of the members is enough at work,
#define BUSY_RANKS 2.0F    // or this many ranks of a square
#define REAIM_SHARE 0.25F  // of the way, that an attack's target may move before the order is given again

// What the members of one kind, with melee weapons or with missiles, have in sight.
typedef struct arm {
    uint32_t members, sighters, busy;
    float least_gap, gap_sum; // to where they could strike
} arm;

typedef struct roll_call {
    uint32_t members, in_slot, on_the_way, off_order, sighters;
    arm melee, shooters;
    muster_vec middle, enemy, enemy_stride; // means
    float radius, speed, sight;             // the largest, the least and the largest
    const fighter *hunter;                  // the member with the longest reach
    ranks_phase told;                       // what all are to be told, or RANKS_PHASE_COUNT
} roll_call;

static void count_fighting(const battle *fight, roll_call *roll, const fighter *unit) {
    const fighter_type *type = type_of(fight, unit);
    const fighter *enemy = fighter_of(fight, unit->enemy);
    arm *kind = is_shooter(type) ? &roll->shooters : &roll->melee;
    kind->members++;
    roll->sight = greater(roll->sight, type->def.sight);
    if (!roll->hunter || type->def.weapon.reach > weapon_of(fight, roll->hunter)->reach) roll->hunter = unit;
    if (!enemy) return;
    float gap = gap_between(fight, unit, enemy) - type->def.weapon.reach, share = 1 / (float)++roll->sighters;
    kind->least_gap = kind->sighters++ ? lesser(kind->least_gap, gap) : gap;
    kind->gap_sum += gap;
    kind->busy += gap <= TOUCH || is_chasing(unit);
    roll->enemy = vec_between(roll->enemy, enemy->at, share);
    roll->enemy_stride = vec_between(roll->enemy_stride, enemy->stride, share);
}

static void count_member(const battle *fight, roll_call *roll, const fighter *unit) {
    const fighter_type *type = type_of(fight, unit);
    roll->speed = roll->members ? lesser(roll->speed, type->speed) : type->speed;
    roll->radius = greater(roll->radius, type->radius);
    roll->middle = vec_between(roll->middle, unit->at, 1 / (float)++roll->members);
    roll->in_slot += unit->has_slot;
    roll->on_the_way += leg_at(fight, unit->first_leg)->state != LEG_ARRIVED;
    roll->off_order += !leg_at(fight, unit->first_leg)->carrier;
    if (has_weapon(fight, unit)) count_fighting(fight, roll, unit);
}

// Those with melee weapons lead, if they see anybody that they can fight.
static const arm *leading_arm(const roll_call *roll) {
    return roll->melee.sighters ? &roll->melee : &roll->shooters;
}

// How far it has to go to fight: until the first can strike, or until most can shoot.
static float gap_to_fight(const roll_call *roll) {
    if (roll->melee.sighters) return roll->melee.least_gap - CONTACT_RADII * roll->radius;
    return roll->shooters.gap_sum / (float)roll->shooters.sighters;
}

// In units a second.
static float closing_speed(const roll_call *roll) {
    return vec_dot(roll->enemy_stride, vec_toward(roll->enemy, roll->middle)) * SECOND;
}

static void enter(const battle *fight, duty *order, roll_call *roll, ranks_phase phase) {
    ranks *ranked = &order->ranks;
    ranked->phase = roll->told = phase;
    ranked->phase_tick = ranked->busy_tick = fight->now;
    ranked->slack = 0;
    ranked->is_balked &= phase == RANKS_MARCH;
}

// The world's formations go round bodies, so it is sent to just short of where the two will meet. Ranks are
// no use for getting round a wall.
static void advance(const battle *fight, duty *order, roll_call *roll) {
    muster_vec way = vec_toward(roll->middle, roll->enemy);
    float gap = gap_to_fight(roll), share = roll->speed / (roll->speed + greater(closing_speed(roll), 0));
    order->ranks.gap = vec_distance(roll->middle, roll->enemy);
    order->ranks.aim = vec_advance(roll->middle, way, share * gap + roll->radius);
    order->ranks.facing = vec_turns(way) * 360;
    muster_hit hit;
    bool is_open = !order->ranks.is_balked &&
                   muster_cast_ray(fight->world, (muster_type_id){roll->hunter->type}, roll->middle,
                                   order->ranks.aim, &hit) == MUSTER_OK &&
                   (!hit.hit || hit.distance <= 0);
    enter(fight, order, roll, is_open ? RANKS_ADVANCE : RANKS_LOOSE);
}

static void meet_enemy(const battle *fight, duty *order, roll_call *roll) {
    bool is_formed = 2 * roll->in_slot >= roll->members,
         marches = roll->on_the_way && duty_fights_on_the_way(order);
    if (gap_to_fight(roll) <= 0 || !marches)
        enter(fight, order, roll, is_formed ? RANKS_STAND : RANKS_LOOSE);
    else if (order->ranks.phase == RANKS_MARCH && fight->now >= order->ranks.shy_until)
        advance(fight, order, roll);
}

static void review_advance(const battle *fight, duty *order, roll_call *roll) {
    ranks *ranked = &order->ranks;
    if (gap_to_fight(roll) <= 0) {
        meet_enemy(fight, order, roll);
    } else if (fight->now < ranked->phase_tick + AIMING_TICKS) {
        return;
    } else if (vec_distance(roll->middle, roll->enemy) < ranked->gap - roll->radius) {
        advance(fight, order, roll);
    } else if (closing_speed(roll) < -roll->speed / 2 && !duty_is_attack(order)) {
        ranked->shy_until = fight->now + BAITED_TICKS;
        enter(fight, order, roll, RANKS_MARCH);
    } else {
        enter(fight, order, roll, RANKS_LOOSE);
    }
}

// Ranks are kept while they give enough of the members work, or while the enemy is coming to them.
static void review_stand(const battle *fight, duty *order, roll_call *roll) {
    ranks *ranked = &order->ranks;
    const arm *lead = leading_arm(roll);
    float members = (float)lead->members, enough = lesser(BUSY_SHARE * members, BUSY_RANKS * sqrtf(members));
    if (lead->busy) ranked->busy_tick = fight->now;
    if ((float)lead->busy >= enough || closing_speed(roll) > roll->speed / 4) return;
    ranked->slack += SLACK_RADII * roll->radius * REVIEW_TICKS / SECOND;
    if (fight->now >= ranked->busy_tick + LULL_TICKS && roll->on_the_way && duty_fights_on_the_way(order) &&
        gap_to_fight(roll) > AT_HAND_RADII * roll->radius)
        advance(fight, order, roll);
    else if (ranked->slack > roll->sight)
        enter(fight, order, roll, RANKS_LOOSE);
}

static const fighter *nearest_quarry(const battle *fight, const duty *attack, const roll_call *roll) {
    const fighter *nearest = NULL;
    float least = INFINITY;
    for (uint32_t row = 0; roll->hunter && row < fight->fighters.count; row++) {
        const fighter *other = &fight->fighters.at[row];
        float away = vec_distance(other->at, roll->middle);
        if (away >= least || !sight_can_hurt(fight, roll->hunter, other) || !duty_names(attack, other))
            continue;
        least = away;
        nearest = other;
    }
    return nearest;
}

// An attack marches on its nearest target. With the last one it becomes an attack-move to where it stands.
static void follow_quarry(const battle *fight, duty *attack, roll_call *roll) {
    const fighter *quarry = nearest_quarry(fight, attack, roll);
    muster_vec to = quarry ? quarry->at : roll->middle;
    if (quarry && attack->ranks.phase == RANKS_MARCH && attack->carrier != attack->serial &&
        !roll->off_order &&
        vec_distance(to, attack->terms.to) <= REAIM_SHARE * vec_distance(to, roll->middle))
        return;
    attack->terms.to = to;
    if (!quarry) attack->terms.verb = MUSTER_DO_MOVE;
    if (attack->ranks.phase == RANKS_MARCH) roll->told = RANKS_MARCH;
}

static void review(const battle *fight, duty *order, roll_call *roll) {
    ranks *ranked = &order->ranks;
    if (duty_is_attack(order)) follow_quarry(fight, order, roll);
    bool hunts = ranked->phase == RANKS_LOOSE && duty_is_attack(order) &&
                 vec_distance(order->terms.to, roll->middle) < 2 * roll->sight;
    if (roll->sighters || hunts) ranked->seen_tick = fight->now;
    if (!roll->sighters) {
        ranked->is_balked &= fight->now < ranked->seen_tick + BAITED_TICKS;
        if (ranked->phase == RANKS_MARCH || fight->now < ranked->seen_tick + CALM_TICKS) return;
        ranked->is_balked = ranked->phase == RANKS_ADVANCE;
        ranked->phase = RANKS_MARCH;
        if (roll->off_order || order->carrier != order->serial) enter(fight, order, roll, RANKS_MARCH);
    } else if (ranked->phase == RANKS_MARCH) {
        meet_enemy(fight, order, roll);
    } else if (ranked->phase == RANKS_ADVANCE) {
        review_advance(fight, order, roll);
    } else if (ranked->phase == RANKS_STAND) {
        review_stand(fight, order, roll);
    }
}

static void tell_member(battle *fight, fighter *unit, const duty *order, ranks_phase told) {
    if (told == RANKS_MARCH) {
        unit->awaits_order = true;
        fight->resume_tick = fight->now;
    } else if (told == RANKS_ADVANCE) {
        errands_wish(fight, unit, ERRAND_ADVANCE, order->serial);
    } else if (told == RANKS_STAND && !duties_are_done(fight, unit)) {
        unit->post = unit->at;
        errands_wish(fight, unit, ERRAND_HALT, 0);
    }
    unit->looks_now |= told == RANKS_STAND || told == RANKS_LOOSE;
}

// The roll call of its formation, or NULL if it is in none.
static roll_call *roll_of(const battle *fight, const fighter *unit) {
    const duty *order = duty_of(fight, unit);
    return order && order->is_formed ? &fight->rolls.at[order - fight->duties.at] : NULL;
}

static bool has_formations(const battle *fight) {
    for (uint32_t i = 0; i < fight->duties.count; i++)
        if (fight->duties.at[i].is_formed) return true;
    return false;
}

void conduct_formations(battle *fight) {
    if (fight->now % REVIEW_TICKS >= BEAT_TICKS || !has_formations(fight)) return;
    if (!list_reserve(&fight->rolls, fight->duties.count)) {
        fight->lacks_memory = true;
        return;
    }
    bool has_news = false;
    for (uint32_t i = 0; i < fight->duties.count; i++)
        fight->rolls.at[i] = (roll_call){.told = RANKS_PHASE_COUNT};
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        roll_call *roll = roll_of(fight, &fight->fighters.at[row]);
        if (roll) count_member(fight, roll, &fight->fighters.at[row]);
    }
    for (uint32_t i = 0; i < fight->duties.count; i++) {
        if (fight->rolls.at[i].members)
            review(fight, &fight->duties.at[i], &fight->rolls.at[i]);
        else
            fight->duties.at[i].ranks.phase = RANKS_MARCH;
        has_news |= fight->rolls.at[i].told != RANKS_PHASE_COUNT;
    }
    for (uint32_t row = 0; has_news && row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        const roll_call *roll = roll_of(fight, unit);
        if (roll) tell_member(fight, unit, duty_of(fight, unit), roll->told);
    }
}
