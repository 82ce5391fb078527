// Tiled's files that only point to maps: worlds, projects and sessions.
#include "files/tiled/tiled.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

// A project's folder may hold a whole game, and the search is only for a hint.
enum { DEEPEST_FOLDER = 4, MOST_FILES_SEEN = 5000 };

typedef struct map_search {
    const char *index_path;
    name_table maps; // as seen from its folder. For want of memory, some may be missing
    uint32_t files_seen;
} map_search;

static void note(map_search *search, const cJSON *path) {
    uint32_t index;
    if (cJSON_IsString(path)) (void)name_table_intern(&search->maps, path->valuestring, &index);
}

static bool has_extension(const char *path, word_list extensions) {
    const char *dot = strrchr(path, '.');
    return dot && words_find(extensions, dot) >= 0;
}

static void search_folder(map_search *search, const char *folder, int depth) {
    static const char *const extensions[] = {".tmx", ".tmj"};
    char *path = path_beside(search->index_path, folder);
    disk_listing listing = {0};
    if (path) (void)disk_list(&listing, path); // a file lists as empty
    free(path);
    for (uint32_t i = 0, index; i < listing.count && search->files_seen++ < MOST_FILES_SEEN; i++) {
        char *inner =
            strcmp(folder, ".") == 0 ? strdup(listing.names[i]) : path_join(folder, listing.names[i]);
        if (inner && has_extension(inner, WORDS(extensions)))
            (void)name_table_intern(&search->maps, inner, &index);
        else if (inner && depth < DEEPEST_FOLDER)
            search_folder(search, inner, depth + 1);
        free(inner);
    }
    disk_listing_free(&listing);
}

static void search_project(map_search *search, const json_node *root) {
    json_node folders = json_member(root, "folders");
    for (json_node entry = json_first(&folders); entry.item; json_next(&entry)) {
        if (cJSON_IsString(entry.item)) search_folder(search, entry.item->valuestring, 0);
    }
}

static void search_session(map_search *search, const json_node *root) {
    static const char *const lists[] = {"openFiles", "recentFiles"}, *const others[] = {".tsx", ".tsj",
                                                                                        ".world"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        json_node list = json_member(root, lists[i]);
        for (json_node entry = json_first(&list); entry.item; json_next(&entry)) {
            if (cJSON_IsString(entry.item) && !has_extension(entry.item->valuestring, WORDS(others)))
                note(search, entry.item);
        }
    }
}

static void search_world(map_search *search, const json_node *list, const char *key) {
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        note(search, json_member(&entry, key).item);
}

void tiled_explain_index(const document *opened) {
    const json_node *root = &opened->root;
    map_search search = {.index_path = opened->source.name};
    const char *what = "world, which lays maps side by side", *advice = "open one of its maps instead";
    if (opened->kind == DOCUMENT_TILED_PROJECT) {
        what = "project, which names folders of maps";
        search_project(&search, root);
    } else if (opened->kind == DOCUMENT_TILED_SESSION) {
        what = "session, which remembers the files that were open";
        search_session(&search, root);
    } else {
        search_world(&search, MEMBER(root, "maps"), "fileName");
        if (search.maps.count == 0) {
            advice = "open one of the maps beside it whose names match";
            search_world(&search, MEMBER(root, "patterns"), "regexp");
        }
    }
    if (search.maps.count)
        json_problem(root, "is a Tiled %s; %s: %s", what, advice, name_table_listing(&search.maps).text);
    else
        json_problem(root, "is a Tiled %s; open a map (.tmx or .tmj) instead", what);
    name_table_free(&search.maps);
}
