// Keeps the portals that the walls' corners see, each once, and looks again near a change.
#include "sim/nav/corners.h"
#include "sim/nav/gate_finding.h"
#include "sim/nav/lookahead.h"
#include "sim/nav/wall_edits.h"

#define SAME_PORTAL 0.5f
#define SAME_LINE 0.95f // cosine

enum { ORDINAL_BITS = 12 };

typedef struct Finder {
    GateWork *work;
    Looking looking;
    ARRAY(Sighting) seen; // from the corner in hand
    Indices known;        // the same, as it was
    Indices changed;      // sightings that have come or gone
} Finder;

static bool comes_before(const Sighting *a, const Sighting *b) {
    const float first[] = {a->b.x, a->b.y, a->a.x, a->a.y, a->forward.x, a->forward.y},
                second[] = {b->b.x, b->b.y, b->a.x, b->a.y, b->forward.x, b->forward.y};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        if (first[i] != second[i]) return first[i] < second[i];
    return false;
}

static bool lie_alike(const Sighting *a, const Sighting *b) {
    return !comes_before(a, b) && !comes_before(b, a);
}

// They are sorted, since the order of a corner's nearby edges depends on walls far away.
static bool note_sighting(Finder *finder, Sighting seen) {
    for (uint32_t i = 0; i < finder->seen.count; i++) {
        if (!lie_alike(&finder->seen.at[i], &seen)) continue;
        finder->seen.at[i].views |= seen.views;
        return true;
    }
    if (!array_push(finder->work->memory, &finder->seen, seen)) return false;
    Sighting *list = finder->seen.at;
    for (uint32_t i = finder->seen.count - 1; i > 0 && comes_before(&list[i], &list[i - 1]); i--)
        SWAP(Sighting, list[i], list[i - 1]);
    return true;
}

static bool look_from(Finder *finder, const Walls *walls, Corner corner, uint32_t serial, uint32_t number) {
    const Lookahead *ahead = finder->work->outlook.ahead;
    Sighting seen[MOST_NEARBY];
    uint32_t count = ahead ? lookahead_recall(ahead, walls, serial, number, seen)
                           : corner_look(&finder->looking, walls, corner, seen);
    for (uint32_t i = 0; i < count; i++)
        if (!note_sighting(finder, seen[i])) return false;
    return true;
}

static bool lose_sighting(Finder *finder, uint32_t index) {
    GateWork *work = finder->work;
    Sighting *sighting = &work->gates->sightings.at[index];
    sighting->views = 0;
    box_cells_touch(&work->gates->sighting_tree, sighting_middle(sighting));
    return array_push(work->memory, &finder->changed, index) && array_push(work->memory, &work->lost, index);
}

static bool add_sighting(Finder *finder, Sighting seen) {
    GateWork *work = finder->work;
    Gates *gates = work->gates;
    uint32_t index = gates->vacant_portals.count ? gates->vacant_portals.at[--gates->vacant_portals.count]
                                                 : gates->portals.count;
    if (index == gates->portals.count && !(array_resize(work->memory, &gates->portals, index + 1, 0) &&
                                           array_resize(work->memory, &gates->sightings, index + 1, 0)))
        return false;
    seen.width = distance(seen.a, seen.b);
    gates->sightings.at[index] = seen;
    gates->portals.at[index] = portal_as_seen(&seen, 0);
    return array_push(work->memory, &finder->changed, index) &&
           box_cells_put(&gates->sighting_tree, work->memory, work->outlook.all->size, sighting_middle(&seen),
                         index);
}

static bool list_known(Finder *finder, Corner corner, uint64_t rank) {
    const Gates *gates = finder->work->gates;
    finder->known.count = 0;
    BoxWalk walk;
    box_walk_box(&walk, &gates->sighting_tree, box_around(corner.at, corner.radius));
    for (uint32_t index; box_walk_next(&walk, &index);)
        if (gates->sightings.at[index].rank >> ORDINAL_BITS == rank >> ORDINAL_BITS &&
            !array_push(finder->work->memory, &finder->known, index))
            return false;
    return true;
}

static bool sees_the_same(const Finder *finder, uint64_t rank) {
    bool same = finder->known.count == finder->seen.count;
    for (uint32_t i = 0; same && i < finder->known.count; i++) {
        const Sighting *known = &finder->work->gates->sightings.at[finder->known.at[i]],
                       *seen = &finder->seen.at[known->rank - rank];
        same = known->views == seen->views && lie_alike(known, seen);
    }
    return same;
}

static bool sight_corner(Finder *finder, const Wall *wall, uint32_t number) {
    const Outlook *outlook = &finder->work->outlook;
    Corner corner = corner_of(outlook->all, wall, number);
    if (!corner_juts(&corner)) return true;
    finder->seen.count = 0;
    for (uint32_t size = 0; size < outlook->size_count; size++) {
        const Walls *walls = outlook->seen[size];
        if (walls->view >> size == 1 && (walls == outlook->all || walls_find(walls, wall->serial) != NONE) &&
            !look_from(finder, walls, corner, wall->serial, number))
            return false;
    }
    if (finder->seen.count > 1u << ORDINAL_BITS) finder->seen.count = 1u << ORDINAL_BITS;
    uint64_t rank = key_of_whole(wall->serial, number << ORDINAL_BITS);
    if (!list_known(finder, corner, rank)) return false;
    if (sees_the_same(finder, rank)) return true;
    for (uint32_t i = 0; i < finder->known.count; i++)
        if (!lose_sighting(finder, finder->known.at[i])) return false;
    for (uint32_t i = 0; i < finder->seen.count; i++) {
        finder->seen.at[i].rank = rank + i;
        if (!add_sighting(finder, finder->seen.at[i])) return false;
    }
    return true;
}

static bool sight_everywhere(Finder *finder) {
    const WallList *walls = &finder->work->outlook.all->list;
    for (uint32_t index = 0; index < walls->count; index++)
        for (uint32_t i = 0; !box_is_empty(walls->at[index].bounds) && i < walls->at[index].edge_count; i++)
            if (!sight_corner(finder, &walls->at[index], i)) return false;
    return true;
}

static bool lose_those_of_gone_walls(Finder *finder, Box changed) {
    const Gates *gates = finder->work->gates;
    BoxWalk walk;
    box_walk_box(&walk, &gates->sighting_tree, changed);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Sighting *sighting = &gates->sightings.at[index];
        if (sighting->views && walls_find(finder->work->outlook.all, key_whole(sighting->rank)) == NONE &&
            !lose_sighting(finder, index))
            return false;
    }
    return true;
}

// A bit for each edge keeps a corner from being looked at again for each change near it.
static bool sight_near(Finder *finder, Box changed, uint8_t *done) {
    const Walls *all = finder->work->outlook.all;
    BoxWalk walk;
    box_walk_box(&walk, &all->edge_tree, box_grown(changed, finder->looking.widest + 1));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const Edge *edge = &all->edges.at[index];
        if (done[index / 8] >> index % 8 & 1 ||
            distance(edge->a, box_clamp(changed, edge->a)) > edge->radius + finder->looking.widest + 1)
            continue;
        done[index / 8] |= (uint8_t)(1u << index % 8);
        const Wall *wall = &all->list.at[walls_owner_of(all, index)];
        if (!sight_corner(finder, wall, index - wall->first_edge)) return false;
    }
    return true;
}

static bool sight_changes(Finder *finder, const WallList *edits) {
    Memory *memory = finder->work->memory;
    ARRAY(uint8_t) done = {0};
    bool fine = array_resize(memory, &done, finder->work->outlook.all->edges.count / 8 + 1, 0);
    for (uint32_t i = 0; fine && i < edits->count; i++)
        fine = (edits->at[i].edge_count || lose_those_of_gone_walls(finder, edits->at[i].bounds)) &&
               sight_near(finder, edits->at[i].bounds, done.at);
    array_free(memory, &done);
    return fine;
}

static bool share_a_middle(const Sighting *a, const Sighting *b) {
    return distance(sighting_middle(a), sighting_middle(b)) < SAME_PORTAL;
}

// A portal between two corners is found from both, and counts once. Two that cross in their middles are the
// diagonals of a crossing, and neither is a narrow place.
static uint64_t views_that_keep(const Gates *gates, const Sighting *own) {
    uint64_t views = own->views;
    BoxWalk walk;
    box_walk_box(&walk, &gates->sighting_tree, box_around(sighting_middle(own), SAME_PORTAL));
    for (uint32_t index; views && box_walk_next(&walk, &index);) {
        const Sighting *other = &gates->sightings.at[index];
        if (share_a_middle(other, own) &&
            (other->rank < own->rank || fabsf(dot(other->forward, own->forward)) < SAME_LINE))
            views &= ~other->views;
    }
    return views;
}

static bool judge(GateWork *work, uint32_t index) {
    Gates *gates = work->gates;
    const Sighting *sighting = &gates->sightings.at[index];
    uint64_t views = views_that_keep(gates, sighting);
    if (views == gates->portals.at[index].views) return true;
    gates->portals.at[index].views = views;
    return array_push(work->memory, &work->altered, index) &&
           box_cells_put(&gates->tree, work->memory, work->outlook.all->size, sighting_middle(sighting),
                         index);
}

static bool judge_twins_of(GateWork *work, uint32_t index) {
    const Sighting *sightings = work->gates->sightings.at;
    BoxWalk walk;
    box_walk_box(&walk, &work->gates->sighting_tree,
                 box_around(sighting_middle(&sightings[index]), SAME_PORTAL));
    for (uint32_t other; box_walk_next(&walk, &other);)
        if (other != index && share_a_middle(&sightings[other], &sightings[index]) && !judge(work, other))
            return false;
    return true;
}

static Box portal_box(const void *context, uint32_t index) {
    const Portal *portal = &((const Gates *)context)->portals.at[index];
    return portal->views ? box_of(portal->a, portal->b) : box_empty();
}

static Box sighting_box(const void *context, uint32_t index) {
    const Sighting *sighting = &((const Gates *)context)->sightings.at[index];
    return sighting->views ? box_with(box_with(sighting->looked, sighting->a), sighting->b)
                           : sighting->looked;
}

static uint64_t rank_of(const void *context, uint32_t index) {
    return ((const Gates *)context)->sightings.at[index].rank;
}

void portals_index_sightings(Gates *gates) {
    box_cells_refresh(&gates->sighting_tree, (BoxItems){sighting_box, rank_of, gates});
}

bool portals_pack(Gates *gates, Memory *memory) {
    SWAP(BoxTree, gates->tree, gates->shelved);
    Keys *items = &gates->tree.items;
    if (!box_tree_reserve(&gates->tree, memory, gates->portals.count)) return false;
    for (uint32_t i = 0; i < gates->portals.count; i++)
        if (gates->portals.at[i].views) items->at[items->count++] = i;
    box_tree_pack(&gates->tree, portal_box, gates);
    return true;
}

bool portals_find(GateWork *work, const WallList *edits) {
    Finder finder = {.work = work,
                     .looking = looking_for(work->outlook.least_radius, work->outlook.largest_radius)};
    bool fine = edits ? sight_changes(&finder, edits) : sight_everywhere(&finder);
    if (fine) portals_index_sightings(work->gates);
    for (uint32_t i = 0; fine && i < finder.changed.count; i++)
        fine = judge(work, finder.changed.at[i]) && (!edits || judge_twins_of(work, finder.changed.at[i]));
    if (fine) box_cells_refresh(&work->gates->tree, (BoxItems){portal_box, rank_of, work->gates});
    array_free(work->memory, &finder.seen);
    array_free(work->memory, &finder.known);
    array_free(work->memory, &finder.changed);
    return fine;
}
