// A click in reach spreads rings; one out of reach leaves a red cross.
#include "game/view/ripples.h"

#define RIPPLE_SECONDS 0.6F
#define REFUSAL_SECONDS 1.4F
#define RIPPLE_RADIUS 30.0F
#define CROSS_REACH 6.0F

void ripples_add(ripples *all, vec place, bool out_of_reach, colour paint) {
    all->items[all->next++ % MOST_RIPPLES] =
        (ripple){place, out_of_reach ? REFUSAL_SECONDS : RIPPLE_SECONDS, out_of_reach, paint};
}

void ripples_age(ripples *all, float seconds) {
    for (int i = 0; i < MOST_RIPPLES; i++)
        all->items[i].seconds_left = greater(all->items[i].seconds_left - seconds, 0);
}

bool ripples_are_alive(const ripples *all) {
    for (int i = 0; i < MOST_RIPPLES; i++)
        if (all->items[i].seconds_left > 0) return true;
    return false;
}

static void draw_acceptance(canvas *target, vec point, float left, colour paint) {
    float radius = RIPPLE_RADIUS * (1 - left * left * left);
    draw_disc(target, point, radius, colour_fade(paint, 0.16F * left));
    draw_ring(target, point, radius, 1 + 2 * left, colour_fade(paint, left));
    draw_ring(target, point, radius * (1 - left) * 0.7F, 1.5F, colour_fade(paint, left));
}

static void draw_refusal(const scene *view, vec point, float left) {
    colour paint = colour_fade(COLOUR_BAD, 3 * left);
    float radius = RIPPLE_RADIUS * (0.5F + 0.5F * powf(left, 8));
    vec arm = {CROSS_REACH, CROSS_REACH};
    draw_ring(view->target, point, radius, 2, paint);
    draw_stroke(view->target, vec_subtract(point, arm), vec_add(point, arm), 2.5F, paint);
    draw_stroke(view->target, vec_subtract(point, vec_right(arm)), vec_add(point, vec_right(arm)), 2.5F,
                paint);
    labels_add(view->tags, view->faces, box_around(point, RIPPLE_RADIUS * 0.8F), COLOUR_BAD, "out of reach");
}

void ripples_draw(const ripples *all, const scene *view) {
    for (int i = 0; i < MOST_RIPPLES; i++) {
        const ripple *item = &all->items[i];
        if (item->seconds_left <= 0) continue;
        if (item->out_of_reach)
            draw_refusal(view, scene_point(view, item->place), item->seconds_left / REFUSAL_SECONDS);
        else
            draw_acceptance(view->target, scene_point(view, item->place), item->seconds_left / RIPPLE_SECONDS,
                            item->paint);
    }
}
