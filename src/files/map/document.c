// Opening a file and telling its format from its content.
#include "files/map/document.h"

#include "files/json/json_syntax.h"
#include "files/json/tiled_xml.h"
#include "files/map/movingai.h"
#include "platform/caseless.h"

#include <string.h>

// Files that are often opened by mistake.
static const char *mistaken_kind(const char *text) {
    if (strncmp(text, "```", 3) == 0) return "is Markdown: remove the lines of ``` around it";
    if (strncasecmp(text, "<!DOCTYPE html", 14) == 0)
        return "is HTML: was a web page saved in place of the file?";
    if (strncasecmp(text, "version ", 8) == 0) return "is a Moving AI list of routes: open its .map file";
    return NULL;
}

static bool has_list(const json_node *root, const char *key) {
    return cJSON_IsArray(json_member(root, key).item);
}

// Older files do not say their type, and projects and sessions never do.
static document_kind tiled_kind(const json_node *root) {
    enum { MAP, TILESET, TEMPLATE, WORLD };
    static const char *const types[] = {"map", "tileset", "template", "world"};
    const char *word = cJSON_GetStringValue(json_member(root, "type").item);
    int type = word ? words_find(WORDS(types), word) : -1;
    if (type == MAP || (json_has(root, "layers") && json_has(root, "tilewidth"))) return DOCUMENT_TILED_MAP;
    if (type == TILESET || type == TEMPLATE || json_has(root, "tilecount")) return DOCUMENT_TILED_PART;
    if (type == WORLD || has_list(root, "maps") || has_list(root, "patterns")) return DOCUMENT_TILED_WORLD;
    if (has_list(root, "folders")) return DOCUMENT_TILED_PROJECT;
    return has_list(root, "openFiles") || has_list(root, "recentFiles") || json_has(root, "fileStates")
               ? DOCUMENT_TILED_SESSION
               : DOCUMENT_SCENARIO;
}

static document_kind json_kind(const json_node *root) {
    if (json_has(root, "map") || json_has(root, "units") || json_has(root, "script"))
        return DOCUMENT_SCENARIO;
    if (json_has(root, "size") || json_has(root, "walls")) return DOCUMENT_MUSTER_MAP;
    if (json_has(root, "settings") || json_has(root, "types")) return DOCUMENT_SETTINGS;
    return tiled_kind(root);
}

static bool parse(document *opened) {
    const char *path = opened->source.name;
    problem *error = opened->source.error;
    if (movingai_recognise(opened->file.text)) {
        opened->kind = DOCUMENT_MOVINGAI_MAP;
        return true;
    }
    const char *start = opened->file.text + strspn(opened->file.text, " \t\n");
    const char *mistake = mistaken_kind(start);
    if (mistake) return FAIL(error, "%s: %s", path, mistake);
    opened->json = *start == '<' ? tiled_xml_parse(&opened->file, error)
                                 : json_parse(&opened->file, &opened->has_comments, error);
    opened->root.item = opened->json;
    if (!opened->json || !json_dictionary(&opened->root)) return false;
    opened->kind = json_kind(&opened->root);
    return true;
}

bool document_open(document *opened, const char *path, problem_list *warnings, problem *error) {
    *opened = (document){.source = {path, error, warnings}};
    opened->root = json_root(&opened->source, NULL);
    return text_read(&opened->file, path, warnings, error) && parse(opened);
}

bool document_open_text(document *opened, const char *text, const char *path, problem_list *warnings,
                        problem *error) {
    *opened = (document){.file = {path, strdup(text), strlen(text)}, .source = {path, error, warnings}};
    opened->root = json_root(&opened->source, NULL);
    return opened->file.text ? parse(opened) : FAIL(error, "%s: out of memory", path);
}

void document_close(document *opened) {
    cJSON_Delete(opened->json);
    text_free(&opened->file);
    *opened = (document){0};
}

bool document_check_version(const json_node *object) {
    json_node version = json_member(object, "version");
    if (!version.item) return true;
    double number = cJSON_GetNumberValue(version.item);
    if (number > DOCUMENT_VERSION) {
        return JSON_FAIL(&version, "is %.10g, and this Muster reads version %d: the file needs a newer one",
                         number, DOCUMENT_VERSION);
    }
    return number == DOCUMENT_VERSION || JSON_FAIL_MISMATCH(&version, "1");
}
