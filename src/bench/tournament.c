// Setting up each game as the set-up screen would, and playing it out.
#include "bench/tournament.h"

#include "play/match_setup.h"
#include "play/session.h"
#include "rules/skirmish/skirmish.h"

static uint32_t losses_of(const battle *fight, uint32_t team) {
    uint32_t count = 0;
    const team_tally *tallies = battle_teams(fight, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (tallies[i].team == team) return tallies[i].lost;
    }
    return 0;
}

static void note_outcome(const session *play, tournament_game *game) {
    const match *played = session_match(play);
    const skirmish *field = skirmish_of(played);
    game->winner = SKIRMISH_SIDES;
    game->ticks = played->verdict.tick;
    game->is_on_time = skirmish_ticks_left(field) == 0;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        side_info info = skirmish_side(field, side);
        if (!played->verdict.is_draw && played->verdict.winner == info.team) game->winner = side;
        game->scores[side] = info.score;
        game->losses[side] = losses_of(session_battle(play), info.team);
        game->orders[side] = opponent_order_count(skirmish_terms(field)->sides[side].computer);
    }
}

static bool play_out(session *play, muster_progress goes_on, problem *error) {
    const match *played = session_match(play);
    uint32_t limit = skirmish_ticks_left(skirmish_of(played)) + MUSTER_TICKS_PER_SECOND;
    for (uint32_t tick = 0; !played->verdict.is_over && goes_on.report(goes_on.context, 0); tick++) {
        if (tick == limit) return FAIL(error, "it did not end");
        if (!session_step(play, error)) return false;
    }
    return true;
}

static bool play_game(void *context, uint32_t index, muster_progress goes_on, problem *error) {
    const tournament *all = context;
    tournament_game *game = &all->games[index];
    match_setup setup = {.way = WAY_SKIRMISH, .ground = all->ground, .seed = game->seed};
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        setup.strengths[side] = opponent_strength_name(game->sides[side]);
    scenario *plan = match_setup_make(&setup, NULL, error);
    if (plan && all->ground) plan->skirmish.seed = game->seed;
    session *play =
        plan ? session_create(plan, &(session_options){.threads = 1, .progress = goes_on}, error) : NULL;
    bool is_played = play && play_out(play, goes_on, error);
    if (is_played) note_outcome(play, game);
    session_destroy(play);
    scenario_free(plan);
    return is_played || FAIL(error, "seed %u, %s against %s: %s", game->seed, setup.strengths[0],
                             setup.strengths[1], error->text);
}

bool tournament_play(const tournament *all, problem *error) {
    tournament shared = *all;
    return heats_run(&(heats){all->game_count, play_game, &shared, all->jobs, all->progress}, error);
}
