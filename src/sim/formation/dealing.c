// Pairs two orders of the members, row by row of the column, and in each row from left to right.
#include "sim/formation/dealing.h"

#include "sim/base/keys.h"
#include "sim/orders/path.h"

#define SAME_FRONT 0.8f // cosine

enum { SIZE_CLASS_BITS = 8, TRADE_PERIOD = 4 };

// Members can trade slots within a block, if their places at the end suit either.
static uint32_t kind_of(const Formations *formations, const Formation *formation, uint32_t unit) {
    Seat seat = pattern_seat(&formations->layouts, &formation->pattern, formations->posts.at[unit].slot);
    const UnitType *type = units_type(formations->orders->units, unit);
    // A place is found for one layer and one tolerance, and others may have taken one that its member only
    // passes.
    uint32_t passes = formations->orders->units->journey.at[unit].queued_order != NONE;
    uint32_t tolerance =
        type->own.arrival_tolerance < 0 ? 0 : key_whole(key_of(type->own.arrival_tolerance, 0));
    return (seat.block << SIZE_CLASS_BITS | type->size_class) ^
           scramble(passes * LAYERS + type->def.layer + scramble(tolerance));
}

// Lists the hands by kind, and in each from front to rear.
static void list_hands(const Formations *formations, int side, uint64_t *keys, uint64_t *spare) {
    const Hand *hands = formations->hands.at;
    uint32_t count = formations->hands.count;
    for (uint32_t i = 0; i < count; i++) keys[i] = key_of(-hands[i].spot[side].y, i);
    keys_sort(keys, spare, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = key_of_whole(hands[key_index(keys[i])].kind, key_index(keys[i]));
    keys_sort(keys, spare, count);
}

// Leaves the hands in Formations.keys twice: by their spots in the column, and then those paired with them.
static void pair_hands(Formations *formations, const Formation *formation) {
    const Hand *hands = formations->hands.at;
    uint32_t count = formations->hands.count;
    uint64_t *files = formations->keys.at, *others = files + count, *spare = others + count;
    list_hands(formations, IN_COLUMN, files, spare);
    list_hands(formations, ON_GROUND, others, spare);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t kind = key_whole(files[first]);
        float row = hands[key_index(files[first])].spot[IN_COLUMN].y - formation->radius;
        for (; end < count && key_whole(files[end]) == kind &&
               hands[key_index(files[end])].spot[IN_COLUMN].y > row;
             end++) {
            files[end] = key_of(hands[key_index(files[end])].spot[IN_COLUMN].x, key_index(files[end]));
            others[end] = key_of(hands[key_index(others[end])].spot[ON_GROUND].x, key_index(others[end]));
        }
        keys_sort(files + first, spare, end - first);
        keys_sort(others + first, spare, end - first);
    }
}

bool dealing_gather(Formations *formations, const Formation *formation) {
    Memory *memory = formations->orders->memory;
    formations->hands.count = 0;
    if (!array_reserve(memory, &formations->hands, formations->members.count) ||
        !array_reserve(memory, &formations->keys, 3 * (size_t)formations->members.count))
        return false;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        const Post *post = &formations->posts.at[unit];
        if (formation_has_slot(formations, unit))
            formations->hands.at[formations->hands.count++] =
                (Hand){unit,
                       kind_of(formations, formation, unit),
                       false,
                       {{post->column.aside, post->column.along}},
                       *post};
    }
    return true;
}

static void give_slot(Formations *formations, const Formation *formation, uint32_t unit, const Post *from,
                      bool announces) {
    Post *post = &formations->posts.at[unit];
    if (post->slot == from->slot) return;
    post->slot = from->slot;
    post->offset = from->offset;
    post->wanted = from->wanted;
    post->place = from->place;
    if (!claims_later_place(formations->orders, unit))
        orders_claim(formations->orders, unit, post->place, units_tolerance(formations->orders->units, unit));
    if (announces) formation_announce_slot(formations, formation, unit);
}

void dealing_by_standing(Formations *formations, const Formation *formation) {
    pair_hands(formations, formation);
    for (uint32_t i = 0, count = formations->hands.count; i < count; i++) {
        const Post *from = &formations->hands.at[key_index(formations->keys.at[i])].post;
        uint32_t unit = formations->hands.at[key_index(formations->keys.at[count + i])].unit;
        give_slot(formations, formation, unit, from, !cause_assigns_afresh(formation->cause));
        formations->posts.at[unit].column = from->column;
    }
}

static bool may_deal(const Formation *formation) {
    return !formation->drafting && formation->pattern.layout < MUSTER_LAYOUT_FIRST_DEFINED;
}

static void open_revision(Formation *formation) {
    formation->column.revision = ++formation->revision;
    formation->cause = MUSTER_CAUSE_LAYOUT;
}

void dealing_deepest_first(Formations *formations, Formation *formation, Pose entry) {
    // Ranks come in front first. That fills a site from its far side if it is whole, and faces their way.
    Vec way = track_pose(formations, formation, track_length(formation)).heading;
    if (formation_is_narrowed(formation)) way = direction(entry.at, formation->end.at);
    if (!formation->site.scattered && (formation->sidles || dot(formation->end.heading, way) >= SAME_FRONT))
        return;
    if (!may_deal(formation) || !dealing_gather(formations, formation)) return;
    for (Hand *hand = formations->hands.at; hand < formations->hands.at + formations->hands.count; hand++) {
        Vec offset = pose_offset(entry, hand->post.place);
        hand->spot[ON_GROUND] = vec(offset.x, length(offset));
        if (!formation_is_narrowed(formation)) hand->spot[IN_COLUMN] = hand->post.offset;
    }
    open_revision(formation);
    pair_hands(formations, formation);
    for (uint32_t i = 0, count = formations->hands.count; i < count; i++)
        give_slot(formations, formation, formations->hands.at[key_index(formations->keys.at[i])].unit,
                  &formations->hands.at[key_index(formations->keys.at[count + i])].post, true);
}

static float walk_by_route_of(const Units *units, uint32_t walker, uint32_t owner) {
    const PathCursor *path = &units->path.at[owner];
    return distance(units->position.at[walker], path->aim) + path->beyond;
}

// Each trade lowers the sum of the squared walks, so they come to an end.
static bool trade_suits(const Formations *formations, const Formation *formation, uint32_t a, uint32_t b) {
    const Units *units = formations->orders->units;
    if (b == NONE || formations_of_unit(formations, b) != formation || !formation_has_slot(formations, b) ||
        kind_of(formations, formation, a) != kind_of(formations, formation, b) ||
        (units->path.at[a].beyond > 0 && units->path.at[b].beyond > 0))
        return false;
    uint32_t pair[] = {a, b};
    float gain = 0;
    for (int i = 0; i < 2; i++) {
        uint32_t unit = pair[i], other = pair[!i];
        const Journey *journey = &units->journey.at[unit];
        if (journey->awaits_route || journey->airborne || units_is_knocked(units, unit) ||
            units_fixed(units, unit) ||
            !orders_open(formations->orders, unit, units->position.at[unit], units->path.at[other].aim))
            return false;
        gain += squared(walk_by_route_of(units, unit, unit)) - squared(walk_by_route_of(units, unit, other));
    }
    return gain > squared(units->radius.at[a]);
}

void dealing_trade(Formations *formations, Formation *formation) {
    const Units *units = formations->orders->units;
    uint32_t revision = formation->revision;
    for (uint32_t i = 0; may_deal(formation) && i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if ((units->now.tick + unit) % TRADE_PERIOD || !formation_has_slot(formations, unit) ||
            !state_is_active(units->state.at[unit]))
            continue;
        uint32_t other = units->progress.at[unit].waits_for;
        if (!trade_suits(formations, formation, unit, other)) {
            other = units->progress.at[unit].pushed_for;
            if (!trade_suits(formations, formation, unit, other)) continue;
        }
        if (formation->revision == revision) open_revision(formation);
        Post own = formations->posts.at[unit];
        give_slot(formations, formation, unit, &formations->posts.at[other], true);
        give_slot(formations, formation, other, &own, true);
        formation_retarget(formations, formation, unit);
        formation_retarget(formations, formation, other);
    }
}
