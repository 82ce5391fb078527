// The table of options.
#include "game/model/order_options.h"

// clang-format off
const option OPTIONS[OPTION_COUNT] = {
    [OPTION_SCOPE] = {"Go for", "Each takes the nearest of these that it can get at", true, SCOPE_GROUP,
        {{"Unit", SCOPE_UNIT}, {"Group", SCOPE_GROUP}, {"Team", SCOPE_TEAM}}},
    [OPTION_PAUSE] = {"Pause", "How long they stand at each stop", false, 2,
        {{"none", 0}, {"0.5 s", 0.5F}, {"1 s", 1}, {"2 s", 2}, {"5 s", 5}}},
    [OPTION_REACH] = {"Reach", "They stop with this gap between the surfaces", false, 0,
        {{"3", 3}, {"10", 10}, {"30", 30}, {"60", 60}, {"120", 120}, {"250", 250}}},
    [OPTION_THEN] = {"Then", "What a unit does once it is inside the ring", true, MUSTER_THEN_STAY,
        {{"Stay", MUSTER_THEN_STAY}, {"Leave the map", MUSTER_THEN_REMOVE}}},
    [OPTION_SPEED] = {"Speed", "The selection's share of its full speed, whatever its orders", false, 4,
        {{"10%", 0.1F}, {"25%", 0.25F}, {"50%", 0.5F}, {"75%", 0.75F}, {"100%", 1}}},
    [OPTION_ROUTE_LIMIT] = {"Route limit", "On a move, a unit whose route is longer stays where it is", false, 0,
        {{"none", 0}, {"250", 250}, {"500", 500}, {"750", 750}, {"1,000", 1000}, {"2,000", 2000}, {"4,000", 4000},
         {"8,000", 8000}}},
    [OPTION_WALL_KIND] = {.name = "Kind", .tip = "The kind of wall to build, which some types pass"},
};
// clang-format on

order_options options_at_start(void) {
    order_options options = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) options.steps[id] = OPTIONS[id].usual;
    return options;
}

int option_step_count(option_id id) {
    int count = 0;
    while (count < OPTION_MOST_STEPS && OPTIONS[id].steps[count].label) count++;
    return count;
}
