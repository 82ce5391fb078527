// Who strikes whom on this tick, how hard, and who falls.
#include "rules/combat/blows.h"

#include "rules/combat/duties.h"
#include "rules/combat/fighters.h"
#include "rules/combat/grid.h"
#include "rules/combat/sight.h"

#include <string.h>

enum {
    FALLEN_KEPT = 4096,
    RETRY_TICKS = SECOND / 6, // for a shooter that found nobody worth a shot
};

#define LONGEST_WAIT 1e6F // seconds

static uint32_t ticks_of(float seconds) {
    return (uint32_t)greater(lesser(seconds, LONGEST_WAIT) * SECOND + 0.5F, 1);
}

// ---- How hard -----------------------------------------------------------------------------------------

static bool is_charging(const battle *fight, const fighter *unit) {
    return fight->now < unit->charges_until;
}

static void gather_speed(const battle *fight, fighter *unit) {
    const fighter_type *type = type_of(fight, unit);
    float stride = vec_length(unit->stride), top = type->speed / SECOND;
    // A body that is thrown or teleported is not charging.
    unit->run =
        stride >= CHARGE_SPEED * top && stride < 2 * top ? unit->run + stride * (float)fight->elapsed : 0;
    if (unit->run >= RUN_UP_RADII * type->radius) unit->charges_until = fight->now + CHARGE_TICKS;
}

// One that fights faces its enemy, even if it holds and the world does not turn it.
static muster_vec facing_of(const battle *fight, const fighter *unit) {
    const fighter *enemy = fighter_of(fight, unit->enemy);
    muster_unit_info body = {0};
    if (enemy && (unit->is_holding || has_in_reach(fight, unit, enemy)))
        return vec_toward(unit->at, enemy->at);
    (void)muster_unit_read(fight->world, unit->id, &body);
    return vec_from_turns(body.heading / 360);
}

static bool faces(const battle *fight, const fighter *unit, const fighter *other) {
    return vec_dot(facing_of(fight, unit), vec_toward(unit->at, other->at)) >= FRONT_COSINE;
}

// A shield covers the formation's front, and a flank that its bearer has turned to. It never covers the rear.
static bool is_shielded_from(const battle *fight, const fighter *victim, muster_vec from) {
    if (type_of(fight, victim)->def.shield <= 0 || !is_in_slot(fight, victim)) return false;
    muster_vec way = vec_toward(victim->at, from);
    float cosine = vec_dot(victim->front, way);
    return cosine >= FRONT_COSINE ||
           (cosine >= REAR_COSINE && vec_dot(facing_of(fight, victim), way) >= FRONT_COSINE);
}

static float after_defences(const battle *fight, const fighter *victim, float damage, bool is_shielded) {
    const combat_def *def = &type_of(fight, victim)->def;
    if (is_shielded) damage *= 1 - def->shield;
    return greater(damage - def->armour, LEAST_BLOW * damage);
}

// Without bonuses, so that nobody is taken for dead who will live.
static float least_damage(const battle *fight, const weapon_def *weapon, const fighter *victim,
                          muster_vec from) {
    return after_defences(fight, victim, weapon->damage, is_shielded_from(fight, victim, from));
}

static uint32_t clash_bonuses(const battle *fight, const fighter *unit, const fighter *victim) {
    bool is_met =
        is_charging(fight, unit) && weapon_of(fight, victim)->brace > 0 && faces(fight, victim, unit);
    bool braces =
        is_charging(fight, victim) && weapon_of(fight, unit)->brace > 0 && faces(fight, unit, victim);
    return (is_charging(fight, unit) && !is_met ? BLOW_CHARGE : 0) | (braces ? BLOW_BRACE : 0);
}

// It adds to the bonuses that the blow has.
static void rate(const battle *fight, const weapon_def *weapon, muster_vec from, blow *struck) {
    const fighter *victim = fighter_of(fight, struck->to);
    if (is_shielded_from(fight, victim, from)) {
        struck->bonuses |= BLOW_SHIELDED;
    } else if (weapon->flank > 0) {
        muster_vec way = vec_toward(victim->at, from);
        // One in the ranks may turn round, but its formation does not.
        bool is_behind_ranks = is_in_slot(fight, victim) && vec_dot(victim->front, way) < REAR_COSINE;
        float cosine = is_behind_ranks ? -1 : vec_dot(facing_of(fight, victim), way);
        struck->bonuses |= cosine < REAR_COSINE ? BLOW_REAR : cosine < FRONT_COSINE ? BLOW_FLANK : 0;
    }
    uint32_t bonuses = struck->bonuses;
    float share = 1 + (bonuses & BLOW_CHARGE ? weapon->charge : 0) +
                  (bonuses & BLOW_BRACE ? weapon->brace : 0) + (bonuses & BLOW_FLANK ? weapon->flank : 0) +
                  (bonuses & BLOW_REAR ? 2 * weapon->flank : 0);
    struck->damage = after_defences(fight, victim, share * weapon->damage, bonuses & BLOW_SHIELDED);
}

// ---- Missiles -----------------------------------------------------------------------------------------

typedef struct burst {
    grid_search search;
    battle *fight;
    const weapon_def *weapon;
} burst;

static void meet_in_burst(grid_search *search, const grid_body *body, float distance) {
    const burst *blast = (const burst *)search;
    battle *fight = blast->fight;
    const fighter *victim = &fight->fighters.at[body->row];
    if (victim->health <= 0 || !sight_hits_layer(blast->weapon, type_of(fight, victim)->layer)) return;
    float share = 1 - (1 - RIM_SPLASH) * greater(distance, 0) / blast->weapon->splash;
    battle_push(fight, &fight->blows,
                (blow){.to = victim->id,
                       .at = victim->at,
                       .is_missile = true,
                       .damage = after_defences(fight, victim, share * blast->weapon->damage, false)});
}

static void land(battle *fight, const missile *shot) {
    const weapon_def *weapon = &fight->types.at[shot->type.serial].def.weapon;
    const fighter *victim = fighter_of(fight, shot->target);
    if (weapon->splash > 0) {
        burst blast = {{shot->to, weapon->splash, GRID_NOBODY, meet_in_burst}, fight, weapon};
        grid_refresh(fight);
        grid_search_run(&fight->grid, &blast.search);
        battle_push(fight, &fight->impacts, *shot);
    } else if (victim && victim->health > 0) {
        blow struck = {.to = victim->id, .at = victim->at, .is_missile = true};
        rate(fight, weapon, shot->from, &struck);
        battle_push(fight, &fight->blows, struck);
    }
}

// One with a splash flies to a spot, and can be dodged. Any other follows its target.
static void follow_missiles(battle *fight) {
    for (uint32_t i = 0; i < fight->missiles.count; i++) {
        missile *shot = &fight->missiles.at[i];
        const weapon_def *weapon = &fight->types.at[shot->type.serial].def.weapon;
        fighter *victim = fighter_of(fight, shot->target);
        if (!victim) continue;
        if (weapon->splash <= 0) shot->to = victim->at;
        victim->doom += least_damage(fight, weapon, victim, shot->from);
    }
}

static void land_missiles(battle *fight) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fight->impacts.count; i++)
        if (fight->impacts.at[i].landing_tick + SECOND > fight->now)
            fight->impacts.at[kept++] = fight->impacts.at[i];
    fight->impacts.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < fight->missiles.count; i++) {
        if (fight->missiles.at[i].landing_tick <= fight->now)
            land(fight, &fight->missiles.at[i]);
        else
            fight->missiles.at[kept++] = fight->missiles.at[i];
    }
    fight->missiles.count = kept;
}

static void shoot(battle *fight, const fighter *unit, const fighter *victim) {
    const weapon_def *weapon = weapon_of(fight, unit);
    muster_vec to = weapon->splash > 0 ? sight_aim(fight, unit, victim) : victim->at;
    uint32_t flight =
        weapon->missile_speed > 0 ? ticks_of(vec_distance(unit->at, victim->at) / weapon->missile_speed) : 0;
    battle_push(
        fight, &fight->missiles,
        (missile){unit->at, to, fight->now, fight->now + flight, {unit->type}, unit->team, victim->id});
}

// ---- Who strikes whom ---------------------------------------------------------------------------------

static fighter *choose_victim(battle *fight, const fighter *unit, fighter *enemy) {
    const duty *order = duty_of(fight, unit);
    look wanted = {.range = weapon_of(fight, unit)->reach + TOUCH, .is_for_blow = true};
    if (order && duty_is_attack(order) && duty_names(order, enemy)) wanted.quarry = order;
    if (weapon_of(fight, unit)->splash > 0) grid_refresh(fight);
    if (sight_accepts(fight, unit, wanted, enemy)) return enemy;
    grid_refresh(fight);
    return sight_find(fight, unit, wanted).enemy;
}

static void strike(battle *fight, fighter *unit, fighter *enemy) {
    const weapon_def *weapon = weapon_of(fight, unit);
    bool shoots = weapon->missile_speed > 0 || weapon->splash > 0;
    fighter *victim = choose_victim(fight, unit, enemy);
    // A blow that only had to wait for this round does not put off the next.
    uint32_t due = victim && fight->now - unit->ready_tick < fight->elapsed ? unit->ready_tick : fight->now;
    unit->ready_tick = due + (victim ? ticks_of(weapon->cooldown) : shoots ? RETRY_TICKS : 1);
    if (!victim) return;
    unit->enemy = victim->id;
    unit->struck_tick = fight->now;
    unit->struck_at = victim->at;
    victim->doom += least_damage(fight, weapon, victim, unit->at);
    if (shoots)
        shoot(fight, unit, victim);
    else
        battle_push(fight, &fight->blows, (blow){.from = unit->id, .to = victim->id, .at = victim->at});
}

static void choose_blows(battle *fight) {
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        if (weapon_of(fight, unit)->charge > 0) gather_speed(fight, unit);
        if (!unit->enemy.serial) continue;
        fighter *enemy = fighter_of(fight, unit->enemy);
        // Those who only closed on it will look again soon enough.
        unit->looks_now |= !enemy && unit->struck_tick && fight->now <= unit->ready_tick;
        if (fight->now >= unit->ready_tick && has_in_reach(fight, unit, enemy)) strike(fight, unit, enemy);
    }
}

// ---- Wounds -------------------------------------------------------------------------------------------

static void wound(battle *fight, const blow *struck) {
    fighter *victim = fighter_of(fight, struck->to), *unit = fighter_of(fight, struck->from);
    if (!victim) return;
    if (unit) {
        unit->struck_bonuses = struck->bonuses;
        unit->charges_until = 0;
        unit->run = 0;
    }
    fight->blow_tick = victim->hurt_tick = fight->now;
    victim->hurt_bonuses = struck->bonuses;
    if (victim->health <= 0) return;
    fighters_set_health(fight, victim, greater(victim->health - struck->damage, 0));
    if (victim->health <= 0) battle_push(fight, &fight->members, victim->id);
}

// They are listed as the members.
static void bury_the_dead(battle *fight) {
    if (!fight->members.count) return;
    if (fight->fallen.count >= FALLEN_KEPT) {
        memmove(fight->fallen.at, fight->fallen.at + fight->fallen.count - FALLEN_KEPT / 2,
                FALLEN_KEPT / 2 * sizeof(fallen_unit));
        fight->fallen.count = FALLEN_KEPT / 2;
    }
    uint32_t before = fight->fallen.count;
    for (uint32_t i = 0; i < fight->members.count; i++) {
        fighter *unit = fighter_of(fight, fight->members.at[i]);
        battle_push(fight, &fight->fallen,
                    (fallen_unit){unit->id, {unit->type}, unit->team, unit->tag, fight->now, unit->at});
        fighters_tally(fight, unit->team)->lost++;
        fighters_discharge(fight, unit);
    }
    fight->deaths = fight->fallen.count - before;
    muster_command remove = {
        .verb = MUSTER_DO_REMOVE, .units = fight->members.at, .unit_count = fight->members.count};
    fight->lacks_memory |= muster_apply(fight->world, &remove, NULL, NULL) != MUSTER_OK;
}

void blows_exchange(battle *fight) {
    fight->members.count = 0;
    follow_missiles(fight);
    choose_blows(fight);
    for (uint32_t i = 0; i < fight->blows.count; i++) {
        blow *struck = &fight->blows.at[i];
        const fighter *unit = fighter_of(fight, struck->from);
        struck->bonuses = clash_bonuses(fight, unit, fighter_of(fight, struck->to));
        rate(fight, weapon_of(fight, unit), unit->at, struck);
    }
    land_missiles(fight);
    for (uint32_t i = 0; i < fight->blows.count; i++) wound(fight, &fight->blows.at[i]);
    bury_the_dead(fight);
}

const missile *battle_missiles(const battle *fight, uint32_t *count) {
    *count = fight->missiles.count;
    return fight->missiles.at;
}

const missile *battle_impacts(const battle *fight, uint32_t *count) {
    *count = fight->impacts.count;
    return fight->impacts.at;
}

const blow *battle_blows(const battle *fight, uint32_t *count) {
    *count = fight->blows.count;
    return fight->blows.at;
}

const fallen_unit *battle_deaths(const battle *fight, uint32_t *count) {
    *count = fight->deaths;
    return fight->deaths ? fight->fallen.at + fight->fallen.count - fight->deaths : NULL;
}

const fallen_unit *battle_fallen(const battle *fight, uint32_t *count) {
    *count = fight->fallen.count;
    return fight->fallen.at;
}
