// Follows the session's judgement of the goals, and keeps the best scores.
#include "game/level.h"

#include "game/actions.h"
#include "game/opening.h"
#include "play/goals.h"

#include <stdlib.h>
#include <unistd.h>

bool level_is_strict(const app *game) {
    return game->plan->goals.is_scored && goals_are_open(game->shown.play);
}

bool level_allows_mode(const app *game, muster_mode mode) {
    return !goals_are_open(game->shown.play) || game->plan->goals.modes >> mode & 1U;
}

void level_begin(app *game) {
    game->level =
        (level_state){.waits_for_order = game->plan->goals.is_scored && !game->shown.plays_solution};
    if (game->plan->goals.given) game->clock.paused = game->level.waits_for_order;
    if (game->open_dialog == DIALOG_RESULT) game->open_dialog = DIALOG_NONE;
}

void level_note_command(app *game) {
    if (game->level.waits_for_order && goals_read(game->shown.play).orders > 0) game->clock.paused = false;
}

static bool write_replay(const void *play, FILE *stream, problem *error) {
    return session_write_replay(play, stream, error);
}

static void finish(app *game, const goal_standing *standing) {
    problem error;
    game->level.is_best = false;
    // A draft that is played from the editor has no file to keep a score for.
    bool counts = !game->shown.plays_solution && access(game->plan->path, F_OK) == 0;
    if (standing->outcome == GOALS_WON && game->store && counts &&
        !user_store_offer_score(game->store, game->plan->path,
                                (best_score){standing->stars, standing->tick, standing->orders},
                                session_was_resumed(game->shown.play) ? NULL : write_replay, game->shown.play,
                                &game->level.is_best, &error))
        app_tell(game, NOTICE_ERROR, "The score is not kept: %s", error.text);
    app_sound(game, standing->outcome == GOALS_WON ? CUE_VICTORY : CUE_DEFEAT);
    app_log(game, "goals: %s", goals_summary(game->shown.play).text);
    if (!game->open_dialog) game->open_dialog = DIALOG_RESULT;
    game->mouse.held = DRAG_NONE;
}

void level_watch(app *game) {
    if (!game->plan->goals.given || game->time_line.is_seeking) return;
    goal_standing standing = goals_read(game->shown.play);
    bool has_ended = standing.outcome != GOALS_OPEN;
    if (!game->clock.paused) game->level.waits_for_order = false;
    if (standing.step > game->level.step) app_sound(game, CUE_ARRIVAL);
    // Dragging the time line past the end is no new end.
    if (has_ended && !game->level.has_ended && game->mouse.held != DRAG_SCRUB) finish(game, &standing);
    if (!has_ended && game->open_dialog == DIALOG_RESULT) game->open_dialog = DIALOG_NONE;
    game->level.has_ended = has_ended;
    game->level.step = standing.step;
}

void level_trim_selection(app *game) {
    if (!goals_are_open(game->shown.play)) return;
    selection own = {0};
    bool has_memory = true;
    for (uint32_t i = 0; i < game->chosen.count && has_memory; i++) {
        muster_unit_info unit;
        if (muster_unit_read(app_world(game), game->chosen.units[i], &unit) == MUSTER_OK &&
            goals_may_command(game->shown.play, unit.tag))
            has_memory = selection_add(&own, game->chosen.units[i]);
    }
    if (app_check_memory(game, has_memory) && own.count > 0) {
        selection_free(&game->chosen);
        game->chosen = own;
    } else {
        selection_free(&own);
    }
}

// The tour leads on to the challenges. After the last of those, or a level of the user's, the browser opens.
void level_open_next(app *game) {
    problem error;
    bool is_bundled = false;
    for (shelf_kind kind = SHELF_TOUR; kind <= SHELF_CHALLENGES; kind++) {
        if (!shelf_load(&game->library, kind, game->store, &error)) continue;
        int index = shelf_find(&game->library, game->plan->path);
        if (index < 0 || (size_t)index + 1 == game->library.list.count) {
            is_bundled |= index >= 0;
            continue;
        }
        app_open_file(game, game->library.list.entries[index + 1].path);
        return;
    }
    action_run(game, (ui_request){ACTION_SHELF, is_bundled ? SHELF_CHALLENGES : SHELF_OWN});
}

void level_watch_best(app *game) {
    char *path = game->store ? user_store_best_replay(game->store, game->plan->path) : NULL;
    if (path)
        app_open_file(game, path);
    else
        app_tell(game, NOTICE_NEWS, "There is no replay of this level yet.");
    free(path);
}

void level_show_solution(app *game) {
    game->wants_solution = true;
    app_restart(game);
    game->wants_solution = false;
}
