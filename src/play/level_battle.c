// The level lint: whether there are the enemies, the weapons and the wards that a battle's goals speak of.
#include "play/level_survey.h"

static bool has_weapon(const level_survey *level, bool must_be_players) {
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++)
        if (unit->is_armed && (unit->is_players || !must_be_players)) return true;
    return false;
}

static void check_defeat(const level_survey *level, uint32_t index) {
    const goal_defeat *defeat = &level->plan->goals.steps[index].defeat;
    if (!defeat->given) return;
    uint32_t victims = scenario_count_victims(level->plan, defeat);
    level_finding about = finding_at(FAULT_TOO_FEW_UNITS, true, "goals.steps[%u].defeat", index);
    if (victims == 0)
        level_findings_add(level->found, about,
                           "Step %u has nobody to defeat. Place enemies of a type that has health.",
                           index + 1);
    else if (victims < defeat->count)
        level_findings_add(
            level->found, about,
            "Step %u asks to defeat %u, and only %u can be hurt. Lower the count, or add enemies.", index + 1,
            defeat->count, victims);
    else if (!has_weapon(level, false))
        level_findings_add(level->found, finding_at(FAULT_UNARMED, true, "goals.steps[%u].defeat", index),
                           "Step %u asks for a defeat, and nobody has a weapon. Give the player's units one.",
                           index + 1);
}

static void check_attack_use(const level_survey *level, uint32_t index) {
    uint32_t attacks = 1U << GOAL_USE_ATTACK | 1U << GOAL_USE_ATTACK_MOVE;
    if (level->plan->goals.steps[index].uses & attacks && !has_weapon(level, true))
        level_findings_add(
            level->found, finding_at(FAULT_UNARMED, false, "goals.steps[%u].uses", index),
            "Step %u asks for an attack, and the player has no weapon. Give the player's units one.",
            index + 1);
}

static void check_ward(const level_survey *level, uint32_t index) {
    const goal_ward *ward = &level->plan->goals.wards[index];
    uint32_t all = 0, mortal = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!actor_is_for(unit, &(goal_region){.groups = ward->groups})) continue;
        all += unit->count;
        mortal += unit->is_mortal;
    }
    level_finding about = finding_at(FAULT_TOO_FEW_UNITS, false, "goals.protect[%u]", index);
    if (mortal == 0)
        level_findings_add(
            level->found, about,
            "None of those to protect can be hurt. Give their type health, or choose another group.");
    else if (all < ward->count)
        level_findings_add(level->found, about,
                           "%u must live, and there are only %u. Lower the count, or add units.", ward->count,
                           all);
}

void level_check_battle(const level_survey *level) {
    const scenario_goals *goals = &level->plan->goals;
    for (uint32_t step = 0; step < goals->step_count; step++) {
        check_defeat(level, step);
        check_attack_use(level, step);
    }
    for (uint32_t ward = 0; ward < goals->ward_count; ward++) check_ward(level, ward);
}
