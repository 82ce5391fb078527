// Who commands which army, and when the battle is over.
#include "rules/sandbox/sandbox.h"

#include "rules/sandbox/assault.h"

#include <math.h>
#include <stdlib.h>

enum { STANDOFF_TICKS = 15 * MUSTER_TICKS_PER_SECOND };

typedef struct sandbox {
    match base;
    uint32_t commanded;
    bool has_begun;
    bool has_plan[SANDBOX_TEAMS]; // as the battle began
    uint32_t still_ticks;         // since the last fight, on which nobody moved
} sandbox;

static bool is_under_orders(void *context, muster_unit_id id) {
    const match_host *host = context;
    fighter_info fighter;
    return battle_unit_read(host->fight, id, &fighter) &&
           (fighter.order.serial || fighter.task == TASK_HOLDING);
}

static bool has_orders(match_host host, uint32_t team) {
    muster_filter filter = {MUSTER_TEAMS_OWN, team, .accept = is_under_orders, .context = &host};
    return muster_nearest_unit(host.world, (muster_vec){0, 0}, INFINITY, &filter).serial != 0;
}

army_conduct sandbox_conduct(const match *self, uint32_t team) {
    const sandbox *game = (const sandbox *)self;
    if (team == game->commanded) return CONDUCT_COMMANDED;
    bool has_plan =
        game->has_begun ? team < SANDBOX_TEAMS && game->has_plan[team] : has_orders(self->host, team);
    return has_plan ? CONDUCT_PLAN : CONDUCT_ATTACK;
}

uint32_t sandbox_commanded(const match *self) {
    return ((const sandbox *)self)->commanded;
}

static muster_status admit(const match *self, const muster_command *command, muster_error *error) {
    (void)self;
    if (command->verb != MUSTER_DO_HOST || command->purpose == PURPOSE_WATCH) return MUSTER_OK;
    if (command->purpose != PURPOSE_COMMAND)
        return match_refuse(error, "a battle sandbox has no such command");
    return command->team < SANDBOX_TEAMS ? MUSTER_OK
                                         : match_refuse(error, "a battle sandbox has teams 0 to 3");
}

// An army that the player leaves in mid-battle fights on by itself.
static muster_status obey(match *self, const muster_command *command, muster_error *error) {
    sandbox *game = (sandbox *)self;
    muster_status status = admit(self, command, error);
    if (status != MUSTER_OK) return status;
    if (game->commanded < SANDBOX_TEAMS) game->has_plan[game->commanded] = false;
    game->commanded = command->purpose == PURPOSE_WATCH ? SANDBOX_NOBODY : command->team;
    return MUSTER_OK;
}

static const char *cause_of(const match_verdict *verdict) {
    return verdict->is_draw ? "No army can win" : "The last army standing";
}

static void judge(sandbox *game) {
    const match_host *host = &game->base.host;
    uint32_t count = 0, standing = 0, lost = 0;
    const team_tally *teams = battle_teams(host->fight, &count);
    bool has_player = false;
    for (uint32_t i = 0; i < count; i++) {
        standing += teams[i].alive > 0;
        lost += teams[i].lost;
        has_player |= teams[i].alive > 0 && teams[i].team == game->commanded;
    }
    if (battle_is_on(host->fight) || has_player)
        game->still_ticks = 0;
    else if (muster_state_count(host->world, MUSTER_MOVING) == 0)
        game->still_ticks++;
    match_verdict verdict = {.is_over = true, .tick = muster_tick(host->world)};
    verdict.is_draw = !battle_winner(host->fight, &verdict.winner);
    if (verdict.is_draw && !(standing == 0 && lost > 0) && game->still_ticks < STANDOFF_TICKS) return;
    verdict.cause = cause_of(&verdict);
    game->base.verdict = verdict;
}

static muster_status step(match *self) {
    sandbox *game = (sandbox *)self;
    for (uint32_t team = 0; team < SANDBOX_TEAMS && !game->has_begun; team++)
        game->has_plan[team] = has_orders(self->host, team);
    game->has_begun = true;
    if (!self->verdict.is_over) judge(game);
    uint32_t count = 0;
    battle_teams(self->host.fight, &count);
    muster_status status = MUSTER_OK;
    for (uint32_t i = 0; i < count && !self->verdict.is_over && status == MUSTER_OK; i++) {
        team_tally army = battle_teams(self->host.fight, &count)[i]; // an order may move the list
        if (army.alive > 0 && sandbox_conduct(self, army.team) == CONDUCT_ATTACK)
            status = assault_press(&self->host, army.team);
    }
    return status;
}

static void walk_state(match *self, archive *walk) {
    sandbox *game = (sandbox *)self;
    archive_count(walk, &game->commanded, SANDBOX_NOBODY);
    archive_switch(walk, &game->has_begun);
    for (int team = 0; team < SANDBOX_TEAMS; team++) archive_switch(walk, &game->has_plan[team]);
    archive_count(walk, &game->still_ticks, STANDOFF_TICKS);
    archive_switch(walk, &self->verdict.is_over);
    archive_switch(walk, &self->verdict.is_draw);
    archive_count(walk, &self->verdict.winner, MUSTER_MAX_TEAM);
    archive_count(walk, &self->verdict.tick, UINT32_MAX);
    self->verdict.cause = self->verdict.is_over ? cause_of(&self->verdict) : NULL;
}

static void destroy(match *self) {
    free(self);
}

static const match_kind SANDBOX = {
    .name = "sandbox", .admit = admit, .obey = obey, .step = step, .archive = walk_state, .destroy = destroy};

match *sandbox_create(match_host host) {
    sandbox *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->base = (match){&SANDBOX, .host = host};
    return &game->base;
}

bool match_is_sandbox(const match *self) {
    return self && self->kind == &SANDBOX;
}
