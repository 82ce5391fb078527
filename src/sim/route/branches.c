// The crowd is poured into its routes in small portions, each where it would be through soonest.
#include "sim/route/branches.h"

enum { PORTIONS = 48 };

static float headway_at(const Splitter *splitter, uint32_t mouth) {
    return headway(splitter->payer.nav->gates.list.at[mouth / 2].width, splitter->payer.stepper.body);
}

static bool passes(const Branch *branch, uint32_t mouth) {
    for (int i = 0; i < BRANCH_MOUTHS; i++)
        if (branch->mouths[i] == mouth) return true;
    return false;
}

static float load_at(const Branches *branches, uint32_t mouth) {
    float load = 0;
    for (const Branch *branch = branches->list; branch < branches->list + branches->count; branch++)
        if (passes(branch, mouth)) load += branch->count;
    return load;
}

// At the worst of its gates, with that many more on it.
static float wait_on(const Splitter *splitter, const Branch *branch, float more, bool minds_oncoming) {
    const Payer *payer = &splitter->payer;
    float radius = payer->stepper.body, wait = 0;
    for (int i = 0; i < BRANCH_MOUTHS && branch->mouths[i] != NONE; i++) {
        uint32_t mouth = branch->mouths[i];
        wait = greater(wait, (load_at(splitter->branches, mouth) + more) * headway_at(splitter, mouth) +
                                 payer_wait(payer, mouth, false, branch->away[i]) +
                                 (minds_oncoming ? payer_wait(payer, mouth, true, branch->away[i]) : 0));
    }
    return greater(wait - payer->count * headway(crowd_width(payer->count, radius) + 2 * radius, radius), 0);
}

static void pour(const Splitter *splitter, bool minds_oncoming) {
    Branches *branches = splitter->branches;
    Branch *list = branches->list, *end = list + branches->count;
    float portion = splitter->payer.count / PORTIONS;
    for (Branch *branch = list; branch < end; branch++) branch->count = 0;
    for (int i = 0; i < PORTIONS; i++) {
        Branch *best = list;
        float soonest = FAR_AWAY;
        for (Branch *branch = list; branch < end; branch++) {
            float finish = branch->length + wait_on(splitter, branch, portion, minds_oncoming);
            if (finish < soonest) best = branch;
            soonest = lesser(soonest, finish);
        }
        best->count += portion;
    }
    branches->finish = 0;
    for (Branch *branch = list; branch < end; branch++)
        if (branch->count > 0)
            branches->finish =
                greater(branches->finish, branch->length + wait_on(splitter, branch, 0, minds_oncoming));
}

typedef struct Lister {
    const Splitter *splitter;
    Branch *branch;
} Lister;

static void list_mouth(void *context, uint32_t mouth, float left) {
    const Lister *lister = context;
    Branch *branch = lister->branch;
    float away = branch->length - left;
    for (int i = 0; i < BRANCH_MOUTHS && mouth != NONE; i++) {
        if (branch->mouths[i] != NONE &&
            headway_at(lister->splitter, branch->mouths[i]) >= headway_at(lister->splitter, mouth))
            continue;
        SWAP(uint32_t, branch->mouths[i], mouth);
        SWAP(float, branch->away[i], away);
    }
}

// Routes between the same two points lie in the order of the areas that they sweep.
static Branch describe(const Splitter *splitter, uint32_t waypoint) {
    const Waypoint *waypoints = splitter->routes->waypoints.at;
    Vec from = splitter->payer.from, before = from;
    Branch branch = {.waypoint = waypoint,
                     .length = distance(from, waypoints[waypoint].at) + waypoints[waypoint].left};
    memset(branch.mouths, 0xff, sizeof branch.mouths);
    route_each_mouth(splitter->routes, &splitter->payer.nav->gates, splitter->payer.walls,
                     splitter->payer.stepper, from, waypoint, list_mouth, &(Lister){splitter, &branch});
    for (; waypoint != NONE; before = waypoints[waypoint].at, waypoint = waypoints[waypoint].next)
        branch.side += cross(sub(waypoints[waypoint].at, from), sub(before, from));
    return branch;
}

// Which of its mouths is the narrowest that no other branch has; or -1.
static int own_door(const Branches *branches, const Branch *branch) {
    for (int i = 0; i < BRANCH_MOUTHS && branch->mouths[i] != NONE; i++) {
        uint32_t users = 0;
        for (const Branch *other = branches->list; other < branches->list + branches->count; other++)
            users += passes(other, branch->mouths[i]);
        if (users == 1) return i;
    }
    return -1;
}

static bool is_contested(const Splitter *splitter, const Branch *branch, int door) {
    return door >= 0 && payer_wait(&splitter->payer, branch->mouths[door], true, branch->away[door]) >
                            splitter->payer.forgiven;
}

// A contested door is listed even if it gains nothing, since its direction has to be settled with the rest.
bool branches_offer(const Splitter *splitter, uint32_t waypoint) {
    Branches *branches = splitter->branches, before = *branches;
    Branch *offered = &branches->list[branches->count++];
    *offered = describe(splitter, waypoint);
    pour(splitter, true);
    if (before.count && ((branches->finish > before.finish - splitter->payer.forgiven &&
                          !is_contested(splitter, offered, own_door(branches, offered))) ||
                         offered->length > (1 + LONGEST_DETOUR) * before.list[0].length +
                                               LOOK_RADII * splitter->payer.stepper.body))
        *branches = before;
    return branches->count > before.count;
}

bool branches_want_more(const Splitter *splitter) {
    const Branches *branches = splitter->branches;
    float wait = 0;
    for (const Branch *branch = branches->list; branch < branches->list + branches->count; branch++)
        if (branch->count > 0) wait = greater(wait, wait_on(splitter, branch, 0, true));
    return branches->count < MOST_BRANCHES && wait > splitter->payer.forgiven;
}

// A new route would relieve the others of an even share.
float branches_price(const void *context, uint32_t gate, int side) {
    const Splitter *splitter = context;
    uint32_t mouth = 2 * gate + !side;
    float share = 1 / (float)(splitter->branches->count + 1);
    Payer payer = splitter->payer;
    payer.count *= share;
    payer.forgiven = -(1 - share) * load_at(splitter->branches, mouth) * headway_at(splitter, mouth);
    return payer_price(&payer, gate, side);
}

// The doors are divided by the two crowds' sizes, and it gives up contested ones from the left. The other
// crowd then finds those free, and ours dear.
static void keep_right(const Splitter *splitter) {
    Branches *branches = splitter->branches, all = *branches;
    float capacities[MOST_BRANCHES] = {0}, capacity = 0, oncoming = 0, given_up = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        int door = own_door(&all, &all.list[i]);
        if (door >= 0) capacity += 1 / headway_at(splitter, all.list[i].mouths[door]);
        if (!is_contested(splitter, &all.list[i], door)) continue;
        capacities[i] = 1 / headway_at(splitter, all.list[i].mouths[door]);
        oncoming +=
            field_demand(splitter->payer.field, splitter->payer.first_mouth + (all.list[i].mouths[door] ^ 1))
                .count;
    }
    branches->count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        bool is_last = !branches->count && i + 1 == all.count;
        if (capacities[i] > 0 && !is_last &&
            given_up + capacities[i] / 2 < capacity * oncoming / (splitter->payer.count + oncoming))
            given_up += capacities[i];
        else
            branches->list[branches->count++] = all.list[i];
    }
    if (given_up > 0) pour(splitter, false);
}

void branches_settle(const Splitter *splitter) {
    Branches *branches = splitter->branches;
    for (uint32_t i = 1; i < branches->count; i++)
        for (uint32_t k = i; k > 0 && branches->list[k].side < branches->list[k - 1].side; k--)
            SWAP(Branch, branches->list[k], branches->list[k - 1]);
    keep_right(splitter);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < branches->count; i++)
        if (branches->list[i].count > 0) branches->list[kept++] = branches->list[i];
    branches->count = kept;
}
