// In a meeting, each crowd gathers into alternate bands before the two touch, and keeps to them until it is
// past.
#include "sim/traffic/meetings.h"
#include "sim/traffic/streams.h"

#define EDGE_RADII 1.3f       // kept from a band's edge
#define GATHERING_RADII 90.0f // from the other's front, a unit makes for its band
#define WIDENING_SLOPE 0.25f
#define AHEAD_RADII 6.0f
#define OUTSIDE_SLOPE 2.0f // for each radius
#define STEEPEST 4.0f

static float band_middle(const Meeting *meeting, int side, float across) {
    float width = meeting->band_width, phase = side ? -width / 2 : width / 2;
    return phase + 2 * width * roundf((across - phase) / (2 * width));
}

// Each pair of bands is squeezed into the unit's own, so neighbours stay neighbours.
static float choose_band(const Meeting *meeting, int side, float across, float radius) {
    float middle = band_middle(meeting, side, across);
    return middle + (across - middle) * greater(0.5f - EDGE_RADII * radius / meeting->band_width, 0);
}

// The crowd stops as one, so that it keeps its spacing and can start as one.
static bool wait_to_cross(const View *view, Passage *passage, const Meeting *meeting) {
    Vec at = meeting_frame(meeting, view->at);
    if (at.y > meeting->extents[0].low.y && at.y < meeting->extents[0].high.y) return false;
    passage->stops_for = meeting->crosser;
    passage->stop_at = view->route_left - meeting_room(meeting) + meeting->band_width;
    passage->veer = 0;
    return true;
}

bool bands_decide(const View *view, Passage *passage) {
    const TrafficState *now = &view->streams->traffic->now;
    int side;
    uint32_t found = meetings_find(now, view->at, view->ahead, &side);
    bool had_band = passage->has_band;
    passage->has_band = false;
    if (found == NONE || view->streams->units->journey.at[view->unit].formation_status) return false;
    const Meeting *meeting = &now->meetings[found];
    if (meeting->crosser != NONE) return side && wait_to_cross(view, passage, meeting);
    float forward = side ? -1.0f : 1.0f, gathering = GATHERING_RADII * view->radius * meeting->widening;
    Vec at = meeting_frame(meeting, view->at), way = scale(meeting->axis, forward);
    Box other = box_grown(meeting->extents[!side], meeting->band_width / 2);
    *(side ? &other.high.x : &other.low.x) -=
        forward * (gathering + (meeting->widening - 1) * fabsf(at.y) / WIDENING_SLOPE);
    if (!boxes_touch(other, (Box){at, at}) || view->route_left < meeting->band_width || passage->is_metered)
        return false;
    if (!had_band) passage->band = choose_band(meeting, side, at.y * meeting->widening, view->radius);
    // One that is outside its band all but stops going forward, so the crowd draws out and the bands stay
    // clear.
    float off = passage->band - at.y, outside = fabsf(at.y - band_middle(meeting, side, passage->band)) +
                                                EDGE_RADII * view->radius - meeting->band_width / 2;
    float slope = clamp(off / (AHEAD_RADII * view->radius) +
                            copysignf(greater(outside, 0), off) * OUTSIDE_SLOPE / view->radius,
                        -STEEPEST, STEEPEST);
    way = add_scaled(way, right_of(meeting->axis), slope);
    if (dot(way, view->ahead) <= 0 ||
        !walls_passable(&view->streams->orders->nav->walls, view->at,
                        add_scaled(view->at, normalized(way), AHEAD_RADII * view->radius), view->radius))
        return false;
    passage->veer = cross(view->ahead, way) / dot(view->ahead, way);
    passage->stops_for = NONE;
    passage->rounds_corner = false;
    passage->has_band = true;
    return true;
}
