// Units at three levels of detail, and the names of their groups.
#include "game/view/aims.h"
#include "game/view/features.h"
#include "game/view/marks.h"

#define DETAILED_RADIUS 3.6F // points; from here up a unit has a shadow and every state ring
#define OUTLINED_RADIUS 2.4F // below this it is a dot
#define LEAST_DOT_RADIUS 1.7F
#define CROWD_UNITS 4000 // past this, dots keep their true size, which takes four pixels at most
#define LEAST_CROWD_DOT_PIXELS 0.55F
#define MOST_GLOWING 50 // the glow of a larger selection would run together, and its white outlines suffice
#define MOST_NAMED_GROUPS 32
// A group is strung out, and gets no name, if its square has more squared radii than this for each unit.
#define MOST_NAMED_SPREAD 32.0F

static float ring_radius(float radius) {
    return radius + clamp(radius * 0.24F, 1.8F, 9);
}

static bool is_in_trouble(muster_state state) {
    return state == MUSTER_WAITING || state == MUSTER_BLOCKED || state == MUSTER_STALLED;
}

static bool is_on_ground(const scene *view, uint32_t row) {
    return view->bodies.id[row].serial && view->bodies.state[row] != MUSTER_JUMPING;
}

static void draw_shadows(const scene *view) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        float radius = view->bodies.radius[row] * scene_zoom(view);
        if (radius < DETAILED_RADIUS || !is_on_ground(view, row)) continue;
        vec point = scene_body_point(view, row);
        if (!scene_shows(view, point, 2 * radius)) continue;
        if (view->chosen->count <= MOST_GLOWING && selection_has(view->chosen, view->bodies.id[row]))
            draw_soft_disc(view->target, point, radius * 1.5F + 2, radius * 0.6F,
                           colour_fade(COLOUR_WHITE, 0.2F));
        else
            draw_soft_disc(view->target, vec_advance(point, (vec){0.15F, 0.3F}, radius), radius * 1.25F,
                           radius * 0.55F, colour_fade(COLOUR_SHADOW, 0.6F));
    }
}

// With no room for a ring, a dot's colour says whether it is selected or in trouble.
static void draw_dot(const scene *view, uint32_t row, vec point, float radius) {
    muster_state state = view->bodies.state[row];
    colour paint = is_in_trouble(state) ? state_colour(state) : scene_body_colour(view, row);
    if (selection_has(view->chosen, view->bodies.id[row])) paint = colour_mix(paint, COLOUR_WHITE, 0.55F);
    float least =
        view->bodies.count > CROWD_UNITS ? LEAST_CROWD_DOT_PIXELS / view->target->scale : LEAST_DOT_RADIUS;
    draw_disc(view->target, point, greater(radius, least), paint);
}

static void draw_figure(const scene *view, uint32_t row, vec point, float radius) {
    colour outline = selection_has(view->chosen, view->bodies.id[row]) ? COLOUR_WHITE : COLOUR_SHADOW;
    (scene_is_vehicle(view, view->bodies.type[row]) ? draw_hull : draw_body)(
        view->target, point, radius, view->bodies.heading[row], scene_body_colour(view, row), outline);
}

static void draw_bodies(const scene *view) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        if (!is_on_ground(view, row)) continue;
        float radius = view->bodies.radius[row] * scene_zoom(view);
        vec point = scene_body_point(view, row);
        if (!scene_shows(view, point, radius + 1)) continue;
        if (radius < OUTLINED_RADIUS) {
            draw_dot(view, row, point, radius);
            continue;
        }
        draw_figure(view, row, point, radius);
    }
}

// After all the bodies, so that no neighbour hides a ring.
static void draw_rings(const scene *view) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        float radius = view->bodies.radius[row] * scene_zoom(view);
        if (radius < OUTLINED_RADIUS || !is_on_ground(view, row)) continue;
        muster_state state = view->bodies.state[row];
        if (radius < DETAILED_RADIUS && !is_in_trouble(state) && state != MUSTER_HOLDING) continue;
        vec point = scene_body_point(view, row);
        if (scene_shows(view, point, 2 * ring_radius(radius)))
            draw_state_ring(view->target, point, ring_radius(radius), view->bodies.heading[row], state);
    }
}

// Over all the others, larger, and with the shadow left far below.
static void draw_airborne(const scene *view) {
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial || bodies->state[row] != MUSTER_JUMPING) continue;
        float radius = bodies->radius[row] * scene_zoom(view);
        vec point = scene_body_point(view, row);
        if (!scene_shows(view, point, 4 * radius)) continue;
        if (radius < OUTLINED_RADIUS) {
            draw_dot(view, row, point, radius);
            continue;
        }
        float height = jump_height(&session_scenario(view->play)->map, camera_to_world(view->lens, point));
        draw_soft_disc(view->target, vec_advance(point, (vec){0.6F, 1.1F}, radius * (0.25F + height)),
                       radius * 1.2F, radius * 0.7F, colour_fade(COLOUR_SHADOW, 0.6F));
        point.y -= radius * height * 0.6F;
        radius *= 1 + 0.3F * height;
        draw_figure(view, row, point, radius);
        draw_state_ring(view->target, point, ring_radius(radius), bodies->heading[row], MUSTER_JUMPING);
    }
}

static void draw_hover(const scene *view) {
    muster_unit_info unit;
    if (!view->hovered.serial || muster_unit_read(view->world, view->hovered, &unit) != MUSTER_OK) return;
    if (view->can_follow)
        draw_target_mark(view, &unit, COLOUR_FOLLOW);
    else
        draw_ring(view->target, scene_unit_point(view, &unit),
                  ring_radius(unit.radius * scene_zoom(view)) + 4, 1.5F, COLOUR_ACCENT);
}

void draw_units(const scene *view) {
    draw_shadows(view);
    draw_bodies(view);
    draw_rings(view);
    if (muster_state_count(view->world, MUSTER_JUMPING) > 0) draw_airborne(view);
    draw_hover(view);
}

typedef struct huddle {
    box bounds; // on the screen
    float radius;
    uint32_t count; // 0 also for a group that gets no name
} huddle;

static void measure_groups(const scene *view, huddle *groups) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        uint32_t tag = view->bodies.tag[row];
        if (!view->bodies.id[row].serial || tag >= MOST_NAMED_GROUPS) continue;
        vec point = scene_body_point(view, row);
        groups[tag].bounds =
            groups[tag].count++ ? box_include(groups[tag].bounds, point) : box_around(point, 0);
        groups[tag].radius = greater(groups[tag].radius, view->bodies.radius[row] * scene_zoom(view));
    }
    for (uint32_t tag = 0; tag < MOST_NAMED_GROUPS; tag++) {
        huddle *group = &groups[tag];
        float most_area = MOST_NAMED_SPREAD * group->radius * group->radius * (float)group->count;
        float side = greater(group->bounds.width, group->bounds.height);
        if (side * side > most_area) group->count = 0;
        group->bounds = box_grow(group->bounds, ring_radius(group->radius) + 2);
    }
}

void draw_group_names(const scene *view) {
    huddle groups[MOST_NAMED_GROUPS] = {0};
    measure_groups(view, groups);
    for (uint32_t tag = 0; tag < MOST_NAMED_GROUPS; tag++) {
        if (groups[tag].count == 0 || !session_group_name(view->play, tag)[0]) continue;
        // Groups that stand together are named from outside them all.
        box subject = groups[tag].bounds;
        for (uint32_t other = 0; other < MOST_NAMED_GROUPS; other++) {
            box bounds = groups[other].bounds;
            bool is_mixed = box_overlaps(box_grow(bounds, groups[tag].radius), groups[tag].bounds);
            if (groups[other].count > 0 && is_mixed) subject = box_union(subject, bounds);
        }
        labels_add(view->tags, view->faces, subject, scene_group_colour(view, tag),
                   session_group_name(view->play, tag));
    }
}
