// A choice is kept as a text of JSON, with the keys that a scenario has beside its map's `file`.
#include "files/user/map_choices.h"

#include "platform/disk.h"

#include <stdlib.h>
#include <string.h>

#define KEY_HEAD "map:"

static char *key_for(const char *path) {
    char *full = disk_full_path(path);
    size_t size = full ? sizeof KEY_HEAD + strlen(full) : 0;
    char *key = full ? malloc(size) : NULL;
    if (key) (void)snprintf(key, size, KEY_HEAD "%s", full);
    free(full);
    return key;
}

map_choice map_choice_recall(const user_store *store, const char *path) {
    char *key = store ? key_for(path) : NULL;
    const char *text = key ? user_store_text(store, key, NULL) : NULL;
    cJSON *kept = text ? cJSON_Parse(text) : NULL;
    const cJSON *layers = cJSON_GetObjectItem(kept, "walls");
    double cell = cJSON_GetNumberValue(cJSON_GetObjectItem(kept, "cell"));
    map_choice choice = {.cell = cell > 0 && cell <= MUSTER_MAX_MAP_SIDE ? (float)cell : 0,
                         .has_layers = cJSON_IsArray(layers)};
    bool is_whole = true;
    for (const cJSON *name = choice.has_layers ? layers->child : NULL; name && is_whole; name = name->next)
        is_whole = cJSON_IsString(name) && map_choice_add_layer(&choice, name->valuestring);
    if (!is_whole) map_choice_free(&choice);
    cJSON_Delete(kept);
    free(key);
    return choice;
}

static char *text_of(const map_choice *choice) {
    cJSON *kept = cJSON_CreateObject();
    cJSON *layers = choice->has_layers ? cJSON_AddArrayToObject(kept, "walls") : NULL;
    bool is_whole = (layers || !choice->has_layers) &&
                    (choice->cell == 0 || cJSON_AddNumberToObject(kept, "cell", choice->cell));
    for (uint32_t i = 0; is_whole && i < choice->layers.count; i++)
        is_whole = cJSON_AddItemToArray(layers, cJSON_CreateString(choice->layers.names[i]));
    char *text = is_whole ? cJSON_PrintUnformatted(kept) : NULL;
    cJSON_Delete(kept);
    return text;
}

bool map_choice_remember(user_store *store, const char *path, const map_choice *choice) {
    if (!store || !disk_has(path)) return true;
    bool is_usual = map_choice_is_usual(choice);
    char *key = key_for(path), *text = is_usual ? NULL : text_of(choice);
    bool is_kept = key && (text || is_usual) && user_store_set_text(store, key, text);
    cJSON_free(text);
    free(key);
    return is_kept;
}
