// Lays rows of positions as they are needed. A wall ends a row; a standing body or dearer ground only
// leaves a hole in it. What lies in the way is felt from farther back as a pressure, so that ranks part
// early.
#include "sim/corridor/corridors.h"

#define ROOM_PITCHES 0.51f // kept from a wall, so that none can pass unseen between two positions
#define LEAST_ADVANCE 0.6f // pitches, from one position of a lane to the next
#define MOST_ADVANCE 1.6f
#define NECK_SHARE 0.8f  // of the positions that were open a few rows before
#define FELT_SHARE 0.95f // of a pressure, a row farther back

enum {
    BATCH = 32,
    LEAST_LOOKAHEAD = 24,
    MOST_LOOKAHEAD = 96,
    LEAST_LANES = 5,
    QUEUE_ROWS = 10,
    NECK_ROWS = 6
};

typedef struct Surveyor {
    const Nav *nav;
    const Corridors *corridors;
    const Corridor *corridor;
    uint32_t index;
    const Row *row;
    uint8_t *marks;    // by lane, so it is read at negative indices too
    int32_t low, high; // the lanes that no wall cuts off
    float room;
} Surveyor;

static float lateral_of(const Surveyor *surveyor, Vec point) {
    return cross(surveyor->row->way, sub(point, surveyor->row->at));
}

static int32_t lane_near(const Surveyor *surveyor, float lateral) {
    return corridor_lane_near(surveyor->corridors, surveyor->corridor, surveyor->index, lateral);
}

static Vec point_of(const Surveyor *surveyor, int32_t lane) {
    return row_point(surveyor->corridors, surveyor->corridor, surveyor->index, lane);
}

static void mark_edge(Surveyor *surveyor, const Edge *edge, bool ends_the_row) {
    float a = lateral_of(surveyor, edge->a), b = lateral_of(surveyor, edge->b),
          reach = edge->radius + surveyor->room;
    for (int32_t lane = lane_near(surveyor, lesser(a, b) - reach),
                 last = lane_near(surveyor, greater(a, b) + reach);
         lane <= last; lane++) {
        Vec at = point_of(surveyor, lane);
        if (edge_distance(edge, at) >= surveyor->room) continue;
        surveyor->marks[lane] |= OBSTRUCTED;
        if (!ends_the_row) continue;
        bool to_the_right =
            lane ? lane > 0 : lateral_of(surveyor, nearest_on_segment(at, edge->a, edge->b)) > 0;
        if (to_the_right && lane <= surveyor->high) surveyor->high = lane - 1;
        if (!to_the_right && lane >= surveyor->low) surveyor->low = lane + 1;
    }
}

static void mark_walls(Surveyor *surveyor, Vec left, Vec right, Stepper stepper) {
    const Walls *walls = &surveyor->nav->walls;
    BoxWalk walk;
    box_walk_segment(&walk, &walls->edge_tree, left, right, surveyor->room);
    for (uint32_t edge; box_walk_next(&walk, &edge);)
        if (!small_obstacles_has_edge(&surveyor->nav->small_obstacles, walls, stepper, edge))
            mark_edge(surveyor, &walls->edges.at[edge], true);
}

static void mark_bodies(Surveyor *surveyor, Vec left, Vec right, PushPriority push) {
    const Standing *standing = &surveyor->nav->standing;
    BoxWalk walk;
    box_walk_segment(&walk, &standing->tree, left, right, surveyor->room);
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const StandingBody *body = &standing->bodies.at[index];
        if (!push_yields(body->push, push))
            mark_edge(surveyor, &(Edge){body->at, body->at, body->radius}, false);
    }
}

// Returns how many positions are left open.
static uint32_t mark_the_rest(const Surveyor *surveyor, bool has_next, uint32_t profile) {
    const Corridor *corridor = surveyor->corridor;
    const Areas *areas = &surveyor->nav->areas;
    Box map = box_grown(walls_bounds(&surveyor->nav->walls), -corridor->radius - WALL_ALLOWANCE);
    float cost = areas_cost_at(areas, profile, surveyor->row->at);
    uint32_t open = 0;
    for (int32_t lane = -corridor->flank; lane <= corridor->flank; lane++) {
        Vec at = point_of(surveyor, lane);
        float advance =
            has_next ? dot(sub(row_point(surveyor->corridors, corridor, surveyor->index + 1, lane), at),
                           surveyor->row->way) /
                           corridor->pitch
                     : 1;
        if (lane < surveyor->low || lane > surveyor->high || !boxes_touch(map, (Box){at, at}) ||
            advance < LEAST_ADVANCE || advance > MOST_ADVANCE || areas_cost_at(areas, profile, at) > cost)
            surveyor->marks[lane] |= OBSTRUCTED;
        open += !(surveyor->marks[lane] & OBSTRUCTED);
    }
    return open;
}

static void measure_row(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    const Orders *orders = corridors->orders;
    const Clump *clump = corridor_clump(corridors, corridor);
    const Order *order = &orders->list.at[orders_find(orders, clump->order_serial)];
    Row *row = corridor_row(corridors, corridor, index);
    bool has_next = index + 1 < corridor->rows.count && !is_zero(row[1].way);
    row->measured = corridor->revision;
    row->open = 0;
    if (is_zero(row->way)) return;
    Surveyor surveyor = {orders->nav,
                         corridors,
                         corridor,
                         index,
                         row,
                         &corridors->marks.at[corridor_position(corridor, index, 0)],
                         -corridor->flank,
                         corridor->flank,
                         ROOM_PITCHES * corridor->pitch};
    for (int32_t lane = -corridor->flank; lane <= corridor->flank; lane++)
        surveyor.marks[lane] &= SQUEEZED_OUT;
    Vec left = point_of(&surveyor, -corridor->flank), right = point_of(&surveyor, corridor->flank);
    mark_walls(&surveyor, left, right, corridor_stepper(corridors, corridor));
    mark_bodies(&surveyor, left, right, order->push);
    row->open = mark_the_rest(&surveyor, has_next, clump->profile);
}

static uint32_t open_in(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    if (corridor_row(corridors, corridor, index)->measured != corridor->revision)
        measure_row(corridors, corridor, index);
    return corridor_row(corridors, corridor, index)->open;
}

// Ranks can close up by a few lanes. A real neck passes more of a crowd that is free to press together.
static bool breaks_ranks(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    uint32_t open = open_in(corridors, corridor, index),
             before = open_in(corridors, corridor, index > NECK_ROWS ? index - NECK_ROWS : 0);
    return open < LEAST_LANES || (float)open < NECK_SHARE * (float)before;
}

// From the row after it. A position beyond the corridor's sides presses like the last one within.
static void feel_row(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    const uint8_t *marks = &corridors->marks.at[corridor_position(corridor, index, 0)],
                  *next = &corridors->pressures.at[corridor_position(corridor, index + 1, 0)];
    uint8_t *own = &corridors->pressures.at[corridor_position(corridor, index, 0)];
    for (int32_t lane = -corridor->flank; lane <= corridor->flank; lane++) {
        int left = next[lane > -corridor->flank ? lane - 1 : lane],
            right = next[lane < corridor->flank ? lane + 1 : lane];
        int sum = left + next[lane] + right;
        own[lane] = marks[lane] || sum == 3 * SHUT ? SHUT : (uint8_t)(FELT_SHARE * (float)sum / 3);
    }
}

static void feel_nothing(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    for (uint32_t i = corridor_position(corridor, index, -corridor->flank);
         i <= corridor_position(corridor, index, corridor->flank); i++)
        corridors->pressures.at[i] = corridors->marks.at[i] ? SHUT : 0;
}

void corridor_lay(Corridors *corridors, Corridor *corridor, uint32_t row) {
    uint32_t lanes = corridor_lanes(corridor),
             lookahead = (uint32_t)clamp((float)(lanes + QUEUE_ROWS), LEAST_LOOKAHEAD, MOST_LOOKAHEAD);
    uint32_t first = row - row % BATCH, end = first + BATCH + lookahead;
    if (end > corridor->rows.count) end = corridor->rows.count;
    corridor_bend_lanes(corridors, corridor, end + (end < corridor->rows.count));
    // Rows that are laid already stay as they are, and the rows before them build on that.
    for (uint32_t i = first + BATCH; i < end; i++)
        if (corridor_row(corridors, corridor, i)->laid == corridor->revision) end = i + 1;
    for (uint32_t i = end; i-- > first;) {
        Row *own = corridor_row(corridors, corridor, i);
        if (own->laid == corridor->revision) continue;
        bool broken = breaks_ranks(corridors, corridor, i);
        uint32_t queue = i + 1 < end && own[1].loose ? own[1].loose - 1u : 0;
        own->loose = broken && own->left > 0 ? lookahead - LEAST_LOOKAHEAD + QUEUE_ROWS : broken ? 1 : queue;
        (i + 1 == end || own->loose || own[1].loose ? feel_nothing : feel_row)(corridors, corridor, i);
        if (i < first + BATCH) own->laid = corridor->revision;
    }
}
