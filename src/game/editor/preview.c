// Keeps the preview's world in step with the draft.
#include "game/editor/preview.h"

#include "files/grow.h"
#include "game/draw/figures.h"

#include <SDL_cpuinfo.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MOST_SWAPPED_WALLS 48U // past that, a new world is quicker
#define MESH_GAP_RADII 2.4F    // a gap this wide is open in any navmesh

static uint64_t hash_shape(const muster_shape *shape, uint64_t seed) {
    const float numbers[] = {(float)shape->kind, shape->at.x,   shape->at.y,
                             shape->size.x,      shape->size.y, shape->radius};
    seed = XXH3_64bits_withSeed(numbers, sizeof numbers, seed);
    return shape->points
               ? XXH3_64bits_withSeed(shape->points, shape->point_count * sizeof *shape->points, seed)
               : seed;
}

static uint64_t hash_wall(const map_data *map, uint32_t index) {
    return hash_shape(&map->walls[index], map->wall_looks[index]);
}

static uint64_t hash_frame(const map_data *map) {
    uint64_t hash = XXH3_64bits(&map->size, sizeof map->size);
    for (uint32_t i = 0; i < map->area_count; i++)
        hash = hash_shape(&map->areas[i].shape, XXH3_64bits_withSeed(&map->areas[i].cost, sizeof(float),
                                                                     hash + map->areas[i].kind));
    return hash;
}

bool preview_type(const scenario *plan, uint32_t row, const char **name, float *radius) {
    *name = row ? plan->type_names.names[row - 1] : "default";
    *radius = row ? plan->types[row - 1].radius : plan->default_type.radius;
    bool is_used = row > 0 || plan->type_names.count == 0;
    for (uint32_t i = 0; i < plan->block_count && !is_used; i++) is_used = !plan->blocks[i].type.serial;
    return is_used;
}

static int size_class_of(const muster_world *world, float radius) {
    for (uint32_t size = 0; size < muster_inspect_size_count(world); size++)
        if (muster_inspect_size_radius(world, size) == radius) return (int)size;
    return -1;
}

// A navmesh is baked for the first body of its size, and outlasts it. Where none fits there is none to show.
static void bake(muster_world *world, vec at, float radius) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    muster_outcome outcome;
    command.type.radius = radius;
    if (size_class_of(world, radius) >= 0 || muster_apply(world, &command, &outcome, NULL) != MUSTER_OK)
        return;
    command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.type = outcome.type;
    command.block.at = at;
    command.block.count = 1;
    if (muster_apply(world, &command, &outcome, NULL) != MUSTER_OK) return;
    command = muster_command_default(MUSTER_DO_REMOVE);
    command.units = &outcome.first_unit;
    command.unit_count = 1;
    muster_apply(world, &command, NULL, NULL);
}

static bool note_look(preview *model, uint8_t look) {
    uint8_t *looks = grow_array(model->looks, &model->look_capacity, (size_t)model->look_count + 1, 1);
    if (!looks) return false;
    model->looks = looks;
    looks[model->look_count++] = look;
    return true;
}

void preview_free(preview *model) {
    terrain_free(&model->ground);
    if (model->world) muster_world_destroy(model->world);
    free(model->walls);
    free(model->looks);
    memset(model, 0, sizeof *model);
}

static bool rebuild(preview *model, const map_data *map, muster_progress progress, problem *error) {
    preview_free(model);
    muster_world_def def = map_ground_def(map);
    def.threads = (uint32_t)SDL_GetCPUCount();
    def.progress = progress;
    muster_error cause;
    model->world = muster_world_create(&def, &cause);
    if (!model->world) return FAIL(error, "%s", cause.message);
    model->walls = calloc((size_t)map->wall_count + 1, sizeof *model->walls);
    for (uint32_t i = 0; model->walls && i < map->wall_count && note_look(model, map->wall_looks[i]); i++)
        model->walls[model->wall_count++] = (preview_wall){hash_wall(map, i), {i + 1}};
    model->frame_hash = hash_frame(map);
    if (model->walls && model->wall_count == map->wall_count) return true;
    preview_free(model);
    return FAIL_NO_MEMORY(error);
}

// An edit changes walls in place, adds some at the end or takes some out, so the two lists are walked
// together. A wall that is new is left with a null id. Returns how many differ.
static uint32_t match_walls(const preview_wall *old, uint32_t old_count, preview_wall *fresh,
                            uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < count && next < old_count; i++) {
        while (old[next].hash != fresh[i].hash && old_count - next > count - i) next++;
        if (old[next].hash == fresh[i].hash) {
            fresh[i].id = old[next].id;
            kept++;
        } else if (count - i > old_count - next && i + 1 < count) {
            continue; // one that an undo has put back
        }
        next++;
    }
    return old_count + count - 2 * kept;
}

static bool swap_walls(preview *model, const map_data *map, const preview_wall *old, preview_wall *fresh) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < model->wall_count; i++) {
        while (next < map->wall_count && !fresh[next].id.serial) next++;
        muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
        command.wall = old[i].id;
        if (next < map->wall_count && fresh[next].id.serial == old[i].id.serial)
            next++;
        else if (muster_apply(model->world, &command, NULL, NULL) != MUSTER_OK)
            return false;
    }
    for (uint32_t i = 0; i < map->wall_count; i++) {
        if (fresh[i].id.serial) continue;
        muster_command command = muster_command_default(MUSTER_DO_ADD_WALL);
        muster_outcome outcome;
        command.shape = map->walls[i];
        if (muster_apply(model->world, &command, &outcome, NULL) != MUSTER_OK ||
            !note_look(model, map->wall_looks[i]))
            return false;
        fresh[i].id = outcome.wall;
    }
    return true;
}

// False if it needs a new world.
static bool follow_walls(preview *model, const map_data *map) {
    preview_wall *fresh = calloc((size_t)map->wall_count + 1, sizeof *fresh);
    for (uint32_t i = 0; fresh && i < map->wall_count; i++) fresh[i].hash = hash_wall(map, i);
    bool is_few =
        fresh && match_walls(model->walls, model->wall_count, fresh, map->wall_count) <= MOST_SWAPPED_WALLS;
    if (!is_few || !swap_walls(model, map, model->walls, fresh)) {
        if (is_few) preview_free(model);
        free(fresh);
        return false;
    }
    free(model->walls);
    model->walls = fresh;
    model->wall_count = map->wall_count;
    return true;
}

static bool has_stale_sizes(const muster_world *world, float wanted_radius) {
    return muster_inspect_size_count(world) > PREVIEW_RADII && size_class_of(world, wanted_radius) < 0;
}

bool preview_follow(preview *model, const scenario *plan, float wanted_radius, bool is_hurried,
                    muster_progress progress, problem *error) {
    uint64_t frame = hash_frame(&plan->map);
    bool is_in_step =
        model->world &&
        (is_hurried || (frame == model->frame_hash && !has_stale_sizes(model->world, wanted_radius))) &&
        follow_walls(model, &plan->map);
    if (frame != model->painted_hash) model->ground.zoom = 0;
    model->painted_hash = frame;
    if (is_hurried) return true;
    if (!is_in_step && !rebuild(model, &plan->map, progress, error)) return false;
    model->painted_hash = frame;
    vec middle = vec_scale(plan->map.size, 0.5F);
    bake(model->world, middle, wanted_radius);
    for (uint32_t row = 0;
         row <= plan->type_names.count && muster_inspect_size_count(model->world) < PREVIEW_RADII; row++) {
        const char *name = NULL;
        float radius = 0;
        if (preview_type(plan, row, &name, &radius)) bake(model->world, middle, radius);
    }
    return true;
}

map_data preview_map(const preview *model, const scenario *plan) {
    map_data map = plan->map;
    map.wall_looks = model->looks;
    map.wall_count = model->look_count;
    return map;
}

typedef struct crossing {
    vec ends[2];
    bool is_found;
} crossing;

static bool lie_apart(vec from, vec to, vec a, vec b) {
    vec across = vec_right(vec_subtract(to, from));
    return vec_dot(across, vec_subtract(a, from)) * vec_dot(across, vec_subtract(b, from)) <= 0;
}

static void note_crossing(void *context, const muster_polygon *polygon) {
    crossing *mouth = context;
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        vec a = polygon->points[i];
        vec b = polygon->points[(i + 1) % polygon->point_count];
        mouth->is_found |= lie_apart(mouth->ends[0], mouth->ends[1], a, b) &&
                           lie_apart(a, b, mouth->ends[0], mouth->ends[1]);
    }
}

bool preview_fits(const preview *model, const muster_gate *gate, float radius) {
    int size = size_class_of(model->world, radius);
    if (size < 0 || gate->width < 2 * radius || gate->width >= MESH_GAP_RADII * radius)
        return gate->width >= MESH_GAP_RADII * radius;
    crossing middle = {{vec_between(gate->mouths[0][0], gate->mouths[1][0], 0.5F),
                        vec_between(gate->mouths[0][1], gate->mouths[1][1], 0.5F)},
                       false};
    box reach = box_between(middle.ends[0], middle.ends[1]);
    muster_inspect_navmesh(model->world, (uint32_t)size, box_corner(reach), box_far_corner(reach),
                           note_crossing, &middle);
    return middle.is_found;
}
