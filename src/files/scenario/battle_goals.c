// Reading what the goals of a battle add: whose side the player is on, whom to defeat, and who must live.
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>

// The scenario's blocks, and then the script's. NULL for an entry that spawns nothing.
static const muster_block *block_at(const scenario *plan, uint32_t index) {
    if (index < plan->block_count) return &plan->blocks[index];
    const muster_command *command = &plan->script[index - plan->block_count].command;
    return command->verb == MUSTER_DO_SPAWN ? &command->block : NULL;
}

static bool is_mortal(const scenario *plan, const muster_block *block) {
    return block->type.serial && plan->traits[block->type.serial - 1].combat.health > 0;
}

bool scenario_is_battle(const scenario *plan) {
    for (uint32_t i = 0; i < plan->type_names.count; i++)
        if (type_fights(&plan->traits[i])) return true;
    return false;
}

// The groups that have no unit of another team than 0.
static bool take_team_zero(scenario *plan, const json_node *node) {
    goal_names *player = &plan->goals.player;
    uint32_t *groups =
        calloc((size_t)plan->groups.count + 1, sizeof *groups); // at first, a mark for the others
    if (!groups) return JSON_FAIL_NO_MEMORY(node);
    *player = (goal_names){.items = groups};
    for (uint32_t i = 0; i < plan->block_count + plan->event_count; i++) {
        const muster_block *block = block_at(plan, i);
        if (!block || block->team == 0) continue;
        groups[block->tag] = 1;
        player->given = true;
    }
    for (uint32_t group = 0; player->given && group < plan->groups.count; group++)
        if (!groups[group]) groups[player->count++] = group;
    return true;
}

bool scenario_choose_side(scenario *plan, const json_node *node) {
    scenario_goals *goals = &plan->goals;
    if (!goals->player.given) return !scenario_is_battle(plan) || take_team_zero(plan, node);
    for (uint32_t i = 0; i < plan->block_count + plan->event_count; i++) {
        const muster_block *block = block_at(plan, i);
        if (!block || !goal_names_have(&goals->player, block->tag)) continue;
        goals->team = block->team;
        break;
    }
    return true;
}

bool goal_defeat_takes(const scenario_goals *goals, const goal_defeat *defeat, uint32_t group,
                       uint32_t team) {
    if (defeat->groups.given) return goal_names_have(&defeat->groups, group);
    return defeat->has_team ? team == defeat->team : team != goals->team;
}

uint32_t scenario_count_victims(const scenario *plan, const goal_defeat *defeat) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < plan->block_count + plan->event_count; i++) {
        const muster_block *block = block_at(plan, i);
        if (block && is_mortal(plan, block) &&
            goal_defeat_takes(&plan->goals, defeat, block->tag, block->team))
            count += block->count;
    }
    return count < GOALS_NO_LIMIT ? (uint32_t)count : GOALS_NO_LIMIT;
}

bool scenario_read_defeat(scenario *plan, const json_node *node, goal_defeat *defeat) {
    static const char *const keys[] = {"group", "team", "count"};
    if (!node->item) return true;
    if (plan->goals.defeat_count == GOALS_MOST_DEFEATS)
        return JSON_FAIL(node, "passes the limit of %d steps that ask for a defeat", GOALS_MOST_DEFEATS);
    if (!json_object(node, WORDS(keys))) return false;
    *defeat =
        (goal_defeat){.given = true, .has_team = json_has(node, "team"), .tally = plan->goals.defeat_count++};
    if (defeat->has_team && json_has(node, "group"))
        return JSON_FAIL(node, "may have a \"group\" or a \"team\", but not both");
    if (!scenario_read_goal_groups(plan, MEMBER(node, "group"), &defeat->groups) ||
        !json_count(MEMBER(node, "team"), 0, MUSTER_MAX_TEAM, &defeat->team))
        return false;
    uint32_t all = scenario_count_victims(plan, defeat);
    defeat->count = all ? all : 1;
    return json_count(MEMBER(node, "count"), 1, GOALS_NO_LIMIT, &defeat->count);
}

static bool read_ward(const scenario *plan, const json_node *node, goal_ward *ward) {
    static const char *const keys[] = {"group", "count"};
    ward->count = 1;
    return json_object(node, WORDS(keys)) &&
           scenario_read_goal_groups(plan, MEMBER(node, "group"), &ward->groups) &&
           json_count(MEMBER(node, "count"), 1, MUSTER_MAX_UNITS, &ward->count);
}

bool scenario_read_wards(scenario *plan, const json_node *list) {
    scenario_goals *goals = &plan->goals;
    goals->wards = json_list(list) ? json_allocate_entries(list, sizeof *goals->wards) : NULL;
    if (!goals->wards) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!read_ward(plan, &entry, &goals->wards[goals->ward_count++])) return false;
    return true;
}
