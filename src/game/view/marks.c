// The shapes of bodies, state rings and flags.
#include "game/view/marks.h"

#include "game/draw/theme.h"

#define LEAST_RADIUS_FOR_HEADING 3.6F
#define SYMBOL_RADIUS 5.5F
#define FLAG_HEIGHT 21.0F
#define FLAG_WIDTH 13.0F

void draw_body(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline) {
    float inner = radius - clamp(radius * 0.14F, 0.8F, 3);
    draw_disc(target, centre, radius, outline);
    if (radius < LEAST_RADIUS_FOR_HEADING) {
        draw_disc(target, centre, inner, paint);
        return;
    }
    const vec to_light = {-0.6F, -0.8F};
    draw_disc(target, centre, inner, colour_mix(paint, COLOUR_SHADOW, 0.28F));
    draw_disc(target, vec_advance(centre, to_light, inner * 0.13F), inner * 0.87F, paint);
    vec tip = vec_advance(centre, heading, inner * 0.68F);
    vec tail = vec_advance(centre, heading, inner * 0.12F);
    vec wing = vec_scale(vec_right(heading), inner * 0.46F);
    colour ink = colour_mix(paint, COLOUR_SHADOW, 0.8F);
    float width = greater(inner * 0.26F, 1.1F);
    draw_stroke(target, tip, vec_add(tail, wing), width, ink);
    draw_stroke(target, tip, vec_subtract(tail, wing), width, ink);
}

// A plate that is the same on both sides. Its right half is given from the front, in radii ahead and to the
// right.
typedef struct plate {
    int count;
    vec half[MAX_CONVEX_POINTS / 2];
} plate;

static void draw_plate(canvas *target, vec centre, vec ahead, const plate *shape, colour paint) {
    vec points[MAX_CONVEX_POINTS];
    for (int i = 0; i < shape->count; i++) {
        vec spine = vec_advance(centre, ahead, shape->half[i].x);
        points[i] = vec_advance(spine, vec_right(ahead), shape->half[i].y);
        points[2 * shape->count - 1 - i] = vec_advance(spine, vec_right(ahead), -shape->half[i].y);
    }
    draw_convex(target, points, 2 * shape->count, paint);
}

void draw_hull(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline) {
    static const plate EDGE = {4, {{0.95F, 0.3F}, {0.68F, 0.73F}, {-0.68F, 0.73F}, {-0.87F, 0.48F}}};
    static const plate TRACKS = {2, {{0.6F, 0.62F}, {-0.65F, 0.62F}}};
    static const plate DECK = {3, {{0.84F, 0.24F}, {0.58F, 0.44F}, {-0.76F, 0.44F}}};
    static const plate SCREEN = {2, {{0.58F, 0.22F}, {0.32F, 0.34F}}};
    static const plate LOAD = {2, {{0.1F, 0.3F}, {-0.62F, 0.3F}}};
    vec ahead = vec_scale(heading, radius);
    draw_plate(target, centre, ahead, &EDGE, outline);
    draw_plate(target, centre, ahead, &TRACKS, colour_mix(paint, COLOUR_SHADOW, 0.55F));
    draw_plate(target, centre, ahead, &DECK, paint);
    if (radius < LEAST_RADIUS_FOR_HEADING) return;
    draw_plate(target, centre, ahead, &SCREEN, colour_mix(paint, COLOUR_SHADOW, 0.8F));
    draw_plate(target, centre, ahead, &LOAD, colour_mix(paint, COLOUR_WHITE, 0.3F));
}

void draw_boat(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline) {
    static const plate EDGE = {4, {{1, 0.03F}, {0.45F, 0.52F}, {-0.3F, 0.62F}, {-0.9F, 0.42F}}};
    static const plate DECK = {4, {{0.86F, 0.01F}, {0.4F, 0.42F}, {-0.3F, 0.52F}, {-0.8F, 0.34F}}};
    static const plate WELL = {3, {{0.5F, 0.06F}, {0.15F, 0.28F}, {-0.62F, 0.22F}}};
    static const plate SAIL = {3, {{0.26F, 0.2F}, {0.08F, 0.72F}, {-0.04F, 0.72F}}};
    vec ahead = vec_scale(heading, radius);
    draw_plate(target, centre, ahead, &EDGE, outline);
    draw_plate(target, centre, ahead, &DECK, paint);
    if (radius < LEAST_RADIUS_FOR_HEADING) return;
    draw_plate(target, centre, ahead, &WELL, colour_mix(paint, COLOUR_SHADOW, 0.5F));
    draw_plate(target, centre, ahead, &SAIL, colour_mix(paint, COLOUR_WHITE, 0.8F));
}

// The left wing and then the right, which meet along the spine.
static void draw_dart(canvas *target, vec centre, vec ahead, colour left, colour right) {
    vec nose = vec_add(centre, ahead), tail = vec_advance(centre, ahead, -0.35F);
    vec back = vec_advance(centre, ahead, -0.62F);
    draw_triangle(target, nose, vec_advance(back, vec_right(ahead), -0.85F), tail, left);
    draw_triangle(target, nose, vec_advance(back, vec_right(ahead), 0.85F), tail, right);
}

void draw_wings_shadow(canvas *target, vec centre, float radius, vec heading, colour paint) {
    draw_dart(target, centre, vec_scale(heading, radius), paint, paint);
}

static void draw_wings(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline) {
    draw_dart(target, centre, vec_scale(heading, radius + clamp(radius * 0.2F, 1.2F, 4)), outline, outline);
    draw_dart(target, centre, vec_scale(heading, radius * 0.92F), colour_mix(paint, COLOUR_WHITE, 0.35F),
              colour_mix(paint, COLOUR_SHADOW, 0.12F));
}

void draw_spectre(canvas *target, vec centre, float radius, vec heading, colour paint, colour outline) {
    colour edge = outline == COLOUR_SHADOW ? paint : outline;
    draw_disc(target, centre, radius, colour_fade(paint, 0.3F));
    draw_ring(target, centre, radius - 0.6F, 1.1F, colour_fade(edge, 0.75F));
    if (radius < LEAST_RADIUS_FOR_HEADING) return;
    vec tip = vec_advance(centre, heading, radius * 0.55F),
        tail = vec_advance(centre, heading, radius * 0.1F);
    vec wing = vec_scale(vec_right(heading), radius * 0.38F);
    draw_line(target, tip, vec_add(tail, wing), 1.3F, colour_fade(paint, 0.85F));
    draw_line(target, tip, vec_subtract(tail, wing), 1.3F, colour_fade(paint, 0.85F));
}

figure_painter *figure_of(const muster_type_def *type, bool is_boat) {
    if (type->layer > 0) return draw_wings;
    return is_boat ? draw_boat : type->turn_rate > 0 ? draw_hull : draw_body;
}

// `first` is the direction of one corner, in turns.
static void draw_regular(canvas *target, vec centre, float reach, int corners, float first, float width,
                         colour paint) {
    vec from = vec_advance(centre, vec_from_angle(first * FULL_TURN), reach);
    for (int i = 1; i <= corners; i++) {
        vec to = vec_advance(centre, vec_from_angle((first + (float)i / (float)corners) * FULL_TURN), reach);
        draw_stroke(target, from, to, width, paint);
        from = to;
    }
}

static void draw_broken_ring(canvas *target, vec centre, float radius, int pieces, float width,
                             colour paint) {
    const float filled_share = 0.58F;
    for (int i = 0; i < pieces; i++)
        draw_arc(target, centre, radius, width, vec_from_angle(FULL_TURN * (float)i / (float)pieces),
                 filled_share / (float)pieces, paint);
}

void draw_state_ring(canvas *target, vec centre, float radius, vec heading, muster_state state) {
    const int planning_dots = 8;
    colour paint = state_colour(state);
    float width = clamp(radius * 0.13F, 1.25F, 3.5F);
    vec slash = {radius * 0.7F, radius * 0.7F};
    switch (state) {
    case MUSTER_HOLDING: draw_regular(target, centre, radius * 1.3F, 4, 0.125F, width, paint); break;
    case MUSTER_WAITING: draw_regular(target, centre, radius * 1.3F, 4, 0, width, paint); break;
    case MUSTER_STALLED: draw_regular(target, centre, radius * 1.45F, 3, -0.25F, width, paint); break;
    case MUSTER_MOVING: draw_arc(target, centre, radius, width, heading, 0.3F, paint); break;
    case MUSTER_QUEUED: draw_broken_ring(target, centre, radius, 2, width, paint); break;
    case MUSTER_YIELDING: draw_broken_ring(target, centre, radius, 5, width, paint); break;
    case MUSTER_ARRIVED: draw_ring(target, centre, radius, width, paint); break;
    case MUSTER_PLANNING:
        for (int i = 0; i < planning_dots; i++)
            draw_disc(
                target,
                vec_advance(centre, vec_from_angle(FULL_TURN * (float)i / (float)planning_dots), radius),
                width * 0.8F, paint);
        break;
    case MUSTER_JUMPING:
        draw_ring(target, centre, radius - width * 0.5F, width * 0.7F, paint);
        draw_ring(target, centre, radius + width * 1.2F, width * 0.7F, paint);
        break;
    case MUSTER_BLOCKED:
        draw_ring(target, centre, radius, width, paint);
        draw_stroke(target, vec_subtract(centre, slash), vec_add(centre, slash), width, paint);
        break;
    case MUSTER_IDLE:
    case MUSTER_STATE_COUNT: break;
    }
}

void draw_state_symbol(canvas *target, vec centre, muster_state state) {
    draw_disc(target, centre, SYMBOL_RADIUS * 0.42F, state_colour(state));
    draw_state_ring(target, centre, SYMBOL_RADIUS, (vec){1, 0}, state);
}

box draw_flag(canvas *target, vec foot, colour paint) {
    vec top = {foot.x, foot.y - FLAG_HEIGHT};
    draw_soft_disc(target, foot, 6, 4, colour_fade(COLOUR_SHADOW, 0.7F));
    draw_stroke(target, foot, top, 3.5F, colour_fade(COLOUR_SHADOW, 0.6F));
    draw_triangle(target, top, (vec){top.x + FLAG_WIDTH, top.y + 5}, (vec){top.x, top.y + 10}, paint);
    draw_stroke(target, foot, top, 1.6F, COLOUR_TEXT);
    draw_disc(target, foot, 2.4F, COLOUR_TEXT);
    return (box){foot.x - FLAG_WIDTH / 2, top.y, FLAG_WIDTH * 1.5F, FLAG_HEIGHT + 2};
}

void draw_anchor(canvas *target, vec centre, vec heading, float size, bool is_hollow) {
    vec tail = vec_advance(centre, heading, -0.7F * size);
    const vec points[] = {
        vec_advance(centre, heading, size), vec_advance(tail, vec_right(heading), 0.7F * size),
        vec_advance(centre, heading, -0.25F * size), vec_advance(tail, vec_right(heading), -0.7F * size)};
    for (int i = 0; i < COUNT_OF(points); i++)
        draw_stroke(target, points[i], points[(i + 1) % COUNT_OF(points)], 4, COLOUR_SHADOW);
    if (!is_hollow) {
        draw_triangle(target, points[0], points[1], points[2], COLOUR_ANCHOR);
        draw_triangle(target, points[0], points[3], points[2],
                      colour_mix(COLOUR_ANCHOR, COLOUR_SHADOW, 0.25F));
    }
    for (int i = 0; i < COUNT_OF(points); i++)
        draw_stroke(target, points[i], points[(i + 1) % COUNT_OF(points)], 1.3F, COLOUR_ANCHOR);
}

// Three triangles that overlap, and so leave no seams.
static void draw_star(canvas *target, vec centre, float radius, colour paint) {
    const float waist = 0.382F;
    for (int i = 0; i < 3; i++) {
        float turn = (float)i / 5 - 0.25F;
        draw_triangle(target, vec_advance(centre, vec_from_angle(turn * FULL_TURN), radius),
                      vec_advance(centre, vec_from_angle((turn + 0.4F) * FULL_TURN), radius),
                      vec_advance(centre, vec_from_angle((turn + 0.7F) * FULL_TURN), radius * waist), paint);
    }
}

void draw_stars(canvas *target, box area, uint32_t earned) {
    float pitch = area.width / 3;
    for (uint32_t i = 0; i < 3; i++)
        draw_star(target, box_centre(cut_left(&area, pitch)), pitch * 0.48F,
                  i < earned ? COLOUR_ACCENT : COLOUR_WALL_CORE);
}
