// The rings that answer a click. They run on real time, so they play while the game is paused.
#ifndef GAME_VIEW_RIPPLES_H
#define GAME_VIEW_RIPPLES_H

#include "game/view/scene.h"

enum { MOST_RIPPLES = 8 };

typedef struct ripple {
    vec place;
    float seconds_left;
    bool out_of_reach;
    colour paint; // if it is in reach
} ripple;

// Zeroed, there are none.
typedef struct ripples {
    ripple items[MOST_RIPPLES];
    unsigned next;
} ripples;

void ripples_add(ripples *all, vec place, bool out_of_reach, colour paint);
void ripples_age(ripples *all, float seconds);
bool ripples_are_alive(const ripples *all);
void ripples_draw(const ripples *all, const scene *view);

#endif
