// How far the selected missile units shoot: one dashed line round all that each type of them reaches.
#include "game/view/fighters.h"

#define DASH_POINTS 12.0F

enum { MOST_REACHES = 128, LEAST_DASHES = 24, MOST_DASHES = 360 };

// On the screen.
typedef struct reach {
    vec centre;
    float radius, least_radius;
    muster_type_id type;
} reach;

// Of many, an even sample. Returns how many.
static int find_reaches(const scene *view, reach *found) {
    int count = 0;
    uint32_t met = 0, stride = 1;
    for (uint32_t i = 0; i < view->chosen->count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(view->world, view->chosen->units[i], &unit) != MUSTER_OK) continue;
        const weapon_def *weapon = &battle_type(view->fight, unit.type)->weapon;
        if (weapon->missile_speed == 0 || !scene_sees(view, unit.team, unit.position) || met++ % stride)
            continue;
        if (count == MOST_REACHES) {
            count /= 2;
            stride *= 2;
            for (size_t kept = 1; kept < MOST_REACHES / 2; kept++) found[kept] = found[2 * kept];
        }
        found[count++] = (reach){
            scene_unit_point(view, &unit), (weapon->reach + unit.radius) * scene_zoom(view),
            weapon->least_reach > 0 ? (weapon->least_reach + unit.radius) * scene_zoom(view) : 0, unit.type};
    }
    return count;
}

static bool is_covered(const reach *all, int count, const reach *own, vec point) {
    for (const reach *other = all; other < all + count; other++) {
        vec offset = vec_subtract(point, other->centre);
        if (other != own && other->type.serial == own->type.serial &&
            vec_dot(offset, offset) < other->radius * other->radius)
            return true;
    }
    return false;
}

static void draw_reach(const scene *view, const reach *all, int count, const reach *own) {
    int dashes = clamp_int(round_int(FULL_TURN * own->radius / DASH_POINTS), LEAST_DASHES, MOST_DASHES);
    float half_dash = 0.3F * FULL_TURN / (float)dashes;
    for (int i = 0; i < dashes; i++) {
        vec arm = vec_scale(vec_from_angle(FULL_TURN * (float)i / (float)dashes), own->radius);
        vec point = vec_add(own->centre, arm);
        if (scene_shows(view, point, DASH_POINTS) && !is_covered(all, count, own, point))
            draw_line(view->target, vec_advance(point, vec_right(arm), -half_dash),
                      vec_advance(point, vec_right(arm), half_dash), 1.3F, colour_fade(COLOUR_WITHIN, 0.5F));
    }
}

void draw_reaches(const scene *view) {
    reach all[MOST_REACHES];
    int count = find_reaches(view, all);
    pixel_box clip = canvas_clip(view->target,
                                 camera_box_to_screen(view->lens, box_between((vec){0, 0}, view->map->size)));
    for (int i = 0; i < count; i++) draw_reach(view, all, count, &all[i]);
    if (count == 1 && all->least_radius > 0)
        draw_ring(view->target, all->centre, all->least_radius, 1, colour_fade(COLOUR_WITHIN, 0.25F));
    view->target->clip = clip;
}
