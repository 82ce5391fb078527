// Adds, renames and deletes types in the tree.
#include "game/editor/types.h"

#include "game/editor/entries.h"
#include "game/editor/mentions.h"
#include "game/model/stock_types.h"
#include "platform/caseless.h"
#include "platform/memory_stream.h"

#include <stdlib.h>
#include <string.h>

static const palette_type *stock_named(const char *name) {
    for (int i = 0; stock_type(i); i++)
        if (strcmp(stock_type(i)->name, name) == 0) return stock_type(i);
    return NULL;
}

const char *type_choice(const editor *ed, int row) {
    const scenario *plan = ed->work.plan;
    if (row <= (int)plan->first_types) return row ? plan->type_names.names[row - 1] : "default";
    uint32_t index = 0;
    int next = (int)plan->first_types + 1;
    for (int i = 0; stock_type(i); i++)
        if (!name_table_match(&plan->type_names, stock_type(i)->name, &index) && next++ == row)
            return stock_type(i)->name;
    for (uint32_t i = 0; i < ed->roster.names.count; i++) {
        const char *name = ed->roster.names.names[i];
        if (!name_table_match(&plan->type_names, name, &index) && !stock_named(name) && next++ == row)
            return name;
    }
    return NULL;
}

static cJSON *type_tree(const map_data *map, const muster_type_def *def, kind_list passes) {
    const muster_type_def plain = muster_type_def_default();
    cJSON *type = cJSON_CreateObject();
    for (int key = 0; key < TYPE_KEY_COUNT; key++) {
        double value = type_key_get(def, key);
        if (value != type_key_get(&plain, key))
            tree_set(type, TYPE_KEY_TABLE[key].key,
                     TYPE_KEY_TABLE[key].form == KEY_SWITCH ? cJSON_CreateBool(value != 0)
                                                            : cJSON_CreateNumber(value));
    }
    for (uint32_t i = 0; i < passes.count; i++)
        cJSON_AddItemToArray(tree_list(type, "passes"),
                             cJSON_CreateString(map_kind_name(map, passes.kinds[i])));
    return type;
}

static cJSON *node_of(const editor *ed, int row) {
    const scenario *plan = ed->work.plan;
    if (row <= 0 || row > (int)plan->first_types) return NULL;
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(ed->work.root, "types"),
                                            plan->type_names.names[row - 1]);
}

int type_shown(const editor *ed) {
    int row = lesser_int(ed->shown_type, (int)ed->work.plan->first_types);
    return node_of(ed, row) ? row : 0;
}

cJSON *type_node(const editor *ed) {
    return node_of(ed, type_shown(ed));
}

cJSON *types_holder(const editor *ed, int owner, bool makes) {
    cJSON *root = ed->work.root, *type = type_node(ed);
    const char *key = owner == OF_COSTS ? "costs" : "weapon";
    if (owner != OF_TYPE) return makes ? tree_object(type, key) : cJSON_GetObjectItem(type, key);
    if (type_shown(ed) > 0) return type;
    return makes ? tree_object(root, "default_type") : cJSON_GetObjectItem(root, "default_type");
}

bool type_model(const editor *ed, uint32_t *model) {
    return name_table_match(&ed->roster.names, tree_string(type_node(ed), "like"), model);
}

// A weapon needs its damage, unless it inherits that.
void types_tidy_weapon(editor *ed) {
    uint32_t model = 0;
    const cJSON *weapon = types_holder(ed, OF_WEAPON, false);
    if (type_model(ed, &model) ? cJSON_GetArraySize(weapon) == 0 : !cJSON_HasObjectItem(weapon, "damage"))
        tree_set(type_node(ed), "weapon", NULL);
}

int type_of_chosen(const editor *ed) {
    const muster_block *block = entry_chosen_spawn(ed);
    if (ed->chosen_count > 0 && ed->chosen[0].kind == ITEM_BLOCK)
        block = &ed->work.plan->blocks[ed->chosen[0].index];
    return block ? (int)block->type.serial : -1;
}

// All the figures of a type that a match has brought into the scenario.
static cJSON *spelt_out(const scenario *plan, uint32_t index) {
    memory_stream text;
    if (!memory_stream_open(&text)) return NULL;
    json_writer out = {.stream = text.stream};
    json_begin(&out, NULL, JSON_OBJECT);
    type_keys_write(&out, TYPE_KEY_RADIUS, &plan->types[index]);
    type_traits_write(&out, &plan->map, &plan->traits[index]);
    json_end(&out);
    if (!memory_stream_close(&text)) return NULL;
    cJSON *type = cJSON_Parse(text.bytes);
    free(text.bytes);
    return type;
}

// The entry for a row that has none in the tree.
static cJSON *stock_tree(const editor *ed, int row) {
    const scenario *plan = ed->work.plan;
    const char *name = type_choice(ed, row);
    const palette_type *plain = row > (int)plan->first_types ? stock_named(name) : NULL;
    uint32_t model = 0;
    if (plain) return type_tree(&plan->map, &plain->def, stock_passes(plain, &plan->map));
    if (!name_table_match(&ed->roster.names, name, &model)) return spelt_out(plan, (uint32_t)row - 1);
    cJSON *type = cJSON_CreateObject();
    tree_set(type, "like", cJSON_CreateString(name));
    return type;
}

// False if the scenario has it as its own already.
static bool adopt_stock(editor *ed, int row) {
    if (row == 0 || node_of(ed, row)) return false;
    tree_set(tree_object(ed->work.root, "types"), type_choice(ed, row), stock_tree(ed, row));
    return true;
}

void types_give_to_chosen(editor *ed, int row) {
    const char *name = type_choice(ed, row);
    if (!name || type_of_chosen(ed) < 0) return;
    if (row > (int)ed->work.plan->first_types) adopt_stock(ed, row);
    field_set_in_chosen(ed, ITEM_BLOCK, "type", row ? name : NULL);
}

void types_show_named(editor *ed, const char *name) {
    uint32_t index = 0;
    if (name_table_find(&ed->work.plan->type_names, name, &index)) ed->shown_type = (int)index + 1;
    panel_choose_tab(ed, PANEL_TYPES);
}

void types_show(editor *ed, int row) {
    const char *name = type_choice(ed, row);
    if (!name) return;
    phrase kept = phrase_of("%s", name); // the commit frees the plan
    if (!adopt_stock(ed, row)) {
        ed->shown_type = row;
        panel_choose_tab(ed, PANEL_TYPES);
    } else if (editor_commit(ed, "added a type")) {
        types_show_named(ed, kept.text);
    }
}

void types_add(editor *ed, int unused) {
    (void)unused;
    const scenario *plan = ed->work.plan;
    bool is_for_chosen = ed->tab != PANEL_TYPES && type_of_chosen(ed) >= 0;
    phrase name;
    uint32_t number = 0, index = 0;
    do name = phrase_of("type_%u", ++number);
    while (name_table_match(&plan->type_names, name.text, &index));
    int row = is_for_chosen ? type_of_chosen(ed) : type_shown(ed);
    if (row <= (int)plan->first_types) adopt_stock(ed, row);
    const cJSON *like = node_of(ed, row);
    tree_set(tree_object(ed->work.root, "types"), name.text,
             like ? cJSON_Duplicate(like, true)
                  : type_tree(&plan->map, &plan->default_type, kinds_of_land(&plan->map)));
    if (is_for_chosen) field_set(ed, &(field){ITEM_BLOCK, .key = "type"}, cJSON_CreateString(name.text));
    if (editor_commit(ed, "added a type")) types_show_named(ed, name.text);
}

// Blocks, and among entries only spawns, since the others are about the type itself.
static uint32_t take_from_blocks(cJSON *list, const char *name) {
    uint32_t count = 0;
    for (cJSON *block = list ? list->child : NULL; block; block = block->next) {
        if (!cJSON_HasObjectItem(block, "at") || strcasecmp(tree_string(block, "type"), name) != 0) continue;
        tree_set(block, "type", NULL);
        count++;
    }
    return count;
}

void types_delete(editor *ed, int unused) {
    (void)unused;
    cJSON *root = ed->work.root, *type = type_node(ed);
    if (!type) return;
    uint32_t blocks = take_from_blocks(cJSON_GetObjectItem(root, "units"), type->string) +
                      take_from_blocks(cJSON_GetObjectItem(root, "script"), type->string);
    cJSON_Delete(cJSON_DetachItemViaPointer(cJSON_GetObjectItem(root, "types"), type));
    if (mentions_commit_deletion(ed, "deleted a type") && blocks > 0)
        feedback_tell(ed->feedback, NOTICE_NEWS, "%u %s the default type now.", blocks,
                      blocks == 1 ? "block has" : "blocks have");
}

bool types_rename(editor *ed, const char *name) {
    cJSON *types = cJSON_GetObjectItem(ed->work.root, "types"), *type = type_node(ed);
    const cJSON *same = cJSON_GetObjectItem(types, name);
    if (!name[0] || (same && same != type)) {
        feedback_tell(ed->feedback, NOTICE_WARNING, "A type needs a name of its own.");
        return false;
    }
    tree_set(types, name, cJSON_DetachItemViaPointer(types, type));
    return true;
}
