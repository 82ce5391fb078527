// A battle's layers. All follow from its state and the frame's lag, so they are right after a rewind too.
#ifndef GAME_VIEW_FIGHTERS_H
#define GAME_VIEW_FIGHTERS_H

#include "game/view/outfits.h"
#include "rules/base/dice.h"

#define AFTERMATH_TICKS 45U // in which all that moves has died away

// Seconds from that tick to the time that the frame shows. Tick 0 stands for never.
static inline float scene_age(const scene *view, uint32_t tick) {
    return tick ? greater((float)(view->tick - tick) / MUSTER_TICKS_PER_SECOND - view->lag, 0) : INFINITY;
}

// From 0 up to 1, and the same for the same numbers. A seed has 16 draws.
static inline float scatter(uint32_t seed, uint32_t draw) {
    return dice_between(&(dice){seed << 4 | draw}, 0, 1);
}

// In its pose. One `is_in_crowd` is stamped from a sprite, which rounds its place, heading and pose a little.
void draw_fighter(const scene *view, const outfit *worn, uint32_t row, vec point, float radius,
                  bool is_in_crowd);
void draw_flyer_shadow(const scene *view, const outfit *worn, uint32_t row, vec point, float radius);

void draw_fallen(const scene *view);
void draw_reaches(const scene *view);
void draw_wounds(const scene *view); // blows, and health where it is lost
void draw_missiles(const scene *view);

// Whether a blow, a fall or a splash is still playing out, so that more frames are due.
bool battle_is_in_motion(const session *play);

// Filled to `share`, in a colour that goes from green to red.
void draw_health_bar(canvas *target, box area, float share);

#endif
