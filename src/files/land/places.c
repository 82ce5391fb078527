// Lays out each kind of land in the order in which it would have come about: what divides it, the roads
// through that, the settlements on the roads, and the wild ground that is left.
#include "files/land/places.h"

#include "files/land/barriers.h"
#include "files/land/features.h"
#include "files/map/shapes.h"

#define START_ROOM 250.0F
#define POINT_ROOM 112.0F
#define APPROACH 300.0F // a road runs straight for this far before a door

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define ROAD(ground, ...) plot_road(ground, (muster_vec[]){__VA_ARGS__}, COUNT(((muster_vec[]){__VA_ARGS__})))

static muster_vec square(float reach) {
    return (muster_vec){reach, reach};
}

static muster_vec west_of(muster_vec place, float distance) {
    return (muster_vec){place.x - distance, place.y};
}

static muster_vec wander(plot *ground, muster_vec from, muster_vec to) {
    return plot_near(ground, vec_between(from, to, 0.5F), square(vec_distance(from, to) / 8));
}

// From anywhere in the west to a door, at which it arrives heading east.
static void lay_road_to(plot *ground, muster_vec from, muster_vec door) {
    muster_vec outside = west_of(door, APPROACH), middle = wander(ground, from, outside);
    muster_vec early = wander(ground, from, middle), late = wander(ground, middle, outside);
    ROAD(ground, from, early, middle, late, outside, door);
}

// A high road leads from the start by `door` to the middle, and lanes branch off it to the flanks. The
// southern one is not always there.
static void lay_roads(plot *ground, const landmarks *marks, muster_vec door) {
    muster_vec start = marks->start, home = marks->home.at, north = marks->flank.at;
    muster_vec outside = west_of(door, APPROACH), fork = wander(ground, start, outside);
    muster_vec edge = {-PLOT_CORNER.x - 20, start.y + plot_roll(ground, 0, 120)};
    ROAD(ground, edge, start, vec_between(start, fork, 0.5F), vec_between(fork, start, 0.1F),
         vec_between(fork, outside, 0.1F), outside, vec_between(door, outside, 0.1F), PLOT_MIDDLE);
    muster_vec branch = plot_chance(ground, 0.7F) ? fork : start, middle = wander(ground, branch, home);
    muster_vec early = wander(ground, branch, middle), late = wander(ground, middle, home);
    ROAD(ground, branch, early, middle, late, home);
    lay_road_to(ground, home, north);
    if (marks->flank.name || plot_chance(ground, 0.4F)) lay_road_to(ground, start, vec_scale(north, -1));
    plot_clearing(ground, start, START_ROOM);
    plot_clearing(ground, PLOT_MIDDLE, POINT_ROOM);
    plot_clearing(ground, north, POINT_ROOM);
    plot_clearing(ground, home, POINT_ROOM);
}

// ---- What stands at a point -----------------------------------------------------------------------------

static void settle_village(plot *ground, landmark *mark) {
    mark->name = "Village";
    scatter(ground, (scattering){feature_house, 4, 48}, mark->at, square(200));
    scatter(ground, (scattering){feature_house, 3, 42}, mark->at, square(290));
    scatter(ground, (scattering){feature_fields, 1, 140}, mark->at, square(440));
}

static void settle_farm(plot *ground, landmark *mark) {
    mark->name = "Farm";
    scatter(ground, (scattering){feature_house, 2, 56}, mark->at, square(190));
    scatter(ground, (scattering){feature_fields, 2, 150}, mark->at, square(360));
}

static void settle_mill(plot *ground, landmark *mark) {
    mark->name = "Mill";
    scatter(ground, (scattering){feature_lake, 1, 100}, mark->at, square(280));
    scatter(ground, (scattering){feature_house, 2, 52}, mark->at, square(200));
    scatter(ground, (scattering){feature_fields, 1, 130}, mark->at, square(400));
}

static void settle_orchard(plot *ground, landmark *mark) {
    mark->name = "Orchard";
    scatter(ground, (scattering){feature_orchard, 1, 170}, mark->at, square(330));
    scatter(ground, (scattering){feature_house, 2, 48}, mark->at, square(200));
}

static void settle_stones(plot *ground, landmark *mark) {
    enum { STONES = 10 };
    mark->name = "Stones";
    for (int i = 0; i < STONES; i++)
        feature_boulder(ground, vec_advance(mark->at, vec_from_turns(((float)i + 0.5F) / STONES), 195), 20);
}

// The flank's differs from the home's.
static void settle(plot *ground, landmarks *marks) {
    static void (*const settlers[])(plot *, landmark *) = {settle_village, settle_farm, settle_mill,
                                                           settle_orchard};
    uint32_t first = dice_below(&ground->luck, COUNT(settlers));
    uint32_t second = (first + 1 + dice_below(&ground->luck, COUNT(settlers) - 1)) % COUNT(settlers);
    settlers[first](ground, &marks->home);
    if (!marks->flank.name) settlers[second](ground, &marks->flank);
}

// ---- The wild ---------------------------------------------------------------------------------------------

static void frame(plot *ground, feature *put, uint32_t count) {
    scatter(ground, (scattering){put, 1, 340}, vec_scale(PLOT_CORNER, -1), square(0));
    scatter(ground, (scattering){put, 1, 340}, (muster_vec){-PLOT_CORNER.x, PLOT_CORNER.y}, square(0));
    scatter(ground, (scattering){put, count, 210}, (muster_vec){0, -PLOT_CORNER.y}, (muster_vec){1300, 0});
    scatter(ground, (scattering){put, 1, 190}, (muster_vec){-PLOT_CORNER.x, 0}, (muster_vec){0, 700});
}

static void strew(plot *ground, feature *put, uint32_t count, float radius) {
    scatter(ground, (scattering){put, count, radius}, PLOT_MIDDLE, PLOT_CORNER);
}

// Small things come in clumps, which leaves open fields between them.
static void strew_clumps(plot *ground, feature *put, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        muster_vec middle = plot_near(ground, PLOT_MIDDLE, PLOT_CORNER);
        scatter(ground, (scattering){put, 3, 27}, middle, square(110));
    }
}

static void leave_countryside(plot *ground, landmarks *marks) {
    settle(ground, marks);
    frame(ground, feature_edge_wood, 2);
    strew(ground, feature_wood, 2, 140);
    strew_clumps(ground, feature_tree, 4);
}

// ---- The kinds --------------------------------------------------------------------------------------------

static void lay_river(plot *ground, landmarks *marks) {
    divide river = divide_roll(ground, plot_chance(ground, 0.5F) ? 310 : 0);
    marks->middle.name = river.fork > 0 ? "Island" : "Bridge";
    marks->flank = (landmark){divide_crossing(&river), "Ford"};
    lay_roads(ground, marks, (muster_vec){-river.fork - 140, 0});
    divide_put_river(ground, &river);
    scatter(ground, (scattering){feature_house, 3, 46}, (muster_vec){-river.fork - 260, 0}, square(170));
    scatter(ground, (scattering){feature_marsh, 1, 150}, (muster_vec){0, -560}, (muster_vec){480, 140});
    leave_countryside(ground, marks);
}

static void lay_passes(plot *ground, landmarks *marks) {
    divide ridge = divide_roll(ground, plot_chance(ground, 0.5F) ? 380 : 0);
    marks->middle.name = ridge.fork > 0 ? "Hollow" : "Gorge";
    marks->flank = (landmark){divide_crossing(&ridge), "Pass"};
    lay_roads(ground, marks, (muster_vec){-ridge.fork - 140, 0});
    divide_put_ridge(ground, &ridge);
    frame(ground, feature_edge_crag, 3);
    settle(ground, marks);
    strew(ground, feature_crag, 3, 140);
    scatter(ground, (scattering){feature_scree, 2, 130}, (muster_vec){-450, 0}, (muster_vec){250, 750});
    strew(ground, feature_wood, 1, 110);
    strew_clumps(ground, feature_boulder, 3);
    strew_clumps(ground, feature_tree, 3);
}

// Blocks in rows, wherever the streets and the walls leave room.
static void build_town(plot *ground, const rampart *ring) {
    muster_vec corners[2 * RAMPART_MOST_SIDES];
    for (uint32_t i = 0; i < ring->side_count; i++) {
        corners[i] = ring->corners[i];
        corners[i + ring->side_count] = vec_scale(ring->corners[i], -1);
    }
    muster_shape within = {MUSTER_SHAPE_POLYGON, .points = corners, .point_count = 2 * ring->side_count};
    for (int row = 0; row < 3; row++) {
        for (int column = -4; column < 4; column++) {
            muster_vec lot = {((float)column + 0.5F) * 190, -100 - (float)row * 165};
            if (shape_covers(&within, lot))
                scatter(ground, (scattering){feature_house, 1, 60}, lot, square(22));
        }
    }
}

static void lay_town(plot *ground, landmarks *marks) {
    rampart ring = rampart_roll(ground, 4, (muster_vec){760, 640});
    rampart_side sides[] = {SIDE_GATE, SIDE_WHOLE, SIDE_GATE, SIDE_WHOLE};
    sides[plot_chance(ground, 0.5F) ? 1 : 3] = SIDE_POSTERN;
    marks->middle.name = "Market";
    marks->home.at.x -= 100;
    lay_roads(ground, marks, rampart_gate(&ring, 0));
    muster_vec gate = rampart_gate(&ring, 2);
    ROAD(ground, PLOT_MIDDLE, vec_scale(gate, 0.9F), vec_scale(gate, 1.2F), marks->flank.at);
    rampart_put(ground, &ring, sides);
    build_town(ground, &ring);
    plot_clearing(ground, PLOT_MIDDLE, 640);
    leave_countryside(ground, marks);
}

static void lay_ruins(plot *ground, landmarks *marks) {
    bool is_square = plot_chance(ground, 0.5F);
    rampart ring = rampart_roll(ground, is_square ? 2 : 3, is_square ? (muster_vec){660, 560} : square(520));
    marks->middle.name = "Castle";
    lay_roads(ground, marks, rampart_gate(&ring, 0));
    rampart_put(ground, &ring, (rampart_side[]){SIDE_GATE, SIDE_BREACH, SIDE_WHOLE});
    for (int i = -1; i <= 1; i++) {
        outline pillar = outline_box((muster_vec){(float)i * 130, -170}, square(36));
        if (plot_has_room(ground, &pillar, LAND_LEAST_GAP, 0)) plot_wall(ground, &pillar, LOOK_STONE);
    }
    scatter(ground, (scattering){feature_tree, 2, 26}, PLOT_MIDDLE, square(340));
    plot_clearing(ground, PLOT_MIDDLE, 470);
    settle_stones(ground, &marks->flank);
    settle(ground, marks);
    frame(ground, feature_edge_crag, 2);
    strew(ground, feature_marsh, 1, 170);
    strew(ground, feature_wood, 3, 130);
    strew_clumps(ground, feature_boulder, 3);
    strew_clumps(ground, feature_tree, 2);
}

// Between the middle road and the northern one.
static const muster_vec HEARTLAND = {0, -470};

static void lay_lakes(plot *ground, landmarks *marks) {
    marks->middle.name = "Neck";
    lay_roads(ground, marks, (muster_vec){-300, 0});
    scatter(ground, (scattering){feature_lake, 1, 440}, HEARTLAND, (muster_vec){260, 60});
    strew(ground, feature_lake, 2, 200);
    scatter(ground, (scattering){feature_house, 2, 42}, PLOT_MIDDLE, (muster_vec){330, 120});
    leave_countryside(ground, marks);
}

static void lay_woods(plot *ground, landmarks *marks) {
    lay_roads(ground, marks, plot_near(ground, (muster_vec){-350, 0}, (muster_vec){0, 90}));
    settle_stones(ground, &marks->middle);
    scatter(ground, (scattering){feature_wood, 2, 250}, HEARTLAND, (muster_vec){620, 90});
    marks->flank.name = "Glade";
    frame(ground, feature_edge_wood, 3);
    settle(ground, marks);
    strew(ground, feature_marsh, 2, 200);
    strew(ground, feature_wood, 4, 170);
    strew_clumps(ground, feature_tree, 5);
}

static void lay_farms(plot *ground, landmarks *marks) {
    marks->middle.name = "Green";
    lay_roads(ground, marks, plot_near(ground, (muster_vec){-350, 0}, (muster_vec){0, 90}));
    muster_vec bend = wander(ground, PLOT_MIDDLE, marks->flank.at);
    ROAD(ground, PLOT_MIDDLE, bend, marks->flank.at);
    scatter(ground, (scattering){feature_house, 4, 56}, PLOT_MIDDLE, square(230));
    scatter(ground, (scattering){feature_house, 4, 46}, PLOT_MIDDLE, (muster_vec){440, 300});
    scatter(ground, (scattering){feature_hedge, 3, 230}, (muster_vec){-600, 0}, (muster_vec){330, 650});
    strew(ground, feature_orchard, 1, 170);
    leave_countryside(ground, marks);
    strew(ground, feature_fields, 3, 160);
}

landmarks place_lay_out(plot *ground, land_kind kind) {
    static void (*const plans[LAND_KIND_COUNT])(plot *, landmarks *) = {
        [LAND_RIVER] = lay_river, [LAND_TOWN] = lay_town,   [LAND_PASSES] = lay_passes,
        [LAND_LAKES] = lay_lakes, [LAND_RUINS] = lay_ruins, [LAND_WOODS] = lay_woods,
        [LAND_FARMS] = lay_farms};
    landmarks marks = {0};
    marks.start = plot_near(ground, (muster_vec){-1490, 400}, (muster_vec){20, 340});
    marks.home.at = plot_near(ground, (muster_vec){-1120, -660}, (muster_vec){110, 130});
    marks.flank.at = plot_near(ground, (muster_vec){0, -910}, (muster_vec){160, 30});
    plans[kind](ground, &marks);
    return marks;
}
