// What deaths mean to a level: enemies defeated, losses, and those who had to live.
#include "files/map/shapes.h"
#include "play/goal_judging.h"
#include "play/session_state.h"

static bool is_among(const scenario_goals *goals, const goal_names *groups, uint32_t group) {
    if (!groups->given) groups = &goals->player;
    return !groups->given || goal_names_have(groups, group);
}

// One of them has just fallen, and fewer than `least` are left.
static bool has_dwindled(const session *play, const goal_names *groups, uint32_t least) {
    uint32_t count, alive = 0;
    const fallen_unit *deaths = battle_deaths(play->fight, &count);
    while (count && !is_among(&play->plan->goals, groups, deaths[count - 1].tag)) count--;
    if (count == 0) return false;
    for (unit_walk walk = unit_walk_of(play, groups); alive < least && unit_walk_next(&walk);) alive++;
    return alive < least;
}

void goals_count_deaths(const session *play, goal_standing *standing) {
    const scenario_goals *goals = &play->plan->goals;
    uint32_t count;
    const fallen_unit *deaths = battle_deaths(play->fight, &count);
    for (uint32_t i = 0; i < count; i++) {
        standing->losses += is_among(goals, &goals->player, deaths[i].tag);
        for (const goal_step *step = goals->steps; step < goals->steps + goals->step_count; step++)
            if (step->defeat.given && goal_defeat_takes(goals, &step->defeat, deaths[i].tag, deaths[i].team))
                standing->defeated[step->defeat.tally]++;
    }
}

goal_loss goals_judge_losses(const session *play, goal_standing *standing) {
    const scenario_goals *goals = &play->plan->goals;
    for (uint32_t i = 0; i < goals->ward_count; i++) {
        if (!has_dwindled(play, &goals->wards[i].groups, goals->wards[i].count)) continue;
        standing->lost_ward = i;
        return LOSS_WARD_FELL;
    }
    return standing->losses > goals->loss_limit ? LOSS_TOO_MANY_LOSSES : LOSS_NONE;
}

bool goals_is_wiped_out(const session *play) {
    return has_dwindled(play, &play->plan->goals.player, 1);
}

uint32_t goals_defeat_count(const session *play, const goal_defeat *defeat) {
    uint32_t count = play->clock.goals.defeated[defeat->tally];
    return count < defeat->count ? count : defeat->count;
}

// Everybody, whoever commands them.
static const goal_names EVERY_GROUP = {0};

bool goals_region_is_contested(const session *play, const goal_region *region) {
    for (unit_walk walk = {.play = play, .groups = &EVERY_GROUP};
         region->must_be_clear && unit_walk_next(&walk);)
        if (walk.unit.team != play->plan->goals.team && shape_covers(&region->shape, walk.unit.position))
            return true;
    return false;
}

bool goals_lacks_victims(const session *play, const goal_defeat *defeat) {
    if (!defeat->given) return false;
    uint32_t most = goals_defeat_count(play, defeat);
    for (unit_walk walk = {.play = play, .groups = &EVERY_GROUP};
         most < defeat->count && unit_walk_next(&walk);)
        most += goal_defeat_takes(&play->plan->goals, defeat, walk.unit.tag, walk.unit.team);
    return most < defeat->count;
}
