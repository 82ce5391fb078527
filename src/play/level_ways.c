// The level lint: whether each region has ground, room and a way to it, as the doors open and shut.
#include "files/map/shapes.h"
#include "play/level_survey.h"
#include "play/region_ground.h"
#include "play/session_state.h"

#include <math.h>

enum { MOST_WALL_CHANGES = 200, MOST_ROOM_SAMPLES = 200000, ROOM_SHIFTS = 3 };

static const float ROW_PITCH = 0.8660254F; // of closely packed discs, in diameters

// Nobody has an order, so a step only bakes what has changed. What is refused here is so in play too.
static void follow_walls(const level_survey *level) {
    (void)muster_step(level->play->world);
}

static void open_door(const level_survey *level, uint32_t door) {
    problem ignored;
    (void)session_door_set(level->play, door, false, &ignored);
}

static bool is_players_door(const level_survey *level, uint32_t door) {
    return goals_may_work_door(level->play, door) && !scenario_is_house(level->plan, door);
}

static bool is_in_reach(const level_survey *level, const surveyed_region *goal) {
    return level_count_in_reach(level, goal->region) >= goal->needed;
}

// ---- The doors in time --------------------------------------------------------------------------------

static void note_reach(level_survey *level, const scenario_event *cause) {
    for (uint32_t door = 0; door < level->plan->doors.count; door++) {
        if (is_players_door(level, door)) open_door(level, door);
    }
    follow_walls(level);
    for (surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++) {
        if (is_in_reach(level, goal)) {
            goal->shut_by = NULL;
            if (goal->opens_at != NEVER) continue;
            goal->opens_at = cause ? cause->tick : 0;
            goal->opened_by = cause;
        } else if (goal->opens_at != NEVER && !goal->shut_by) {
            goal->shut_by = cause;
        }
    }
}

static bool is_of_walls(const scenario_event *event) {
    return event->command.verb == MUSTER_DO_ADD_WALL || event->command.verb == MUSTER_DO_REMOVE_WALL;
}

// The wall that an entry adds or removes; of a door, its first part. NULL if that is not known.
static const muster_shape *wall_of(const level_survey *level, const scenario_event *event) {
    if (event->has_shape) return &event->command.shape;
    if (!event->door) return NULL;
    session_door door = session_door_read(level->play, event->door - 1);
    return door.shape_count ? door.shapes : NULL;
}

static void check_shutting(const level_survey *level, const surveyed_region *goal) {
    const muster_shape *wall = goal->shut_by && !goal->is_faulty ? wall_of(level, goal->shut_by) : NULL;
    if (!wall) return;
    walk_time time = level_time_to(level, goal, wall, true);
    double shuts = seconds_of(goal->shut_by->tick);
    if (time.likely <= shuts) return;
    // They may have a nearer way that shuts sooner, so it is certain only of a script's one wall.
    uint32_t walls = 0;
    for (uint32_t i = 0; i < level->plan->event_count; i++)
        walls += level->plan->script[i].command.verb == MUSTER_DO_ADD_WALL;
    bool is_alone = walls == 1 && (goal->shut_by->has_shape ||
                                   session_door_read(level->play, goal->shut_by->door - 1).shape_count == 1);
    level_finding about = finding_at(FAULT_DOOR_SHUTS_EARLY, is_alone && time.certain > shuts,
                                     "script[%u].time", goal->shut_by->entry);
    level_findings_add(
        level->found, finding_placed(about, shape_anchor(wall)),
        "The last way to %s shuts at %.4g s, and the units need about %.1f s to get that far. Shut "
        "it later, or start them nearer.",
        region_title(goal).text, shuts, time.likely);
}

static void check_opening(const level_survey *level, const surveyed_region *goal) {
    uint32_t limit = level->plan->goals.limits.ticks;
    if (!goal->opened_by || goal->is_faulty || goal->opens_at < limit) return;
    const muster_shape *wall = wall_of(level, goal->opened_by);
    level_finding about = finding_at(FAULT_DOOR_OPENS_LATE, false, "script[%u].time", goal->opened_by->entry);
    level_findings_add(
        level->found, finding_placed(about, shape_anchor(wall ? wall : &goal->region->shape)),
        "The way to %s opens at %.4g s, and time is up at %.4g s. Open it sooner, or allow more time.",
        region_title(goal).text, seconds_of(goal->opens_at), seconds_of(limit));
}

// The player's doors stay open all along.
static void run_the_doors(level_survey *level) {
    const scenario *plan = level->plan;
    note_reach(level, NULL);
    uint32_t changes = 0;
    for (const scenario_event *event = plan->script; event < plan->script + plan->event_count; event++) {
        if (!is_of_walls(event)) continue;
        if (++changes > MOST_WALL_CHANGES) return;
        problem ignored;
        (void)script_apply_event(level->play, event, &ignored);
        note_reach(level, event);
    }
    for (const surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++) {
        check_shutting(level, goal);
        check_opening(level, goal);
    }
}

static void remove_wall(const level_survey *level, muster_wall_id wall) {
    muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
    command.wall = wall;
    (void)muster_apply(level->play->world, &command, NULL, NULL); // it may be gone already
}

// Leaves only the walls that stand from the start to the end.
static void open_all_that_opens(const level_survey *level) {
    const scenario *plan = level->plan;
    for (const scenario_event *event = plan->script; event < plan->script + plan->event_count; event++) {
        if (event->command.verb != MUSTER_DO_REMOVE_WALL) continue;
        if (event->door)
            open_door(level, event->door - 1);
        else
            remove_wall(level, event->command.wall);
    }
    uint32_t last = plan->map.wall_count + level->play->clock.walls_added;
    for (muster_wall_id wall = {plan->map.wall_count + 1}; wall.serial <= last; wall.serial++)
        remove_wall(level, wall);
    follow_walls(level);
}

// ---- Ground and room ----------------------------------------------------------------------------------

// Of the region's units; NULL if they are of several layers, and so may share ground.
static const actor *smallest_for(const level_survey *level, const goal_region *region) {
    const actor *smallest = NULL;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!actor_is_for(unit, region)) continue;
        if (unit->body.ghost || (smallest && unit->body.layer != smallest->body.layer)) return NULL;
        if (!smallest || unit->body.radius < smallest->body.radius) smallest = unit;
    }
    return smallest;
}

// Oler's bound on the points of a convex figure that are a diameter apart.
static float most_that_fit(const muster_shape *shape, float diameter) {
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    float width = (high.x - low.x) / diameter, height = (high.y - low.y) / diameter;
    float share = shape->kind == MUSTER_SHAPE_CIRCLE ? (float)M_PI / 4 : 1;
    return share * (width * height / ROW_PITCH + width + height) + 1;
}

// Packs bodies in rows, from `shift` diameters inside the corner, and stops at enough.
static uint32_t count_packed(const level_survey *level, const surveyed_region *goal, const actor *unit,
                             float shift) {
    muster_vec low, high;
    shape_extent(&goal->region->shape, &low, &high);
    float diameter = 2 * unit->body.radius;
    float columns = ceilf((high.x - low.x) / diameter), rows = ceilf((high.y - low.y) / diameter / ROW_PITCH);
    if (columns * rows > MOST_ROOM_SAMPLES) return goal->needed;
    uint32_t count = 0;
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns && count < goal->needed; column++) {
            muster_shape body = {MUSTER_SHAPE_CIRCLE,
                                 {low.x + ((float)column + shift + (row % 2 ? 0.5F : 0)) * diameter,
                                  low.y + ((float)row + shift) * diameter * ROW_PITCH},
                                 .radius = unit->body.radius};
            muster_overlap overlap;
            count +=
                shape_covers(&goal->region->shape, body.at) &&
                muster_shape_overlap(level->play->world, unit->type, &body, NULL, &overlap) == MUSTER_OK &&
                !overlap.wall.serial && !overlap.off_map;
        }
    }
    return count;
}

static void check_room(const level_survey *level, const surveyed_region *goal) {
    const actor *unit = smallest_for(level, goal->region);
    if (!unit || goal->needed == 1) return;
    uint32_t room = 0;
    for (int i = 0; i < ROOM_SHIFTS && room < goal->needed; i++) {
        uint32_t packed = count_packed(level, goal, unit, ((float)i + 0.1F) / ROOM_SHIFTS);
        if (packed > room) room = packed;
    }
    if (room >= goal->needed) return;
    bool is_certain = most_that_fit(&goal->region->shape, 2 * unit->body.radius) < (float)goal->needed;
    level_findings_add(
        level->found, finding_of_region(FAULT_NO_ROOM, is_certain, goal),
        "There is room in %s for about %u of the %u units that it needs. Enlarge it, or give it a "
        "lower count.",
        region_title(goal).text, room, goal->needed);
}

static void report_no_way(const level_survey *level, const surveyed_region *goal) {
    const muster_shape *shape = &goal->region->shape;
    region_ground ground = {0};
    const actor *unit = level->actors; // some unit has no way
    while (!actor_is_for(unit, goal->region) ||
           region_ground_is_in_reach(&ground, level->play->world, shape, unit->type, unit->at))
        unit++;
    const char *group = session_group_name(level->play, unit->group);
    if (ground.count == 0)
        level_findings_add(level->found, finding_of_region(FAULT_NO_GROUND, true, goal),
                           "Walls leave no ground in %s for a unit that is %g wide. Move it into the open.",
                           region_title(goal).text, 2 * unit->body.radius);
    else
        level_findings_add(
            level->found, finding_of_region(FAULT_OUT_OF_REACH, !level->script.carries, goal),
            "No way leads to %s for \"%.60s\", whose units are %g wide. Make a gap that is wider "
            "than that, or let the player or the script open a door.",
            region_title(goal).text, *group ? group : "the player", 2 * unit->body.radius);
}

static void check_ground(const level_survey *level, surveyed_region *goal) {
    muster_vec low, high, size = level->plan->map.size;
    shape_extent(&goal->region->shape, &low, &high);
    bool is_off = high.x <= 0 || high.y <= 0 || low.x >= size.x || low.y >= size.y;
    goal->is_faulty = is_off || !is_in_reach(level, goal);
    if (is_off)
        level_findings_add(level->found, finding_of_region(FAULT_OFF_THE_MAP, true, goal),
                           "The map ends before %s. Move it onto the map.", region_title(goal).text);
    else if (goal->is_faulty)
        report_no_way(level, goal);
    else
        check_room(level, goal);
}

void level_check_ways(level_survey *level) {
    for (surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++)
        goal->needs_door = !is_in_reach(level, goal);
    run_the_doors(level);
    open_all_that_opens(level);
    for (surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++) {
        if (!goal->is_faulty) check_ground(level, goal);
    }
}
