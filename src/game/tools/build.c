// Drops buildings, takes walls away, and works doors.
#include "game/session/contact_orders.h"
#include "game/tools/pointing.h"
#include "game/view/features.h"
#include "game/view/walls.h"

#define BUILDING_SIDE 80.0F
#define SNAP 10.0F
#define LEAST_DRAG_POINTS 6.0F

// Land is what one builds on.
static muster_wall_id wall_to_remove(const tool_state *tools, vec place) {
    return wall_at(runs_play(tools->runs), place, ~(1U << STYLE_LAND));
}

static bool is_drag(const tool_state *tools, vec pressed, vec released) {
    return vec_distance(pressed, released) * tools->viewport->lens.now.zoom >= LEAST_DRAG_POINTS;
}

// On a grid map, a building fills whole cells.
static box site_of(const tool_state *tools, vec pressed, vec released) {
    const map_data *map = &tools->runs->plan->map;
    float step = map->cell > 0 ? map->cell : SNAP;
    float side = greater(roundf(BUILDING_SIDE / step), 1) * step;
    box site =
        is_drag(tools, pressed, released) ? box_between(pressed, released) : box_around(released, side / 2);
    site = (box){roundf(site.x / step) * step, roundf(site.y / step) * step,
                 greater(roundf(site.width / step), 1) * step, greater(roundf(site.height / step), 1) * step};
    return box_intersect(site, box_between((vec){0, 0}, map->size));
}

static void build(tool_state *tools, box site) {
    if (site.width <= 0 || site.height <= 0) return;
    muster_command command = muster_command_default(MUSTER_DO_ADD_WALL);
    command.shape = shape_of_box(site);
    command.wall_kind = (uint32_t)option_present(tools->commander, OPTION_WALL_KIND);
    muster_outcome outcome = {0};
    if (runs_apply(tools->runs, &command, &outcome))
        feedback_log(tools->feedback, "built %.0f by %.0f, moved %u", (double)site.width, (double)site.height,
                     outcome.displaced);
}

static void release(tool_state *tools, vec pressed, vec released) {
    bool is_click = !is_drag(tools, pressed, released);
    muster_wall_id wall = wall_to_remove(tools, released);
    if (is_click && door_under_pointer(tools) >= 0) {
        runs_toggle_door(tools->runs, door_under_pointer(tools));
    } else if (is_click && wall.serial) {
        muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
        command.wall = wall;
        if (runs_apply(tools->runs, &command, NULL))
            feedback_log(tools->feedback, "removed wall %u", wall.serial);
    } else {
        build(tools, site_of(tools, pressed, released));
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

static void draw(const tool_state *tools, const scene *view) {
    bool is_held = tools->input->mouse.held == DRAG_TOOL;
    if (!is_held && !viewport_points_at_map(tools->viewport)) return;
    vec place = viewport_pointer_place(tools->viewport);
    vec pressed = is_held ? tools->input->mouse.pressed_place : place;
    muster_wall_id wall = wall_to_remove(tools, place);
    if (!is_drag(tools, pressed, place) && door_under_pointer(tools) >= 0) return;
    if (!is_drag(tools, pressed, place) && wall.serial) {
        labels_add(view->tags, view->faces, draw_wall_mark(view, wall, COLOUR_BAD, 0.35F), COLOUR_BAD,
                   "Click to remove");
        return;
    }
    box site = site_of(tools, pressed, place);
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
