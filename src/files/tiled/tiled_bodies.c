// The solid parts of tiles: their collision shapes and properties, and the walls that those make on a map.
#include "files/map/shapes.h"
#include "files/text/grow.h"
#include "files/tiled/tiled_objects.h"

#include <math.h>
#include <stdlib.h>

// Merging as it goes keeps a large map within the limit on vertices.
enum { WALLS_BETWEEN_MERGES = 32768 };

// A box that is drawn by hand over a whole tile misses its edges by a little, and would leave cracks.
static const double MOST_SLACK_PIXELS = 0.5, MOST_SLACK_SHARE = 1.0 / 16;

static const char *const solid_properties[] = {"collides", "solid"};
static const char *const true_words[] = {"true", "yes", "1"};

static bool is_true(const cJSON *value) {
    if (cJSON_IsString(value)) return words_find(WORDS(true_words), value->valuestring) >= 0;
    return cJSON_IsTrue(value) || (cJSON_IsNumber(value) && value->valuedouble != 0);
}

solidity tiled_read_solidity(const json_node *properties) {
    solidity said = SOLIDITY_UNSAID;
    for (json_node entry = json_first(properties); entry.item; json_next(&entry)) {
        const char *name = entry.key ? entry.key : cJSON_GetStringValue(json_member(&entry, "name").item);
        if (!name || words_find(WORDS(solid_properties), name) < 0) continue;
        if (is_true(entry.key ? entry.item : json_member(&entry, "value").item)) return SOLIDITY_TRUE;
        said = SOLIDITY_FALSE;
    }
    return said;
}

// ---- Reading a body -----------------------------------------------------------------------------------

// A tile's picture, in the units of the shapes that are held against it.
typedef struct tile_box {
    muster_vec size;
    float slack;
} tile_box;

static bool is_inside(const muster_shape *shape, tile_box box) {
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    return low.x > -box.slack && low.y > -box.slack && high.x < box.size.x + box.slack &&
           high.y < box.size.y + box.slack;
}

// With four corners at most, only a shape that is the box comes so near to all of the box's.
static bool is_the_box(const muster_shape *shape, tile_box box) {
    if (shape->kind == MUSTER_SHAPE_CIRCLE || shape->point_count > 4 || !is_inside(shape, box)) return false;
    for (int corner = 0; corner < 4; corner++) {
        muster_vec point = {corner & 1 ? box.size.x : 0, corner & 2 ? box.size.y : 0};
        if (shape_distance(shape, point) >= box.slack) return false;
    }
    return true;
}

// Takes over the figure's points if it keeps the figure.
static bool keep_figure(tile_body *body, tiled_figure *figure) {
    tiled_figure *figures =
        grow_array(body->figures, &body->figure_capacity, (size_t)body->figure_count + 1, sizeof *figures);
    if (!figures) return false;
    body->figures = figures;
    figures[body->figure_count++] = *figure;
    figure->points = NULL;
    return true;
}

static void drop_figures(tile_body *body, uint32_t first) {
    while (body->figure_count > first) free(body->figures[--body->figure_count].points);
}

// The figures that stick out of the picture are kept first, and `outer_count` counts them.
static bool read_figure(tiled_reader *reader, const json_node *node, tile_body *body, uint32_t *outer_count) {
    tiled_view view = {.scale = reader->view.scale};
    tiled_frame frame = tiled_frame_at((tiled_point){0}, 0);
    double slack = fmin(MOST_SLACK_PIXELS, MOST_SLACK_SHARE * fmin(body->size.x, body->size.y));
    tile_box box = {tiled_to_world(view, body->size), (float)(slack * view.scale)};
    tiled_object object;
    muster_shape shape = {0};
    bool is_valid = false;
    bool read = tiled_open_object(reader, node, &object) &&
                tiled_read_shape(reader, &object, &frame, view, &shape, &is_valid) &&
                tiled_spend(reader, node, 4 + shape.point_count) &&
                (!is_valid || keep_figure(body, &object.figure) || JSON_FAIL_NO_MEMORY(node));
    if (read && is_valid) {
        body->is_whole |= is_the_box(&shape, box);
        if (!is_inside(&shape, box)) {
            tiled_figure kept = body->figures[body->figure_count - 1];
            body->figures[body->figure_count - 1] = body->figures[*outer_count];
            body->figures[(*outer_count)++] = kept;
        }
    }
    free(object.figure.points);
    free((void *)shape.points);
    return read;
}

static bool read_body(tiled_reader *reader, tiled_tile tile, tile_entry *entry) {
    tile_body *body = &entry->body;
    body->is_read = true;
    body->is_whole = tiled_read_solidity(MEMBER(&entry->node, "properties")) == SOLIDITY_TRUE ||
                     tiled_read_solidity(&entry->old_properties) == SOLIDITY_TRUE;
    json_node group = json_member(&entry->node, "objectgroup"), list = json_member(&group, "objects");
    if (!tiled_find_size(reader, tile, &body->size) || !json_dictionary(&group) || !json_list(&list))
        return false;
    uint32_t outer_count = 0;
    for (json_node node = json_first(&list); node.item; json_next(&node)) {
        if (!read_figure(reader, &node, body, &outer_count)) return false;
    }
    if (body->is_whole) drop_figures(body, outer_count);
    return true;
}

bool tiled_find_body(tiled_reader *reader, tiled_tile tile, const tile_body **body) {
    static const tile_body none = {.is_read = true};
    tile_entry *entry;
    if (!tiled_find_entry(reader, tile, &entry)) return false;
    *body = entry ? &entry->body : &none;
    return !entry || entry->body.is_read || read_body(reader, tile, entry);
}

// ---- Placing it ---------------------------------------------------------------------------------------

// Tiled flips a picture about its middle, first along the diagonal, and then keeps its bottom left corner.
static tiled_frame frame_of_picture(const drawn_tile *drawn, tiled_point picture) {
    const tiled_tileset *tileset = drawn->tile.tileset;
    tiled_point size = drawn->size, scale = {size.x / picture.x, size.y / picture.y};
    tiled_point offset = tileset ? tileset->offset : (tiled_point){0};
    if (tileset && tileset->keeps_proportions) scale.x = scale.y = fmin(scale.x, scale.y);
    tiled_frame frame = {{drawn->corner.x + size.x / 2 + offset.x * scale.x,
                          drawn->corner.y + size.y / 2 + offset.y * scale.y},
                         {scale.x, 0},
                         {0, scale.y}};
    if (drawn->tile.number & TILED_FLIP_DIAGONAL) {
        double shift = (size.y - size.x) / 2;
        frame = (tiled_frame){{frame.origin.x + shift, frame.origin.y + shift}, {0, scale.x}, {scale.y, 0}};
    }
    tiled_point mirror = {drawn->tile.number & TILED_FLIP_X ? -1 : 1,
                          drawn->tile.number & TILED_FLIP_Y ? -1 : 1};
    frame.right = (tiled_point){frame.right.x * mirror.x, frame.right.y * mirror.y};
    frame.down = (tiled_point){frame.down.x * mirror.x, frame.down.y * mirror.y};
    frame.origin = tiled_frame_place(&frame, (tiled_point){-picture.x / 2, -picture.y / 2});
    return tiled_frame_within(drawn->frame, &frame);
}

bool tiled_merge_bodies(tiled_reader *reader) {
    if (!map_merge_walls(reader->walls)) return JSON_FAIL_NO_MEMORY(reader->root);
    reader->merged_walls = reader->walls->wall_count;
    return true;
}

// A shape was valid in its tile. Here it may be off the map, or have shrunk to nothing.
static bool add_shape(tiled_reader *reader, const drawn_tile *drawn, const muster_shape *shape) {
    if (!tiled_spend(reader, drawn->node, shape->point_count > 4 ? shape->point_count : 4)) return false;
    muster_vec low, high, size = reader->map->size;
    shape_extent(shape, &low, &high);
    if (high.x <= 0 || high.y <= 0 || low.x >= size.x || low.y >= size.y) return true;
    muster_error flaw;
    muster_status status = muster_shape_check(shape, &flaw);
    if (status != MUSTER_OK)
        return status == MUSTER_ERROR_INVALID || JSON_FAIL(drawn->node, "%s", flaw.message);
    problem refusal;
    if (!map_add_wall(reader->walls, shape, drawn->id, &refusal))
        return JSON_FAIL(drawn->node, "with the tiles' own shapes, %s", refusal.text);
    return reader->walls->wall_count < reader->merged_walls + WALLS_BETWEEN_MERGES ||
           tiled_merge_bodies(reader);
}

static bool add_figure(tiled_reader *reader, const drawn_tile *drawn, const tiled_frame *picture,
                       const tiled_figure *figure) {
    muster_shape shape = {0};
    bool added = tiled_make_shape(figure, picture, reader->view, &shape) ? add_shape(reader, drawn, &shape)
                                                                         : JSON_FAIL_NO_MEMORY(drawn->node);
    free((void *)shape.points);
    return added;
}

bool tiled_add_body(tiled_reader *reader, const drawn_tile *drawn, const tile_body *body) {
    if (!body->is_whole && body->figure_count == 0) return true;
    reader->solid_tiles++;
    tiled_frame picture = frame_of_picture(drawn, body->size);
    bool added = true;
    if (body->is_whole) {
        tiled_figure whole = {FIGURE_BOX, tiled_frame_at((tiled_point){0}, 0), .size = body->size};
        added = add_figure(reader, drawn, &picture, &whole);
    }
    for (uint32_t i = 0; added && i < body->figure_count; i++)
        added = add_figure(reader, drawn, &picture, &body->figures[i]);
    return added;
}
