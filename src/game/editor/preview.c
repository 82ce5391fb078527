// Keeps the preview's world in step with the draft.
#include "game/editor/preview.h"

#include "files/map/shapes.h"
#include "files/text/grow.h"
#include "game/draw/figures.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MOST_SWAPPED_WALLS 48U // past that, a new world is quicker

static uint64_t hash_shape(const muster_shape *shape, uint64_t seed) {
    const float numbers[] = {(float)shape->kind, shape->at.x,   shape->at.y,
                             shape->size.x,      shape->size.y, shape->radius};
    seed = XXH3_64bits_withSeed(numbers, sizeof numbers, seed);
    return shape->points
               ? XXH3_64bits_withSeed(shape->points, shape->point_count * sizeof *shape->points, seed)
               : seed;
}

static uint64_t hash_wall(const map_data *map, uint32_t index) {
    return hash_shape(&map->walls[index], (uint64_t)map->wall_kinds[index] << 8 | map->wall_looks[index]);
}

static uint64_t hash_frame(const map_data *map) {
    uint64_t hash = XXH3_64bits(&map->size, sizeof map->size);
    for (uint32_t i = 0; i < map->area_count; i++)
        hash = hash_shape(&map->areas[i].shape, XXH3_64bits_withSeed(&map->areas[i].cost, sizeof(float),
                                                                     hash + map->areas[i].kind));
    for (uint32_t i = 0; i < map->kind_names.count; i++)
        hash = XXH3_64bits_withSeed(map->kind_names.names[i], strlen(map->kind_names.names[i]) + 1, hash);
    return hash;
}

// A gate's colour goes by the units.
static uint64_t hash_paint(const scenario *plan, uint64_t hash) {
    for (uint32_t kind = 1; kind <= plan->map.kind_names.count; kind++)
        hash = XXH3_64bits_withSeed(&(colour){kind_colour(plan, kind)}, sizeof(colour), hash);
    return hash;
}

bool preview_type(const scenario *plan, uint32_t row, preview_body *body) {
    *body = row ? (preview_body){plan->type_names.names[row - 1], plan->types[row - 1].radius,
                                 plan->traits[row - 1].passes, plan->traits[row - 1].pass_count}
                : (preview_body){"default", .radius = plan->default_type.radius};
    bool is_used = row > 0 || plan->type_names.count == 0;
    for (uint32_t i = 0; i < plan->block_count && !is_used; i++) is_used = !plan->blocks[i].type.serial;
    return is_used;
}

static uint64_t hash_body(const preview_body *body) {
    uint64_t hash = XXH3_64bits(&body->radius, sizeof body->radius);
    return body->pass_count
               ? XXH3_64bits_withSeed(body->passes, body->pass_count * sizeof *body->passes, hash)
               : hash;
}

bool preview_find(const preview *model, const preview_body *body, muster_type_id *type) {
    for (uint32_t i = 0; i < model->baked_count; i++) {
        *type = model->baked[i].type;
        if (model->baked[i].hash == hash_body(body)) return true;
    }
    return false;
}

// A spawn of no units puts the navmesh to use.
static void add_body(preview *model, const preview_body *body) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    muster_outcome outcome;
    command.type.radius = body->radius;
    command.passes = body->passes;
    command.pass_count = body->pass_count;
    if (preview_find(model, body, &outcome.type) || model->baked_count == COUNT_OF(model->baked) ||
        muster_apply(model->world, &command, &outcome, NULL) != MUSTER_OK)
        return;
    command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.type = outcome.type;
    command.block.count = 0;
    if (muster_apply(model->world, &command, NULL, NULL) == MUSTER_OK)
        model->baked[model->baked_count++] = (baked_body){hash_body(body), outcome.type};
}

static bool note_look(preview *model, uint8_t look) {
    uint8_t *looks = grow_array(model->looks, &model->look_capacity, (size_t)model->look_count + 1, 1);
    if (!looks) return false;
    model->looks = looks;
    looks[model->look_count++] = look;
    return true;
}

void preview_free(preview *model) {
    if (model->world) muster_world_destroy(model->world);
    free(model->walls);
    free(model->looks);
    memset(model, 0, sizeof *model);
    model->outdates_picture = true;
}

static bool rebuild(preview *model, const map_data *map, problem *error) {
    preview_free(model);
    muster_world_def def = map_ground_def(map);
    def.threads = process_core_count();
    muster_error cause;
    model->world = muster_world_create(&def, &cause);
    if (!model->world) return FAIL(error, "%s", cause.message);
    model->walls = calloc((size_t)map->wall_count + 1, sizeof *model->walls);
    for (uint32_t i = 0; model->walls && i < map->wall_count && note_look(model, map->wall_looks[i]); i++)
        model->walls[model->wall_count++] = (preview_wall){hash_wall(map, i), {i + 1}};
    model->frame_hash = hash_frame(map);
    model->has_kinds = map->kind_names.count > 0;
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
        command.wall_kind = map->wall_kinds[i];
        if (muster_apply(model->world, &command, &outcome, NULL) != MUSTER_OK ||
            !note_look(model, map->wall_looks[i]))
            return false;
        fresh[i].id = outcome.wall;
    }
    return muster_step(model->world) == MUSTER_OK; // which bakes them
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

static bool has_stale_bodies(const preview *model, const preview_body *wanted) {
    muster_type_id type;
    return model->baked_count > PREVIEW_BODIES && !preview_find(model, wanted, &type);
}

bool preview_follow(preview *model, const scenario *plan, const preview_body *wanted, bool is_hurried,
                    problem *error) {
    uint64_t frame = hash_frame(&plan->map), paint = hash_paint(plan, frame);
    bool is_in_step = model->world &&
                      (is_hurried || (frame == model->frame_hash && !has_stale_bodies(model, wanted))) &&
                      follow_walls(model, &plan->map);
    if (paint != model->painted_hash) model->outdates_picture = true;
    model->painted_hash = paint;
    if (is_hurried) return true;
    if (!is_in_step && !rebuild(model, &plan->map, error)) return false;
    model->painted_hash = paint;
    model->is_baking = true;
    model->bodies_seen = 0;
    return true;
}

// The wanted body comes first, and then each of the plan's for which there is room.
static bool next_body(preview *model, const scenario *plan, const preview_body *wanted, preview_body *body) {
    *body = *wanted;
    if (model->bodies_seen == 0) return true;
    for (; model->bodies_seen <= plan->type_names.count + 1 && model->baked_count < PREVIEW_BODIES;
         model->bodies_seen++)
        if (preview_type(plan, model->bodies_seen - 1, body)) return true;
    return false;
}

float preview_bake(preview *model, const scenario *plan, const preview_body *wanted) {
    preview_body body;
    model->is_baking = model->is_baking && next_body(model, plan, wanted, &body);
    if (!model->is_baking) return 1;
    muster_bake_def def = {.radius = body.radius, .passes = body.passes, .pass_count = body.pass_count};
    float fraction = 1;
    if (muster_bake(model->world, &def, &fraction, NULL) != MUSTER_OK) fraction = 1;
    float done = ((float)model->bodies_seen + fraction) / (float)(plan->type_names.count + 2);
    if (fraction < 1) return done;
    add_body(model, &body);
    model->bodies_seen++;
    return done;
}

void preview_stop_baking(preview *model) {
    if (model->is_baking) muster_bake_abandon(model->world);
    model->is_baking = false;
}

scenario preview_plan(const preview *model, const scenario *plan) {
    scenario seen = *plan;
    seen.map.wall_looks = model->looks;
    seen.map.wall_count = model->look_count;
    return seen;
}

typedef struct footing {
    const preview *model;
    const map_data *map;
    const preview_body *body;
    vec place;
    bool is_stranded;
} footing;

static bool body_passes(const preview_body *body, uint32_t kind) {
    for (uint32_t i = 0; i < body->pass_count; i++)
        if (body->passes[i] == kind) return true;
    return false;
}

static void note_element(void *context, muster_wall_id wall, const muster_shape *shape) {
    footing *spot = context;
    uint32_t kind = muster_inspect_wall_kind(spot->model->world, wall);
    spot->is_stranded |=
        style_is_among(style_of_kind(spot->map, kind), 1U << STYLE_LAND | 1U << STYLE_WATER) &&
        !body_passes(spot->body, kind) && shape_covers(shape, spot->place);
}

bool preview_is_apart(const preview *model, const map_data *map, const preview_body *body, vec place) {
    if (body_passes(body, MUSTER_EVERY_KIND)) return true;
    footing spot = {model, map, body, place, false};
    return model->has_kinds &&
           muster_inspect_walls(model->world, place, place, note_element, &spot) == MUSTER_OK &&
           spot.is_stranded;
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
    muster_shape outline = {MUSTER_SHAPE_POLYGON, .points = polygon->points,
                            .point_count = polygon->point_count};
    mouth->is_found |= shape_covers(&outline, vec_between(mouth->ends[0], mouth->ends[1], 0.5F));
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        vec a = polygon->points[i];
        vec b = polygon->points[(i + 1) % polygon->point_count];
        mouth->is_found |= lie_apart(mouth->ends[0], mouth->ends[1], a, b) &&
                           lie_apart(a, b, mouth->ends[0], mouth->ends[1]);
    }
}

bool preview_fits(const preview *model, const doorway *way, const preview_body *body) {
    muster_type_id type;
    int size = preview_find(model, body, &type) ? muster_inspect_type_size(model->world, type) : -1;
    bool has_kinds = body->pass_count > 0 || model->has_kinds;
    bool is_wide = way->width >= MESH_GAP_RADII * body->radius;
    // Where there are kinds, the doorway may be another type's: not there at all for this one, or shut to it.
    if (size < 0 || (!has_kinds && (is_wide || way->width < 2 * body->radius))) return is_wide;
    crossing middle = {{way->ends[0], way->ends[1]}, false};
    box reach = box_between(middle.ends[0], middle.ends[1]);
    muster_inspect_navmesh(model->world, (uint32_t)size, box_corner(reach), box_far_corner(reach),
                           note_crossing, &middle);
    return middle.is_found;
}
