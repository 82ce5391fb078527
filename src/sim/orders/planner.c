// Serves the orders in line, one plan at a time, and does the housekeeping that must wait for a gap between
// two.
#include "sim/orders/planner.h"

enum { SPARE_WAYPOINTS = 4096, RESTING_PERIOD = 8, BODIES_PER_TICK = 100, BODIES_PER_URGENT_TICK = 2000 };

// Units come to rest all the time, so the more there are, the less often they are listed.
static bool standing_is_due(const Orders *orders) {
    const UnitsState *now = &orders->units->now;
    uint32_t bodies = orders->nav->standing.bodies.count;
    uint32_t period =
        orders->line.count ? bodies / BODIES_PER_URGENT_TICK : RESTING_PERIOD + bodies / BODIES_PER_TICK;
    return now->standing_changed || (now->resting_changed && now->tick >= now->standing_tick + period);
}

// Routes and searches refer to the standing bodies by number, so the list changes only between plans.
static void refresh_standing(Orders *orders) {
    Units *units = orders->units;
    Standing *standing = &orders->nav->standing;
    if (!standing_is_due(orders)) return;
    standing->bodies.count = 0;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        bool fixed = units_fixed(units, unit), rests = !state_is_active(units->state.at[unit]);
        if (!units->id.at[unit].serial || units->state.at[unit] == MUSTER_JUMPING ||
            units_is_ghostly(units, unit) || !(fixed || (rests && units_stands_ground(units, unit))))
            continue;
        (void)array_push(
            orders->memory, &standing->bodies,
            (StandingBody){units->position.at[unit], units->radius.at[unit], unit,
                           fixed ? (PushPriority){.team = NONE, .layers = layer_range(units->layer.at[unit])}
                                 : units_push_priority(units, unit)});
    }
    standing_index(standing, orders->memory);
    units->now.standing_changed = orders->memory->failed;
    units->now.resting_changed = false;
    units->now.standing_tick = units->now.tick;
    orders->nav->state.standing_revision++;
}

static void for_each_waypoint_use(void *context, Routes *routes, UseAction action) {
    Orders *orders = context;
    for (uint32_t unit = 0; unit < orders->units->slots.counts.rows; unit++) {
        action(routes, &orders->units->path.at[unit].waypoint);
        action(routes, &orders->units->path.at[unit].tail);
    }
    for (uint32_t row = 0; row < orders->ribbons.list.count; row++) {
        action(routes, &orders->ribbons.list.at[row].waypoint);
        action(routes, &orders->ribbons.list.at[row].end);
    }
    for (uint32_t row = 0; row < orders->list.count; row++)
        if (orders->list.at[row].serial) action(routes, &orders->list.at[row].line);
    for (QueuedOrder *queued_order = orders->queued_orders.at;
         queued_order && queued_order < orders->queued_orders.at + orders->queued_orders.count;
         queued_order++) {
        if (!queued_order->planned) continue;
        action(routes, &queued_order->leg.waypoint);
        action(routes, &queued_order->leg.tail);
    }
}

// Routes are dropped wholesale when their walkers take to ribbons, or come to rest.
static bool collection_is_due(const Planner *planner, const Orders *orders) {
    const Units *units = orders->units;
    uint32_t rows = units->slots.counts.rows, many = rows / 4 + SPARE_WAYPOINTS;
    uint32_t held = orders->routes.waypoints.count + orders->ribbons.sections.count;
    if (held >= 2 * planner->now.waypoints_in_use + rows + SPARE_WAYPOINTS) return true;
    return orders->routes.waypoints.count >= many + 2 * SPARE_WAYPOINTS &&
           (planner->crowds.now.joined >= many || units->awake.count < planner->now.most_awake / 4);
}

static void collect_waypoints(Planner *planner, Orders *orders) {
    uint32_t awake = orders->units->awake.count;
    if (awake > planner->now.most_awake) planner->now.most_awake = awake;
    if (planner->now.handouts_end || !collection_is_due(planner, orders)) return;
    planner->now.most_awake = awake;
    planner->crowds.now.joined = 0;
    ribbons_collect(&orders->ribbons, orders->units, &planner->plan.keys);
    routes_collect(&orders->routes, orders->memory, for_each_waypoint_use, orders);
    planner->now.waypoints_in_use = orders->routes.waypoints.count + orders->ribbons.sections.count;
}

static uint32_t leave_line(Orders *orders) {
    Indices *line = &orders->line;
    uint32_t serial = line->at[orders->now.line_start++];
    if (orders->now.line_start > line->count / 2) {
        line->count -= orders->now.line_start;
        memmove(line->at, line->at + orders->now.line_start, line->count * sizeof *line->at);
        orders->now.line_start = 0;
    }
    return serial;
}

// An order that has more to ask goes to the back of the line, so none starves.
static void start_plan(Work *work) {
    Orders *orders = work->orders;
    work->order = orders_find(orders, leave_line(orders));
    if (work->order == NONE) return;
    plan_gather(work);
    Order *order = &orders->list.at[work->order];
    order->in_line = order->first_request != NONE && array_push(orders->memory, &orders->line, order->serial);
}

void planner_abandon(Work *work) {
    Plan *plan = work->plan;
    for (const Member *member = plan->members.at; member < plan->members.at + plan->members.count; member++)
        if (plan_is_wanted(work->orders, work->order, plan->now.need, member->unit, member->revision))
            orders_request_for(work->orders, work->order, member->unit, plan->now.need);
    plan->now.stage = STAGE_NONE;
    plan->flood.aim.tag = 0; // the spots that it took are free after all
}

// False if there is no ground there any more.
static bool find_again(const Nav *nav, uint32_t size_class, Spot *spot) {
    const Mesh *mesh = &nav->meshes[size_class];
    if (mesh_keeps(mesh, spot->polygon)) return true;
    const Walls *walls = nav_walls(nav, size_class);
    spot->polygon =
        walls_fit(walls, spot->at, mesh->radius) ? mesh_locate(mesh, walls, spot->at, NONE) : NONE;
    return spot->polygon != NONE;
}

static bool locate_parties(Plan *plan, const Nav *nav) {
    for (Party *party = plan->parties.at; party < plan->parties.at + plan->parties.count; party++) {
        party->region = nav_region_at(nav, party->size_class, plan->members.at[party->first].leg.from);
        bool aimed = plan->now.stage > STAGE_PLACE ||
                     party < plan->parties.at + plan->now.party + (plan->now.stage >= STAGE_SIDE);
        if (aimed && !find_again(nav, party->size_class, &party->centre)) return false;
    }
    return true;
}

void planner_follow_map(Planner *planner, Orders *orders) {
    Plan *plan = &planner->plan;
    Work work = {.plan = plan, .orders = orders, .order = orders_find(orders, plan->now.order_serial)};
    Stage stage = plan->now.stage;
    if (stage == STAGE_NONE || work.order == NONE ||
        plan->now.map_revision + 1 != orders->nav->state.map_revision)
        return;
    plan->now.polygon = NONE;
    if (stage == STAGE_SIDE) find_again(orders->nav, work_party(&work)->size_class, &plan->now.side.best);
    bool searches = stage == STAGE_SIDE || (stage >= STAGE_ROUTE && stage <= STAGE_TAIL);
    if (locate_parties(plan, orders->nav) &&
        (stage != STAGE_PLACE || plan->now.source == SOURCE_RING || plan->now.source == SOURCE_LINE ||
         search_follow_map(&plan->flood.search, orders->nav)) &&
        (!searches || search_follow_map(&plan->search, orders->nav)))
        plan->now.map_revision = orders->nav->state.map_revision;
    else if (plan->now.need == NEED_PLACE && orders->list.at[work.order].mode != MUSTER_MODE_FORMATION)
        plan->now.stage = STAGE_COMMIT; // which finds it spoilt, and counts the retry
    else
        planner_abandon(&work);
}

static void work_on_stage(Planner *planner, Work *work) {
    switch ((Stage)work->plan->now.stage) {
    case STAGE_NONE: start_plan(work); break;
    case STAGE_AIM: plan_aim(work); break;
    case STAGE_SIDE: plan_side(work); break;
    case STAGE_PLACE: plan_place(work); break;
    case STAGE_MATCH: plan_match(work); break;
    case STAGE_SEARCH: plan_search(work); break;
    case STAGE_ROUTE: plan_route(work); break;
    case STAGE_PAIR: plan_pair(work); break;
    case STAGE_TAIL: plan_tail(work); break;
    case STAGE_COMMIT: planner_commit(planner, work); break;
    }
}

static void ask_again(Orders *orders) {
    const Units *units = orders->units;
    orders->now.lost_requests = false;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        const Journey *journey = &units->journey.at[unit];
        bool needs_place = journey->moves_on || units_ground_state(units, unit) == MUSTER_PLANNING;
        if (needs_place || journey->awaits_route)
            orders_request_for(orders, journey->order, unit, needs_place ? NEED_PLACE : NEED_ROUTE);
    }
}

// Brings the field up to date for the searches of this tick.
static void expect_traffic(Work *work, const PlannerHooks *hooks) {
    Orders *orders = work->orders;
    work->budget -= orders->units->awake.count / BODIES_PER_TICK;
    Field *field = orders->field;
    size_t mouths = 2 * (size_t)orders->nav->gates.list.count * (orders->units->now.last_slot + 1);
    field->now.demand_round++;
    if (field->demands.count != mouths && !array_reset(orders->memory, &field->demands, mouths, 0)) return;
    ribbons_count(&orders->ribbons, orders->units, orders->nav->workers);
    for (uint32_t row = 0; row < orders->ribbons.list.count; row++)
        ribbon_expect(&orders->ribbons, &orders->ribbons.list.at[row], &orders->routes, orders->nav, field,
                      orders_first_mouth(orders, orders->ribbons.list.at[row].layer));
    hooks->expect_queues(hooks->queues, orders);
}

// Crowds are gathered when all that was ordered together has its routes, or else now and then.
static bool crowds_are_due(const Planner *planner, const Orders *orders) {
    const UnitsState *now = &orders->units->now;
    return now->wants_crowding &&
           now->tick >=
               planner->now.crowds_tick + (orders->line.count ? MUSTER_TICKS_PER_SECOND : QUICK_TICKS);
}

void planner_work(Planner *planner, Orders *orders, AwakeBodies *awake, const PlannerHooks *hooks) {
    Plan *plan = &planner->plan;
    if (orders->now.lost_requests) ask_again(orders);
    int64_t budget = (int64_t)orders->settings->planning_budget;
    Work work = {plan, orders, awake, orders_find(orders, plan->now.order_serial), .budget = budget};
    Crowds *crowds = &planner->crowds;
    bool expected = false;
    field_count_parked(orders->field, orders->units, orders->line.count > 0);
    if (!orders->units->now.wants_crowding) planner->now.crowds_tick = orders->units->now.tick;
    if (work.order == NONE || orders->list.at[work.order].closed) plan->now.stage = STAGE_NONE;
    while (work.budget > 0 && !orders->memory->failed) {
        if (crowds->now.stage != CROWD_NONE) {
            if (crowds->now.stage == CROWD_OPEN && crowds->now.weighs) expect_traffic(&work, hooks);
            crowds_work(crowds, &work);
            continue;
        }
        if (plan->now.stage == STAGE_NONE) {
            refresh_standing(orders);
            collect_waypoints(planner, orders);
            // Until its result is handed out, a member would pass for one that still has to be planned.
            if (planner->now.handouts_end) break;
            Revising revising = hooks->revise_formation(hooks->context, &work);
            if (revising == REVISING_UNFINISHED) break;
            if (crowds_are_due(planner, orders)) {
                planner->now.crowds_tick = orders->units->now.tick;
                crowds_gather(crowds, &work);
                if (crowds->members.count) expect_traffic(&work, hooks);
                continue;
            }
            if (!orders->line.count && revising == REVISING_NONE) break;
            if (!orders->line.count) continue;
            if (!expected) expect_traffic(&work, hooks);
            expected = true;
        }
        bool places_formation = (plan->now.stage == STAGE_AIM || plan->now.stage == STAGE_COMMIT) &&
                                (plan->now.need == NEED_PLACE || plan->now.need == NEED_TRACK) &&
                                orders->list.at[work.order].mode == MUSTER_MODE_FORMATION;
        if (places_formation)
            hooks->plan_formation(hooks->context, &work);
        else
            work_on_stage(planner, &work);
        planner_release_spent(plan, orders);
    }
    if (orders->memory->failed && plan->now.stage != STAGE_NONE) planner_abandon(&work);
    if (orders->memory->failed) crowds_abandon(crowds, orders->units);
    planner->now.work_spent = (uint32_t)(budget - work.budget);
    planner_hand_out(planner, orders);
    planner_release_if_idle(planner, orders);
}
