// The table of actions, and those that are only a few lines.
#include "game/actions.h"

#include "game/contact.h"
#include "game/drill.h"
#include "game/editor/editor.h"
#include "game/keepsakes.h"
#include "game/lab/presets.h"
#include "game/lab/tuning.h"
#include "game/lab/why.h"
#include "game/level.h"
#include "game/opening.h"
#include "game/orders.h"
#include "game/preferences.h"
#include "game/repeat.h"
#include "game/rewind.h"
#include "game/saves.h"
#include "game/split.h"
#include "game/tools/tool.h"
#include "game/view/overlays.h"

#include <string.h>

#define DOUBLE_PRESS_SECONDS 0.5F

// Most actions have no use for the argument.
#define PLAIN_ACTION(name) static void name(app *game, __attribute__((unused)) int argument)

void selection_changed(app *game) {
    level_trim_selection(game);
    if (game->chosen.count > 0 && game->next_lesson == LESSON_SELECT) game->next_lesson = LESSON_ORDER;
    if (game->chosen.count == 0) game->is_following = false;
    game->last_group = -1;
    if (game->chosen.count > 0) app_sound(game, CUE_SELECT);
    game->lab.examined = (muster_order_id){0};
    app_log(game, "selected %u", game->chosen.count);
}

PLAIN_ACTION(select_all) {
    muster_bodies bodies = muster_inspect_bodies(app_world(game));
    box map = box_between((vec){0, 0}, game->shown.plan->map.size);
    app_check_memory(game, selection_add_area(&game->chosen, &bodies, map, NULL));
    selection_changed(game);
}

static void select_order(app *game, int serial) {
    muster_bodies bodies = muster_inspect_bodies(app_world(game));
    selection_clear(&game->chosen);
    for (uint32_t row = 0; row < bodies.count; row++) {
        muster_unit_info unit;
        if (muster_unit_read(app_world(game), bodies.id[row], &unit) != MUSTER_OK) continue;
        if (unit.order.serial == (uint32_t)serial &&
            !app_check_memory(game, selection_add(&game->chosen, bodies.id[row])))
            break;
    }
    selection_changed(game);
}

// Backs out of one thing at a time.
PLAIN_ACTION(cancel) {
    if (game->open_dialog) {
        game->open_dialog = DIALOG_NONE;
    } else if (game->mouse.held) {
        game->mouse.held = DRAG_NONE;
    } else if (game->active_tool != &SELECT_TOOL) {
        tool_choose(game, &SELECT_TOOL);
    } else {
        selection_clear(&game->chosen);
        selection_changed(game);
    }
}

static void set_group(app *game, int digit) {
    selection_clear(&game->groups[digit]);
    if (!app_check_memory(game, selection_add_all(&game->groups[digit], &game->chosen))) return;
    app_tell(game, NOTICE_NEWS, "Control group %d has %s unit%s.", digit,
             phrase_count(game->chosen.count).text, game->chosen.count == 1 ? "" : "s");
}

static void recall_group(app *game, int digit) {
    selection *group = &game->groups[digit];
    selection_prune(group, app_world(game));
    if (group->count == 0) {
        app_tell(game, NOTICE_NEWS, "Control group %d is empty. Ctrl+%d puts the selection in it.", digit,
                 digit);
        return;
    }
    if (game->last_group == digit && game->since_group_recall < DOUBLE_PRESS_SECONDS) {
        muster_bodies bodies = muster_inspect_bodies(app_world(game));
        camera_look_at(&game->lens, selection_centre(group, &bodies, 0));
    }
    if (!game->shift_is_down) selection_clear(&game->chosen);
    app_check_memory(game, selection_add_all(&game->chosen, group));
    selection_changed(game);
    game->last_group = digit;
    game->since_group_recall = 0;
}

PLAIN_ACTION(stop) {
    order_selection(game, muster_command_default(MUSTER_DO_STOP));
}
PLAIN_ACTION(hold) {
    order_selection(game, muster_command_default(MUSTER_DO_HOLD));
}

static void toggle_tool(app *game, const tool *which) {
    tool_choose(game, game->active_tool == which ? &SELECT_TOOL : which);
}

PLAIN_ACTION(patrol) {
    if (order_needs_selection(game)) toggle_tool(game, &PATROL_TOOL);
}

PLAIN_ACTION(range) {
    if (order_needs_selection(game)) toggle_tool(game, &RANGE_TOOL);
}

PLAIN_ACTION(approach) {
    if (order_needs_selection(game)) toggle_tool(game, &APPROACH_TOOL);
}

PLAIN_ACTION(shuttle) {
    if (order_needs_selection(game)) toggle_tool(game, &SHUTTLE_TOOL);
}

PLAIN_ACTION(within) {
    if (order_needs_selection(game)) toggle_tool(game, &WITHIN_TOOL);
}

PLAIN_ACTION(more_orders) {
    game->options.is_open = !game->options.is_open;
    if (game->options.is_open) order_needs_selection(game);
}

PLAIN_ACTION(match_speed) {
    order_match_speed(game, !game->matches_speed);
}

PLAIN_ACTION(companies) {
    order_companies(game, !companies_in_use(game));
}

static void set_mode(app *game, int mode) {
    order_switch_mode(game, (muster_mode)mode);
}

// The one after `present` in a ring of 1 to `last`, or with Shift the one before.
static int next_in_ring(const app *game, int present, int last) {
    return (present - 1 + (game->shift_is_down ? last - 1 : 1)) % last + 1;
}

PLAIN_ACTION(next_mode) {
    int present = (int)muster_world_mode(app_world(game));
    int mode = present;
    do mode = next_in_ring(game, mode, MUSTER_MODE_COUNT - 1);
    while (mode != present && !level_allows_mode(game, (muster_mode)mode));
    set_mode(game, mode);
}

static void set_layout(app *game, int serial) {
    order_layout(game, (muster_layout_id){(uint32_t)serial});
}

PLAIN_ACTION(next_layout) {
    set_layout(game, next_in_ring(game, (int)layout_in_use(game).serial,
                                  (int)session_layout_count(game->shown.play)));
}

PLAIN_ACTION(freeze) {
    order_freeze(game);
}
PLAIN_ACTION(remove_units) {
    order_remove(game);
}

PLAIN_ACTION(join) {
    if (!order_needs_selection(game)) return;
    muster_unit_id member = join_target(game, app_pointer_place(game));
    if (member.serial)
        toggle_tool(game, &JOIN_TOOL);
    else
        order_join(game, member);
}

PLAIN_ACTION(fit) {
    game->is_following = false;
    camera_fit(&game->lens);
}

PLAIN_ACTION(follow) {
    game->is_following = !game->is_following && order_needs_selection(game);
}
PLAIN_ACTION(toggle_pause) {
    game->clock.paused = !game->clock.paused;
}
PLAIN_ACTION(step) {
    pace_step_once(&game->clock);
}
PLAIN_ACTION(faster) {
    pace_change_speed(&game->clock, 1);
}
PLAIN_ACTION(slower) {
    pace_change_speed(&game->clock, -1);
}
PLAIN_ACTION(restart) {
    app_restart(game);
}
static void toggle_overlay(app *game, int id) {
    game->overlays ^= 1U << id;
}

static void show_tab(app *game, int tab) {
    tool_choose(game, tab == TAB_SPAWN ? &SPAWN_TOOL : &SELECT_TOOL);
    game->tab = (side_tab)tab;
    game->side_scroll.offset = 0;
    game->side_is_folded = false;
    app_lay_out(game);
}

static void toggle_tab(app *game, side_tab tab) {
    show_tab(game, game->tab == tab && !game->side_is_folded ? TAB_ORDERS : (int)tab);
}

PLAIN_ACTION(tune) {
    toggle_tab(game, TAB_TUNE);
}
PLAIN_ACTION(show_plots) {
    toggle_tab(game, TAB_PLOTS);
}
static void choose_plot_span(app *game, int span) {
    game->lab.plot_span = span;
}

PLAIN_ACTION(spawn) {
    show_tab(game, game->tab == TAB_SPAWN ? TAB_ORDERS : TAB_SPAWN);
}
static void choose_spawn_type(app *game, int row) {
    game->spawn_type = row;
}
static void choose_spawn_count(app *game, int row) {
    game->spawn_count = row;
}

static void choose_spawn_team(app *game, int team) {
    game->spawn_team = team;
}

// A formation fails with any one of its commanders, so they come one at a time unless more are asked for.
static void choose_spawn_duty(app *game, int duty) {
    game->spawn_duty = duty;
    if (duty == DUTY_COMMANDER) game->spawn_count = 0;
}

PLAIN_ACTION(build) {
    toggle_tool(game, &BUILD_TOOL);
}

PLAIN_ACTION(fold) {
    game->side_is_folded = !game->side_is_folded;
    app_lay_out(game);
}

static void toggle_dialog(app *game, dialog which) {
    game->open_dialog = game->open_dialog == which ? DIALOG_NONE : which;
    game->dialog_scroll = (ui_scroll){0};
    game->mouse.held = DRAG_NONE;
}

PLAIN_ACTION(help) {
    toggle_dialog(game, DIALOG_HELP);
}
PLAIN_ACTION(close_dialog) {
    game->open_dialog = DIALOG_NONE;
}

static void show_shelf(app *game, int kind) {
    problem error;
    if (!shelf_load(&game->library, (shelf_kind)kind, game->store, &error)) {
        app_tell(game, NOTICE_ERROR, "%s", error.text);
        return;
    }
    game->open_dialog = DIALOG_NONE;
    toggle_dialog(game, DIALOG_BROWSER);
}

PLAIN_ACTION(browse) {
    shelf_kind kind = game->plan->goals.is_scored ? SHELF_CHALLENGES : SHELF_TOUR;
    if (game->open_dialog == DIALOG_BROWSER)
        game->open_dialog = DIALOG_NONE;
    else
        show_shelf(game, (int)(game->plan->goals.given ? kind : game->library.kind));
}

static void open_row(app *game, int row) {
    game->open_dialog = DIALOG_NONE;
    if ((size_t)row < game->library.list.count) app_open_file(game, game->library.list.entries[row].path);
}

PLAIN_ACTION(show_result) {
    toggle_dialog(game, DIALOG_RESULT);
}

PLAIN_ACTION(next_level) {
    level_open_next(game);
}

PLAIN_ACTION(solution) {
    level_show_solution(game);
}

PLAIN_ACTION(watch_best) {
    level_watch_best(game);
}

PLAIN_ACTION(enlarge) {
    preferences_change_scale(game, 1);
}

PLAIN_ACTION(shrink) {
    preferences_change_scale(game, -1);
}

static void dismiss(app *game, int index) {
    notices_remove(&game->messages, index);
}
PLAIN_ACTION(full_screen) {
    game->wants_full_screen = !game->wants_full_screen;
}
PLAIN_ACTION(screenshot) {
    game->wants_screenshot = true;
}
PLAIN_ACTION(record) {
    save_replay(game);
}

PLAIN_ACTION(save_game) {
    saves_write(game);
}

PLAIN_ACTION(resume_game) {
    saves_resume_latest(game);
}

PLAIN_ACTION(keep_scenario) {
    save_scenario(game);
}

PLAIN_ACTION(keep_gif) {
    save_gif(game);
}

PLAIN_ACTION(toggle_split) {
    if (game->sides.is_on)
        split_end(game);
    else if (split_begin(game, muster_world_mode(app_world(game))))
        split_choose(game, 1);
    if (game->sides.is_on)
        app_tell(game, NOTICE_NEWS, "Tab and U now change the right side alone. R starts both again.");
}

PLAIN_ACTION(contrast) {
    app_show_contrast(game);
}

PLAIN_ACTION(toggle_peer) {
    split_toggle_peer(game);
}

PLAIN_ACTION(toggle_time_line) {
    game->time_line.is_open = !game->time_line.is_open;
    app_lay_out(game);
}

PLAIN_ACTION(step_back) {
    if (!game->time_line.is_open) toggle_time_line(game, 0);
    rewind_to(game, (int64_t)rewind_tick(game) - (game->shift_is_down ? MUSTER_TICKS_PER_SECOND : 1));
}

PLAIN_ACTION(mute) {
    game->is_muted = !game->is_muted;
    app_sound(game, CUE_SELECT);
    app_tell(game, NOTICE_NEWS, game->is_muted ? "Sound is off." : "Sound is on.");
}

PLAIN_ACTION(menu) {
    toggle_dialog(game, DIALOG_MENU);
}

static void run_menu_row(app *game, int id) {
    game->open_dialog = DIALOG_NONE;
    action_run(game, (ui_request){id, 0});
}

PLAIN_ACTION(quit) {
    game->wants_to_quit = true;
}

const action ACTIONS[ACTION_COUNT] = {
    [ACTION_SELECT_ALL] = {"Ctrl+A", "Select every unit", .run = select_all},
    [ACTION_CANCEL] = {"Esc", "Select none", cancel, .works_in_dialogs = true},
    [ACTION_STOP] = {"S", "Stop, and drop the order", .run = stop},
    [ACTION_HOLD] = {"H", "Hold: make way for nobody", .run = hold},
    [ACTION_PATROL] = {"P", "Patrol to the next click", .run = patrol},
    [ACTION_RANGE] = {"E", "Surround, at a range", .run = range},
    [ACTION_APPROACH] = {"Ctrl+E", "Approach a unit or a wall", .run = approach},
    [ACTION_SHUTTLE] = {"Ctrl+P", "Shuttle between buildings", .run = shuttle},
    [ACTION_WITHIN] = {"Ctrl+I", "Get inside a circle, or exit by it", .run = within},
    [ACTION_MORE_ORDERS] = {"/", "More orders, and their terms", .run = more_orders},
    [ACTION_OPTION] = {.run = option_choose},
    [ACTION_MATCH_SPEED] = {"M", "Match the slowest one's speed", .run = match_speed},
    [ACTION_SET_GROUP] = {"Ctrl+digit", "Make a control group", .run = set_group},
    [ACTION_RECALL_GROUP] = {"digit", "Recall a group; twice centres", .run = recall_group},
    [ACTION_SELECT_ORDER] = {NULL, "Select this order's members", .run = select_order},
    [ACTION_NEXT_MODE] = {"Tab", "Same order, next mode", .run = next_mode},
    [ACTION_SET_MODE] = {.run = set_mode},
    [ACTION_NEXT_LAYOUT] = {"L", "Same order, next layout", .run = next_layout},
    [ACTION_SET_LAYOUT] = {.run = set_layout},
    [ACTION_COMPANIES] = {"Ctrl+L", "A block for each group", .run = companies},
    [ACTION_FREEZE] = {"F", "Freeze, to make a straggler", .run = freeze},
    [ACTION_JOIN] = {"J", "Join the formation you click", .run = join},
    [ACTION_REMOVE] = {"Delete", "Remove from the map", .run = remove_units},
    [ACTION_FIT] = {"Home", "Show the whole map", .run = fit},
    [ACTION_FOLLOW] = {"C", "Keep the selection in view", .run = follow},
    [ACTION_PAUSE] = {"Space", "Pause or go on", .run = toggle_pause},
    [ACTION_STEP] = {".", "Advance one tick", step, .repeats = true},
    [ACTION_FASTER] = {"+", "Faster", .run = faster},
    [ACTION_SLOWER] = {"-", "Slower", .run = slower},
    [ACTION_RESTART] = {"R", "Restart", .run = restart},
    [ACTION_OVERLAY] = {.run = toggle_overlay},
    [ACTION_TAB] = {.run = show_tab},
    [ACTION_SPAWN] = {"N", "Spawn new units", .run = spawn},
    [ACTION_SPAWN_TYPE] = {.run = choose_spawn_type},
    [ACTION_SPAWN_COUNT] = {.run = choose_spawn_count},
    [ACTION_SPAWN_TEAM] = {.run = choose_spawn_team},
    [ACTION_SPAWN_DUTY] = {.run = choose_spawn_duty},
    [ACTION_BUILD] = {"W", "Build and remove walls", .run = build},
    [ACTION_WHY] = {"I", "Why is it doing that?", .run = why_ask},
    [ACTION_WHY_PAGE] = {.run = why_turn_to},
    [ACTION_WHY_UNIT] = {.run = why_ask_unit},
    [ACTION_WHY_NEIGHBOUR] = {.run = why_ask_neighbour},
    [ACTION_WHY_ORDER] = {NULL, "See this order's evidence", .run = why_ask_order},
    [ACTION_SLOW_PLANNING] = {NULL, "A tiny budget, so that planning can be watched",
                              .run = why_slow_planning},
    [ACTION_TUNE] = {"U", "Tune settings and types", .run = tune},
    [ACTION_TUNE_FOLD] = {.run = tuning_fold},
    [ACTION_TUNE_TYPE] = {.run = tuning_choose_type},
    [ACTION_KNOB_TYPE] = {NULL, "Click, and type a number", .run = tuning_begin_typing},
    [ACTION_KNOB_RESET] = {NULL, "Back to the default", .run = tuning_reset},
    [ACTION_KNOB_CHOOSE] = {.run = tuning_choose},
    [ACTION_USE_PRESET] = {.run = preset_use},
    [ACTION_REVERT_TUNING] = {NULL, "Put back the scenario's own settings and types", .run = tuning_revert},
    [ACTION_SAVE_TUNING] = {NULL, "For --settings or a scenario; or drop it on this window",
                            .run = tuning_save},
    [ACTION_PLOTS] = {"O", "Plot arrivals, flow and cost", .run = show_plots},
    [ACTION_PLOT_SPAN] = {NULL, "The most time that the plots show", .run = choose_plot_span},
    [ACTION_EDIT] = {"D", "Edit the map and its units", .run = editor_enter},
    [ACTION_FOLD] = {"B", "Fold or show the side panel", .run = fold},
    [ACTION_HELP] = {"F1", "Help", help, .works_in_dialogs = true},
    [ACTION_BROWSE] = {"Ctrl+O", "Open a scenario", browse, .works_in_dialogs = true},
    [ACTION_OPEN] = {.run = open_row},
    [ACTION_SHELF] = {.run = show_shelf},
    [ACTION_RESULT] = {.run = show_result},
    [ACTION_NEXT_LEVEL] = {.run = next_level},
    [ACTION_SOLUTION] = {NULL, "Watch it being solved", .run = solution},
    [ACTION_WATCH_BEST] = {.run = watch_best},
    [ACTION_ENLARGE] = {"Ctrl++", "Larger interface", enlarge, .works_in_dialogs = true},
    [ACTION_SHRINK] = {"Ctrl+-", "Smaller interface", shrink, .works_in_dialogs = true},
    [ACTION_CLOSE_DIALOG] = {.run = close_dialog},
    [ACTION_DISMISS] = {.run = dismiss},
    [ACTION_FULL_SCREEN] = {"F11", "Full screen", full_screen, .works_in_dialogs = true},
    [ACTION_SCREENSHOT] = {"F12", "Save a screenshot", screenshot, .works_in_dialogs = true},
    [ACTION_SAVE_GAME] = {"Shift+F5", "Save the game", .run = save_game},
    [ACTION_RESUME_GAME] = {"Shift+F9", "Resume the last save", resume_game, .works_in_dialogs = true},
    [ACTION_SAVE_REPLAY] = {"Ctrl+R", "Save a replay", record, .works_in_dialogs = true},
    [ACTION_SAVE_SCENARIO] = {"Ctrl+S", "Save the run as a scenario", .run = keep_scenario},
    [ACTION_SAVE_GIF] = {"Ctrl+G", "Save a GIF", .run = keep_gif},
    [ACTION_SPLIT] = {"V", "Side by side, or back", .run = toggle_split},
    [ACTION_CONTRAST] = {"Y", "Shared against allocation", .run = contrast},
    [ACTION_CHOOSE_SIDE] = {NULL, "The mode switch and the side panel act on the chosen side",
                            .run = split_choose},
    [ACTION_PEER] = {NULL, "Run DetourCrowd on this side, from the start, with Muster's places",
                     .run = toggle_peer},
    [ACTION_TIME_LINE] = {"Z", "Show or hide the time line", .run = toggle_time_line},
    [ACTION_STEP_BACK] = {",", "Back one tick; with Shift, a second", step_back, .repeats = true},
    [ACTION_MUTE] = {"Ctrl+M", "Sound on or off", mute, .works_in_dialogs = true},
    [ACTION_MENU] = {NULL, "Menu", .run = menu},
    [ACTION_MENU_ROW] = {.run = run_menu_row},
    [ACTION_QUIT] = {"Ctrl+Q", "Quit", quit, .works_in_dialogs = true},
};

void action_run(app *game, ui_request request) {
    if (ACTIONS[request.action].run) ACTIONS[request.action].run(game, request.argument);
}

ui_request action_for_key(const char *key) {
    for (int id = 0; id < ACTION_COUNT; id++)
        if (ACTIONS[id].key && strcmp(ACTIONS[id].key, key) == 0) return (ui_request){id, 0};
    for (int id = 0; id < OVERLAY_COUNT; id++)
        if (strcmp(OVERLAYS[id].key, key) == 0) return (ui_request){ACTION_OVERLAY, id};
    return (ui_request){0};
}

ui_button action_button(action_id id, int argument, icon picture, const char *label) {
    return (ui_button){{(int)id, argument}, picture,         label,
                       ACTIONS[id].tip,     ACTIONS[id].key, .is_flat = true};
}
