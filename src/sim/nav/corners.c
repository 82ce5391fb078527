// A portal's circle passes through the corner, so an edge near the corner shuts out all wide portals in its
// direction. The look is doubled only until every direction is shut, which makes its cost that of the
// corner's Voronoi cell and not of the widest portal.
#include "sim/nav/corners.h"

#define CONE_SLACK 0.002f // cosine; lets parallel walls count
#define EMPTY_SLACK 0.05f
#define SHUT_SLACK 0.15f // covers that, and rounding on the largest map

enum { SECTORS = 16, ALL_SECTORS = (1 << SECTORS) - 1 };

// Sector n lies between spokes n and n + 1. None runs along an axis, where most cones end.
#define C1 0.98078528f
#define C3 0.83146961f
#define C5 0.55557023f
#define C7 0.19509032f
static const float SPOKE_X[SECTORS] = {C1,  C3,  C5,  C7,  -C7, -C5, -C3, -C1,
                                       -C1, -C3, -C5, -C7, C7,  C5,  C3,  C1},
                   SPOKE_Y[SECTORS] = {C7,  C5,  C3,  C1,  C1,  C3,  C5,  C7,
                                       -C7, -C5, -C3, -C1, -C1, -C3, -C5, -C7};

typedef struct Surroundings {
    Corner corner;
    uint32_t count; // more than MOST_NEARBY if they do not fit
    Edge edges[MOST_NEARBY];
    // The nearest point of each and its radius, padded to whole lanes.
    float x[MOST_NEARBY], y[MOST_NEARBY], radius[MOST_NEARBY];
} Surroundings;

Looking looking_for(float least_radius, float largest_radius) {
    float widest = WIDEST_PORTAL_RADII * largest_radius + EMPTY_SLACK;
    return (Looking){2 * least_radius, widest, widest};
}

static bool gather(Surroundings *around, const Walls *walls, float reach) {
    around->count =
        walls_gather(walls, around->corner.at, around->corner.radius + reach, around->edges, MOST_NEARBY);
    if (around->count > MOST_NEARBY) return false;
    for (uint32_t i = 0; i < around->count || i % WIDE_LANES; i++) {
        const Edge *edge = &around->edges[i < around->count ? i : 0];
        Vec facing = nearest_on_segment(around->corner.at, edge->a, edge->b);
        around->x[i] = facing.x;
        around->y[i] = facing.y;
        around->radius[i] = edge->radius;
    }
    return true;
}

// The sectors in which every direction goes more than `least` along a vector. That must be 0 or more.
static inline uint32_t sectors_along(Vec way, float least) {
    uint32_t spokes = 0;
    for (int i = 0; i < SECTORS; i += WIDE_LANES)
        spokes |= wide_bits(wide_load(SPOKE_X + i) * way.x + wide_load(SPOKE_Y + i) * way.y > least) << i;
    return spokes & (spokes >> 1 | spokes << (SECTORS - 1));
}

// The sectors in which a point of an edge lies well inside the circle of any portal this wide, or wider.
static inline uint32_t sectors_shut_by(const Corner *corner, Vec point, float radius, float width) {
    Vec way = sub(point, corner->at);
    float centre = corner->radius + width / 2, inset = corner->radius - radius + SHUT_SLACK;
    if (centre <= inset) return 0;
    return sectors_along(way, greater(inset + (length_squared(way) - squared(inset)) / (2 * centre), 0));
}

// Whether no portal can be this wide.
static bool is_shut_in(const Surroundings *around, float width) {
    const Corner *corner = &around->corner;
    uint32_t shut = sectors_along(scale(corner->arriving, -1), 2 * CONE_SLACK) |
                    sectors_along(corner->leaving, 2 * CONE_SLACK);
    for (uint32_t i = 0; i < around->count && shut != ALL_SECTORS; i++)
        shut |=
            sectors_shut_by(corner, vec(around->x[i], around->y[i]), around->radius[i], width - SHUT_SLACK) |
            sectors_shut_by(corner, around->edges[i].a, around->edges[i].radius, width - SHUT_SLACK);
    return shut == ALL_SECTORS;
}

static bool may_halve(const Looking *looking, float reach) {
    return reach > 2 * looking->narrowest;
}

// Takes in the edges as far as any portal can lead. Among very many edges only the near ones can make a
// portal, so to look less far there loses next to nothing. False if even those are too many.
static bool survey(Looking *looking, const Walls *walls, Surroundings *around) {
    float most = looking->widest;
    for (float reach = looking->first_reach;;) {
        if (!gather(around, walls, reach)) {
            if (!may_halve(looking, reach)) return false;
            most = reach /= 2;
        } else if (may_halve(looking, reach) && is_shut_in(around, reach / 2)) {
            looking->first_reach = reach / 2;
            return true;
        } else if (reach == most || is_shut_in(around, reach)) {
            looking->first_reach = reach;
            return true;
        } else {
            reach *= 2;
        }
    }
}

// Most circles hold the nearest point of some edge, which is quick to see.
static bool circle_is_spoilt(const Surroundings *around, Vec centre, float width) {
    for (uint32_t i = 0; i < around->count; i += WIDE_LANES) {
        Wide x = wide_load(around->x + i) - centre.x, y = wide_load(around->y + i) - centre.y,
             reach = wide_load(around->radius + i) + (width / 2 - SHUT_SLACK);
        if (wide_bits(x * x + y * y < reach * wide_abs(reach))) return true;
    }
    return false;
}

// Only an edge that is nearer to the corner than the portal is wide can reach into its circle.
static bool circle_is_clear(const Surroundings *around, const float *gaps, Vec centre, float width) {
    if (circle_is_spoilt(around, centre, width)) return false;
    for (uint32_t i = 0; i < around->count; i += WIDE_LANES)
        for (uint32_t nearer = wide_bits(wide_load(gaps + i) < width); nearer;) {
            uint32_t edge = i + take_bit(&nearer);
            if (edge < around->count && edge_distance(&around->edges[edge], centre) < width / 2 - EMPTY_SLACK)
                return false;
        }
    return true;
}

// Lists the edges that are far enough, and roughly in the corner's cone.
static uint32_t measure_gaps(const Surroundings *around, float narrowest, float *gaps, uint8_t *listed) {
    const Corner *corner = &around->corner;
    uint32_t count = 0;
    for (uint32_t i = 0; i < around->count; i += WIDE_LANES) {
        Wide x = wide_load(around->x + i) - corner->at.x, y = wide_load(around->y + i) - corner->at.y;
        Wide apart = wide_sqrt(x * x + y * y), gap = apart - corner->radius - wide_load(around->radius + i),
             slack = apart * (2 * CONE_SLACK);
        memcpy(gaps + i, &gap, sizeof gap);
        for (uint32_t fit =
                 wide_bits((gap >= narrowest) & (x * corner->arriving.x + y * corner->arriving.y >= -slack) &
                           (x * corner->leaving.x + y * corner->leaving.y <= slack));
             fit;) {
            listed[count] = (uint8_t)(i + take_bit(&fit));
            count += listed[count] < around->count;
        }
    }
    return count;
}

uint32_t corner_look(Looking *looking, const Walls *walls, Corner corner, Sighting seen[MOST_NEARBY]) {
    _Static_assert(MOST_NEARBY % WIDE_LANES == 0 && MOST_NEARBY <= UINT8_MAX, "for lanes and bytes");
    Surroundings around;
    around.corner = corner;
    if (!survey(looking, walls, &around)) return 0;
    float gaps[MOST_NEARBY];
    uint8_t listed[MOST_NEARBY];
    uint32_t count = 0;
    for (uint32_t i = 0, end = measure_gaps(&around, looking->narrowest, gaps, listed); i < end; i++) {
        uint32_t edge = listed[i];
        Vec facing = vec(around.x[edge], around.y[edge]), across = direction(corner.at, facing);
        if (dot(across, corner.arriving) < -CONE_SLACK || dot(across, corner.leaving) > CONE_SLACK) continue;
        Vec a = add_scaled(corner.at, across, corner.radius),
            b = add_scaled(facing, across, -around.radius[edge]), middle = mix(a, b, 0.5f);
        if (circle_is_clear(&around, gaps, middle, gaps[edge]) && !walls_contain(walls, middle))
            seen[count++] =
                (Sighting){a, b, scale(right_of(across), -1), .looked = box_empty(), .views = walls->view};
    }
    return count;
}
