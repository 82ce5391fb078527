// Poses a silhouette's parts and paints them: first the outline of all, and then each with its lit side.
#include "game/draw/shapes.h"
#include "game/draw/theme.h"
#include "game/view/look_parts.h"

#include <string.h>

#define FINE_RADIUS_PIXELS 8.0F // a smaller figure has neither fine parts nor shading
#define LEAST_STROKE_PIXELS 1.1F
#define THIN_RADII 0.21F // as a bow is
#define SHOT_STRIKE 0.1F // above this, the load has left

enum { MOST_PIECES = 24 };

static const vec TO_LIGHT = {-0.6F, -0.8F};

// Where a figure stands, and how.
typedef struct placing {
    vec centre, heading;
    float radius;
    pose stance;
} placing;

// A figure's parts, on the screen.
typedef struct posed_figure {
    part pieces[MOST_PIECES];
    int count;
} posed_figure;

const char *look_name(look_id look) {
    return SILHOUETTES[look].name;
}

look_id look_named(const char *name) {
    for (look_id look = 0; name && look < SILHOUETTE_COUNT; look++)
        if (strcmp(name, SILHOUETTES[look].name) == 0) return look;
    return LOOK_NONE;
}

look_id look_of_type(const char *name, const muster_type_def *type, const combat_def *combat) {
    const weapon_def *weapon = &combat->weapon;
    const float arm_in_radii = 4;
    look_id named = look_named(name);
    if (named || weapon->damage <= 0) return named;
    if (type->layer > 0) return LOOK_FLYER;
    if (weapon->splash > 0) return LOOK_CATAPULT;
    if (weapon->missile_speed > 0 || weapon->reach > arm_in_radii * type->radius) return LOOK_ARCHERS;
    if (weapon->charge > 0) return LOOK_RIDERS;
    return weapon->brace > 0 || weapon->reach > type->radius ? LOOK_SPEARS : LOOK_SWORDS;
}

bool look_is_building(look_id look) {
    return SILHOUETTES[look].parts[0].moves_with == LIMB_BASE;
}

static float travel_of(limb moved, pose stance, float side) {
    switch (moved) {
    case LIMB_WEAPON: return stance.strike;
    case LIMB_SHIELD: return stance.is_shielded;
    case LIMB_LEG: return stance.stride * side;
    case LIMB_WING: return stance.stride;
    default: return 0;
    }
}

static vec turned(vec point, vec heading) {
    return vec_advance(vec_scale(heading, point.x), vec_right(heading), point.y);
}

// `side` is 1, or -1 for the twin.
static part place_part(const part *source, const motion *move, const placing *at, float side) {
    float travel = travel_of(source->moves_with, at->stance, side);
    vec turn = move->radians != 0 ? vec_from_angle(move->radians * travel) : (vec){1, 0};
    vec ahead = vec_scale(source->moves_with == LIMB_BASE ? (vec){1, 0} : at->heading, at->radius);
    part piece = *source;
    piece.width *= at->radius;
    for (int i = 0; i < piece.count; i++) {
        vec arm = vec_subtract(source->points[i], move->pivot);
        arm = (vec){arm.x * (1 + move->stretch.x * travel), arm.y * (1 + move->stretch.y * travel)};
        vec point = vec_advance(vec_add(move->pivot, turned(arm, turn)), move->shift, travel);
        piece.points[i] = vec_add(at->centre, turned((vec){point.x, point.y * side}, ahead));
    }
    return piece;
}

static void pose_figure(posed_figure *figure, look_id look, const placing *at, bool is_fine) {
    const silhouette *drawing = &SILHOUETTES[look];
    unsigned left_out = (is_fine ? 0U : PART_FINE) | (at->stance.strike > SHOT_STRIKE ? PART_LOAD : 0U);
    figure->count = 0;
    for (const part *source = drawing->parts; source < drawing->parts + drawing->count; source++) {
        if (source->flags & left_out || figure->count + 2 > MOST_PIECES) continue;
        const motion *move = &drawing->limbs[source->moves_with];
        figure->pieces[figure->count++] = place_part(source, move, at, 1);
        if (source->flags & PART_TWIN) figure->pieces[figure->count++] = place_part(source, move, at, -1);
    }
}

static void paint_piece(canvas *target, const part *piece, float growth, vec shift, colour paint) {
    vec points[MOST_PART_POINTS] = {0};
    for (int i = 0; i < piece->count; i++) points[i] = vec_add(piece->points[i], shift);
    float least = piece->flags & PART_FINE ? 0 : LEAST_STROKE_PIXELS / target->scale;
    float width = greater(piece->width, least) + 2 * growth;
    if (piece->count == 1)
        draw_disc(target, points[0], width / 2, paint);
    else if (piece->count == 2)
        draw_stroke(target, points[0], points[1], width, paint);
    else
        draw_grown_convex(target, points, piece->count, growth, paint);
}

static colour colour_of(ink paint, colour team) {
    static const colour MATERIALS[INK_COUNT] = {
        [INK_STEEL] = 0xFFDCE5F0U,   [INK_IRON] = 0xFF7C8A9EU, [INK_WOOD] = 0xFFB98A58U,
        [INK_LEATHER] = 0xFF6B4A32U, [INK_BONE] = 0xFFF1E8D2U, [INK_STONE] = 0xFF9AA6B6U,
        [INK_GOLD] = 0xFFF0CB7AU,    [INK_BLACK] = 0xFF20242EU};
    switch (paint) {
    case INK_TEAM: return team | COLOUR_BLACK;
    case INK_TEAM_DARK: return colour_mix(team, COLOUR_SHADOW, 0.3F);
    case INK_TEAM_LIGHT: return colour_mix(team, COLOUR_WHITE, 0.25F);
    default: return MATERIALS[paint];
    }
}

// A darker rim, which is wider away from the light, parts it from what lies below.
static void paint_shaded(canvas *target, const part *piece, float radius, colour paint) {
    float rim = piece->count > 2 ? radius * 0.035F : lesser(piece->width * 0.1F, radius * 0.06F);
    paint_piece(target, piece, rim * 0.5F, (vec){0, 0}, colour_mix(paint, COLOUR_SHADOW, 0.45F));
    paint_piece(target, piece, -rim, vec_scale(TO_LIGHT, rim * 0.8F), paint);
    if (piece->count == 1 && (piece->paint == INK_STEEL || piece->paint == INK_IRON))
        paint_piece(target, piece, -piece->width * 0.36F, vec_scale(TO_LIGHT, piece->width * 0.2F),
                    colour_fade(COLOUR_WHITE, 0.55F));
}

// That of a selected figure is white, but not round its weapons, or a small one would be all white.
static void paint_outline(canvas *target, const posed_figure *figure, float radius, bool is_chosen) {
    const part *end = figure->pieces + figure->count;
    float width = clamp(radius * 0.08F, 0.7F, 2);
    for (const part *piece = figure->pieces; piece < end; piece++)
        if (!(piece->flags & PART_FINE)) paint_piece(target, piece, width, (vec){0, 0}, COLOUR_SHADOW);
    for (const part *piece = figure->pieces; is_chosen && piece < end; piece++) {
        bool is_thin = piece->count == 2 && piece->width < THIN_RADII * radius;
        if (!(piece->flags & PART_FINE) && piece->moves_with != LIMB_WEAPON && !is_thin)
            paint_piece(target, piece, width * 1.2F, (vec){0, 0}, COLOUR_WHITE);
    }
}

void draw_posed_look(canvas *target, look_id look, vec centre, float radius, vec heading, colour team,
                     pose stance) {
    float opacity = (float)colour_weight(team) / FULL_WEIGHT;
    bool is_fine = radius * target->scale >= FINE_RADIUS_PIXELS && opacity == 1;
    posed_figure figure;
    pose_figure(&figure, look, &(placing){centre, heading, radius, stance}, is_fine);
    const part *end = figure.pieces + figure.count;
    if (opacity == 1) paint_outline(target, &figure, radius, stance.is_chosen);
    // In a small figure, steel and wood would drown the team's colour.
    float dye = is_fine ? 0 : clamp(1 - radius * target->scale / FINE_RADIUS_PIXELS, 0.25F, 0.65F);
    for (const part *piece = figure.pieces; piece < end; piece++) {
        colour paint = colour_mix(colour_of(piece->paint, team), team, dye);
        if (stance.is_flashing) paint = colour_mix(paint, COLOUR_WHITE, 0.6F);
        if (is_fine)
            paint_shaded(target, piece, radius, paint);
        else
            paint_piece(target, piece, 0, (vec){0, 0}, colour_fade(paint, opacity));
    }
}

void draw_look(canvas *target, look_id look, vec centre, float radius, vec heading, colour team) {
    draw_posed_look(target, look, centre, radius, heading, team, (pose){0});
}

void draw_look_shadow(canvas *target, look_id look, vec centre, float radius, vec heading, pose stance) {
    posed_figure figure;
    pose_figure(&figure, look, &(placing){centre, heading, radius, stance}, false);
    for (int i = 0; i < figure.count; i++)
        paint_piece(target, &figure.pieces[i], 0, (vec){0, 0}, colour_fade(COLOUR_SHADOW, 0.35F));
}

void draw_portrait(canvas *target, look_id look, box area, colour team) {
    const vec heading = {0.7071F, -0.7071F}; // a long weapon has most room along the diagonal
    posed_figure figure;
    pose_figure(&figure, look, &(placing){.heading = heading, .radius = 1}, true);
    box bounds = {0};
    for (const part *piece = figure.pieces; piece < figure.pieces + figure.count; piece++)
        for (int i = 0; i < piece->count; i++)
            bounds = box_union(bounds, box_around(piece->points[i], piece->width / 2));
    float radius = lesser((area.width - 2) / bounds.width, (area.height - 2) / bounds.height);
    if (radius > 0)
        draw_look(target, look, vec_advance(box_centre(area), box_centre(bounds), -radius), radius, heading,
                  team);
}
