// The computer's side in a skirmish. It reads only its side's view, and gives the commands that a player
// could. The same views give the same commands, bit for bit. docs/skirmish.md says how it plays.
#ifndef RULES_OPPONENT_OPPONENT_H
#define RULES_OPPONENT_OPPONENT_H

#include "rules/skirmish/view.h"

typedef enum opponent_strength {
    OPPONENT_RECRUIT,
    OPPONENT_CAPTAIN,
    OPPONENT_GENERAL,
    OPPONENT_RUSHER, // the baseline: it attack-moves everything at the enemy
    OPPONENT_STRENGTH_COUNT,
} opponent_strength;

const char *opponent_strength_name(opponent_strength strength); // as files spell it; NULL past the last

// The seed varies its choices from one game to the next. NULL for want of memory.
computer_player *opponent_create(opponent_strength strength, uint32_t seed);

// ---- Readings. `computer` is one that opponent_create made ----------------------------------------------

typedef enum company_job {
    JOB_NONE,
    JOB_SCOUT,
    JOB_CAPTURE,
    JOB_GUARD,
    JOB_MASS,
    JOB_HOLD_DOOR,
    JOB_ATTACK,
    JOB_FLANK,
    JOB_RETREAT,
    JOB_COUNT,
} company_job;

enum { OPPONENT_NO_POINT = SKIRMISH_MOST_POINTS };

// What the computer means a unit's company to do.
typedef struct company_intent {
    company_job job;
    float odds; // its side's strength over that of the enemy that it faces, or 0 if it faces none
} company_intent;

// False if the unit was not the computer's when it last thought.
bool opponent_intent(const computer_player *computer, muster_unit_id unit, company_intent *intent);
const char *company_job_text(company_job job); // in plain words, such as "holds a door"

// All that it has given, those to recruit included.
uint32_t opponent_order_count(const computer_player *computer);

#endif
