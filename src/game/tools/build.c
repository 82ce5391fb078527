// Drops buildings, takes walls away, and works doors.
#include "game/contact.h"
#include "game/level.h"
#include "game/orders.h"
#include "game/split.h"
#include "game/tools/tool.h"
#include "game/view/features.h"
#include "game/view/walls.h"
#include "play/goals.h"

#define BUILDING_SIDE 80.0F
#define SNAP 10.0F
#define LEAST_DRAG_POINTS 6.0F
#define DOOR_REACH_POINTS 3.0F

int door_under_pointer(const app *game) {
    int door = door_at(game->shown.play, app_pointer_place(game), DOOR_REACH_POINTS / game->lens.now.zoom);
    return door >= 0 && (!level_is_strict(game) || goals_may_work_door(game->shown.play, (uint32_t)door))
               ? door
               : -1;
}

void toggle_door(app *game, int index) {
    problem error;
    order_take_over(game);
    session_door door = session_door_read(game->shown.play, (uint32_t)index);
    bool has_worked = true;
    for (int side = 0; side < split_count(game); side++)
        has_worked &= session_door_set(split_stage(game, side)->play, (uint32_t)index, !door.is_shut, &error);
    level_note_command(game);
    if (has_worked)
        app_log(game, "door %s %s", door.name, door.is_shut ? "opened" : "shut");
    else
        app_tell(game, NOTICE_ERROR, "Cannot %s %s: %s", door.is_shut ? "open" : "shut", door.name,
                 error.text);
}

// Land is what one builds on.
static muster_wall_id wall_to_remove(const app *game, vec place) {
    return wall_at(game->shown.play, place, ~(1U << STYLE_LAND));
}

static bool is_drag(const app *game, vec pressed, vec released) {
    return vec_distance(pressed, released) * game->lens.now.zoom >= LEAST_DRAG_POINTS;
}

// On a grid map, a building fills whole cells.
static box site_of(const app *game, vec pressed, vec released) {
    const map_data *map = &game->shown.plan->map;
    float step = map->cell > 0 ? map->cell : SNAP;
    float side = greater(roundf(BUILDING_SIDE / step), 1) * step;
    box site =
        is_drag(game, pressed, released) ? box_between(pressed, released) : box_around(released, side / 2);
    site = (box){roundf(site.x / step) * step, roundf(site.y / step) * step,
                 greater(roundf(site.width / step), 1) * step, greater(roundf(site.height / step), 1) * step};
    return box_intersect(site, box_between((vec){0, 0}, map->size));
}

static void build(app *game, box site) {
    if (site.width <= 0 || site.height <= 0) return;
    muster_command command = muster_command_default(MUSTER_DO_ADD_WALL);
    command.shape = shape_of_box(site);
    command.wall_kind = (uint32_t)option_present(game, OPTION_WALL_KIND);
    muster_outcome outcome = {0};
    if (order_apply(game, &command, &outcome))
        app_log(game, "built %.0f by %.0f, moved %u", (double)site.width, (double)site.height,
                outcome.displaced);
}

static void release(app *game, vec pressed, vec released) {
    bool is_click = !is_drag(game, pressed, released);
    muster_wall_id wall = wall_to_remove(game, released);
    if (is_click && door_under_pointer(game) >= 0) {
        toggle_door(game, door_under_pointer(game));
    } else if (is_click && wall.serial) {
        muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
        command.wall = wall;
        if (order_apply(game, &command, NULL)) app_log(game, "removed wall %u", wall.serial);
    } else {
        build(game, site_of(game, pressed, released));
    }
}

static uint32_t mark_displaced(const scene *view, box site) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        vec place = view->bodies.position[row];
        if (!view->bodies.id[row].serial || view->bodies.state[row] == MUSTER_JUMPING ||
            vec_distance(place, box_nearest(site, place)) >= view->bodies.radius[row])
            continue;
        count++;
        draw_ring(view->target, scene_body_point(view, row), view->bodies.radius[row] * scene_zoom(view) + 1,
                  1.5F, COLOUR_WARNING);
    }
    return count;
}

static void draw(const app *game, const scene *view) {
    bool is_held = game->mouse.held == DRAG_TOOL;
    if (!is_held && !app_points_at_map(game)) return;
    vec place = app_pointer_place(game);
    vec pressed = is_held ? game->mouse.pressed_place : place;
    muster_wall_id wall = wall_to_remove(game, place);
    if (!is_drag(game, pressed, place) && door_under_pointer(game) >= 0) return;
    if (!is_drag(game, pressed, place) && wall.serial) {
        labels_add(view->tags, view->faces, draw_wall_mark(view, wall, COLOUR_BAD, 0.35F), COLOUR_BAD,
                   "Click to remove");
        return;
    }
    box site = site_of(game, pressed, place);
    if (site.width <= 0 || site.height <= 0) return;
    muster_shape shape = shape_of_box(site);
    box bounds = draw_tint(
        view, &shape, &(fill_style){.ground = colour_fade(COLOUR_BUILDING, 0.3F), .rim = COLOUR_BUILDING});
    uint32_t displaced = mark_displaced(view, site);
    phrase size = phrase_of("%g × %g", (double)site.width, (double)site.height);
    labels_add(view->tags, view->faces, bounds, displaced ? COLOUR_WARNING : COLOUR_BUILDING,
               displaced ? phrase_of("%s  ·  pushes out %s", size.text, phrase_count(displaced).text).text
                         : size.text);
}

const tool BUILD_TOOL = {.hint = "Click or drag to build. Click a wall to remove it. Right-click when done.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw,
                         .options = 1U << OPTION_WALL_KIND,
                         .works_doors = true};
