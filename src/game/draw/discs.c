// Discs, rings and arcs.
#include "game/draw/quads.h"
#include "game/draw/shapes.h"

#define SMALL_RING_PIXELS 16.0F

// In pixels. With `is_arc`, only the part within an angle of `middle`, whose cosine and sine are `opening`.
typedef struct annulus {
    vec centre;
    float inner, outer;
    bool is_arc;
    vec middle, opening;
} annulus;

static float half_chord(float radius, float offset) {
    return radius > fabsf(offset) ? sqrtf(radius * radius - offset * offset) : 0;
}

// Full coverage ends `fade` pixels inside `reach`. It falls with the squared distance, which needs no root.
static void paint_disc(canvas *target, vec centre, float reach, float fade, colour paint) {
    pixel_box pixels = canvas_touched(target, box_around(centre, reach - 0.5F));
    float solid = greater(reach - fade, 0);
    float steepness = 1 / (reach * reach - solid * solid);
    quad_paint four = quad_paint_of(paint);
    for (int y = pixels.top; y < pixels.bottom; y++) {
        colour *row = canvas_row(target, y);
        float down = (float)y + 0.5F - centre.y;
        float room = reach * reach - down * down;
        for (int x = pixels.left; x < pixels.right; x += 4) {
            quad_float across = quad_middles(x) - centre.x;
            quad_paint_row(row, x, pixels.right, &four, (room - across * across) * steepness);
        }
    }
}

void draw_disc(canvas *target, vec centre, float radius, colour paint) {
    centre = vec_scale(centre, target->scale);
    radius *= target->scale;
    quad_paint four = quad_paint_of(paint);
    if (radius <= DOT_RADIUS_PIXELS)
        quad_paint_dot(target, centre, FULL_TURN / 2 * radius * radius, &four);
    else
        paint_disc(target, centre, radius + 0.5F, 1, paint);
}

void draw_soft_disc(canvas *target, vec centre, float radius, float softness, colour paint) {
    float scale = target->scale;
    paint_disc(target, vec_scale(centre, scale), radius * scale, greater(softness * scale, 1), paint);
}

static void paint_annulus_span(colour *row, int left, int right, float down, const annulus *ring,
                               colour paint) {
    for (int x = left; x < right; x++) {
        vec offset = {(float)x + 0.5F - ring->centre.x, down};
        float within = 1;
        if (ring->is_arc) {
            within = vec_dot(offset, ring->middle) * ring->opening.y -
                     fabsf(vec_dot(offset, vec_right(ring->middle))) * ring->opening.x + 0.5F;
            if (within <= 0) continue;
        }
        float distance = vec_length(offset);
        float coverage = saturate(ring->outer + 0.5F - distance) - saturate(ring->inner + 0.5F - distance);
        paint_pixel(&row[x], paint, coverage * lesser(within, 1));
    }
}

// As in paint_disc, distances stay squared.
static void paint_small_annulus(canvas *target, const annulus *ring, pixel_box pixels, colour paint) {
    quad_paint four = quad_paint_of(paint);
    float outer = (ring->outer + 0.5F) * (ring->outer + 0.5F);
    float inner = (ring->inner + 0.5F) * (ring->inner + 0.5F);
    float outer_steepness = 0.5F / ring->outer;
    float inner_steepness = 0.5F / ring->inner;
    for (int y = pixels.top; y < pixels.bottom; y++) {
        float down = (float)y + 0.5F - ring->centre.y;
        for (int x = pixels.left; x < pixels.right; x += 4) {
            quad_float across = quad_middles(x) - ring->centre.x;
            quad_float squared = across * across + down * down;
            quad_float coverage = quad_saturate((outer - squared) * outer_steepness) -
                                  quad_saturate((inner - squared) * inner_steepness);
            if (ring->is_arc) {
                quad_float along = across * ring->middle.x + down * ring->middle.y;
                quad_float aside = down * ring->middle.x - across * ring->middle.y;
                aside = (quad_float)((quad_int)aside & INT32_MAX);
                coverage *= quad_saturate(along * ring->opening.y - aside * ring->opening.x + 0.5F);
            }
            quad_paint_row(canvas_row(target, y), x, pixels.right, &four, coverage);
        }
    }
}

static void paint_annulus(canvas *target, const annulus *ring, colour paint) {
    pixel_box pixels = canvas_touched(target, box_around(ring->centre, ring->outer + 0.5F));
    if (pixels.right <= pixels.left) return;
    if (ring->outer < SMALL_RING_PIXELS && ring->inner > 1) {
        paint_small_annulus(target, ring, pixels, paint);
        return;
    }
    for (int y = pixels.top; y < pixels.bottom; y++) {
        float down = (float)y + 0.5F - ring->centre.y;
        float outer = half_chord(ring->outer + 0.5F, down);
        float inner = half_chord(ring->inner - 0.5F, down);
        int left = clamp_int(round_int(ring->centre.x - outer), pixels.left, pixels.right);
        int hole_left = clamp_int(round_int(ring->centre.x - inner), left, pixels.right);
        int hole_right = clamp_int(round_int(ring->centre.x + inner), hole_left, pixels.right);
        int right = clamp_int(round_int(ring->centre.x + outer), hole_right, pixels.right);
        paint_annulus_span(canvas_row(target, y), left, hole_left, down, ring, paint);
        paint_annulus_span(canvas_row(target, y), hole_right, right, down, ring, paint);
    }
}

static annulus annulus_from(const canvas *target, vec centre, float radius, float width) {
    return (annulus){.centre = vec_scale(centre, target->scale),
                     .inner = (radius - width / 2) * target->scale,
                     .outer = (radius + width / 2) * target->scale};
}

void draw_ring(canvas *target, vec centre, float radius, float width, colour paint) {
    annulus ring = annulus_from(target, centre, radius, width);
    paint_annulus(target, &ring, paint);
}

void draw_arc(canvas *target, vec centre, float radius, float width, vec middle, float share, colour paint) {
    annulus ring = annulus_from(target, centre, radius, width);
    ring.is_arc = true;
    ring.middle = middle;
    ring.opening = vec_from_angle(share * FULL_TURN / 2);
    paint_annulus(target, &ring, paint);
}
