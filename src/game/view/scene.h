// One frame's look at one session: all that drawing needs, and nothing that it could change.
#ifndef GAME_VIEW_SCENE_H
#define GAME_VIEW_SCENE_H

#include "game/draw/shapes.h"
#include "game/draw/sprites.h"
#include "game/draw/text.h"
#include "game/draw/theme.h"
#include "game/model/camera.h"
#include "game/model/history.h"
#include "game/model/selection.h"
#include "game/view/labels.h"
#include "rules/combat/battle.h"

typedef enum unit_offer { OFFER_NONE, OFFER_MOVE, OFFER_FOLLOW, OFFER_APPROACH, OFFER_ATTACK } unit_offer;

// What one team can see. Zeroed, it hides nothing.
typedef struct scene_fog {
    bool (*shows)(const void *context, vec place);
    const void *context;
    uint32_t team;
} scene_fog;

typedef struct scene {
    canvas *target;
    fonts *faces;
    labels *tags;
    const camera *lens;
    const session *play;
    const muster_world *world;
    const map_data *map;
    muster_type_id mesh_type; // whose navmesh shows, where `chosen` is NULL
    muster_bodies bodies;
    const history *past;
    const selection *chosen;
    muster_unit_id hovered;
    bool is_peer;                // `bodies` are DetourCrowd's, and the world only gives them places
    muster_wall_id hovered_wall; // if it is of some kind
    vec pointer;                 // on the screen
    unit_offer offer;            // what a right-click would do to the hovered unit
    phrase offer_words;          // the same for its tip
    int hovered_door;            // or -1
    uint32_t overlays;           // a bit for each overlay_id
    float lag;                   // seconds before the last tick
    scene_fog fog;
    const battle *fight;
    uint32_t tick;
    bool is_battle;        // some type is armed
    bool is_bare;          // a battle with no instruments: nothing shows how its units move
    sprite_cache *sprites; // with none, every figure is painted anew
} scene;

// With no overlay on, nothing hovered and no lag.
scene scene_make(const ui *widgets, labels *tags, const camera *lens, const session *play,
                 const history *past, const selection *chosen);

// Everything that stands on the ground: overlays, units and flags. Labels are only asked for.
void scene_draw(const scene *view);

static inline float scene_zoom(const scene *view) {
    return view->lens->now.zoom;
}
static inline vec scene_point(const scene *view, vec place) {
    return camera_to_screen(view->lens, place);
}

// Where the body in this row is on the screen, between the last two ticks.
static inline vec scene_body_point(const scene *view, uint32_t row) {
    return scene_point(view, vec_advance(view->bodies.position[row], view->bodies.velocity[row], -view->lag));
}

static inline vec scene_unit_point(const scene *view, const muster_unit_info *unit) {
    return scene_point(view, vec_advance(unit->position, unit->velocity, -view->lag));
}

// Whether anything within `reach` of the point is in view.
static inline bool scene_shows(const scene *view, vec point, float reach) {
    return box_contains(box_grow(view->lens->view, reach), point);
}

// The one test of the fog, for all that is drawn or heard. A team always sees what is its own.
static inline bool scene_sees_place(const scene *view, vec place) {
    return !view->fog.shows || view->fog.shows(view->fog.context, place);
}
static inline bool scene_sees(const scene *view, uint32_t team, vec place) {
    return team == view->fog.team || scene_sees_place(view, place);
}
static inline bool scene_sees_row(const scene *view, uint32_t row) {
    return !view->fog.shows || scene_sees(view, view->bodies.team[row], view->bodies.position[row]);
}

// With one team, each group has a hue of its own. With more, the hue is the team's, and in a battle so is the
// shade.
static inline colour scene_colour(const scene *view, uint32_t team, uint32_t group) {
    if (view->is_battle) return team_colour(team, 0);
    return view->past->has_teams ? team_colour(team, group) : group_colour(group);
}

static inline colour scene_body_colour(const scene *view, uint32_t row) {
    return scene_colour(view, view->bodies.team[row], view->bodies.tag[row]);
}

// A lane curves in many small turns. Only a sharp one is worth a mark.
static inline bool route_bends_at(const vec *points, uint32_t count, uint32_t index) {
    const float straight_cosine = 0.94F;
    return index > 0 && index + 1 < count &&
           vec_dot(vec_direction(vec_subtract(points[index], points[index - 1])),
                   vec_direction(vec_subtract(points[index + 1], points[index]))) < straight_cosine;
}

static inline bool state_is_trouble(muster_state state) {
    return state == MUSTER_WAITING || state == MUSTER_BLOCKED || state == MUSTER_STALLED;
}

// That of its first unit.
colour scene_group_colour(const scene *view, uint32_t group);

// In points.
float scene_largest_radius(const scene *view);

// How many bodies the view could hold at this zoom, or all of them if that is fewer.
uint32_t scene_most_in_view(const scene *view);

bool scene_is_vehicle(const scene *view, muster_type_id type);

// The first selected unit, or all zeros. Its order is the one that it was given: see itinerary.h.
muster_unit_info scene_chosen_unit(const scene *view);

// The size class whose navmesh is shown: that of the first selected unit, or else the first.
uint32_t scene_size_class(const scene *view);

bool scene_has_formations(const scene *view);
bool scene_has_contact_orders(const scene *view); // an open approach or shuttle

// The layers.
void draw_units(const scene *view);
void draw_group_names(const scene *view);
void draw_contacts(const scene *view);
void draw_waypoints(const scene *view);
void draw_waits(const scene *view);
void draw_trails(const scene *view);
void draw_claims(const scene *view);
void draw_routes(const scene *view);
void draw_ribbons(const scene *view);
void draw_lanes(const scene *view);
void draw_field_ground(const scene *view);
void draw_streams(const scene *view);
void draw_velocities(const scene *view);
void draw_navmesh(const scene *view);
void draw_gates(const scene *view);
void draw_corridors(const scene *view);
void draw_goals(const scene *view);
void draw_zones(const scene *view);
void draw_anchors(const scene *view);
void draw_slot_names(const scene *view);
void draw_heat(const scene *view);

#endif
