// The one thing that walls need from a Tiled tileset: the point by which its tiles are placed as objects.
#include "files/tiled/tiled_reader.h"

#include <stdlib.h>

struct tiled_tileset {
    const cJSON *item;
    uint32_t index, first_tile;
    int alignment; // an index into `alignments`, or negative until it is needed
};

enum { BOTTOM_LEFT = 6, UNSPECIFIED = 9 };
static const char *const alignments[] = {"topleft", "top",        "topright", "left",        "center",
                                         "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};

// Maps are often passed on without their tilesets, so a missing one is only a warning.
static bool read_alignment(tiled_reader *reader, const json_node *tileset, int *alignment) {
    *alignment = UNSPECIFIED;
    json_node source = json_member(tileset, "source");
    const char *cause = NULL;
    if (source.item && !tiled_open_part(reader, &source, &tileset, &cause)) return false;
    if (cause) json_warn(&source, "%s; its tile objects are placed by their bottom left corner", cause);
    return json_choice(MEMBER(tileset, "objectalignment"), WORDS(alignments), alignment);
}

static int by_first_tile(const void *left, const void *right) {
    const tiled_tileset *a = left, *b = right;
    if (a->first_tile != b->first_tile) return a->first_tile < b->first_tile ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool list_tilesets(tiled_reader *reader, const json_node *list) {
    if (!json_list(list)) return false;
    reader->tilesets = json_allocate_entries(list, sizeof *reader->tilesets);
    if (!reader->tilesets) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        tiled_tileset *tileset = &reader->tilesets[reader->tileset_count++];
        *tileset = (tiled_tileset){entry.item, entry.index, 1, -1};
        if (!json_count(MEMBER(&entry, "firstgid"), 0, TILED_TILE_BITS, &tileset->first_tile)) return false;
    }
    qsort(reader->tilesets, reader->tileset_count, sizeof *reader->tilesets, by_first_tile);
    return true;
}

static bool alignment_of_tile(tiled_reader *reader, uint32_t tile, int *alignment) {
    json_node list = json_member(reader->root, "tilesets");
    if (!reader->tilesets && !list_tilesets(reader, &list)) return false;
    uint32_t low = 0; // how many begin at or before the tile
    for (uint32_t high = reader->tileset_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (reader->tilesets[middle].first_tile <= tile)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0) return true;
    tiled_tileset *tileset = &reader->tilesets[low - 1];
    json_node node = {tileset->item, list.source, &list, NULL, tileset->index};
    if (tileset->alignment < 0 && !read_alignment(reader, &node, &tileset->alignment)) return false;
    *alignment = tileset->alignment;
    return true;
}

bool tiled_find_anchor(tiled_reader *reader, const json_node *tileset, uint32_t tile, tiled_point *anchor) {
    int alignment = UNSPECIFIED;
    if (tileset ? !read_alignment(reader, tileset, &alignment) : !alignment_of_tile(reader, tile, &alignment))
        return false;
    div_t place = div(alignment == UNSPECIFIED ? BOTTOM_LEFT : alignment, 3);
    *anchor = (tiled_point){place.rem / 2.0, place.quot / 2.0};
    return true;
}
