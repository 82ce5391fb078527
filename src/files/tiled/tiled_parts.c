// The files that a Tiled map names: templates and tilesets. Each is read once, however many objects use it.
#include "files/text/grow.h"
#include "files/tiled/tiled_tilesets.h"

#include <stdlib.h>
#include <string.h>

static tiled_part *read_part(tiled_reader *reader, const char *path) {
    tiled_part *part = calloc(1, sizeof *part);
    if (!part) return NULL;
    problem cause;
    document opened;
    if (document_open(&opened, path, NULL, &cause)) {
        reader->part_bytes += opened.file.length;
        part->json = opened.json;
        opened.json = NULL;
        problem_set(&cause, "%s: is no file of Tiled's", path);
    }
    document_close(&opened);
    part->source = (json_source){path, &reader->part_error, reader->root->source->warnings};
    part->root = json_root(&part->source, part->json);
    part->cause = part->json ? NULL : strdup(cause.text);
    if (part->json || part->cause) return part;
    free(part);
    return NULL;
}

static bool is_past_limit(const tiled_reader *reader) {
    return reader->part_bytes > (size_t)TEXT_MAX_MEBIBYTES << 20;
}

static bool find_part(tiled_reader *reader, const json_node *reference, uint32_t *index) {
    const char *path = map_locate(reference, reader->map);
    uint32_t known = reader->part_capacity;
    if (!path || !name_table_find(&reader->map->sources, path, index)) return false;
    tiled_part **parts =
        grow_array(reader->parts, &reader->part_capacity, (size_t)*index + 1, sizeof(void *));
    if (!parts) return JSON_FAIL_NO_MEMORY(reference);
    reader->parts = parts;
    while (known < reader->part_capacity) parts[known++] = NULL;
    if (!parts[*index] && !is_past_limit(reader)) parts[*index] = read_part(reader, path);
    if (is_past_limit(reader))
        return JSON_FAIL(reference, "the templates and tilesets pass the limit of %d MiB in all",
                         TEXT_MAX_MEBIBYTES);
    return parts[*index] || JSON_FAIL_NO_MEMORY(reference);
}

tiled_part *tiled_open_part(tiled_reader *reader, const json_node *reference) {
    uint32_t index = 0;
    return find_part(reader, reference, &index) ? reader->parts[index] : NULL;
}

void tiled_free_parts(tiled_reader *reader) {
    for (uint32_t i = 0; i < reader->part_capacity; i++) {
        if (!reader->parts[i]) continue;
        if (reader->parts[i]->tileset) tiled_free_tileset(reader->parts[i]->tileset);
        free(reader->parts[i]->tileset);
        cJSON_Delete(reader->parts[i]->json);
        free(reader->parts[i]->cause);
        free(reader->parts[i]);
    }
    free((void *)reader->parts);
}
