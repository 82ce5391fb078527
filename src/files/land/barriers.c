// Rivers with bridges and fords, ridges with passes, and ramparts with gates.
#include "files/land/barriers.h"

#define FORK_LENGTH 600.0F // from the middle to where two arms meet
#define BRIDGE_WIDTH 104.0F
#define PARAPET 12.0F
#define FORD_WIDTH 250.0F
#define RIVER_WIDTH 130.0F
#define RIDGE_WIDTH 400.0F
#define GORGE_WIDTH 120.0F
#define PASS_WIDTH 230.0F
#define BEYOND_EDGE (-PLOT_CORNER.y - 20)
#define RAMPART_WIDTH 34.0F
#define TOWER_RADIUS 48.0F
#define GATE_TOWER 62.0F // its side

divide divide_roll(plot *ground, float fork) {
    divide line = {.fork = fork};
    line.slope = plot_roll(ground, -0.22F, 0.22F);
    line.bend = plot_roll(ground, 60, 120);
    line.wavelength = plot_roll(ground, 1100, 1700);
    line.crossing = plot_roll(ground, -900, -820);
    if (fork > 0) line.bend /= 2;
    if (line.slope > 0) line.bend = -line.bend;
    return line;
}

// `arm` is -1 for the western one, 1 for the eastern, and 0 for the line between them.
static muster_vec place_on(const divide *line, float arm, float y) {
    float apart = fabsf(y) < FORK_LENGTH ? (1 + sine_of_turns(0.25F + y / (2 * FORK_LENGTH))) / 2 : 0;
    return (muster_vec){line->slope * y + line->bend * sine_of_turns(y / line->wavelength) +
                            arm * line->fork * sqrtf(apart),
                        y};
}

muster_vec divide_crossing(const divide *line) {
    return place_on(line, 0, line->crossing);
}

typedef struct stretch {
    float arm, from, to; // the last two are y
    float width;
    float taper;     // the share of the width that is lost at the ends
    float roughness; // likewise, by which each corner strays
    float step;
} stretch;

// Each bank has one corner for a y, so the outline cannot cross itself.
static outline outline_stretch(plot *ground, const divide *line, stretch part) {
    uint32_t steps = 2 + (uint32_t)(fabsf(part.to - part.from) / part.step);
    outline banks = {.count = 2 * (steps + 1)};
    for (int bank = 0; bank < 2; bank++) {
        float phase = plot_roll(ground, 0, 1);
        for (uint32_t i = 0; i <= steps; i++) {
            float share = (float)i / (float)steps, y = part.from + (part.to - part.from) * share;
            if (part.to == BEYOND_EDGE) share /= 2;
            float arch = sqrtf(4 * share * (1 - share));
            float spur = 2 * sine_of_turns(phase + y / 330) * arch + plot_roll(ground, -1, 1);
            float half = part.width / 2 * (1 + 0.14F * sine_of_turns(fabsf(y) / 470)) *
                         (1 - part.taper + part.taper * arch) * (1 + part.roughness * spur);
            muster_vec middle = place_on(line, part.arm, y);
            banks.corners[bank ? banks.count - 1 - i : i] = (muster_vec){middle.x + (bank ? half : -half), y};
        }
    }
    return banks;
}

// From the door in the middle to the one in the north, and from there to the edge.
static void put_stretches(plot *ground, const divide *line, stretch part, float door, float far_door,
                          wall_look look) {
    stretch outer = part;
    outer.from = line->crossing - far_door / 2;
    outer.to = BEYOND_EDGE;
    outline shape = outline_stretch(ground, line, outer);
    plot_wall(ground, &shape, look);
    part.from = -door / 2;
    part.to = line->crossing + far_door / 2;
    for (int arm = -1; arm <= (line->fork > 0 ? 1 : -1); arm += 2) {
        part.arm = (float)arm;
        shape = outline_stretch(ground, line, part);
        plot_wall(ground, &shape, look);
    }
}

static void put_bridge(plot *ground, const divide *line) {
    float middle = -line->fork, span = RIVER_WIDTH + 100;
    outline deck = outline_box((muster_vec){middle, 0}, (muster_vec){span, BRIDGE_WIDTH});
    plot_area(ground, &deck, GROUND_BRIDGE);
    for (int side = -1; side <= (line->fork > 0 ? 1 : -1); side += 2) {
        outline parapet = outline_box((muster_vec){middle, (float)side * (BRIDGE_WIDTH + PARAPET) / 2},
                                      (muster_vec){span, PARAPET});
        plot_wall(ground, &parapet, LOOK_STONE);
    }
}

void divide_put_river(plot *ground, const divide *line) {
    stretch river = {.width = RIVER_WIDTH, .roughness = 0.04F, .step = 36};
    put_stretches(ground, line, river, BRIDGE_WIDTH + PARAPET, FORD_WIDTH, LOOK_WATER);
    river.from = line->crossing + FORD_WIDTH / 2;
    river.to = line->crossing - FORD_WIDTH / 2;
    outline ford = outline_stretch(ground, line, river);
    plot_area(ground, &ford, GROUND_FORD);
    put_bridge(ground, line);
}

void divide_put_ridge(plot *ground, const divide *line) {
    stretch ridge = {.width = line->fork > 0 ? 0.85F * RIDGE_WIDTH : 1.3F * RIDGE_WIDTH,
                     .taper = 0.62F,
                     .roughness = 0.17F,
                     .step = 62};
    put_stretches(ground, line, ridge, GORGE_WIDTH, PASS_WIDTH, LOOK_STONE);
}

rampart rampart_roll(plot *ground, uint32_t side_count, muster_vec radii) {
    rampart ring = {.side_count = side_count};
    float lean = plot_roll(ground, -0.025F, 0.025F);
    for (uint32_t i = 0; i < side_count; i++) {
        muster_vec way = vec_from_turns(0.5F + lean + ((float)i - 0.5F) / (float)(2 * side_count));
        way = vec_scale(way, plot_roll(ground, 0.94F, 1.06F));
        ring.corners[i] = (muster_vec){way.x * radii.x, way.y * radii.y};
    }
    ring.corners[side_count] = vec_scale(ring.corners[0], -1);
    return ring;
}

muster_vec rampart_gate(const rampart *ring, uint32_t side) {
    return vec_between(ring->corners[side], ring->corners[side + 1], 0.5F);
}

// From a corner towards an opening, and what stands at its end.
static void put_curtain(plot *ground, muster_vec corner, muster_vec opening, float width, rampart_side side) {
    muster_vec way = vec_toward(opening, corner), end = vec_advance(opening, way, width / 2);
    outline wall = outline_bar(corner, end, RAMPART_WIDTH);
    if (side == SIDE_BREACH) {
        wall.corners[1] = vec_advance(wall.corners[1], way, plot_roll(ground, 0, 40));
        wall.corners[2] = vec_advance(wall.corners[2], way, plot_roll(ground, 0, 40));
    }
    plot_wall(ground, &wall, LOOK_STONE);
    if (side != SIDE_GATE) return;
    outline tower = outline_bar(end, vec_advance(end, way, GATE_TOWER), 1.3F * GATE_TOWER);
    plot_wall(ground, &tower, LOOK_STONE);
}

void rampart_put(plot *ground, const rampart *ring, const rampart_side *sides) {
    static const float widths[] = {[SIDE_GATE] = 112, [SIDE_POSTERN] = 80, [SIDE_BREACH] = 170};
    for (uint32_t i = 0; i < ring->side_count; i++) {
        muster_vec from = ring->corners[i], to = ring->corners[i + 1], opening = rampart_gate(ring, i);
        outline tower = outline_circle(from, TOWER_RADIUS);
        plot_wall(ground, &tower, LOOK_STONE);
        if (sides[i] == SIDE_WHOLE) {
            put_curtain(ground, from, to, 0, SIDE_WHOLE);
            continue;
        }
        put_curtain(ground, from, opening, widths[sides[i]], sides[i]);
        put_curtain(ground, to, opening, widths[sides[i]], sides[i]);
        if (sides[i] != SIDE_BREACH) continue;
        outline rubble = outline_blob(ground, opening, (muster_vec){110, 90}, 0, 0.1F);
        plot_area(ground, &rubble, GROUND_RUBBLE);
    }
}
