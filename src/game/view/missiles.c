// Arrows and stones on their arcs, with their shadows on the ground, and the splashes of stones.
#include "game/view/fighters.h"

#define ARROW_RISE 0.13F // the top of the arc, as a share of the way
#define STONE_RISE 0.26F
#define ARROW_LENGTH 13.0F // in the world
#define STONE_RADIUS 4.5F
#define LEAST_ARROW_POINTS 4.0F
#define FLETCHED_ARROW_POINTS 11.0F
#define SPLASH_SECONDS 0.7F
#define SPLASH_CLODS 10
#define STONE_WAKE 5

// On the screen.
typedef struct flight {
    vec from, to;
    float rise, progress;
} flight;

static float height_at(float progress) {
    return 4 * progress * (1 - progress);
}

static vec point_at(const flight *arc, float progress) {
    vec point = vec_between(arc->from, arc->to, progress);
    return (vec){point.x, point.y - arc->rise * height_at(progress)};
}

static void draw_flying_arrow(const scene *view, const flight *arc, colour team) {
    const float moment = 0.01F;
    canvas *target = view->target;
    float length = greater(ARROW_LENGTH * scene_zoom(view), LEAST_ARROW_POINTS),
          width = greater(length * 0.07F, 0.9F);
    vec tip = point_at(arc, arc->progress), ground = vec_between(arc->from, arc->to, arc->progress);
    vec way = vec_direction(vec_subtract(tip, point_at(arc, arc->progress - moment)));
    vec tail = vec_advance(tip, way, -length);
    if (length > LEAST_ARROW_POINTS)
        draw_line(target, ground,
                  vec_advance(ground, vec_direction(vec_subtract(arc->from, arc->to)), length), width * 1.3F,
                  colour_fade(COLOUR_SHADOW, 0.55F));
    draw_line(target, vec_advance(tail, way, -length * lesser(arc->progress * 6, 1.2F)), tail, width,
              colour_fade(team, 0.3F));
    draw_line(target, tail, tip, width, COLOUR_SPARK);
    if (length < FLETCHED_ARROW_POINTS) return;
    vec neck = vec_advance(tip, way, -length * 0.16F), barb = vec_scale(vec_right(way), width * 1.5F);
    draw_triangle(target, vec_advance(tip, way, length * 0.1F), vec_add(neck, barb), vec_subtract(neck, barb),
                  COLOUR_WHITE);
    draw_stroke(target, tail, vec_advance(tail, way, length * 0.16F), width * 2.3F, team);
}

static void draw_flying_stone(const scene *view, const flight *arc, colour team) {
    const float wake_step = 0.018F;
    canvas *target = view->target;
    float size = greater(STONE_RADIUS * scene_zoom(view), 2),
          radius = size * (1 + 0.45F * height_at(arc->progress));
    vec point = point_at(arc, arc->progress);
    draw_soft_disc(target, vec_between(arc->from, arc->to, arc->progress), radius * 1.3F, radius,
                   colour_fade(COLOUR_SHADOW, 0.65F));
    for (int i = 1; i <= STONE_WAKE; i++) {
        float left = 1 - (float)i / (STONE_WAKE + 1);
        draw_disc(target, point_at(arc, greater(arc->progress - wake_step * (float)i, 0)),
                  radius * left * 0.8F, colour_fade(team, 0.35F * left));
    }
    draw_disc(target, point, radius + 0.8F, COLOUR_SHADOW);
    draw_disc(target, point, radius, COLOUR_WALL_LIT);
    draw_disc(target, vec_advance(point, (vec){-0.2F, -0.25F}, radius), radius * 0.6F, COLOUR_TEXT);
}

// The ring goes out as far as the harm does.
static void draw_splash(const scene *view, const missile *landed) {
    float progress = scene_age(view, landed->landing_tick) / SPLASH_SECONDS, left = 1 - progress;
    float reach = battle_type(view->fight, landed->type)->weapon.splash * scene_zoom(view);
    vec point = scene_point(view, landed->to);
    if (left <= 0 || !scene_shows(view, point, 2 * reach) || !scene_sees_place(view, landed->to)) return;
    float spread = reach * (1 - 0.75F * left * left * left);
    draw_soft_disc(view->target, point, spread * 1.15F, spread * 0.7F, colour_fade(COLOUR_DUST, 0.6F * left));
    draw_soft_disc(view->target, point, spread * 0.7F, spread * 0.6F,
                   colour_fade(COLOUR_SPARK, 1 - 4 * progress));
    draw_ring(view->target, point, spread, greater(reach * 0.08F * left, 1),
              colour_fade(COLOUR_SPARK, 0.8F * left * left));
    for (uint32_t i = 0; i < SPLASH_CLODS; i++) {
        float chance = scatter(landed->launch_tick, i);
        vec clod = vec_advance(point, vec_from_angle(FULL_TURN * ((float)i + chance) / SPLASH_CLODS),
                               reach * (0.6F + 0.6F * chance) * sqrtf(progress));
        clod.y -= reach * 0.3F * height_at(progress);
        draw_disc(view->target, clod, reach * 0.07F * sqrtf(left), COLOUR_DUST);
    }
}

static void draw_missile(const scene *view, const missile *shot) {
    float seconds = (float)(shot->landing_tick - shot->launch_tick) / MUSTER_TICKS_PER_SECOND;
    bool is_stone = battle_type(view->fight, shot->type)->weapon.splash > 0;
    flight arc = {scene_point(view, shot->from), scene_point(view, shot->to),
                  .progress = seconds > 0 ? saturate(scene_age(view, shot->launch_tick) / seconds) : 1};
    arc.rise = vec_distance(arc.from, arc.to) * (is_stone ? STONE_RISE : ARROW_RISE);
    if (scene_shows(view, point_at(&arc, arc.progress), arc.rise + 2 * ARROW_LENGTH * scene_zoom(view)) &&
        scene_sees(view, shot->team, vec_between(shot->from, shot->to, arc.progress)))
        (is_stone ? draw_flying_stone : draw_flying_arrow)(view, &arc, team_colour(shot->team, 0));
}

void draw_missiles(const scene *view) {
    uint32_t count = 0;
    const missile *landed = battle_impacts(view->fight, &count);
    for (uint32_t i = 0; i < count; i++) draw_splash(view, &landed[i]);
    const missile *flying = battle_missiles(view->fight, &count);
    for (uint32_t i = 0; i < count; i++) draw_missile(view, &flying[i]);
}
