// An opened file, and which of Muster's formats its content shows it to be.
#ifndef FILES_MAP_DOCUMENT_H
#define FILES_MAP_DOCUMENT_H

#include "files/json/json.h"
#include "files/text/text.h"

enum { DOCUMENT_VERSION = 1 };

// The keys that every file of Muster's own may have. `$schema` is for editors.
#define DOCUMENT_KEYS "version", "name", "description", "$schema"

typedef enum document_kind {
    DOCUMENT_SCENARIO,
    DOCUMENT_SETTINGS,
    DOCUMENT_MUSTER_MAP,
    DOCUMENT_MOVINGAI_MAP,
    DOCUMENT_TILED_MAP,
    DOCUMENT_TILED_PART, // a tileset or a template
    DOCUMENT_TILED_WORLD,
    DOCUMENT_TILED_PROJECT,
    DOCUMENT_TILED_SESSION,
} document_kind;

// `root` points into it, so it must stay where it was opened.
typedef struct document {
    document_kind kind;
    text_file file;
    cJSON *json; // NULL for a Moving AI map
    bool has_comments;
    json_source source;
    json_node root;
} document;

// Readers report to the same `warnings` and `error`, through `source`. Close it even if this fails.
bool document_open(document *opened, const char *path, problem_list *warnings, problem *error);
bool document_open_text(document *opened, const char *text, const char *path, problem_list *warnings,
                        problem *error);
void document_close(document *opened);

// Refuses a `version` that is newer than this program.
bool document_check_version(const json_node *object);

#endif
