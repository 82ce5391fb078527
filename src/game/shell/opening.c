// One job reads the file in the background, makes its stage, and swaps that in. What follows depends on why.
#include "game/shell/opening.h"

#include "files/user/map_choices.h"
#include "files/user/saved_list.h"
#include "game/session/saves.h"
#include "game/session/stage_loader.h"
#include "game/shell/file_reading.h"
#include "game/shell/preferences.h"
#include "game/shell/restarting.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

typedef enum purpose {
    TO_PLAY,
    TO_PLAY_MATCH,
    TO_RESUME,
    TO_RELOAD,
    TO_RETRY_RELOAD,
    TO_TRY_DRAFT,
    TO_WATCH_DRAFT,
    TO_CONTRAST,
    TO_EDIT,
    TO_CHOOSE_WALLS
} purpose;

typedef struct opening {
    purpose why;
    file_reading file; // with no path if the plan was given
    double began;
    float unreadable_after; // seconds, if the file could not be read
    uint64_t old_stamp;     // of the open plan's files, before a reload
    bool is_stale;          // they changed again while they were read
    file_watch sources;
    stage_loader loader;
    stage made;
} opening;

static bool is_reload(const opening *work) {
    return work->why == TO_RELOAD || work->why == TO_RETRY_RELOAD;
}

static bool begin_loading(const app *game, opening *work) {
    if (!work->file.plan) {
        work->unreadable_after = (float)(seconds_now() - work->began);
        return false;
    }
    work->is_stale = is_reload(work) && work->old_stamp != file_watch_stamp(game->runs.plan);
    work->sources =
        file_watch_begin(work->file.plan); // before the bake, during which they may be saved again
    if (work->why == TO_RESUME)
        return stage_loader_begin_saved(&work->loader, &work->file.saved, &work->file.error);
    if (work->why == TO_CONTRAST && !scenario_set(work->file.plan, "mode", "shared", &work->file.error))
        return false;
    return stage_loader_begin(&work->loader, work->file.plan, NULL, false, &work->file.error);
}

static job_status load(const app *game, job *self, double deadline) {
    opening *work = self->work;
    if ((!work->loader.pieces && !begin_loading(game, work)) ||
        !stage_loader_advance(&work->loader, deadline, &work->file.error))
        return JOB_FAILED;
    self->title = BAKING_TITLE;
    self->fraction = stage_loader_fraction(&work->loader);
    if (!stage_loader_is_done(&work->loader)) return JOB_RUNNING;
    return stage_loader_end(&work->loader, &work->made, &work->file.error) ? JOB_DONE : JOB_FAILED;
}

static job_status advance(app *game, job *self, double deadline) {
    opening *work = self->work;
    self->cannot_stop = !task_wait(work->file.reader, deadline - seconds_now());
    if (self->cannot_stop) return JOB_RUNNING;
    if (self->is_unwanted) return JOB_CANCELLED;
    bool is_only_read = work->file.draft || (work->why == TO_CHOOSE_WALLS && work->file.survey.is_taken);
    job_status status = is_only_read ? JOB_DONE : load(game, self, deadline);
    if (status == JOB_FAILED) self->error = work->file.error;
    return status;
}

static void finish_resuming(app *game, opening *work) {
    feedback_state *feedback = &game->feedback;
    game->runs.clock.paused = true;
    if (!saves_restore_view(&game->commander, &game->viewport.lens, &work->file.saved))
        feedback_tell(feedback, NOTICE_WARNING, "%s", work->file.error.text);
    if (work->loader.info.planned_again)
        feedback_tell(feedback, NOTICE_WARNING,
                      "Another version saved this game, so its orders are planned again.");
    feedback_tell(feedback, NOTICE_NEWS, "Resumed, and paused. {pause} goes on.");
    feedback_log(feedback, "resumed at tick %u", stage_tick(runs_shown(&game->runs)));
}

static void finish_reloading(app *game, const opening *work, const camera *lens, const pace *clock) {
    run_state *runs = &game->runs;
    if (work->is_stale) runs->sources.known = work->old_stamp;
    if (!runs->level.waits_for_order)
        runs->clock = (pace){.paused = clock->paused, .doublings = clock->doublings};
    if (vec_distance(lens->map_size, runs->plan->map.size) == 0) game->viewport.lens = *lens;
    feedback_tell(&game->feedback, NOTICE_NEWS, "Reloaded, since the file changed.");
}

static void swap_in(app *game, opening *work) {
    camera lens = game->viewport.lens;
    pace clock = game->runs.clock;
    undoing_set_aside(game, true);
    runs_open(&game->runs, &work->made, work->sources);
    work->file.plan = work->file.saved.plan = NULL;
    app_spread_news(game);
    switch (work->why) {
    case TO_PLAY: preferences_note_file(game); break;
    case TO_RESUME: finish_resuming(game, work); break;
    case TO_RELOAD:
    case TO_RETRY_RELOAD: finish_reloading(game, work, &lens, &clock); break;
    case TO_TRY_DRAFT: editor_leave(game->editing, &game->viewport.lens); break;
    case TO_WATCH_DRAFT:
        editor_leave(game->editing, &game->viewport.lens);
        restarting_begin(game, RESTART_WITH_SOLUTION);
        break;
    case TO_CONTRAST: restarting_begin(game, RESTART_FOR_CONTRAST); break;
    case TO_PLAY_MATCH:
    case TO_EDIT:
    case TO_CHOOSE_WALLS: break;
    }
}

static void tell_failure(app *game, purpose why, const problem *error) {
    static const char *const HEADS[] = {[TO_PLAY] = "",
                                        [TO_PLAY_MATCH] = "",
                                        [TO_RESUME] = "Not resumed: ",
                                        [TO_RELOAD] = "Not reloaded: ",
                                        [TO_RETRY_RELOAD] = "Not reloaded: ",
                                        [TO_TRY_DRAFT] = "Cannot play: ",
                                        [TO_WATCH_DRAFT] = "Cannot play: ",
                                        [TO_CONTRAST] = "",
                                        [TO_EDIT] = "Cannot edit: ",
                                        [TO_CHOOSE_WALLS] = ""};
    feedback_tell(&game->feedback, NOTICE_ERROR, "%s%s", HEADS[why], error->text);
}

static void tell_reload_failure(app *game, const opening *work, const problem *error) {
    file_watch *sources = &game->runs.sources;
    if (!work->file.plan) file_watch_note_failure(sources, work->unreadable_after);
    if (work->why == TO_RETRY_RELOAD && strcmp(error->text, sources->last_error.text) == 0) return;
    sources->last_error = *error;
    tell_failure(game, work->why, error);
    notices_pin_newest(
        &game->feedback.messages); // its reader is in an editor, and needs it until it is mended
}

// What is ticked at first: what was chosen, or else what is in use. NULL leaves it to the survey.
static const name_table *layers_to_tick(const app *game, const opening *work) {
    if (work->why != TO_CHOOSE_WALLS) return work->file.choice.has_layers ? &work->file.choice.layers : NULL;
    return &game->runs.plan->map.wall_layers;
}

static void ask_for_layers(app *game, opening *work) {
    file_reading *file = &work->file;
    layer_chooser *chooser = &game->chooser;
    problem trouble = {""};
    if (work->why != TO_CHOOSE_WALLS && file->choice.has_layers)
        problem_set(&trouble, "%s", problem_without_prefix(&file->error, file->path));
    layer_chooser_open(chooser, file->path, &file->survey, layers_to_tick(game, work));
    file->path = NULL;
    chooser->cell = file->choice.cell;
    chooser->is_for_editor = work->why == TO_EDIT;
    chooser->has_own_walls =
        file->has_own_walls || (work->why == TO_CHOOSE_WALLS && !file->choice.has_layers);
    chooser->trouble = trouble;
    game->screen.widgets.scrolls[SCROLL_DIALOG] = (ui_scroll){0};
    layer_chooser_move(chooser, &game->screen.widgets, 0);
    input_release_all(&game->input);
    feedback_log(&game->feedback, "choosing among %u layers", chooser->survey.count);
}

static void keep_choice(app *game, const file_reading *file) {
    feedback_check_memory(&game->feedback, map_choice_remember(game->store, file->path, &file->choice));
    if (file->is_choice_old && file->choice.has_layers && file->kind == READ_PLAN)
        feedback_tell(&game->feedback, NOTICE_NEWS,
                      "Its walls are the layers that you chose. {choose_walls} changes them.");
}

static void succeed(app *game, opening *work) {
    layer_chooser_close(&game->chooser);
    if (work->why == TO_EDIT) {
        bool carries_view = !editor_is_open(game->editing) && !runs_are_split(&game->runs);
        editor_take_file(game->editing, work->file.draft, carries_view ? &game->viewport.lens : NULL);
    } else {
        swap_in(game, work);
    }
    if (work->file.path && (work->why == TO_PLAY || work->why == TO_EDIT)) keep_choice(game, &work->file);
}

// The chooser stays until a choice opens, so one that fails can be mended.
static void end(app *game, job *self) {
    opening *work = self->work;
    file_reading *file = &work->file;
    task_finish(file->reader);
    file->reader = NULL;
    stage_loader_abandon(&work->loader);
    if (self->status == JOB_CANCELLED && file->path) problem_prefix(&self->error, file->path);
    if (self->status != JOB_CANCELLED && file->survey.is_taken && !is_reload(work))
        ask_for_layers(game, work);
    else if (self->status == JOB_DONE)
        succeed(game, work);
    else if (is_reload(work))
        tell_reload_failure(game, work, &self->error);
    else if (layer_chooser_is_open(&game->chooser))
        problem_set(&game->chooser.trouble, "%s", problem_without_prefix(&self->error, game->chooser.path));
    else
        tell_failure(game, work->why, &self->error);
    file_reading_free(file);
    free(work);
}

static const job_kind OPENING = {advance, end, JOB_CURTAINED};

static reading_kind reading_for(purpose why) {
    switch (why) {
    case TO_RESUME: return READ_SAVED_GAME;
    case TO_PLAY_MATCH: return READ_RECIPE;
    case TO_EDIT: return READ_DRAFT;
    case TO_CHOOSE_WALLS: return READ_LAYERS;
    default: return READ_PLAN;
    }
}

// It takes over `file`, and reads `path` into it unless that is NULL.
static void begin_with(app *game, purpose why, const char *path, file_reading file) {
    opening *work = malloc(sizeof *work);
    file.kind = reading_for(why);
    file.path = path ? strdup(path) : NULL;
    if (!work || (path && !file.path)) {
        feedback_check_memory(&game->feedback, false);
        file_reading_free(&file);
        free(work);
        return;
    }
    *work = (opening){why, file, .began = seconds_now()};
    if (is_reload(work)) work->old_stamp = file_watch_stamp(game->runs.plan);
    bool reads = path || why == TO_PLAY_MATCH;
    if (reads) file_reading_start(&work->file);
    job_begin(&game->work, &OPENING, work, "Reading the map");
    game->work.cannot_stop = reads;
}

// As the file is being played, or else as it last was.
static map_choice recall_choice(app *game, const char *path) {
    const scenario *plan = game->runs.plan;
    if (!plan || !path_is_same_file(plan->path, path)) return map_choice_recall(game->store, path);
    map_choice choice;
    map_options options = map_choice_options(&plan->choice);
    feedback_check_memory(&game->feedback, map_choice_keep(&choice, &options));
    return choice;
}

// It reads `path`, or if that is NULL takes over `plan`.
static void begin(app *game, purpose why, const char *path, scenario *plan) {
    file_reading file = {.plan = plan, .is_choice_old = true};
    if (path) file.choice = recall_choice(game, path);
    begin_with(game, why, path, file);
}

void opening_begin_file(app *game, const char *path) {
    begin(game, saved_game_is_at(path) ? TO_RESUME : TO_PLAY, path, NULL);
}

void opening_begin_first(app *game, const char *path, const map_choice *given) {
    file_reading file = {0};
    map_options options = map_choice_options(given);
    if (given->has_layers)
        feedback_check_memory(&game->feedback, map_choice_keep(&file.choice, &options));
    else
        file.choice = map_choice_recall(game->store, path);
    file.choice.cell = given->cell;
    file.is_choice_old = map_choice_is_usual(given);
    begin_with(game, saved_game_is_at(path) ? TO_RESUME : TO_PLAY, path, file);
}

const problem *opening_await_refusal(const app *game, double seconds, bool can_ask) {
    const opening *work = game->work.kind == &OPENING ? game->work.work : NULL;
    if (!work || !task_wait(work->file.reader, seconds)) return NULL;
    return work->file.plan || (can_ask && work->file.survey.is_taken) ? NULL : &work->file.error;
}

void opening_begin_plan(app *game, scenario *plan) {
    begin(game, TO_PLAY, NULL, plan);
}

void opening_begin_match(app *game) {
    file_reading file = {0};
    if (setup_take(&game->hud.setup, &file.recipe))
        begin_with(game, TO_PLAY_MATCH, NULL, file);
    else
        feedback_check_memory(&game->feedback, false);
}

void opening_begin_edit(app *game) {
    char *path = editor_take_wanted_path(game->editing);
    if (path) begin(game, TO_EDIT, path, NULL);
    free(path);
}

void opening_begin_choosing(app *game) {
    if (map_has_layers(&game->runs.plan->map))
        begin(game, TO_CHOOSE_WALLS, game->runs.plan->path, NULL);
    else
        feedback_tell(&game->feedback, NOTICE_NEWS, "Only a Tiled map has layers to choose from.");
}

void opening_begin_chosen(app *game, bool takes_ticked) {
    const layer_chooser *chooser = &game->chooser;
    file_reading file = {.choice.cell = chooser->cell};
    if (!takes_ticked || layer_chooser_choice(chooser, &file.choice)) {
        begin_with(game, chooser->is_for_editor ? TO_EDIT : TO_PLAY, chooser->path, file);
    } else {
        feedback_check_memory(&game->feedback, false);
        map_choice_free(&file.choice);
    }
}

void opening_begin_latest_save(app *game) {
    problem error;
    bundle_list list = {0};
    if (game->store && !saved_list_read(&list, game->store, &error))
        tell_failure(game, TO_RESUME, &error);
    else if (list.count > 0)
        begin(game, TO_RESUME, list.entries[0].path, NULL);
    else
        feedback_tell(&game->feedback, NOTICE_NEWS, "There is no saved game yet. {save_game} makes one.");
    bundle_list_free(&list);
}

void opening_begin_draft(app *game, bool plays_solution) {
    problem error;
    scenario *plan = editor_make_plan(game->editing, &error);
    if (plan)
        begin(game, plays_solution ? TO_WATCH_DRAFT : TO_TRY_DRAFT, NULL, plan);
    else
        tell_failure(game, TO_TRY_DRAFT, &error);
}

void opening_begin_contrast(app *game) {
    problem error;
    char *path = bundle_path("scenarios/yard.json", &error);
    if (path)
        begin(game, TO_CONTRAST, path, NULL);
    else
        tell_failure(game, TO_CONTRAST, &error);
    free(path);
}

void opening_watch_files(app *game, float seconds) {
    run_state *runs = &game->runs;
    bool was_saved = file_watch_poll(&runs->sources, runs->plan, seconds);
    if (was_saved || file_watch_retry_is_due(&runs->sources, seconds))
        begin(game, was_saved ? TO_RELOAD : TO_RETRY_RELOAD, runs->plan->path, NULL);
}
