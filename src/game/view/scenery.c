// Paints slow ground, trees, roofs and gates.
#include "game/view/scenery.h"

#include "game/draw/fills.h"
#include "game/draw/theme.h"
#include "game/model/area_styles.h"
#include "muster_inspect.h"

static bool paint_shape(terrain *ground, const muster_shape *shape, const fill_style *style) {
    return draw_filled(&ground->layer, &ground->walls, shape, ground->zoom,
                       (vec){(float)-ground->left, (float)-ground->top}, style);
}

// Opaque and in order, since the last of several areas is the one that counts.
bool scenery_paint_areas(terrain *ground, pixel_box floor) {
    ground->layer.clip = floor;
    for (uint32_t i = 0; i < ground->map->area_count; i++) {
        fill_style style = style_of_area(ground->map, i);
        if (!paint_shape(ground, &ground->map->areas[i].shape, &style)) return false;
    }
    return true;
}

typedef struct roofing {
    terrain *ground;
    bool has_memory;
} roofing;

static bool is_upright_box(const muster_shape *shape) {
    if (shape->kind != MUSTER_SHAPE_POLYGON || shape->point_count != 4) return false;
    for (int i = 0; i < 4; i++) {
        vec side = vec_subtract(shape->points[(i + 1) % 4], shape->points[i]);
        if (side.x != 0 && side.y != 0) return false;
    }
    return true;
}

// Four slopes up to a ridge along the longer side, lit like the walls.
static bool paint_slopes(terrain *ground, box eaves) {
    box ridge = box_grow(eaves, -lesser(eaves.width, eaves.height) / 2);
    const colour shades[] = {colour_fade(COLOUR_WHITE, 0.16F), colour_fade(COLOUR_SHADOW, 0.24F),
                             colour_fade(COLOUR_SHADOW, 0.38F), colour_fade(COLOUR_WHITE, 0.04F)};
    for (int side = 0; side < COUNT_OF(shades); side++) {
        const vec points[] = {box_nth_corner(eaves, side), box_nth_corner(eaves, side + 1),
                              box_nth_corner(ridge, side + 1), box_nth_corner(ridge, side)};
        muster_shape slope = {.kind = MUSTER_SHAPE_POLYGON, .points = points, .point_count = 4};
        if (!paint_shape(ground, &slope, &(fill_style){.ground = shades[side]})) return false;
    }
    return true;
}

static bool paint_crown(terrain *ground, const muster_shape *shape) {
    muster_shape top = {MUSTER_SHAPE_CIRCLE, vec_advance(shape->at, (vec){-1, -1}, 0.18F * shape->radius),
                        .radius = 0.6F * shape->radius};
    return paint_shape(ground, shape,
                       &(fill_style){COLOUR_FOLIAGE, .rim = colour_fade(COLOUR_FOLIAGE_LIT, 0.6F)}) &&
           (shape->kind != MUSTER_SHAPE_CIRCLE ||
            paint_shape(ground, &top, &(fill_style){.ground = colour_fade(COLOUR_FOLIAGE_LIT, 0.3F)}));
}

// Low enough to see the ground, and whoever passes, through it.
static bool paint_openwork(terrain *ground, const muster_shape *shape, wall_style style, colour paint) {
    fill_style gate = {colour_fade(colour_mix(paint, COLOUR_SHADOW, 0.75F), 0.7F), colour_fade(paint, 0.6F),
                       paint, PATTERN_LATTICE};
    fill_style barrier = {colour_fade(paint, 0.16F), colour_fade(paint, 0.22F), colour_fade(paint, 0.7F),
                          PATTERN_STRIPES};
    return paint_shape(ground, shape, style == STYLE_GATE ? &gate : &barrier);
}

static void paint_roof(void *context, muster_wall_id wall, const muster_shape *shape) {
    roofing *job = context;
    terrain *ground = job->ground;
    wall_style style = style_of_wall(ground->map, ground->world, wall);
    if (style == STYLE_TREE) job->has_memory &= paint_crown(ground, shape);
    if (style_is_among(style, STYLES_OPENWORK))
        job->has_memory &= paint_openwork(
            ground, shape, style, kind_colour(ground->plan, muster_inspect_wall_kind(ground->world, wall)));
    if (!style_is_among(style, STYLES_ROOFED)) return;
    bool is_old = style == STYLE_HOUSE;
    const fill_style roof = {is_old ? COLOUR_OLD_ROOF : COLOUR_ROOF, colour_fade(COLOUR_SHADOW, 0.16F),
                             colour_fade(COLOUR_BUILDING, is_old ? 0.4F : 1), PATTERN_DASHES};
    job->has_memory &= paint_shape(job->ground, shape, &roof) &&
                       (!is_upright_box(shape) || paint_slopes(job->ground, shape_bounds(shape)));
}

bool scenery_paint_roofs(terrain *ground, pixel_box floor) {
    if (ground->changes.newest <= ground->map->wall_count &&
        !(styles_of_map(ground->map) & (1U << STYLE_TREE | STYLES_ROOFED | STYLES_OPENWORK)))
        return true;
    ground->layer.clip = floor;
    vec low = {(float)(ground->left + floor.left), (float)(ground->top + floor.top)};
    vec high = {(float)(ground->left + floor.right), (float)(ground->top + floor.bottom)};
    roofing job = {ground, true};
    return muster_inspect_walls(ground->world, vec_scale(low, 1 / ground->zoom),
                                vec_scale(high, 1 / ground->zoom), paint_roof, &job) == MUSTER_OK &&
           job.has_memory;
}
