// The rules by which a company is given its job. Each returns whether it applied; tactics.c asks them in
// turn.
#ifndef RULES_OPPONENT_TACTICS_H
#define RULES_OPPONENT_TACTICS_H

#include "rules/opponent/state.h"

#define ALERT_DISTANCE 520.0F // an enemy within this walk is one that a company faces

// The fight that there is, or would be, around one band.
typedef struct clash {
    const band *foe;
    force ours, theirs;
    float odds;
    float reach;                 // of the band
    float walks[MOST_COMPANIES]; // to it
    muster_vec front;            // the middle of its own companies there
    bool is_joined;              // one of those strikes at close quarters
} clash;

// One company, and what it has before it.
typedef struct outlook {
    situation *now;
    uint32_t index;
    company *group;
    const company_status *status;
    const unit_kind *kind;
    const clash *faced; // or NULL
    float gap;          // the walk to that
} outlook;

bool tactics_retreat(const outlook *look);
bool tactics_flank(const outlook *look);
bool tactics_hold_door(const outlook *look, const door *gap);

// Where to run to from an enemy: a point of its own, some friends, or its start.
muster_vec tactics_refuge(const situation *now, uint32_t index, muster_vec from_enemy);

#endif
