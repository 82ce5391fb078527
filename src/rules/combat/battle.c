// A battle's life: its types, the host's commands, and the phases of its step.
#include "rules/combat/blows.h"
#include "rules/combat/conduct.h"
#include "rules/combat/duties.h"
#include "rules/combat/errands.h"
#include "rules/combat/fighters.h"
#include "rules/combat/grid.h"

#include <string.h>

#define LARGEST_FIGURE 1e9F

muster_status battle_refuse(muster_error *error, muster_status status, const char *message) {
    if (!error) return status;
    *error = (muster_error){.status = status, .item = -1};
    strncpy(error->message, message, sizeof error->message - 1);
    return status;
}

battle *battle_create(muster_world *world) {
    battle *fight = calloc(1, sizeof *fight);
    if (fight) fight->world = world;
    return fight;
}

void battle_empty(battle *fight) {
    for (uint32_t i = 0; i < fight->types.count; i++) free(fight->types.at[i].over.at);
    for (uint32_t i = 0; i < fight->duties.count; i++) duty_free(&fight->duties.at[i]);
    void *lists[] = {fight->types.at,   fight->fighters.at, fight->row_of.at,  fight->duties.at,
                     fight->legs.at,    fight->missiles.at, fight->impacts.at, fight->fallen.at,
                     fight->teams.at,   fight->accounts.at, fight->endings.at, fight->events.at,
                     fight->blows.at,   fight->wishes.at,   fight->rolls.at,   fight->members.at,
                     fight->targets.at, fight->positions.at};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i]);
    grid_free(&fight->grid);
    *fight = (battle){.world = fight->world};
}

void battle_destroy(battle *fight) {
    if (fight) battle_empty(fight);
    free(fight);
}

// ---- Types --------------------------------------------------------------------------------------------

const char *battle_fault_of(const combat_def *def) {
    const weapon_def *weapon = &def->weapon;
    const float figures[] = {def->health,           def->armour,    def->sight,
                             weapon->least_reach,   weapon->damage, weapon->cooldown,
                             weapon->missile_speed, weapon->splash, weapon->charge,
                             weapon->brace,         weapon->flank};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        if (!(figures[i] >= 0 && figures[i] <= LARGEST_FIGURE))
            return "a type's figures must be from 0 to 1e9";
    if (!(def->shield >= 0 && def->shield <= 1)) return "`shield` must be from 0 to 1";
    if (!(weapon->reach >= 0 && weapon->reach <= MUSTER_MAX_MAP_SIDE))
        return "`reach` must be from 0 to 65536";
    if (weapon->least_reach > weapon->reach) return "`least_reach` must not be more than `reach`";
    if (weapon->missile_speed > 0 && weapon->missile_speed < 1)
        return "`missile_speed` must be 0, or at least 1";
    return weapon->over_count && !weapon->over ? "the kinds of wall in `over` are missing" : NULL;
}

// Its units keep their share of their health.
static void follow_new_figures(battle *fight, uint32_t type, float old_health) {
    float health = fight->types.at[type].def.health;
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        if (unit->type != type) continue;
        if (health != old_health)
            fighters_set_health(fight, unit, old_health > 0 ? unit->health / old_health * health : health);
        // Its errand has the old reach.
        if (is_chasing(unit)) unit->errand = ERRAND_HALT;
        unit->looks_now = true;
    }
}

muster_status battle_define(battle *fight, muster_type_id type, const combat_def *def, muster_error *error) {
    const char *fault = def ? battle_fault_of(def) : "the figures are missing";
    muster_type_def body;
    if (fault) return battle_refuse(error, MUSTER_ERROR_INVALID, fault);
    if (muster_type_read(fight->world, type, &body) != MUSTER_OK)
        return battle_refuse(error, MUSTER_ERROR_STALE_ID, "there is no such type");
    combat_def given = *def; // which may be the battle's own
    number_list over = {0};
    fighter_type *known = fighters_learn_type(fight, type);
    if (!known || !list_reserve(&over, given.weapon.over_count))
        return battle_refuse(error, MUSTER_ERROR_NO_MEMORY, "out of memory");
    for (; over.count < given.weapon.over_count; over.count++)
        over.at[over.count] = given.weapon.over[over.count];
    bool fights = given.health > 0 || given.weapon.damage > 0;
    if (fights && given.sight == 0) given.sight = greater(USUAL_SIGHT, given.weapon.reach + SIGHT_PAST_REACH);
    given.weapon.over = over.at;
    float old_health = known->def.health;
    free(known->over.at);
    known->over = over;
    known->def = given;
    follow_new_figures(fight, type.serial, old_health);
    if (fights && !fight->is_armed) fighters_survey(fight);
    fight->is_armed |= fights;
    return MUSTER_OK;
}

const combat_def *battle_type(const battle *fight, muster_type_id type) {
    static const combat_def NONE = {0};
    return type.serial < fight->types.count ? &fight->types.at[type.serial].def : &NONE;
}

bool battle_is_armed(const battle *fight) {
    return fight->is_armed;
}

// ---- Commands -----------------------------------------------------------------------------------------

static void follow_stop(battle *fight, fighter *unit, bool holds) {
    duties_drop(fight, unit, MUSTER_FAILURE_NONE);
    unit->is_holding = holds;
    unit->has_slot = is_in_slot(fight, unit);
    unit->post = unit->at;
}

static void follow_teleport(battle *fight, fighter *unit) {
    muster_unit_info body;
    if (muster_unit_read(fight->world, unit->id, &body) == MUSTER_OK) unit->at = unit->post = body.position;
    unit->has_slot = false;
    unit->looks_now = true;
}

static void follow_layout(duty *order, const muster_stance *stance) {
    if (!order || !order->is_formed) return;
    order->terms.stance.layout = stance->layout;
    order->terms.stance.spacing = stance->spacing;
    order->terms.stance.width = stance->width;
}

static void follow_for_unit(battle *fight, fighter *unit, const muster_command *command) {
    const fighter *with = fighter_of(fight, command->with);
    switch (command->verb) {
    case MUSTER_DO_STOP:
    case MUSTER_DO_HOLD: follow_stop(fight, unit, command->verb == MUSTER_DO_HOLD); break;
    case MUSTER_DO_REMOVE: fighters_discharge(fight, unit); break;
    case MUSTER_DO_TELEPORT: follow_teleport(fight, unit); break;
    case MUSTER_DO_LAYOUT: follow_layout(duty_of(fight, unit), &command->stance); break;
    case MUSTER_DO_JOIN:
        if (with) duties_join(fight, unit, with);
        break;
    case MUSTER_DO_HOST:
        if (command->purpose == PURPOSE_HEAL)
            fighters_set_health(fight, unit, type_of(fight, unit)->def.health);
        if (command->purpose == PURPOSE_LOSE_SIGHT) duties_lose_sight(fight, command->team, unit);
        break;
    default: break;
    }
}

// A unit that there is no memory for now is enlisted by a later step.
static void follow_command(battle *fight, const muster_command *command, const muster_outcome *outcome) {
    switch (command->verb) {
    case MUSTER_DO_SPAWN:
        for (uint32_t i = 0; i < command->block.count; i++)
            fighters_enlist(fight, (muster_unit_id){outcome->first_unit.serial + i});
        break;
    case MUSTER_DO_CHANGE_TYPE: fighters_learn_type(fight, command->block.type); break;
    default:
        for (uint32_t i = 0; command->units && i < command->unit_count; i++) {
            fighter *unit = fighter_of(fight, command->units[i]);
            if (unit) follow_for_unit(fight, unit, command);
        }
    }
}

muster_status battle_apply(battle *fight, const muster_command *command, muster_outcome *outcome,
                           muster_error *error) {
    muster_outcome own;
    if (!fight->is_armed || !command) return muster_apply(fight->world, command, outcome, error);
    if (!outcome) outcome = &own;
    if (duties_are_made_by(command->verb)) return duties_give(fight, command, outcome, error);
    muster_status status = muster_apply(fight->world, command, outcome, error);
    if (status == MUSTER_OK) follow_command(fight, command, outcome);
    return status;
}

static void play_round(battle *fight, bool is_beat) {
    uint32_t now = muster_tick(fight->world) + 1;
    fight->elapsed = now > fight->now ? now - fight->now : 1;
    fight->now = now;
    fight->grid.is_fresh = false;
    fighters_survey(fight);
    if (is_beat) {
        grid_refresh(fight);
        conduct_fighters(fight);
        conduct_formations(fight);
    }
    blows_exchange(fight);
    if (is_beat) errands_give(fight);
}

// All of its commands come before the world's step, so that the events of that step hold them too.
muster_status battle_step(battle *fight) {
    if (!fight->is_armed) return muster_step(fight->world);
    bool is_beat = muster_tick(fight->world) % BEAT_TICKS == 0;
    fight->blows.count = fight->deaths = 0;
    duties_forget_closed(fight);
    if (is_beat || fight->fighters.count <= FULL_RATE_FIGHTERS) play_round(fight, is_beat);
    muster_status status = muster_step(fight->world);
    duties_follow_events(fight);
    if (fight->lacks_memory) status = MUSTER_ERROR_NO_MEMORY;
    fight->lacks_memory = false;
    return status;
}
