// Reads a track: where it leads, where it is in the air, and whether new walls block it.
#include "sim/formation/track.h"

#define GRAZE_SHARE 0.6f // of a radius: a track cuts the corners of its route a little

enum { MOST_NEAREST_LOOKS = 48 };

static const Stop *stops_of(const Formations *formations, const Formation *formation) {
    return formations->tracks.at + formation->track.first;
}

// The last stop at or before a distance.
static uint32_t stop_at(const Formation *formation, float along) {
    if (along <= 0) return 0;
    if (along >= track_length(formation)) return formation->track.count - 1;
    return (uint32_t)lesser(along / formation->stride, (float)(formation->track.count - 2));
}

Vec track_point(const Formations *formations, const Formation *formation, float along) {
    uint32_t index = stop_at(formation, along);
    const Stop *stop = stops_of(formations, formation) + index;
    if (along <= 0 || index + 1 == formation->track.count) return stop->at;
    return mix(stop[0].at, stop[1].at, along / formation->stride - (float)index);
}

// It looks along a stretch about as long as the formation is large, so that it wheels smoothly through a
// corner.
Pose track_pose(const Formations *formations, const Formation *formation, float along) {
    float look = greater(footprint_half_width(formation) / 2,
                         greater(formation->footprint.high.y, 3 * formation->radius));
    return (Pose){track_point(formations, formation, along),
                  direction(track_point(formations, formation, along - look),
                            track_point(formations, formation, along + look))};
}

float track_nearest(const Formations *formations, const Formation *formation, Vec point) {
    const Stop *stops = stops_of(formations, formation);
    uint32_t best = 0;
    for (uint32_t i = 0; i < formation->track.count; i += 1 + formation->track.count / MOST_NEAREST_LOOKS)
        if (distance_squared(stops[i].at, point) < distance_squared(stops[best].at, point)) best = i;
    return formation->stride * (float)best;
}

bool track_is_aloft(const Formations *formations, const Formation *formation, float from, float to) {
    if (!formations->orders->nav->links.list.count) return false;
    const Stop *stops = stops_of(formations, formation);
    for (uint32_t i = stop_at(formation, from); i <= stop_at(formation, to); i++)
        if (stops[i].aloft) return true;
    return false;
}

float track_next_landing(const Formations *formations, const Formation *formation, float after) {
    const Stop *stops = stops_of(formations, formation);
    for (uint32_t i = stop_at(formation, after) + 1; i < formation->track.count; i++)
        if (stops[i - 1].aloft && !stops[i].aloft && formation->stride * (float)i > after)
            return formation->stride * (float)i;
    return FAR_AWAY;
}

// A link is shut once either of its ends is.
static bool links_are_open(const Formations *formations, const Formation *formation, Vec from, Vec to) {
    const Nav *nav = formations->orders->nav;
    const Mesh *mesh = &nav->meshes[formation->size_class];
    const Node *ends = mesh_link_ends(mesh);
    float reach = 2 * formation->stride + 2 * mesh->radius;
    BoxWalk walk;
    box_walk_box(&walk, &nav->links.tree, box_around(from, reach));
    for (uint32_t jump; box_walk_next(&walk, &jump);)
        if (ends[jump].polygon[0] != NONE && links_allow(&nav->links, jump) &&
            distance(ends[jump ^ 1].at, to) <= reach)
            return true;
    return false;
}

static bool is_ground(const Walls *walls, Stepper stepper, Vec at) {
    return walls_fit(walls, at, stepper.radius) || small_obstacles_near(walls, stepper, at);
}

bool track_is_blocked(const Formations *formations, const Formation *formation, float from, Box changed) {
    const Nav *nav = formations->orders->nav;
    const Stop *stops = stops_of(formations, formation);
    Stepper stepper = formation_stepper(formations, formation);
    stepper.radius = GRAZE_SHARE * nav->meshes[formation->size_class].radius;
    // A wall that comes beside a lone obstacle ends the stepping around that.
    changed = box_grown(changed, 2 * stepper.largest + 4 * formation->radius);
    uint32_t first = stop_at(formation, from), last = formation->track.count - 1;
    while (first && stops[first].aloft && stops[first - 1].aloft) first--;
    for (uint32_t i = first, next; i <= last; i = next) {
        for (next = i + 1; stops[i].aloft && stops[next].aloft;) next++;
        Vec at = stops[i].at, onward = next <= last ? stops[next].at : at;
        if (!boxes_touch(changed, box_of(at, onward))) continue;
        if (stops[i].aloft
                ? !links_are_open(formations, formation, at, onward)
                : !is_ground(formation_walls(formations, formation), stepper, at) ||
                      !small_obstacles_passable(formation_walls(formations, formation), stepper, at, onward))
            return true;
    }
    return false;
}
