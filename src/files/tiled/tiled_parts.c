// The files that a Tiled map names: templates and tilesets. Each is read once, however many objects use it.
#include "files/map/document.h"
#include "files/text/grow.h"
#include "files/tiled/tiled_reader.h"

#include <stdlib.h>
#include <string.h>

struct tiled_part {
    cJSON *json; // NULL if it cannot be read
    json_source source;
    json_node root;
    char *cause;
};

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

bool tiled_open_part(tiled_reader *reader, const json_node *reference, const json_node **root,
                     const char **cause) {
    const char *path = map_locate(reference, reader->map);
    uint32_t index = 0, known = reader->part_capacity;
    if (!path || !name_table_find(&reader->map->sources, path, &index)) return false;
    tiled_part **parts = grow_array(reader->parts, &reader->part_capacity, (size_t)index + 1, sizeof(void *));
    if (!parts) return JSON_FAIL_NO_MEMORY(reference);
    reader->parts = parts;
    while (known < reader->part_capacity) parts[known++] = NULL;
    if (!parts[index]) parts[index] = read_part(reader, path);
    if (!parts[index]) return JSON_FAIL_NO_MEMORY(reference);
    *root = &parts[index]->root;
    *cause = parts[index]->cause;
    return reader->part_bytes <= (size_t)TEXT_MAX_MEBIBYTES << 20 ||
           JSON_FAIL(reference, "the templates and tilesets pass the limit of %d MiB in all",
                     TEXT_MAX_MEBIBYTES);
}

void tiled_free_parts(tiled_reader *reader) {
    for (uint32_t i = 0; i < reader->part_capacity; i++) {
        if (!reader->parts[i]) continue;
        cJSON_Delete(reader->parts[i]->json);
        free(reader->parts[i]->cause);
        free(reader->parts[i]);
    }
    free((void *)reader->parts);
}
