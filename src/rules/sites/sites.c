// Choosing sites among the cells of a terrain grid.
#include "rules/sites/sites.h"

#include "rules/base/plane.h"
#include "rules/sites/terrain_grid.h"

#include <stdlib.h>

// Room is the distance to the nearest wall.
#define START_ROOM 170.0F // enough for a starting army; a map with less gives the best that it has
#define LEAST_START_ROOM 44.0F
#define POINT_ROOM 110.0F
#define KEEP_ROOM 420.0F
#define LEAST_KEEP_ROOM 100.0F
#define ENTRANCE_ROOM 95.0F
#define ROOM_SHARE 0.7F // of the most on the map, that will do in place of those

#define LONGEST_MARCH 4200.0F // between the starts
#define SHORTEST_MARCH 700.0F
#define LEAST_START_GAP 450.0F // in a straight line: out of sight and out of range
#define LEAST_POINT_GAP 240.0F
#define BATTLE_MARCH 900.0F        // between armies that are there to meet
#define LONGEST_SIEGE_WALK 2800.0F // from an entrance to the keep
#define SHORTEST_SIEGE_WALK 500.0F

// Shares of the march by which two walks may differ and count as equal.
#define NEAR_TOLERANCE 0.015F // from each start to its own point of a pair
#define FAR_TOLERANCE 0.06F   // and to the other's

enum { MOST_CANDIDATES = 2500, NO_CELL = -1 };

typedef struct survey {
    terrain_grid grid;
    float *walks[2]; // from each start, or the first from the keep
    float most_room;
    uint32_t heart; // a roomy cell near the middle of the ground
} survey;

typedef struct best_cell {
    int32_t cell;
    float merit;
} best_cell;

static const best_cell NONE_YET = {NO_CELL, -INFINITY};

static void consider(best_cell *best, uint32_t cell, float merit) {
    if (merit > best->merit) *best = (best_cell){(int32_t)cell, merit};
}

static muster_vec place_of(const survey *land, uint32_t cell) {
    muster_vec place = terrain_grid_place(&land->grid, cell);
    return (muster_vec){roundf(place.x), roundf(place.y)};
}

// Slow ground is a poor place for anything.
static float room_of(const survey *land, uint32_t cell, float enough) {
    const terrain_cell *ground = &land->grid.cells[cell];
    return ground->cost > 0 ? fminf(ground->room, enough) / fminf(ground->cost, 2) : 0;
}

static float gap_to(muster_vec place, const muster_vec *others, uint32_t count) {
    float gap = INFINITY;
    for (uint32_t i = 0; i < count; i++) gap = fminf(gap, vec_distance(place, others[i]));
    return gap;
}

static void find_heart(survey *land, float enough_room) {
    double x = 0, y = 0, count = 0;
    for (uint32_t i = 0; i < land->grid.count; i++) {
        if (land->grid.cells[i].cost == 0) continue;
        x += place_of(land, i).x;
        y += place_of(land, i).y;
        count++;
    }
    if (count == 0) return;
    muster_vec middle = {(float)(x / count), (float)(y / count)};
    best_cell heart = NONE_YET;
    for (uint32_t i = 0; i < land->grid.count; i++) {
        if (land->grid.cells[i].cost > 0)
            consider(&heart, i,
                     room_of(land, i, enough_room) - vec_distance(place_of(land, i), middle) / 100);
    }
    land->heart = (uint32_t)heart.cell;
    land->most_room = land->grid.cells[heart.cell].room;
}

// Free it even on failure.
static bool begin_survey(survey *land, const muster_world_def *map, float body_radius, float enough_room) {
    *land = (survey){0};
    if (terrain_grid_sample(&land->grid, map, body_radius) != MUSTER_OK) return false;
    for (int i = 0; i < 2; i++) land->walks[i] = calloc(land->grid.count, sizeof *land->walks[i]);
    find_heart(land, enough_room);
    return land->walks[0] && land->walks[1];
}

static void end_survey(survey *land) {
    terrain_grid_free(&land->grid);
    free(land->walks[0]);
    free(land->walks[1]);
}

// ---- Skirmish ---------------------------------------------------------------------------------------------

// The straight line counts too, or the starts of a maze might lie back to back.
static uint32_t farthest_start(const survey *land, uint32_t from, const float *walks, float most,
                               float room) {
    best_cell farthest = {(int32_t)from, 0};
    for (uint32_t i = 0; i < land->grid.count; i++) {
        if (walks[i] <= most && land->grid.cells[i].room >= room)
            consider(&farthest, i,
                     walks[i] / 2 + vec_distance(place_of(land, i), place_of(land, from)) +
                         4 * room_of(land, i, START_ROOM));
    }
    return (uint32_t)farthest.cell;
}

// Out from the heart, across, and back. It leaves the walks from both starts.
static bool find_starts(survey *land, float room, uint32_t starts[2]) {
    starts[1] = land->heart;
    if (!terrain_grid_walk(&land->grid, land->heart, LONGEST_MARCH, land->walks[1])) return false;
    for (int sweep = 0; sweep < 3; sweep++) {
        int side = sweep % 2;
        starts[side] = farthest_start(land, starts[!side], land->walks[!side],
                                      sweep ? LONGEST_MARCH : LONGEST_MARCH / 2, room);
        if (!terrain_grid_walk(&land->grid, starts[side], 2 * LONGEST_MARCH, land->walks[side])) return false;
    }
    return true;
}

static void put_west_first(survey *land, uint32_t starts[2]) {
    if (place_of(land, starts[0]).x <= place_of(land, starts[1]).x) return;
    uint32_t cell = starts[0];
    float *walks = land->walks[0];
    starts[0] = starts[1];
    starts[1] = cell;
    land->walks[0] = land->walks[1];
    land->walks[1] = walks;
}

// Roomy, away from the other sites, and not far off the way between the starts. -INFINITY if it will not do.
static float point_merit(const survey *land, const skirmish_sites *sites, float march, uint32_t cell) {
    float near = fminf(land->walks[0][cell], land->walks[1][cell]);
    float far = fmaxf(land->walks[0][cell], land->walks[1][cell]);
    if (near < 0.2F * march || far > 1.2F * march) return -INFINITY;
    muster_vec place = place_of(land, cell);
    float gap = fminf(gap_to(place, sites->starts, 2), gap_to(place, sites->points, sites->point_count));
    if (gap < LEAST_POINT_GAP) return -INFINITY;
    return 4 * room_of(land, cell, POINT_ROOM) + fminf(gap, 0.3F * march) - (near + far - march) / 4;
}

static bool add_middle_point(const survey *land, skirmish_sites *sites, float march) {
    float tolerance = fmaxf(NEAR_TOLERANCE * march, 1.5F * land->grid.spacing.x);
    muster_vec between = vec_between(sites->starts[0], sites->starts[1], 0.5F);
    best_cell middle = NONE_YET;
    for (uint32_t i = 0; i < land->grid.count; i++) {
        float lead = fabsf(land->walks[0][i] - land->walks[1][i]);
        if (lead <= tolerance)
            consider(&middle, i,
                     point_merit(land, sites, march, i) - lead -
                         vec_distance(place_of(land, i), between) / 4);
    }
    if (middle.cell != NO_CELL) sites->points[sites->point_count++] = place_of(land, (uint32_t)middle.cell);
    return middle.cell != NO_CELL;
}

// An even sample of the cells that would do as a point, and are nearer to one side's start.
static uint32_t list_candidates(const survey *land, const skirmish_sites *sites, float march, int side,
                                best_cell *candidates) {
    uint32_t count = 0, stride = 1, seen = 0;
    for (uint32_t i = 0; i < land->grid.count; i++) {
        float merit =
            land->walks[side][i] <= land->walks[!side][i] ? point_merit(land, sites, march, i) : -INFINITY;
        if (merit == -INFINITY || seen++ % stride) continue;
        candidates[count++] = (best_cell){(int32_t)i, merit};
        if (count < MOST_CANDIDATES) continue;
        count /= 2;
        stride *= 2;
        for (size_t kept = 0; kept < count; kept++) candidates[kept] = candidates[2 * kept];
    }
    return count;
}

static bool add_pair_of_points(const survey *land, skirmish_sites *sites, float march) {
    best_cell ours[MOST_CANDIDATES], theirs[MOST_CANDIDATES];
    uint32_t our_count = list_candidates(land, sites, march, 0, ours);
    uint32_t their_count = list_candidates(land, sites, march, 1, theirs);
    float most = -INFINITY;
    for (const best_cell *a = ours; a < ours + our_count; a++) {
        for (const best_cell *b = theirs; b < theirs + their_count; b++) {
            float near = fabsf(land->walks[0][a->cell] - land->walks[1][b->cell]);
            if (near > NEAR_TOLERANCE * march) continue;
            float far = fabsf(land->walks[1][a->cell] - land->walks[0][b->cell]);
            muster_vec one = place_of(land, (uint32_t)a->cell), other = place_of(land, (uint32_t)b->cell);
            float gap = vec_distance(one, other);
            float merit = 2 * fminf(a->merit, b->merit) + fminf(gap, 0.4F * march) - near - far;
            if (far > FAR_TOLERANCE * march || gap < LEAST_POINT_GAP || merit <= most) continue;
            most = merit;
            sites->points[sites->point_count] = one;
            sites->points[sites->point_count + 1] = other;
        }
    }
    if (most > -INFINITY) sites->point_count += 2;
    return most > -INFINITY;
}

static sites_verdict choose_skirmish(survey *land, float room, skirmish_sites *sites) {
    uint32_t starts[2];
    if (!find_starts(land, room, starts)) return SITES_NO_MEMORY;
    put_west_first(land, starts);
    *sites = (skirmish_sites){.starts = {place_of(land, starts[0]), place_of(land, starts[1])}};
    float march = land->walks[0][starts[1]];
    if (march < SHORTEST_MARCH || vec_distance(sites->starts[0], sites->starts[1]) < LEAST_START_GAP)
        return SITES_TOO_SMALL;
    if (!add_middle_point(land, sites, march) || !add_pair_of_points(land, sites, march)) return SITES_UNFAIR;
    if (march > LONGEST_MARCH / 2) add_pair_of_points(land, sites, march);
    return SITES_FOUND;
}

// If the roomy ground is all in one place, the starts make do with less.
static sites_verdict choose_roomiest_skirmish(survey *land, skirmish_sites *sites) {
    if (land->most_room < LEAST_START_ROOM) return SITES_TOO_CRAMPED;
    float room = fminf(START_ROOM, ROOM_SHARE * land->most_room);
    for (;;) {
        room = fmaxf(room, LEAST_START_ROOM);
        sites_verdict verdict = choose_skirmish(land, room, sites);
        bool is_short = vec_distance(sites->starts[0], sites->starts[1]) < LONGEST_MARCH / 3;
        if (verdict == SITES_NO_MEMORY || room == LEAST_START_ROOM ||
            (verdict == SITES_FOUND && (!is_short || room < START_ROOM / 2)))
            return verdict;
        room *= ROOM_SHARE;
    }
}

sites_verdict sites_for_skirmish(const muster_world_def *map, float body_radius, skirmish_sites *sites) {
    survey land;
    *sites = (skirmish_sites){0};
    sites_verdict verdict = begin_survey(&land, map, body_radius, START_ROOM)
                                ? choose_roomiest_skirmish(&land, sites)
                                : SITES_NO_MEMORY;
    end_survey(&land);
    return verdict;
}

// ---- A pitched battle -------------------------------------------------------------------------------------

// Near the heart and at a good distance from the other army, but above all roomy.
static uint32_t facing_start(const survey *land, uint32_t from, float march) {
    best_cell best = {(int32_t)from, -INFINITY};
    muster_vec other = place_of(land, from), heart = place_of(land, land->heart);
    for (uint32_t i = 0; i < land->grid.count; i++) {
        if (land->walks[0][i] == INFINITY) continue;
        muster_vec at = place_of(land, i);
        float gap = vec_distance(at, other);
        consider(&best, i,
                 6 * room_of(land, i, START_ROOM) - fabsf(gap - march) - (land->walks[0][i] - gap) / 2 -
                     (fabsf(at.y - other.y) + vec_distance(at, heart)) / 4);
    }
    return (uint32_t)best.cell;
}

static sites_verdict choose_battle(survey *land, muster_vec starts[2]) {
    if (land->most_room == 0) return SITES_TOO_CRAMPED;
    uint32_t from = land->heart;
    for (int sweep = 0; sweep < 3; sweep++) {
        if (!terrain_grid_walk(&land->grid, from, 2 * BATTLE_MARCH, land->walks[0])) return SITES_NO_MEMORY;
        from = facing_start(land, from, sweep ? BATTLE_MARCH : BATTLE_MARCH / 2);
        starts[sweep % 2] = place_of(land, from);
    }
    muster_vec first = starts[0];
    if (first.x > starts[1].x) {
        starts[0] = starts[1];
        starts[1] = first;
    }
    return vec_distance(starts[0], starts[1]) < LEAST_START_GAP ? SITES_TOO_SMALL : SITES_FOUND;
}

sites_verdict sites_for_battle(const muster_world_def *map, float body_radius, muster_vec starts[2]) {
    survey land;
    sites_verdict verdict =
        begin_survey(&land, map, body_radius, START_ROOM) ? choose_battle(&land, starts) : SITES_NO_MEMORY;
    end_survey(&land);
    return verdict;
}

// ---- Defence ----------------------------------------------------------------------------------------------

// Far from the keep, and from the other entrances. The map's edge is where an invader would come from.
static bool add_entrance(const survey *land, muster_vec size, float least_walk, defence_sites *sites) {
    best_cell best = NONE_YET;
    for (uint32_t i = 0; i < land->grid.count; i++) {
        float walk = land->walks[0][i];
        bool is_cramped =
            land->grid.cells[i].room < ROOM_SHARE * ENTRANCE_ROOM; // only the first has to make do
        if (walk < least_walk || walk == INFINITY || (is_cramped && sites->entrance_count > 0)) continue;
        muster_vec at = place_of(land, i);
        float gap = fminf(gap_to(at, sites->entrances, sites->entrance_count), LONGEST_SIEGE_WALK);
        float to_keep = vec_distance(at, sites->keep);
        float to_edge = fminf(fminf(at.x, size.x - at.x), fminf(at.y, size.y - at.y));
        if (gap >= least_walk && to_keep >= SHORTEST_SIEGE_WALK * ROOM_SHARE)
            consider(&best, i,
                     to_keep + gap + 12 * room_of(land, i, ENTRANCE_ROOM) - fminf(to_edge, KEEP_ROOM));
    }
    if (best.cell != NO_CELL) sites->entrances[sites->entrance_count++] = place_of(land, (uint32_t)best.cell);
    return best.cell != NO_CELL;
}

static sites_verdict choose_defence(survey *land, muster_vec size, defence_sites *sites) {
    if (land->most_room < LEAST_KEEP_ROOM) return SITES_TOO_CRAMPED;
    if (!terrain_grid_walk(&land->grid, land->heart, LONGEST_SIEGE_WALK, land->walks[0]))
        return SITES_NO_MEMORY;
    sites->keep = place_of(land, land->heart);
    float longest = 0;
    for (uint32_t i = 0; i < land->grid.count; i++)
        if (land->walks[0][i] < INFINITY) longest = fmaxf(longest, land->walks[0][i]);
    float least_walk = fmaxf(SHORTEST_SIEGE_WALK, 0.6F * longest);
    while (sites->entrance_count < SITES_MOST_ENTRANCES && add_entrance(land, size, least_walk, sites))
        continue;
    return sites->entrance_count ? SITES_FOUND : SITES_TOO_SMALL;
}

sites_verdict sites_for_defence(const muster_world_def *map, float body_radius, defence_sites *sites) {
    survey land;
    *sites = (defence_sites){0};
    sites_verdict verdict = begin_survey(&land, map, body_radius, KEEP_ROOM)
                                ? choose_defence(&land, map->size, sites)
                                : SITES_NO_MEMORY;
    end_survey(&land);
    return verdict;
}
