// Draws what approaches, shuttles and moves with `within` are aimed at.
#include "game/view/aims.h"
#include "game/view/walls.h"

#define DASH 5.0F
#define MOST_TETHERS 150U
#define CHOSEN_OPACITY 0.9F
#define OTHER_OPACITY 0.3F

box draw_within(const scene *view, vec place, float within, bool leaves, float opacity) {
    vec centre = scene_point(view, place);
    float radius = within * scene_zoom(view);
    draw_disc(view->target, centre, radius, colour_fade(COLOUR_WITHIN, 0.1F * opacity));
    draw_range_ring(view, centre, within, colour_fade(COLOUR_WITHIN, opacity));
    for (int i = 1; leaves && i <= 2; i++)
        draw_ring(view->target, centre, radius * (float)i / 3, 1.2F,
                  colour_fade(COLOUR_WITHIN, 0.6F * opacity));
    return box_around(centre, radius);
}

// From the edge of one box to the edge of the other, so that no dash crosses a roof.
static void draw_leg(const scene *view, box from, box to, colour paint) {
    if (from.width <= 0 || to.width <= 0 || box_overlaps(from, to)) return;
    vec start = box_nearest(from, box_centre(to));
    draw_dashes(view->target, start, box_nearest(to, start), 1.5F, DASH, paint);
}

vec draw_round(const scene *view, const muster_wall_id *stops, uint32_t count, bool is_closed,
               float opacity) {
    colour paint = colour_fade(COLOUR_SHUTTLE, opacity);
    box first = {0}, last = {0};
    for (uint32_t i = 0; i < count; i++) {
        box bounds = draw_wall_mark(view, stops[i], paint, 0.1F);
        draw_leg(view, last, bounds, paint);
        last = bounds;
        if (i == 0) first = bounds;
    }
    if (is_closed && count > 2) draw_leg(view, last, first, paint);
    return box_centre(last);
}

static void draw_terms(const scene *view, const order_story *story, float opacity) {
    const order_terms *terms = &story->terms;
    if (story->info.verb == MUSTER_DO_SHUTTLE) {
        bool is_whole = terms->wall_count <= TERMS_MOST_WALLS;
        draw_round(view, terms->walls, is_whole ? terms->wall_count : TERMS_MOST_WALLS, is_whole, opacity);
    } else if (terms->wall_count) {
        draw_wall_mark(view, terms->walls[0], colour_fade(COLOUR_APPROACH, opacity), 0.1F);
    } else if (terms->within > 0) {
        bool leaves = terms->then == MUSTER_THEN_REMOVE;
        box bounds = draw_within(view, story->info.to, terms->within, leaves, 0.4F + opacity / 2);
        if (leaves) labels_add(view->tags, view->faces, bounds, COLOUR_WITHIN, "exit");
    }
}

// A stream of creeps has an order each, all to one exit.
static bool share_a_circle(const order_story *a, const order_story *b) {
    return a && a->terms.within == b->terms.within && vec_distance(a->info.to, b->info.to) == 0;
}

static void draw_tethers(const scene *view) {
    const selection *chosen = view->chosen;
    for (uint32_t i = 0; i < chosen->count; i += chosen->count / MOST_TETHERS + 1) {
        muster_unit_info unit, target;
        if (muster_unit_read(view->world, chosen->units[i], &unit) != MUSTER_OK ||
            muster_unit_read(view->world, unit.target, &target) != MUSTER_OK ||
            !scene_sees(view, target.team, target.position))
            continue;
        if (chosen->count == 1) draw_target_mark(view, &target, COLOUR_APPROACH);
        if (unit.in_reach || muster_state_is_active(unit.state) || chosen->count == 1)
            draw_line(view->target, scene_unit_point(view, &unit), scene_unit_point(view, &target),
                      unit.in_reach ? 2 : 1,
                      colour_fade(COLOUR_APPROACH, unit.in_reach || chosen->count == 1 ? 0.7F : 0.16F));
    }
}

void draw_contacts(const scene *view) {
    const order_story *stories[LOG_ORDERS], *last_circle = NULL;
    muster_order_id chosen = scene_chosen_unit(view).order;
    int count = order_log_rank(&view->past->orders, chosen, stories);
    for (int i = 0; i < count; i++) {
        const order_story *story = stories[i];
        bool is_chosen = story->info.id.serial == chosen.serial;
        if (story->info.closed || (!is_chosen && story->info.result != MUSTER_RESULT_ACTIVE)) continue;
        if (story->terms.within > 0 && share_a_circle(last_circle, story)) continue;
        if (story->terms.within > 0) last_circle = story;
        draw_terms(view, story, is_chosen ? CHOSEN_OPACITY : OTHER_OPACITY);
    }
    draw_tethers(view);
}
