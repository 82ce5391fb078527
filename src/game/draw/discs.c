// Discs, rings and arcs.
#include "game/draw/shapes.h"

#define DOT_RADIUS_PIXELS 0.75F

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

// Spreads the disc's area over the four nearest pixels, so that a distant crowd glides and does not flicker.
static void paint_dot(canvas *target, vec centre, float radius, colour paint) {
    int left = floor_int(centre.x - 0.5F);
    int top = floor_int(centre.y - 0.5F);
    const pixel_box *clip = &target->clip;
    if (left < clip->left || top < clip->top || left + 1 >= clip->right || top + 1 >= clip->bottom) return;
    float area = FULL_TURN / 2 * radius * radius;
    float across = centre.x - 0.5F - (float)left;
    float down = centre.y - 0.5F - (float)top;
    colour *upper = canvas_row(target, top) + left;
    colour *lower = upper + target->width;
    paint_pixel(&upper[0], paint, area * (1 - across) * (1 - down));
    paint_pixel(&upper[1], paint, area * across * (1 - down));
    paint_pixel(&lower[0], paint, area * (1 - across) * down);
    paint_pixel(&lower[1], paint, area * across * down);
}

// Full coverage ends `fade` pixels inside `reach`.
static void paint_disc(canvas *target, vec centre, float reach, float fade, colour paint) {
    pixel_box pixels = canvas_touched(target, box_around(centre, reach));
    float steepness = 1 / fade;
    float solid_squared = reach > fade ? (reach - fade) * (reach - fade) : 0;
    uint32_t weight = colour_weight(paint);
    for (int y = pixels.top; y < pixels.bottom; y++) {
        colour *row = canvas_row(target, y);
        float down = (float)y + 0.5F - centre.y;
        for (int x = pixels.left; x < pixels.right; x++) {
            float across = (float)x + 0.5F - centre.x;
            float squared = across * across + down * down;
            if (squared < solid_squared)
                row[x] = colour_blend(row[x], paint, weight);
            else if (squared < reach * reach)
                paint_pixel(&row[x], paint, (reach - sqrtf(squared)) * steepness);
        }
    }
}

void draw_disc(canvas *target, vec centre, float radius, colour paint) {
    centre = vec_scale(centre, target->scale);
    radius *= target->scale;
    if (radius <= DOT_RADIUS_PIXELS)
        paint_dot(target, centre, radius, paint);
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

static void paint_annulus(canvas *target, const annulus *ring, colour paint) {
    pixel_box pixels = canvas_touched(target, box_around(ring->centre, ring->outer + 0.5F));
    if (pixels.right <= pixels.left) return;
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
