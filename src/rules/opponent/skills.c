// The table of strengths.
#include "rules/opponent/skills.h"

static const skills STRENGTHS[OPPONENT_STRENGTH_COUNT] = {
    [OPPONENT_RECRUIT] = {.name = "recruit",
                          .reaction_seconds = 5,
                          .plan_seconds = 20,
                          .recruit_seconds = 30,
                          .orders_a_minute = 8,
                          .memory_seconds = 10,
                          .attack_odds = 0.8F,
                          .retreat_odds = 0.5F,
                          .scouts = 1,
                          .fronts = 2},
    [OPPONENT_CAPTAIN] = {.name = "captain",
                          .reaction_seconds = 2.5F,
                          .plan_seconds = 10,
                          .recruit_seconds = 15,
                          .orders_a_minute = 20,
                          .memory_seconds = 25,
                          .attack_odds = 1.1F,
                          .retreat_odds = 0.65F,
                          .scouts = 1,
                          .fronts = 2,
                          .holds_doors = true},
    [OPPONENT_GENERAL] = {.name = "general",
                          .reaction_seconds = 0.5F,
                          .plan_seconds = 2,
                          .recruit_seconds = 1,
                          .orders_a_minute = 60,
                          .memory_seconds = 45,
                          .attack_odds = 1.4F,
                          .retreat_odds = 0.8F,
                          .scouts = 2,
                          .fronts = 4,
                          .holds_doors = true,
                          .flanks = true,
                          .counters = true},
    [OPPONENT_RUSHER] = {.name = "rusher",
                         .reaction_seconds = 1,
                         .plan_seconds = 1,
                         .recruit_seconds = 1,
                         .orders_a_minute = 60,
                         .memory_seconds = 25,
                         .rushes = true},
};

const skills *skills_of(opponent_strength strength) {
    return &STRENGTHS[strength];
}

const char *opponent_strength_name(opponent_strength strength) {
    return strength < OPPONENT_STRENGTH_COUNT ? STRENGTHS[strength].name : NULL;
}
