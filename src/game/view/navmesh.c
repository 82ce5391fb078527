// The navmesh of one size class, with a tint for each connected region and for slow ground.
#include "game/view/scene.h"

#define FILL_OPACITY 0.11F
#define LEAST_POLYGON_POINTS 5.0F // a smaller one's inner edges would only be noise

static void draw_polygon(void *context, const muster_polygon *polygon) {
    static const colour TINTS[] = {COLOUR_NAVMESH, 0xFFE0A050U, 0xFFB48CFFU, 0xFF9CD95BU, 0xFFFF7EB6U};
    const scene *view = context;
    colour paint = TINTS[polygon->region % COUNT_OF(TINTS)];
    int count = (int)polygon->point_count;
    vec points[COUNT_OF(polygon->points)] = {{0}};
    box bounds = box_around(scene_point(view, polygon->points[0]), 0);
    for (int i = 0; i < count; i++) {
        points[i] = scene_point(view, polygon->points[i]);
        bounds = box_include(bounds, points[i]);
    }
    if (!box_overlaps(bounds, view->lens->view)) return;
    const map_data *map = view->map;
    draw_convex(view->target, points, count,
                polygon->area >= 0
                    ? colour_fade(area_colour(map->areas[polygon->area].cost), 2 * FILL_OPACITY)
                    : colour_fade(paint, FILL_OPACITY));
    bool is_large = bounds.width + bounds.height > 2 * LEAST_POLYGON_POINTS;
    for (int i = 0; i < count; i++) {
        vec from = points[i];
        vec to = points[(i + 1) % count];
        // An inner edge belongs to two polygons, and is drawn by the one that has it running down or right.
        if (polygon->wall_edges >> i & 1U)
            draw_line(view->target, from, to, 1.2F, colour_fade(paint, 0.8F));
        else if (is_large && (from.y < to.y || (from.y == to.y && from.x < to.x)))
            draw_line(view->target, from, to, 1, colour_fade(paint, 0.22F));
    }
}

void draw_navmesh(const scene *view) {
    if (muster_inspect_size_count(view->world) == 0) return;
    box seen = camera_box_to_world(view->lens, view->lens->view);
    scene context = *view;
    muster_inspect_navmesh(view->world, scene_size_class(view), box_corner(seen), box_far_corner(seen),
                           draw_polygon, &context);
}
