// Where a unit fell: a puff, and then a stain with its shield and weapon, which fades.
#include "game/view/fighters.h"

#define PUFF_SECONDS 0.45F
#define MARK_SECONDS 45.0F
#define FADING_SECONDS 25.0F   // the last of those
#define FADING_SHARE 0.25F     // of a long list, since its oldest are about to be forgotten
#define LEAST_GEAR_RADIUS 4.0F // points
#define MOST_MARKS 2000U
#define PUFF_MOTES 6

static void draw_puff(canvas *target, const fallen_unit *dead, vec point, float radius, float progress) {
    colour team = team_colour(dead->team, 0);
    draw_disc(target, point, radius * 0.85F * (1 - progress),
              colour_fade(colour_mix(COLOUR_WHITE, team, 0.4F + 2 * progress), 1 - progress));
    for (uint32_t i = 0; i < PUFF_MOTES && radius >= LEAST_GEAR_RADIUS; i++) {
        vec way = vec_from_angle(FULL_TURN * ((float)i + scatter(dead->unit.serial, i)) / PUFF_MOTES);
        draw_disc(target, vec_advance(point, way, radius * (0.5F + 1.1F * sqrtf(progress))),
                  radius * 0.2F * (1 - progress), team);
    }
}

// Flat and dull, so that nobody takes it for the living.
static void draw_mark(canvas *target, const fallen_unit *dead, vec point, float radius, float opacity) {
    colour team = colour_mix(team_colour(dead->team, 0), COLOUR_GROUND, 0.6F);
    if (radius < LEAST_GEAR_RADIUS) {
        draw_disc(target, point, greater(radius * 0.7F, 0.8F), colour_fade(team, 0.7F * opacity));
        return;
    }
    vec way = vec_scale(vec_from_angle(FULL_TURN * scatter(dead->unit.serial, 0)), radius);
    vec hilt = vec_advance(vec_advance(point, way, -0.1F), vec_right(way), 0.45F);
    vec blade = vec_advance(vec_right(way), way, 2 * scatter(dead->unit.serial, 1));
    draw_soft_disc(target, point, radius * 1.15F, radius * 0.7F, colour_fade(COLOUR_SHADOW, 0.35F * opacity));
    draw_stroke(target, vec_advance(hilt, blade, -0.55F), vec_advance(hilt, blade, 0.15F),
                greater(radius * 0.11F, 0.8F), colour_fade(COLOUR_WALL_LIT, 0.4F * opacity));
    draw_stroke(target, vec_advance(point, way, -0.35F), vec_advance(point, way, 0.05F), radius * 0.62F,
                colour_fade(team, 0.85F * opacity));
    draw_disc(target, vec_advance(point, way, 0.55F), radius * 0.22F, colour_fade(team, 0.85F * opacity));
}

void draw_fallen(const scene *view) {
    uint32_t count = 0;
    const fallen_unit *fallen = battle_fallen(view->fight, &count);
    muster_type_def type = muster_type_def_default();
    for (uint32_t i = count > MOST_MARKS ? count - MOST_MARKS : 0; i < count; i++) {
        const fallen_unit *dead = &fallen[i];
        float age = scene_age(view, dead->tick);
        if (age >= MARK_SECONDS || muster_type_read(view->world, dead->type, &type) != MUSTER_OK) continue;
        vec point = scene_point(view, dead->at);
        float radius = type.radius * scene_zoom(view);
        if (!scene_shows(view, point, 2 * radius) || !scene_sees(view, dead->team, dead->at)) continue;
        float kept = (1 - (float)(count - i) / MOST_MARKS) / FADING_SHARE;
        draw_mark(view->target, dead, point, radius,
                  saturate(lesser((MARK_SECONDS - age) / FADING_SECONDS, kept)));
        if (age < PUFF_SECONDS) draw_puff(view->target, dead, point, greater(radius, 2), age / PUFF_SECONDS);
    }
}
