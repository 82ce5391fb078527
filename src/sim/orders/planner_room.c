// Gives back the memory that planning no longer needs.
#include "sim/orders/planner.h"

#include <string.h>

enum { LARGE_PLAN = 4096 }; // members; smaller plans hand their room on to the next

static void release_search(Search *search, Memory *memory) {
    array_release(memory, &search->visits);
    array_release(memory, &search->open);
}

static void release_places(Plan *plan, Memory *memory) {
    array_release(memory, &plan->places);
    array_release(memory, &plan->stations);
    disc_grid_release(&plan->taken, memory);
}

// False if some are still listed.
static bool release_requests(Orders *orders) {
    for (uint32_t row = 0; row < orders->list.count; row++)
        if ((row == NO_ORDER || orders->list.at[row].serial) && orders->list.at[row].first_request != NONE)
            return false;
    orders->now.vacant_request = NONE;
    array_release(orders->memory, &orders->requests);
    return true;
}

void planner_release_spent(Plan *plan, Orders *orders) {
    Memory *memory = orders->memory;
    Stage stage = plan->now.stage;
    if (plan->members.count < LARGE_PLAN) return;
    if (stage == STAGE_AIM && orders->requests.count && !orders->line.count) (void)release_requests(orders);
    if (stage == STAGE_AIM) array_fit(memory, &plan->members);
    if (stage != STAGE_PAIR) array_release(memory, &plan->keys);
    if (stage == STAGE_SEARCH) release_places(plan, memory);
    // The next in line may go on with the flood.
    if (stage == STAGE_SEARCH && !orders->line.count) flood_free(&plan->flood, memory);
    if (stage == STAGE_COMMIT) search_free(&plan->search, memory);
}

// Each result that is handed out becomes an event, which is as large.
void planner_release_handed_out(Planner *planner, Memory *memory) {
    PlannerState *now = &planner->now;
    Plan *plan = &planner->plan;
    if (now->handouts_start < LARGE_PLAN || now->handouts_start < now->handouts_end / 4) return;
    plan->members.count = now->handouts_end -= now->handouts_start;
    memmove(plan->members.at, plan->members.at + now->handouts_start, plan->members.count * sizeof(Member));
    now->handouts_start = 0;
    array_fit(memory, &plan->members);
}

void planner_release_if_idle(Planner *planner, Orders *orders) {
    Plan *plan = &planner->plan;
    Memory *memory = orders->memory;
    if (plan->now.stage != STAGE_NONE || planner->now.handouts_end) return;
    if (plan->members.count >= LARGE_PLAN) array_release(memory, &plan->members);
    bool holds_room =
        orders->requests.count || planner->crowds.members.count >= LARGE_PLAN || plan->parties.count;
    if (orders->line.count || !holds_room || planner->crowds.now.stage != CROWD_NONE ||
        orders->units->now.wants_crowding || !release_requests(orders))
        return;
    plan->parties.count = 0;
    array_release(memory, &plan->members);
    array_release(memory, &plan->keys);
    array_release(memory, &plan->roots);
    array_release(memory, &planner->crowds.members);
    array_release(memory, &planner->crowds.roots);
    release_places(plan, memory);
    array_release(memory, &plan->flood.candidates);
    array_release(memory, &plan->flood.order);
    release_search(&plan->flood.search, memory);
    release_search(&plan->search, memory);
}
