// Paints a scenario's ground, walls, goals and units in small.
#include "game/view/thumbnail.h"

#include "files/user/map_choices.h"
#include "files/user/saved_game.h"
#include "game/draw/fills.h"
#include "game/draw/shapes.h"
#include "game/draw/theme.h"
#include "game/model/area_styles.h"
#include "game/model/blocks.h"
#include "game/model/wall_styles.h"
#include "platform/disk.h"

#include <stdlib.h>
#include <string.h>

#define MOST_BYTES (4 << 20)
#define MOST_DOTS 150U

typedef struct sketch {
    canvas *picture;
    const scenario *plan;
    mask scratch;
    float zoom; // pixels
    vec origin;
} sketch;

static colour look_colour(const map_data *map, uint32_t wall) {
    static const colour PAINTS[] = {
        [STYLE_STONE] = COLOUR_WALL_RIM,   [STYLE_WATER] = COLOUR_SHALLOWS, [STYLE_TREE] = 0xFF3C7A4EU,
        [STYLE_HOUSE] = COLOUR_ROOF,       [STYLE_LAND] = 0x304F8F4AU,      [STYLE_GATE] = COLOUR_DOOR,
        [STYLE_BARRIER] = COLOUR_WALL_CORE};
    return PAINTS[style_of_map_wall(map, wall)];
}

// Plain walls share a mask, so that a grid's cells leave no seams.
static void paint_walls(sketch *job) {
    const map_data *map = &job->plan->map;
    canvas *picture = job->picture;
    for (uint32_t i = 0; i < map->wall_count; i++)
        if (look_colour(map, i) != COLOUR_WALL_RIM &&
            !draw_filled(picture, &job->scratch, &map->walls[i], job->zoom, job->origin,
                         &(fill_style){.ground = look_colour(map, i)}))
            return;
    if (!mask_begin(&job->scratch, picture->width, picture->height)) return;
    for (uint32_t i = 0; i < map->wall_count; i++)
        if (look_colour(map, i) == COLOUR_WALL_RIM)
            mask_add(&job->scratch, &map->walls[i], job->zoom, vec_scale(job->origin, -1));
    mask_finish(&job->scratch);
    mask_paint(&job->scratch, picture, 0, 0, COLOUR_WALL_RIM);
}

static void fill(sketch *job, const muster_shape *shape, fill_style style) {
    // A thumbnail with a tint missing is still a thumbnail.
    (void)draw_filled(job->picture, &job->scratch, shape, job->zoom, job->origin, &style);
}

static vec point_of(const sketch *job, vec place) {
    return vec_scale(vec_advance(job->origin, place, job->zoom), 1 / job->picture->scale);
}

static void paint_block(sketch *job, const muster_block *block, bool has_teams) {
    if (block->count == 0) return;
    block_grid grid = block_grid_of(job->plan, block);
    box area = box_grow(grid.bounds, -grid.pitch / 2);
    colour paint = has_teams ? team_colour(block->team, 0) : group_colour(block->tag);
    if (block->count > MOST_DOTS) {
        draw_rounded(
            job->picture,
            box_grow(box_between(point_of(job, box_corner(area)), point_of(job, box_far_corner(area))), 1), 1,
            colour_fade(paint, 0.8F));
        return;
    }
    for (uint32_t i = 0; i < block->count; i++)
        draw_disc(job->picture, point_of(job, block_grid_place(&grid, i)),
                  greater(grid.type.radius * job->zoom / job->picture->scale, 1.1F), paint);
}

static void paint_plan(canvas *picture, const scenario *plan) {
    const map_data *map = &plan->map;
    vec room = {(float)picture->width, (float)picture->height};
    float zoom = lesser(room.x / map->size.x, room.y / map->size.y);
    sketch job = {picture, plan, .zoom = zoom,
                  .origin = vec_scale(vec_advance(room, map->size, -zoom), 0.5F)};
    box ground = box_between(point_of(&job, (vec){0, 0}), point_of(&job, map->size));
    pixel_box clip = canvas_clip(picture, ground);
    draw_box(picture, ground, COLOUR_GRID);
    for (uint32_t i = 0; i < map->area_count; i++)
        fill(&job, &map->areas[i].shape,
             (fill_style){.ground = colour_mix(style_of_area(map, i).ground, COLOUR_WHITE, 0.04F)});
    paint_walls(&job);
    for (uint32_t i = 0; i < map->link_count; i++)
        draw_dashes(picture, point_of(&job, map->links[i].from), point_of(&job, map->links[i].to), 1, 2,
                    COLOUR_LINK);
    for (uint32_t i = 0; i < plan->goals.step_count; i++)
        for (uint32_t j = 0; j < plan->goals.steps[i].region_count; j++)
            fill(&job, &plan->goals.steps[i].regions[j].shape,
                 (fill_style){colour_fade(COLOUR_ACCENT, 0.22F), .rim = COLOUR_ACCENT});
    bool has_teams = blocks_have_teams(plan);
    for (uint32_t i = 0; i < plan->block_count; i++) paint_block(&job, &plan->blocks[i], has_teams);
    picture->clip = clip;
    mask_free(&job.scratch);
}

void thumbnail_paint(canvas *picture, const scenario *plan) {
    draw_box(picture, canvas_bounds(picture), COLOUR_VOID);
    if (plan) paint_plan(picture, plan);
}

static void paint_file(void *context) {
    thumbnail_painter *painter = context;
    const char *path = painter->path;
    map_options options = map_choice_options(&painter->choice);
    problem ignored; // its card says what is wrong
    bool is_small = disk_look(path).size <= MOST_BYTES;
    saved_game opened = {0};
    if (is_small && saved_game_is_at(path))
        (void)saved_game_open(&opened, path, &ignored);
    else if (is_small)
        opened.plan = scenario_load_with(path, &options, &ignored);
    thumbnail_paint(&painter->picture, opened.plan);
    saved_game_close(&opened);
}

bool thumbnail_begin(thumbnail_painter *painter, const char *path, const user_store *store, vec size,
                     float scale) {
    painter->path = strdup(path);
    if (!painter->path ||
        !canvas_resize(&painter->picture, round_int(size.x * scale), round_int(size.y * scale), scale)) {
        thumbnail_end(painter, NULL);
        return false;
    }
    painter->choice = map_choice_recall(store, path);
    painter->worker = task_start(paint_file, painter);
    return true;
}

void thumbnail_end(thumbnail_painter *painter, canvas *picture) {
    task_finish(painter->worker);
    canvas_free(picture ? picture : &painter->picture);
    if (picture) *picture = painter->picture;
    map_choice_free(&painter->choice);
    free(painter->path);
    *painter = (thumbnail_painter){0};
}
