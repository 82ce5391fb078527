// Raising and lowering the flags on the points, and the score that they yield.
#include "rules/base/plane.h"
#include "rules/skirmish/state.h"

enum { SCORE_PER_SECOND = 4 };                            // of all the points together
enum { LONE_PACE = 3, FULL_PACE = 9, UNTENDED_PACE = 3 }; // of a flag, in a round

static uint32_t count_present(const skirmish *game, uint32_t side, const skirmish_point_def *point) {
    const army *roll = &game->sides[side].roll;
    uint32_t count = 0;
    for (uint32_t i = 0; i < roll->count; i++) {
        const seen_unit *unit = &roll->units[i];
        count += vec_distance(unit->at, point->at) <= point->radius && !type_is_airborne(game, unit->type);
    }
    return count;
}

static void raise_flag(point_state *point, uint32_t side, uint32_t pace) {
    point->leader = side;
    point->height = point->height + pace < FLAG_TOP ? point->height + pace : FLAG_TOP;
    if (point->height == FLAG_TOP) point->owner = side;
}

static void lower_flag(point_state *point, uint32_t pace) {
    point->height = point->height > pace ? point->height - pace : 0;
    if (point->height == 0) point->owner = point->leader = SKIRMISH_NOBODY;
}

static void work_flag(point_state *point, uint32_t side) {
    uint32_t crew = point->present[side] < FULL_CREW ? point->present[side] : FULL_CREW;
    uint32_t pace = LONE_PACE + (FULL_PACE - LONE_PACE) * (crew - 1) / (FULL_CREW - 1);
    if (point->leader == other_side(side))
        lower_flag(point, pace);
    else
        raise_flag(point, side, pace);
}

// Work that is left half done comes undone.
static void contest(point_state *point) {
    if (point->present[0] > 0 && point->present[1] > 0) return;
    if (point->present[0] > 0 || point->present[1] > 0)
        work_flag(point, point->present[0] > 0 ? 0 : 1);
    else if (point->owner != SKIRMISH_NOBODY)
        raise_flag(point, point->owner, UNTENDED_PACE);
    else
        lower_flag(point, UNTENDED_PACE);
}

// A whole number of rounds, so that none is passed over.
static uint32_t sample_ticks(const skirmish *game) {
    return (game->def.seconds * ROUNDS_PER_SECOND + COURSE_SAMPLES - 2) / (COURSE_SAMPLES - 1) * ROUND_TICKS;
}

// The first that is taken on or after this tick.
static uint32_t sample_at(const skirmish *game, uint32_t tick) {
    uint32_t sample = tick / sample_ticks(game) + (tick % sample_ticks(game) > 0);
    return sample < COURSE_SAMPLES ? sample : COURSE_SAMPLES - 1;
}

score_course skirmish_course(const skirmish *game) {
    uint32_t tick =
        game->ending == ENDING_OPEN ? skirmish_tick(game) / ROUND_TICKS * ROUND_TICKS : game->end_tick;
    return (score_course){
        {game->sides[0].course, game->sides[1].course}, sample_at(game, tick) + 1, sample_ticks(game)};
}

void points_contest(skirmish *game) {
    for (uint32_t i = 0; i < game->def.point_count; i++) {
        point_state *point = &game->points[i];
        if (point->owner != SKIRMISH_NOBODY) game->sides[point->owner].held++;
        for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
            point->present[side] = count_present(game, side, &game->def.points[i]);
        contest(point);
    }
    uint32_t sample = sample_at(game, skirmish_tick(game));
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        game->sides[side].course[sample] = points_score(game, side);
}

uint32_t points_owned(const skirmish *game, uint32_t side) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->def.point_count; i++) count += game->points[i].owner == side;
    return count;
}

uint32_t points_score(const skirmish *game, uint32_t side) {
    if (game->def.point_count == 0) return 0;
    uint32_t score = game->sides[side].held * SCORE_PER_SECOND / (ROUNDS_PER_SECOND * game->def.point_count);
    return score < game->def.winning_score ? score : game->def.winning_score;
}

point_info skirmish_point(const skirmish *game, uint32_t point) {
    const point_state *state = &game->points[point];
    return (point_info){
        game->def.points[point].at,      game->def.points[point].radius,        state->owner, state->leader,
        (float)state->height / FLAG_TOP, {state->present[0], state->present[1]}};
}
