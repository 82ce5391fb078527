// Turning a Tiled map's objects into walls.
#include "files/map/shapes.h"
#include "files/tiled/tiled_reader.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_ARC_SIDES = 3, MOST_ARC_SIDES = 32 }; // in a quarter of an ellipse
static const double ARC_TOLERANCE = 0.25;           // world units

// An object, and the template that gives the keys that it lacks.
typedef struct tiled_object {
    tiled_reader *reader;
    const json_node *node;
    const json_node *pattern; // the template's object, or NULL
    tiled_point at;           // the point that it turns about
    tiled_point right;        // its own x axis
    tiled_point corner, size; // of its box, from `at` and before it is turned
} tiled_object;

static const json_node *holder_of(const tiled_object *object, const char *key) {
    return object->pattern && !json_has(object->node, key) ? object->pattern : object->node;
}

#define PROPERTY(object, key) MEMBER(holder_of(object, key), key)

static bool is_set(const json_node *node) {
    return node->item && !cJSON_IsFalse(node->item);
}

static muster_vec place(const tiled_object *object, double x, double y) {
    tiled_point at = object->at, right = object->right;
    return tiled_to_world(object->reader,
                          (tiled_point){at.x + x * right.x - y * right.y, at.y + x * right.y + y * right.x});
}

// Quarter turns are exact, so that a rectangle stays one.
static tiled_point direction_of(double degrees) {
    double radians = fmod(degrees, 360) * M_PI / 180;
    tiled_point direction = {cos(radians), sin(radians)};
    return fmod(degrees, 90) == 0 ? (tiled_point){round(direction.x), round(direction.y)} : direction;
}

// A tile object is placed by a point that its tileset chooses, and is one tile large unless it says more.
static bool read_tile_box(tiled_object *object) {
    const json_node *holder = holder_of(object, "gid");
    double tile = 0;
    tiled_point anchor;
    if (!json_whole(MEMBER(holder, "gid"), INT32_MIN, UINT32_MAX, &tile) ||
        !tiled_find_anchor(object->reader, holder == object->node ? NULL : MEMBER(holder->parent, "tileset"),
                           (uint32_t)(int64_t)tile & TILED_TILE_BITS, &anchor)) {
        return false;
    }
    if (object->size.x == 0 && object->size.y == 0) object->size = object->reader->tile;
    object->corner = (tiled_point){-anchor.x * object->size.x, -anchor.y * object->size.y};
    return true;
}

static bool read_frame(tiled_object *object, tiled_point offset) {
    double degrees = 0;
    if (!tiled_read_pair(object->node, "x", "y", &object->at) ||
        !json_number(PROPERTY(object, "width"), -INT32_MAX, INT32_MAX, &object->size.x) ||
        !json_number(PROPERTY(object, "height"), -INT32_MAX, INT32_MAX, &object->size.y) ||
        !json_number(PROPERTY(object, "rotation"), -INT32_MAX, INT32_MAX, &degrees)) {
        return false;
    }
    object->at = (tiled_point){object->at.x + offset.x, object->at.y + offset.y};
    object->right = direction_of(degrees);
    return !PROPERTY(object, "gid")->item || read_tile_box(object);
}

// ---- Shapes. Each leaves its points for the caller to free --------------------------------------------

static muster_vec *begin_polygon(const tiled_object *object, uint32_t count, muster_shape *shape) {
    muster_vec *points = calloc((size_t)count + 1, sizeof *points);
    if (!points) json_problem(object->node, "out of memory");
    *shape = (muster_shape){.kind = MUSTER_SHAPE_POLYGON, .points = points, .point_count = count};
    return points;
}

static bool shape_polygon(const tiled_object *object, const json_node *list, muster_shape *shape) {
    muster_vec *points = json_list(list) ? begin_polygon(object, json_length(list), shape) : NULL;
    if (!points) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        tiled_point point = {0};
        if (!json_dictionary(&entry) || !tiled_read_pair(&entry, "x", "y", &point)) return false;
        points[entry.index] = place(object, point.x, point.y);
    }
    return true;
}

static bool shape_box(const tiled_object *object, muster_shape *shape) {
    tiled_point low = object->corner, high = {low.x + object->size.x, low.y + object->size.y};
    muster_vec a = place(object, low.x, low.y), b = place(object, high.x, high.y);
    if (object->right.x == 0 || object->right.y == 0) {
        *shape = (muster_shape){MUSTER_SHAPE_RECT,
                                {fminf(a.x, b.x), fminf(a.y, b.y)},
                                .size = {fabsf(b.x - a.x), fabsf(b.y - a.y)}};
        return true;
    }
    muster_vec *points = begin_polygon(object, 4, shape);
    if (!points) return false;
    points[0] = a;
    points[1] = place(object, high.x, low.y);
    points[2] = b;
    points[3] = place(object, low.x, high.y);
    return true;
}

// The box with its corners rounded by these radii: an ellipse, a capsule or a circle.
static bool shape_round(const tiled_object *object, tiled_point radii, muster_shape *shape) {
    tiled_point middle = {object->size.x / 2, object->size.y / 2};
    double radius = fmax(radii.x, radii.y) * object->reader->scale;
    if (middle.x == middle.y) {
        *shape =
            (muster_shape){MUSTER_SHAPE_CIRCLE, place(object, middle.x, middle.y), .radius = (float)radius};
        return true;
    }
    double needed = ceil(M_PI / 2 * sqrt(radius / (8 * ARC_TOLERANCE)));
    uint32_t sides = (uint32_t)fmin(fmax(needed, FEWEST_ARC_SIDES), MOST_ARC_SIDES);
    muster_vec *points = begin_polygon(object, 4 * (sides + 1), shape);
    if (!points) return false;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        tiled_point centre = {quarter == 0 || quarter == 3 ? object->size.x - radii.x : radii.x,
                              quarter < 2 ? object->size.y - radii.y : radii.y};
        for (uint32_t side = 0; side <= sides; side++) {
            tiled_point out = direction_of(90 * (quarter + (double)side / sides));
            *points++ = place(object, centre.x + out.x * radii.x, centre.y + out.y * radii.y);
        }
    }
    return true;
}

static bool shape_object(const tiled_object *object, muster_shape *shape) {
    const json_node *polygon = PROPERTY(object, "polygon");
    if (polygon->item) return shape_polygon(object, polygon, shape);
    tiled_point radii = {object->size.x / 2, object->size.y / 2};
    double least = fmin(radii.x, radii.y);
    if (least > 0 && is_set(PROPERTY(object, "ellipse"))) return shape_round(object, radii, shape);
    if (least > 0 && is_set(PROPERTY(object, "capsule")))
        return shape_round(object, (tiled_point){least, least}, shape);
    return shape_box(object, shape);
}

// ---- Walls --------------------------------------------------------------------------------------------

static bool pass_over(const tiled_object *object, const char *reason) {
    json_node id = json_member(object->node, "id");
    if (cJSON_IsNumber(id.item))
        json_warn(object->node, "object %.10g is passed over: %s", id.item->valuedouble, reason);
    else
        json_warn(object->node, "is passed over: %s", reason);
    return true;
}

// An object's name is its wall's id, by which a script or a click opens it.
static bool add_shape(const tiled_object *object, muster_shape *shape) {
    if (shape->points)
        shape->point_count = shape_drop_repeats((muster_vec *)shape->points, shape->point_count);
    muster_error flaw;
    muster_status status = muster_shape_check(shape, &flaw);
    if (status == MUSTER_ERROR_INVALID) return pass_over(object, flaw.message);
    if (status != MUSTER_OK) return JSON_FAIL(object->node, "%s", flaw.message);
    shape_warn_if_outside(object->node, shape, object->reader->map->size);
    const char *name = "";
    problem refusal;
    return json_text(PROPERTY(object, "name"), &name) &&
           (map_add_wall(object->reader->map, shape, *name ? name : NULL, &refusal) ||
            JSON_FAIL(object->node, "%s", refusal.text));
}

static bool add_object(tiled_object *object, tiled_point offset) {
    if (is_set(PROPERTY(object, "point"))) return pass_over(object, "a point makes no wall");
    if (is_set(PROPERTY(object, "polyline"))) return pass_over(object, "a line makes no wall");
    if (is_set(PROPERTY(object, "text"))) return pass_over(object, "text makes no wall");
    muster_shape shape = {0};
    bool added = read_frame(object, offset) && shape_object(object, &shape) && add_shape(object, &shape);
    free((void *)shape.points);
    return added;
}

static bool add_from_template(tiled_object object, const json_node *reference, tiled_point offset) {
    const json_node *root;
    const char *cause;
    if (!tiled_open_part(object.reader, reference, &root, &cause)) return false;
    json_node pattern = json_member(root, "object");
    object.pattern = &pattern;
    if (cJSON_IsObject(pattern.item)) return add_object(&object, offset);
    problem reason;
    problem_set(&reason, "%s; bring the template along, or export with \"Detach templates\"",
                cause ? cause : "its template holds no object");
    return pass_over(&object, reason.text);
}

bool tiled_add_objects(tiled_reader *reader, const tiled_layer *layer) {
    json_node list = json_member(layer->node, "objects");
    if (!json_list(&list)) return false;
    for (json_node entry = json_first(&list); entry.item; json_next(&entry)) {
        tiled_object object = {.reader = reader, .node = &entry};
        json_node reference = json_member(&entry, "template");
        if (!json_dictionary(&entry) ||
            (reference.item ? !add_from_template(object, &reference, layer->offset)
                            : !add_object(&object, layer->offset))) {
            return false;
        }
    }
    return true;
}
