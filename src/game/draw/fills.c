// Paints a shape through its mask.
#include "game/draw/fills.h"

#define PATTERN_POINTS 12.0F
#define RIM_POINTS 1.4F

static int wrap(int value, int period) {
    int rest = value % period;
    return rest < 0 ? rest + period : rest;
}

static bool is_inked(pattern marks, int x, int y, int period) {
    int thickness = greater_int(period / 12, 1);
    int shifted = x + (wrap(y, 2 * period) < period ? 0 : period); // like courses of bricks
    switch (marks) {
    case PATTERN_NONE: break;
    case PATTERN_STRIPES: return wrap(x + y, period) < period / 3;
    case PATTERN_DASHES: return wrap(y, period) < thickness && wrap(shifted, 2 * period) < 2 * period / 3;
    case PATTERN_LATTICE: return wrap(x, period / 2) < thickness || wrap(y, period / 2) < thickness;
    case PATTERN_DOTS: return wrap(y, period) < 2 * thickness && wrap(shifted, 2 * period) < 2 * thickness;
    }
    return false;
}

static int least_around(const uint8_t *covered, ptrdiff_t across, ptrdiff_t down) {
    return lesser_int(lesser_int(covered[-across], covered[across]),
                      lesser_int(covered[-down], covered[down]));
}

bool draw_filled(canvas *target, mask *scratch, const muster_shape *shape, float zoom, vec origin,
                 const fill_style *style) {
    box bounds = shape_bounds(shape);
    pixel_box area = canvas_touched(target, box_between(vec_advance(origin, box_corner(bounds), zoom),
                                                        vec_advance(origin, box_far_corner(bounds), zoom)));
    if (area.right <= area.left || area.bottom <= area.top) return true;
    int rim = round_int(RIM_POINTS * target->scale);
    if (!mask_begin(scratch, area.right - area.left + 2 * rim, area.bottom - area.top + 2 * rim))
        return false;
    mask_add(scratch, shape, zoom,
             vec_subtract((vec){(float)(area.left - rim), (float)(area.top - rim)}, origin));
    mask_finish(scratch);
    int period = round_int(PATTERN_POINTS * target->scale);
    int left = round_int(origin.x);
    int top = round_int(origin.y);
    for (int y = area.top; y < area.bottom; y++) {
        colour *row = canvas_row(target, y);
        const uint8_t *covered = scratch->covered + (ptrdiff_t)(y - area.top + rim) * scratch->width + rim;
        for (int x = area.left; x < area.right; x++, covered++) {
            if (*covered == 0) continue;
            float share = (float)*covered / UINT8_MAX;
            paint_pixel(&row[x], style->ground, share);
            if (is_inked(style->marks, x - left, y - top, period)) paint_pixel(&row[x], style->ink, share);
            int edge = *covered - least_around(covered, rim, (ptrdiff_t)rim * scratch->width);
            if (edge > 0) paint_pixel(&row[x], style->rim, (float)edge / UINT8_MAX);
        }
    }
    return true;
}
