// Takes one click: the formation that the selection is to join.
#include "game/drill.h"
#include "game/tools/tool.h"

muster_unit_id join_target(const app *game, vec place) {
    muster_bodies bodies = muster_inspect_bodies(app_world(game));
    muster_unit_id nearest = {0};
    float least = INFINITY;
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial || !bodies.has_goal[row]) continue;
        float distance = vec_distance(bodies.position[row], place);
        muster_formation_info formation;
        if (distance >= least || selection_has(&game->chosen, bodies.id[row]) ||
            !formation_of(game, bodies.id[row], &formation))
            continue;
        least = distance;
        nearest = bodies.id[row];
    }
    return nearest;
}

static void release(app *game, vec pressed, vec released) {
    (void)pressed;
    order_join(game, join_target(game, released));
    tool_choose(game, &SELECT_TOOL);
}

static void draw(const app *game, const scene *view) {
    muster_unit_info member;
    if (game->chosen.count == 0 || !app_points_at_map(game) ||
        muster_unit_read(view->world, join_target(game, app_pointer_place(game)), &member) != MUSTER_OK)
        return;
    vec from = scene_point(view, selection_centre(&game->chosen, &view->bodies, view->lag));
    vec to = scene_unit_point(view, &member);
    draw_dashes(view->target, from, to, 1.5F, 5, colour_fade(COLOUR_GOOD, 0.8F));
    draw_ring(view->target, to, member.radius * scene_zoom(view) + 6, 2, COLOUR_GOOD);
}

const tool JOIN_TOOL = {.hint = "Click on or near the formation to join. Right-click cancels.",
                        .release = release,
                        .right_release = tool_put_away,
                        .draw = draw};
