// Tells a drag from a click, and shows where the selection would stand.
#include "game/tools/drag_orders.h"

#include "game/session/formation_orders.h"
#include "game/session/orders.h"
#include "game/view/aims.h"

#include <stdlib.h>

#define LEAST_FRONT_POINTS 28.0F // a hasty click slides a little, and must stay a click
#define FACING_POINTS 34.0F

// By the pointer's own travel, since a camera that follows moves the map under a click.
static bool is_front(const tool_state *tools) {
    return vec_distance(tools->input->mouse.pressed_at, tools->input->mouse.at) >= LEAST_FRONT_POINTS;
}

// A line may come back to where it began.
static bool is_line(const tool_state *tools) {
    return muster_world_mode(runs_world(tools->runs)) == MUSTER_MODE_ALLOCATION &&
           tools->input->mouse.travel >= LEAST_FRONT_POINTS;
}

bool drag_order_give(tool_state *tools, vec pressed, vec released, command_purpose purpose) {
    if (is_line(tools))
        order_line(tools->commander, &tools->input->mouse.drawn, purpose);
    else if (is_front(tools))
        order_front(tools->commander, pressed, released, purpose);
    else
        return false;
    return true;
}

// Each is as large as a member that may take it, and a company's have its colour.
static void draw_slots(const scene *view, const front *ranks, colour paint) {
    muster_unit_info first = scene_chosen_unit(view);
    for (uint32_t i = 0; i < ranks->slot_count; i++) {
        muster_unit_info like;
        bool is_known = muster_unit_read(view->world, ranks->slots[i].like, &like) == MUSTER_OK;
        draw_ghost(view, front_place(ranks, i), is_known ? like.radius : first.radius, ranks->ahead,
                   is_known && ranks->stance.companies ? scene_colour(view, like.team, like.tag) : paint);
    }
}

static void draw_front(const tool_state *tools, const scene *view, colour paint) {
    front ranks;
    if (!front_make(tools->commander, tools->input->mouse.pressed_place,
                    viewport_pointer_place(tools->viewport), &ranks))
        return;
    vec left = scene_point(view, tools->input->mouse.pressed_place);
    vec right = tools->input->mouse.at;
    draw_dashes(view->target, left, right, 1.5F, 5, colour_fade(paint, 0.7F));
    draw_disc(view->target, left, 3, paint);
    draw_disc(view->target, right, 3, paint);
    draw_slots(view, &ranks, paint);
    vec tail = vec_advance(vec_between(left, right, 0.5F), ranks.ahead,
                           scene_chosen_unit(view).radius * scene_zoom(view) + 5);
    vec tip = vec_advance(tail, ranks.ahead, FACING_POINTS);
    draw_arrow(view->target, tail, tip, 3, paint);
    labels_add(view->tags, view->faces, box_grow(box_between(tail, tip), 4), paint,
               phrase_of("%s  ·  %.0f°", session_layout_name_of(view->play, ranks.stance.layout),
                         (double)ranks.stance.facing)
                   .text);
    free(ranks.slots);
}

bool drag_order_draw(const tool_state *tools, const scene *view, colour paint) {
    if (tools->commander->chosen.count == 0 || selection_is_foreign(tools->commander)) return false;
    if (is_line(tools))
        draw_line_preview(view, &tools->input->mouse.drawn, paint);
    else if (is_front(tools))
        draw_front(tools, view, paint);
    else
        return false;
    return true;
}
