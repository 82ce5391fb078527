// Finds a free spot in reach of a target by feel: straight at it, and round whatever stands in the way.
//
// The way follows the contour of the bodies at rest, the walls and the spots that others make for. So it
// finds only spots that can be walked to, and each lies shoulder to shoulder with the last.
#ifndef SIM_CONTACT_CONTOUR_H
#define SIM_CONTACT_CONTOUR_H

#include "sim/contact/feeler.h"

#define SEEKING_RADII 16.0f  // spots are sought from this near
#define SHOULDER_RADII 0.06f // between two that stand shoulder to shoulder

typedef enum Feeling {
    FEELING_SPOT, // `end` is free and in reach
    FEELING_OPEN, // the target is far yet, and the way is free from `end` on
    FEELING_ON,   // it has felt as much of a way that it trusts as it needs
    FEELING_SHUT,
} Feeling;

typedef struct FeltWay {
    Feeling feeling;
    Vec end;
    Vec aim; // where to walk first
    float length;
    int side;              // 0 if it is straight
    float room;            // how far it can go straight
    uint32_t blocker;      // the unit that ends that, or NONE
    bool blocker_rests;    // as it was felt
    float strayed;         // the farthest that it got from there
    float searched;        // the length of contour that it felt along, to both sides
    bool is_cut_short;     // it ended at `longest`, on some side
    bool searched_in_vain; // it has felt along a contour for a new way, and found none
} FeltWay;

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
