// The editor's life: going in and out of it, and each frame.
#include "game/editor/fields.h"
#include "game/editor/lanes.h"
#include "game/editor/level.h"
#include "platform/disk.h"

#include <stdlib.h>
#include <string.h>

#define DRAFT_ENDING ".draft"
#define SIDE_WIDTH 280.0F
#define BARS_HEIGHT 52.0F // that the tools and the hint each keep clear

editor *editor_create(display *screen, input_state *input, feedback_state *feedback) {
    editor *ed = calloc(1, sizeof *ed);
    if (ed) *ed = (editor){screen, input, .feedback = feedback};
    return ed;
}

void editor_use_store(editor *ed, user_store *store) {
    ed->store = store;
}

bool editor_is_open(const editor *ed) {
    return ed->is_open;
}

void editor_destroy(editor *ed) {
    if (!ed) return;
    if (!ed->may_quit) editor_keep_for_recovery(ed);
    checks_free(&ed->checks);
    playtest_forget(ed);
    free(ed->gaps.items);
    stock_roster_free(&ed->roster);
    draft_free(&ed->work);
    preview_free(&ed->model);
    text_field_close(&ed->typing);
    picker_free(&ed->files);
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) cJSON_Delete(ed->patterns[kind]);
    cJSON_Delete(ed->clipboard);
    free(ed->chosen);
    free(ed->layout_name);
    free(ed->intended_path);
    free(ed->wanted_path);
    free(ed->asked_path);
    free(ed);
}

void editor_lay_out(editor *ed) {
    box window = canvas_bounds(&ed->screen->frame);
    layout places = {.top_bar = cut_top(&window, TOP_BAR_HEIGHT)};
    places.view = window;
    box rest = box_grow(window, -UI_MARGIN);
    places.side = cut_right(&rest, SIDE_WIDTH);
    cut_right(&rest, UI_MARGIN);
    places.time_line = cut_bottom(&rest, lanes_height(ed));
    cut_bottom(&rest, UI_MARGIN / 2);
    places.strips = cut_bottom(&rest, BARS_HEIGHT);
    cut_top(&rest, BARS_HEIGHT - UI_MARGIN);
    places.focus = rest;
    bool has_changed = places.view.width != ed->lens.view.width ||
                       places.view.height != ed->lens.view.height ||
                       places.focus.height != ed->lens.focus.height;
    if (has_changed && ed->lens.now.zoom > 0) camera_set_view(&ed->lens, places.view, places.focus);
    ed->places = places;
}

float editor_snap_step(const editor *ed) {
    static const float STEPS[] = {10, 25, 50, 0};
    return STEPS[ed->snap % COUNT_OF(STEPS)];
}

vec editor_snap(const editor *ed, vec place) {
    float step = greater(editor_snap_step(ed), 1);
    return (vec){roundf(place.x / step) * step, roundf(place.y / step) * step};
}

bool editor_points_at_map(const editor *ed) {
    vec at = ed->input->mouse.at;
    return box_contains(ed->places.view, at) && !ui_region_at(&ed->screen->widgets, at);
}

preview_body editor_mesh_body(const editor *ed) {
    preview_body body;
    preview_type(ed->work.plan, ed->mesh_type, &body);
    return body;
}

void editor_refresh(editor *ed) {
    const scenario *plan = ed->work.plan;
    preview_body body;
    if (ed->mesh_type > plan->type_names.count) ed->mesh_type = 0;
    if (!preview_type(plan, ed->mesh_type, &body)) ed->mesh_type = 1;
    body = editor_mesh_body(ed);
    if (ed->layout_name && !sheet_layout(editor_sheet(ed))) layout_leave(ed);
    chosen_prune(ed);
    level_follow_selection(ed);
    if (!ed->layout_name && vec_distance(ed->lens.map_size, plan->map.size) > 0)
        ed->lens = camera_make(ed->places.view, ed->places.focus, plan->map.size);
    problem error;
    if (!preview_follow(&ed->model, plan, &body, ed->drag.kind > GESTURE_BOX, &error))
        feedback_tell(ed->feedback, NOTICE_ERROR, "The map cannot be shown: %s", error.text);
    if (ed->model.outdates_picture) terrain_free(&ed->screen->draft_ground);
    ed->model.outdates_picture = false;
}

bool editor_commit(editor *ed, const char *what) {
    problem error;
    problem mended = level_mend(&ed->work);
    bool is_done = draft_commit(&ed->work, &error);
    if (!is_done) level_explain(&error);
    if (is_done && mended.text[0]) feedback_tell(ed->feedback, NOTICE_NEWS, "%s", mended.text);
    if (is_done)
        feedback_log(ed->feedback, "edit: %s", what);
    else
        feedback_tell(ed->feedback, NOTICE_WARNING, "Not done, as the scenario would not load: %s",
                      error.text);
    editor_refresh(ed);
    editor_note_pattern(ed);
    return is_done;
}

static void load_roster(editor *ed) {
    problem error;
    stock_roster_free(&ed->roster);
    if (stock_roster_load(&ed->roster, BUNDLE_ROSTER, &ed->work.plan->map, &error)) return;
    stock_roster_free(&ed->roster);
    feedback_tell(ed->feedback, NOTICE_WARNING, "There are no fighters to offer: %s", error.text);
}

void editor_take_draft(editor *ed) {
    layout_leave(ed);
    lanes_reset(ed);
    ed->shown_type = 1;
    editor_lay_out(ed);
    ed->drag = (gesture){0};
    ed->chosen_count = ed->corner_count = ed->mesh_type = 0;
    ed->tool = TOOL_SELECT;
    ed->tab = PANEL_SELECTION;
    ed->step = ed->ward = 0;
    checks_forget(&ed->checks);
    playtest_forget(ed);
    ed->lens = (camera){0};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        cJSON_Delete(ed->patterns[kind]);
        ed->patterns[kind] = NULL;
    }
    preview_free(&ed->model);
    editor_refresh(ed);
    editor_show(ed);
    load_roster(ed);
    feedback_log(ed->feedback, "editing %s: origin %.2f %.2f, zoom %.5f", ed->work.plan->name,
                 (double)ed->lens.now.origin.x, (double)ed->lens.now.origin.y, (double)ed->lens.now.zoom);
}

static void forget_screen(editor *ed) {
    ed->screen->widgets.region_count = 0;
    input_release_all(ed->input);
}

void editor_show(editor *ed) {
    if (!ed->is_open) {
        forget_screen(ed);
        ed->feedback->messages = (notices){0};
        feedback_post(ed->feedback, NEWS_EDITOR_OPENED);
    }
    ed->is_open = true;
    editor_lay_out(ed);
}

// A view that the player has moved in on is carried over. A fitted one is fitted anew.
static void carry_view(camera *to, const camera *from) {
    if (vec_distance(to->map_size, from->map_size) > 0) return;
    if (camera_shows_whole_map(from))
        camera_fit(to);
    else
        to->goal = from->now;
    camera_settle(to);
}

static bool is_being_played(const editor *ed, const char *played) {
    size_t length = ed->work.path ? strlen(ed->work.path) : 0;
    if (length == 0 || strncmp(played, ed->work.path, length) != 0) return false;
    if (strcmp(played + length, DRAFT_ENDING) == 0) return true;
    return !played[length] && (!draft_is_saved(&ed->work) || disk_look(played).stamp == ed->file_stamp);
}

void editor_enter(editor *ed, const char *played, const camera *lens) {
    if (is_being_played(ed, played)) {
        editor_show(ed);
        feedback_log(ed->feedback, "editing again");
        playtest_return(ed);
    } else {
        editor_intend(ed, INTENT_OPEN, played);
    }
    if (ed->is_open && !ed->asked && !ed->layout_name && lens) carry_view(&ed->lens, lens);
}

void editor_take_file(editor *ed, editor_file *file, const camera *lens) {
    editor_adopt_file(ed, file);
    if (lens) carry_view(&ed->lens, lens);
}

void editor_leave(editor *ed, camera *lens) {
    forget_screen(ed);
    ed->is_open = false;
    carry_view(lens, ed->layout_name ? &ed->map_lens : &ed->lens);
}

// Unsaved work plays under a name of its own, so it is not reloaded from its file, nor scored as that.
scenario *editor_make_plan(const editor *ed, problem *error) {
    problem_set(error, "out of memory");
    bool is_the_file = ed->has_file && draft_is_saved(&ed->work);
    size_t size = strlen(ed->work.path) + sizeof DRAFT_ENDING;
    char *path = malloc(size);
    if (path) (void)snprintf(path, size, "%s%s", ed->work.path, is_the_file ? "" : DRAFT_ENDING);
    char *text = draft_file_text(&ed->work, true); // a bare map is given a squad to try it with
    scenario *plan = path && text ? scenario_load_text(text, path, error) : NULL;
    free(text);
    free(path);
    return plan;
}

const camera *editor_lens(const editor *ed) {
    return &ed->lens;
}

action_request editor_take_wish(editor *ed) {
    action_request wish = ed->wish;
    ed->wish = (action_request){0};
    return wish;
}

bool editor_may_quit(editor *ed) {
    if (ed->may_quit) return true;
    gesture_cancel(ed);
    field_end_typing(ed);
    editor_intend(ed, INTENT_QUIT, NULL);
    return ed->may_quit;
}

bool editor_needs_baking(const editor *ed) {
    return ed->model.is_baking;
}

float editor_bake(editor *ed) {
    preview_body body = editor_mesh_body(ed);
    return preview_bake(&ed->model, ed->work.plan, &body);
}

void editor_stop_baking(editor *ed) {
    preview_stop_baking(&ed->model);
}

bool editor_is_checking(const editor *ed) {
    return ed->is_open && ed->checks.is_busy;
}

uint32_t editor_check_count(const editor *ed) {
    return ed->checks.changes;
}

// Each frame of a drag is a new draft, but only a wall can change the doorways.
static bool drags_without_walls(const editor *ed) {
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        if (ed->chosen[i].kind == ITEM_WALL) return false;
    return ed->drag.kind > GESTURE_BOX;
}

void editor_update(editor *ed, float seconds) {
    recovery_keep(ed, seconds);
    if (!ed->is_open) return;
    vec push = input_arrow_push(ed->input);
    if (vec_length(push) > 0)
        camera_pan(&ed->lens, vec_scale(vec_direction(push), PAN_POINTS_PER_SECOND * seconds));
    camera_glide(&ed->lens, seconds);
    gesture_follow(ed);
    findings_follow(ed);
    if (!ed->hides_mesh && !ed->layout_name && !drags_without_walls(ed))
        gaps_follow(&ed->gaps, &ed->model, &ed->work, &ed->lens);
}

void editor_draw(const editor *ed, float seconds) {
    ui *widgets = &ed->screen->widgets;
    editor_draw_map(ed);
    ui_begin(widgets, ed->drag.kind ? NO_POINTER : ed->input->mouse.at, seconds);
    editor_draw_panel(ed);
    lanes_draw(ed);
    editor_draw_bars(ed);
    editor_draw_question(ed);
    notices_draw(&ed->feedback->messages, widgets, ed->places.focus);
    ui_end(widgets);
}
