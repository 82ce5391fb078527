// Shades all walls from one mask, so that touching walls are one mass with one edge and one shadow.
#include "game/view/terrain.h"

#include "game/draw/theme.h"
#include "game/view/scenery.h"
#include "muster_inspect.h"

#include <stdlib.h>

#define RIM_POINTS 64.0F // the map's edge is a wall, which fades into the dark over this distance
#define SHADOW_WIDTH 8.0F
#define LEAST_SHADOW_POINTS 3.0F
#define MOST_SHADOW_POINTS 9.0F
#define EDGE_WIDTH 2.2F
#define MOST_EDGE_POINTS 3.0F
#define SHADOW_STRENGTH 190U // out of FULL_WEIGHT
#define LAND_STRENGTH 30U    // likewise
#define GRID_STEP 50.0F
#define LEAST_GRID_POINTS 20.0F
#define MAJOR_GRID_EVERY 4
#define BAND_ROWS 256 // bounds the mask's memory on a large screen

// In pixels.
typedef struct lighting {
    int shadow, edge;
    int margin; // how far away a wall can change a pixel
    float grid_step;
} lighting;

static lighting lighting_for(const terrain *ground) {
    float scale = ground->layer.scale;
    lighting light = {.shadow = round_int(clamp(SHADOW_WIDTH * ground->zoom, LEAST_SHADOW_POINTS * scale,
                                                MOST_SHADOW_POINTS * scale)),
                      .edge = round_int(clamp(EDGE_WIDTH * ground->zoom, 1, MOST_EDGE_POINTS * scale)),
                      .grid_step = (ground->map->cell > 0 ? ground->map->cell : GRID_STEP) * ground->zoom};
    light.margin = 3 * light.shadow + light.edge;
    while (light.grid_step < LEAST_GRID_POINTS * scale) light.grid_step *= 2;
    return light;
}

static float rim_width(const terrain *ground) {
    return RIM_POINTS * ground->layer.scale / ground->zoom;
}

static void add_rim(terrain *ground, vec size, vec corner) {
    float rim = 2 * rim_width(ground); // so that its outer edge is never seen
    const box sides[] = {{-rim, -rim, size.x + 2 * rim, rim},
                         {-rim, size.y, size.x + 2 * rim, rim},
                         {-rim, 0, rim, size.y},
                         {size.x, 0, rim, size.y}};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        muster_shape side = {.at = box_corner(sides[i]), .size = {sides[i].width, sides[i].height}};
        mask_add(&ground->walls, &side, ground->zoom, corner);
    }
}

typedef struct stencil {
    mask *shapes;
    float zoom;
    vec corner;
    const map_data *map;
    const muster_world *world;
    uint32_t styles;
} stencil;

static void add_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    const stencil *job = context;
    if (style_is_among(style_of_wall(job->map, job->world, wall), job->styles))
        mask_add(job->shapes, shape, job->zoom, job->corner);
}

bool mask_add_walls(mask *shapes, const map_data *map, const muster_world *world, uint32_t styles, float zoom,
                    vec corner) {
    stencil job = {shapes, zoom, corner, map, world, styles};
    vec far = vec_add(corner, (vec){(float)shapes->width, (float)shapes->height});
    return muster_inspect_walls(world, vec_scale(corner, 1 / zoom), vec_scale(far, 1 / zoom), add_wall,
                                &job) == MUSTER_OK;
}

static bool rasterise(terrain *ground, pixel_box area, const lighting *light, uint32_t styles) {
    int width = area.right - area.left + 2 * light->margin;
    int height = area.bottom - area.top + 2 * light->margin;
    if (!mask_begin(&ground->walls, width, height)) return false;
    vec corner = {(float)(ground->left + area.left - light->margin),
                  (float)(ground->top + area.top - light->margin)};
    if (!mask_add_walls(&ground->walls, ground->map, ground->world, styles, ground->zoom, corner))
        return false;
    if (styles == STYLES_SOLID) add_rim(ground, ground->map->size, corner);
    mask_finish(&ground->walls);
    mask_blur(&ground->walls, light->shadow);
    return true;
}

// Where the map and `beyond` world units around it are in the layer.
static pixel_box map_pixels(const terrain *ground, float beyond) {
    int before = ceil_int(beyond * ground->zoom);
    return (pixel_box){-before - ground->left, -before - ground->top,
                       ceil_int((ground->map->size.x + beyond) * ground->zoom) - ground->left,
                       ceil_int((ground->map->size.y + beyond) * ground->zoom) - ground->top};
}

static void fill(canvas *layer, pixel_box area, colour paint) {
    for (int y = area.top; y < area.bottom; y++)
        paint_span(canvas_row(layer, y), area.left, area.right, paint);
}

static void paint_grid(terrain *ground, pixel_box area, float step, colour paint) {
    for (int i = floor_int((float)(ground->left + area.left) / step);; i++) {
        int x = round_int((float)i * step) - ground->left;
        if (x >= area.right) break;
        if (x >= area.left) fill(&ground->layer, (pixel_box){x, area.top, x + 1, area.bottom}, paint);
    }
    for (int i = floor_int((float)(ground->top + area.top) / step);; i++) {
        int y = round_int((float)i * step) - ground->top;
        if (y >= area.bottom) break;
        if (y >= area.top) fill(&ground->layer, (pixel_box){area.left, y, area.right, y + 1}, paint);
    }
}

// The light comes from the top left: an edge is lit where there is less wall towards it.
static colour wall_colour(const mask *walls, ptrdiff_t at, int edge) {
    const uint8_t *covered = walls->covered + at;
    ptrdiff_t up = (ptrdiff_t)edge * walls->width;
    uint32_t depth = (uint32_t)greater_int(0, 2 * walls->blurred[at] - UINT8_MAX);
    colour paint = colour_blend(COLOUR_WALL_RIM, COLOUR_WALL_CORE, depth);
    int dark = greater_int(UINT8_MAX - covered[up], (UINT8_MAX - covered[edge]) / 2);
    int lit = greater_int(UINT8_MAX - covered[-up], (UINT8_MAX - covered[-edge]) / 2);
    if (dark > 0) paint = colour_blend(paint, COLOUR_WALL_DARK, (uint32_t)dark);
    if (lit > 0) paint = colour_blend(paint, COLOUR_WALL_LIT, (uint32_t)(lit - lit * dark / (2 * UINT8_MAX)));
    return paint;
}

static void paint_walls(terrain *ground, pixel_box area, const lighting *light) {
    const mask *walls = &ground->walls;
    ptrdiff_t to_caster = -(ptrdiff_t)light->shadow * walls->width - light->shadow / 2;
    for (int y = area.top; y < area.bottom; y++) {
        colour *row = canvas_row(&ground->layer, y);
        ptrdiff_t start =
            (ptrdiff_t)(y - area.top + light->margin) * walls->width + light->margin - area.left;
        for (int x = area.left; x < area.right; x++) {
            uint32_t covered = walls->covered[start + x];
            uint32_t shadow = walls->blurred[start + x + to_caster];
            if (shadow > 0 && covered < UINT8_MAX)
                row[x] = colour_blend(row[x], COLOUR_SHADOW, shadow * SHADOW_STRENGTH / FULL_WEIGHT);
            if (covered > 0)
                row[x] =
                    colour_blend(row[x], wall_colour(walls, start + x, light->edge), weight_of_byte(covered));
        }
    }
}

// Water lies flat, and deepens away from its shore.
static void paint_water(terrain *ground, pixel_box area, const lighting *light) {
    const mask *water = &ground->walls;
    for (int y = area.top; y < area.bottom; y++) {
        colour *row = canvas_row(&ground->layer, y);
        ptrdiff_t start =
            (ptrdiff_t)(y - area.top + light->margin) * water->width + light->margin - area.left;
        for (int x = area.left; x < area.right; x++) {
            if (!water->covered[start + x]) continue;
            uint32_t depth = (uint32_t)greater_int(0, 2 * water->blurred[start + x] - UINT8_MAX);
            row[x] = colour_blend(row[x], colour_blend(COLOUR_SHALLOWS, COLOUR_DEEP_WATER, depth),
                                  weight_of_byte(water->covered[start + x]));
        }
    }
}

// Land is only a tint, so that the grid and the areas show through. It is brighter along its shore.
static void paint_land(terrain *ground, pixel_box area, const lighting *light) {
    const mask *land = &ground->walls;
    for (int y = area.top; y < area.bottom; y++) {
        colour *row = canvas_row(&ground->layer, y);
        ptrdiff_t start = (ptrdiff_t)(y - area.top + light->margin) * land->width + light->margin - area.left;
        for (int x = area.left; x < area.right; x++) {
            uint32_t weight = LAND_STRENGTH + (UINT8_MAX - land->blurred[start + x]) / 3U;
            if (land->covered[start + x])
                row[x] = colour_blend(row[x], COLOUR_MEADOW, weight * land->covered[start + x] / UINT8_MAX);
        }
    }
}

static void fade_span(colour *row, int left, int right, int y, pixel_box floor, float rim) {
    float down = (float)greater_int(greater_int(floor.top - y, y + 1 - floor.bottom), 0);
    for (int x = left; x < right; x++) {
        float across = (float)greater_int(greater_int(floor.left - x, x + 1 - floor.right), 0);
        float light = 1 - saturate(vec_length((vec){across, down}) / rim);
        row[x] = colour_mix(COLOUR_VOID, row[x], light * light);
    }
}

static void fade_rim(terrain *ground, pixel_box area, pixel_box floor) {
    float rim = RIM_POINTS * ground->layer.scale;
    for (int y = area.top; y < area.bottom; y++) {
        bool crosses_floor = y >= floor.top && y < floor.bottom;
        int gap_left = crosses_floor ? clamp_int(floor.left, area.left, area.right) : area.right;
        int gap_right = clamp_int(floor.right, gap_left, area.right);
        fade_span(canvas_row(&ground->layer, y), area.left, gap_left, y, floor, rim);
        fade_span(canvas_row(&ground->layer, y), gap_right, area.right, y, floor, rim);
    }
}

static bool paint_area(terrain *ground, pixel_box area) {
    lighting light = lighting_for(ground);
    fill(&ground->layer, area, COLOUR_VOID);
    pixel_box floor = pixel_box_intersect(area, map_pixels(ground, 0));
    fill(&ground->layer, floor, COLOUR_GROUND);
    paint_grid(ground, floor, light.grid_step, COLOUR_GRID);
    paint_grid(ground, floor, light.grid_step * MAJOR_GRID_EVERY, COLOUR_GRID_MAJOR);
    bool has_floor = floor.left < floor.right && floor.top < floor.bottom;
    if (has_floor && !scenery_paint_areas(ground, floor)) return false;
    uint32_t styles = styles_of_map(ground->map);
    pixel_box walled = pixel_box_intersect(area, map_pixels(ground, rim_width(ground)));
    for (int top = walled.top; top < walled.bottom && walled.left < walled.right; top += BAND_ROWS) {
        pixel_box band = {walled.left, top, walled.right, lesser_int(top + BAND_ROWS, walled.bottom)};
        if (style_is_among(STYLE_LAND, styles)) {
            if (!rasterise(ground, band, &light, 1U << STYLE_LAND)) return false;
            paint_land(ground, band, &light);
        }
        if (style_is_among(STYLE_WATER, styles)) {
            if (!rasterise(ground, band, &light, 1U << STYLE_WATER)) return false;
            paint_water(ground, band, &light);
        }
        if (!rasterise(ground, band, &light, STYLES_SOLID)) return false;
        paint_walls(ground, band, &light);
        fade_rim(ground, band, map_pixels(ground, 0));
    }
    return !has_floor || scenery_paint_roofs(ground, floor);
}

static bool repaint(terrain *ground, box changed) {
    int margin = lighting_for(ground).margin;
    pixel_box area = {floor_int(changed.x * ground->zoom) - ground->left - margin,
                      floor_int(changed.y * ground->zoom) - ground->top - margin,
                      ceil_int(box_right(changed) * ground->zoom) - ground->left + margin,
                      ceil_int(box_bottom(changed) * ground->zoom) - ground->top + margin};
    area = pixel_box_intersect(area, (pixel_box){0, 0, ground->layer.width, ground->layer.height});
    return area.left >= area.right || area.top >= area.bottom || paint_area(ground, area);
}

// A pan paints only the strips that it uncovers.
static bool move_layer(terrain *ground, float zoom, int left, int top) {
    int width = ground->layer.width;
    int height = ground->layer.height;
    int right = ground->left - left;
    int down = ground->top - top;
    bool can_scroll = zoom == ground->zoom && abs(right) < width && abs(down) < height;
    ground->zoom = zoom;
    ground->left = left;
    ground->top = top;
    if (!can_scroll) return paint_area(ground, (pixel_box){0, 0, width, height});
    if (right == 0 && down == 0) return true;
    canvas_scroll(&ground->layer, right, down);
    pixel_box columns =
        right > 0 ? (pixel_box){0, 0, right, height} : (pixel_box){width + right, 0, width, height};
    pixel_box rows = down > 0 ? (pixel_box){0, 0, width, down} : (pixel_box){0, height + down, width, height};
    return paint_area(ground, columns) && paint_area(ground, rows);
}

bool terrain_draw(terrain *ground, canvas *target, const scenario *plan, const muster_world *world,
                  const camera *lens) {
    const map_data *map = &plan->map;
    ground->plan = plan;
    ground->map = map;
    ground->world = world;
    pixel_box view = canvas_snap(target, lens->view);
    int width = view.right - view.left;
    int height = view.bottom - view.top;
    if (width != ground->layer.width || height != ground->layer.height ||
        target->scale != ground->layer.scale) {
        ground->zoom = 0;
        if (!canvas_resize(&ground->layer, width, height, target->scale)) return false;
    }
    vec origin = vec_scale(lens->now.origin, target->scale);
    box changed;
    float zoom = lens->now.zoom * target->scale;
    if (!wall_watch_poll(&ground->changes, world, box_between((vec){0, 0}, map->size), &changed) ||
        (changed.width > 0 && zoom == ground->zoom && !repaint(ground, changed)) ||
        !move_layer(ground, zoom, view.left - round_int(origin.x), view.top - round_int(origin.y))) {
        ground->zoom = 0;
        return false;
    }
    canvas_copy(target, &ground->layer, view.left, view.top);
    return true;
}

void terrain_free(terrain *ground) {
    canvas_free(&ground->layer);
    mask_free(&ground->walls);
    wall_watch_free(&ground->changes);
    *ground = (terrain){0};
}
