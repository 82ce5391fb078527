// Aims and pans the camera, and keeps it in its pane.
#include "game/view/viewport.h"

#include "game/view/overlays.h"

#define LEAST_FITTED_ZOOM 0.26F // on a map that fits only smaller than this, the game starts near the units
#define CLOSE_ZOOM 0.7F
#define EDGE_POINTS 3.0F
#define EDGE_DELAY_SECONDS 0.12F // a pointer that only passes on its way out of the window pans nothing

void viewport_init(view_state *viewport, const input_state *input, const ui *widgets) {
    *viewport = (view_state){input, widgets, .overlays = overlays_at_start(), .shows_instruments = true};
}

void viewport_show_instruments(view_state *viewport, bool shows) {
    viewport->shows_instruments = shows;
    viewport->put_away = shows ? 0 : viewport->shows_battle ? UINT32_MAX : ~PLAIN_OVERLAYS;
}

static void toggle_overlay(view_state *viewport, uint32_t bit) {
    viewport->overlays = viewport->put_away & bit ? viewport->overlays | bit : viewport->overlays ^ bit;
    viewport->put_away &= ~bit;
}

bool viewport_act(view_state *viewport, action_request request) {
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++) {
        if (OVERLAYS[id].toggle != request.action) continue;
        toggle_overlay(viewport, 1U << id);
        return true;
    }
    if (request.action == ACTION_INSTRUMENTS) {
        viewport_show_instruments(viewport, !viewport->shows_instruments);
        return true;
    }
    if (request.action != ACTION_FIT) return false;
    viewport->is_following = false;
    camera_fit(&viewport->lens);
    return true;
}

static bool boxes_match(box a, box b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

camera viewport_lens(const view_state *viewport, int side) {
    camera lens = viewport->lens;
    const pane *seen = &viewport->places.panes[side];
    bool is_there = boxes_match(lens.view, seen->view) && boxes_match(lens.focus, seen->focus);
    if (!is_there && lens.now.zoom > 0) camera_set_view(&lens, seen->view, seen->focus);
    return lens;
}

static void point_at(view_state *viewport, int side) {
    viewport->lens = viewport_lens(viewport, side);
    viewport->pointed = side;
}

void viewport_lay_out(view_state *viewport, layout_wishes wishes) {
    viewport->places = layout_for(canvas_bounds(viewport->widgets->target), wishes);
    point_at(viewport, wishes.is_split ? viewport->pointed : 0);
}

void viewport_follow_pointer(view_state *viewport) {
    const pointer *mouse = &viewport->input->mouse;
    box right = viewport->places.panes[1].view;
    if (!mouse->held) point_at(viewport, right.width > 0 && mouse->at.x >= right.x);
}

void viewport_open(view_state *viewport, vec map_size, const muster_bodies *bodies, bool seeks_units) {
    const pane *whole = &viewport->places.panes[0];
    viewport->is_following = false;
    viewport->lens = camera_make(whole->view, whole->focus, map_size);
    box units = {0};
    bool any = false;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial) continue;
        units = any ? box_include(units, bodies->position[row]) : box_around(bodies->position[row], 0);
        any = true;
    }
    if (!any || !seeks_units || viewport->lens.now.zoom >= LEAST_FITTED_ZOOM) return;
    camera_frame(&viewport->lens, box_grow(units, MUSTER_MAX_RADIUS), CLOSE_ZOOM);
    camera_settle(&viewport->lens);
}

static vec edge_push(view_state *viewport, float seconds) {
    const pointer *mouse = &viewport->input->mouse;
    box window = canvas_bounds(viewport->widgets->target);
    vec inward = vec_subtract(box_nearest(box_grow(window, -EDGE_POINTS), mouse->at), mouse->at);
    bool is_at_edge = box_contains(window, mouse->at) && vec_length(inward) > 0 && mouse->held <= DRAG_ORDER;
    viewport->edge_seconds = is_at_edge ? viewport->edge_seconds + seconds : 0;
    return viewport->edge_seconds > EDGE_DELAY_SECONDS ? vec_direction(inward) : (vec){0, 0};
}

void viewport_pan(view_state *viewport, float seconds, bool may_pan) {
    vec push = vec_add(edge_push(viewport, seconds), input_arrow_push(viewport->input));
    if (vec_length(push) == 0 || !may_pan) return;
    viewport->is_following = false;
    camera_pan(&viewport->lens, vec_scale(vec_direction(push), PAN_POINTS_PER_SECOND * seconds));
}

bool viewport_points_at_map(const view_state *viewport) {
    vec at = viewport->input->mouse.at;
    return box_contains(viewport->places.view, at) && !ui_region_at(viewport->widgets, at);
}
