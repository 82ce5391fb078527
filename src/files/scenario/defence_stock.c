// Completing a scenario of Hold the line from the bundled rules.
#include "files/scenario/bundle.h"
#include "files/scenario/defence_section.h"
#include "files/scenario/scenario_reader.h"
#include "rules/base/plane.h"

#include <stdlib.h>

#define BUNDLED_RULES "assets/defence.json"

static bool lacks(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_GetObjectItem(object, key);
    return !member || cJSON_IsNull(member);
}

// Moves the member over, if the object lacks it. False for want of memory.
static bool borrow(cJSON *object, cJSON *stock, const char *key) {
    if (!lacks(object, key) || lacks(stock, key)) return true;
    cJSON_DeleteItemFromObject(object, key);
    cJSON *copy = cJSON_Duplicate(cJSON_GetObjectItem(stock, key), true);
    if (copy && cJSON_AddItemToObject(object, key, copy)) return true;
    cJSON_Delete(copy);
    return false;
}

// What is no object is left for its reader to refuse.
static bool borrow_members(cJSON *root, cJSON *stock, const char *key) {
    if (!borrow(root, stock, key)) return false;
    cJSON *object = cJSON_GetObjectItem(root, key), *from = cJSON_GetObjectItem(stock, key);
    for (const cJSON *member = from ? from->child : NULL; member && cJSON_IsObject(object);
         member = member->next)
        if (!borrow(object, from, member->string)) return false;
    return true;
}

// The bundled companies stand as in a layout: x to the right of the keep, and y towards the first entrance.
static bool post_companies(const json_node *section, cJSON *units) {
    json_node entrances = json_member(section, "entrances"), first = json_first(&entrances);
    muster_vec keep = {0}, entrance = {0};
    if (!json_point(MEMBER(section, "keep"), &keep) || !json_list(&entrances) ||
        !json_point(&first, &entrance))
        return false;
    muster_vec apart = vec_subtract(entrance, keep);
    bool is_level = fabsf(apart.x) >= fabsf(apart.y);
    muster_vec ahead =
        is_level ? (muster_vec){copysignf(1, apart.x), 0} : (muster_vec){0, copysignf(1, apart.y)};
    int heading = is_level ? (ahead.x > 0 ? 0 : 180) : (ahead.y > 0 ? 90 : 270);
    for (cJSON *block = units ? units->child : NULL; block; block = block->next) {
        cJSON *x = cJSON_GetArrayItem(cJSON_GetObjectItem(block, "at"), 0), *y = x ? x->next : NULL;
        if (!y) continue;
        muster_vec at = vec_advance(vec_advance(keep, vec_right(ahead), (float)x->valuedouble), ahead,
                                    (float)y->valuedouble);
        cJSON_SetNumberHelper(x, fmaxf(at.x, 0));
        cJSON_SetNumberHelper(y, fmaxf(at.y, 0));
        if (!cJSON_AddNumberToObject(block, "heading", heading)) return JSON_FAIL_NO_MEMORY(section);
    }
    return true;
}

static bool complete_from(document *opened, cJSON *stock) {
    json_node section = json_member(&opened->root, "defence");
    cJSON *root = opened->json;
    if (!post_companies(&section, cJSON_GetObjectItem(stock, "units"))) return false;
    return (borrow_members(root, stock, "defence") && borrow(root, stock, "units") &&
            borrow(root, stock, "duration")) ||
           JSON_FAIL_NO_MEMORY(&section);
}

// A replay is whole, and must not change with the bundled rules.
static bool takes_from_stock(const json_node *root) {
    return cJSON_IsObject(root->item) && cJSON_IsObject(json_member(root, "defence").item) &&
           !json_has(root, "replay");
}

bool defence_section_add_types(scenario *plan, const json_node *root) {
    return !takes_from_stock(root) || scenario_add_stock_types(plan, root, BUNDLED_RULES);
}

bool defence_section_complete(document *opened) {
    if (opened->kind != DOCUMENT_SCENARIO || !takes_from_stock(&opened->root)) return true;
    char *path = bundle_path(BUNDLED_RULES, opened->source.error);
    if (!path) return false;
    document stock;
    bool is_complete =
        document_open(&stock, path, NULL, opened->source.error) && complete_from(opened, stock.json);
    document_close(&stock);
    free(path);
    return is_complete;
}
