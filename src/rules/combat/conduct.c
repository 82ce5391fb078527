// Each unit's choice, a few times a second: whom to fight, how far to go for it, and when to go back.
#include "rules/combat/conduct.h"

#include "rules/combat/duties.h"
#include "rules/combat/errands.h"
#include "rules/combat/sight.h"

#define BRAKING_TICKS (BEAT_TICKS + 1.0F) // of its speed, by which it turns back before the end of its leash
#define FORMED_RADII 3.0F                 // from its slot on the march
#define COMING_SPEED 0.5F                 // of its top speed, toward a guard
#define MEETING_RADII 3.0F                // past its reach, from which a guard steps out to meet such a one
#define SWITCH_RADII 3.0F                 // that another enemy has to be nearer, to be worth a new order

// A unit as it makes up its mind.
typedef struct thinker {
    battle *fight;
    fighter *unit;
    const fighter_type *type;
    duty *order; // or NULL
    muster_unit_info body;
    bool is_at_rest, is_guard;
} thinker;

static float leash_of(const fighter_type *type) {
    return greater(type->def.sight - BRAKING_TICKS * type->speed / SECOND, TOUCH);
}

static float at_hand(const fighter_type *type) {
    return type->def.weapon.reach + AT_HAND_RADII * type->radius;
}

static bool has_strayed(const battle *fight, const fighter *unit) {
    muster_vec away = vec_subtract(unit->at, unit->post);
    float leash = leash_of(type_of(fight, unit));
    return is_chasing(unit) && vec_dot(away, away) > leash * leash && vec_dot(away, unit->stride) > 0;
}

// ---- Its place ----------------------------------------------------------------------------------------

static void note_slot(const thinker *self) {
    fighter *unit = self->unit;
    const muster_world *world = self->fight->world;
    muster_formation_info formation;
    muster_slot_info slot;
    unit->has_slot = muster_formation_read(world, self->body.order, &formation) == MUSTER_OK &&
                     formation.state != MUSTER_FORMATION_RELEASED &&
                     muster_slot_read(world, unit->id, &slot) == MUSTER_OK &&
                     vec_distance(slot.at, unit->at) <= FORMED_RADII * self->type->radius;
    if (!unit->has_slot) return;
    unit->front = formation.layout.serial == MUSTER_LAYOUT_CIRCLE ? vec_toward(formation.anchor, slot.at)
                                                                  : vec_from_turns(formation.heading / 360);
}

// A guard's post is where it rests. On the way somewhere, it is where the unit turns aside.
static void note_post(const thinker *self) {
    fighter *unit = self->unit;
    bool has_settled = !muster_state_is_active(self->body.state);
    if (unit->errand == ERRAND_HOME && has_settled) unit->errand = ERRAND_NONE;
    if (unit->errand != ERRAND_NONE && unit->errand != ERRAND_ADVANCE) return;
    if (self->order && self->order->is_formed && self->body.state != MUSTER_PLANNING &&
        (unit->errand == ERRAND_ADVANCE || leg_at(self->fight, unit->first_leg)->carrier))
        note_slot(self);
    else if (self->order && !self->order->is_formed)
        unit->has_slot = false;
    if (self->is_guard && !has_settled) return;
    unit->post = self->body.state == MUSTER_ARRIVED ? self->body.goal : unit->at;
    unit->post_heading = self->body.heading;
}

// The leash is against bait. A fight that goes on, or that leads toward the goal, takes the post along.
static void drag_post(const thinker *self, const fighter *enemy) {
    fighter *unit = self->unit;
    muster_vec goal = self->order->terms.to;
    bool is_fighting = enemy && is_recent(self->fight, enemy->hurt_tick) &&
                       vec_dot(enemy->stride, vec_subtract(enemy->at, unit->at)) <= 0;
    bool gains = self->order->terms.verb == MUSTER_DO_MOVE && !self->order->line.count &&
                 vec_distance(unit->at, goal) < vec_distance(unit->post, goal);
    if ((!is_fighting && !gains) || fighter_is_near_post(self->fight, unit)) return;
    unit->has_slot = false;
    unit->post = unit->at;
}

// ---- Its enemy ----------------------------------------------------------------------------------------

// It keeps an enemy that it has in reach, and otherwise takes the nearest.
static sighting choose_enemy(const thinker *self, look wanted) {
    fighter *unit = self->unit, *enemy = fighter_of(self->fight, unit->enemy);
    sighting found = {enemy, true};
    if (!has_in_reach(self->fight, unit, enemy) || !sight_accepts(self->fight, unit, wanted, enemy))
        found = sight_find(self->fight, unit, wanted);
    unit->enemy = found.enemy ? found.enemy->id : (muster_unit_id){0};
    if (found.enemy) unit->seen_tick = self->fight->now;
    return found;
}

static look look_around(const thinker *self) {
    const fighter *unit = self->unit;
    float sight = self->type->def.sight * (is_chasing(unit) ? KEPT_SIGHT : 1);
    // The wing that saw the enemy swings back as the formation wheels.
    if (unit->errand == ERRAND_ADVANCE) return (look){.range = 2 * sight, .leash = 2 * sight};
    bool is_shy = self->fight->now < unit->shy_until;
    return (look){.range = is_shy ? lesser(at_hand(self->type), sight) : sight,
                  .leash = leash_of(self->type)};
}

// The one that it was sent for is not much worse than the nearest.
static bool keeps_to_unit(const thinker *self, const fighter *nearest) {
    const battle *fight = self->fight;
    const fighter *unit = self->unit, *own = fighter_of(fight, (muster_unit_id){unit->errand_key});
    if (unit->errand != ERRAND_UNIT || !own) return false;
    return own == nearest || (muster_state_is_active(self->body.state) &&
                              gap_between(fight, unit, own) <
                                  gap_between(fight, unit, nearest) + SWITCH_RADII * self->type->radius);
}

// A shooter that stopped where it first had its enemy in reach might shut a door on its own army.
static bool presses_on(const thinker *self, const fighter *enemy) {
    battle *fight = self->fight;
    fighter *unit = self->unit;
    bool is_pressing = unit->errand == ERRAND_PRESS && self->body.order.serial;
    if (!is_shooter(self->type) || !has_in_reach(fight, unit, enemy)) return false;
    if (sight_plugs_doorway(fight, unit, enemy))
        unit->presses_until = fight->now + PRESS_TICKS;
    else if (!is_pressing || fight->now >= unit->presses_until)
        return false;
    if (!is_pressing) errands_wish(fight, unit, ERRAND_PRESS, enemy->id.serial);
    return true;
}

// With no order it steps aside for those with melee weapons. On an approach they would push it ahead of them.
static bool lets_melee_by(const thinker *self, const fighter *enemy) {
    fighter *unit = self->unit;
    if (!is_shooter(self->type) || !has_in_reach(self->fight, unit, enemy)) return false;
    // Having stepped aside it stays there, since any spot in reach will do.
    if (unit->errand == ERRAND_HALT ? self->body.state == MUSTER_YIELDING
                                    : sight_screens_melee(self->fight, unit, enemy))
        errands_wish(self->fight, unit, ERRAND_HALT, 0);
    return unit->errand == ERRAND_HALT;
}

static void chase(const thinker *self, sighting found) {
    fighter *unit = self->unit;
    unit->task = TASK_CLOSING;
    unit->awaits_order = false;
    if (presses_on(self, found.enemy) || lets_melee_by(self, found.enemy)) return;
    if (is_chasing(unit) && unit->errand != ERRAND_PRESS && self->body.order.serial) {
        bool stands_in_reach = self->is_at_rest && has_in_reach(self->fight, unit, found.enemy);
        bool goes_for_team = unit->errand == ERRAND_TEAM && unit->errand_key == found.enemy->team;
        if (stands_in_reach || (found.is_nearest && goes_for_team)) return;
        if (keeps_to_unit(self, found.enemy) && !(found.is_nearest && self->is_at_rest)) return;
    }
    if (found.is_nearest && !has_in_reach(self->fight, unit, found.enemy))
        errands_wish(self->fight, unit, ERRAND_TEAM, found.enemy->team);
    else
        errands_wish(self->fight, unit, ERRAND_UNIT, found.enemy->id.serial);
}

static void go_back(const thinker *self) {
    fighter *unit = self->unit;
    unit->task = TASK_RETURNING;
    if (!self->is_guard)
        errands_await_order(self->fight, unit);
    else if (unit->errand != ERRAND_HOME)
        errands_wish(self->fight, unit, ERRAND_HOME, unit->id.serial);
}

static bool waits_at_leash(const thinker *self, const fighter *enemy) {
    const fighter *unit = self->unit;
    return self->is_guard && unit->errand == ERRAND_HALT &&
           vec_distance(unit->at, unit->post) > leash_of(self->type) - AT_HAND_RADII * self->type->radius &&
           !sight_way_is_open(self->fight, unit, enemy);
}

// A guard that was only going round its fellows waits its turn, rather than shove its way home through them.
static void break_off(const thinker *self) {
    const fighter *enemy = fighter_of(self->fight, self->unit->enemy);
    if (self->is_guard && enemy &&
        sight_is_within_leash(self->fight, self->unit, enemy, leash_of(self->type)) &&
        !sight_way_is_open(self->fight, self->unit, enemy)) {
        errands_wish(self->fight, self->unit, ERRAND_HALT, 0);
        return;
    }
    self->unit->enemy = (muster_unit_id){0};
    self->unit->shy_until = self->fight->now + SHY_TICKS;
    go_back(self);
}

// ---- Its conduct, by its order ------------------------------------------------------------------------

// A guard keeps its ground, which may be a door, for an enemy who is coming anyway. A charge needs its run.
static bool lies_in_wait(const thinker *self, const fighter *enemy) {
    const fighter *unit = self->unit;
    float closing = vec_dot(enemy->stride, vec_toward(enemy->at, unit->at));
    float step =
        self->type->def.weapon.reach + (is_shooter(self->type) ? 0 : MEETING_RADII * self->type->radius);
    return self->is_guard && unit->errand == ERRAND_NONE && self->type->def.weapon.charge <= 0 &&
           closing > COMING_SPEED * type_of(self->fight, enemy)->speed / SECOND &&
           gap_between(self->fight, unit, enemy) > step;
}

// The rear of a deep army would otherwise look for a way round its own front, as round any wall of bodies.
static fighter *hear_fight_ahead(const thinker *self, fighter *last) {
    const battle *fight = self->fight;
    const duty *order = self->order;
    if (!order || self->is_guard || order->terms.verb != MUSTER_DO_MOVE || !duty_fights_on_the_way(order) ||
        !is_recent(fight, fight->blow_tick) || fight->now < self->unit->shy_until)
        return NULL;
    float range = lesser(EARSHOT * self->type->def.sight, LONGEST_EARSHOT);
    look wanted = {range, .leash = range,
                   .goal = order->line.count ? &order->line.at[order->line.count / 2] : &order->terms.to};
    // One that has joined a fight need not make sure of its way again while it has far to go.
    bool is_far = last && gap_between(fight, self->unit, last) > KEPT_SIGHT * self->type->def.sight;
    return is_far && is_recent(fight, last->hurt_tick) && is_chasing(self->unit) &&
                   vec_dot(last->stride, vec_subtract(last->at, self->unit->at)) <= 0
               ? last
               : sight_find(fight, self->unit, wanted).enemy;
}

static void fight_freely(const thinker *self) {
    battle *fight = self->fight;
    fighter *unit = self->unit;
    fighter *last = fighter_of(fight, unit->enemy);
    bool chases = is_chasing(unit) && !unit->awaits_order;
    if (chases && self->order && !self->is_guard) drag_post(self, last);
    if (has_strayed(fight, unit)) {
        break_off(self);
        return;
    }
    sighting found = choose_enemy(self, look_around(self));
    if (!found.enemy) found.enemy = hear_fight_ahead(self, last);
    if (found.enemy) {
        unit->enemy = found.enemy->id;
        if (!lies_in_wait(self, found.enemy) && !waits_at_leash(self, found.enemy)) chase(self, found);
    } else if (chases && last && fight->now < unit->seen_tick + MEMORY_TICKS &&
               !sight_is_within_leash(fight, unit, last, leash_of(self->type))) {
        break_off(self);
    } else if (chases && last && !self->is_at_rest && fight->now < unit->seen_tick + MEMORY_TICKS) {
        unit->enemy = last->id;
        unit->task = TASK_CLOSING;
    } else if (unit->errand != ERRAND_NONE) {
        go_back(self);
    }
}

// It goes for the targets however far they are, and turns on others only if those keep it from them.
static void attack(const thinker *self) {
    battle *fight = self->fight;
    fighter *unit = self->unit;
    float reach = self->type->def.weapon.reach + TOUCH;
    muster_unit_id last = unit->enemy;
    const fighter *quarry =
        choose_enemy(self, (look){.range = greater(reach, at_hand(self->type)), .quarry = self->order}).enemy;
    bool can_strike = has_in_reach(fight, unit, quarry), is_sent = self->body.order.serial != 0;
    bool is_hunting = is_sent && (unit->errand == ERRAND_QUARRY || unit->errand == ERRAND_STALK);
    unit->task = TASK_CLOSING;
    unit->awaits_order = false;
    if (!can_strike && (is_chasing(unit) ? fighter_of(fight, last) != NULL
                                         : is_hunting && self->is_at_rest && !self->body.in_reach)) {
        if (!is_chasing(unit)) unit->post = unit->at;
        unit->enemy = last;
        sighting other =
            choose_enemy(self, (look){.range = at_hand(self->type), .leash = leash_of(self->type)});
        if (other.enemy && !duty_names(self->order, other.enemy)) {
            chase(self, other);
            return;
        }
    }
    if (is_hunting && (can_strike ? is_shooter(self->type) && sight_plugs_doorway(fight, unit, quarry)
                                  : self->body.in_reach || unit->errand == ERRAND_STALK))
        unit->presses_until = fight->now + PRESS_TICKS;
    bool is_balked = is_hunting && fight->now < unit->presses_until;
    if (!is_balked && lets_melee_by(self, quarry)) return;
    errand wanted = is_balked ? ERRAND_STALK : ERRAND_QUARRY;
    if (!is_hunting || unit->errand != wanted || unit->errand_key != self->order->serial)
        errands_wish(fight, unit, wanted, self->order->serial);
}

// It leaves its slot only for an enemy at hand, and only if no fellow is in the way.
static void fight_in_ranks(const thinker *self) {
    battle *fight = self->fight;
    fighter *unit = self->unit;
    const ranks *ranked = &self->order->ranks;
    if (self->is_guard && has_strayed(fight, unit)) {
        break_off(self);
        return;
    }
    float step = AT_HAND_RADII * self->type->radius;
    look wanted = look_around(self);
    sighting found = choose_enemy(self, wanted);
    if (duty_is_attack(self->order) && found.enemy && gap_between(fight, unit, found.enemy) > 2 * step) {
        wanted.quarry = self->order;
        found = choose_enemy(self, wanted);
    }
    if (ranked->phase != RANKS_STAND || (found.enemy && waits_at_leash(self, found.enemy))) return;
    if (found.enemy && (has_in_reach(fight, unit, found.enemy) ||
                        (sight_is_within_leash(fight, unit, found.enemy, step + ranked->slack) &&
                         (ranked->slack > step || sight_way_is_open(fight, unit, found.enemy)))))
        chase(self, found);
    else if (is_chasing(unit))
        errands_wish(fight, unit, ERRAND_HALT, 0);
}

static bool may_fight(const thinker *self) {
    if (!has_weapon(self->fight, self->unit)) return false;
    if (self->is_at_rest || self->unit->errand != ERRAND_NONE) return true;
    return self->order && (self->is_guard || duty_fights_on_the_way(self->order));
}

static void think(battle *fight, fighter *unit) {
    thinker self = {fight, unit, .type = type_of(fight, unit)};
    if (muster_unit_read(fight->world, unit->id, &self.body) != MUSTER_OK ||
        self.body.state == MUSTER_JUMPING)
        return;
    duties_catch_up(fight, unit, self.body.order);
    unit->looks_now = false;
    self.order = duty_of(fight, unit);
    self.is_guard = duties_are_done(fight, unit);
    self.is_at_rest = !muster_state_is_active(self.body.state) || self.body.state == MUSTER_YIELDING;
    note_post(&self);
    bool keeps_ranks = self.order && self.order->is_formed && self.order->ranks.phase != RANKS_LOOSE;
    if (!may_fight(&self)) {
        unit->task = TASK_NONE;
        unit->enemy = (muster_unit_id){0};
        if (unit->errand != ERRAND_NONE && self.order && !keeps_ranks) errands_await_order(fight, unit);
        return;
    }
    unit->task = unit->is_holding  ? TASK_HOLDING
                 : self.is_at_rest ? TASK_GUARDING
                 : self.is_guard   ? TASK_RETURNING
                                   : TASK_ADVANCING;
    if (unit->is_holding)
        // Well before it is in reach, so that both get in their first blows on the same tick.
        choose_enemy(&self, (look){.range = greater(self.type->def.sight, at_hand(self.type))});
    else if (keeps_ranks)
        fight_in_ranks(&self);
    else if (self.order && duty_is_attack(self.order))
        attack(&self);
    else
        fight_freely(&self);
}

// Most of a large army only follows its front, and so looks round half as often.
static bool skips_look(const battle *fight, const fighter *unit) {
    if (unit->errand != ERRAND_TEAM || unit->awaits_order ||
        (fight->now / THINK_TICKS + unit->id.serial / THINK_BATCH) % 2)
        return false;
    const fighter *enemy = fighter_of(fight, unit->enemy);
    return enemy && gap_between(fight, unit, enemy) > 2 * at_hand(type_of(fight, unit));
}

void conduct_fighters(battle *fight) {
    uint32_t beats = THINK_TICKS / BEAT_TICKS, turn = fight->now / BEAT_TICKS % beats;
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        bool is_due = unit->looks_now ||
                      (unit->id.serial / THINK_BATCH % beats == turn && !skips_look(fight, unit)) ||
                      (!unit->awaits_order && has_strayed(fight, unit));
        if (is_due && (unit->first_leg || has_weapon(fight, unit))) think(fight, unit);
    }
}
