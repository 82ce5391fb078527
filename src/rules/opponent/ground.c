// Walks are measured by the library. Doors are found by casting rays from rings of spots round a point.
#include "rules/opponent/ground.h"

enum {
    SPANS = 8,
    RINGS = 9,
    SPOTS_A_RING = 6,
    WING_RAYS = 3,
    MOUTH_STEPS = 12
}; // the first ring has that many spots, and each has as many more

#define RING_GAP 50.0F
#define WIDEST_DOOR 240.0F
#define DOOR_DEPTH 90.0F     // of clear ground before and behind a door
#define DOOR_SPACING 130.0F  // nearer spots belong to one door
#define FARTHEST_DOOR 600.0F // on foot from its point
#define DOOR_DETOUR 40.0F    // that a way may gain by passing a door's middle, and still lead through it
#define WAYMARK_RANGE 300.0F
#define LEAST_DETOUR 1.3F // of a way that is not nearly straight
#define SIDESTEP 90.0F    // that takes a way round a tree or a house
#define MOUTH_STEP 12.0F
#define WING_STEP 55.0F

static bool is_clear(const situation *now, muster_type_id type, muster_vec from, muster_vec to) {
    muster_hit hit = {0};
    return muster_cast_ray(now->view->ground, type, from, to, &hit) == MUSTER_OK && !hit.hit;
}

// A search costs as much as hundreds of rays, and most ways are straight but for a small obstacle.
static bool is_nearly_straight(const situation *now, muster_type_id type, muster_vec from, muster_vec to) {
    muster_hit hit = {0};
    if (muster_cast_ray(now->view->ground, type, from, to, &hit) != MUSTER_OK || !hit.hit) return true;
    muster_vec aside = vec_right(vec_toward(from, to));
    for (int side = -1; side <= 1; side += 2) {
        muster_vec corner = vec_advance(hit.at, aside, (float)side * SIDESTEP);
        if (is_clear(now, type, from, corner) && is_clear(now, type, corner, to)) return true;
    }
    return false;
}

float ground_walk(const situation *now, muster_type_id type, muster_vec from, muster_vec to) {
    muster_walk walk = {0};
    if (is_nearly_straight(now, type, from, to) ||
        muster_measure_walk(now->view->ground, type, from, to, &walk) != MUSTER_OK)
        return vec_distance(from, to);
    return walk.reachable ? walk.length : NO_WAY;
}

muster_vec ground_nearest(const situation *now, muster_type_id type, muster_vec at) {
    muster_vec ground = at;
    return muster_nearest_ground(now->view->ground, type, at, &ground) == MUSTER_OK ? ground : at;
}

static const point_walks *waymark_near(situation *now, muster_type_id walker, muster_vec at) {
    opponent *self = now->self;
    const point_walks *nearest = NULL;
    float least = WAYMARK_RANGE;
    for (uint32_t i = 0; i < self->waymarks_measured && i < MOST_WAYMARKS; i++) {
        float distance = vec_distance(at, self->waymarks[i].from);
        if (distance >= least || !is_nearly_straight(now, walker, at, self->waymarks[i].from)) continue;
        least = distance;
        nearest = &self->waymarks[i];
    }
    if (nearest) return nearest;
    point_walks *added = &self->waymarks[self->waymarks_measured++ % MOST_WAYMARKS];
    *added = (point_walks){.from = at};
    for (uint32_t i = 0; i < now->view->point_count; i++)
        added->to[i] = ground_walk(now, walker, at, now->view->points[i].at);
    return added;
}

// As the crow flies, and on the ground with the detours of a waymark nearby.
static point_walks walks_from(situation *now, muster_type_id type, muster_vec at) {
    bool flies = now->table.kinds[kinds_index(&now->table, now->view, type)].layer != 0;
    point_walks walks = {.from = flies ? at : ground_nearest(now, type, at)};
    const point_walks *mark = flies ? NULL : waymark_near(now, type, walks.from);
    for (uint32_t i = 0; i < now->view->point_count; i++) {
        muster_vec place = now->view->points[i].at;
        float detour = mark ? mark->to[i] - vec_distance(mark->from, place) : 0;
        walks.to[i] = mark && mark->to[i] >= NO_WAY ? NO_WAY : vec_distance(at, place) + detour;
    }
    return walks;
}

void ground_measure_walks(situation *now) {
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        const company *group = &now->self->companies[i];
        if (group->count > 0) now->status[i].walks = walks_from(now, group->type, now->status[i].at);
    }
    for (band *foe = now->bands; foe < now->bands + now->band_count; foe++)
        foe->walks = walks_from(now, foe->type, foe->at);
}

// No walk between two places is shorter than the difference of their walks to a point.
float ground_walk_to_band(const situation *now, uint32_t index, const band *foe, float limit) {
    const point_walks *own = &now->status[index].walks;
    float walk = vec_distance(own->from, foe->at);
    if (walk > limit || is_nearly_straight(now, now->self->companies[index].type, own->from, foe->walks.from))
        return walk;
    walk *= LEAST_DETOUR;
    for (uint32_t i = 0; i < now->view->point_count; i++)
        walk = fmaxf(walk, fabsf(own->to[i] - foe->walks.to[i]));
    return walk;
}

typedef struct survey {
    const situation *now;
    muster_type_id walker;
    muster_vec point;
    muster_vec forward; // toward the enemy's start, so that both sides look at their halves alike
    point_notes *notes;
} survey;

static muster_vec bearing(const survey *look, float turns) {
    muster_vec turn = vec_from_turns(turns);
    return vec_advance(vec_scale(look->forward, turn.x), vec_right(look->forward), turn.y);
}

static float clear_distance(const survey *look, muster_vec from, muster_vec way, float limit) {
    muster_hit hit = {0};
    muster_cast_ray(look->now->view->ground, look->walker, from, vec_advance(from, way, limit), &hit);
    return hit.hit ? hit.distance : limit;
}

// The gap between two trees is no door. Walls have to go on to both sides of one.
static bool has_wings(const survey *look, const door *gap) {
    for (int ray = -WING_RAYS; ray <= WING_RAYS; ray++) {
        float aside = (float)ray * WING_STEP + (ray < 0 ? -gap->width : gap->width) / 2;
        muster_vec from =
            vec_advance(vec_advance(gap->at, vec_right(gap->outward), aside), gap->outward, -WIDEST_DOOR);
        if (ray != 0 && clear_distance(look, from, gap->outward, 2 * WIDEST_DOOR) >= 2 * WIDEST_DOOR)
            return false;
    }
    return true;
}

// The shortest span from wall to wall through a spot, if it is narrow and the ground is clear across it.
static bool find_door(const survey *look, muster_vec spot, door *found) {
    found->width = WIDEST_DOOR;
    for (uint32_t i = 0; i < SPANS; i++) {
        muster_vec way = bearing(look, (float)i / (2 * SPANS));
        float right = clear_distance(look, spot, way, WIDEST_DOOR);
        if (right <= 0) return false;
        if (right >= found->width) continue;
        float left = clear_distance(look, spot, vec_scale(way, -1), WIDEST_DOOR);
        if (left + right >= found->width) continue;
        *found = (door){vec_advance(spot, way, (right - left) / 2), vec_right(way), left + right, 0};
    }
    return found->width < WIDEST_DOOR &&
           clear_distance(look, found->at, found->outward, DOOR_DEPTH) >= DOOR_DEPTH &&
           clear_distance(look, found->at, vec_scale(found->outward, -1), DOOR_DEPTH) >= DOOR_DEPTH &&
           has_wings(look, found);
}

// A passage is held where it opens toward the point, since there the many can get at the few.
static void move_to_inner_end(const survey *look, door *gap) {
    muster_vec aside = vec_right(gap->outward);
    for (uint32_t step = 0; step < MOUTH_STEPS && gap->walk > MOUTH_STEP; step++) {
        muster_vec next = vec_advance(gap->at, gap->outward, -MOUTH_STEP);
        float width = clear_distance(look, next, aside, WIDEST_DOOR) +
                      clear_distance(look, next, vec_scale(aside, -1), WIDEST_DOOR);
        if (width > gap->width + MOUTH_STEP || width <= 0) return;
        gap->at = next;
        gap->walk -= MOUTH_STEP;
    }
}

static void note_door(const survey *look, door found) {
    point_notes *notes = look->notes;
    door *kept = notes->doors;
    while (kept < notes->doors + notes->door_count && vec_distance(kept->at, found.at) > DOOR_SPACING) kept++;
    bool is_new = kept == notes->doors + notes->door_count;
    if (is_new ? notes->door_count == MOST_DOORS : kept->width <= found.width) return;
    muster_vec ahead = vec_advance(found.at, found.outward, DOOR_DEPTH / 2);
    found.walk = ground_walk(look->now, look->walker, found.at, look->point);
    if (found.walk > FARTHEST_DOOR) return;
    if (ground_walk(look->now, look->walker, ahead, look->point) < found.walk)
        found.outward = vec_scale(found.outward, -1);
    move_to_inner_end(look, &found);
    *kept = found;
    notes->door_count += is_new;
}

static void find_doors(const survey *look) {
    for (uint32_t ring = 1; ring <= RINGS; ring++) {
        for (uint32_t i = 0; i < ring * SPOTS_A_RING; i++) {
            muster_vec way = bearing(look, (float)i / (float)(ring * SPOTS_A_RING));
            door found = {0};
            if (find_door(look, vec_advance(look->point, way, (float)ring * RING_GAP), &found))
                note_door(look, found);
        }
    }
}

static bool find_walker(const situation *now, muster_type_id *type) {
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (now->self->companies[i].count == 0 || company_kind(now, i)->layer != 0) continue;
        *type = now->self->companies[i].type;
        return true;
    }
    return false;
}

void ground_survey(situation *now) {
    opponent *self = now->self;
    const skirmish_view *view = now->view;
    survey look = {.now = now, .forward = vec_toward(view->start, view->enemy_start)};
    if (self->surveyed_points >= view->point_count || !find_walker(now, &look.walker)) return;
    for (uint32_t i = 0; self->surveyed_points == 0 && i < view->point_count; i++) {
        float own = ground_walk(now, look.walker, view->start, view->points[i].at);
        float other = ground_walk(now, look.walker, view->enemy_start, view->points[i].at);
        self->points[i].exposure = own / fmaxf(own + other, 1);
    }
    look.point = view->points[self->surveyed_points].at;
    look.notes = &self->points[self->surveyed_points++];
    look.notes->held_door = NO_DOOR;
    if (now->skill->holds_doors) find_doors(&look);
}

uint32_t ground_door_toward(const situation *now, uint32_t point, muster_type_id type, muster_vec from) {
    const point_notes *notes = &now->self->points[point];
    if (notes->door_count == 0) return NO_DOOR;
    float direct = ground_walk(now, type, from, now->view->points[point].at);
    const door *best = NULL;
    for (const door *gap = notes->doors; gap < notes->doors + notes->door_count; gap++) {
        if (best && best->width <= gap->width) continue;
        float longest = direct - gap->walk + DOOR_DETOUR + gap->width / 2;
        float distance = vec_distance(from, gap->at);
        if (distance < DOOR_SPACING ||
            (gap->walk < direct && distance <= longest && ground_walk(now, type, from, gap->at) <= longest))
            best = gap;
    }
    return best ? (uint32_t)(best - notes->doors) : NO_DOOR;
}
