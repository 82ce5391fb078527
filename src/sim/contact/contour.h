// Finds a free spot in reach of a target by feel: straight at it, and round whatever stands in the way.
//
// The way follows the contour of the bodies at rest, the walls and the spots that others make for. So it
// finds only spots that can be walked to, and each lies shoulder to shoulder with the last.
#ifndef SIM_CONTACT_CONTOUR_H
#define SIM_CONTACT_CONTOUR_H

#include "sim/contact/targets.h"
#include "sim/units/chasing.h"

#define SEEKING_RADII 16.0f  // spots are sought from this near
#define SHOULDER_RADII 0.06f // between two that stand shoulder to shoulder

typedef struct Feeler {
    const Orders *orders;
    const Targets *targets; // any of which will do; NULL if only `toward` will
    const DiscGrid *spots;
    uint32_t unit;
    Bearing toward;
    float stand_off;          // it ends this far from a target's surface
    float longest;            // of a way round
    float longest_by_fellows; // likewise, if it is one of its own side that it first meets
    int side;    // that it went round last time, and keeps to unless the other is much shorter; or 0
    bool defers; // it leaves a spot to a fellow that waits nearer to it
} Feeler;

typedef enum Feeling {
    FEELING_SPOT, // `end` is free and in reach
    FEELING_OPEN, // the target is far yet, and the way is free from `end` on
    FEELING_SHUT,
} Feeling;

typedef struct FeltWay {
    Feeling feeling;
    Vec end;
    Vec aim; // where to walk first
    float length;
    int side;         // 0 if it is straight
    float room;       // how far it can go straight
    uint32_t blocker; // the unit that ends that, or NONE
    float strayed;    // the farthest that it got from there
} FeltWay;

// In which the unit feels bodies and spots. A ghost that will come to rest in reach needs a free spot too.
static inline uint32_t contour_layer(const Orders *orders, uint32_t unit) {
    const Order *order = orders_of(orders, unit);
    bool goes_on = order->verb == MUSTER_DO_SHUTTLE || order->quarry.removes;
    return goes_on ? units_body_layer(orders->units, unit) : orders->units->layer.at[unit];
}

FeltWay contour_find_way(const Feeler *feeler);

// How far the unit could walk in a direction, up to `most`. Sets the unit that stops it, or NONE.
float contour_room(const Feeler *feeler, Vec way, float most, uint32_t *blocker);

// The nearest body or spot that is in reach itself and leaves too little room for another between it and this
// spot; and how far from its centre the unit would stand beside it. False if there is none.
bool contour_find_neighbour(const Feeler *feeler, Vec spot, Vec *centre, float *apart);

// Whether the unit could not stand there, even with the body `spared` gone. Sets a unit in its way, or NONE
// if a wall is.
bool contour_find_overlap(const Feeler *feeler, Vec spot, uint32_t spared, uint32_t *other);

// The point that is so far from another, about in a direction, and at the stand-off from the target.
Vec contour_along(const Feeler *feeler, Vec from, Vec way, float apart);

#endif
