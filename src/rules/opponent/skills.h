// All that sets one strength apart from another. Income, sight and figures are the same for every side.
#ifndef RULES_OPPONENT_SKILLS_H
#define RULES_OPPONENT_SKILLS_H

#include "rules/opponent/opponent.h"

// Odds are a ratio of strengths: at 2, a force would be a match for twice its enemy.
typedef struct skills {
    const char *name;
    float reaction_seconds; // between two looks at its companies
    float plan_seconds;     // between two plans for the whole map
    float recruit_seconds;  // between two looks at its funds
    float orders_a_minute;  // at most
    float memory_seconds;   // for which it minds where it saw an enemy
    float attack_odds;      // that it gathers before it goes for a point
    float retreat_odds;     // below which it leaves a fight
    uint32_t scouts;        // single units
    uint32_t fronts;        // points that it sends companies to at one time
    bool holds_doors, flanks;
    bool counters; // it recruits against what it has seen
    bool rushes;   // it makes no plan
} skills;

const skills *skills_of(opponent_strength strength);

#endif
