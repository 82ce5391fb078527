// The game's life: making it, and advancing and painting each frame.
#include "game/app.h"

#include "game/contact.h"
#include "game/editor/editor.h"
#include "game/hud/hud.h"
#include "game/lab/presets.h"
#include "game/level.h"
#include "game/opening.h"
#include "game/redraw.h"
#include "game/rewind.h"
#include "game/split.h"
#include "game/tools/tool.h"
#include "game/view/overlays.h"
#include "game/view/walls.h"

#include <SDL_error.h>
#include <stdlib.h>

#define STEP_BUDGET_SECONDS 0.02 // of each frame; ticks still due after that are dropped
#define PAN_POINTS_PER_SECOND 900.0F
#define EDGE_POINTS 3.0F
#define EDGE_DELAY_SECONDS 0.12F  // a pointer that only passes on its way out of the window pans nothing
#define LAST_LESSON_SECONDS 15.0F // it is only a suggestion, so it does not wait to be followed
#define FIRST_RANGE 120.0F
#define PICK_POINTS 5.0F

app *app_create(void) {
    app *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->overlays = overlays_at_start();
    game->active_tool = &SELECT_TOOL;
    game->spawn_count = FIRST_SPAWN_COUNT;
    game->mouse.at = (vec){-1, -1};
    game->last_group = -1;
    game->interface_scale = 1;
    game->range = FIRST_RANGE;
    game->options = options_at_start();
    return game;
}

void app_destroy(app *game) {
    if (!game) return;
    editor_destroy(game);
    app_close(game);
    selection_free(&game->chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_free(&game->groups[i]);
    shelf_free(&game->library);
    user_store_close(game->store);
    presets_free(&game->lab);
    fonts_close(game->faces);
    canvas_free(&game->frame);
    free(game);
}

fonts *open_bundled_fonts(float scale, problem *error) {
    char *folder = bundle_path("assets/fonts", error);
    if (!folder) return NULL;
    fonts *faces = fonts_open(folder, scale);
    if (!faces) problem_set(error, "%s: cannot open the font: %s", folder, SDL_GetError());
    free(folder);
    return faces;
}

bool app_resize(app *game, int width, int height, float scale, problem *error) {
    if (!game->faces || scale != game->frame.scale) {
        fonts *faces = open_bundled_fonts(scale, error);
        if (!faces) return false;
        fonts_close(game->faces);
        game->faces = faces;
    }
    if (!canvas_resize(&game->frame, width, height, scale)) return FAIL_NO_MEMORY(error);
    game->widgets.target = &game->frame;
    game->widgets.faces = game->faces;
    app_lay_out(game);
    camera_settle(&game->lens);
    redraw_ask(game);
    return true;
}

void app_lay_out(app *game) {
    game->places = layout_for(canvas_bounds(&game->frame),
                              (layout_wishes){!game->side_is_folded, game->time_line.is_open,
                                              game->sides.is_on, game->plan && game->plan->goals.given});
    const pane *pointed = &game->places.panes[game->sides.pointed];
    if (game->lens.now.zoom > 0) camera_set_view(&game->lens, pointed->view, pointed->focus);
}

void app_log(const app *game, const char *format, ...) {
    if (!game->log) return;
    problem line;
    va_list values;
    va_start(values, format);
    problem_set_list(&line, format, values);
    va_end(values);
    // The game goes on if nobody reads its log.
    if (fprintf(game->log, "%s\n", line.text) > 0) (void)fflush(game->log);
}

void app_tell(app *game, notice_kind kind, const char *format, ...) {
    problem message;
    va_list values;
    va_start(values, format);
    problem_set_list(&message, format, values);
    va_end(values);
    notices_add(&game->messages, kind, &message);
    redraw_ask(game);
    app_log(game, "%s: %s", kind == NOTICE_ERROR ? "error" : "notice", message.text);
}

bool app_check_memory(app *game, bool succeeded) {
    if (!succeeded) app_tell(game, NOTICE_ERROR, "Out of memory.");
    return succeeded;
}

bool app_points_at_map(const app *game) {
    return box_contains(game->places.view, game->mouse.at) && !ui_region_at(&game->widgets, game->mouse.at);
}

muster_bodies app_pointed_bodies(const app *game) {
    return stage_bodies(game->sides.pointed == game->sides.chosen ? &game->shown : &game->sides.other);
}

muster_unit_id app_unit_under_pointer(const app *game) {
    muster_bodies bodies = app_pointed_bodies(game);
    return unit_at(&bodies, app_pointer_place(game), PICK_POINTS / game->lens.now.zoom);
}

muster_unit_id app_stranger_under_pointer(const app *game) {
    muster_unit_id unit = app_unit_under_pointer(game);
    return selection_has(&game->chosen, unit) ? (muster_unit_id){0} : unit;
}

static vec edge_push(app *game, float seconds) {
    box window = canvas_bounds(&game->frame);
    vec at = game->mouse.at;
    vec inward = vec_subtract(box_nearest(box_grow(window, -EDGE_POINTS), at), at);
    bool is_at_edge = box_contains(window, at) && vec_length(inward) > 0 && game->mouse.held <= DRAG_ORDER;
    game->mouse.edge_seconds = is_at_edge ? game->mouse.edge_seconds + seconds : 0;
    return game->mouse.edge_seconds > EDGE_DELAY_SECONDS ? vec_direction(inward) : (vec){0, 0};
}

static void move_camera(app *game, float seconds) {
    const bool *arrows = game->arrow_is_down;
    vec push = vec_add(edge_push(game, seconds),
                       (vec){(float)(arrows[1] - arrows[0]), (float)(arrows[3] - arrows[2])});
    if (vec_length(push) > 0 && !game->open_dialog) {
        game->is_following = false;
        camera_pan(&game->lens, vec_scale(vec_direction(push), PAN_POINTS_PER_SECOND * seconds));
    }
    if (game->is_following && game->chosen.count > 0) {
        muster_bodies bodies = muster_inspect_bodies(app_world(game));
        camera_look_at(&game->lens, selection_centre(&game->chosen, &bodies, pace_lag(&game->clock)));
    }
    camera_glide(&game->lens, seconds);
}

static void log_results(app *game) {
    order_log *orders = &game->shown.past->orders;
    for (uint32_t i = 0; i < orders->count; i++) {
        order_story *story = &orders->stories[i];
        if (story->life.state != story->announced_state)
            app_log(game, "formation %u %s", story->index + 1,
                    muster_formation_state_name(story->life.state));
        story->announced_state = story->life.state;
        // A formation has arrived once its members are near their slots, and the last may settle later.
        uint32_t arrivals = order_story_arrivals(story);
        bool is_news = story->info.result != story->announced;
        bool has_more = story->info.result == MUSTER_RESULT_ARRIVED && arrivals > story->announced_arrivals;
        if (!is_news && !has_more) continue;
        story->announced_arrivals = arrivals;
        story->announced = story->info.result;
        if (is_news && story->info.result == MUSTER_RESULT_ARRIVED && story->info.verb == MUSTER_DO_MOVE)
            app_sound(game, CUE_ARRIVAL);
        app_log(game, "order %u %s: %s, %u of %u arrived", story->index + 1,
                verb_seeks_contact(story->info.verb) ? muster_verb_name(story->info.verb)
                                                     : muster_mode_name(story->info.mode),
                muster_result_name(story->info.result), arrivals, story->info.members);
    }
}

static void tell_script_warnings(app *game) {
    const problem_list *warnings = session_warnings(game->shown.play);
    for (uint32_t *told = &game->shown.past->warnings_told; *told < warnings->count; ++*told)
        app_tell(game, NOTICE_WARNING, "%s", warnings->items[*told].text);
}

static void tell_of_replay(app *game) {
    chronicle *past = game->shown.past;
    const problem *divergence = session_divergence(game->shown.play);
    bool is_replaying = session_is_replaying(game->shown.play);
    if (divergence && !past->has_told_divergence) {
        app_tell(game, session_divergence_is_a_fault(game->shown.play) ? NOTICE_ERROR : NOTICE_WARNING, "%s",
                 divergence->text);
        past->has_told_divergence = true;
    }
    if (past->was_replaying && !is_replaying && !divergence)
        app_tell(game, NOTICE_NEWS, "The replay has ended, just as it was recorded.");
    past->was_replaying = is_replaying;
}

// A side whose script was refused stays a tick behind, and the other waits for it.
static bool step_sides(app *game, frame_cost *cost) {
    uint32_t tick = stage_tick(&game->shown);
    if (game->sides.is_on && stage_tick(&game->sides.other) < tick) tick--;
    frame_cost unshown = {0};
    problem error;
    for (int side = 0; side < split_count(game); side++) {
        stage *run = split_stage(game, side);
        if (stage_tick(run) > tick || stage_step(run, run == &game->shown ? cost : &unshown, &error))
            continue;
        app_tell(game, NOTICE_ERROR, "%s", error.text);
        return false;
    }
    return true;
}

static frame_cost run_ticks(app *game, float seconds) {
    frame_cost cost = {.whole_seconds = seconds};
    double deadline = seconds_now() + STEP_BUDGET_SECONDS;
    if (game->time_line.wanted) rewind_to(game, game->time_line.wanted - 1);
    game->time_line.wanted = 0;
    if (game->time_line.is_seeking) rewind_go_on(game, deadline);
    if (game->time_line.is_seeking) return cost;
    pace_begin_frame(&game->clock, (double)seconds);
    while (seconds_now() < deadline && pace_take_tick(&game->clock))
        if (!step_sides(game, &cost)) break;
    pace_end_frame(&game->clock);
    return cost;
}

frame_cost app_update(app *game, float seconds) {
    editor_update(game, seconds);
    if (editor_is_open(game)) return (frame_cost){.whole_seconds = seconds};
    app_watch_files(game, seconds);
    frame_cost cost = run_ticks(game, seconds);
    if (!game->time_line.is_seeking) log_results(game);
    tell_script_warnings(game);
    level_watch(game);
    if (!game->sides.is_on) tell_of_replay(game); // a side that is tuned is meant to diverge
    if (!game->time_line.is_seeking) selection_prune(&game->chosen, app_world(game));
    move_camera(game, seconds);
    ripples_age(&game->clicks, seconds);
    notices_age(&game->messages, seconds);
    game->since_group_recall += seconds;
    if (game->next_lesson == LESSON_SWITCH_MODE) game->last_lesson_seconds += seconds;
    if (game->last_lesson_seconds > LAST_LESSON_SECONDS) game->next_lesson = LESSON_NONE;
    return cost;
}

static void note_hover(const app *game, scene *view) {
    if (game->mouse.held || !app_points_at_map(game)) return;
    if (game->active_tool == &SELECT_TOOL && !view->is_peer) view->hovered = app_unit_under_pointer(game);
    if (game->active_tool->works_doors && !view->hovered.serial)
        view->hovered_door = door_under_pointer(game);
    view->pointer = game->mouse.at;
    if (game->active_tool == &SELECT_TOOL && !view->hovered.serial && view->map->kind_names.count)
        view->hovered_wall = wall_at(view->play, app_pointer_place(game), ~(1U << STYLE_LAND));
    if (!view->hovered.serial || game->chosen.count == 0 || selection_has(&game->chosen, view->hovered))
        return;
    view->offer = is_enemy(game, view->hovered) ? OFFER_APPROACH : OFFER_FOLLOW;
    view->offer_words = view->offer == OFFER_FOLLOW
                            ? phrase_of("Right-click to follow it")
                            : phrase_of("Right-click to approach %s", scope_words(game, view->hovered).text);
}

static scene draw_side(app *game, int side, const camera *lens) {
    stage *run = split_stage(game, side);
    bool is_pointed = side == game->sides.pointed && !game->time_line.is_filming;
    scene view = scene_make(&game->widgets, &game->tags, lens, run->play, run->past, &game->chosen);
    view.bodies = stage_bodies(run);
    view.is_peer = run->rival != NULL;
    view.overlays =
        game->overlays & (view.is_peer ? 1U << OVERLAY_TRAILS | 1U << OVERLAY_CLAIMS : UINT32_MAX);
    view.lag = pace_lag(&game->clock);
    if (is_pointed) note_hover(game, &view);
    labels_begin(&game->tags, &game->widgets, lens->view);

    pixel_box clip = canvas_clip(&game->frame, lens->view);
    app_check_memory(game, terrain_draw(&run->ground, &game->frame, run->plan, view.world, lens));
    if (!game->time_line.is_filming) ripples_draw(&game->clicks, &view);
    scene_draw(&view);
    if (run == &game->shown) side_panel_mark_map(game, &view);
    if (is_pointed) game->active_tool->draw(game, &view);
    labels_draw(&game->tags, &game->frame, game->faces);
    game->frame.clip = clip;
    return view;
}

void app_draw(app *game, float seconds) {
    if (editor_is_open(game)) {
        editor_draw(game, seconds);
        return;
    }
    camera lenses[2];
    scene views[2];
    for (int side = 0; side < split_count(game); side++) {
        lenses[side] = split_lens(game, side);
        views[side] = draw_side(game, side, &lenses[side]);
    }
    ui_begin(&game->widgets, game->mouse.held || game->time_line.is_filming ? (vec){-1, -1} : game->mouse.at,
             seconds);
    if (game->sides.is_on) scorecards_draw(game);
    if (!game->time_line.is_filming) hud_draw(game, &views[game->sides.chosen], &views[game->sides.pointed]);
    ui_end(&game->widgets);
}
