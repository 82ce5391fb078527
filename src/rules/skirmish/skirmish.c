// A skirmish as a match: making it, the order of a round, and its archive.
#include "rules/base/plane.h"
#include "rules/skirmish/state.h"

#include <stdlib.h>

enum { SURVEY_TICKS = 2 * MUSTER_TICKS_PER_SECOND }; // between looks at walls that may change
enum { MOST_HELD = UINT32_MAX / 8 };                 // so that no loaded figure can overflow a score

static void survey_walls(skirmish *game) {
    vision_find_screens(&game->sides[0].sight.grid, game->base.host.world, &game->def.screens, game->opaque);
}

// A side that has no units gets its starting army.
static muster_status begin(match *self, muster_error *error) {
    skirmish *game = (skirmish *)self;
    muster_status status = recruiting_deploy(game, error);
    if (status != MUSTER_OK) return status;
    if (!armies_call_roll(game)) {
        (void)match_refuse(error, "out of memory");
        return MUSTER_ERROR_NO_MEMORY;
    }
    survey_walls(game);
    armies_look(game);
    armies_look(game); // so that the first view has nothing to fade in from
    return MUSTER_OK;
}

static muster_status step(match *self) {
    skirmish *game = (skirmish *)self;
    uint32_t tick = skirmish_tick(game);
    if (self->verdict.is_over || tick % ROUND_TICKS != 0) return MUSTER_OK;
    if (!armies_call_roll(game)) return MUSTER_ERROR_NO_MEMORY;
    if (game->def.screens.may_change && tick % SURVEY_TICKS == 0) survey_walls(game);
    points_contest(game);
    armies_look(game);
    verdict_judge(game);
    if (self->verdict.is_over) return MUSTER_OK;
    muster_status status = MUSTER_OK;
    for (uint32_t side = 0; side < SKIRMISH_SIDES && status == MUSTER_OK; side++)
        status = orders_let_go_of_hidden(game, side);
    if (status == MUSTER_OK && tick % COMMANDER_THINK_TICKS == 0) status = computers_think(game);
    for (uint32_t place = 0; place < SKIRMISH_SIDES && status == MUSTER_OK; place++)
        status = recruiting_earn(game, side_in_turn(tick / ROUND_TICKS, place));
    return status;
}

static void archive_side(side_state *side, computer_player *computer, archive *walk) {
    archive_point(walk, &side->rally);
    archive_count(walk, &side->held, MOST_HELD);
    archive_count(walk, &side->funds, INT32_MAX);
    archive_count(walk, &side->savings, INT32_MAX);
    archive_words(walk, &side->bought, 1);
    archive_words(walk, &side->levied, 1);
    archive_count(walk, &side->failing_ticks, ROUT_TICKS);
    archive_words(walk, side->course, COURSE_SAMPLES);
    vision_archive(&side->sight, walk);
    if (computer) computer->archive(computer, walk);
}

static void archive_skirmish(match *self, archive *walk) {
    skirmish *game = (skirmish *)self;
    for (uint32_t i = 0; i < game->def.point_count; i++) {
        point_state *point = &game->points[i];
        archive_count(walk, &point->owner, SKIRMISH_NOBODY);
        archive_count(walk, &point->leader, SKIRMISH_NOBODY);
        archive_count(walk, &point->height, FLAG_TOP);
        archive_words(walk, point->present, SKIRMISH_SIDES);
    }
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        archive_side(&game->sides[side], game->def.sides[side].computer, walk);
    archive_words(walk, game->opaque, vision_word_count(&game->sides[0].sight.grid));
    archive_count(walk, &game->ending, ENDING_COUNT - 1);
    archive_count(walk, &game->winner, SKIRMISH_NOBODY);
    archive_words(walk, &game->end_tick, 1);
    if (walk->is_loading) verdict_publish(game);
}

static void dismiss_computers(const skirmish_def *def) {
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        if (def->sides[side].computer) def->sides[side].computer->destroy(def->sides[side].computer);
}

static void destroy(match *self) {
    skirmish *game = (skirmish *)self;
    dismiss_computers(&game->def);
    armies_free(game);
    free(game);
}

static const match_kind SKIRMISH = {.name = "skirmish",
                                    .admit = orders_admit_player,
                                    .obey = orders_obey,
                                    .step = step,
                                    .archive = archive_skirmish,
                                    .destroy = destroy,
                                    .begin = begin};

static muster_vec nearest_point(const skirmish_def *def, muster_vec from) {
    muster_vec best = def->points[0].at;
    for (uint32_t i = 1; i < def->point_count; i++)
        if (vec_distance(from, def->points[i].at) < vec_distance(from, best)) best = def->points[i].at;
    return best;
}

match *skirmish_create(const skirmish_def *def, match_host host) {
    skirmish *game = calloc(1, sizeof *game);
    if (!game) {
        dismiss_computers(def);
        return NULL;
    }
    game->base = (match){.kind = &SKIRMISH, .host = host};
    game->def = *def;
    recruiting_set_offers(game);
    for (uint32_t i = 0; i < def->point_count; i++)
        game->points[i] = (point_state){.owner = SKIRMISH_NOBODY, .leader = SKIRMISH_NOBODY};
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        game->sides[side].rally = nearest_point(def, def->sides[side].start);
        game->sides[side].sight.grid = vision_grid_for(def->map_size);
    }
    return &game->base;
}

const skirmish *skirmish_of(const match *any) {
    return any && any->kind == &SKIRMISH ? (const skirmish *)any : NULL;
}

const skirmish_def *skirmish_terms(const skirmish *game) {
    return &game->def;
}

side_info skirmish_side(const skirmish *game, uint32_t side) {
    const skirmish_side_def *def = &game->def.sides[side];
    const side_state *state = &game->sides[side];
    side_info info = {.team = def->team,
                      .start = def->start,
                      .rally = state->rally,
                      .score = points_score(game, side),
                      .points = points_owned(game, side),
                      .ticks_to_rout = state->failing_ticks > 0 ? ROUT_TICKS - state->failing_ticks : 0};
    recruiting_describe(game, side, &info);
    return info;
}

const vision *skirmish_vision(const skirmish *game, uint32_t side) {
    return &game->sides[side].sight;
}
