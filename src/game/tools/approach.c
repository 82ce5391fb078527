// Takes one click: any unit or wall, for the selection to close with.
#include "game/contact.h"
#include "game/tools/tool.h"
#include "game/view/walls.h"

static muster_wall_id wall_to_approach(const app *game, vec place) {
    return wall_at(game->shown.play, place, ~(1U << STYLE_LAND));
}

static void release(app *game, vec pressed, vec released) {
    (void)released;
    muster_wall_id wall = wall_to_approach(game, pressed);
    if (muster_unit_exists(app_world(game), game->mouse.pressed_stranger)) {
        order_approach_unit(game, game->mouse.pressed_stranger);
    } else if (wall.serial) {
        order_approach_wall(game, wall, pressed);
    } else {
        app_tell(game, NOTICE_NEWS, "There is nothing there to approach. Click a unit or a wall.");
        return;
    }
    if (!game->shift_is_down) tool_choose(game, &SELECT_TOOL);
}

static void draw(const app *game, const scene *view) {
    if (!app_points_at_map(game)) return;
    muster_unit_id unit = app_stranger_under_pointer(game);
    muster_wall_id wall = wall_to_approach(game, app_pointer_place(game));
    if (unit.serial) {
        draw_unit_offer(game, view, unit);
        labels_add(view->tags, view->faces, box_around(game->mouse.at, 30), COLOUR_APPROACH,
                   phrase_of("Click to approach %s", scope_words(game, unit).text).text);
    } else if (wall.serial) {
        draw_wall_offer(game, view, wall, "Click");
    }
}

const tool APPROACH_TOOL = {.hint = "Click a unit or a wall to close with. Right-click cancels.",
                            .release = release,
                            .right_release = tool_put_away,
                            .draw = draw,
                            .options = 1U << OPTION_SCOPE | 1U << OPTION_REACH};
