// Takes a click on each stop of a round. The second gives the order, unless Shift asks for more.
#include "game/contact.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"
#include "game/view/walls.h"

// Null where there is none, and for the one that was just added.
static muster_wall_id next_stop(const app *game, vec place) {
    const order_options *options = &game->options;
    muster_wall_id wall = wall_at(game->shown.play, place, ~(1U << STYLE_LAND));
    bool repeats = options->stop_count && options->stops[options->stop_count - 1].serial == wall.serial;
    return repeats ? (muster_wall_id){0} : wall;
}

static void finish(app *game, vec pressed, vec released) {
    (void)released;
    if (game->options.stop_count >= 2) order_shuttle(game, pressed);
    tool_choose(game, &SELECT_TOOL);
}

// A click on the first stop closes the round.
static void release(app *game, vec pressed, vec released) {
    order_options *options = &game->options;
    muster_wall_id wall = next_stop(game, pressed);
    if (!wall.serial) {
        app_tell(game, NOTICE_NEWS, "Click %s building or wall.", options->stop_count ? "another" : "a");
        return;
    }
    bool closes = options->stop_count >= 2 && wall.serial == options->stops[0].serial;
    if (!closes) options->stops[options->stop_count++] = wall;
    app_sound(game, CUE_SELECT);
    if (closes || options->stop_count == TERMS_MOST_WALLS ||
        (options->stop_count >= 2 && !game->shift_is_down))
        finish(game, pressed, released);
}

static void draw(const app *game, const scene *view) {
    const order_options *options = &game->options;
    vec last = draw_round(view, options->stops, options->stop_count, false, 1);
    if (!app_points_at_map(game)) return;
    if (options->stop_count) draw_dashes(view->target, last, game->mouse.at, 1.5F, 5, COLOUR_SHUTTLE);
    muster_wall_id wall = next_stop(game, app_pointer_place(game));
    if (wall.serial)
        labels_add(
            view->tags, view->faces, draw_wall_mark(view, wall, COLOUR_SHUTTLE, 0.22F), COLOUR_SHUTTLE,
            phrase_of("%s %s", options->stop_count ? "then" : "first", wall_name(view->play, wall).text)
                .text);
}

const tool SHUTTLE_TOOL = {.hint = "Click two buildings to shuttle between. Hold Shift to add more.",
                           .release = release,
                           .right_release = finish,
                           .draw = draw,
                           .options = 1U << OPTION_PAUSE | 1U << OPTION_REACH};
