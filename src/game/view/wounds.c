// Over the fighters: a glint where each blow lands, a cue for its bonus, and health where it is lost.
#include "game/view/fighters.h"

#define GLINT_SECONDS 0.14F
#define CUE_SECONDS 0.5F
#define LEAST_BAR_RADIUS 4.0F // points; a smaller body darkens with its wounds
#define LEAST_CUE_RADIUS 3.0F
#define MOST_BAR_WIDTH 64.0F
#define BURST_RAYS 7

void draw_health_bar(canvas *target, box area, float share) {
    float pixel = 1 / target->scale;
    area = canvas_points(target, canvas_snap(target, area));
    draw_box(target, box_grow(area, pixel), colour_fade(COLOUR_SHADOW, 0.8F));
    draw_box(target, area, colour_fade(COLOUR_FAINT, 0.6F));
    area.width = greater(area.width * saturate(share), 2 * pixel);
    draw_box(target, area, health_colour(share));
}

static void draw_glint(canvas *target, vec point, vec way, float size, float progress) {
    colour paint = colour_fade(COLOUR_SPARK, 1.2F - progress);
    vec slant = vec_scale(vec_add(vec_right(way), vec_scale(way, 0.5F)), size * (0.35F + 0.3F * progress));
    float width = greater(size * 0.13F * (1 - progress), 1);
    draw_stroke(target, vec_subtract(point, slant), vec_add(point, slant), width, paint);
    draw_stroke(target, vec_advance(point, vec_right(slant), -0.5F),
                vec_advance(point, vec_right(slant), 0.5F), width, paint);
}

static void draw_burst(canvas *target, vec point, vec way, float size, float progress, colour paint) {
    float spread = size * (0.5F + 1.1F * sqrtf(progress)), first = atan2f(way.y, way.x);
    for (int i = 0; i < BURST_RAYS; i++) {
        vec ray = vec_from_angle(first + FULL_TURN * (float)i / BURST_RAYS);
        draw_stroke(target, vec_advance(point, ray, spread * (0.45F + 0.45F * progress)),
                    vec_advance(point, ray, spread), greater(size * 0.13F, 1.2F),
                    colour_fade(paint, 1.5F * (1 - progress)));
    }
}

// They point the way of the blow, and drift on along it.
static void draw_chevrons(canvas *target, vec point, vec way, float size, float progress, int count) {
    float width = greater(size * 0.16F, 1.3F), opacity = 2 * (1 - progress);
    for (int i = 0; i < count; i++) {
        vec tip = vec_advance(point, way, size * (0.7F * progress - 0.5F * (float)i));
        for (int side = -1; side <= 1; side += 2) {
            vec wing =
                vec_advance(vec_advance(tip, way, -0.4F * size), vec_right(way), 0.45F * size * (float)side);
            draw_stroke(target, tip, wing, width + 1.5F,
                        colour_fade(COLOUR_SHADOW, 0.5F * saturate(opacity)));
            draw_stroke(target, tip, wing, width, colour_fade(COLOUR_ACCENT, opacity));
        }
    }
}

static void draw_blow(const scene *view, uint32_t row, const fighter_info *fighter, float radius) {
    float age = scene_age(view, fighter->struck_tick);
    if (age >= CUE_SECONDS || battle_type(view->fight, view->bodies.type[row])->weapon.missile_speed > 0 ||
        !scene_sees_place(view, fighter->struck_at))
        return;
    vec way = vec_direction(vec_subtract(fighter->struck_at, view->bodies.position[row]));
    vec point = vec_advance(scene_point(view, fighter->struck_at), way, -0.7F * radius);
    uint32_t bonuses = fighter->struck_bonuses;
    float size = greater(radius, LEAST_BAR_RADIUS);
    if (age < GLINT_SECONDS) draw_glint(view->target, point, way, radius, age / GLINT_SECONDS);
    if (bonuses & (BLOW_CHARGE | BLOW_BRACE))
        draw_burst(view->target, point, way, size, age / CUE_SECONDS,
                   bonuses & BLOW_BRACE ? COLOUR_WHITE : COLOUR_ACCENT);
    else if (bonuses & (BLOW_FLANK | BLOW_REAR))
        draw_chevrons(view->target, point, way, size, age / CUE_SECONDS, bonuses & BLOW_REAR ? 2 : 1);
}

// From afar, the front is a line of sparks, and the wounded are dim.
static void draw_small_wound(const scene *view, const fighter_info *fighter, vec point, float radius) {
    float flash = 1 - scene_age(view, fighter->hurt_tick) / GLINT_SECONDS;
    if (flash > 0)
        draw_disc(view->target, point, greater(radius * 0.8F, 1.2F), colour_fade(COLOUR_SPARK, 0.4F + flash));
    else
        draw_disc(view->target, point, radius,
                  colour_fade(COLOUR_SHADOW, 0.55F * (1 - fighter->health / fighter->full_health)));
}

static void draw_health(const scene *view, const fighter_info *fighter, vec point, float radius) {
    float width = lesser(roundf(radius * 1.5F), MOST_BAR_WIDTH),
          height = clamp(floorf(1.4F + radius * 0.09F), 1, 4);
    draw_health_bar(view->target, (box){point.x - width / 2, point.y - radius - height - 1, width, height},
                    fighter->health / fighter->full_health);
}

void draw_wounds(const scene *view) {
    const muster_bodies *bodies = &view->bodies;
    float zoom = scene_zoom(view);
    box seen = camera_box_to_world(view->lens, box_grow(view->lens->view, 2 * scene_largest_radius(view)));
    for (uint32_t row = 0; row < bodies->count; row++) {
        fighter_info fighter;
        if (!bodies->id[row].serial || !box_contains(seen, bodies->position[row]) ||
            !scene_sees_row(view, row) || !battle_unit_read(view->fight, bodies->id[row], &fighter))
            continue;
        float radius = bodies->radius[row] * zoom;
        if (radius >= LEAST_CUE_RADIUS) draw_blow(view, row, &fighter, radius);
        if (fighter.health < fighter.full_health)
            (radius >= LEAST_BAR_RADIUS ? draw_health : draw_small_wound)(
                view, &fighter, scene_body_point(view, row), radius);
    }
}
