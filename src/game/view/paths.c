// Where units came from and where they go: trails, claims, routes and waypoints.
#include "game/model/itinerary.h"
#include "game/view/marks.h"
#include "game/view/scene.h"

#define TRAIL_OPACITY 0.6F
#define FULL_TRAILS 12.0F // with more than this, each is fainter, so that a crowd's do not become a sheet
#define LEAST_TRACKED_RADIUS 3.6F
#define LEAST_CLAIM_RADIUS 2.0F
#define MOST_CLAIMS 4000U
#define MOST_ROUTES 200U
#define MOST_ROUTE_POINTS 256
#define MOST_CHAINS 8
#define MOST_CHAIN_SAMPLES 256U
#define MOST_WAYPOINTS 32
#define DASH 5.0F

// One stretch, backwards in time. `side` leads from the middle to a track at `from`; returns the same at
// `to`.
static vec draw_tracks(const scene *view, vec from, vec to, vec side, colour paint) {
    float reach = vec_length(side);
    vec next = vec_scale(vec_right(vec_direction(vec_subtract(from, to))), reach);
    if (vec_dot(next, side) < 0) next = vec_scale(next, -1);
    draw_line(view->target, vec_add(from, side), vec_add(to, next), reach / 2, paint);
    draw_line(view->target, vec_subtract(from, side), vec_subtract(to, next), reach / 2, paint);
    return next;
}

static void draw_trail(const scene *view, const trail *path, float opacity) {
    muster_unit_info unit;
    if (muster_unit_read(view->world, path->unit, &unit) != MUSTER_OK) return;
    bool is_vehicle =
        scene_is_vehicle(view, unit.type) && unit.radius * scene_zoom(view) >= LEAST_TRACKED_RADIUS;
    vec side =
        vec_scale(vec_right(vec_from_degrees(unit.heading)), unit.radius * scene_zoom(view) * HULL_TRACK);
    float now =
        (float)(muster_tick(view->world) - path->last_sample * TRAIL_SAMPLE_TICKS) / TRAIL_SAMPLE_TICKS;
    float width = clamp(unit.radius * scene_zoom(view) * 0.26F, 1, 5);
    colour paint = member_colour(scene_colour(view, unit.team, path->tag), path->unit);
    vec from = view->is_peer ? scene_point(view, path->points[path->last_sample % TRAIL_POINTS])
                             : scene_unit_point(view, &unit);
    for (uint32_t age = 0; age <= path->last_sample - path->first_sample; age++) {
        vec to = scene_point(view, path->points[(path->last_sample - age) % TRAIL_POINTS]);
        if (vec_distance(from, to) < 2) continue;
        float left = 1 - ((float)age + now) / TRAIL_POINTS;
        if (is_vehicle)
            side = draw_tracks(view, from, to, side,
                               colour_fade(colour_mix(paint, COLOUR_MUTED, 0.6F), 0.6F * opacity * left));
        else
            draw_line(view->target, from, to, width, colour_fade(paint, opacity * left));
        from = to;
    }
}

void draw_trails(const scene *view) {
    const trail *slots = view->past->paths.slots;
    float count = FULL_TRAILS;
    for (int i = 0; i < TRAIL_COUNT; i++) count += slots[i].unit.serial ? 0.5F : 0;
    float opacity = TRAIL_OPACITY * sqrtf(FULL_TRAILS / count);
    for (int i = 0; i < TRAIL_COUNT; i++)
        if (slots[i].unit.serial) draw_trail(view, &slots[i], opacity);
}

// The row's own goal is cheaper to read, but in a formation that is the moving slot.
static vec final_place(const scene *view, uint32_t row) {
    muster_unit_info unit;
    return muster_unit_read(view->world, view->bodies.id[row], &unit) == MUSTER_OK ? unit.goal
                                                                                   : view->bodies.goal[row];
}

// Keeps one unit in a power of two, so that zooming out only takes claims away. Serials run along the ranks
// of a crowd, so they are scattered first.
static uint32_t claim_threshold(const scene *view) {
    uint32_t threshold = UINT32_MAX;
    for (uint32_t most = scene_most_in_view(view); most > MOST_CLAIMS; most /= 2) threshold /= 2;
    return threshold;
}

// A spot beside a target is no claim.
static bool seeks_contact(const scene *view, muster_unit_id id) {
    muster_unit_info unit;
    return muster_unit_read(view->world, id, &unit) == MUSTER_OK && (unit.target.serial || unit.wall.serial);
}

void draw_claims(const scene *view) {
    const uint32_t golden_ratio = 0x9E3779B1U;
    const muster_bodies *bodies = &view->bodies;
    vec last_goal = {-1, -1};
    bool has_formations = scene_has_formations(view);
    bool has_contact = scene_has_contact_orders(view);
    uint32_t threshold = claim_threshold(view);
    for (uint32_t row = 0; row < bodies->count; row++) {
        uint32_t serial = bodies->id[row].serial;
        if (serial * golden_ratio > threshold || !serial || !bodies->has_goal[row]) continue;
        float radius = bodies->radius[row] * scene_zoom(view);
        bool has_arrived = bodies->state[row] == MUSTER_ARRIVED;
        if (has_arrived && (radius < LEAST_CLAIM_RADIUS || threshold != UINT32_MAX)) continue;
        vec point = scene_point(view, has_formations ? final_place(view, row) : bodies->goal[row]);
        // In shared mode a whole crowd has one goal.
        if (!scene_shows(view, point, 2 * radius) || (!has_arrived && vec_distance(point, last_goal) == 0))
            continue;
        if (has_contact && seeks_contact(view, bodies->id[row])) continue;
        colour paint = member_colour(scene_body_colour(view, row), bodies->id[row]);
        if (has_arrived)
            draw_disc(view->target, point, radius * 1.45F, colour_fade(paint, 0.3F));
        else if (radius < LEAST_CLAIM_RADIUS)
            draw_disc(view->target, point, DOT_RADIUS_PIXELS / view->target->scale, colour_fade(paint, 0.6F));
        else
            draw_ring(view->target, point, radius, clamp(radius * 0.12F, 0.8F, 2.5F),
                      colour_fade(paint, 0.6F));
        last_goal = point;
    }
}

// A hop that bows up the screen.
static void draw_jump(const scene *view, vec from, vec to, colour paint) {
    enum { PIECES = 16 };
    vec bow = vec_scale(vec_right(vec_subtract(to, from)), to.x >= from.x ? -0.6F : 0.6F);
    vec last = from;
    for (int i = 1; i <= PIECES; i++) {
        float share = (float)i / PIECES;
        vec next = vec_advance(vec_between(from, to, share), bow, share * (1 - share));
        draw_line(view->target, last, next, 1.6F, paint);
        last = next;
    }
}

static void draw_route(const scene *view, uint32_t row, float opacity) {
    vec points[MOST_ROUTE_POINTS];
    uint32_t count = muster_route_read(view->world, view->bodies.id[row], points, MOST_ROUTE_POINTS);
    vec from = scene_body_point(view, row);
    bool has_links = session_scenario(view->play)->map.link_count > 0;
    colour paint = colour_mix(scene_body_colour(view, row), COLOUR_WHITE, 0.5F);
    for (uint32_t i = 1; i < count; i++) {
        vec to = scene_point(view, points[i]);
        if (has_links &&
            muster_inspect_leg_link(view->world, view->bodies.id[row], points[i - 1], points[i]) >= 0)
            draw_jump(view, from, to, colour_fade(COLOUR_LINK, 1.5F * opacity));
        else
            draw_line(view->target, from, to, 1.2F, colour_fade(paint, opacity));
        if (route_bends_at(points, count, i)) draw_disc(view->target, to, 2, colour_fade(paint, 2 * opacity));
        from = to;
    }
}

static bool shows_route(const scene *view, uint32_t row) {
    const muster_bodies *bodies = &view->bodies;
    return bodies->id[row].serial && bodies->has_goal[row] && bodies->state[row] != MUSTER_ARRIVED &&
           (view->chosen->count == 0 || selection_has(view->chosen, bodies->id[row]));
}

void draw_routes(const scene *view) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++) count += shows_route(view, row);
    uint32_t stride = count / MOST_ROUTES + 1;
    float opacity = clamp(1.5F / sqrtf((float)count + 1), 0.16F, 0.7F);
    uint32_t drawn = 0;
    for (uint32_t row = 0; row < view->bodies.count && drawn < 2 * MOST_ROUTES; row++) {
        if (!shows_route(view, row) || view->bodies.id[row].serial % stride != 0) continue;
        draw_route(view, row, opacity);
        drawn++;
    }
}

// The selected units that follow one order.
typedef struct chain {
    muster_order_id order;
    muster_unit_id member;
    vec point_sum;
    float count;
    bool is_done;
} chain;

static int gather_chains(const scene *view, chain *chains) {
    int count = 0;
    for (uint32_t i = 0; i < view->chosen->count; i += view->chosen->count / MOST_CHAIN_SAMPLES + 1) {
        muster_unit_info unit;
        if (muster_unit_read(view->world, view->chosen->units[i], &unit) != MUSTER_OK) continue;
        unit.order = itinerary_order(view->play, view->chosen->units[i]);
        if (!unit.order.serial) continue;
        int found = 0;
        while (found < count && chains[found].order.serial != unit.order.serial) found++;
        if (found == MOST_CHAINS) continue;
        if (found == count)
            chains[count++] = (chain){.order = unit.order, .member = view->chosen->units[i], .is_done = true};
        chains[found].point_sum = vec_add(chains[found].point_sum, scene_unit_point(view, &unit));
        chains[found].count++;
        chains[found].is_done &= !muster_state_is_active(unit.state);
    }
    return count;
}

static colour stop_colour(const scene *view, muster_order_id order, colour usual) {
    uint32_t index = 0;
    bool attacks = session_order_find(view->play, order, &index) &&
                   session_order_terms(view->play, index).purpose == PURPOSE_ATTACK;
    return attacks ? COLOUR_ATTACK : usual;
}

static void draw_chain(const scene *view, const chain *group) {
    itinerary left;
    itinerary_read(view->play, group->member, &left);
    const vec *places = left.places;
    uint32_t count = left.count < MOST_WAYPOINTS ? left.count : MOST_WAYPOINTS, index = 0;
    if (!session_order_find(view->play, group->order, &index)) return;
    muster_order_info order = session_order(view->play, index);
    vec from = vec_scale(group->point_sum, 1 / group->count);
    muster_unit_info target;
    if (order.verb == MUSTER_DO_FOLLOW && muster_unit_read(view->world, order.target, &target) == MUSTER_OK) {
        draw_dashes(view->target, scene_unit_point(view, &target), from, 1.5F, DASH,
                    colour_fade(COLOUR_FOLLOW, 0.7F));
        if (count < 2) return;
    }
    if (count < 2 && (group->is_done || verb_seeks_contact(order.verb) || order.range > 0)) return;
    bool is_patrol = order.verb == MUSTER_DO_PATROL;
    colour usual = is_patrol ? COLOUR_INFO : COLOUR_ACCENT;
    for (uint32_t i = 0; i < count; i++) {
        vec to = scene_point(view, places[i]);
        colour paint = stop_colour(view, left.orders[i], usual);
        // Drawn from the flag, so that the dashes stand still while the units walk.
        if (count > 1) draw_dashes(view->target, to, from, 1.5F, DASH, colour_fade(paint, 0.6F));
        from = to;
    }
    for (uint32_t i = 0; i < count; i++) {
        colour paint = stop_colour(view, left.orders[i], usual);
        box flag = draw_flag(view->target, scene_point(view, places[i]), paint);
        if (count > 1)
            labels_add(view->tags, view->faces, flag, paint, phrase_count(i + 1).text);
        else if (is_patrol)
            labels_add(view->tags, view->faces, flag, paint, "patrol");
    }
}

void draw_waypoints(const scene *view) {
    chain chains[MOST_CHAINS];
    int count = gather_chains(view, chains);
    for (int i = 0; i < count; i++) draw_chain(view, &chains[i]);
}
