// Sends each request to the owner of its action, and carries out those that take several owners or a job.
#include "game/hud/browser.h"
#include "game/session/armies.h"
#include "game/session/exports.h"
#include "game/session/orders.h"
#include "game/session/saves.h"
#include "game/session/split.h"
#include "game/shell/app.h"
#include "game/shell/filming.h"
#include "game/shell/opening.h"
#include "game/shell/preferences.h"
#include "game/shell/restarting.h"

#include <stdlib.h>

// Backs out of one thing at a time.
static void cancel(app *game) {
    if (game->hud.open_dialog) {
        game->hud.open_dialog = DIALOG_NONE;
    } else if (game->input.mouse.held) {
        game->input.mouse.held = DRAG_NONE;
    } else if (game->tools.active != &SELECT_TOOL) {
        tool_choose(&game->tools, &SELECT_TOOL);
    } else {
        selection_clear(&game->commander.chosen);
        selection_changed(&game->commander);
    }
}

static void toggle_following(app *game) {
    game->viewport.is_following = !game->viewport.is_following && order_needs_selection(&game->commander);
}

static void step_back(app *game) {
    game->hud.shows_time_line = true;
    seek_begin(&game->runs,
               (int64_t)seek_tick(&game->runs) - (game->input.shift_is_down ? MUSTER_TICKS_PER_SECOND : 1));
}

static void toggle_split(app *game) {
    if (runs_are_split(&game->runs))
        undoing_end_split(game);
    else
        restarting_begin(game, timeline_is_past(runs_play(&game->runs)) ? RESTART_TO_FORK : RESTART_TO_SPLIT);
}

// A sandbox's armies are the player's work, so only a second restart drops them.
static void restart(app *game) {
    const scenario *plan = game->runs.plan;
    bool repaints = plan->is_sandbox && !plan->replay.given && !armies_are_being_painted(&game->runs);
    if (repaints && runs_are_split(&game->runs)) undoing_end_split(game);
    restarting_begin(game, repaints ? RESTART_TO_REPAINT : RESTART_PLAINLY);
}

static void toggle_peer(app *game) {
    problem error;
    if (!runs_are_split(&game->runs)) return;
    if (split_has_peer(&game->runs) || split_can_have_peer(&game->runs, &error))
        restarting_begin(game, RESTART_TO_TOGGLE_PEER);
    else
        feedback_tell(&game->feedback, NOTICE_ERROR, "No peer: %s", error.text);
}

static void open_row(app *game, int row) {
    const bundle_list *list = &game->hud.library.list;
    game->hud.open_dialog = DIALOG_NONE;
    if ((size_t)row < list->count) opening_begin_file(game, list->entries[row].path);
}

static void open_next_level(app *game) {
    const char *path = browser_next_level(&game->hud);
    if (path) opening_begin_file(game, path);
}

static void watch_best(app *game) {
    char *path = game->store ? user_store_best_replay(game->store, game->runs.plan->path) : NULL;
    if (path)
        opening_begin_file(game, path);
    else
        feedback_tell(&game->feedback, NOTICE_NEWS, "There is no replay of this level yet.");
    free(path);
}

static void play_way(app *game, way_to_play way) {
    setup_choose_usual(&game->hud.setup, way);
    opening_begin_match(game);
}

static void play_new_map(app *game) {
    setup_choose_next_map(&game->hud.setup);
    opening_begin_match(game);
}

static void play_as_set_up(app *game) {
    const setup_state *setup = &game->hud.setup;
    if (!setup_is_current(setup) || !setup->shown.refusal.text[0]) opening_begin_match(game);
}

// The editor works on a file, so a match that was made here is first given one.
static void enter_editor(app *game) {
    const scenario *plan = game->runs.plan;
    bool is_made = match_setup_has_made(plan);
    char *copy = is_made ? export_plan(&game->feedback, game->store, plan) : NULL;
    if (copy || !is_made)
        editor_enter(game->editing, copy ? copy : plan->path,
                     runs_are_split(&game->runs) ? NULL : &game->viewport.lens);
    free(copy);
}

static void look_at(app *game, vec place) {
    game->viewport.is_following = false;
    camera_look_at(&game->viewport.lens, place);
    ripples_add(&game->feedback.clicks, place, false, COLOUR_ACCENT);
}

static void look_at_alert(app *game) {
    if (game->runs.level.match.has_alert) look_at(game, game->runs.level.match.alert_place);
}

static void look_at_point(app *game, int index) {
    const skirmish_def *def = &game->runs.plan->skirmish.def;
    if ((uint32_t)index < def->point_count) look_at(game, def->points[index].at);
}

static void toggle_sound(feedback_state *feedback) {
    feedback->is_muted = !feedback->is_muted;
    feedback_sound(feedback, CUE_SELECT);
    feedback_tell(feedback, NOTICE_NEWS, feedback->is_muted ? "Sound is off." : "Sound is on.");
}

static void quit(app *game) {
    if (game->wishes.wants_to_quit) return; // the editor asks again when it has agreed
    game->wishes.wants_to_quit = editor_may_quit(game->editing);
    if (game->wishes.wants_to_quit) saves_write_parting(&game->commander, &game->viewport.lens);
}

static void shell_act(app *game, action_request request) {
    switch (request.action) {
    case ACTION_CANCEL: cancel(game); break;
    case ACTION_FOLLOW: toggle_following(game); break;
    case ACTION_LOOK_AT_ALERT: look_at_alert(game); break;
    case ACTION_LOOK_AT_POINT: look_at_point(game, request.argument); break;
    case ACTION_STEP_BACK: step_back(game); break;
    case ACTION_RESTART: restart(game); break;
    case ACTION_REPLAN: restarting_begin(game, RESTART_TO_REPLAN); break;
    case ACTION_REPEAT: restarting_begin(game, RESTART_WITH_ORDERS); break;
    case ACTION_UNDO: undoing_step(game, true); break;
    case ACTION_REDO: undoing_step(game, false); break;
    case ACTION_SOLUTION: restarting_begin(game, RESTART_WITH_SOLUTION); break;
    case ACTION_SPLIT: toggle_split(game); break;
    case ACTION_PEER: toggle_peer(game); break;
    case ACTION_CONTRAST: opening_begin_contrast(game); break;
    case ACTION_OPEN: open_row(game, request.argument); break;
    case ACTION_PLAY_WAY: play_way(game, (way_to_play)request.argument); break;
    case ACTION_SETUP_PLAY: play_as_set_up(game); break;
    case ACTION_NEW_MAP: play_new_map(game); break;
    case ACTION_CHOOSE_WALLS: opening_begin_choosing(game); break;
    case ACTION_NEXT_LEVEL: open_next_level(game); break;
    case ACTION_WATCH_BEST: watch_best(game); break;
    case ACTION_SAVE_GAME: saves_write(&game->commander, &game->viewport.lens); break;
    case ACTION_RESUME_GAME: opening_begin_latest_save(game); break;
    case ACTION_SAVE_GIF: filming_begin(game); break;
    case ACTION_EDIT: enter_editor(game); break;
    case EDIT_PLAY:
    case EDIT_WATCH: opening_begin_draft(game, request.action == EDIT_WATCH); break;
    case ACTION_DISMISS: notices_remove(&game->feedback.messages, request.argument); break;
    case ACTION_MUTE: toggle_sound(&game->feedback); break;
    case ACTION_ENLARGE: preferences_change_scale(game, 1); break;
    case ACTION_SHRINK: preferences_change_scale(game, -1); break;
    case ACTION_FULL_SCREEN: game->wishes.is_full_screen = !game->wishes.is_full_screen; break;
    case ACTION_SCREENSHOT: game->wishes.wants_screenshot = true; break;
    case ACTION_FILES: game->wishes.wants_files = true; break;
    case ACTION_QUIT: quit(game); break;
    default: break;
    }
}

void app_act(app *game, action_request request) {
    if (request.action == ACTION_MENU_ROW) {
        game->hud.open_dialog = DIALOG_NONE;
        request = (action_request){(action_id)request.argument, 0};
    }
    bool is_done = key_screen_act(&game->binder, request) || viewport_act(&game->viewport, request) ||
                   runs_act(&game->runs, request) || commander_act(&game->commander, request) ||
                   tools_act(&game->tools, request) || lab_act(&game->lab, request) ||
                   hud_act(&game->hud, request);
    if (!is_done) shell_act(game, request);
    app_spread_news(game);
}
