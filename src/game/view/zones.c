// The borders and names of the map's zones.
#include "game/view/features.h"

#define BORDER_WIDTH 1.2F
#define DASH 5.0F
#define BORDER_OPACITY 0.7F
#define TINT_OPACITY 0.05F
#define LEAST_NAMED_POINTS 24.0F

void draw_zones(const scene *view) {
    const map_data *map = view->map;
    for (uint32_t i = 0; i < map->zone_count; i++) {
        bool releases = map->zones[i].kind == MUSTER_ZONE_RELEASE;
        colour paint = formation_colour(releases ? MUSTER_FORMATION_RELEASED : MUSTER_FORMATION_REFORMING);
        draw_tint(view, &map->zones[i].shape, &(fill_style){.ground = colour_fade(paint, TINT_OPACITY)});
        box bounds =
            draw_outline(view, &map->zones[i].shape, BORDER_WIDTH, DASH, colour_fade(paint, BORDER_OPACITY));
        if (greater(bounds.width, bounds.height) >= LEAST_NAMED_POINTS)
            labels_add(view->tags, view->faces, bounds, paint, releases ? "release zone" : "reform zone");
    }
}
