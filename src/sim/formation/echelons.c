// Takes each block for the box of its slots, moved to where its members are.
#include "sim/formation/echelons.h"

#include "sim/formation/anchor.h"
#include "sim/formation/marching.h"
#include "sim/orders/path.h"

#define IN_ORDER_SHARE 0.5f  // of the distance between two blocks: a turn of 60 degrees leaves this much
#define BERTH_RADII 0.5f     // that one keeps from the flank
#define LEAD_SHARE 0.6f      // of the velocity of the main body, by which one aims ahead of its corner
#define SLANT 0.3f           // forward, for each unit of the way out to the flank
#define OVERTAKEN_SHARE 0.6f // of the speed of one that goes round: the main body marches no faster

#define NO_WAY ((WayRound){0})

enum { GIVING_UP_TICKS = 60 };

static BlockNow *block_of(const Formations *formations, const Formation *formation, uint32_t unit) {
    uint32_t slot = formations->posts.at[unit].slot;
    return &formations->blocks.at[pattern_seat(&formations->layouts, &formation->pattern, slot).block - 1];
}

// Blocks are numbered by company and then from the front, so one that is not behind the last begins a
// company.
static void choose_main_bodies(BlockNow *blocks, uint32_t count) {
    for (uint32_t first = 0, end; first < count; first = end) {
        uint32_t largest = first;
        for (end = first + 1; end < count && blocks[end].slots.high.y < blocks[end - 1].slots.low.y; end++)
            if (blocks[end].members > blocks[largest].members) largest = end;
        for (uint32_t i = first; i < end; i++) blocks[i].main_body = largest;
    }
}

// False if there is only one block, or no memory.
static bool locate_blocks(Formations *formations, const Formation *formation) {
    const Units *units = formations->orders->units;
    const Pattern *pattern = &formation->pattern;
    if (!pattern->seats.count) return false;
    uint32_t count = pattern_seat(&formations->layouts, pattern, pattern->count - 1).block;
    if (!array_resize(formations->orders->memory, &formations->blocks, count, 0)) return false;
    for (uint32_t i = 0; i < count; i++) formations->blocks.at[i] = (BlockNow){.slots = box_empty()};
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        if (!formation_has_slot(formations, unit)) continue;
        BlockNow *block = block_of(formations, formation, unit);
        Vec offset = formations->posts.at[unit].offset,
            shift = sub(pose_offset(formation->pose, units->position.at[unit]), offset);
        float weight = 1 / (float)++block->members;
        block->slots = box_with(block->slots, offset);
        block->middle = mix(block->middle, offset, weight);
        block->shift = mix(block->shift, shift, weight);
        block->velocity = mix(block->velocity, units->velocity.at[unit], weight);
        block->radius = greater(block->radius, units->radius.at[unit]);
    }
    choose_main_bodies(formations->blocks.at, count);
    return true;
}

bool echelons_are_out_of_order(Formations *formations, const Formation *formation) {
    if (!locate_blocks(formations, formation)) return false;
    for (uint32_t i = 0; i < formations->blocks.count; i++) {
        const BlockNow *block = &formations->blocks.at[i], *body = &formations->blocks.at[block->main_body];
        float wanted = block->middle.y - body->middle.y, found = wanted + block->shift.y - body->shift.y;
        if (block->members && found * wanted < IN_ORDER_SHARE * squared(wanted)) return true;
    }
    return false;
}

// A main body, as one member meets it. For one that belongs behind it, y is mirrored.
typedef struct Obstacle {
    Pose frame;
    float forward; // 1, or -1 if it is mirrored
    Box box;       // in which the member would touch the ranks
} Obstacle;

static Obstacle obstacle_of(const Formation *formation, const BlockNow *body, bool belongs_ahead,
                            float radius) {
    Box box = box_grown(body->slots, body->radius + radius);
    return (Obstacle){{pose_place(formation->pose, body->shift), formation->pose.heading},
                      belongs_ahead ? 1.0f : -1.0f,
                      belongs_ahead ? box : (Box){{box.low.x, -box.high.y}, {box.high.x, -box.low.y}}};
}

static Vec obstacle_point(const Obstacle *obstacle, float x, float y) {
    return pose_place(obstacle->frame, vec(x, y * obstacle->forward));
}

// Out to the nearer flank that has room, and along it. None if it is past, or sooner through the ranks.
static WayRound way_round(const Formations *formations, const Formation *formation, uint32_t unit) {
    const Orders *orders = formations->orders;
    const BlockNow *block = block_of(formations, formation, unit),
                   *body = &formations->blocks.at[block->main_body];
    if (block == body) return NO_WAY;
    float radius = orders->units->radius.at[unit], speed = orders->units->top_speed.at[unit];
    Obstacle ranks = obstacle_of(formation, body, block < body, radius);
    Vec from = orders->units->position.at[unit], at = pose_offset(ranks.frame, from);
    at.y *= ranks.forward;
    float side = 2 * at.x > ranks.box.low.x + ranks.box.high.x ? 1.0f : -1.0f;
    for (int tried = 0; tried < 2; tried++) {
        float flank = side > 0 ? ranks.box.high.x : ranks.box.low.x, inside = side * (flank - at.x),
              lane = flank + side * BERTH_RADII * radius;
        bool is_beside = inside <= 0;
        if (ranks.box.high.y - at.y <= (is_beside ? 0 : greater(inside, 2 * (body->radius + radius)))) break;
        Vec exit = obstacle_point(&ranks, lane, ranks.box.high.y + BERTH_RADII * radius),
            aim = is_beside ? exit
                            : obstacle_point(&ranks, lane, greater(ranks.box.low.y, at.y + SLANT * inside));
        side = -side;
        if (!orders_open(orders, unit, from, aim) || !orders_open(orders, unit, aim, exit) ||
            !orders_open(orders, unit, aim, orders->units->goal.at[unit]))
            continue;
        // One that belongs behind lets the ranks march by, and does not walk back.
        bool waits =
            is_beside && block > body && dot(body->velocity, ranks.frame.heading) > SLOW_SHARE * speed;
        Vec way = normalized(add_scaled(direction(from, aim), body->velocity, LEAD_SHARE / speed));
        return (WayRound){true, waits ? vec(0, 0) : scale(way, speed)};
    }
    return NO_WAY;
}

static bool may_go_round(const Formations *formations, uint32_t unit) {
    const Units *units = formations->orders->units;
    return formation_has_slot(formations, unit) && !formations->posts.at[unit].has_gone_round &&
           state_is_awake(units->state.at[unit]) && sees_slot(units, unit) && !units_frozen(units, unit) &&
           !units_is_knocked(units, unit) &&
           !(formations->posts.at[unit].way_round.is_taken &&
             units_ticks_stuck(units, unit) > GIVING_UP_TICKS);
}

float echelons_find_ways_round(Formations *formations, const Formation *formation) {
    // Neither a column nor a broken site has the shape of its layout.
    bool sorts = formation->state != MUSTER_FORMATION_MOVING_FORMED && !formation_is_narrowed(formation) &&
                 !(formation->finished && formation->site.scattered) && locate_blocks(formations, formation);
    float pace = 1;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Post *post = &formations->posts.at[unit];
        WayRound way =
            sorts && may_go_round(formations, unit) ? way_round(formations, formation, unit) : NO_WAY;
        post->has_gone_round |= post->way_round.is_taken && !way.is_taken;
        post->way_round = way;
        if (!is_zero(way.velocity) && formation_requires(formations, unit))
            pace = lesser(pace, OVERTAKEN_SHARE * length(way.velocity) / cruise_of(formations, formation));
    }
    return pace;
}
