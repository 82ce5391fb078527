// The course of a defence: pauses and waves, pay, the verdict, and what the player may do.
#include "rules/defence/state.h"

#include <stdlib.h>
#include <string.h>

enum { SECOND = MUSTER_TICKS_PER_SECOND };
enum { BONUS_A_SECOND = 2, MOST_PAID_SECONDS = 30, OVERLAP_SECONDS = 10 };
enum { SCORE_A_WAVE = 500, SCORE_A_LIFE = 100, SCORE_A_SECOND = 20 };

static const match_kind DEFENCE_KIND;

muster_unit_id *defence_list_team(const defence *self, uint32_t team, uint32_t *count) {
    defence_scratch *scratch = self->scratch;
    uint32_t most = muster_unit_count(self->base.host.world) + 1;
    if (most > scratch->id_capacity) {
        muster_unit_id *ids = realloc(scratch->ids, 2 * (size_t)most * sizeof *ids);
        if (!ids) return NULL;
        scratch->ids = ids;
        scratch->id_capacity = 2 * most;
    }
    muster_filter filter = {.teams = MUSTER_TEAMS_OWN, .team = team};
    *count = muster_units_in_box(self->base.host.world, (muster_vec){0, 0}, self->def.map_size, &filter,
                                 scratch->ids, scratch->id_capacity);
    return scratch->ids;
}

// ---- Waves --------------------------------------------------------------------------------------------

static uint32_t now(const defence *self) {
    return muster_tick(self->base.host.world);
}

static bool may_call(const defence *self) {
    return !self->end_tick && self->waves_begun < self->def.wave_count && horde_to_enter(self) == 0;
}

static uint32_t seconds_saved_by_call(const defence *self) {
    uint32_t seconds = self->pause_ticks ? self->pause_ticks / SECOND : self->def.pause + OVERLAP_SECONDS;
    return seconds < MOST_PAID_SECONDS ? seconds : MOST_PAID_SECONDS;
}

static void pay_rewards(defence *self) {
    while (self->waves_paid < self->waves_begun)
        self->funds += (float)self->def.waves[self->waves_paid++].reward;
}

static void begin_wave(defence *self) {
    pay_rewards(self);
    self->waves_begun++;
    self->wave_tick = self->progress_tick = now(self);
    self->pause_ticks = 0;
    memset(self->entered, 0, sizeof self->entered);
}

static muster_status call_wave(defence *self, muster_error *error) {
    if (self->waves_begun == self->def.wave_count) return match_refuse(error, "this is the last wave");
    if (!may_call(self)) return match_refuse(error, "this wave is still coming in");
    uint32_t seconds = seconds_saved_by_call(self);
    self->seconds_saved += seconds;
    self->funds += (float)(seconds * BONUS_A_SECOND);
    begin_wave(self);
    return MUSTER_OK;
}

static muster_status end_wave(defence *self) {
    pay_rewards(self);
    self->waves_held = self->waves_begun;
    if (self->waves_held == self->def.wave_count) {
        self->end_tick = now(self);
        return MUSTER_OK;
    }
    self->pause_ticks = self->def.pause * SECOND;
    return companies_make_good(self);
}

static void count_kills(defence *self) {
    uint32_t count = 0;
    const fallen_unit *deaths = battle_deaths(self->base.host.fight, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (deaths[i].team != HORDE) continue;
        self->kills++;
        self->on_map -= self->on_map > 0;
        self->funds += self->def.waves[self->waves_begun - 1].bounty;
    }
    if (count > 0) self->progress_tick = now(self);
}

// Waves that were called while others were on the map count as held once the map is clear.
static uint32_t score_of(const defence *self) {
    uint32_t score = self->kills + self->waves_held * SCORE_A_WAVE;
    bool has_won = self->end_tick && self->lives > 0;
    return has_won ? score + self->lives * SCORE_A_LIFE + self->seconds_saved * SCORE_A_SECOND : score;
}

static void judge(defence *self) {
    bool stands = self->lives > 0;
    self->base.verdict = (match_verdict){.score = score_of(self)};
    if (!self->end_tick) return;
    self->base.verdict.is_over = true;
    self->base.verdict.winner = stands ? DEFENDERS : HORDE;
    self->base.verdict.tick = self->end_tick;
    self->base.verdict.cause = stands ? "The keep stood through every wave." : "The keep was overrun.";
}

static muster_status run_wave(defence *self) {
    count_kills(self);
    muster_status status = horde_enter_keep(self);
    if (self->lives == 0) self->end_tick = now(self);
    if (status != MUSTER_OK || self->end_tick || (now(self) - self->wave_tick) % SECOND != 1) return status;
    status = horde_drive_on(self);
    if (status != MUSTER_OK) return status;
    if (horde_to_enter(self) > 0) return horde_let_in(self);
    return self->on_map == 0 ? end_wave(self) : MUSTER_OK;
}

// The check on walls needs every navmesh of the horde, and a spawn of nobody bakes one.
static muster_status begin(match *base, muster_error *error) {
    const defence *self = (const defence *)base;
    muster_status status = MUSTER_OK;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = 0;
    spawn.block.at = self->def.keep;
    spawn.block.tag = self->def.horde_tag;
    for (uint32_t kind = 0; status == MUSTER_OK && kind < self->def.kind_count; kind++) {
        spawn.block.type = self->def.kinds[kind].type;
        muster_outcome outcome;
        status = base->host.apply(base->host.context, &spawn, &outcome, error);
    }
    return status;
}

static muster_status step(match *base) {
    defence *self = (defence *)base;
    muster_status status = MUSTER_OK;
    if (self->end_tick)
        status = horde_enter_keep(self);
    else if (self->pause_ticks == 0)
        status = run_wave(self);
    else if (--self->pause_ticks == 0)
        begin_wave(self);
    judge(self);
    return status;
}

// ---- The player ---------------------------------------------------------------------------------------

static bool takes_orders(const match *base, const muster_unit_info *unit) {
    return unit->team == DEFENDERS && unit->tag != ((const defence *)base)->def.tower_tag;
}

static const char *refusal_for_units(const defence *self, const muster_command *command) {
    for (uint32_t i = 0; i < command->unit_count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(self->base.host.world, command->units[i], &unit) != MUSTER_OK) continue;
        if (!takes_orders(&self->base, &unit))
            return unit.team == DEFENDERS ? "towers take no orders" : "the horde takes no orders from you";
    }
    return NULL;
}

static muster_status admit(const match *base, const muster_command *command, muster_error *error) {
    const char *refusal = NULL;
    muster_verb verb = command->verb;
    if (match_is_order(verb))
        refusal = refusal_for_units((const defence *)base, command);
    else if (verb != MUSTER_DO_SET && verb != MUSTER_DO_DEFINE_LAYOUT && verb != MUSTER_DO_HOST)
        refusal = "the sandbox's powers are off in Hold the line";
    return refusal ? match_refuse(error, refusal) : MUSTER_OK;
}

static muster_status obey(match *base, const muster_command *command, muster_error *error) {
    defence *self = (defence *)base;
    if (self->end_tick) return match_refuse(error, "the game is over");
    if (command->purpose == PURPOSE_CALL_WAVE) return call_wave(self, error);
    if (command->purpose != PURPOSE_BUILD && command->purpose != PURPOSE_DEMOLISH)
        return match_refuse(error, "Hold the line has no such command");
    return works_obey(self, command, error);
}

// ---- The match ----------------------------------------------------------------------------------------

static void archive_works(defence *self, archive *walk) {
    archive_count(walk, &self->work_count, DEFENCE_MOST_WORKS);
    for (defence_work *each = self->works; each < self->works + self->work_count; each++) {
        archive_count(walk, &each->cell.column, (uint32_t)(self->def.map_size.x / self->def.cell));
        archive_count(walk, &each->cell.row, (uint32_t)(self->def.map_size.y / self->def.cell));
        archive_count(walk, &each->tower, self->def.tower_count);
        archive_words(walk, &each->wall.serial, 1);
        archive_words(walk, &each->crew.serial, 1);
    }
}

static void archive_defence(match *base, archive *walk) {
    defence *self = (defence *)base;
    archive_float(walk, &self->funds);
    archive_count(walk, &self->lives, self->def.lives);
    archive_count(walk, &self->waves_begun, self->def.wave_count);
    archive_count(walk, &self->waves_paid, self->waves_begun);
    archive_count(walk, &self->waves_held, self->waves_begun);
    uint32_t *counters[] = {&self->kills,       &self->seconds_saved, &self->wave_tick, &self->on_map,
                            &self->pause_ticks, &self->breach_tick,   &self->end_tick,  &self->progress_tick};
    for (size_t i = 0; i < sizeof counters / sizeof *counters; i++) archive_words(walk, counters[i], 1);
    archive_float(walk, &self->least_distance);
    for (uint32_t entrance = 0; entrance < self->def.entrance_count; entrance++)
        archive_words(walk, self->entered[entrance], self->def.kind_count);
    archive_works(self, walk);
    if (!walk->is_loading) return;
    bool is_sound = self->pause_ticks ? self->waves_begun < self->def.wave_count : self->waves_begun > 0;
    walk->has_failed |= !is_sound || self->funds < 0;
    self->revision++;
    judge(self);
}

static void destroy(match *base) {
    defence *self = (defence *)base;
    way_finder_free(self->scratch->finder);
    free(self->scratch->ids);
    free(self->scratch);
    free(self);
}

static const match_kind DEFENCE_KIND = {.name = "defence",
                                        .begin = begin,
                                        .takes_orders = takes_orders,
                                        .admit = admit,
                                        .obey = obey,
                                        .step = step,
                                        .archive = archive_defence,
                                        .destroy = destroy};

match *defence_create(const defence_def *def, match_host host) {
    defence *self = calloc(1, sizeof *self);
    defence_scratch *scratch = calloc(1, sizeof *scratch);
    if (!self || !scratch) {
        free(self);
        free(scratch);
        return NULL;
    }
    self->base = (match){.kind = &DEFENCE_KIND, .host = host};
    self->def = *def;
    self->scratch = scratch;
    self->revision = 1;
    self->funds = (float)def->funds;
    self->lives = def->lives;
    self->pause_ticks = def->first_pause * SECOND;
    return &self->base;
}

const defence *defence_of(const match *any) {
    return any && any->kind == &DEFENCE_KIND ? (const defence *)any : NULL;
}

const defence_def *defence_rules(const defence *self) {
    return &self->def;
}

defence_standing defence_read(const defence *self) {
    return (defence_standing){.funds = (uint32_t)fminf(self->funds, (float)INT32_MAX),
                              .lives = self->lives,
                              .waves_begun = self->waves_begun,
                              .waves_held = self->waves_held,
                              .to_enter = horde_to_enter(self),
                              .on_map = self->on_map,
                              .kills = self->kills,
                              .score = score_of(self),
                              .pause_ticks = self->pause_ticks,
                              .breach_tick = self->breach_tick,
                              .may_call = may_call(self),
                              .call_bonus = seconds_saved_by_call(self) * BONUS_A_SECOND};
}
