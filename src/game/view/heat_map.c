// The congestion heat map, smoothed between its grid's points.
#include "game/view/overlays.h"

#define HALF_HOT_SECONDS 2.5F
#define MOST_OPACITY 0.8F
#define SHADES 128

colour heat_colour(float level) {
    return level < 0.5F ? colour_mix(COLOUR_HEAT_LOW, COLOUR_HEAT_MIDDLE, 2 * level)
                        : colour_mix(COLOUR_HEAT_MIDDLE, COLOUR_HEAT_HIGH, 2 * level - 1);
}

// Blurred with its neighbours, so that single bodies do not show as diamonds.
static float level_at(const heat *map, int column, int row) {
    float seconds = 0;
    for (int down = -1; down <= 1; down++) {
        const float *line =
            &map->lost_seconds[(ptrdiff_t)clamp_int(row + down, 0, map->rows - 1) * map->columns];
        float across = line[greater_int(column - 1, 0)] + 2 * line[column] +
                       line[lesser_int(column + 1, map->columns - 1)];
        seconds += across * (down == 0 ? 2.0F : 1.0F) / 16;
    }
    return seconds / (seconds + HALF_HOT_SECONDS);
}

// `left` and `right` hold the levels at the top and the bottom of the cell's two sides.
static void paint_cell(canvas *target, box area, const float *left, const float *right,
                       const colour *shades) {
    pixel_box whole = canvas_snap(target, area);
    pixel_box pixels = pixel_box_intersect(whole, target->clip);
    if (pixels.right <= pixels.left) return;
    for (int y = pixels.top; y < pixels.bottom; y++) {
        float down = (float)(y - whole.top) / (float)(whole.bottom - whole.top);
        float start = left[0] + (left[1] - left[0]) * down;
        float step = (right[0] + (right[1] - right[0]) * down - start) / (float)(whole.right - whole.left);
        colour *row = canvas_row(target, y);
        for (int x = pixels.left; x < pixels.right; x++) {
            colour shade =
                shades[clamp_int((int)((start + step * (float)(x - whole.left)) * SHADES), 0, SHADES - 1)];
            row[x] = colour_blend(row[x], shade, colour_weight(shade));
        }
    }
}

void draw_heat(const scene *view) {
    colour shades[SHADES];
    for (int i = 0; i < SHADES; i++) {
        float level = (float)i / (SHADES - 1);
        shades[i] = colour_fade(heat_colour(level), MOST_OPACITY * saturate(level * 3));
    }
    const heat *map = &view->past->congestion;
    box seen = camera_box_to_world(view->lens, view->lens->view);
    int first_column = clamp_int(floor_int(seen.x / map->cell), 0, map->columns - 1);
    int end_column = lesser_int(ceil_int(box_right(seen) / map->cell), map->columns - 1);
    int end_row = lesser_int(ceil_int(box_bottom(seen) / map->cell), map->rows - 1);
    for (int row = greater_int(floor_int(seen.y / map->cell), 0); row < end_row; row++) {
        float left[2] = {level_at(map, first_column, row), level_at(map, first_column, row + 1)};
        for (int column = first_column; column < end_column; column++) {
            float right[2] = {level_at(map, column + 1, row), level_at(map, column + 1, row + 1)};
            box cell = {(float)column * map->cell, (float)row * map->cell, map->cell, map->cell};
            if (left[0] + left[1] + right[0] + right[1] > 1.0F / SHADES)
                paint_cell(view->target, camera_box_to_screen(view->lens, cell), left, right, shades);
            left[0] = right[0];
            left[1] = right[1];
        }
    }
}
