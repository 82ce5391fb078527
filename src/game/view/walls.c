// Finds, names and marks single walls.
#include "game/view/walls.h"

#include "files/map/shapes.h"
#include "game/view/features.h"

#define LEAST_NAMED_POINTS 30.0F // width and height together

typedef struct wall_search {
    const session *play;
    vec place;
    uint32_t styles;
    uint64_t best; // its height, and then its serial
} wall_search;

// Land lies under water, and water under all the rest.
static void weigh_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    wall_search *search = context;
    wall_style style = style_of_wall(&session_scenario(search->play)->map, session_world(search->play), wall);
    uint64_t rank = (uint64_t)(style == STYLE_LAND ? 0 : style == STYLE_WATER ? 1 : 2) << 32 | wall.serial;
    if (rank > search->best && style_is_among(style, search->styles) &&
        shape_distance(shape, search->place) <= 0)
        search->best = rank;
}

muster_wall_id wall_at(const session *play, vec place, uint32_t styles) {
    wall_search search = {play, place, styles, 0};
    bool searched = muster_inspect_walls(session_world(play), place, place, weigh_wall, &search) == MUSTER_OK;
    return (muster_wall_id){searched ? (uint32_t)search.best : 0};
}

phrase wall_name(const session *play, muster_wall_id wall) {
    const map_data *map = &session_scenario(play)->map;
    if (wall.serial - 1 < map->wall_count && map->wall_ids[wall.serial - 1])
        return phrase_of("%.40s", map->wall_ids[wall.serial - 1]);
    for (uint32_t i = 0; wall.serial > map->wall_count && i < session_door_count(play); i++) {
        session_door door = session_door_read(play, i);
        for (uint32_t part = 0; part < door.shape_count; part++)
            if (door.walls[part].serial == wall.serial) return phrase_of("%.40s", door.name);
    }
    bool is_roofed =
        wall.serial && style_is_among(style_of_wall(map, session_world(play), wall), STYLES_ROOFED);
    return phrase_of("%s %u", is_roofed ? "building" : "wall", wall.serial - 1);
}

typedef struct wall_mark {
    const scene *view;
    muster_wall_id wall;
    fill_style style;
    box bounds;
} wall_mark;

static void mark_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    wall_mark *mark = context;
    if (wall.serial == mark->wall.serial) mark->bounds = draw_tint(mark->view, shape, &mark->style);
}

box draw_wall_mark(const scene *view, muster_wall_id wall, colour paint, float tint) {
    wall_mark mark = {view, wall, .style = {.ground = colour_fade(paint, tint), .rim = paint}};
    if (!muster_wall_exists(view->world, wall)) return mark.bounds;
    if (wall.serial <= view->map->wall_count)
        mark_wall(&mark, wall, &view->map->walls[wall.serial - 1]);
    else
        (void)muster_inspect_walls(view->world, (vec){0, 0}, view->map->size, mark_wall, &mark); // or no mark
    return mark.bounds;
}

// On the roof where it fits, so that it hides nobody.
static void name_house(const scene *view, const session_door *house) {
    box bounds = camera_box_to_screen(view->lens, shape_bounds(house->shapes));
    if (bounds.width + bounds.height < LEAST_NAMED_POINTS || !box_overlaps(bounds, view->lens->view)) return;
    if (text_width(view->faces, TEXT_SMALL_BOLD, house->name) <= bounds.width &&
        bounds.height >= text_line_height(TEXT_SMALL_BOLD))
        draw_text(view->target, view->faces, bounds, TEXT_SMALL_BOLD, ALIGN_CENTRE, COLOUR_LANE, house->name);
    else
        labels_add(view->tags, view->faces, bounds, COLOUR_BUILDING, house->name);
}

static void name_kind(const scene *view, muster_wall_id wall) {
    uint32_t kind = muster_inspect_wall_kind(view->world, wall);
    if (kind == 0) return;
    problem passers = kind_passers(session_scenario(view->play), kind);
    phrase words = phrase_of("%.30s", map_kind_name(view->map, kind));
    if (passers.text[0]) words = phrase_of("%s: open to %s", words.text, passers.text);
    labels_add(view->tags, view->faces, box_around(view->pointer, 10), COLOUR_MUTED, words.text);
}

void draw_wall_names(const scene *view) {
    if (view->hovered_wall.serial) name_kind(view, view->hovered_wall);
    for (uint32_t i = 0; i < session_door_count(view->play); i++) {
        session_door door = session_door_read(view->play, i);
        if (door.is_house && door.is_shut) name_house(view, &door);
    }
}
