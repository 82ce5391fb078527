// Makes a world from a description. Whatever a command can do is done by one, so that a saved game gets past
// no check that a host could not.
#include "sim/save/rebuilding.h"

#include "sim/base/error.h"

#define OVERLAP_ROUNDING 0.05f

enum { LONGEST_KEY = 64 };

static void fail(Builder *builder, muster_status status, const char *cause) {
    builder->status = status;
    if (status == MUSTER_ERROR_NO_MEMORY || status == MUSTER_ERROR_CANCELLED)
        refuse(builder->error, status, "%s", cause);
    else
        builder->status = refuse(builder->error, MUSTER_ERROR_INVALID, "the saved game's %s %u: %s",
                                 builder->part, builder->number, cause);
}

bool builder_require(Builder *builder, bool holds, const char *fault) {
    if (builder->status == MUSTER_OK && !holds) fail(builder, MUSTER_ERROR_INVALID, fault);
    return builder->status == MUSTER_OK;
}

bool builder_has_memory(Builder *builder, bool has) {
    if (builder->status == MUSTER_OK && !has) builder->status = refuse_memory(builder->error);
    return builder->status == MUSTER_OK;
}

bool builder_apply(Builder *builder, const muster_command *command, muster_outcome *outcome) {
    if (!builder_has_memory(builder, !builder->world->memory.failed)) return false;
    muster_error refusal;
    muster_status status = muster_apply(builder->world, command, outcome, &refusal);
    if (status != MUSTER_OK) fail(builder, status, refusal.message);
    return status == MUSTER_OK;
}

static bool begin_part(Builder *builder, const char *part, uint32_t number) {
    builder->part = part;
    builder->number = number;
    return builder->status == MUSTER_OK;
}

static muster_shape shape_of(const Description *from, const SavedShape *shape) {
    return (muster_shape){(muster_shape_kind)shape->kind,      shape->at,          shape->size, shape->radius,
                          POOLED(from->points, shape->points), shape->points.count};
}

// False if it is too long, or holds a zero.
static bool read_text(const Description *from, Span letters, char *text, size_t size) {
    if (letters.count >= size) return false;
    if (letters.count) memcpy(text, from->letters.at + letters.first, letters.count);
    text[letters.count] = 0;
    return strlen(text) == letters.count;
}

muster_world *rebuild_map(const Description *from, const muster_world_def *host, muster_error *error) {
    Memory memory = {.allocator = host->allocator};
    ARRAY(muster_shape) walls = {0};
    Indices kinds = {0};
    ARRAY(muster_zone) zones = {0};
    ARRAY(muster_area) areas = {0};
    for (uint32_t i = 0; i < from->map_walls.count; i++) {
        const SavedGround *wall = &from->grounds.at[from->map_walls.first + i];
        (void)array_push(&memory, &walls, shape_of(from, &wall->shape));
        (void)array_push(&memory, &kinds, wall->kind);
    }
    for (uint32_t i = 0; i < from->zones.count; i++) {
        const SavedGround *zone = &from->grounds.at[from->zones.first + i];
        (void)array_push(&memory, &zones,
                         (muster_zone){shape_of(from, &zone->shape), .kind = (muster_zone_kind)zone->kind});
    }
    for (uint32_t i = 0; i < from->areas.count; i++) {
        const SavedGround *area = &from->grounds.at[from->areas.first + i];
        (void)array_push(&memory, &areas,
                         (muster_area){shape_of(from, &area->shape), area->kind, .cost = area->cost});
    }
    muster_world_def def = {.size = from->size,
                            .walls = walls.at,
                            .wall_count = walls.count,
                            .wall_kinds = kinds.at,
                            .zones = zones.at,
                            .zone_count = zones.count,
                            .areas = areas.at,
                            .area_count = areas.count,
                            .links = from->links.at,
                            .link_count = from->links.count,
                            .threads = host->threads,
                            .allocator = host->allocator,
                            .progress = host->progress,
                            .portable = host->portable};
    muster_error refusal;
    refuse_memory(&refusal);
    muster_world *world = memory.failed ? NULL : muster_world_create(&def, &refusal);
    if (!world && refusal.status == MUSTER_ERROR_NO_MEMORY) refuse_memory(error);
    if (!world && refusal.status != MUSTER_ERROR_NO_MEMORY)
        refuse(error, MUSTER_ERROR_INVALID, "the saved game's map: %s", refusal.message);
    void *arrays[] = {&walls, &kinds, &zones, &areas};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(&memory, arrays[i]);
    return world;
}

// Before any navmesh is baked, so that none is baked twice.
static void rebuild_walls(Builder *builder) {
    const Description *from = builder->from;
    uint32_t *last = &builder->world->nav.state.last_wall;
    muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
    for (uint32_t i = 0; i < from->removed_walls.count; i++) {
        command.wall.serial = from->numbers.at[from->removed_walls.first + i];
        if (begin_part(builder, "wall", command.wall.serial)) builder_apply(builder, &command, NULL);
    }
    command.verb = MUSTER_DO_ADD_WALL;
    for (uint32_t i = 0; i < from->added_walls.count; i++) {
        const SavedGround *wall = &from->grounds.at[from->added_walls.first + i];
        begin_part(builder, "wall", wall->id);
        if (!builder_require(builder, wall->id > *last && wall->id <= from->last_wall,
                             "its id is out of order"))
            return;
        *last = wall->id - 1;
        command.shape = shape_of(from, &wall->shape);
        command.wall_kind = wall->kind;
        builder_apply(builder, &command, NULL);
    }
    begin_part(builder, "last wall", from->last_wall);
    if (builder_require(builder, from->last_wall >= *last && from->last_wall < NONE,
                        "its id is out of range"))
        *last = from->last_wall;
}

static void rebuild_settings(Builder *builder, Span settings, muster_command command) {
    for (uint32_t i = 0; i < settings.count && builder->status == MUSTER_OK; i++) {
        const SavedSetting *saved = &builder->from->settings.at[settings.first + i];
        char key[LONGEST_KEY];
        if (command.verb == MUSTER_DO_SET) begin_part(builder, "setting", i);
        command.setting =
            read_text(builder->from, saved->key, key, sizeof key) ? muster_setting_find(key) : -1;
        const muster_setting_info *info = muster_setting_describe(command.setting);
        if (!builder_require(builder, info, "this release has no setting of that name")) return;
        // As a float, a bound may lie just outside itself.
        command.value = saved->value == (float)info->least  ? info->least
                        : saved->value == (float)info->most ? info->most
                                                            : saved->value;
        builder_apply(builder, &command, NULL);
    }
}

static void rebuild_type(Builder *builder, uint32_t serial) {
    const Description *from = builder->from;
    const SavedType *type = &from->types.at[serial];
    muster_command command = muster_command_default(serial ? MUSTER_DO_DEFINE_TYPE : MUSTER_DO_CHANGE_TYPE);
    command.block = (muster_block){.type = {serial}};
    command.type = type->def;
    command.costs = POOLED(from->costs, type->costs);
    command.cost_count = type->costs.count;
    command.passes = POOLED(from->numbers, type->passes);
    command.pass_count = type->passes.count;
    builder_apply(builder, &command, NULL);
    command.verb = MUSTER_DO_SET_FOR_TYPE;
    rebuild_settings(builder, type->settings, command);
    command.verb = MUSTER_DO_SPAWN;
    if (type->is_baked) builder_apply(builder, &command, NULL);
}

static void rebuild_layout(Builder *builder, Span saved) {
    muster_slot_def slots[MUSTER_MAX_SLOTS];
    char names[MUSTER_MAX_SLOTS][MUSTER_SLOT_NAME_SIZE];
    if (!builder_require(builder, saved.count <= MUSTER_MAX_SLOTS, "it has too many slots")) return;
    for (uint32_t i = 0; i < saved.count; i++) {
        const SavedSlot *slot = &builder->from->slots.at[saved.first + i];
        builder_require(builder, read_text(builder->from, slot->name, names[i], sizeof names[i]),
                        "a slot has a bad name");
        slots[i] = (muster_slot_def){names[i], slot->at, .role = slot->role};
    }
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_LAYOUT);
    command.slots = slots;
    command.slot_count = saved.count;
    builder_apply(builder, &command, NULL);
}

// Not by a spawn, which would part the bodies that may overlap: ghosts, and those that the host moves.
static void rebuild_unit(Builder *builder, const SavedUnit *saved) {
    muster_world *world = builder->world;
    Units *units = &world->units;
    builder_require(builder,
                    saved->id > units->slots.counts.last_serial && saved->id <= builder->from->last_unit,
                    "its id is out of order");
    builder_require(builder,
                    saved->type < units->types.count && units->types.at[saved->type].size_class != NONE,
                    "its type is missing");
    builder_require(builder, saved->team <= MUSTER_MAX_TEAM && isfinite(saved->heading),
                    "its team or heading is out of range");
    Box map = nav_bounds(&world->nav);
    if (!builder_require(builder, is_zero(sub(box_clamp(map, saved->position), saved->position)),
                         "it is off the map"))
        return;
    muster_block block = {.type = {saved->type},
                          .heading = saved->heading,
                          .tag = saved->tag,
                          .role = saved->role,
                          .optional = saved->optional,
                          .commander = saved->commander,
                          .team = saved->team,
                          .hosted = saved->hosted};
    uint32_t size = units->types.at[saved->type].size_class;
    uint32_t region = nav_region_at(&world->nav, size, saved->position);
    if (region == NONE) region = nav_region_near(&world->nav, size, saved->position);
    units->slots.counts.last_serial = saved->id - 1;
    if (!builder_has_memory(builder, units_reserve(units, 1))) return; // a gap in the ids may take more
    uint32_t unit = units_add(units, &block, saved->position, region);
    units->journey.at[unit].revision = saved->revision;
    if (saved->is_ghostly) { // until the end of the first step on which it may turn solid
        units->ghostly.at[unit] = units->now.has_ghosts = units->now.ghosts_are_done = true;
        units_lay_down(units, unit);
    }

    muster_command command = command_for(MUSTER_DO_SET_SPEED, &(muster_unit_id){saved->id});
    command.value = saved->speed_factor;
    if (saved->speed_factor != 1) builder_apply(builder, &command, NULL);
    command.verb = MUSTER_DO_HOLD;
    if (saved->holds) builder_apply(builder, &command, NULL);
    command.verb = MUSTER_DO_FREEZE;
    command.seconds = (float)saved->frozen_ticks / MUSTER_TICKS_PER_SECOND;
    if (saved->frozen_ticks) builder_apply(builder, &command, NULL);
}

static void rebuild_units(Builder *builder) {
    const Description *from = builder->from;
    muster_world *world = builder->world;
    uint32_t count = from->units.count;
    begin_part(builder, "last unit", from->last_unit);
    if (builder_require(builder, count <= MUSTER_MAX_UNITS && from->last_unit < NONE, "there are too many"))
        builder_has_memory(builder, units_reserve(&world->units, count) &&
                                        units_reserve_duties(&world->units, count) &&
                                        world_reserve(world, count));
    for (uint32_t i = 0; i < count && begin_part(builder, "unit", from->units.at[i].id); i++)
        rebuild_unit(builder, &from->units.at[i]);
    world->units.slots.counts.last_serial = from->last_unit;
}

typedef struct Crush {
    const Builder *builder;
    uint32_t unit;
} Crush;

// A new world's rows are in the order of the description.
static bool is_in_the_way(void *context, muster_unit_id id) {
    const Crush *crush = context;
    const Units *units = &crush->builder->world->units;
    const SavedUnit *saved = crush->builder->from->units.at;
    uint32_t unit = crush->unit, other = slots_find(&units->slots, id.serial);
    bool has_the_spot =
        saved[other].was_jumping == saved[unit].was_jumping ? other < unit : saved[unit].was_jumping;
    return has_the_spot && !saved[other].hosted && units_meet(units, unit, other);
}

// One that was on a link may find its landing taken, and a later release may have stricter rules.
static void part_bodies(Builder *builder) {
    muster_world *world = builder->world;
    const Units *units = &world->units;
    for (uint32_t unit = 0;
         unit < builder->from->units.count && begin_part(builder, "unit", units->id.at[unit].serial);
         unit++) {
        muster_command teleport = command_for(MUSTER_DO_TELEPORT, &units->id.at[unit]);
        teleport.to = units->position.at[unit];
        const Walls *walls = nav_walls(&world->nav, units_type(units, unit)->size_class);
        float radius = units->radius.at[unit] - OVERLAP_ROUNDING;
        muster_filter others = {.accept = is_in_the_way, .context = &(Crush){builder, unit}};
        bool fits = units->journey.at[unit].hosted
                        ? !walls_contain(walls, teleport.to)
                        : walls_fit(walls, teleport.to, radius) &&
                              !muster_units_in_circle(world, teleport.to, radius, &others, NULL, 0);
        if (!fits) builder_apply(builder, &teleport, NULL);
    }
}

muster_status rebuild_game(muster_world *world, const Description *from, muster_error *error) {
    Builder builder = {.world = world, .from = from, .error = error};
    world->units.now.tick = from->tick;
    rebuild_walls(&builder);
    rebuild_settings(&builder, from->world_settings, muster_command_default(MUSTER_DO_SET));
    for (uint32_t type = 0; type < from->types.count && begin_part(&builder, "type", type); type++)
        rebuild_type(&builder, type);
    for (uint32_t i = 0; i < from->layouts.count && begin_part(&builder, "layout", i); i++)
        rebuild_layout(&builder, from->layouts.at[i]);
    rebuild_units(&builder);
    if (builder.status == MUSTER_OK) rebuild_orders(&builder);
    world_follow_with_queries(world);
    if (builder.status == MUSTER_OK) part_bodies(&builder);
    builder_has_memory(&builder, !world->memory.failed);
    world->units.events.count = 0; // to the host, nothing has happened
    return builder.status;
}
