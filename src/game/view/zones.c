// The borders and names of the map's zones.
#include "game/view/scene.h"

#define BORDER_WIDTH 1.2F
#define DASH 5.0F
#define BORDER_OPACITY 0.7F
#define TINT_OPACITY 0.05F
#define LEAST_NAMED_POINTS 24.0F

static box draw_polygon(const scene *view, const vec *places, uint32_t count, colour paint) {
    vec from = scene_point(view, places[count - 1]);
    box bounds = box_around(from, 0);
    for (uint32_t i = 0; i < count; i++) {
        vec to = scene_point(view, places[i]);
        draw_dashes(view->target, from, to, BORDER_WIDTH, DASH, colour_fade(paint, BORDER_OPACITY));
        bounds = box_include(bounds, to);
        from = to;
    }
    return bounds;
}

// Returns its bounds on the screen.
static box draw_shape(const scene *view, const muster_shape *shape, colour paint) {
    if (shape->kind == MUSTER_SHAPE_POLYGON)
        return draw_polygon(view, shape->points, shape->point_count, paint);
    if (shape->kind == MUSTER_SHAPE_CIRCLE) {
        vec centre = scene_point(view, shape->at);
        float radius = shape->radius * scene_zoom(view);
        draw_disc(view->target, centre, radius, colour_fade(paint, TINT_OPACITY));
        draw_ring(view->target, centre, radius, BORDER_WIDTH, colour_fade(paint, BORDER_OPACITY * 0.7F));
        return box_around(centre, radius);
    }
    vec far = vec_add(shape->at, shape->size);
    const vec corners[] = {shape->at, {far.x, shape->at.y}, far, {shape->at.x, far.y}};
    box bounds = draw_polygon(view, corners, COUNT_OF(corners), paint);
    draw_box(view->target, bounds, colour_fade(paint, TINT_OPACITY));
    return bounds;
}

void draw_zones(const scene *view) {
    const map_data *map = &session_scenario(view->play)->map;
    for (uint32_t i = 0; i < map->zone_count; i++) {
        bool releases = map->zones[i].kind == MUSTER_ZONE_RELEASE;
        colour paint = formation_colour(releases ? MUSTER_FORMATION_RELEASED : MUSTER_FORMATION_REFORMING);
        box bounds = draw_shape(view, &map->zones[i].shape, paint);
        if (greater(bounds.width, bounds.height) >= LEAST_NAMED_POINTS)
            labels_add(view->tags, view->faces, bounds, paint, releases ? "release zone" : "reform zone");
    }
}
