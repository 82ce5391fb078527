// The camera's limits and its glide.
#include "game/model/camera.h"

#define FIT_MARGIN 14.0F
#define LEAST_ZOOM_IN_FITS 0.7F
#define GLIDE_RATE 18.0F     // the distance left shrinks by e this many times a second
#define SETTLED_POINTS 0.75F // every change of zoom repaints the ground, so the glide's tail is cut off

static float zoom_to_fit(const camera *lens, vec size) {
    box room = box_grow(lens->focus, -FIT_MARGIN);
    return lesser(greater(room.width, 1) / greater(size.x, 1), greater(room.height, 1) / greater(size.y, 1));
}

static float allowed_zoom(const camera *lens, float zoom) {
    return clamp(zoom, zoom_to_fit(lens, lens->map_size) * LEAST_ZOOM_IN_FITS, CAMERA_MAX_ZOOM);
}

static camera_pose centred_on(const camera *lens, vec place, float zoom) {
    return (camera_pose){vec_advance(box_centre(lens->focus), place, -zoom), zoom};
}

static camera_pose fitted(const camera *lens) {
    return centred_on(lens, vec_scale(lens->map_size, 0.5F),
                      allowed_zoom(lens, zoom_to_fit(lens, lens->map_size)));
}

static camera_pose kept_on_map(const camera *lens, camera_pose pose) {
    vec middle = box_centre(lens->focus);
    pose.origin =
        box_nearest(box_between(middle, vec_advance(middle, lens->map_size, -pose.zoom)), pose.origin);
    return pose;
}

camera camera_make(box view, box focus, vec map_size) {
    camera lens = {.view = view, .focus = focus, .map_size = map_size};
    camera_fit(&lens);
    camera_settle(&lens);
    return lens;
}

void camera_set_view(camera *lens, box view, box focus) {
    camera_pose fit = fitted(lens);
    bool was_fitted = lens->goal.zoom == fit.zoom && vec_distance(lens->goal.origin, fit.origin) == 0;
    vec shift = vec_subtract(box_centre(focus), box_centre(lens->focus));
    lens->view = view;
    lens->focus = focus;
    camera_pan(lens, shift);
    if (was_fitted) camera_fit(lens);
}

box camera_box_to_screen(const camera *lens, box area) {
    return box_between(camera_to_screen(lens, box_corner(area)),
                       camera_to_screen(lens, box_far_corner(area)));
}

box camera_box_to_world(const camera *lens, box area) {
    return box_between(camera_to_world(lens, box_corner(area)), camera_to_world(lens, box_far_corner(area)));
}

bool camera_shows_whole_map(const camera *lens) {
    return box_contains(lens->view, camera_to_screen(lens, (vec){0, 0})) &&
           box_contains(lens->view, camera_to_screen(lens, lens->map_size));
}

void camera_fit(camera *lens) {
    lens->goal = fitted(lens);
}

void camera_frame(camera *lens, box area, float most_zoom) {
    float zoom = lesser(zoom_to_fit(lens, (vec){area.width, area.height}), most_zoom);
    lens->goal = kept_on_map(lens, centred_on(lens, box_centre(area), allowed_zoom(lens, zoom)));
}

static float origin_within(float origin, float room_start, float room, float map) {
    return map < room ? room_start + (room - map) / 2 : clamp(origin, room_start + room - map, room_start);
}

void camera_shun_void(camera *lens) {
    box room = box_grow(lens->focus, -FIT_MARGIN);
    vec map = vec_scale(lens->map_size, lens->goal.zoom), origin = lens->goal.origin;
    lens->goal.origin = (vec){origin_within(origin.x, room.x, room.width, map.x),
                              origin_within(origin.y, room.y, room.height, map.y)};
}

void camera_look_at(camera *lens, vec place) {
    lens->goal = kept_on_map(lens, centred_on(lens, place, lens->goal.zoom));
}

void camera_zoom_at(camera *lens, vec point, float factor) {
    float zoom = allowed_zoom(lens, lens->goal.zoom * factor);
    lens->goal =
        kept_on_map(lens, (camera_pose){vec_advance(point, camera_to_world(lens, point), -zoom), zoom});
}

void camera_pan(camera *lens, vec by) {
    lens->now = kept_on_map(lens, (camera_pose){vec_add(lens->now.origin, by), lens->now.zoom});
    lens->goal = kept_on_map(lens, (camera_pose){vec_add(lens->goal.origin, by), lens->goal.zoom});
}

// How far the place now at `point` still has to go on the screen.
static float glide_left(const camera *lens, vec point) {
    return vec_distance(point, vec_advance(lens->goal.origin, camera_to_world(lens, point), lens->goal.zoom));
}

void camera_glide(camera *lens, float seconds) {
    // Origin and zoom move by the same share, so a point that both poses agree on stays still.
    float share = 1 - expf(-GLIDE_RATE * seconds);
    lens->now.origin = vec_between(lens->now.origin, lens->goal.origin, share);
    lens->now.zoom += (lens->goal.zoom - lens->now.zoom) * share;
    if (glide_left(lens, box_corner(lens->view)) < SETTLED_POINTS &&
        glide_left(lens, box_far_corner(lens->view)) < SETTLED_POINTS)
        camera_settle(lens);
}

bool camera_is_gliding(const camera *lens) {
    return lens->now.zoom != lens->goal.zoom || vec_distance(lens->now.origin, lens->goal.origin) > 0;
}

void camera_settle(camera *lens) {
    lens->now = lens->goal;
}
