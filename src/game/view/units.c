// Units at three levels of detail: dots, outlined discs, and bodies with shadows and rings.
#include "game/draw/quads.h"
#include "game/view/aims.h"
#include "game/view/features.h"
#include "game/view/fighters.h"

#define DETAILED_RADIUS 3.6F // points; from here up a unit has a shadow and every state ring
#define OUTLINED_RADIUS 2.4F // below this it is a dot
#define LEAST_DOT_RADIUS 1.7F
#define CROWD_UNITS 4000          // past this, dots keep their true size, which takes four pixels at most
#define SPRITE_CROWD_UNITS 16000U // a battle keeps its small figures longer, since they are cheap stamps
#define LEAST_CROWD_DOT_PIXELS 0.55F
#define MOST_PAINTED 150 // more silhouettes than this are stamped from sprites
#define MOST_GLOWING 50  // the glow of a larger selection would run together, and its white outlines suffice

static const vec FLYER_SHADOW = {0.9F, 1.6F}; // in radii

static bool is_on_ground(const scene *view, uint32_t row) {
    return view->bodies.id[row].serial && view->bodies.state[row] != MUSTER_JUMPING;
}

// What is left out so that a screen full of bodies stays quick. It goes by the zoom, so panning changes
// nothing.
typedef struct detail {
    float outlined_radius; // a smaller body is a dot
    float detailed_radius; // a smaller one has a ring only if it holds or is in trouble
    bool has_shadows;
    bool has_sprites;
    bool shows_states;
    bool waits_calmly; // in a melee the rear ranks wait as a rule, and who is who matters more
    uint8_t layer;     // that is being drawn
    box seen;          // in the world, with room for the largest body and its ring
    wardrobe *known;
} detail;

static bool is_trouble(const detail *level, muster_state state) {
    return level->shows_states && state_is_trouble(state) &&
           !(state == MUSTER_WAITING && level->waits_calmly);
}

static detail detail_for(const scene *view, wardrobe *known) {
    uint32_t most = scene_most_in_view(view);
    float reach = LOOK_REACH * ring_radius(scene_largest_radius(view)) +
                  MUSTER_MAX_SPEED * view->lag * scene_zoom(view);
    return (detail){most > (view->is_battle ? SPRITE_CROWD_UNITS : CROWD_UNITS) ? DETAILED_RADIUS
                                                                                : OUTLINED_RADIUS,
                    most > CROWD_UNITS / 2 ? 2 * DETAILED_RADIUS : DETAILED_RADIUS,
                    most <= CROWD_UNITS / 4,
                    most > MOST_PAINTED,
                    !view->is_bare,
                    view->is_battle || scene_has_contact_orders(view),
                    0,
                    camera_box_to_world(view->lens, box_grow(view->lens->view, reach)),
                    known};
}

static bool shows(const scene *view, const detail *level, uint32_t row, float least_radius) {
    return box_contains(level->seen, view->bodies.position[row]) &&
           view->bodies.radius[row] * scene_zoom(view) >= least_radius &&
           view->bodies.layer[row] == level->layer && is_on_ground(view, row) && scene_sees_row(view, row);
}

static void draw_shadows(const scene *view, const detail *level) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        if (!shows(view, level, row, DETAILED_RADIUS)) continue;
        float radius = view->bodies.radius[row] * scene_zoom(view);
        vec point = scene_body_point(view, row);
        const outfit *worn = wardrobe_find(level->known, view, view->bodies.type[row]);
        if (look_is_building(worn->look)) continue; // a tower has a layer of its own, but does not fly
        if (level->layer > 0 && worn->look && level->has_shadows)
            draw_flyer_shadow(view, worn, row, vec_advance(point, FLYER_SHADOW, radius), radius);
        else if (level->layer > 0)
            draw_wings_shadow(view->target, vec_advance(point, FLYER_SHADOW, radius), radius,
                              view->bodies.heading[row], colour_fade(COLOUR_SHADOW, 0.5F));
        else if (view->bodies.is_ghostly[row])
            continue;
        else if (view->chosen->count <= MOST_GLOWING && selection_has(view->chosen, view->bodies.id[row]))
            draw_soft_disc(view->target, point, radius * 1.5F + 2, radius * 0.6F,
                           colour_fade(COLOUR_WHITE, 0.2F));
        else
            draw_soft_disc(view->target, vec_advance(point, (vec){0.15F, 0.3F}, radius), radius * 1.25F,
                           radius * 0.55F, colour_fade(COLOUR_SHADOW, 0.6F));
    }
}

// With no room for a ring, a dot's colour says whether it is selected or in trouble.
static colour dot_colour(const scene *view, const detail *level, uint32_t row, bool is_chosen) {
    muster_state state = view->bodies.state[row];
    colour paint = is_trouble(level, state) ? state_colour(state) : scene_body_colour(view, row);
    return is_chosen ? colour_mix(paint, COLOUR_WHITE, 0.55F) : paint;
}

// The hot loop of a horde. Neighbouring rows mostly look alike, so the last one's paint is kept.
static void draw_dots(const scene *view, const detail *level) {
    const muster_bodies bodies = view->bodies;
    const canvas target = *view->target;
    const selection chosen = *view->chosen;
    const box seen = level->seen;
    float zoom = scene_zoom(view) * target.scale;
    vec origin = vec_scale(view->lens->now.origin, target.scale);
    float least = bodies.count > CROWD_UNITS ? LEAST_CROWD_DOT_PIXELS : LEAST_DOT_RADIUS * target.scale;
    float most = level->outlined_radius * target.scale;
    float lag = view->lag;
    uint64_t last_look = UINT64_MAX;
    colour paint = 0;
    quad_paint four = {0};
    for (uint32_t row = 0; row < bodies.count; row++) {
        float radius = bodies.radius[row] * zoom;
        if (!box_contains(seen, bodies.position[row]) || radius >= most || !bodies.id[row].serial ||
            !scene_sees_row(view, row))
            continue;
        bool is_chosen = selection_has(&chosen, bodies.id[row]);
        uint64_t trouble = state_is_trouble(bodies.state[row]) ? bodies.state[row] : 0;
        uint64_t look =
            (uint64_t)bodies.tag[row] << 32 | (uint64_t)bodies.team[row] << 16 | trouble << 1 | is_chosen;
        if (look != last_look) {
            paint = dot_colour(view, level, row, is_chosen);
            four = quad_paint_of(paint);
            last_look = look;
        }
        vec centre = vec_advance(origin, vec_advance(bodies.position[row], bodies.velocity[row], -lag), zoom);
        radius = greater(radius, least);
        if (radius <= DOT_RADIUS_PIXELS)
            quad_paint_dot(&target, centre, FULL_TURN / 2 * radius * radius, &four);
        else
            draw_disc(view->target, vec_scale(centre, 1 / target.scale), radius / target.scale, paint);
    }
}

static void draw_figure(const scene *view, const detail *level, uint32_t row, vec point, float radius) {
    const outfit *worn = wardrobe_find(level->known, view, view->bodies.type[row]);
    colour outline = selection_has(view->chosen, view->bodies.id[row]) ? COLOUR_WHITE : COLOUR_SHADOW;
    if (worn->look)
        draw_fighter(view, worn, row, point, radius, level->has_sprites);
    else
        (view->bodies.is_ghostly[row] ? draw_spectre : worn->plain)(
            view->target, point, radius, view->bodies.heading[row], scene_body_colour(view, row), outline);
}

static void draw_bodies(const scene *view, const detail *level) {
    for (uint32_t row = 0; row < view->bodies.count; row++)
        if (shows(view, level, row, level->outlined_radius))
            draw_figure(view, level, row, scene_body_point(view, row),
                        view->bodies.radius[row] * scene_zoom(view));
}

// After all the bodies, so that no neighbour hides a ring.
static void draw_rings(const scene *view, const detail *level) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        muster_state state = view->bodies.state[row];
        bool stands_out = is_trouble(level, state) || state == MUSTER_HOLDING;
        if (shows(view, level, row, stands_out ? level->outlined_radius : level->detailed_radius))
            draw_state_ring(view->target, scene_body_point(view, row),
                            ring_radius(view->bodies.radius[row] * scene_zoom(view)),
                            view->bodies.heading[row], state);
    }
}

// Over all the others, larger, and with the shadow left far below.
static void draw_airborne(const scene *view, const detail *level) {
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial || bodies->state[row] != MUSTER_JUMPING || !scene_sees_row(view, row))
            continue;
        float radius = bodies->radius[row] * scene_zoom(view);
        vec point = scene_body_point(view, row);
        if (radius < level->outlined_radius || !scene_shows(view, point, 4 * radius)) continue;
        float height = jump_height(&session_scenario(view->play)->map, camera_to_world(view->lens, point));
        draw_soft_disc(view->target, vec_advance(point, (vec){0.6F, 1.1F}, radius * (0.25F + height)),
                       radius * 1.2F, radius * 0.7F, colour_fade(COLOUR_SHADOW, 0.6F));
        point.y -= radius * height * 0.6F;
        radius *= 1 + 0.3F * height;
        draw_figure(view, level, row, point, radius);
        if (level->shows_states)
            draw_state_ring(view->target, point, ring_radius(radius), bodies->heading[row], MUSTER_JUMPING);
    }
}

static void draw_hover(const scene *view) {
    muster_unit_info unit;
    if (!view->hovered.serial || muster_unit_read(view->world, view->hovered, &unit) != MUSTER_OK) return;
    if (view->offer == OFFER_FOLLOW || view->offer == OFFER_APPROACH)
        draw_target_mark(view, &unit, view->offer == OFFER_FOLLOW ? COLOUR_FOLLOW : COLOUR_APPROACH);
    else
        draw_ring(view->target, scene_unit_point(view, &unit),
                  ring_radius(unit.radius * scene_zoom(view)) + 4, 1.5F, COLOUR_ACCENT);
}

// A flyer always has its shadow, which is what says that it flies.
static void draw_layer(const scene *view, const detail *level) {
    if (level->has_shadows || level->layer > 0) draw_shadows(view, level);
    draw_bodies(view, level);
    if (level->shows_states) draw_rings(view, level);
}

// The lowest one above it that has a body. False if there is none.
static bool next_layer(const muster_bodies *bodies, uint8_t *layer) {
    int next = MUSTER_MAX_LAYER + 1;
    for (uint32_t row = 0; row < bodies->count; row++)
        if (bodies->layer[row] > *layer && bodies->id[row].serial)
            next = lesser_int(next, bodies->layer[row]);
    *layer = (uint8_t)next;
    return next <= MUSTER_MAX_LAYER;
}

void draw_units(const scene *view) {
    wardrobe known = {0};
    detail level = detail_for(view, &known);
    draw_dots(view, &level);
    if (scene_largest_radius(view) >= level.outlined_radius) {
        draw_layer(view, &level);
        if (muster_state_count(view->world, MUSTER_JUMPING) > 0) draw_airborne(view, &level);
        while (next_layer(&view->bodies, &level.layer)) draw_layer(view, &level);
    }
    draw_hover(view);
}
