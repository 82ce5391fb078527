// Draws who owns each point, and how far a flag has come.
#include "game/view/points.h"

#include "game/view/marks.h"
#include "play/skirmish_setup.h"

#define TOKEN_RADIUS 11.0F
#define CAMP_RADIUS 46.0F
#define TURN 6.2831853F

enum { BLINK_TICKS = 20 };

colour side_colour(const skirmish *game, uint32_t side) {
    return side == SKIRMISH_NOBODY ? COLOUR_MUTED : team_colour(skirmish_terms(game)->sides[side].team, 0);
}

// Clockwise from the top, in the leader's colour.
static void draw_progress(canvas *target, const skirmish *game, const point_info *point, vec centre,
                          float radius, float width) {
    if (point->progress <= 0) return;
    float angle = TURN * (point->progress / 2 - 0.25F);
    colour paint = side_colour(game, point->leader);
    if (point->progress >= 1)
        draw_ring(target, centre, radius, width, paint);
    else
        draw_arc(target, centre, radius, width, (vec){cosf(angle), sinf(angle)}, point->progress, paint);
}

static bool blinks(const session *play, const point_info *point) {
    return point_is_disputed(point) && muster_tick(session_world(play)) / BLINK_TICKS % 2 == 0;
}

// The first character, which may take several bytes.
static phrase initial_of(const char *name) {
    int length = name[0] ? 1 : 0;
    while (((unsigned char)name[length] & 0xC0U) == 0x80U) length++;
    return phrase_of("%.*s", length, name);
}

void draw_point_token(canvas *target, fonts *faces, const session *play, uint32_t point, vec centre,
                      float radius) {
    const skirmish *game = session_skirmish(play);
    point_info known = session_known_point(play, point);
    bool is_owned = known.owner != SKIRMISH_NOBODY;
    colour paint = side_colour(game, known.owner);
    draw_disc(target, centre, radius, is_owned ? colour_mix(COLOUR_PANEL, paint, 0.45F) : COLOUR_PANEL);
    draw_ring(target, centre, radius - 1, 1.5F, blinks(play, &known) ? COLOUR_ACCENT : COLOUR_FAINT);
    if (!blinks(play, &known)) draw_progress(target, game, &known, centre, radius - 1, 2);
    if (radius < text_line_height(TEXT_SMALL_BOLD) / 2) return;
    draw_text(target, faces, box_around(centre, 2 * radius), TEXT_SMALL_BOLD, ALIGN_CENTRE,
              is_owned ? COLOUR_WHITE : COLOUR_MUTED,
              initial_of(session_scenario(play)->skirmish.point_names[point]).text);
}

// Where a side's companies come in.
static void draw_camp(const scene *view, const skirmish *game, uint32_t side) {
    vec centre = scene_point(view, skirmish_terms(game)->sides[side].start);
    float half = CAMP_RADIUS * scene_zoom(view);
    colour paint = side_colour(game, side);
    if (!scene_shows(view, centre, half)) return;
    draw_rounded(view->target, box_around(centre, half), half / 3, colour_fade(paint, 0.1F));
    draw_rounded_outline(view->target, box_around(centre, half), half / 3, 1.5F, colour_fade(paint, 0.5F));
    vec top = vec_add(centre, (vec){0, -0.5F * half}), foot = vec_add(centre, (vec){0, 0.45F * half});
    draw_triangle(view->target, top, vec_add(foot, (vec){-0.6F * half, 0}),
                  vec_add(foot, (vec){0.6F * half, 0}), colour_fade(paint, 0.5F));
    draw_triangle(view->target, centre, vec_add(foot, (vec){-0.2F * half, 0}),
                  vec_add(foot, (vec){0.2F * half, 0}), colour_fade(COLOUR_VOID, 0.8F));
}

void draw_point_grounds(const scene *view) {
    const skirmish *game = session_skirmish(view->play);
    if (!game) return;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) draw_camp(view, game, side);
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++) {
        point_info point = session_known_point(view->play, i);
        vec centre = scene_point(view, point.at);
        float radius = point.radius * scene_zoom(view), width = clamp(radius / 16, 2.5F, 5);
        if (!scene_shows(view, centre, radius + width)) continue;
        colour paint = side_colour(game, point.owner);
        draw_disc(view->target, centre, radius,
                  colour_fade(paint, point.owner == SKIRMISH_NOBODY ? 0.06F : 0.12F));
        draw_ring(view->target, centre, radius, 1.5F, colour_fade(COLOUR_MUTED, 0.55F));
        draw_progress(view->target, game, &point, centre, radius, point.progress < 1 ? width : width / 2);
        draw_point_token(view->target, view->faces, view->play, i, centre,
                         clamp(radius / 3, 5, TOKEN_RADIUS));
    }
}

static const char *doings_at(const point_info *point) {
    if (point->present[0] > 0 && point->present[1] > 0) return "  ·  contested";
    if (point->present[0] > 0 && point->owner != 0) return "  ·  taking";
    return point->present[1] > 0 && point->owner == 0 ? "  ·  losing" : "";
}

static bool shows_rally(const skirmish *game) {
    return !skirmish_terms(game)->sides[0].computer;
}

void draw_point_names(const scene *view) {
    const skirmish *game = session_skirmish(view->play);
    if (!game) return;
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++) {
        point_info point = session_known_point(view->play, i);
        vec centre = scene_point(view, point.at);
        if (!scene_shows(view, centre, 0)) continue;
        labels_add(
            view->tags, view->faces, box_around(centre, point.radius * scene_zoom(view)),
            point_is_disputed(&point) ? COLOUR_ACCENT : side_colour(game, point.owner),
            phrase_of("%s%s", session_scenario(view->play)->skirmish.point_names[i], doings_at(&point)).text);
    }
    if (shows_rally(game))
        draw_flag(view->target, scene_point(view, skirmish_side(game, 0).rally), COLOUR_ACCENT);
}

void draw_points_in_small(const scene *view, vec corner, float zoom) {
    const skirmish *game = session_skirmish(view->play);
    if (!game) return;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        draw_rounded_outline(
            view->target, box_around(vec_advance(corner, skirmish_terms(game)->sides[side].start, zoom), 4),
            2, 1, side_colour(game, side));
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++)
        draw_point_token(view->target, view->faces, view->play, i,
                         vec_advance(corner, skirmish_terms(game)->points[i].at, zoom), 5.5F);
    if (shows_rally(game))
        draw_disc(view->target, vec_advance(corner, skirmish_side(game, 0).rally, zoom), 2, COLOUR_ACCENT);
}
