// A crowd's plan: search for more ways while its queues are long, share it out, and fit a ribbon to each way.
#include "sim/orders/crowds.h"

#include "sim/orders/path.h"
#include "sim/route/rows.h"

enum { SECTION_STEPS = 12, JOIN_STEPS = 8, LEGS_TO_LOOK_AT = 24 };

static uint32_t member_at(const Crowds *crowds, uint32_t index) {
    return key_index(crowds->members.at[index]);
}

static bool is_corridor(const Crowds *crowds, const Orders *orders) {
    return orders_of(orders, crowds->now.scout)->mode == MUSTER_MODE_CORRIDOR;
}

static Splitter splitter_of(Crowds *crowds, const Orders *orders) {
    CrowdState *now = &crowds->now;
    Payer payer = orders_payer(orders, now->scout, now->start, (float)now->crowd.count, now->radius);

    return (Splitter){&now->branches, &orders->routes, payer};
}

static Vec end_of_routes(const Crowds *crowds, const Routes *routes) {
    return routes_end(routes, crowds->now.branches.list[0].waypoint);
}

// To the right of a thin route, which is taken to go on straight behind its start.
static float aside_of(const Routes *routes, Vec from, uint32_t waypoint, Vec at) {
    float least = FAR_AWAY, aside = 0;
    for (int legs = 0; waypoint != NONE && legs < LEGS_TO_LOOK_AT;
         legs++, waypoint = routes->waypoints.at[waypoint].next) {
        Vec to = routes->waypoints.at[waypoint].at;
        float apart = segment_distance_squared(at, from, to),
              beside = cross(direction(from, to), sub(at, from));
        if (apart < least) aside = legs ? copysignf(sqrtf(apart), beside) : beside;
        least = lesser(least, apart);
        from = to;
    }
    return aside;
}

// The thin route, as far as its first link.
static void begin_branch(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    const Branch *branch = &now->branches.list[now->branch];
    const Waypoint *waypoints = work->orders->routes.waypoints.at;
    uint32_t first = now->part.first + now->part.count, left = now->crowd.first + now->crowd.count - first;
    now->part = (Span){first, now->branch + 1 == now->branches.count
                                  ? left
                                  : (uint32_t)lesser(branch->count + 0.5f, (float)left)};
    now->stage = CROWD_FIT;
    now->cursor = crowds->line.count = 0;
    (void)array_push(work->orders->memory, &crowds->line, now->start);
    for (now->end = branch->waypoint;; now->end = waypoints[now->end].next) {
        (void)array_push(work->orders->memory, &crowds->line, waypoints[now->end].at);
        if (waypoints[now->end].next == NONE || waypoints[now->end].jump != NONE) return;
    }
}

// Members take the branches, and the lanes of each, in the order in which they stand, so no two ways cross.
static void share_out(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    const Orders *orders = work->orders;
    Splitter splitter = splitter_of(crowds, orders);
    branches_settle(&splitter);
    uint64_t *keys = crowds->members.at + now->crowd.first;
    if (!array_reserve(orders->memory, &work->plan->keys, now->crowd.count)) return;
    for (uint32_t i = 0; i < now->crowd.count; i++)
        keys[i] =
            key_of(aside_of(&orders->routes, now->start, now->branches.list[now->branches.count / 2].waypoint,
                            orders->units->position.at[key_index(keys[i])]),
                   key_index(keys[i]));
    keys_sort(keys, work->plan->keys.at, now->crowd.count);
    now->half_width = greater(-key_value(keys[0]), key_value(keys[now->crowd.count - 1]));
    work->budget -= now->crowd.count / 2;
    now->part = (Span){now->crowd.first, 0};
    now->branch = 0;
    now->serial++;
    begin_branch(crowds, work);
}

static void search_or_share(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    const Orders *orders = work->orders;
    const UnitType *type = units_type(orders->units, now->scout);
    Splitter splitter = splitter_of(crowds, orders);
    Spot origin = nav_snap(orders->nav, type->size_class, end_of_routes(crowds, &orders->routes), NONE);
    SearchAim aim = {type->size_class,
                     origin,
                     box_around(now->start, 0),
                     true,
                     type->profile,
                     units_push_priority(orders->units, now->scout)};
    if (!is_corridor(crowds, orders) && origin.polygon != NONE && branches_want_more(&splitter) &&
        search_start(&(Seeker){&work->plan->search, orders->nav, NULL, &work->budget, NULL}, aim))
        now->stage = CROWD_SEARCH;
    else
        share_out(crowds, work);
}

// The scout's route as a chain of waypoints that it can walk to from where it is; NONE for want of memory.
static uint32_t route_of_scout(const CrowdState *now, Orders *orders) {
    const PathCursor *path = &orders->units->path.at[now->scout];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    const Order *order = orders_of(orders, now->scout);
    uint32_t waypoint = path->waypoint;
    Vec via = path->aim, goal = orders->units->goal.at[now->scout];
    if (lane_is_walked(path) && path->section < ribbon->sections.count) {
        const Section *next = ribbon_sections(&orders->ribbons, ribbon) + path->section;
        waypoint = ribbon->waypoint - next->leg;
        via = next->at;
    } else if (waypoint == NONE) {
        bool sees_click = distance(order->to, goal) < 2 * order->spread &&
                          orders_open(orders, now->scout, now->start, order->to) &&
                          walls_fit(orders_walls(orders, now->scout), order->to, now->radius);
        waypoint = routes_add(&orders->routes, orders->memory, sees_click ? order->to : goal, NONE);
    }
    if (waypoint == NONE) return NONE;
    Vec first = orders->routes.waypoints.at[waypoint].at;
    return is_zero(sub(first, via)) || orders_open(orders, now->scout, now->start, first)
               ? waypoint
               : routes_add(&orders->routes, orders->memory, via, waypoint);
}

static void open_crowd(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    Orders *orders = work->orders;
    const Units *units = orders->units;
    now->start = units->position.at[now->scout];
    now->radius =
        is_corridor(crowds, orders) ? orders_of(orders, now->scout)->largest : units->radius.at[now->scout];
    now->branches = (Branches){0};
    if (now->is_late) {
        now->part = now->crowd;
        now->branch = now->cursor = 0;
        now->stage = CROWD_JOIN;
        return;
    }
    uint32_t waypoint = route_of_scout(now, orders);
    if (waypoint == NONE) return;
    Splitter splitter = splitter_of(crowds, orders);
    branches_offer(&splitter, waypoint);
    search_or_share(crowds, work);
}

static void search_on(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    Orders *orders = work->orders;
    Splitter splitter = splitter_of(crowds, orders);
    Seeker seeker = {&work->plan->search, orders->nav, &(Toll){branches_price, &splitter}, &work->budget,
                     orders_parked_field(orders)};
    const Mesh *mesh = &orders->nav->meshes[seeker.search->aim.size_class];
    Spot start = {now->start, mesh_locate(mesh, orders_walls(orders, now->scout), now->start, NONE)};
    uint32_t visit = NONE;
    float cost = FAR_AWAY;
    Reached reached = search_reach(&seeker, start, &visit, &cost);
    if (reached == NOT_YET) return;
    orders->list.at[orders->units->journey.at[now->scout].order].searches++;
    now->searches++;
    uint32_t waypoint = reached == REACHED && cost < PLUG_PRICE
                            ? routes_draw_inward(&orders->routes, &seeker, now->start, visit)
                            : NONE;
    (waypoint != NONE && branches_offer(&splitter, waypoint) ? search_or_share : share_out)(crowds, work);
}

static Fit fit_of(const Crowds *crowds, const Orders *orders) {
    const CrowdState *now = &crowds->now;
    Walker walker = orders_walker(orders, now->scout);
    walker.stepper = crowd_stepper((float)now->crowd.count, now->radius);
    walker.stepper.radius *= 1 + SLACK_RADII / 2;
    float width = crowd_width(greater((float)now->part.count, 1), now->radius);
    return (Fit){walker, orders_parked_field(orders), units_type(orders->units, now->scout)->profile, width,
                 greater(greater(2 * width, now->half_width) + NEAR_RADII * now->radius,
                         crowds_joining_reach(orders, now->scout))};
}

static bool line_is_open(const Fit *fit, const Points *line) {
    Stepper point = {0, fit->walker.stepper.largest, fit->walker.stepper.body, false};
    for (uint32_t i = 1; i < line->count; i++)
        if (!small_obstacles_passable(fit->walker.walls, point, line->at[i - 1], line->at[i])) return false;
    return true;
}

static void fit_ribbon(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    Orders *orders = work->orders;
    Fit fit = fit_of(crowds, orders);
    if (now->cursor++ < FIT_ROUNDS) {
        work->budget -= SECTION_STEPS * (int64_t)sections_centre_line(&fit, &crowds->line, &crowds->sections);
        return;
    }
    Ribbon made = {.crowd = now->serial,
                   .branch = now->branch,
                   .kind = crowds_kind(orders, now->scout),
                   .layer = orders->units->layer.at[now->scout],
                   .order_serial = is_corridor(crowds, orders) ? orders_of(orders, now->scout)->serial : 0,
                   .members = now->part.count,
                   .end = now->end,
                   .size_class = units_type(orders->units, now->scout)->size_class,
                   .radius = now->radius,
                   .largest_obstacle = fit.walker.stepper.largest,
                   .walkers = now->part.count};
    for (uint32_t i = 0; i < now->part.count && orders->routes.waypoints.at[now->end].next == NONE; i++)
        made.spread =
            greater(made.spread, distance(orders->units->goal.at[member_at(crowds, now->part.first + i)],
                                          array_last(&crowds->line)));
    // Without a ribbon the members keep their thin routes, which are sure.
    now->ribbon = line_is_open(&fit, &crowds->line)
                      ? ribbons_add(&orders->ribbons, &orders->routes, &fit, &crowds->line, made)
                      : NO_RIBBON;
    now->stage = CROWD_JOIN;
    now->cursor = 0;
    if (now->ribbon == NO_RIBBON) return;
    Ribbon *ribbon = &orders->ribbons.list.at[now->ribbon - 1];
    float first_width = 2 * now->half_width * (float)now->part.count / (float)now->crowd.count;
    sections_taper(ribbon_sections(&orders->ribbons, ribbon), ribbon->sections.count,
                   clamp(first_width, fit.width, 3 * fit.width), PITCH_RADII * now->radius);
    if (ribbon->order_serial) rows_lay(&orders->ribbons, orders->memory, ribbon);
    ribbon_expect(&orders->ribbons, ribbon, &orders->routes, orders->nav, orders->field,
                  orders_first_mouth(orders, ribbon->layer));
    work->budget -= SECTION_STEPS * (int64_t)ribbon->sections.count;
}

// A member joins only if its own way goes on from the ribbon's end.
static void join(Crowds *crowds, const Orders *orders, uint32_t unit) {
    CrowdState *now = &crowds->now;
    const Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    if (path->crowding < CROWDING_UNDER_WAY) return;
    path->crowding = CROWDING_DONE;
    if (now->ribbon == NO_RIBBON || !state_is_awake(units->state.at[unit])) return;
    Ribbon *ribbon = &orders->ribbons.list.at[now->ribbon - 1];
    const Waypoint *end = &orders->routes.waypoints.at[ribbon->end];
    if (end->next == NONE) ribbon->spread = greater(ribbon->spread, distance(units->goal.at[unit], end->at));
    if (!lane_find_exit(orders, unit, ribbon)) return;
    now->joined++;
    path->ribbon = (uint16_t)now->ribbon;
    path->section = OFF_RIBBON;
    path->lane = now->is_late          ? crowds_lane_beside(orders, ribbon, unit)
                 : now->part.count > 1 ? (float)now->cursor / (float)(now->part.count - 1)
                                       : 0.5f;
    path->width = crowd_width((float)ribbon->members, now->radius);
    path->has_turned = true;
    path_look(orders, unit);
    units_rebase_progress(orders->units, unit);
    units_alert(units, unit);
}

static void join_members(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    uint32_t sections =
        now->ribbon == NO_RIBBON ? 0 : work->orders->ribbons.list.at[now->ribbon - 1].sections.count;
    for (; now->cursor < now->part.count; now->cursor++, work->budget -= JOIN_STEPS + sections / JOIN_STEPS) {
        if (work->budget <= 0) return;
        join(crowds, work->orders, member_at(crowds, now->part.first + now->cursor));
    }
    if (++now->branch < now->branches.count)
        begin_branch(crowds, work);
    else
        now->stage = CROWD_NEXT;
}

void crowds_work(Crowds *crowds, Work *work) {
    CrowdState *now = &crowds->now;
    Orders *orders = work->orders;
    bool has_scout =
        now->stage == CROWD_NEXT || now->stage == CROWD_JOIN || orders->units->has_goal.at[now->scout];
    if (now->map_revision != orders->nav->state.map_revision || !has_scout)
        crowds_abandon(crowds, orders->units);
    else if (now->stage == CROWD_OPEN)
        open_crowd(crowds, work);
    else if (now->stage == CROWD_SEARCH)
        search_on(crowds, work);
    else if (now->stage == CROWD_FIT)
        fit_ribbon(crowds, work);
    else if (now->stage == CROWD_JOIN)
        join_members(crowds, work);
    else if (now->next == crowds->members.count)
        now->stage = CROWD_NONE;
    else if (crowds_take_next(crowds, work))
        now->stage = CROWD_OPEN;
}

// The next gathering takes up whoever is still marked.
void crowds_abandon(Crowds *crowds, Units *units) {
    crowds->now.stage = CROWD_NONE;
    units->now.wants_crowding = true;
}
