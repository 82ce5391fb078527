// Draws and finds doors, areas and links.
#include "game/view/features.h"
#include "files/map/shapes.h"
#include "game/model/area_styles.h"

#define DASH 4.0F
#define LEAST_NAMED_POINTS 56.0F
#define MOST_NAMED_AREAS 12
#define PAD_RADIUS 15.0F
#define LEAST_PAD_POINTS 4.0F
#define CLIMB_DISTANCE 45.0F

box draw_outline(const scene *view, const muster_shape *shape, float width, float dash, colour paint) {
    box whole = shape_bounds(shape);
    box bounds = camera_box_to_screen(view->lens, whole);
    if (!box_overlaps(box_grow(bounds, width), view->lens->view)) return bounds;
    if (shape->kind == MUSTER_SHAPE_CIRCLE) {
        draw_ring(view->target, box_centre(bounds), bounds.width / 2, width,
                  colour_fade(paint, dash > 0 ? 0.7F : 1));
        return bounds;
    }
    const vec corners[] = {
        box_corner(whole), {box_right(whole), whole.y}, box_far_corner(whole), {whole.x, box_bottom(whole)}};
    const vec *places = shape->kind == MUSTER_SHAPE_POLYGON ? shape->points : corners;
    uint32_t count = shape->kind == MUSTER_SHAPE_POLYGON ? shape->point_count : COUNT_OF(corners);
    vec from = scene_point(view, places[count - 1]);
    for (uint32_t i = 0; i < count; i++) {
        vec to = scene_point(view, places[i]);
        if (dash > 0)
            draw_dashes(view->target, from, to, width, dash, paint);
        else
            draw_line(view->target, from, to, width, paint);
        from = to;
    }
    return bounds;
}

box draw_tint(const scene *view, const muster_shape *shape, const fill_style *style) {
    float scale = view->target->scale;
    mask scratch = {0};
    // With no memory for the tint, an outline still shows where the shape is.
    if (!draw_filled(view->target, &scratch, shape, scene_zoom(view) * scale,
                     vec_scale(view->lens->now.origin, scale), style))
        draw_outline(view, shape, 1, 0, colour_fade(style->ground | COLOUR_BLACK, 0.6F));
    mask_free(&scratch);
    return camera_box_to_screen(view->lens, shape_bounds(shape));
}

int door_at(const session *play, vec place, float reach) {
    for (uint32_t i = session_door_count(play); i-- > 0;) {
        session_door door = session_door_read(play, i);
        for (uint32_t j = 0; !door.is_house && j < door.shape_count; j++)
            if (shape_distance(&door.shapes[j], place) <= reach) return (int)i;
    }
    return -1;
}

static box draw_leaf(const scene *view, const muster_shape *shape, bool is_shut, bool is_hovered) {
    colour paint = is_hovered ? colour_mix(COLOUR_DOOR, COLOUR_WHITE, 0.45F) : COLOUR_DOOR;
    if (is_shut)
        return draw_tint(view, shape,
                         &(fill_style){colour_mix(COLOUR_WALL_DARK, paint, 0.3F), colour_fade(paint, 0.55F),
                                       paint, PATTERN_STRIPES});
    draw_tint(view, shape, &(fill_style){.ground = colour_fade(paint, is_hovered ? 0.2F : 0.06F)});
    return draw_outline(view, shape, 1.3F, DASH, colour_fade(paint, 0.85F));
}

void draw_doors(const scene *view) {
    for (uint32_t i = 0; i < session_door_count(view->play); i++) {
        session_door door = session_door_read(view->play, i);
        if (door.is_house) continue;
        bool is_hovered = view->hovered_door == (int)i;
        box first = {0};
        for (uint32_t j = door.shape_count; j-- > 0;)
            first = draw_leaf(view, &door.shapes[j], door.is_shut, is_hovered);
        if (is_hovered)
            labels_add(view->tags, view->faces, first, COLOUR_TEXT,
                       phrase_of("Click to %s %s", door.is_shut ? "open" : "shut", door.name).text);
        else if (first.width + first.height >= LEAST_NAMED_POINTS / 2)
            labels_add(view->tags, view->faces, first, COLOUR_DOOR, door.name);
    }
}

int area_at(const map_data *map, vec place) {
    for (uint32_t i = map->area_count; i-- > 0;)
        if (shape_distance(&map->areas[i].shape, place) <= 0) return (int)i;
    return -1;
}

const char *area_name(const map_data *map, int area) {
    const char *name = map->area_names.names[map->areas[area].kind];
    return name[0] ? name : "slow ground";
}

// With a selection, the cost is that of its type. Of many areas, only the one under the pointer is named.
void draw_area_names(const scene *view) {
    const map_data *map = view->map;
    muster_type_id type = scene_chosen_unit(view).type;
    uint32_t first = 0, end = map->area_count;
    if (map->area_count > MOST_NAMED_AREAS) {
        int hovered = area_at(map, camera_to_world(view->lens, view->pointer));
        first = (uint32_t)greater_int(hovered, 0);
        end = (uint32_t)(hovered + 1);
    }
    for (uint32_t i = first; i < end; i++) {
        box bounds = box_intersect(camera_box_to_screen(view->lens, shape_bounds(&map->areas[i].shape)),
                                   view->lens->focus);
        if (greater(bounds.width, bounds.height) < LEAST_NAMED_POINTS ||
            lesser(bounds.width, bounds.height) <= 0 ||
            (area_is_paving(map, i) && session_type_cost(view->play, type, i) == 1))
            continue;
        // Near the top, which is seldom where units cross, but on the area itself.
        vec point = {box_centre(bounds).x, bounds.y + lesser(LEAST_NAMED_POINTS, bounds.height / 2)};
        if (area_at(map, camera_to_world(view->lens, point)) != (int)i) point = box_centre(bounds);
        labels_add(
            view->tags, view->faces, box_around(point, 0), area_colour(map->areas[i].cost),
            phrase_of("%s  ×%g", area_name(map, (int)i), (double)session_type_cost(view->play, type, i))
                .text);
    }
}

// A pad that can be jumped from has a dart on it, and one that only receives has a dot.
static void draw_pad(const scene *view, vec point, float radius, vec way, bool is_start) {
    if (!scene_shows(view, point, radius)) return;
    draw_disc(view->target, point, radius, colour_mix(COLOUR_GROUND, COLOUR_LINK, 0.18F));
    draw_ring(view->target, point, radius, 1.5F, colour_fade(COLOUR_LINK, 0.85F));
    vec back = vec_advance(point, way, -0.3F * radius);
    if (is_start)
        draw_triangle(view->target, vec_advance(point, way, 0.55F * radius),
                      vec_advance(back, vec_right(way), 0.45F * radius),
                      vec_advance(back, vec_right(way), -0.45F * radius), COLOUR_LINK);
    else
        draw_disc(view->target, point, 0.22F * radius, colour_fade(COLOUR_LINK, 0.7F));
}

void draw_links(const scene *view) {
    const map_data *map = view->map;
    float radius = greater(PAD_RADIUS * scene_zoom(view), LEAST_PAD_POINTS);
    for (uint32_t i = 0; i < map->link_count; i++) {
        vec from = scene_point(view, map->links[i].from);
        vec to = scene_point(view, map->links[i].to);
        if (!box_overlaps(box_grow(box_between(from, to), radius), view->lens->view)) continue;
        vec way = vec_direction(vec_subtract(to, from));
        draw_dashes(view->target, from, to, 1.5F, DASH, colour_fade(COLOUR_LINK, 0.55F));
        vec middle = vec_between(from, to, 0.5F);
        if (!map->links[i].both_ways)
            draw_arrow(view->target, vec_advance(middle, way, -7), vec_advance(middle, way, 7), 3,
                       COLOUR_LINK);
        draw_pad(view, from, radius, way, true);
        draw_pad(view, to, radius, vec_scale(way, -1), map->links[i].both_ways);
    }
}

float jump_height(const map_data *map, vec place) {
    float nearest = INFINITY;
    float from_ground = 0;
    for (uint32_t i = 0; i < map->link_count; i++) {
        const muster_link *link = &map->links[i];
        float distance = segment_distance(link->from, link->to, place);
        if (distance >= nearest) continue;
        nearest = distance;
        from_ground = lesser(vec_distance(link->from, place), vec_distance(link->to, place));
    }
    float rest = 1 - saturate(from_ground / CLIMB_DISTANCE);
    return 1 - rest * rest;
}
