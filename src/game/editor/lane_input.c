// What the mouse does on the time line.
#include "game/editor/lanes.h"

#include <string.h>

#define USUAL_SPAN_SECONDS 30.0
#define LEAST_SPAN_SECONDS 2.0
#define SPARE_SHARE 0.15    // of the stretch in view, beyond what has to be seen
#define FINEST_SECONDS 0.05 // three ticks
#define TALL_WINDOW_POINTS 800.0F
#define BUTTON_ZOOM 2.0

static void show_from(editor *ed, double first, double span) {
    ed->script.span_seconds = fmin(fmax(span, LEAST_SPAN_SECONDS), SCENARIO_MAX_SECONDS);
    ed->script.first_second = fmin(fmax(first, 0), SCENARIO_MAX_SECONDS - ed->script.span_seconds);
}

static void show_all(editor *ed) {
    const scenario *plan = ed->work.plan;
    double last = plan->event_count ? entry_seconds(&plan->script[plan->event_count - 1]) : 0;
    show_from(ed, 0, fmax(fmax(last, ed->script.playhead) * (1 + SPARE_SHARE), USUAL_SPAN_SECONDS));
}

void lanes_reset(editor *ed) {
    ed->script =
        (script_state){.is_unfolded = canvas_bounds(&ed->screen->frame).height >= TALL_WINDOW_POINTS};
    show_all(ed);
}

static void reveal_time(editor *ed, double seconds) {
    double span = ed->script.span_seconds;
    if (seconds < ed->script.first_second) show_from(ed, seconds - span * SPARE_SHARE, span);
    if (seconds > ed->script.first_second + span) show_from(ed, seconds - span * (1 - SPARE_SHARE), span);
}

void lanes_reveal_chosen(editor *ed) {
    const scenario_event *event = entry_chosen(ed);
    if (!event) return;
    reveal_time(ed, entry_seconds(event));
    for (int lane = lanes_first_shown(ed); lane < lanes_end_shown(ed); lane++)
        if (lane_has(ed->work.plan, lane, event)) return;
    ed->script.first_lane = (float)lane_of(ed->work.plan, event) - 1;
}

static void zoom_at(editor *ed, double seconds, double factor) {
    double share = (seconds - ed->script.first_second) / ed->script.span_seconds;
    show_from(ed, 0, ed->script.span_seconds / factor);
    show_from(ed, seconds - share * ed->script.span_seconds, ed->script.span_seconds);
}

void lanes_zoom_by_button(editor *ed, int direction) {
    reveal_time(ed, ed->script.playhead);
    if (direction == 0)
        show_all(ed);
    else
        zoom_at(ed, ed->script.playhead, pow(BUTTON_ZOOM, direction));
}

// A group or a door that only the script makes is selected by the entry that does.
void lanes_choose_subject(editor *ed, int lane) {
    const scenario *plan = ed->work.plan;
    bool is_door = lane >= (int)plan->groups.count && lane < (int)(plan->groups.count + plan->doors.count);
    edit_run(ed, (action_request){EDIT_USE_SELECT, 0});
    panel_choose_tab(ed, PANEL_SELECTION);
    for (uint32_t i = 0; i < item_count(editor_sheet(ed), ITEM_BLOCK); i++)
        if ((int)plan->blocks[i].tag == lane) chosen_add(ed, (item){ITEM_BLOCK, i});
    for (uint32_t i = 0; is_door && i < plan->map.wall_count; i++)
        if (plan->map.wall_ids[i] && strcmp(plan->map.wall_ids[i], lane_name(plan, lane)) == 0)
            chosen_add(ed, (item){ITEM_WALL, i});
    for (uint32_t i = 0; ed->chosen_count == 0 && !ed->script.chosen && i < plan->event_count; i++)
        if (lane_has(plan, lane, &plan->script[i])) entry_choose(ed, plan->script[i].entry);
}

static double snap_time(const editor *ed, double seconds) {
    bool is_free = ed->input->shift_is_down || editor_snap_step(ed) == 0;
    double step = is_free ? FINEST_SECONDS : lanes_ruler(ed).fine;
    return fmin(fmax(round(seconds / step) * step, 0), SCENARIO_MAX_SECONDS);
}

static double dragged_seconds(const editor *ed) {
    return lanes_seconds_at(ed, ed->input->mouse.at.x) - lanes_seconds_at(ed, ed->drag.pressed_at.x);
}

static void scrub(editor *ed) {
    ed->script.playhead = snap_time(ed, lanes_seconds_at(ed, ed->input->mouse.at.x));
}

static void end_scrub(editor *ed) {
    reveal_time(ed, ed->script.playhead);
    feedback_log(ed->feedback, "playhead %g", ed->script.playhead);
}

static void scroll(editor *ed) {
    show_from(ed, ed->drag.first_value - dragged_seconds(ed), ed->script.span_seconds);
    ed->script.first_lane =
        (float)ed->drag.part - (ed->input->mouse.at.y - ed->drag.pressed_at.y) / LANE_HEIGHT;
}

static void retime(editor *ed) {
    entry_set_time(entry_node(ed, ed->script.chosen - 1),
                   snap_time(ed, ed->drag.first_value + dragged_seconds(ed)));
}

void lanes_press(editor *ed, Uint8 button) {
    static const drag_handler SCRUB = {scrub, end_scrub, NULL}, SCROLL = {scroll, NULL, NULL},
                              RETIME = {retime, lanes_reveal_chosen, "set time"};
    lane_mark mark;
    if (button != SDL_BUTTON_LEFT) {
        gesture_hand_over(ed, button, &SCROLL);
        ed->drag.first_value = ed->script.first_second;
        ed->drag.part = lanes_first_shown(ed);
    } else if (lanes_mark_at(ed, ed->input->mouse.at, &mark)) {
        entry_choose(ed, mark.event->entry);
        gesture_hand_over(ed, button, &RETIME);
        ed->drag.first_value = entry_seconds(mark.event);
    } else {
        gesture_hand_over(ed, button, &SCRUB);
        scrub(ed);
    }
}

// Over the names it scrolls the lanes.
void lanes_turn_wheel(editor *ed, float notches, float sideways) {
    vec at = ed->input->mouse.at;
    double span = ed->script.span_seconds;
    if (ed->drag.kind) return;
    if (ed->input->shift_is_down) sideways -= notches;
    if (sideways != 0)
        show_from(ed, ed->script.first_second + (double)sideways * span * SPARE_SHARE, span);
    else if (at.x < lanes_places(ed).ruler.x)
        ed->script.first_lane = (float)lanes_first_shown(ed) - copysignf(greater(fabsf(notches), 1), notches);
    else
        zoom_at(ed, lanes_seconds_at(ed, at.x), (double)powf(ZOOM_PER_NOTCH, notches));
}
