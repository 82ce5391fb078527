// Finds each member's place at the end. Slots that lie on free ground are kept first. The others move to the
// nearest free ground on the anchor's side of any wall.
#include "sim/formation/site.h"

#define PITCH_ROUNDING 0.03f
#define TIGHT_GATE_RADII 7.0f
#define AUTHORED_SLACK 0.05f // slots exactly a pitch apart must not be moved by rounding

enum { HALVINGS = 6, NEARBY_RINGS = 3 };
enum { CHECK_STEPS = 2, SIGHT_STEPS = 4, SNAP_STEPS = 20, NEARBY_STEPS = 1000 };
enum { FLOOD_OVERRUN = 200 }; // a flood looks at its budget only between two polygons

typedef struct Validator {
    Formations *formations;
    const Formation *formation;
    const Orders *orders;
    Work *work;
    Pose pose; // in which the anchor ends
    Reach end;
} Validator;

static bool is_outsider(void *context, uint32_t unit) {
    const Validator *validator = context;
    return validator->orders->units->journey.at[unit].order !=
           formation_row(validator->formations, validator->formation);
}

static bool is_outside_claim(void *context, uint32_t unit) {
    return is_outsider(context, unit) || claims_later_place(((const Validator *)context)->orders, unit);
}

// Whom a place is for.
typedef struct Claimant {
    uint32_t layer;
    float radius, tolerance;
} Claimant;

static Claimant claimant_of(const Units *units, uint32_t unit) {
    return (Claimant){units->layer.at[unit], units->radius.at[unit], units_tolerance(units, unit)};
}

// Before the slots are given out, the lowest layer stands for all.
static Claimant any_claimant(const Validator *validator, float radius) {
    const Order *order = formation_order(validator->formations, validator->formation);
    return (Claimant){order->layer, radius, orders_tolerance(validator->orders, order)};
}

static bool is_claimed(Validator *validator, Vec at, Claimant claimant) {
    const Orders *orders = validator->orders;
    float room = claimant.radius + settings_claim_gap(orders->settings, claimant.tolerance) - AUTHORED_SLACK;
    return disc_grid_find(&orders->claims, claimant.layer, at, room, is_outside_claim, validator) != NONE;
}

static bool is_stood_on(Validator *validator, Vec at, Claimant claimant) {
    return disc_grid_find(&validator->orders->units->sleepers, claimant.layer, at,
                          claimant.radius + claimant.tolerance, is_outsider, validator) != NONE;
}

static bool clears_outsiders(Validator *validator, Vec at, Claimant claimant) {
    return !is_claimed(validator, at, claimant) && !is_stood_on(validator, at, claimant);
}

static bool take_if_free(Validator *validator, Recruit *recruit, Vec at) {
    Draft *draft = &validator->formations->draft;
    Claimant claimant = claimant_of(validator->orders->units, recruit->unit);
    float reach = claimant.radius + claimant.tolerance,
          room = reach + validator->orders->settings->margin - AUTHORED_SLACK;
    const Walls *own = orders_walls(validator->orders, recruit->unit);
    validator->work->budget -= CHECK_STEPS;
    if (own != formation_walls(validator->formations, validator->formation) &&
        !walls_fit(own, at, validator->orders->units->radius.at[recruit->unit]))
        return false;
    if (disc_grid_find(&draft->taken, claimant.layer, at, room, NULL, NULL) != NONE ||
        !clears_outsiders(validator, at, claimant))
        return false;
    disc_grid_put(&draft->taken, (uint32_t)(recruit - draft->recruits.at), at, reach, claimant.layer);
    recruit->place = at;
    recruit->ground = GROUND_FOUND;
    return true;
}

// The widest door that places keep out of; none if the anchor itself ends between two walls as near as that.
static float widest_door(const Validator *validator, float radius) {
    const Walls *walls = formation_walls(validator->formations, validator->formation);
    Pose end = validator->pose;
    Vec aside = scale(right_of(end.heading), TIGHT_GATE_RADII * radius);
    bool is_inside = !walls_passable(walls, end.at, add(end.at, aside), 0) &&
                     !walls_passable(walls, end.at, sub(end.at, aside), 0);
    return is_inside ? 0 : TIGHT_GATE_RADII * radius;
}

typedef struct Doors {
    const Gates *gates;
    Stepper stepper;
    float widest;
} Doors;

static float door_price(const void *context, uint32_t index, int side) {
    const Doors *doors = context;
    const Gate *gate = &doors->gates->list.at[index];
    (void)side;
    return gate->width <= doors->widest && !gate_is_dead_end(gate) &&
                   !obstacle_suits(&gate->jamb, doors->stepper)
               ? 1
               : 0;
}

// A member that stands in a door, or just before it, would shut out those that are still to come.
static bool is_through_a_door(const Validator *validator, Vec at, float radius) {
    const Gates *gates = &validator->orders->nav->gates;
    Vec anchor = validator->pose.at;
    Doors doors = {gates, formation_stepper(validator->formations, validator->formation),
                   widest_door(validator, radius)};
    return gates_toll(gates, formation_walls(validator->formations, validator->formation),
                      &(Toll){door_price, &doors}, anchor, add_scaled(at, direction(anchor, at), radius)) > 0;
}

static bool is_on_anchors_side(const Validator *validator, Vec at, float radius) {
    const Walls *walls = formation_walls(validator->formations, validator->formation);
    Stepper stepper = formation_stepper(validator->formations, validator->formation);
    stepper.radius = radius;
    stepper.body = validator->formations->draft.now.radius;
    validator->work->budget -= SIGHT_STEPS;
    return walls_clearance(walls, at, radius) >= radius && !walls_contain(walls, at) &&
           !is_through_a_door(validator, at, radius) &&
           (walls_passable(walls, validator->pose.at, at, radius) ||
            small_obstacles_passable(walls, stepper, validator->pose.at, at));
}

bool validation_is_open(Formations *formations, const Formation *formation, Work *work, Pose end, Vec at,
                        float radius) {
    return is_on_anchors_side(&(Validator){formations, formation, work->orders, work, .pose = end}, at,
                              radius);
}

bool validation_is_claimed(Formations *formations, const Formation *formation, Vec at, float radius) {
    Validator validator = {formations, formation, .orders = formations->orders};
    return is_claimed(&validator, at, any_claimant(&validator, radius));
}

SlotGround validation_ground(Formations *formations, const Formation *formation, Work *work, Pose end, Vec at,
                             float radius) {
    Validator validator = {formations, formation, work->orders, work, .pose = end};
    work->budget -= CHECK_STEPS;
    Claimant claimant = any_claimant(&validator, radius);
    if (is_claimed(&validator, at, claimant) || !is_on_anchors_side(&validator, at, radius))
        return SLOT_BARRED;
    return is_stood_on(&validator, at, claimant) ? SLOT_STOOD_ON : SLOT_FREE;
}

// Once it has arrived, a new wall moves only those whose places it covers, and no farther than it must.
static bool stays_about(Validator *validator, Recruit *recruit) {
    const Orders *orders = validator->orders;
    const Post *post = &validator->formations->posts.at[recruit->unit];
    uint32_t cause = validator->formations->draft.now.cause;
    if (validator->formation->state != MUSTER_FORMATION_ARRIVED || recruit->same_slot != recruit->slot ||
        (cause != MUSTER_CAUSE_INVALID_SLOT && cause != MUSTER_CAUSE_MEMBER_LOST))
        return false;
    validator->work->budget -= SNAP_STEPS;
    recruit->wanted = post->wanted;
    Vec at = units_footing(orders->units, recruit->unit);
    bool fits =
        walls_fit(orders_walls(orders, recruit->unit), post->place, orders->units->radius.at[recruit->unit]);
    if (fits && member_reaches(orders, recruit->unit, post->place))
        return take_if_free(validator, recruit, post->place);
    if (validator->formation->map_revision == orders->nav->state.map_revision ||
        distance(at, post->place) > orders->settings->slot_reach)
        return false;
    recruit->ground = GROUND_BUILT_OVER;
    return true;
}

bool validation_begin(Formations *formations) {
    Draft *draft = &formations->draft;
    disc_grid_clear(&draft->taken);
    if (!disc_grid_reserve(&draft->taken, formations->orders->memory, draft->recruits.count)) return false;
    // Slots move in their own order, so where each ends does not depend on who has it.
    if (!array_reset(formations->orders->memory, &draft->free_recruits, draft->now.pattern.count, 0xff))
        return false;
    for (uint32_t i = 0; i < draft->recruits.count; i++)
        if (draft->recruits.at[i].slot != NONE) draft->free_recruits.at[draft->recruits.at[i].slot] = i;
    draft->now.stage = DRAFT_KEEP;
    draft->now.cursor = 0;
    draft->now.spill_size = NONE;
    draft->now.map_revision = formations->orders->nav->state.map_revision;
    draft->now.validated_tick = formations->orders->units->now.tick;
    return true;
}

bool validation_keep(Formations *formations, const Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    Validator validator = {formations, formation,      work->orders,
                           work,       formation->end, {.to = formation->end.at}};
    for (; draft->now.cursor < draft->recruits.count; draft->now.cursor++) {
        Recruit *recruit = &draft->recruits.at[draft->now.cursor];
        if (!work_affords(work, SNAP_STEPS + SIGHT_STEPS + 2 * CHECK_STEPS)) return false;
        recruit->ground = GROUND_NONE;
        if (recruit->slot == NONE || !recruit_stays(formations, formation, recruit)) continue;
        recruit->wanted = pose_place(
            formation->end, pattern_offset(&formations->layouts, &draft->now.pattern, recruit->slot));
        if (stays_about(&validator, recruit) || !orders_in_reach(work->orders, &validator.end, recruit->unit))
            continue;
        recruit->ground = GROUND_UNKNOWN;
        if (is_on_anchors_side(&validator, recruit->wanted, work->orders->units->radius.at[recruit->unit]))
            take_if_free(&validator, recruit, recruit->wanted);
    }
    draft->now.stage = DRAFT_MOVE;
    draft->now.cursor = 0;
    return true;
}

// Where the line from the anchor to the slot leaves the ground.
static Vec last_ground_toward(const Validator *validator, Vec wanted, float radius) {
    Vec anchor = validator->pose.at;
    if (is_on_anchors_side(validator, wanted, radius)) return wanted;
    float open = 0, shut = 1;
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (open + shut) / 2;
        *(is_on_anchors_side(validator, mix(anchor, wanted, middle), radius) ? &open : &shut) = middle;
    }
    return mix(anchor, wanted, open);
}

static FloodAim aim_from(const Validator *validator, uint32_t unit, Vec from, uint32_t region) {
    const Orders *orders = validator->orders;
    const Units *units = orders->units;
    uint32_t size = units_type(units, unit)->size_class;
    float pitch = 2 * units->radius.at[unit] + units_place_gap(units, unit) + PITCH_ROUNDING;
    float reach =
        orders->settings->slot_reach + formation_order(validator->formations, validator->formation)->spread;
    BoxWalk walk;
    uint32_t portal;
    box_walk_box(&walk, &orders->nav->gates.tree, box_around(from, 2 * NEARBY_RINGS * pitch));
    bool has_gate_near = gates_walk_next(&orders->nav->gates, nav_walls(orders->nav, size), &walk, &portal);
    validator->work->budget -= SNAP_STEPS;
    return (FloodAim){.size_class = size,
                      .origin = nav_snap(orders->nav, size, from, region),
                      .pitch = pitch,
                      .rings = 1 + (int32_t)(reach / pitch),
                      .widest_gate = widest_door(validator, units->radius.at[unit]),
                      .gate_price = has_gate_near ? reach : 0};
}

// Follows a flood to its next free spot, while the budget stays above `floor`.
static FloodResult follow(Validator *validator, Flood *flood, Recruit *recruit, int64_t floor) {
    Work *work = validator->work;
    for (Spot spot;;) {
        work->budget -= floor;
        FloodResult result = flood_next(flood, work->orders->nav, &work->budget, &spot);
        work->budget += floor;
        if (result != FLOOD_FOUND) return result;
        bool can_wait = recruit->ground == GROUND_UNKNOWN &&
                        is_through_a_door(validator, spot.at, work->orders->units->radius.at[recruit->unit]);
        if (!can_wait && take_if_free(validator, recruit, spot.at)) return result;
    }
}

static bool look_nearby(Validator *validator, Recruit *recruit) {
    Work *work = validator->work;
    Flood *flood = &validator->formations->flood;
    if (!work_affords(work, NEARBY_STEPS + FLOOD_OVERRUN)) return false;
    int64_t floor = work->budget - NEARBY_STEPS;
    const Units *units = work->orders->units;
    uint32_t unit = recruit->unit;
    FloodAim aim = recruit->ground == GROUND_BUILT_OVER
                       ? aim_from(validator, unit, units_footing(units, unit), units->journey.at[unit].region)
                       : aim_from(validator, unit,
                                  last_ground_toward(validator, recruit->wanted, units->radius.at[unit]),
                                  orders_region_of(work->orders, &validator->end, unit));
    if (aim.rings > NEARBY_RINGS) aim.rings = NEARBY_RINGS;
    if (aim.origin.polygon != NONE && flood_start(flood, work->orders->nav, aim) &&
        follow(validator, flood, recruit, floor) == FLOOD_FOUND)
        return true;
    if (work->orders->memory->failed) return false;
    recruit->ground = orders_in_reach(work->orders, &validator->end, unit) ? GROUND_NOT_NEARBY : GROUND_NONE;
    return true;
}

// Those with no room nearby share one flood, or a crowd of them would take quadratic time.
static bool look_around_anchor(Validator *validator, Recruit *recruit) {
    Work *work = validator->work;
    Draft *draft = &validator->formations->draft;
    uint32_t size = units_type(work->orders->units, recruit->unit)->size_class;
    if (!work_affords(work, (int64_t)2 * FLOOD_OVERRUN)) return false;
    int64_t floor = work->budget >= (int64_t)2 * FLOOD_OVERRUN ? FLOOD_OVERRUN : 0;
    uint32_t layer = work->orders->units->layer.at[recruit->unit];
    if (draft->now.spill_size != size || draft->now.spill_layer != layer) {
        draft->now.spill_layer = layer;
        FloodAim aim = aim_from(validator, recruit->unit, validator->pose.at,
                                orders_region_of(work->orders, &validator->end, recruit->unit));

        draft->now.spill_size = NONE;
        if (aim.origin.polygon == NONE) recruit->ground = GROUND_NONE;
        if (aim.origin.polygon != NONE && flood_start(&draft->spill, work->orders->nav, aim))
            draft->now.spill_size = size;
        return !work->orders->memory->failed;
    }
    FloodResult result = follow(validator, &draft->spill, recruit, floor);
    if (work->orders->memory->failed)
        draft->now.spill_size = NONE;
    else if (result == FLOOD_DRY)
        recruit->ground = GROUND_NONE;
    return result != FLOOD_OUT_OF_BUDGET;
}

bool validation_move(Formations *formations, const Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    Validator validator = {formations, formation,      work->orders,
                           work,       formation->end, {.to = formation->end.at}};
    while (draft->now.cursor < draft->free_recruits.count) {
        uint32_t holder = draft->free_recruits.at[draft->now.cursor];
        Recruit *recruit = holder == NONE ? NULL : &draft->recruits.at[holder];
        if (!recruit || recruit->ground == GROUND_FOUND || recruit->ground == GROUND_NONE ||
            !recruit_stays(formations, formation, recruit))
            draft->now.cursor++;
        else if (!(recruit->ground == GROUND_NOT_NEARBY ? look_around_anchor : look_nearby)(&validator,
                                                                                            recruit))
            return false;
    }
    draft->now.stage = DRAFT_COMMIT;
    return true;
}

bool validation_still_holds(Formations *formations, const Formation *formation) {
    const Draft *draft = &formations->draft;
    const Units *units = formations->orders->units;
    Validator validator = {formations, formation, .orders = formations->orders};
    for (uint32_t i = 0; i < draft->recruits.count && draft->now.validated_tick != units->now.tick; i++) {
        const Recruit *recruit = &draft->recruits.at[i];
        if (recruit->slot == NONE || !recruit_stays(formations, formation, recruit)) continue;
        if (recruit->displacements != units->journey.at[recruit->unit].displacements ||
            (recruit->ground == GROUND_FOUND &&
             !clears_outsiders(&validator, recruit->place, claimant_of(units, recruit->unit))))
            return false;
    }
    return true;
}
