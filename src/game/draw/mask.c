// Rasterises shapes by signed area, so the cost of a shape is its outline and not its inside.
#include "game/draw/mask.h"

#include <stdlib.h>
#include <string.h>

#define ROW_SLACK 2 // an edge on the right border writes this far past it
#define LEAST_CIRCLE_SIDES 8
#define CIRCLE_SIDES_PER_ROOT_PIXEL 7.0F // keeps each side within a tenth of a pixel of the circle
#define BLUR_COLUMNS 64
#define FIXED_POINT_BITS 16

bool mask_begin(mask *shapes, int width, int height) {
    size_t pixels = (size_t)(width + ROW_SLACK) * (size_t)height + BLUR_COLUMNS;
    if (pixels > shapes->capacity) {
        mask_free(shapes);
        shapes->changes = calloc(pixels, sizeof(float));
        shapes->covered = calloc(pixels, 1);
        shapes->blurred = calloc(pixels, 1);
        shapes->scratch = calloc(pixels, 1);
        if (!shapes->changes || !shapes->covered || !shapes->blurred || !shapes->scratch) return false;
        shapes->capacity = pixels;
    }
    memset(shapes->changes, 0, pixels * sizeof(float));
    shapes->width = width;
    shapes->height = height;
    return true;
}

void mask_free(mask *shapes) {
    free(shapes->changes);
    free(shapes->covered);
    free(shapes->blurred);
    free(shapes->scratch);
    *shapes = (mask){0};
}

// Adds a piece of an edge that stays within one pixel's column, with its middle at `x`.
static void add_in_column(float *row, float x, float rise) {
    int column = (int)x;
    float share = x - (float)column;
    row[column] += rise * (1 - share);
    row[column + 1] += rise * share;
}

// Adds a piece of an edge that stays within one row. What lies left of the mask covers the whole row.
static void add_in_row(float *row, float width, float left, float right, float rise) {
    const float upright = 1e-3F;
    if (right - left < upright || right <= 0 || left >= width) {
        add_in_column(row, clamp(left, 0, width), rise);
        return;
    }
    float rise_per_pixel = rise / (right - left);
    if (left < 0) row[0] -= left * rise_per_pixel;
    left = greater(left, 0);
    right = lesser(right, width);
    for (int column = (int)left; (float)column < right; column++) {
        float start = greater(left, (float)column);
        float end = lesser(right, (float)column + 1);
        add_in_column(row, (start + end) / 2, (end - start) * rise_per_pixel);
    }
}

// With `winding` 1, an edge that runs up the screen has the inside on its right.
static void add_edge(mask *shapes, vec from, vec to, float winding) {
    if (from.y == to.y) return;
    float sign = from.y > to.y ? winding : -winding;
    vec upper = from.y < to.y ? from : to;
    vec lower = from.y < to.y ? to : from;
    float slope = (lower.x - upper.x) / (lower.y - upper.y);
    int bottom = lesser_int(ceil_int(lower.y), shapes->height);
    for (int y = greater_int(floor_int(upper.y), 0); y < bottom; y++) {
        float start = greater((float)y, upper.y);
        float end = lesser((float)y + 1, lower.y);
        float enters = upper.x + (start - upper.y) * slope;
        float leaves = upper.x + (end - upper.y) * slope;
        add_in_row(shapes->changes + (size_t)y * (size_t)(shapes->width + ROW_SLACK), (float)shapes->width,
                   lesser(enters, leaves), greater(enters, leaves), (end - start) * sign);
    }
}

static vec placed(vec point, float zoom, vec corner) {
    return vec_subtract(vec_scale(point, zoom), corner);
}

static void add_circle(mask *shapes, vec centre, float radius) {
    int sides = LEAST_CIRCLE_SIDES + (int)(sqrtf(radius) * CIRCLE_SIDES_PER_ROOT_PIXEL);
    vec from = {centre.x + radius, centre.y};
    for (int i = 1; i <= sides; i++) {
        vec to = vec_advance(centre, vec_from_angle(FULL_TURN * (float)(i % sides) / (float)sides), radius);
        add_edge(shapes, from, to, 1);
        from = to;
    }
}

static void add_polygon(mask *shapes, const vec *points, uint32_t count, float zoom, vec corner) {
    double twice_area = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        twice_area +=
            (double)points[before].x * (double)points[i].y - (double)points[i].x * (double)points[before].y;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        add_edge(shapes, placed(points[before], zoom, corner), placed(points[i], zoom, corner),
                 twice_area > 0 ? 1 : -1);
}

void mask_add(mask *shapes, const muster_shape *shape, float zoom, vec corner) {
    vec low = placed(shape->at, zoom, corner);
    vec high = placed(vec_add(shape->at, shape->size), zoom, corner);
    switch (shape->kind) {
    case MUSTER_SHAPE_RECT:
        add_edge(shapes, (vec){low.x, high.y}, low, 1);
        add_edge(shapes, (vec){high.x, low.y}, high, 1);
        break;
    case MUSTER_SHAPE_CIRCLE: add_circle(shapes, low, shape->radius * zoom); break;
    case MUSTER_SHAPE_POLYGON: add_polygon(shapes, shape->points, shape->point_count, zoom, corner); break;
    }
}

void mask_finish(mask *shapes) {
    int width = shapes->width;
    for (int y = 0; y < shapes->height; y++) {
        const float *changes = shapes->changes + (size_t)y * (size_t)(width + ROW_SLACK);
        uint8_t *covered = shapes->covered + (size_t)y * (size_t)width;
        float sum = 0;
        uint8_t coverage = 0;
        for (int x = 0; x < width; x++) {
            if (changes[x] != 0) {
                sum += changes[x];
                coverage = (uint8_t)(saturate(sum) * UINT8_MAX + 0.5F);
            }
            covered[x] = coverage;
        }
    }
}

static void blur_rows(const mask *shapes, const uint8_t *source, uint8_t *result, int radius) {
    int width = shapes->width;
    uint32_t share = (1U << FIXED_POINT_BITS) / (uint32_t)(2 * radius + 1);
    for (int y = 0; y < shapes->height; y++, source += width, result += width) {
        uint32_t sum = 0;
        for (int x = 0; x < 2 * radius; x++) sum += source[x];
        for (int x = radius; x < width - radius; x++) {
            sum += source[x + radius];
            result[x] = (uint8_t)(sum * share >> FIXED_POINT_BITS);
            sum -= source[x - radius];
        }
    }
}

// A fixed count and no aliasing let the compiler use vector instructions.
static void slide_columns(uint16_t *restrict sums, const uint8_t *restrict entering,
                          const uint8_t *restrict leaving, uint8_t *restrict result, uint16_t share) {
    for (int x = 0; x < BLUR_COLUMNS; x++) {
        uint16_t sum = (uint16_t)(sums[x] + entering[x]);
        result[x] = (uint8_t)((uint32_t)sum * share >> FIXED_POINT_BITS);
        sums[x] = (uint16_t)(sum - leaving[x]);
    }
}

// The last block of columns runs on into the next row, so blocks go from right to left and the first mends
// it.
static void blur_columns(const mask *shapes, const uint8_t *source, uint8_t *result, int radius) {
    size_t width = (size_t)shapes->width;
    size_t reach = (size_t)radius * width;
    uint16_t share = (uint16_t)((1U << FIXED_POINT_BITS) / (uint32_t)(2 * radius + 1));
    for (int left = (shapes->width - 1) / BLUR_COLUMNS * BLUR_COLUMNS; left >= 0; left -= BLUR_COLUMNS) {
        uint16_t sums[BLUR_COLUMNS] = {0};
        for (int y = 0; y < 2 * radius; y++)
            for (int x = 0; x < BLUR_COLUMNS; x++)
                sums[x] = (uint16_t)(sums[x] + source[(size_t)y * width + (size_t)(left + x)]);
        for (int y = radius; y < shapes->height - radius; y++) {
            size_t at = (size_t)y * width + (size_t)left;
            slide_columns(sums, source + at + reach, source + at - reach, result + at, share);
        }
    }
}

void mask_blur(mask *shapes, int radius) {
    if (radius < 1 || 2 * radius >= lesser_int(shapes->width, shapes->height)) return;
    // Two box blurs make a tent, which is smooth enough for a shadow.
    blur_rows(shapes, shapes->covered, shapes->scratch, radius);
    blur_columns(shapes, shapes->scratch, shapes->blurred, radius);
    blur_rows(shapes, shapes->blurred, shapes->scratch, radius);
    blur_columns(shapes, shapes->scratch, shapes->blurred, radius);
}

void mask_paint(const mask *shapes, canvas *target, int left, int top, colour paint) {
    pixel_box area =
        pixel_box_intersect((pixel_box){left, top, left + shapes->width, top + shapes->height}, target->clip);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            uint8_t covered = shapes->covered[(y - top) * shapes->width + x - left];
            if (covered) paint_pixel(&canvas_row(target, y)[x], paint, (float)covered / UINT8_MAX);
        }
}
