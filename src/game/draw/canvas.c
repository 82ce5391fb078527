// The memory, clip and bulk copies of a canvas.
#include "game/draw/canvas.h"
#include "game/draw/quads.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_PIXELS 3 // painting goes four at a time, and may begin on the last

bool canvas_resize(canvas *target, int width, int height, float scale) {
    width = greater_int(width, 1);
    height = greater_int(height, 1);
    if (width != target->width || height != target->height) {
        colour *pixels = calloc((size_t)width * (size_t)height + SPARE_PIXELS, sizeof *pixels);
        if (!pixels) return false;
        free(target->pixels);
        target->pixels = pixels;
    }
    *target = (canvas){target->pixels, width, height, scale, {0, 0, width, height}};
    return true;
}

void canvas_free(canvas *target) {
    free(target->pixels);
    *target = (canvas){0};
}

box canvas_bounds(const canvas *target) {
    return (box){0, 0, (float)target->width / target->scale, (float)target->height / target->scale};
}

pixel_box canvas_snap(const canvas *target, box area) {
    float scale = target->scale;
    return (pixel_box){round_int(area.x * scale), round_int(area.y * scale),
                       round_int(box_right(area) * scale), round_int(box_bottom(area) * scale)};
}

box canvas_points(const canvas *target, pixel_box pixels) {
    float scale = target->scale;
    return (box){(float)pixels.left / scale, (float)pixels.top / scale,
                 (float)(pixels.right - pixels.left) / scale, (float)(pixels.bottom - pixels.top) / scale};
}

pixel_box canvas_clip(canvas *target, box area) {
    pixel_box before = target->clip;
    target->clip = pixel_box_intersect(before, canvas_snap(target, area));
    return before;
}

void canvas_copy(canvas *target, const canvas *source, int left, int top) {
    pixel_box area =
        pixel_box_intersect(target->clip, (pixel_box){left, top, left + source->width, top + source->height});
    if (area.right <= area.left) return;
    for (int y = area.top; y < area.bottom; y++)
        memcpy(canvas_row(target, y) + area.left, canvas_row(source, y - top) + (area.left - left),
               (size_t)(area.right - area.left) * sizeof(colour));
}

void canvas_scroll(canvas *target, int right, int down) {
    int columns = target->width - abs(right);
    int rows = target->height - abs(down);
    if (columns <= 0) return;
    for (int i = 0; i < rows; i++) {
        // Rows go in the order that reads each before it is overwritten.
        int y = down > 0 ? target->height - 1 - i : i;
        memmove(canvas_row(target, y) + greater_int(right, 0),
                canvas_row(target, y - down) + greater_int(-right, 0), (size_t)columns * sizeof(colour));
    }
}

void paint_span(colour *row, int left, int right, colour paint) {
    if (colour_weight(paint) == FULL_WEIGHT) {
        const colour run[] = {paint, paint, paint, paint};
        for (; left + 4 <= right; left += 4) memcpy(row + left, run, sizeof run);
        for (; left < right; left++) row[left] = paint;
        return;
    }
    quad_paint four = quad_paint_of(paint);
    for (int x = left; x < right; x += 4) quad_paint_row(row, x, right, &four, (quad_float){1, 1, 1, 1});
}
