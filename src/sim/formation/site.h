// Where a formation ends: on the click, or as near to it as the layout fits whole.
#ifndef SIM_FORMATION_SITE_H
#define SIM_FORMATION_SITE_H

#include "sim/formation/formations.h"

typedef enum SlotGround {
    SLOT_FREE,
    SLOT_STOOD_ON, // by a body at rest that has no claim
    SLOT_BARRED,   // by a wall, a door or a claim
} SlotGround;

enum { SLOT_GROUND_STEPS = 6 };

// validation.c: what a slot would find there, if the anchor ended in that pose. It spends SLOT_GROUND_STEPS.
SlotGround validation_ground(Formations *formations, const Formation *formation, Work *work, Pose end, Vec at,
                             float radius);
bool validation_is_open(Formations *formations, const Formation *formation, Work *work, Pose end, Vec at,
                        float radius); // of walls and doors alone
bool validation_is_claimed(Formations *formations, const Formation *formation, Vec at, float radius);

// site.c: the stage DRAFT_SITE.
void site_begin(Formations *formations, const Formation *formation);
bool site_seek(Formations *formations, const Formation *formation, Work *work);

// Whether a wall that has gone from within the box may let it end nearer to its click.
static inline bool site_may_improve(const Formation *formation, Box opened) {
    float extent = distance(formation->footprint.low, formation->footprint.high) + formation->radius;
    return !formation->finished && !is_zero(sub(formation->end.at, formation->site.click)) &&
           boxes_touch(opened, box_around(formation->site.click, extent));
}

// site_track.c. For a click in a wall, ends the draft's route on the side that is nearest on foot.
void site_choose_side(Formations *formations, const Formation *formation);

// The way that it comes to the end of its new track.
Vec site_approach(const Formations *formations, const Formation *formation);

// Leads the rest of the track to the site that was found. False if it has to wait.
bool site_bend_track(Formations *formations, Formation *formation, Work *work);

// habit.c: what a new order takes over from the formation in which its members stood. The first comes before
// orders_give, and the second after formations_open.
Habit formations_habit(const Formations *formations, const muster_command *command, const Indices *members);
void formations_take_habit(Formations *formations, uint32_t order, const Habit *habit,
                           const Indices *members);
void habit_note_route(Formations *formations, Formation *formation);
void habit_end(Formations *formations, Formation *formation); // when a revision commits
bool habit_is_short(const Formation *formation, float way);

// The unit's slot in the formation's pattern, or NONE.
uint32_t habit_slot_of(const Formations *formations, const Formation *formation, uint32_t unit);

// formations.c: drops the seats that no formation has. The draft's own pattern is void after it.
void formations_sweep_seats(Formations *formations);

#endif
