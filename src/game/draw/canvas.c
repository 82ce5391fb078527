// The memory, clip and bulk copies of a canvas.
#include "game/draw/canvas.h"

#include <stdlib.h>
#include <string.h>

bool canvas_resize(canvas *target, int width, int height, float scale) {
    width = greater_int(width, 1);
    height = greater_int(height, 1);
    if (width != target->width || height != target->height) {
        colour *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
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

pixel_box canvas_touched(const canvas *target, box area) {
    pixel_box touched = {floor_int(area.x), floor_int(area.y), ceil_int(box_right(area)),
                         ceil_int(box_bottom(area))};
    return pixel_box_intersect(touched, target->clip);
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
    uint32_t weight = colour_weight(paint);
    if (weight == FULL_WEIGHT) {
        for (int x = left; x < right; x++) row[x] = paint;
        return;
    }
    // The ground comes in long runs of one colour, so most blends repeat the one before.
    colour under = 0;
    colour blended = colour_blend(under, paint, weight);
    for (int x = left; x < right; x++) {
        if (row[x] != under) {
            under = row[x];
            blended = colour_blend(under, paint, weight);
        }
        row[x] = blended;
    }
}
