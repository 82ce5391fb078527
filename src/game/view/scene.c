// The order in which a scene's layers are painted.
#include "game/view/scene.h"

#include "game/model/itinerary.h"
#include "game/view/aims.h"
#include "game/view/defence_ground.h"
#include "game/view/features.h"
#include "game/view/fighters.h"
#include "game/view/fog.h"
#include "game/view/overlays.h"
#include "game/view/points.h"
#include "game/view/walls.h"

scene scene_make(const ui *widgets, labels *tags, const camera *lens, const session *play,
                 const history *past, const selection *chosen) {
    return (scene){.target = widgets->target,
                   .faces = widgets->faces,
                   .tags = tags,
                   .lens = lens,
                   .play = play,
                   .world = session_world(play),
                   .map = &session_scenario(play)->map,
                   .bodies = muster_inspect_bodies(session_world(play)),
                   .past = past,
                   .chosen = chosen,
                   .hovered_door = -1,
                   .fight = session_battle(play),
                   .tick = muster_tick(session_world(play)),
                   .is_battle = battle_is_armed(session_battle(play))};
}

muster_unit_info scene_chosen_unit(const scene *view) {
    muster_unit_info unit;
    bool exists =
        view->chosen->count > 0 && muster_unit_read(view->world, view->chosen->units[0], &unit) == MUSTER_OK;
    if (exists) unit.order = itinerary_order(view->play, view->chosen->units[0]);
    return exists ? unit : (muster_unit_info){0};
}

colour scene_group_colour(const scene *view, uint32_t group) {
    uint32_t count = 0;
    const muster_unit_id *units = session_group_units(view->play, group, &count);
    muster_unit_info first;
    if (count > 0 && muster_unit_read(view->world, units[0], &first) == MUSTER_OK)
        return scene_colour(view, first.team, group);
    return view->past->has_teams ? COLOUR_MUTED : group_colour(group);
}

float scene_largest_radius(const scene *view) {
    float largest = 0;
    for (uint32_t size = 0; size < muster_inspect_size_count(view->world); size++)
        largest = greater(largest, muster_inspect_size_radius(view->world, size));
    return largest * scene_zoom(view);
}

uint32_t scene_most_in_view(const scene *view) {
    const float pitch_in_radii = 3;
    float pitch = INFINITY;
    for (uint32_t size = 0; size < muster_inspect_size_count(view->world); size++)
        pitch =
            lesser(pitch, pitch_in_radii * muster_inspect_size_radius(view->world, size) * scene_zoom(view));
    box room = view->lens->view;
    return (uint32_t)lesser(room.width * room.height / (pitch * pitch),
                            (float)muster_unit_count(view->world));
}

bool scene_is_vehicle(const scene *view, muster_type_id type) {
    muster_type_def def;
    return muster_type_read(view->world, type, &def) == MUSTER_OK && def.turn_rate > 0 && def.layer == 0;
}

bool scene_has_contact_orders(const scene *view) {
    const order_log *log = &view->past->orders;
    for (uint32_t i = 0; i < log->count; i++)
        if (!log->stories[i].info.closed && verb_seeks_contact(log->stories[i].info.verb)) return true;
    return false;
}

uint32_t scene_size_class(const scene *view) {
    muster_type_id type = view->chosen ? scene_chosen_unit(view).type : view->mesh_type;
    return (uint32_t)greater_int(muster_inspect_type_size(view->world, type), 0);
}

static void draw_overlays(const scene *view, overlay_layer layer) {
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++)
        if (OVERLAYS[id].layer == layer && overlay_is_on(view->overlays, id)) OVERLAYS[id].draw(view);
}

void scene_draw(const scene *view) {
    pixel_box clip = canvas_clip(view->target, view->lens->view);
    draw_overlays(view, LAYER_GROUND);
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++)
        if (OVERLAYS[id].draw_ground && overlay_is_on(view->overlays, id)) OVERLAYS[id].draw_ground(view);
    if (view->is_battle) draw_fallen(view);
    draw_goals(view);
    draw_defence_ground(view);
    draw_doors(view);
    draw_zones(view);
    draw_links(view);
    fog_draw(view, scene_point(view, (vec){0, 0}), scene_zoom(view));
    draw_point_grounds(view);
    draw_overlays(view, LAYER_UNDER_UNITS);
    if (!view->is_bare) {
        draw_aims(view);
        draw_contacts(view);
    }
    if (view->is_battle) draw_reaches(view);
    draw_wall_names(view);
    draw_units(view);
    if (view->is_battle) {
        draw_wounds(view);
        draw_missiles(view);
    }
    if (!view->is_peer && !view->is_bare) draw_waits(view);
    draw_waypoints(view);
    draw_overlays(view, LAYER_OVER_UNITS);
    draw_point_names(view);
    draw_area_names(view);
    view->target->clip = clip;
}
