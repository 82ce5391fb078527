// Who has won, and why.
#include "rules/skirmish/state.h"

enum { ROUT_ODDS = 5 };

static uint64_t worth_of(const skirmish *game, uint32_t side) {
    uint64_t worth = 0;
    for (uint32_t offer = 0; offer < game->def.recruit_count; offer++)
        worth += army_worth_in(game, side, offer);
    return worth;
}

static uint32_t side_with_more(uint64_t first, uint64_t second) {
    if (first == second) return SKIRMISH_NOBODY;
    return first > second ? 0 : 1;
}

static uint32_t side_ahead(const skirmish *game) {
    uint32_t side = side_with_more(game->sides[0].held, game->sides[1].held);
    return side != SKIRMISH_NOBODY ? side : side_with_more(worth_of(game, 0), worth_of(game, 1));
}

// One lost battle does not end the game while a point still pays for another army.
static bool holds_out(const skirmish *game, uint32_t side) {
    return game->sides[side].roll.count > 0 || points_owned(game, side) > 0;
}

static void end(skirmish *game, ending cause, uint32_t winner) {
    game->ending = cause;
    game->winner = winner;
    game->end_tick = skirmish_tick(game);
    verdict_publish(game);
}

void verdict_judge(skirmish *game) {
    side_state *sides = game->sides;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        bool is_failing = points_owned(game, side) == 0 &&
                          ROUT_ODDS * worth_of(game, side) < worth_of(game, other_side(side));
        sides[side].failing_ticks = is_failing ? sides[side].failing_ticks + ROUND_TICKS : 0;
    }
    if (points_score(game, 0) >= game->def.winning_score || points_score(game, 1) >= game->def.winning_score)
        end(game, ENDING_SCORE, side_ahead(game));
    else if (!holds_out(game, 0) || !holds_out(game, 1))
        end(game, ENDING_WIPE_OUT, side_with_more(holds_out(game, 0), holds_out(game, 1)));
    else if (sides[0].failing_ticks >= ROUT_TICKS || sides[1].failing_ticks >= ROUT_TICKS)
        end(game, ENDING_ROUT, side_with_more(sides[1].failing_ticks, sides[0].failing_ticks));
    else if (skirmish_ticks_left(game) == 0)
        end(game, ENDING_TIME, side_ahead(game));
}

// As the first side would put it: when it has won, when it has lost, and in a draw.
static const char *const CAUSES[ENDING_COUNT][SKIRMISH_SIDES + 1] = {
    [ENDING_SCORE] = {"your points won the race", "the enemy's points won the race",
                      "both sides finished the race together"},
    [ENDING_WIPE_OUT] = {"the enemy has nobody left", "you have nobody left",
                         "nobody is left on either side"},
    [ENDING_ROUT] = {"the enemy is routed", "your army is routed", "both armies are routed"},
    [ENDING_TIME] = {"you were ahead when time ran out", "the enemy was ahead when time ran out",
                     "the sides were level when time ran out"},
};

// For one who only watches.
static const char *const PLAIN_CAUSES[ENDING_COUNT] = {[ENDING_SCORE] = "its points won the race",
                                                       [ENDING_WIPE_OUT] = "its enemy has nobody left",
                                                       [ENDING_ROUT] = "its enemy is routed",
                                                       [ENDING_TIME] = "it was ahead when time ran out"};

// Any win rates above any loss. A win rates by how short it kept the enemy, and by the seconds to spare.
static uint32_t rating(const skirmish *game) {
    if (game->winner != 0) return points_score(game, 0);
    return 2 * game->def.winning_score - points_score(game, 1) + 1 +
           skirmish_ticks_left(game) / MUSTER_TICKS_PER_SECOND;
}

void verdict_publish(skirmish *game) {
    game->base.verdict = (match_verdict){0};
    if (game->ending == ENDING_OPEN) return;
    bool is_draw = game->winner == SKIRMISH_NOBODY;
    const char *cause = game->def.sides[0].computer && !is_draw ? PLAIN_CAUSES[game->ending]
                                                                : CAUSES[game->ending][game->winner];
    game->base.verdict = (match_verdict){.is_over = true,
                                         .is_draw = is_draw,
                                         .winner = is_draw ? 0 : game->def.sides[game->winner].team,
                                         .tick = game->end_tick,
                                         .cause = cause,
                                         .score = rating(game)};
}

uint32_t skirmish_ticks_left(const skirmish *game) {
    uint32_t now = game->ending == ENDING_OPEN ? skirmish_tick(game) : game->end_tick;
    uint32_t limit = game->def.seconds * MUSTER_TICKS_PER_SECOND;
    return now < limit ? limit - now : 0;
}
