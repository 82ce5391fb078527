// Sets `kind` in walls and `passes` in types.
#include "game/editor/kinds.h"

#include "game/editor/types.h"

static const char *const USUAL_KINDS[] = {"water", "land", "gate"};

const char *kind_choice(const editor *ed, int row) {
    const map_data *map = &ed->work.plan->map;
    int next = (int)map->kind_names.count + 1;
    if (row < next) return map_kind_name(map, (uint32_t)row);
    uint32_t kind = 0;
    for (int i = 0; i < COUNT_OF(USUAL_KINDS); i++)
        if (!map_find_kind(map, USUAL_KINDS[i], &kind) && next++ == row) return USUAL_KINDS[i];
    return NULL;
}

void kinds_choose(editor *ed, int row) {
    const char *name = row >= 0 ? kind_choice(ed, row) : NULL;
    if (name) field_set_in_chosen(ed, ITEM_WALL, "kind", row ? name : NULL);
}

static const char *name_of(const editor *ed, int kind) {
    return map_kind_name(&ed->work.plan->map, kind < 0 ? MUSTER_EVERY_KIND : (uint32_t)kind);
}

// It says nothing itself, and is like a type that passes every wall.
static bool inherits_passing(const editor *ed) {
    uint32_t model = 0;
    return !cJSON_HasObjectItem(type_node(ed), "passes") && type_model(ed, &model) &&
           ed->roster.traits[model].pass_count > 0 && ed->roster.traits[model].passes[0] == MUSTER_EVERY_KIND;
}

bool kinds_is_passed(const editor *ed, int kind) {
    if (inherits_passing(ed)) return kind < 0;
    return tree_has_name(cJSON_GetObjectItem(type_node(ed), "passes"), name_of(ed, kind));
}

// Names that no wall has at present are kept.
void kinds_toggle_pass(editor *ed, int kind) {
    cJSON *type = type_node(ed);
    if (!type) return;
    const char *name = name_of(ed, kind);
    const cJSON *old = cJSON_GetObjectItem(type, "passes");
    cJSON *list = cJSON_CreateArray();
    if (!feedback_check_memory(ed->feedback, list != NULL)) return;
    if (cJSON_IsString(old) && !tree_has_name(old, name))
        cJSON_AddItemToArray(list, cJSON_Duplicate(old, false));
    for (const cJSON *entry = old ? old->child : NULL; entry; entry = entry->next)
        if (!tree_has_name(entry, name)) cJSON_AddItemToArray(list, cJSON_Duplicate(entry, false));
    if (!kinds_is_passed(ed, kind)) cJSON_AddItemToArray(list, cJSON_CreateString(name));
    if (cJSON_GetArraySize(list) == 0 && !cJSON_HasObjectItem(type, "like")) {
        cJSON_Delete(list);
        list = NULL;
    }
    tree_set(type, "passes", list);
    editor_commit(ed, "set passes");
}
