// The sandbox's brush: a click stamps a company, and a drag fills a rectangle. Either faces the enemy.
#include "game/session/armies.h"
#include "game/tools/pointing.h"
#include "game/view/outfits.h"

#define LEAST_DRAG_POINTS 12.0F
#define GAP_BETWEEN_BODIES 6.0F
#define FRONT_TO_DEPTH 3.0F // of a stamped company
#define FACING_POINTS 26.0F

enum { MOST_IN_A_STROKE = 5000, MOST_GHOSTS = 600 };

const uint32_t BRUSH_COUNTS[BRUSH_SIZES] = {1, 4, 12, 48, 200};

// Towards the nearest enemy, or else the middle of the map.
static vec facing_at(const tool_state *tools, vec place) {
    const muster_world *world = runs_world(tools->runs);
    muster_filter enemies = {MUSTER_TEAMS_OTHERS, .team = tools->brush.team};
    muster_unit_info enemy;
    bool has_enemy =
        muster_unit_read(world, muster_nearest_unit(world, place, INFINITY, &enemies), &enemy) == MUSTER_OK;
    vec way = vec_subtract(has_enemy ? enemy.position : vec_scale(tools->runs->plan->map.size, 0.5F), place);
    return vec_length(way) > 0 ? vec_direction(way) : (vec){1, 0};
}

// Its long side is its front.
static uint32_t stamp_columns(uint32_t count, vec facing) {
    uint32_t depth = (uint32_t)greater_int(round_int(sqrtf((float)count / FRONT_TO_DEPTH)), 1);
    return fabsf(facing.x) > fabsf(facing.y) ? depth : (count + depth - 1) / depth;
}

// Its count is 0 if there is no type to paint.
static muster_block block_of(const tool_state *tools, vec pressed, vec released, float *radius) {
    muster_block block = {armies_type(runs_play(tools->runs), tools->brush.row), .team = tools->brush.team};
    muster_type_def type;
    if (!block.type.serial || muster_type_read(runs_world(tools->runs), block.type, &type) != MUSTER_OK)
        return block;
    *radius = type.radius;
    block.spacing = 2 * type.radius + GAP_BETWEEN_BODIES;
    box area =
        box_between(runs_nearest_on_map(tools->runs, pressed), runs_nearest_on_map(tools->runs, released));
    block.at = box_centre(area);
    vec facing = facing_at(tools, block.at);
    block.heading = roundf(vec_degrees(facing));
    if (vec_distance(pressed, released) * tools->viewport->lens.now.zoom < LEAST_DRAG_POINTS) {
        block.count = BRUSH_COUNTS[tools->brush.size];
        block.columns = stamp_columns(block.count, facing);
        return block;
    }
    block.columns = (uint32_t)clamp(roundf(area.width / block.spacing), 1, MOST_IN_A_STROKE);
    uint32_t most_rows = MOST_IN_A_STROKE / block.columns;
    block.count = block.columns * (uint32_t)clamp(roundf(area.height / block.spacing), 1, (float)most_rows);
    return block;
}

static void release(tool_state *tools, vec pressed, vec released) {
    float radius = 0;
    tools->brush.due = block_of(tools, pressed, released, &radius);
    tools->spawn_is_due = tools->brush.due.count > 0;
}

static float prepare(tool_state *tools) {
    for (int side = 0; side < tools->runs->side_count; side++) {
        float fraction = 1;
        problem ignored; // the spawn itself is then refused, and says why
        if (session_prepare_type(tools->runs->sides[side].play,
                                 &(muster_bake_def){.type = tools->brush.due.type}, &fraction, &ignored) &&
            fraction < 1)
            return ((float)side + fraction) / (float)tools->runs->side_count;
    }
    return 1;
}

static void carry_out(tool_state *tools) {
    armies_paint(tools->runs, tools->brush.due);
}

static void draw_ghosts(const scene *view, const muster_block *block, box area, float radius, colour paint) {
    look_id look = outfit_of(view, block->type).look;
    vec heading = vec_from_angle(block->heading / 360 * FULL_TURN);
    for (uint32_t i = 0; i < block->count && block->count <= MOST_GHOSTS; i++) {
        uint32_t row = i / block->columns;
        vec cell = {(float)(i % block->columns) + 0.5F, (float)row + 0.5F};
        draw_look(view->target, look, vec_advance(box_corner(area), cell, block->spacing * scene_zoom(view)),
                  radius * scene_zoom(view), heading, colour_fade(paint, 0.55F));
    }
    vec tail = box_nearest(box_grow(area, 4),
                           vec_advance(box_centre(area), heading, (area.width + area.height) / 2));
    draw_arrow(view->target, tail, vec_advance(tail, heading, FACING_POINTS), 2.5F, paint);
}

static void draw(const tool_state *tools, const scene *view) {
    bool is_held = tools->input->mouse.held == DRAG_TOOL;
    if (!is_held && !viewport_points_at_map(tools->viewport)) return;
    vec place = viewport_pointer_place(tools->viewport);
    float radius = 0;
    muster_block block = block_of(tools, is_held ? tools->input->mouse.pressed_place : place, place, &radius);
    if (block.count == 0) return;
    uint32_t rows = (block.count + block.columns - 1) / block.columns;
    float pitch = block.spacing * scene_zoom(view);
    box area = box_centred(box_around(scene_point(view, block.at), 0), (float)block.columns * pitch,
                           (float)rows * pitch);
    colour paint = team_colour(block.team, 0);
    draw_rounded(view->target, area, 3, colour_fade(paint, 0.1F));
    draw_rounded_outline(view->target, area, 3, 1, colour_fade(paint, 0.6F));
    draw_ghosts(view, &block, area, radius, paint);
    double cost = (double)session_type_traits(view->play, block.type)->cost * block.count;
    labels_add(view->tags, view->faces, area, paint,
               phrase_of("%s × %s  ·  cost %s", phrase_count(block.count).text,
                         session_type_name_of(view->play, block.type), phrase_count((uint64_t)cost).text)
                   .text);
}

const tool PAINT_TOOL = {.hint = "Click for a company, or drag a rectangle. Right-click stops.",
                         .release = release,
                         .right_release = tool_put_away,
                         .prepare = prepare,
                         .carry_out = carry_out,
                         .draw = draw};
