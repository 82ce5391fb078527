// Keeps a fighter for each unit of the world, and answers the host's questions about them.
#include "rules/combat/fighters.h"

#include "rules/combat/duties.h"

#include <string.h>

#define HEALTH_STEPS 1024.0F // to a point of health, in a team's sum

fighter_type *fighters_learn_type(battle *fight, muster_type_id type) {
    muster_type_def body;
    if (muster_type_read(fight->world, type, &body) != MUSTER_OK ||
        !list_reserve(&fight->types, (size_t)type.serial + 1))
        return NULL;
    while (fight->types.count <= type.serial) fight->types.at[fight->types.count++] = (fighter_type){0};
    fighter_type *known = &fight->types.at[type.serial];
    known->radius = body.radius;
    known->speed = body.speed;
    known->layer = body.layer;
    return known;
}

// Where the team is in the list, or would be.
static uint32_t place_of_team(const battle *fight, uint32_t team) {
    uint32_t low = 0;
    for (uint32_t high = fight->teams.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (fight->teams.at[middle].team < team)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

team_tally *fighters_tally(battle *fight, uint32_t team) {
    uint32_t place = place_of_team(fight, team), later = fight->teams.count - place;
    if (later && fight->teams.at[place].team == team) return &fight->teams.at[place];
    if (!list_reserve(&fight->teams, fight->teams.count + 1) ||
        !list_reserve(&fight->accounts, fight->teams.count + 1))
        return NULL;
    team_tally *tally = &fight->teams.at[place];
    team_account *account = &fight->accounts.at[place];
    memmove(tally + 1, tally, later * sizeof *tally);
    memmove(account + 1, account, later * sizeof *account);
    *tally = (team_tally){.team = team};
    *account = (team_account){0};
    fight->accounts.count = ++fight->teams.count;
    return tally;
}

void fighters_set_health(battle *fight, fighter *unit, float health) {
    uint32_t place = place_of_team(fight, unit->team);
    team_account *account = &fight->accounts.at[place];
    account->health += (int64_t)(health * HEALTH_STEPS) - (int64_t)(unit->health * HEALTH_STEPS);
    account->mortals += (uint32_t)(health > 0) - (uint32_t)(unit->health > 0);
    fight->teams.at[place].health = (float)account->health / HEALTH_STEPS;
    unit->health = health;
}

fighter *fighters_add(battle *fight, const fighter *unit) {
    team_tally *tally = fighters_tally(fight, unit->team);
    if (!tally || !list_reserve(&fight->row_of, (size_t)unit->id.serial + 1) ||
        !list_push(&fight->fighters, *unit))
        return NULL;
    while (fight->row_of.count <= unit->id.serial) fight->row_of.at[fight->row_of.count++] = 0;
    fight->row_of.at[unit->id.serial] = fight->fighters.count;
    fighter *added = fighter_of(fight, unit->id);
    added->health = 0;
    fighters_set_health(fight, added, unit->health);
    tally->alive++;
    return added;
}

fighter *fighters_enlist(battle *fight, muster_unit_id unit) {
    fighter *known = fighter_of(fight, unit);
    muster_unit_info info;
    if (known || muster_unit_read(fight->world, unit, &info) != MUSTER_OK) return known;
    const fighter_type *type = fighters_learn_type(fight, info.type);
    if (!type) return NULL;
    return fighters_add(fight, &(fighter){.id = unit,
                                          .type = info.type.serial,
                                          .team = info.team,
                                          .tag = info.tag,
                                          .at = info.position,
                                          .post = info.position,
                                          .post_heading = info.heading,
                                          .health = type->def.health,
                                          .is_holding = info.state == MUSTER_HOLDING,
                                          .looks_now = true});
}

void fighters_discharge(battle *fight, fighter *unit) {
    duties_drop(fight, unit, MUSTER_FAILURE_GONE);
    fighters_set_health(fight, unit, 0);
    fight->teams.at[place_of_team(fight, unit->team)].alive--;
    uint32_t serial = unit->id.serial;
    *unit = fight->fighters.at[--fight->fighters.count];
    fight->row_of.at[unit->id.serial] = fight->row_of.at[serial];
    fight->row_of.at[serial] = 0;
}

static void discharge_the_missing(battle *fight) {
    fighter *rows = fight->fighters.at;
    for (uint32_t row = fight->fighters.count; rows && row-- > 0;)
        if (!muster_unit_exists(fight->world, rows[row].id)) fighters_discharge(fight, &rows[row]);
}

void fighters_survey(battle *fight) {
    uint32_t count = muster_unit_count(fight->world), found = 0;
    float share = fight->elapsed ? 1 / (float)fight->elapsed : 1;
    if (!list_reserve(&fight->members, count) || !list_reserve(&fight->positions, count)) {
        fight->lacks_memory = true;
        return;
    }
    muster_units_read(fight->world,
                      &(muster_unit_arrays){.ids = fight->members.at, .positions = fight->positions.at},
                      count);
    for (uint32_t i = 0; i < count; i++) {
        fighter *unit = fighter_of(fight, fight->members.at[i]);
        if (!unit) unit = fighters_enlist(fight, fight->members.at[i]);
        fight->lacks_memory |= !unit;
        if (!unit) continue;
        unit->stride = vec_scale(vec_subtract(fight->positions.at[i], unit->at), share);
        unit->at = fight->positions.at[i];
        unit->doom = 0;
        found++;
    }
    if (found < fight->fighters.count) discharge_the_missing(fight);
}

// ---- Readings -----------------------------------------------------------------------------------------

static bool has_target(const battle *fight, const fighter *unit) {
    const fighter *enemy = fighter_of(fight, unit->enemy);
    return enemy && (unit->task == TASK_CLOSING || has_in_reach(fight, unit, enemy));
}

bool battle_unit_read(const battle *fight, muster_unit_id id, fighter_info *info) {
    const fighter *unit = fighter_of(fight, id);
    if (!unit) {
        muster_unit_info body;
        if (muster_unit_read(fight->world, id, &body) != MUSTER_OK) return false;
        *info = (fighter_info){.post = body.position, .order = body.order};
        return true;
    }
    const combat_def *def = &type_of(fight, unit)->def;
    const leg *present = leg_at(fight, unit->first_leg);
    *info = (fighter_info){.health = unit->health,
                           .full_health = def->health,
                           .task = has_in_reach(fight, unit, fighter_of(fight, unit->enemy)) ? TASK_STRIKING
                                                                                             : unit->task,
                           .target = has_target(fight, unit) ? unit->enemy : (muster_unit_id){0},
                           .post = unit->post,
                           .struck_tick = unit->struck_tick,
                           .hurt_tick = unit->hurt_tick,
                           .hurt_bonuses = unit->hurt_bonuses,
                           .struck_at = unit->struck_at,
                           .struck_bonuses = unit->struck_bonuses,
                           .is_shielded = def->shield > 0 && is_in_slot(fight, unit),
                           .order = {present ? present->duty : 0}};
    return true;
}

const char *fighter_task_text(fighter_task task) {
    static const char *const TEXTS[TASK_COUNT] = {
        [TASK_NONE] = "not fighting",
        [TASK_GUARDING] = "on guard",
        [TASK_HOLDING] = "holding its ground",
        [TASK_ADVANCING] = "advancing, ready to fight",
        [TASK_CLOSING] = "going for an enemy",
        [TASK_STRIKING] = "fighting",
        [TASK_RETURNING] = "going back after a fight",
    };
    return (unsigned)task < TASK_COUNT ? TEXTS[task] : NULL;
}

bool battle_is_on(const battle *fight) {
    if (fight->missiles.count || fight->resume_tick) return true;
    for (uint32_t i = 0; i < fight->duties.count; i++)
        if (fight->duties.at[i].legs && fight->duties.at[i].ranks.phase != RANKS_MARCH) return true;
    for (uint32_t row = 0; row < fight->fighters.count; row++)
        if (is_chasing(&fight->fighters.at[row]) || has_target(fight, &fight->fighters.at[row])) return true;
    return false;
}

const team_tally *battle_teams(const battle *fight, uint32_t *count) {
    *count = fight->teams.count;
    return fight->teams.at;
}

bool battle_winner(const battle *fight, uint32_t *team) {
    uint32_t standing = 0, last = 0;
    bool has_beaten_somebody = false;
    for (uint32_t i = 0; i < fight->teams.count; i++) {
        bool stands = fight->accounts.at[i].mortals > 0;
        standing += stands;
        if (stands) last = fight->teams.at[i].team;
        has_beaten_somebody |= !stands && fight->teams.at[i].lost > 0;
    }
    if (standing != 1 || !has_beaten_somebody) return false;
    *team = last;
    return true;
}
