// Finding a tile's tileset, and what that says about it.
#include "files/tiled/tiled_tilesets.h"

#include <stdlib.h>

enum { BOTTOM_LEFT = 6, UNSPECIFIED = 9 };
static const char *const alignments[] = {"topleft", "top",        "topright", "left",        "center",
                                         "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
static const char *const render_sizes[] = {"tile", "grid"};
static const char *const fill_modes[] = {"stretch", "preserve-aspect-fit"};

// Maps are often passed on without their tilesets, so a missing one is only a warning.
static bool open_tileset(tiled_reader *reader, tiled_tileset *tileset) {
    if (tileset->root) return true;
    json_node source = json_member(&tileset->node, "source");
    tiled_part *part = source.item ? tiled_open_part(reader, &source) : NULL;
    if (source.item && !part) return false;
    if (part && part->cause) {
        reader->lost_tileset = part->cause;
        json_warn(&source, "%s; %s", part->cause,
                  reader->takes_own_shapes ? "its tiles make no walls"
                                           : "its tile objects are placed by their bottom left corner");
    }
    const json_node *root = part ? &part->root : &tileset->node;
    int alignment = UNSPECIFIED;
    if (!json_choice(MEMBER(root, "objectalignment"), WORDS(alignments), &alignment)) return false;
    div_t place = div(alignment == UNSPECIFIED ? BOTTOM_LEFT : alignment, 3);
    tileset->anchor = (tiled_point){place.rem / 2.0, place.quot / 2.0};
    tileset->root = root;
    return true;
}

static bool begin_tileset(tiled_tileset *tileset, json_node node) {
    *tileset = (tiled_tileset){.node = node, .first_tile = 1};
    return json_count(MEMBER(&node, "firstgid"), 0, TILED_TILE_BITS, &tileset->first_tile);
}

static int compare(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int by_first_tile(const void *left, const void *right) {
    const tiled_tileset *a = left, *b = right;
    return a->first_tile != b->first_tile ? compare(a->first_tile, b->first_tile)
                                          : compare(a->node.index, b->node.index);
}

static bool list_tilesets(tiled_reader *reader) {
    json_node *list = &reader->tileset_list;
    *list = json_member(reader->root, "tilesets");
    reader->tilesets = json_list(list) ? json_allocate_entries(list, sizeof *reader->tilesets) : NULL;
    if (!reader->tilesets) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!begin_tileset(&reader->tilesets[reader->tileset_count++], entry)) return false;
    }
    qsort(reader->tilesets, reader->tileset_count, sizeof *reader->tilesets, by_first_tile);
    return true;
}

static bool find_in_map(tiled_reader *reader, tiled_tile *tile) {
    if (!reader->tilesets && !list_tilesets(reader)) return false;
    uint32_t low = 0; // how many begin at or before the tile
    for (uint32_t high = reader->tileset_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (reader->tilesets[middle].first_tile <= (tile->number & TILED_TILE_BITS))
            low = middle + 1;
        else
            high = middle;
    }
    if (low > 0) tile->tileset = &reader->tilesets[low - 1];
    return true;
}

static bool find_in_template(tiled_part *template, tiled_tile *tile) {
    if (!template->tileset) {
        template->tileset = malloc(sizeof *template->tileset);
        if (!template->tileset) return JSON_FAIL_NO_MEMORY(&template->root);
        if (!begin_tileset(template->tileset, json_member(&template->root, "tileset"))) return false;
    }
    tile->tileset = template->tileset;
    return true;
}

bool tiled_find_tile(tiled_reader *reader, tiled_part *template, uint32_t number, tiled_tile *tile) {
    *tile = (tiled_tile){NULL, number};
    return (template ? find_in_template(template, tile) : find_in_map(reader, tile)) &&
           (!tile->tileset || open_tileset(reader, tile->tileset));
}

// ---- Its tiles ----------------------------------------------------------------------------------------

static bool read_drawing(const tiled_reader *reader, tiled_tileset *tileset) {
    const json_node *root = tileset->root;
    int fits_grid = 0, keeps_proportions = 0;
    tileset->tile_size = reader->tile;
    bool read = tiled_read_pair(root, "tilewidth", "tileheight", &tileset->tile_size) &&
                tiled_read_pair(MEMBER(root, "tileoffset"), "x", "y", &tileset->offset) &&
                json_choice(MEMBER(root, "tilerendersize"), WORDS(render_sizes), &fits_grid) &&
                json_choice(MEMBER(root, "fillmode"), WORDS(fill_modes), &keeps_proportions);
    tileset->fits_grid = fits_grid;
    tileset->keeps_proportions = keeps_proportions;
    return read;
}

static int by_id(const void *left, const void *right) {
    return compare(((const tile_entry *)left)->id, ((const tile_entry *)right)->id);
}

// Before Tiled 1.2, JSON had dictionaries with the ids as their keys.
static bool add_entries(tiled_tileset *tileset, const json_node *list) {
    for (json_node node = json_first(list); node.item; json_next(&node)) {
        tile_entry *entry = &tileset->entries[tileset->entry_count++];
        entry->node = entry->old_properties = json_root(list->source, NULL);
        *(list == &tileset->tile_list ? &entry->node : &entry->old_properties) = node;
        if (node.key)
            entry->id = (uint32_t)strtoul(node.key, NULL, 10);
        else if (!json_dictionary(&node) || !json_count(MEMBER(&node, "id"), 0, TILED_TILE_BITS, &entry->id))
            return false;
    }
    return true;
}

static void join_entries(tiled_tileset *tileset) {
    tile_entry *entries = tileset->entries;
    qsort(entries, tileset->entry_count, sizeof *entries, by_id);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tileset->entry_count; i++) {
        if (kept == 0 || entries[kept - 1].id != entries[i].id)
            entries[kept++] = entries[i];
        else if (entries[i].old_properties.item)
            entries[kept - 1].old_properties = entries[i].old_properties;
        else if (!entries[kept - 1].node.item || entries[i].node.index > entries[kept - 1].node.index)
            entries[kept - 1].node = entries[i].node;
    }
    tileset->entry_count = kept;
}

static bool list_tiles(tiled_reader *reader, tiled_tileset *tileset) {
    enum { WORK_OF_AN_ENTRY = 16 };
    tileset->tile_list = json_member(tileset->root, "tiles");
    tileset->old_property_list = json_member(tileset->root, "tileproperties");
    uint32_t count = json_length(&tileset->tile_list) + json_length(&tileset->old_property_list);
    if (!read_drawing(reader, tileset) || !tiled_spend(reader, &tileset->node, count * WORK_OF_AN_ENTRY))
        return false;
    tileset->entries = calloc((size_t)count + 1, sizeof *tileset->entries);
    if (!tileset->entries) return JSON_FAIL_NO_MEMORY(&tileset->node);
    if (!add_entries(tileset, &tileset->tile_list) || !add_entries(tileset, &tileset->old_property_list))
        return false;
    join_entries(tileset);
    return true;
}

bool tiled_find_entry(tiled_reader *reader, tiled_tile tile, tile_entry **entry) {
    *entry = NULL;
    tiled_tileset *tileset = tile.tileset;
    if (!tileset) return true;
    if (!tileset->entries && !list_tiles(reader, tileset)) return false;
    tile_entry wanted; // only its id is read, and this is done for every tile of a map
    wanted.id = (tile.number & TILED_TILE_BITS) - tileset->first_tile;
    *entry = bsearch(&wanted, tileset->entries, tileset->entry_count, sizeof wanted, by_id);
    return true;
}

// In a collection of images each tile has a size of its own, and may be a part of its image.
bool tiled_find_size(tiled_reader *reader, tiled_tile tile, tiled_point *size) {
    tile_entry *entry;
    if (!tiled_find_entry(reader, tile, &entry)) return false;
    *size = tile.tileset ? tile.tileset->tile_size : reader->tile;
    if (entry && (!tiled_read_pair(&entry->node, "imagewidth", "imageheight", size) ||
                  !tiled_read_pair(&entry->node, "width", "height", size))) {
        return false;
    }
    if (size->x < 1 || size->y < 1) *size = reader->tile;
    return true;
}

void tiled_free_tileset(tiled_tileset *tileset) {
    for (uint32_t i = 0; i < tileset->entry_count; i++) {
        tile_body *body = &tileset->entries[i].body;
        for (uint32_t figure = 0; figure < body->figure_count; figure++) free(body->figures[figure].points);
        free(body->figures);
    }
    free(tileset->entries);
}
