// The constants of fighting. The figures of each type are data.
#ifndef RULES_COMBAT_TUNING_H
#define RULES_COMBAT_TUNING_H

#include "muster.h"

enum {
    SECOND = MUSTER_TICKS_PER_SECOND,
    // Units decide only on every third tick, since the world looks at all who approach after any command.
    BEAT_TICKS = 3,
    THINK_TICKS = 5 * BEAT_TICKS, // between a unit's looks around
    FULL_RATE_FIGHTERS = 2000,    // with more, blows too are struck only on those ticks
    THINK_BATCH = 128,         // units of consecutive ids think on one tick, so that they can share an order
    MEMORY_TICKS = SECOND,     // that it goes on after an enemy who has gone out of sight
    RECENT_TICKS = 2 * SECOND, // for which one that was hurt counts as being in a fight
    SHY_TICKS = 4 * SECOND,    // after a vain chase, in which it minds only enemies at hand
    CHARGE_TICKS = SECOND * 2 / 3, // that a charge outlasts its run, since a body brakes before contact
    PRESS_TICKS = SECOND, // that a shooter walks on from a doorway or a corner, where it would be in the way
    REVIEW_TICKS = 2 * BEAT_TICKS, // between a formation's looks at its fight
};

#define USUAL_SIGHT 250.0F
#define SIGHT_PAST_REACH 50.0F
#define TOUCH 0.1F // a blow goes this far past its reach, since bodies never quite touch

#define KEPT_SIGHT 1.15F // of its sight, for an enemy that it is after already, so that it does not dither
#define EARSHOT 4.0F     // times its sight, from which an attack-move joins a fight that lies ahead,
#define LONGEST_EARSHOT 1000.0F // but no more than this,
#define AHEAD_COSINE 0.8F       // and within 37 degrees of its way
#define LONGEST_DETOUR 1.5F     // of the straight line, that it walks to an enemy of its own accord
#define AT_HAND_RADII 6.0F      // past its reach: a step out of the ranks
#define PRESSED_REACH 0.3F      // the share of its reach, at which one that presses on stops anyway
#define SLOT_RADII 7.0F         // from its slot, within which its fellows still cover it

#define CHARGE_SPEED 0.7F   // of its top speed,
#define RUN_UP_RADII 6.0F   // for this far
#define FRONT_COSINE 0.17F  // a blow is in the flank from 80 degrees off the victim's facing,
#define REAR_COSINE (-0.7F) // and in the rear from 135
#define LEAST_BLOW 0.1F     // the share of a blow that gets through any armour
#define RIM_SPLASH 0.5F     // the share of a missile's damage at the rim of its splash

#endif
