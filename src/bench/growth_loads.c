// The loads of the table of growth. Each has the same map and the same number of ticks at both sizes, and
// unless it is about a heap, the same density.
#include "bench/growth.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 12000, TICKS = 60, SQUAD = 4, COLUMNS = 100, PITCH = 110, MARGIN = 500, FEW = 100 };

static const muster_vec MIDDLE = {SIDE / 2.0f, SIDE / 2.0f};

// The points of a lattice, row by row.
static muster_vec spot(uint32_t index, float right, float down) {
    uint32_t column = index % COLUMNS, row = index / COLUMNS;
    return (muster_vec){MARGIN + PITCH * (float)column + right, MARGIN + PITCH * (float)row + down};
}

static void spawn(rig *on, muster_block block) {
    block.spacing = -1;
    rig_apply(on, (muster_command){MUSTER_DO_SPAWN, .block = block});
}

static muster_type_id define(rig *on, muster_type_def def) {
    return rig_apply(on, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = def}).type;
}

static void tell(rig *on, uint32_t first, uint32_t count, muster_command command) {
    command.units = on->ids + first;
    command.unit_count = count;
    rig_apply(on, command);
}

static void move(rig *on, uint32_t first, uint32_t count, muster_vec to) {
    tell(on, first, count, (muster_command){MUSTER_DO_MOVE, .to = to});
}

// ---- What there is before the timing

static void nothing(rig *on) {
    (void)on;
}

static void open_ground(rig *on) {
    rig_open(on, (muster_world_def){.size = {SIDE, SIDE}});
}

static void lone_units(rig *on) {
    open_ground(on);
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){.at = spot(i, 0, 0), 1, .tag = i});
}

static void lone_walkers(rig *on) {
    lone_units(on);
    for (uint32_t i = 0; i < on->count; i++) move(on, i, 1, spot(i, 250, 0));
    rig_step(on, 2);
}

static void squads(rig *on) {
    open_ground(on);
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){.at = spot(i, 0, 0), SQUAD});
}

static void one_squad(rig *on) {
    open_ground(on);
    spawn(on, (muster_block){.at = spot(0, 0, 0), SQUAD});
}

static void one_block(rig *on) {
    open_ground(on);
    spawn(on, (muster_block){.at = {2500, MIDDLE.y}, on->count});
}

// ---- Orders

static void play_units(rig *on) {
    move(on, 0, on->count, (muster_vec){9500, MIDDLE.y});
    rig_step(on, TICKS);
}

static void play_orders(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) move(on, i, 1, spot(i, 400, 0));
    rig_step(on, TICKS);
}

static void play_rally(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) move(on, i, 1, (muster_vec){9500, MIDDLE.y});
    rig_step(on, TICKS);
}

static void play_waypoints(rig *on) {
    for (uint32_t i = 1; i <= on->count; i++)
        tell(on, 0, SQUAD, (muster_command){MUSTER_DO_MOVE, .to = spot(i, 0, 0), .queue = true});
    rig_step(on, TICKS);
    tell(on, 0, SQUAD, (muster_command){.verb = MUSTER_DO_STOP});
}

// Every other row goes the other way.
static void send_squads(rig *on, muster_command command) {
    for (uint32_t i = 0; i < on->count; i++) {
        command.to = spot(i, i / COLUMNS % 2 ? -440.0f : 440.0f, 0);
        tell(on, SQUAD * i, SQUAD, command);
    }
    rig_step(on, TICKS);
}

static void play_formations(rig *on) {
    send_squads(on, (muster_command){MUSTER_DO_MOVE, .mode = MUSTER_MODE_FORMATION});
}

static void play_corridors(rig *on) {
    send_squads(on, (muster_command){MUSTER_DO_MOVE, .mode = MUSTER_MODE_CORRIDOR});
}

static void play_patrols(rig *on) {
    send_squads(on, (muster_command){.verb = MUSTER_DO_PATROL});
}

static void play_crowds(rig *on) {
    enum { CROWD = 9 };
    for (uint32_t i = 0; i < on->count; i++)
        spawn(on, (muster_block){.at = spot(i % 50 * 2 + i / 50 * 2 * COLUMNS, 0, 0), CROWD});
    for (uint32_t i = 0; i < on->count; i++)
        move(on, CROWD * i, CROWD, spot(i % 50 * 2 + i / 50 * 2 * COLUMNS, 110, 770));
    rig_step(on, TICKS);
}

static void play_leaders(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) {
        move(on, SQUAD * i, 1, spot(i, 400, 0));
        tell(on, SQUAD * i + 1, SQUAD - 1, (muster_command){MUSTER_DO_FOLLOW, .with = on->ids[SQUAD * i]});
    }
    rig_step(on, TICKS);
}

static void play_followers(rig *on) {
    move(on, 0, 1, spot(0, 0, 0));
    for (uint32_t i = 1; i < on->count; i++)
        tell(on, i, 1, (muster_command){MUSTER_DO_FOLLOW, .with = on->ids[0]});
    rig_step(on, TICKS);
}

static void play_joins(rig *on) {
    tell(on, 0, 1, (muster_command){MUSTER_DO_MOVE, .to = MIDDLE, .mode = MUSTER_MODE_FORMATION});
    rig_step(on, 2);
    for (uint32_t i = 1; i < on->count; i++)
        tell(on, i, 1, (muster_command){MUSTER_DO_JOIN, .with = on->ids[0]});
    rig_step(on, TICKS);
}

static void play_approaches(rig *on) {
    for (uint32_t i = 0; i + 1 < on->count; i += 2)
        tell(on, i, 1,
             (muster_command){MUSTER_DO_APPROACH, .targets = on->ids + i + 1, .target_count = 1, .reach = 3});
    rig_step(on, TICKS);
}

static void play_chasers(rig *on) {
    for (uint32_t i = 1; i < on->count; i++)
        tell(on, i, 1,
             (muster_command){MUSTER_DO_APPROACH, .targets = on->ids, .target_count = 1, .reach = 3});
    rig_step(on, TICKS);
}

static void play_parades(rig *on) {
    for (uint32_t i = 0; i < on->count; i++)
        tell(on, SQUAD * i, SQUAD,
             (muster_command){MUSTER_DO_MOVE, .to = {MIDDLE.x, 9000}, .mode = MUSTER_MODE_FORMATION});
    rig_step(on, TICKS);
}

static void play_clicks(rig *on) {
    for (uint32_t i = 1; i <= on->count; i++) move(on, 0, SQUAD, spot(i, 0, 0));
    rig_step(on, 1);
}

// Each order has the one place of its click, or none.
static void play_waiters(rig *on) {
    (void)muster_set(on->world, "max_rings", "0", NULL);
    play_rally(on);
}

static void play_lines(rig *on) {
    const muster_vec line[] = {{9000, 5000}, {9000, 7000}};
    for (uint32_t i = 0; i < on->count; i++)
        tell(on, i, 1, (muster_command){MUSTER_DO_MOVE, .line = line, .line_count = 2});
    rig_step(on, TICKS);
}

static void play_mixed_rally(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){{i % 2}, spot(i, 0, 0), .count = 1});
    for (uint32_t i = 0; i < on->count; i++) move(on, i, 1, (muster_vec){MIDDLE.x, 9000});
    rig_step(on, TICKS);
}

static void play_trickle(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) {
        move(on, i, 1, (muster_vec){9500, MIDDLE.y});
        if (i % (on->count / 50) == 0) rig_step(on, 1);
    }
}

static void play_line_points(rig *on) {
    muster_vec points[MUSTER_MAX_LINE_POINTS];
    for (uint32_t i = 0; i < on->count; i++) points[i] = (muster_vec){4000 + (float)(i % 2), 4000 + (float)i};
    spawn(on, (muster_block){.at = {2500, MIDDLE.y}, on->count / SQUAD});
    tell(on, 0, on->count / SQUAD, (muster_command){MUSTER_DO_MOVE, .line = points, .line_count = on->count});
    rig_step(on, TICKS);
}

// ---- Commands on one tick

static void play_spawns(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){.at = MIDDLE, 1});
    rig_step(on, 1);
}

// As from a barracks: of two sizes in turn, and each is given its order at once.
static void two_sizes(rig *on) {
    open_ground(on);
    spawn(on,
          (muster_block){define(on, (muster_type_def){14, 100, .acceleration = 600}), MIDDLE, .count = 0});
}

static void play_recruits(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) {
        spawn(on, (muster_block){{i % 2}, MIDDLE, .count = 1});
        move(on, i, 1, spot(i, 0, 0));
    }
    rig_step(on, 1);
}

static void tell_each(rig *on, muster_command command) {
    for (uint32_t i = 0; i < on->count; i++) tell(on, i, 1, command);
}

static void play_removals(rig *on) {
    tell_each(on, (muster_command){.verb = MUSTER_DO_REMOVE});
    rig_step(on, 1);
}

static void play_commands(rig *on) {
    tell_each(on, (muster_command){MUSTER_DO_SET_SPEED, .value = 0.5});
    tell_each(on, (muster_command){MUSTER_DO_KNOCKBACK, .by = {10, 0}});
    tell_each(on, (muster_command){MUSTER_DO_FREEZE, .seconds = 1});
    tell_each(on, (muster_command){.verb = MUSTER_DO_STOP});
    tell_each(on, (muster_command){.verb = MUSTER_DO_HOLD});
    rig_step(on, 1);
}

static void play_teleports(rig *on) {
    for (uint32_t i = 0; i < on->count; i++)
        tell(on, i, 1, (muster_command){MUSTER_DO_TELEPORT, .to = spot(i, 0, 50)});
    rig_step(on, 1);
}

static void play_recalls(rig *on) {
    tell_each(on, (muster_command){MUSTER_DO_TELEPORT, .to = {MIDDLE.x, 9000}});
    rig_step(on, 1);
}

static void play_reports(rig *on) {
    for (uint32_t i = 0; i < on->count; i++)
        spawn(on, (muster_block){.at = spot(i, 0, 0), 1, .hosted = true});
    for (uint32_t i = 0; i < on->count; i++) move(on, i, 1, spot(i, 400, 0));
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < on->count; i++) {
            muster_vec at = spot(i, (float)tick, 0);
            tell(on, i, 1, (muster_command){MUSTER_DO_REPORT, .positions = &at});
        }
        rig_step(on, 1);
    }
}

// ---- Kinds of unit

static void play_types(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) {
        muster_cost cost = {0, 1 + (float)i / FEW};
        muster_command command = {MUSTER_DO_DEFINE_TYPE, .type = muster_type_def_default(), .costs = &cost,
                                  .cost_count = 1};
        spawn(on, (muster_block){rig_apply(on, command).type, spot(i, 0, 0), .count = 1});
    }
    move(on, 0, on->count, (muster_vec){MIDDLE.x, 9000});
    for (uint32_t type = 1; type <= on->count; type++) {
        rig_apply(on, (muster_command){MUSTER_DO_CHANGE_TYPE, .block.type = {type},
                                       .type = {10, 120, .acceleration = 600}});
        rig_apply(on, (muster_command){MUSTER_DO_SET_FOR_TYPE, .block.type = {type},
                                       .setting = muster_setting_find("arrival_tolerance"), .value = 2});
    }
    rig_step(on, SQUAD);
}

static void play_layouts(rig *on) {
    const muster_slot_def slots[SQUAD] = {
        {"a", .at = {-20, 20}}, {"b", .at = {20, 20}}, {"c", .at = {-20, -20}}, {"d", .at = {20, -20}}};
    for (uint32_t i = 0; i < on->count; i++) {
        muster_layout_id layout =
            rig_apply(on, (muster_command){MUSTER_DO_DEFINE_LAYOUT, .slots = slots, .slot_count = SQUAD})
                .layout;
        tell(on, SQUAD * i, SQUAD,
             (muster_command){MUSTER_DO_MOVE, .to = spot(i, 440, 0), .mode = MUSTER_MODE_FORMATION,
                              .stance.layout = layout});
    }
    rig_step(on, SQUAD);
}

// Half of each team stands, and is an obstacle to all the others.
static void play_teams(rig *on) {
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){.at = spot(i, 0, 0), 2, .team = i});
    for (uint32_t i = 0; i < on->count; i++) move(on, 2 * i, 1, spot(i, 275, 55));
    rig_step(on, TICKS);
}

static void play_tags(rig *on) {
    tell(
        on, 0, on->count,
        (muster_command){MUSTER_DO_MOVE, .to = MIDDLE, .mode = MUSTER_MODE_FORMATION, .stance.companies = 1});
    rig_step(on, TICKS);
}

static void play_layers(rig *on) {
    for (uint32_t layer = 0; layer < on->count; layer++)
        spawn(on, (muster_block){define(on, (muster_type_def){10, 100, 600, .layer = (uint16_t)layer}),
                                 MIDDLE, .count = 25});
    move(on, 0, 25 * on->count, spot(0, 0, 0));
    rig_step(on, TICKS);
}

static void heap_of_ghosts(rig *on) {
    open_ground(on);
    spawn(on, (muster_block){define(on, (muster_type_def){10, 100, 600, .ghost = 1}), MIDDLE,
                             .count = on->count});
    move(on, 0, on->count, spot(0, 0, 0));
    tell(on, 0, on->count, (muster_command){MUSTER_DO_TELEPORT, .to = MIDDLE});
}

static void play_ghosts(rig *on) {
    tell(on, 0, on->count, (muster_command){.verb = MUSTER_DO_STOP});
    rig_step(on, TICKS);
}

static void small_and_fast(rig *on) {
    float speed = (float)on->count;
    rig_open(on, (muster_world_def){.size = {SIDE, 1000}});
    spawn(on, (muster_block){define(on, (muster_type_def){2, speed, .acceleration = 6 * speed}),
                             {500, 500},
                             .count = 1000});
}

static void play_speed(rig *on) {
    move(on, 0, 1000, (muster_vec){SIDE - 500, 500});
    rig_step(on, 2 * TICKS);
}

// ---- Maps. These time the making of the world too, and have a walker for each feature

static void walk_map(rig *on, muster_world_def def, muster_mode mode) {
    uint32_t rows = on->count / COLUMNS;
    def.size = (muster_vec){SIDE, 2 * MARGIN + PITCH * (float)rows};
    rig_open(on, def);
    for (uint32_t i = 0; i < on->count; i++) spawn(on, (muster_block){.at = spot(i, 0, 0), 1});
    for (uint32_t i = 0; i < on->count; i++)
        tell(on, i, 1, (muster_command){MUSTER_DO_MOVE, .to = spot(i, 220, 0), .mode = mode});
    rig_step(on, TICKS);
}

static muster_shape patch(uint32_t index) {
    return (muster_shape){MUSTER_SHAPE_RECT, spot(index, 30, -20), .size = {40, 40}};
}

static void play_areas(rig *on) {
    muster_area *areas = calloc(on->count, sizeof *areas);
    for (uint32_t i = 0; areas && i < on->count; i++) areas[i] = (muster_area){patch(i), i, .cost = 2};
    walk_map(on, (muster_world_def){.areas = areas, .area_count = on->count}, MUSTER_MODE_ALLOCATION);
    free(areas);
}

static void play_zones(rig *on) {
    muster_zone *zones = calloc(on->count, sizeof *zones);
    for (uint32_t i = 0; zones && i < on->count; i++)
        zones[i] = (muster_zone){patch(i), .kind = i % 2 ? MUSTER_ZONE_REFORM : MUSTER_ZONE_RELEASE};
    walk_map(on, (muster_world_def){.zones = zones, .zone_count = on->count}, MUSTER_MODE_FORMATION);
    free(zones);
}

// Each leads over a wall that stands in its walker's way.
static void play_links(rig *on) {
    muster_link *links = calloc(on->count, sizeof *links);
    muster_shape *walls = calloc(on->count, sizeof *walls);
    for (uint32_t i = 0; links && walls && i < on->count; i++) {
        links[i] = (muster_link){spot(i, 15, 0), spot(i, 85, 0), .both_ways = true};
        walls[i] = (muster_shape){MUSTER_SHAPE_RECT, spot(i, 40, -35), .size = {20, 70}};
    }
    walk_map(
        on,
        (muster_world_def){.walls = walls, .wall_count = on->count, .links = links, .link_count = on->count},
        MUSTER_MODE_ALLOCATION);
    free(links);
    free(walls);
}

static void play_doors(rig *on) {
    muster_shape *walls = calloc(on->count, sizeof *walls);
    for (uint32_t i = 0; walls && i < on->count; i++)
        walls[i] = (muster_shape){MUSTER_SHAPE_RECT, spot(i, 40, 20), .size = {20, 70}};
    walk_map(on, (muster_world_def){.walls = walls, .wall_count = on->count}, MUSTER_MODE_ALLOCATION);
    free(walls);
}

// Ghosts need not take turns, so all are in the air at once.
static void ghosts_at_a_link(rig *on) {
    muster_shape wall = {MUSTER_SHAPE_RECT, {3000, 0}, .size = {30, 6000}};
    muster_link link = {{2980, 3000}, {3050, 3000}, .both_ways = true};
    rig_open(on, (muster_world_def){
                     .size = {6000, 6000}, .walls = &wall, .wall_count = 1, .links = &link, .link_count = 1});
    spawn(on, (muster_block){
                  define(on, (muster_type_def){10, 100, 600, .ghost = 1}), {1500, 3000}, .count = on->count});
    move(on, 0, on->count, (muster_vec){4500, 3000});
    tell(on, 0, on->count, (muster_command){MUSTER_DO_TELEPORT, .to = {2975, 3000}});
}

static void play_jumpers(rig *on) {
    rig_step(on, 2 * TICKS);
}

const load LOADS[] = {
    {"units", 500, one_block, play_units},
    {"orders", 500, lone_units, play_orders},
    {"rally", 500, one_block, play_rally},
    {"waypoints", 200, one_squad, play_waypoints},
    {"formations", 300, squads, play_formations},
    {"corridors", 200, squads, play_corridors},
    {"crowds", 100, open_ground, play_crowds},
    {"patrols", 200, squads, play_patrols},
    {"leaders", 200, squads, play_leaders},
    {"followers", 200, one_block, play_followers},
    {"joins", 200, one_block, play_joins},
    {"approaches", 500, lone_units, play_approaches},
    {"chasers", 200, one_block, play_chasers},
    {"parades", 50, squads, play_parades},
    {"clicks", 1000, one_squad, play_clicks},
    {"waiters", 500, one_block, play_waiters},
    {"lines", 200, one_block, play_lines},
    {"mixed_rally", 300, two_sizes, play_mixed_rally},
    {"trickle", 300, one_block, play_trickle},
    {"line_points", 400, open_ground, play_line_points},
    {"spawns", 1000, open_ground, play_spawns},
    {"recruits", 300, two_sizes, play_recruits},
    {"removals", 1000, lone_walkers, play_removals},
    {"commands", 1000, lone_walkers, play_commands},
    {"teleports", 500, lone_walkers, play_teleports},
    {"recalls", 300, lone_walkers, play_recalls},
    {"reports", 300, open_ground, play_reports},
    {"types", 500, open_ground, play_types},
    {"layouts", 300, squads, play_layouts},
    {"teams", 300, open_ground, play_teams},
    {"tags", 200, lone_units, play_tags},
    {"layers", 25, open_ground, play_layers},
    {"ghosts", 500, heap_of_ghosts, play_ghosts},
    {"speed", 300, small_and_fast, play_speed},
    {"areas", 200, nothing, play_areas},
    {"zones", 200, nothing, play_zones},
    {"links", 200, nothing, play_links},
    {"doors", 200, nothing, play_doors},
    {"jumpers", 500, ghosts_at_a_link, play_jumpers},
};

const uint32_t LOAD_COUNT = sizeof LOADS / sizeof *LOADS;

_Static_assert(sizeof LOADS / sizeof *LOADS <= MOST_LOADS, "there is no room for so many loads");
