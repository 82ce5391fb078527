// Plays the first seconds of a game that uses every kind of thing that a saved game holds.
#include "save/campaign.h"

bool saved_append(void *saved, const void *bytes, size_t size) {
    Saved *own = saved;
    own->bytes = realloc(own->bytes, own->size + size);
    REQUIRE(own->bytes);
    memcpy(own->bytes + own->size, bytes, size);
    own->size += size;
    return true;
}

Saved save(const muster_world *world) {
    Saved saved = {0};
    assert_int_equal(muster_save(world, (muster_writer){saved_append, &saved}, NULL), MUSTER_OK);
    return saved;
}

muster_world *load(Saved saved, bool plan_again) {
    muster_error error;
    muster_load_info info;
    muster_world *world =
        muster_load(saved.bytes, saved.size, &(muster_world_def){.plan_again = plan_again}, &info, &error);
    if (!world) fail_msg("%s", error.message);
    assert_int_equal(info.planned_again, plan_again);
    return world;
}

enum { WATER = 7, SWAMP = 3 };

static void must(muster_world *world, muster_command command) {
    muster_error error;
    if (muster_apply(world, &command, NULL, &error) != MUSTER_OK)
        fail_msg("%s: %s", muster_verb_name(command.verb), error.message);
}

static void order(muster_world *world, uint32_t first, uint32_t count, muster_command command) {
    command.units = (muster_unit_id[]){{first}, {first + 1}, {first + 2}};
    command.unit_count = count;
    must(world, command);
}

static void enlist(muster_world *world, muster_block block) {
    block.count += !block.count;
    block.spacing = -1;
    must(world, (muster_command){MUSTER_DO_SPAWN, .block = block});
}

static muster_world *make_map(void) {
    const muster_vec rubble[] = {{300, 20}, {280, 60}, {330, 50}};
    const muster_shape walls[] = {CIRCLE(60, 560, 25),
                                  RECT(300, 540, 50, 50),
                                  RECT(520, 0, 120, 300),
                                  RECT(400, 300, 10, 80),
                                  {MUSTER_SHAPE_POLYGON, .points = rubble, .point_count = 3}};
    muster_world_def def = {.size = {640, 640},
                            .walls = walls,
                            .wall_count = LENGTH_OF(walls),
                            .wall_kinds = (uint32_t[]){0, 0, WATER, 0, 0},
                            .zones = &(muster_zone){RECT(600, 600, 30, 30), .kind = MUSTER_ZONE_REFORM},
                            .zone_count = 1,
                            .areas = &(muster_area){CIRCLE(250, 300, 40), SWAMP, .cost = 4},
                            .area_count = 1,
                            .links = &(muster_link){{385, 340}, {425, 340}, .both_ways = true},
                            .link_count = 1};
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    return world;
}

static void set_rules(muster_world *world) {
    assert_int_equal(muster_set(world, "margin", "6", NULL), MUSTER_OK);
    must(world, (muster_command){MUSTER_DO_CHANGE_TYPE, .type = {10, 80, .acceleration = 600}});
    must(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {14, 60, 300, 0.5f, 120, -2, .echelon = 1},
                                 .costs = &(muster_cost){SWAMP, 1}, .cost_count = 1});
    must(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 50, .acceleration = 300},
                                 .passes = (uint32_t[]){WATER}, .pass_count = 1});
    must(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 90, 600, .layer = 2},
                                 .passes = (uint32_t[]){MUSTER_EVERY_KIND}, .pass_count = 1});
    must(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = {10, 100, 600, .ghost = 1}});
    must(world, (muster_command){MUSTER_DO_SET_FOR_TYPE, .block.type = {TANK},
                                 .setting = muster_setting_find("patience"), .value = 9});
    const muster_slot_def slots[] = {
        {"chief", {0, 30}, .role = 5}, {"left", .at = {-30, 0}}, {"right", .at = {30, 0}}};
    must(world, (muster_command){MUSTER_DO_DEFINE_LAYOUT, .slots = slots, .slot_count = LENGTH_OF(slots)});
}

static void raise_armies(muster_world *world) {
    enlist(world, (muster_block){.at = {20, 20}});
    enlist(world, (muster_block){.at = {60, 60}, .count = 2, .tag = 11});
    enlist(world, (muster_block){{TANK}, {600, 450}, .heading = 135, .team = 2});
    enlist(world, (muster_block){.at = {200, 40}, .hosted = true});
    enlist(world, (muster_block){.at = {90, 200}, .role = 5, .commander = true});
    enlist(world, (muster_block){.at = {50, 200}, .count = 2, .optional = true});
    enlist(world, (muster_block){.at = {40, 320}});
    enlist(world, (muster_block){.at = {40, 400}});
    enlist(world, (muster_block){.at = {40, 450}});
    enlist(world, (muster_block){{BOAT}, .at = {580, 30}});
    enlist(world, (muster_block){{FLYER}, .at = {20, 620}});
    enlist(world, (muster_block){{WORKER}, {130, 560}, .count = 2});
    enlist(world, (muster_block){.at = {130, 490}, .team = 1});
    enlist(world, (muster_block){.at = {240, 110}, .count = 2});
}

static void give_orders(muster_world *world) {
    order(world, SETTLER, 2, (muster_command){MUSTER_DO_MOVE, .to = {130, 50}});
    order(world, MARCHER, 3,
          (muster_command){MUSTER_DO_MOVE, .to = {440, 200}, .mode = MUSTER_MODE_FORMATION,
                           .stance = {{MUSTER_LAYOUT_FIRST_DEFINED}, true, .facing = 90}});
    order(world, SCOUT, 1, (muster_command){MUSTER_DO_MOVE, .to = {480, 340}, .route_limit = 2000});
    order(world, SCOUT, 1,
          (muster_command){MUSTER_DO_MOVE, .queue = true, .line = (muster_vec[]){{460, 600}, {540, 600}},
                           .line_count = 2});
    order(world, SENTRY, 1, (muster_command){MUSTER_DO_PATROL, .to = {330, 420}});
    order(world, ESCORT, 1, (muster_command){MUSTER_DO_FOLLOW, .with = {SENTRY}, .range = 50});
    order(world, SAILOR, 1, (muster_command){MUSTER_DO_MOVE, .to = {580, 270}, .match_speed = true});
    order(world, PILOT, 1, (muster_command){MUSTER_DO_MOVE, .to = {580, 150}});
    order(world, MINER, 2,
          (muster_command){MUSTER_DO_SHUTTLE, .walls = (muster_wall_id[]){{MINE}, {DEPOT}}, .wall_count = 2,
                           .reach = 3, .seconds = 0.5f});
    order(world, RAIDER, 1,
          (muster_command){MUSTER_DO_APPROACH, .target = MUSTER_TARGET_TEAM, .team = 2, .reach = 5});
    order(world, CREEP, 1,
          (muster_command){MUSTER_DO_MOVE, .to = {480, 30}, .within = 20, .then = MUSTER_THEN_REMOVE});
    order(world, LAST_UNIT, 1, (muster_command){MUSTER_DO_MOVE, .to = {240, 120}});
    order(world, CREEP, 1, (muster_command){MUSTER_DO_SET_SPEED, .value = 0.5});
    order(world, GUARD, 1, (muster_command){.verb = MUSTER_DO_HOLD});
    order(world, SLEEPER, 1, (muster_command){MUSTER_DO_FREEZE, .seconds = 10});
    order(world, FALLEN, 1, (muster_command){.verb = MUSTER_DO_REMOVE});
    order(world, LAST_UNIT, 1, (muster_command){.verb = MUSTER_DO_REMOVE});
}

muster_world *campaign_world(void) {
    muster_world *world = make_map();
    set_rules(world);
    raise_armies(world);
    give_orders(world);
    must(world, (muster_command){MUSTER_DO_REMOVE_WALL, .wall = {RUBBLE}});
    must(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = RECT(540, 360, 30, 30), .wall_kind = WATER});
    must(world, (muster_command){MUSTER_DO_ADD_WALL, .shape = CIRCLE(620, 560, 8)});
    must(world, (muster_command){MUSTER_DO_REMOVE_WALL, .wall = {LAST_WALL}});
    while (muster_tick(world) < CAMPAIGN_TICK) assert_int_equal(muster_step(world), MUSTER_OK);
    return world;
}
