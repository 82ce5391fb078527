// Putting shapes and their twins on a land, and finding out whether there is room for them.
#include "files/land/plot.h"

#include "files/map/shapes.h"
#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

#define ROAD_WIDTH 30.0F
#define BLOB_SIDE 52.0F // about; under two gaps, so that no wall can cross a side unseen

enum { ROAD_SMOOTHINGS = 3, LEAST_BLOB_CORNERS = 7 };

static const struct {
    const char *name;
    float cost;
} GROUNDS[] = {
    [GROUND_ROAD] = {"road", 1},      [GROUND_BRIDGE] = {"bridge", 1},  [GROUND_FORD] = {"ford", 1.5F},
    [GROUND_FIELD] = {"field", 1.3F}, [GROUND_MARSH] = {"marsh", 2.5F}, [GROUND_REEDS] = {"reeds", 2},
    [GROUND_SCREE] = {"scree", 1.5F}, [GROUND_RUBBLE] = {"rubble", 2},
};

float plot_roll(plot *ground, float least, float most) {
    return dice_between(&ground->luck, least, most);
}

bool plot_chance(plot *ground, float share) {
    return plot_roll(ground, 0, 1) < share;
}

muster_vec plot_near(plot *ground, muster_vec middle, muster_vec reach) {
    middle.x += plot_roll(ground, -reach.x, reach.x);
    middle.y += plot_roll(ground, -reach.y, reach.y);
    return middle;
}

outline outline_circle(muster_vec at, float radius) {
    return (outline){{at}, 1, roundf(radius)};
}

outline outline_bar(muster_vec from, muster_vec to, float width) {
    muster_vec side = vec_scale(vec_right(vec_toward(from, to)), width / 2);
    return (outline){
        {vec_subtract(from, side), vec_subtract(to, side), vec_add(to, side), vec_add(from, side)},
        .count = 4};
}

outline outline_box(muster_vec middle, muster_vec size) {
    return outline_bar((muster_vec){middle.x - size.x / 2, middle.y},
                       (muster_vec){middle.x + size.x / 2, middle.y}, size.y);
}

// The corners go round the middle in order, so it never crosses itself.
outline outline_blob(plot *ground, muster_vec middle, muster_vec radii, float turns, float roughness) {
    static const float swells[] = {0.10F, 0.13F, 0.05F, 0.06F}; // with two lobes, three, and so on
    enum { SWELLS = sizeof swells / sizeof *swells };
    float phases[SWELLS];
    for (int i = 0; i < SWELLS; i++) phases[i] = plot_roll(ground, 0, 1);
    outline blob = {.count = LEAST_BLOB_CORNERS + (uint32_t)(3 * (radii.x + radii.y) / BLOB_SIDE)};
    muster_vec along = vec_from_turns(turns);
    for (uint32_t corner = 0; corner < blob.count; corner++) {
        float round = (float)corner / (float)blob.count, reach = 1 + plot_roll(ground, -roughness, roughness);
        for (int i = 0; i < SWELLS; i++)
            reach += swells[i] * sine_of_turns(round * (float)(i + 2) + phases[i]);
        muster_vec way = vec_scale(vec_from_turns(round), reach);
        blob.corners[corner] =
            vec_advance(vec_advance(middle, along, way.x * radii.x), vec_right(along), way.y * radii.y);
    }
    return blob;
}

// Whole numbers make twins exact, and files short.
muster_vec plot_to_map(const plot *ground, muster_vec place) {
    return vec_add(PLOT_CORNER,
                   (muster_vec){roundf(place.x), roundf(ground->is_flipped ? -place.y : place.y)});
}

// `side` is 1, or -1 for the twin. The shape borrows `corners`.
static muster_shape shape_on_map(const plot *ground, const outline *shape, float side, muster_vec *corners) {
    if (shape->radius > 0)
        return (muster_shape){MUSTER_SHAPE_CIRCLE, plot_to_map(ground, vec_scale(shape->corners[0], side)),
                              .radius = shape->radius};
    for (uint32_t i = 0; i < shape->count; i++)
        corners[i] = plot_to_map(ground, vec_scale(shape->corners[i], side));
    return (muster_shape){MUSTER_SHAPE_POLYGON, .points = corners,
                          .point_count = shape_drop_repeats(corners, shape->count)};
}

static bool add_wall(map_data *map, const muster_shape *shape, wall_look look) {
    problem ignored; // a land is far below the limit on vertices
    uint32_t kind = 0;
    if ((look == LOOK_WATER && !map_add_kind(map, "water", &kind)) ||
        !map_add_wall(map, shape, NULL, &ignored))
        return false;
    map->wall_looks[map->wall_count - 1] = (uint8_t)look;
    map->wall_kinds[map->wall_count - 1] = kind;
    return true;
}

void plot_wall(plot *ground, const outline *shape, wall_look look) {
    muster_vec corners[OUTLINE_MOST_CORNERS];
    for (int side = 1; side >= -1; side -= 2) {
        muster_shape wall = shape_on_map(ground, shape, (float)side, corners);
        ground->has_failed |= !add_wall(ground->map, &wall, look);
    }
}

static bool add_area(plot *ground, muster_shape shape, ground_kind kind) {
    map_data *map = ground->map;
    muster_area *areas = grow_array(map->areas, &ground->area_capacity, map->area_count + 1, sizeof *areas);
    if (!areas) return false;
    map->areas = areas;
    muster_area area = {shape, .cost = GROUNDS[kind].cost};
    if (!name_table_intern(&map->area_names, GROUNDS[kind].name, &area.kind)) return false;
    if (shape.points) area.shape.points = copy_array(shape.points, shape.point_count, sizeof *shape.points);
    if (shape.points && !area.shape.points) return false;
    areas[map->area_count++] = area;
    return true;
}

void plot_area(plot *ground, const outline *shape, ground_kind kind) {
    muster_vec corners[OUTLINE_MOST_CORNERS];
    for (int side = 1; side >= -1; side -= 2)
        ground->has_failed |= !add_area(ground, shape_on_map(ground, shape, (float)side, corners), kind);
}

void plot_clearing(plot *ground, muster_vec at, float radius) {
    outline circle = outline_circle(at, radius);
    for (int side = 1; side >= -1 && ground->clearing_count < PLOT_MOST_CLEARINGS; side -= 2)
        ground->clearings[ground->clearing_count++] = shape_on_map(ground, &circle, (float)side, NULL);
}

// Chaikin's corner cutting, which keeps both ends.
static outline smoothed(const outline *line) {
    outline cut = {{line->corners[0]}, .count = 1};
    for (uint32_t i = 1; i + 1 < line->count; i++) {
        cut.corners[cut.count++] = vec_between(line->corners[i], line->corners[i - 1], 0.25F);
        cut.corners[cut.count++] = vec_between(line->corners[i], line->corners[i + 1], 0.25F);
    }
    cut.corners[cut.count++] = line->corners[line->count - 1];
    return cut;
}

void plot_road(plot *ground, const muster_vec *places, uint32_t count) {
    outline line = {.count = count};
    memcpy(line.corners, places, count * sizeof *places);
    for (int i = 0; i < ROAD_SMOOTHINGS; i++) line = smoothed(&line);
    outline road = {.count = 2 * line.count};
    for (uint32_t i = 0; i < line.count; i++) {
        muster_vec before = line.corners[i ? i - 1 : 0], after = line.corners[i + 1 < line.count ? i + 1 : i];
        muster_vec side = vec_right(vec_toward(before, after));
        road.corners[i] = vec_advance(line.corners[i], side, ROAD_WIDTH / 2);
        road.corners[road.count - 1 - i] = vec_advance(line.corners[i], side, -ROAD_WIDTH / 2);
    }
    plot_area(ground, &road, GROUND_ROAD);
}

// Whether all the corners of `a` keep their distance from `b`.
static bool keeps_off(const muster_shape *a, const muster_shape *b, float gap) {
    if (a->kind == MUSTER_SHAPE_CIRCLE) return shape_distance(b, a->at) > gap + a->radius;
    for (uint32_t i = 0; i < a->point_count; i++)
        if (shape_distance(b, a->points[i]) <= gap) return false;
    return true;
}

static bool are_apart(const muster_shape *a, const muster_shape *b, float gap) {
    muster_vec low, high, other_low, other_high;
    shape_extent(a, &low, &high);
    shape_extent(b, &other_low, &other_high);
    if (other_low.x > high.x + gap || other_low.y > high.y + gap || low.x > other_high.x + gap ||
        low.y > other_high.y + gap)
        return true;
    return keeps_off(a, b, gap) && keeps_off(b, a, gap);
}

bool plot_has_room(const plot *ground, const outline *shape, float gap, float verge) {
    muster_vec corners[OUTLINE_MOST_CORNERS], twin_corners[OUTLINE_MOST_CORNERS];
    muster_shape own = shape_on_map(ground, shape, 1, corners);
    muster_shape twin = shape_on_map(ground, shape, -1, twin_corners);
    const map_data *map = ground->map;
    for (uint32_t i = 0; i < ground->clearing_count; i++)
        if (!are_apart(&own, &ground->clearings[i], verge)) return false;
    for (uint32_t i = 0; i < map->area_count; i++)
        if (!are_apart(&own, &map->areas[i].shape, verge)) return false;
    for (uint32_t i = 0; i < map->wall_count; i++)
        if (!are_apart(&own, &map->walls[i], gap)) return false;
    return are_apart(&own, &twin, gap);
}

bool plot_is_inside(const outline *shape, float margin) {
    margin += shape->radius;
    for (uint32_t i = 0; i < shape->count; i++) {
        muster_vec at = shape->corners[i];
        if (fabsf(at.x) > PLOT_CORNER.x - margin || fabsf(at.y) > PLOT_CORNER.y - margin) return false;
    }
    return true;
}
