// Makes up commands of every kind.
#include "support/arena.h"

enum { RANDOM_TYPES = 3, CROWDED = 60, ROLES = 2, WALL_KINDS = 3 };

static const muster_verb VERBS[] = {
    MUSTER_DO_SPAWN,  MUSTER_DO_SPAWN,  MUSTER_DO_MOVE,     MUSTER_DO_MOVE,      MUSTER_DO_MOVE,
    MUSTER_DO_MOVE,   MUSTER_DO_MOVE,   MUSTER_DO_PATROL,   MUSTER_DO_STOP,      MUSTER_DO_HOLD,
    MUSTER_DO_REMOVE, MUSTER_DO_FREEZE, MUSTER_DO_TELEPORT, MUSTER_DO_KNOCKBACK, MUSTER_DO_SET,
    MUSTER_DO_MOVE,   MUSTER_DO_LAYOUT, MUSTER_DO_JOIN};

static const muster_mode MODES[] = {MUSTER_MODE_SHARED,    MUSTER_MODE_ALLOCATION, MUSTER_MODE_ALLOCATION,
                                    MUSTER_MODE_FORMATION, MUSTER_MODE_FORMATION,  MUSTER_MODE_CORRIDOR};

static const struct {
    const char *key;
    double values[3];
} SETTINGS[] = {{"planning_budget", {30, 400, 40000}},
                {"target_budget", {0, 1, 5}},
                {"max_rings", {-1, -1, 1}},
                {"unreachable", {0, 0, 1}},
                {"places_avoid", {0, 0, 1}},
                {"patience", {0.5, 3, 3}},
                {"auto_release", {0, 1, 1}},
                {"narrow_to", {1, 3, 3}},
                {"straggler_policy", {0, 1, 1}},
                {"straggler_timeout", {1, 10, 10}}};

// Its slots may be too close, too few, and have roles that nobody has.
static void define_random_layout(muster_world *world, uint32_t *seed, double extent) {
    static const char *const NAMES[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    muster_slot_def slots[LENGTH_OF(NAMES)];
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        double degrees = next_random(seed) % 360, away = random_between(seed, 0, extent);
        slots[i] = (muster_slot_def){NAMES[i], turned(AT(0, 0), degrees, AT(away, 0)),
                                     .role = i % 4 ? 0 : 1 + (uint32_t)i % 3 % ROLES};
    }
    muster_command command = {MUSTER_DO_DEFINE_LAYOUT, .slots = slots, .slot_count = LENGTH_OF(slots)};
    assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
}

void define_random_types(muster_world *world, uint32_t *seed, double least_radius, double largest_radius,
                         double top_speed) {
    double radii[RANDOM_TYPES] = {least_radius, largest_radius,
                                  random_between(seed, least_radius, largest_radius)};
    uint32_t fastest = next_random(seed) % RANDOM_TYPES;
    for (uint32_t i = 0; i < RANDOM_TYPES; i++) {
        double speed = i == fastest ? top_speed : random_between(seed, top_speed / 4, top_speed);
        muster_cost cost = {i % 2, (float)i + 1};
        muster_command command = {MUSTER_DO_DEFINE_TYPE, .costs = &cost, .cost_count = i != 1,
                                  .type = {(float)radii[i], (float)speed, speed * random_between(seed, 2, 60),
                                           .looseness = (float)i / 2}};
        assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
    }
    define_random_layout(world, seed, 6 * largest_radius);
}

static uint32_t choose_units(uint32_t *seed, const muster_world *world, uint32_t one_in,
                             muster_unit_id *ids) {
    muster_bodies bodies = muster_inspect_bodies(world);
    uint32_t count = 0;
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.id[row].serial && next_random(seed) % one_in == 0) ids[count++] = bodies.id[row];
    return count;
}

static muster_stance random_stance(uint32_t *seed, const Terrain *terrain) {
    muster_stance stance = {.layout = {next_random(seed) % (MUSTER_LAYOUT_FIRST_DEFINED + 1)}};
    stance.has_facing = next_random(seed) % 2;
    stance.facing = (float)(next_random(seed) % 360);
    stance.spacing = next_random(seed) % 4 ? 0 : terrain->size.x / 20;
    stance.width = next_random(seed) % 4 ? 0 : (float)random_between(seed, 0, terrain->size.x / 2);
    stance.companies = (uint32_t)stance.facing % 3 == 0;
    return stance;
}

static void choose_duty(uint32_t *seed, muster_block *block) {
    block->role = next_random(seed) % (ROLES + 1);
    block->tag = block->role;
    block->optional = next_random(seed) % 4 == 0;
    block->commander = next_random(seed) % 12 == 0;
}

muster_command random_command(uint32_t *seed, const Terrain *terrain, const muster_world *world,
                              muster_unit_id *ids) {
    muster_verb verb =
        muster_unit_count(world) ? VERBS[next_random(seed) % LENGTH_OF(VERBS)] : MUSTER_DO_SPAWN;
    if (verb == MUSTER_DO_SPAWN && muster_unit_count(world) > CROWDED) verb = MUSTER_DO_REMOVE;
    muster_command command = muster_command_default(verb);
    uint32_t living = choose_units(seed, world, 1, ids);
    if (living) command.with = ids[next_random(seed) % living];
    command.units = ids;
    command.unit_count =
        choose_units(seed, world, 1 + next_random(seed) % (verb == MUSTER_DO_MOVE ? 3 : 9), ids);
    command.to = command.block.at = random_point(seed, terrain);
    command.by = turned(AT(0, 0), next_random(seed) % 360, AT(terrain->size.x / 8, 0));
    command.mode = MODES[next_random(seed) % LENGTH_OF(MODES)];
    command.stance = random_stance(seed, terrain);
    command.queue = next_random(seed) % 3 == 0;
    command.seconds = (float)(next_random(seed) % 3);
    command.block.type.serial = 1 + next_random(seed) % RANDOM_TYPES;
    command.block.count = 1 + next_random(seed) % 16;
    command.block.spacing = next_random(seed) % 3 ? -1 : 0;
    choose_duty(seed, &command.block);
    uint32_t setting = next_random(seed) % LENGTH_OF(SETTINGS);
    command.setting = muster_setting_find(SETTINGS[setting].key);
    command.value = SETTINGS[setting].values[next_random(seed) % 3];
    return command;
}

muster_command random_wall_command(uint32_t *seed, const Terrain *terrain, const muster_world *world) {
    muster_wall_id wall = {1 +
                           next_random(seed) % (terrain->count + muster_inspect_map_revision(world) / 2 + 1)};
    if (next_random(seed) % 2) return (muster_command){MUSTER_DO_REMOVE_WALL, .wall = wall};
    muster_bodies bodies = muster_inspect_bodies(world);
    muster_vec at = random_point(seed, terrain);
    // Half of them land on a unit, or on its goal.
    uint32_t row = next_random(seed) % (2 * bodies.count + 1);
    if (row < bodies.count) at = row % 2 ? bodies.position[row] : bodies.goal[row];
    double size = random_between(seed, 0.01, 0.1) * terrain->size.x;
    const muster_shape shapes[] = {CIRCLE(at.x, at.y, size), RECT(at.x - size, at.y - size, 2 * size, size),
                                   RECT(at.x, at.y - 5 * size, 2, 10 * size),
                                   RECT(at.x - 5 * size, at.y, 10 * size, 2)};
    return (muster_command){MUSTER_DO_ADD_WALL, .shape = shapes[next_random(seed) % LENGTH_OF(shapes)]};
}

// They have the sizes of the first types, so that they cost no further navmesh.
void define_army_types(muster_world *world, uint32_t *seed) {
    for (uint32_t i = 1; i <= RANDOM_TYPES; i++) {
        muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
        assert_int_equal(muster_type_read(world, (muster_type_id){i}, &command.type), MUSTER_OK);
        command.type.turn_rate = i == 1 ? 0 : (float)random_between(seed, 45, 360);
        command.type.echelon = (int32_t)i % 3;
        command.type.priority = (int32_t)(next_random(seed) % 3) - 1;
        assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
    }
}

void define_passing_types(Arena *arena, uint32_t *seed) {
    for (uint32_t i = 1; i <= RANDOM_TYPES; i++) {
        uint32_t kinds[32], passed = 1 + next_random(seed) % 8;
        muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
        assert_int_equal(muster_type_read(arena->world, (muster_type_id){1 + i / 2}, &command.type),
                         MUSTER_OK);
        let_pass(&command, passed == 8 ? UINT32_MAX : passed, kinds);
        arena->last_type = command_squad(arena, (Squad){0}, command).type.serial;
    }
}

void give_walls_kinds(Terrain *terrain, uint32_t *seed) {
    for (uint32_t i = 0; i < terrain->count; i++) terrain->kinds[i] = next_random(seed) % WALL_KINDS;
}

void give_command_kinds(const Arena *arena, uint32_t *seed, muster_command *command) {
    command->wall_kind = next_random(seed) % WALL_KINDS;
    if (command->verb == MUSTER_DO_SPAWN && next_random(seed) % 3)
        command->block.type.serial = arena->last_type - next_random(seed) % RANDOM_TYPES;
}

void arm_command(uint32_t *seed, const Terrain *terrain, muster_command *command, muster_vec *line) {
    command->block.type.serial += next_random(seed) % 3 ? RANDOM_TYPES : 0;
    command->block.team = next_random(seed) % 3 == 0;
    command->match_speed = next_random(seed) % 3 == 0;
    if (command->verb != MUSTER_DO_MOVE) return;
    uint32_t kind = next_random(seed) % 8;
    if (kind <= 1) command->verb = MUSTER_DO_FOLLOW;
    if (kind >= 1 && kind <= 2) command->range = (float)random_between(seed, 0, terrain->size.x / 5);
    if (kind != 3) return;
    command->line = line;
    command->line_count = 1 + next_random(seed) % 3;
    for (uint32_t i = 0; i < command->line_count; i++) line[i] = random_point(seed, terrain);
}
