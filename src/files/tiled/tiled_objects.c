// Reading a Tiled map's objects, and turning them into walls.
#include "files/tiled/tiled_objects.h"

#include "files/map/shapes.h"

#include <stdlib.h>

// The key that marks each kind of figure, in the order in which they are looked for.
static const struct figure_mark {
    const char *key;
    figure_kind kind;
    const char *lack; // why it makes no wall
} marks[] = {
    {"point", FIGURE_POINT, "a point makes no wall"},
    {"polyline", FIGURE_LINE, "a line makes no wall"},
    {"text", FIGURE_TEXT, "text makes no wall"},
    {"polygon", FIGURE_POLYGON, NULL},
    {"ellipse", FIGURE_ELLIPSE, NULL},
    {"capsule", FIGURE_CAPSULE, NULL},
};
enum { MARK_COUNT = sizeof marks / sizeof *marks };

static const json_node *holder_of(const tiled_object *object, const char *key) {
    return object->pattern.item && !json_has(object->node, key) ? &object->pattern : object->node;
}

#define PROPERTY(object, key) MEMBER(holder_of(object, key), key)

bool tiled_open_object(tiled_reader *reader, const json_node *node, tiled_object *object) {
    *object = (tiled_object){.node = node, .figure.kind = FIGURE_BOX};
    if (!json_dictionary(node)) return false;
    if (json_has(node, "template")) {
        object->template = tiled_open_part(reader, MEMBER(node, "template"));
        if (!object->template) return false;
        json_node pattern = json_member(&object->template->root, "object");
        if (cJSON_IsObject(pattern.item)) object->pattern = pattern;
    }
    object->is_tile = PROPERTY(object, "gid")->item != NULL;
    for (const struct figure_mark *mark = marks; mark < marks + MARK_COUNT; mark++) {
        const cJSON *value = PROPERTY(object, mark->key)->item;
        if (!value || cJSON_IsFalse(value)) continue;
        object->figure.kind = mark->kind;
        break;
    }
    return true;
}

// A tile object is placed by a point that its tileset chooses, and is as large as its tile unless it says.
static bool read_tile_box(tiled_reader *reader, tiled_object *object) {
    const json_node *holder = holder_of(object, "gid");
    double number = 0;
    if (!json_whole(MEMBER(holder, "gid"), INT32_MIN, UINT32_MAX, &number) ||
        !tiled_find_tile(reader, holder == object->node ? NULL : object->template, (uint32_t)(int64_t)number,
                         &object->tile)) {
        return false;
    }
    tiled_point *size = &object->figure.size, usual = *size;
    if ((size->x == 0 || size->y == 0) && !tiled_find_size(reader, object->tile, &usual)) return false;
    *size = (tiled_point){size->x == 0 ? usual.x : size->x, size->y == 0 ? usual.y : size->y};
    tiled_point anchor = object->tile.tileset ? object->tile.tileset->anchor : (tiled_point){0, 1};
    object->figure.corner = (tiled_point){-anchor.x * size->x, -anchor.y * size->y};
    return true;
}

static bool read_points(const json_node *list, tiled_figure *figure) {
    if (cJSON_IsString(list->item)) return JSON_FAIL_MISMATCH(list, "pairs such as \"0,0 70,0 70,22\"");
    figure->points = json_list(list) ? json_allocate_entries(list, sizeof *figure->points) : NULL;
    if (!figure->points) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!json_dictionary(&entry) ||
            !tiled_read_pair(&entry, "x", "y", &figure->points[figure->point_count++]))
            return false;
    }
    return true;
}

bool tiled_read_figure(tiled_reader *reader, tiled_object *object) {
    tiled_figure *figure = &object->figure;
    tiled_point at = {0};
    double degrees = 0;
    if (!tiled_read_pair(object->node, "x", "y", &at) ||
        !json_number(PROPERTY(object, "width"), -INT32_MAX, INT32_MAX, &figure->size.x) ||
        !json_number(PROPERTY(object, "height"), -INT32_MAX, INT32_MAX, &figure->size.y) ||
        !json_number(PROPERTY(object, "rotation"), -INT32_MAX, INT32_MAX, &degrees) ||
        (object->is_tile && !read_tile_box(reader, object))) {
        return false;
    }
    figure->frame = tiled_frame_at(at, degrees);
    if (figure->kind == FIGURE_LINE) return read_points(PROPERTY(object, "polyline"), figure);
    return figure->kind != FIGURE_POLYGON || read_points(PROPERTY(object, "polygon"), figure);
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

static bool lacks_template(const tiled_object *object) {
    if (!object->template || object->pattern.item) return false;
    problem reason;
    problem_set(&reason, "%s; bring the template along, or export with \"Detach templates\"",
                object->template->cause ? object->template->cause : "its template holds no object");
    return pass_over(object, reason.text);
}

bool tiled_read_shape(tiled_reader *reader, tiled_object *object, const tiled_frame *frame, tiled_view view,
                      muster_shape *shape, bool *is_valid) {
    *is_valid = false;
    if (lacks_template(object)) return true;
    for (const struct figure_mark *mark = marks; mark < marks + MARK_COUNT; mark++) {
        if (mark->kind == object->figure.kind && mark->lack) return pass_over(object, mark->lack);
    }
    if (!tiled_read_figure(reader, object)) return false;
    if (!tiled_make_shape(&object->figure, frame, view, shape)) return JSON_FAIL_NO_MEMORY(object->node);
    muster_error flaw;
    muster_status status = muster_shape_check(shape, &flaw);
    if (status == MUSTER_ERROR_INVALID) return pass_over(object, flaw.message);
    *is_valid = status == MUSTER_OK;
    return *is_valid || JSON_FAIL(object->node, "%s", flaw.message);
}

// An object's name is its wall's id, by which a script or a click opens it.
static bool read_id(const tiled_object *object, const char **id) {
    if (!json_text(PROPERTY(object, "name"), id)) return false;
    if (*id && !**id) *id = NULL;
    return true;
}

static bool add_wall(tiled_reader *reader, const tiled_object *object, const muster_shape *shape) {
    shape_warn_if_outside(object->node, shape, reader->map->size);
    const char *id = NULL;
    problem refusal;
    return read_id(object, &id) &&
           (map_add_wall(reader->walls, shape, id, &refusal) || JSON_FAIL(object->node, "%s", refusal.text));
}

static bool add_outline(tiled_reader *reader, tiled_object *object, const tiled_frame *layer) {
    muster_shape shape = {0};
    bool is_valid;
    bool added = tiled_read_shape(reader, object, layer, reader->view, &shape, &is_valid) &&
                 (!is_valid || add_wall(reader, object, &shape));
    free((void *)shape.points);
    return added;
}

// As in Tiled, an object's properties override its template's, and those its tile's.
static bool add_own_shapes(tiled_reader *reader, tiled_object *object, const tiled_frame *layer) {
    if (lacks_template(object) || !object->is_tile) return true;
    solidity said = tiled_read_solidity(MEMBER(object->node, "properties"));
    if (said == SOLIDITY_UNSAID) said = tiled_read_solidity(MEMBER(&object->pattern, "properties"));
    if (said == SOLIDITY_FALSE) return true;
    const tile_body *body;
    tile_body whole = {.is_whole = true};
    if (!tiled_read_figure(reader, object) || !tiled_find_body(reader, object->tile, &body) ||
        !tiled_find_size(reader, object->tile, &whole.size)) {
        return false;
    }
    if (said == SOLIDITY_TRUE && !body->is_whole) body = &whole;
    tiled_frame frame = tiled_frame_within(layer, &object->figure.frame);
    drawn_tile drawn = {object->tile, &frame, object->figure.corner, object->figure.size, object->node, NULL};
    return read_id(object, &drawn.id) && tiled_add_body(reader, &drawn, body);
}

bool tiled_add_objects(tiled_reader *reader, const tiled_layer *layer) {
    json_node list = json_member(layer->node, "objects");
    tiled_frame frame = tiled_frame_at(layer->offset, 0);
    bool added = json_list(&list);
    for (json_node entry = json_first(&list); added && entry.item; json_next(&entry)) {
        tiled_object object;
        added = tiled_open_object(reader, &entry, &object) &&
                (reader->takes_own_shapes ? add_own_shapes : add_outline)(reader, &object, &frame);
        free(object.figure.points);
    }
    return added;
}
