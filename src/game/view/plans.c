// An arrow in its team's colour from the members of each order, through their waypoints.
#include "game/view/plans.h"

#include "game/model/itinerary.h"

#define DASH 6.0F
#define HEAD_POINTS 14.0F

enum { MOST_PLANS = 48 };

typedef struct army_plan {
    muster_order_id order;
    uint32_t row; // of one member
    vec point_sum;
    float count;
} army_plan;

static void draw_plan(const scene *view, const army_plan *plan) {
    itinerary left;
    itinerary_read(view->play, view->bodies.id[plan->row], &left);
    colour paint = colour_fade(scene_body_colour(view, plan->row), 0.8F);
    vec from = vec_scale(plan->point_sum, 1 / plan->count);
    for (uint32_t i = 0; i < left.count; i++) {
        vec to = scene_point(view, left.places[i]);
        if (vec_distance(from, to) < HEAD_POINTS) continue;
        vec neck = vec_advance(to, vec_direction(vec_subtract(from, to)), HEAD_POINTS);
        draw_dashes(view->target, from, neck, 2, DASH, paint);
        draw_arrow(view->target, neck, to, 2.5F, paint);
        from = to;
    }
}

void draw_plans(const scene *view) {
    army_plan plans[MOST_PLANS];
    int count = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        muster_order_id order = itinerary_order(view->play, view->bodies.id[row]);
        if (!order.serial) continue;
        int found = 0;
        while (found < count && plans[found].order.serial != order.serial) found++;
        if (found == MOST_PLANS) continue;
        if (found == count) plans[count++] = (army_plan){order, .row = row};
        plans[found].point_sum = vec_add(plans[found].point_sum, scene_body_point(view, row));
        plans[found].count++;
    }
    for (int i = 0; i < count; i++) draw_plan(view, &plans[i]);
}
