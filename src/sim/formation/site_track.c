// The end of a track: on which side of a wall it lies, and how it bends to another site. Neither needs a
// search, since the new end is in sight of the old way.
#include "sim/formation/site.h"
#include "sim/formation/track.h"

#define BEND_LENGTH 3.0f    // times the way to the side
#define MISS_PRICE 2.0f     // a way round is worth this many times the distance that it saves to the click
#define THICKEST_RADII 6.0f // no side is taken that is so much farther from the click than another

enum { TRIES = 4, BEND_STEPS = 100, LAST_CORNERS = 6, HALVINGS = 12 };

typedef struct Bend {
    uint32_t kept; // the last stop of the old track
    Vec abreast;   // from here it runs in parallel to the old one
} Bend;

static Vec last_ground_toward(const Walls *walls, Vec from, Vec to, float radius) {
    float open = 0, shut = 1;
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (open + shut) / 2;
        Vec at = mix(from, to, middle);
        *(walls_fit(walls, at, radius) && walls_passable(walls, from, at, radius) ? &open : &shut) = middle;
    }
    return mix(from, to, open);
}

void site_choose_side(Formations *formations, const Formation *formation) {
    const Nav *nav = formations->orders->nav;
    Stops *route = &formations->draft.taut;
    Vec click = formation_order(formations, formation)->to;
    if (!walls_contain(formation_walls(formations, formation), click)) return;
    float radius = nav->meshes[formation->size_class].radius, nearest = distance(array_last(route).at, click),
          best = MISS_PRICE * nearest - radius, saved = 0;
    Vec next = array_last(route).at;
    for (uint32_t corner = route->count - 1, tried = 0; corner-- > 0 && tried < LAST_CORNERS; tried++) {
        Vec from = route->at[corner].at,
            side = last_ground_toward(formation_walls(formations, formation), from, click, radius);
        saved += distance(from, next);
        next = from;
        float miss = distance(side, click), price = distance(from, side) + MISS_PRICE * miss - saved;
        if (miss > nearest + THICKEST_RADII * radius || price >= best) continue;
        best = price;
        route->at[corner].aloft = false;
        route->at[corner + 1] = (Stop){side, false};
        route->count = corner + 2;
    }
}

// A track that keeps its flanks off a wall hooks in to an end beside it, which the route itself does not.
Vec site_approach(const Formations *formations, const Formation *formation) {
    const Stops *route = &formations->draft.taut;
    float room = footprint_half_width(formation) + formation->radius;
    if (walls_clearance(formation_walls(formations, formation), formation->end.at, room) >= room)
        return formation->end.heading;
    uint32_t corner = route->count - 1;
    while (corner && distance(route->at[corner].at, formation->end.at) < formation->radius) corner--;
    Vec way = direction(route->at[corner].at, formation->end.at);
    return is_zero(way) ? formation->end.heading : way;
}

static bool is_plain(const Formations *formations, const Formation *formation, Vec from, Vec to,
                     float radius) {
    return !walls_contain(formation_walls(formations, formation), to) &&
           formation_sees(formations, formation, from, to, radius);
}

// It moves over early and then runs straight in, so that it passes whatever stands on the click. Failing that
// it turns off later, and at worst at the old end.
static Bend choose_bend(const Formations *formations, const Formation *formation, Vec site) {
    const Site *own = &formation->site;
    const Stop *stops = formations->tracks.at + formation->track.first;
    Box footprint = formations->draft.now.search.footprint;
    uint32_t last = formation->track.count - 1;
    if (formation->stride <= 0) return (Bend){0, site};
    Vec shift = sub(site, formation->end.at);
    float length = track_length(formation), aside = fabsf(cross(own->approach, shift)),
          before = greater(-dot(own->approach, shift), 0),
          run_in = aside + distance(footprint.low, footprint.high);
    for (int turn = 0; turn < 2 * TRIES; turn++) {
        float share = 1 / (float)(1 << turn % TRIES),
              from = greater(length - before - share * (run_in + BEND_LENGTH * aside), formation->travelled),
              radius = formation->radius + (turn < TRIES ? greater(-footprint.low.x, footprint.high.x) : 0);
        Bend bend = {(uint32_t)lesser(ceilf(from / formation->stride), (float)last), site};
        Vec start = stops[bend.kept].at;
        float room = dot(sub(site, start), own->approach) - BEND_LENGTH / 2 * aside;
        bend.abreast = add_scaled(site, own->approach, -clamp(room, 0, share * run_in));
        if (!track_is_aloft(formations, formation, from, length) &&
            is_plain(formations, formation, site, bend.abreast, radius) &&
            is_plain(formations, formation, bend.abreast, start, radius))
            return bend;
    }
    return (Bend){last, own->click};
}

bool site_bend_track(Formations *formations, Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    Vec site = draft->now.search.found;
    if (!work_affords(work, BEND_STEPS + formation->track.count)) return false;
    Bend bend = choose_bend(formations, formation, site);
    if (!array_resize(work->orders->memory, &draft->wide, (size_t)bend.kept + 3, 0)) return false;
    for (uint32_t i = 0; i <= bend.kept; i++)
        draft->wide.at[i] = formations->tracks.at[formation->track.first + i];
    draft->wide.at[bend.kept + 1] = (Stop){bend.abreast, false};
    draft->wide.at[bend.kept + 2] = (Stop){site, false};
    draft->taut.count = draft->route.count = 0; // so nothing is left to widen
    if (!track_lay(formations, formation, work)) return false;
    work->budget -= BEND_STEPS;
    formation->end.at = site;
    formation->travelled = formation->checked =
        formation->finished ? track_length(formation) : lesser(formation->travelled, track_length(formation));
    if (formation->finished) formation->pose = formation->end;
    return true;
}
