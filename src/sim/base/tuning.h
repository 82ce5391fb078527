// The constants of the movement core, from the field to the judging of progress. Lengths are in radii of the
// unit concerned. What a host may change is in settings.h.
#ifndef SIM_BASE_TUNING_H
#define SIM_BASE_TUNING_H

// ---- Bodies in motion

#define PITCH_RADII 2.25f // from one body to the next at full speed: the safe step needs a little more than 2
#define SLACK_RADII 0.25f // that one which gives way keeps; the difference between the pitch and touching
#define NEAR_RADII 4.0f   // what is this near is looked at more often, and is where a held queue stops
#define LOOK_RADII 30.0f  // how far ahead a unit makes sure of its way
#define SAME_WAY 0.3f     // cosine: two that walk within this follow each other
#define ONCOMING (-0.5f)  // cosine: beyond this two streams share a street, and do not cross
#define STEEPEST 0.5f     // sideways over forward, at which a crowd changes its width or its side
#define STEEPEST_LEAVING 2.0f // likewise, at which a unit leaves its lane for its own place
#define KEEPING_RIGHT 3.0f // likewise, for a lone walker that hugs the wall on its left when it meets another
#define BRAKING 6.0f       // the preferred speed is at most this many times the distance left
enum {
    QUICK_TICKS = 4, // between two looks at what is near
    SLOW_TICKS = 16, // between two looks at what is far, and two surveys of the field
};

// ---- The field

#define CELL_RADII 6.0f      // four bodies on their places fill a cell
#define PARKED_DENSITY 0.15f // of a cell's ground; a lone body covers less, and is stepped around
#define PARKED_COST 4.0f     // a walk through a parked crowd counts as this many times as long
#define STREAM_COSINE 0.9f   // cells that move within this of a stream's first cell belong to it
#define STREAM_REACH 2.1f    // deviations from a stream's middle to its edge; 2 for an even disc
#define SOLID_DENSITY 0.1f   // of its ground: a thinner stream can be walked through
#define SLOWING_WORTH 0.25f  // against veering, which costs far less time for the same shift

// ---- Ribbons

#define WIDTH_RADII 1.5f // times the root of the count: packed at the pitch, a square block keeps its length
#define SPREADING 1.5f   // past a narrow place, a crowd spreads to this many times its width
#define LANE_LOOSENESS 1.4f       // the ground that a stretch of a crowd takes, over what it would packed
#define BALANCING 0.2f            // of the way to its even lane that a unit goes at each survey
#define SMALL_OBSTACLE_SHARE 0.4f // of a ribbon's width: the radius of a lone wall that a crowd flows around
#define FLOW_WIDENING 3.5f        // times that radius: those this near make room for the ones that it turns
#define OPEN_GAP_RADII 3.0f       // a standing body with less than this beside it is part of a wall
#define LONGEST_DETOUR 0.7f       // of the way, and a look more: no wait sends anybody farther round
enum {
    LEAST_CROWD = 6,   // fewer walk thin routes, and are no stream
    FIT_ROUNDS = 3,    // of pulling a ribbon's middle line taut
    MOST_BRANCHES = 8, // that one crowd splits into
};

// ---- Gates

#define HORIZON_RADII 80.0f  // how far along its route a lone unit looks for a gate
#define ROOMY_RADII 6.0f     // two streams fit side by side in a gate this wide
#define CONTEST_SECONDS 6.0f // two sides contest a gate when both will be at it this soon
#define STAGGER 1.2f         // files that walk half a body apart take less than a pitch each
#define QUEUE_STIFFNESS 0.6f // of a queued unit's spare distance, made up from one serving to the next
#define WEDGE_SLOPE 0.2f     // at which the way out of a gate widens

// ---- Avoidance

#define CLOSING_SECONDS 0.1f    // a gap may be closed down to the slack over this time
#define FOLLOWING_SECONDS 0.04f // likewise behind one that goes the same way, with next to no slack
#define SIDESTEP_SECONDS 0.4f   // how soon a collision must be for a step aside
#define SLIGHT_SHARE 0.1f       // of a speed, a slack or a width: less than this does not count
#define OVERTAKING 1.15f        // a unit this much faster goes around
#define RETREAT_SHARE 0.85f     // of its speed; it needs the rest to step aside, or is driven on for ever
#define PARKED_BERTH 0.4f       // of the slack: a parked crowd squeezes up, so a walker need not shift it all
#define EVEN_SPLIT 1.0f         // world units a second: two that close more slowly share their gap evenly
#define LEAST_GAP_SHARE 0.05f   // of the gap between two bodies, that each may use in one tick
#define SKIN 0.02f              // world units; covers the rounding of positions

// ---- Dashes: see avoid/dash.h

#define DASHING_RADII 1.5f // a tick: a faster body would have more neighbours in its reach than can be listed
#define SHARED_STEP_RADII 1.0f // that such a body goes by the rule of the safe step

// ---- Coasting, between two updates of a unit in a large crowd

#define COASTING_SKIN 0.1f     // world units, that a coasting body keeps off walls and sleepers
#define CLEARANCE_REACHES 4.0f // how far to look for a wall, so as not to look again for a while
#define LONGEST_REACHES 2.5f   // that it coasts, so that a new sleeper need warn only those near it
#define EVADING_SHARE 0.3f     // of its speed: this far off its regulated velocity, it is soon updated
#define FACING_COSINE 0.98f    // its heading keeps still while it coasts, so it has to be about right
#define DRIVING_COSINE 0.9999f // and a vehicle's exactly
#define LEAST_PACE 0.6f        // one that cannot swerve is updated rather than slow to less than this
#define SWEPT_SHARE 0.667f     // of a reach of 1.5 radii and two steps: it holds the body after any one step
enum {
    PUSHED_TICKS = 3,   // at most, for one that is being pushed,
    TROUBLED_TICKS = 7, // and for one that is evading or held up
};

// ---- Headings and vehicles

#define HEADING_SHARE 0.25f       // of the turn to its velocity, that a unit on foot makes in a tick
#define HEADING_LEAST_SPEED 0.15f // of its top speed; a nudge does not turn a unit
#define STANDSTILL_COSINE (-0.2f) // with more to turn than this, a vehicle turns on the spot
#define PURSUIT_SHARE 0.8f        // of the speed at which its tightest arc would just meet the aim
#define SHUFFLE_RADII 1.2f        // a spot this near is reached by nudges
#define BRAKING_SECONDS 0.8f      // from full speed, before a corner
#define LEAST_CORNER_SHARE 0.25f  // of its speed, that it keeps through the sharpest corner
#define EVASION_SHARE 1.5f        // of a nudge: it turns to give way only if it has to go this fast

// ---- Progress

#define LEAST_PROGRESS 0.5f // world units
#define STILL_SPEED 2.0f    // world units a second
#define SLOW_SHARE 0.5f     // of the preferred speed: below it a unit is held up
enum {
    SETTLE_TICKS = 9,       // for which a unit is still before it has arrived
    PRESSED_TICKS = 20,     // for which it is pushed in vain before it counts as cornered
    STUCK_TICKS = 30,       // without progress, after which rank decides in place of turns
    BIDING_TICKS = 60,      // for which one that has made way stays aside
    CIRCLING_TICKS = 300,   // without new ground, after which it trusts neither its gate nor its route
    FRUITLESS_TICKS = 1800, // without new ground, after which walking to and fro is no progress
};

#endif
