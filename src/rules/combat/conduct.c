// Each unit's choice, a few times a second: whom to fight, how far to go for it, and when to go back.
#include "rules/combat/conduct.h"

#include "rules/combat/duties.h"
#include "rules/combat/errands.h"
#include "rules/combat/sight.h"

#define BRAKING_TICKS 3.0F // of its speed, by which it turns back before the end of its leash
#define FORMED_RADII 3.0F  // from its slot on the march
#define SWITCH_RADII 3.0F  // that another enemy has to be nearer, to be worth a new order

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
    return most_of(type->def.sight - BRAKING_TICKS * type->speed / SECOND, TOUCH);
}

static float at_hand(const fighter_type *type) {
    return type->def.weapon.reach + AT_HAND_RADII * type->radius;
}

static bool has_strayed(const battle *fight, const fighter *unit) {
    muster_vec away = plane_subtract(unit->at, unit->post);
    float leash = leash_of(type_of(fight, unit));
    return is_chasing(unit) && plane_dot(away, away) > leash * leash && plane_dot(away, unit->stride) > 0;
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
                     plane_distance(slot.at, unit->at) <= FORMED_RADII * self->type->radius;
    if (!unit->has_slot) return;
    unit->front = formation.layout.serial == MUSTER_LAYOUT_CIRCLE ? plane_direction(formation.anchor, slot.at)
                                                                  : plane_heading(formation.heading / 360);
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
    bool is_fighting = enemy && enemy->hurt_tick && self->fight->now - enemy->hurt_tick < 2 * SECOND &&
                       plane_dot(enemy->stride, plane_subtract(enemy->at, unit->at)) <= 0;
    bool gains = self->order->terms.verb == MUSTER_DO_MOVE && !self->order->line.count &&
                 plane_distance(unit->at, goal) < plane_distance(unit->post, goal);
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
    bool is_shy = self->fight->now < unit->shy_until;
    return (look){.range = is_shy ? least_of(at_hand(self->type), sight) : sight,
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

static void chase(const thinker *self, sighting found) {
    fighter *unit = self->unit;
    unit->task = TASK_CLOSING;
    unit->awaits_order = false;
    if (is_chasing(unit) && self->body.order.serial) {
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

static void break_off(const thinker *self) {
    self->unit->enemy = (muster_unit_id){0};
    self->unit->shy_until = self->fight->now + SHY_TICKS;
    go_back(self);
}

// ---- Its conduct, by its order ------------------------------------------------------------------------

static void fight_freely(const thinker *self) {
    battle *fight = self->fight;
    fighter *unit = self->unit;
    const fighter *last = fighter_of(fight, unit->enemy);
    bool chases = is_chasing(unit) && !unit->awaits_order;
    if (chases && !self->is_guard) drag_post(self, last);
    if (has_strayed(fight, unit)) {
        break_off(self);
        return;
    }
    sighting found = choose_enemy(self, look_around(self));
    if (found.enemy) {
        chase(self, found);
    } else if (chases && last && !sight_is_within_leash(fight, unit, last, leash_of(self->type))) {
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
        choose_enemy(self, (look){.range = most_of(reach, at_hand(self->type)), .quarry = self->order}).enemy;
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
    bool is_balked = is_hunting && !can_strike && (self->body.in_reach || unit->errand == ERRAND_STALK);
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
    look wanted = look_around(self);
    sighting found = choose_enemy(self, wanted);
    if (duty_is_attack(self->order) && found.enemy &&
        gap_between(fight, unit, found.enemy) > at_hand(self->type)) {
        wanted.quarry = self->order;
        found = choose_enemy(self, wanted);
    }
    if (ranked->phase != RANKS_STAND) return;
    float step = AT_HAND_RADII * self->type->radius;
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
        choose_enemy(&self, (look){.range = most_of(self.type->def.sight, at_hand(self.type))});
    else if (keeps_ranks)
        fight_in_ranks(&self);
    else if (self.order && duty_is_attack(self.order))
        attack(&self);
    else
        fight_freely(&self);
}

void conduct_fighters(battle *fight) {
    uint32_t turn = fight->now % THINK_TICKS;
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        bool is_due = unit->looks_now || unit->id.serial / THINK_BATCH % THINK_TICKS == turn ||
                      (!unit->awaits_order && has_strayed(fight, unit));
        if (is_due && (unit->first_leg || has_weapon(fight, unit))) think(fight, unit);
    }
}
