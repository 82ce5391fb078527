// The selection, and what is done to all of it: moving, deleting, copying and pasting.
#include "files/map/shapes.h"
#include "files/text/grow.h"
#include "game/draw/figures.h"
#include "game/editor/mentions.h"

#include <stdlib.h>
#include <string.h>

#define DUPLICATE_OFFSET 30.0F
#define FIRST_AREA_COST 3

static int by_place(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a->index > b->index) - (a->index < b->index);
}

static item *find(const editor *ed, item thing) {
    return ed->chosen_count ? bsearch(&thing, ed->chosen, ed->chosen_count, sizeof thing, by_place) : NULL;
}

bool chosen_has(const editor *ed, item thing) {
    return find(ed, thing) != NULL;
}

void chosen_add(editor *ed, item thing) {
    if (chosen_has(ed, thing)) return;
    item *grown = grow_array(ed->chosen, &ed->chosen_capacity, (size_t)ed->chosen_count + 1, sizeof thing);
    if (!feedback_check_memory(ed->feedback, grown != NULL) || !grown) return;
    ed->chosen = grown;
    uint32_t at = ed->chosen_count++;
    for (; at > 0 && by_place(&grown[at - 1], &thing) > 0; at--) grown[at] = grown[at - 1];
    grown[at] = thing;
}

void chosen_toggle(editor *ed, item thing) {
    item *found = find(ed, thing);
    if (found)
        memmove(found, found + 1, (size_t)(ed->chosen + --ed->chosen_count - found) * sizeof thing);
    else
        chosen_add(ed, thing);
}

static box bounds_of(const editor *ed, item thing) {
    muster_shape shape = item_shape(editor_sheet(ed), thing);
    return shape_bounds(&shape);
}

void chosen_add_within(editor *ed, box area) {
    for (item thing = {0}; thing.kind < ITEM_KIND_COUNT; thing.kind++)
        for (thing.index = 0; thing.index < item_count(editor_sheet(ed), thing.kind); thing.index++) {
            muster_shape shape = item_shape(editor_sheet(ed), thing);
            box bounds = shape_bounds(&shape);
            bool is_whole =
                box_contains(area, box_corner(bounds)) && box_contains(area, box_far_corner(bounds));
            if (!is_whole && item_is_land(editor_sheet(ed), thing)) continue;
            if (box_overlaps(area, box_grow(bounds, 0.5F)) &&
                (box_contains(area, box_centre(bounds)) ||
                 shape_distance(&shape, box_centre(box_intersect(area, bounds))) <= 0))
                chosen_add(ed, thing);
        }
}

void chosen_prune(editor *ed) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        if (ed->chosen[i].index < item_count(editor_sheet(ed), ed->chosen[i].kind))
            ed->chosen[kept++] = ed->chosen[i];
    ed->chosen_count = kept;
}

void chosen_move(editor *ed, vec by) {
    cJSON **nodes = item_nodes(editor_sheet(ed), ed->chosen, ed->chosen_count);
    for (uint32_t i = 0; nodes && i < ed->chosen_count; i++) node_move(nodes[i], ed->chosen[i].kind, by);
    free((void *)nodes);
}

static void drop_fixed_from_chosen(editor *ed) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        if (!item_is_fixed(ed->chosen[i].kind)) ed->chosen[kept++] = ed->chosen[i];
    if (kept < ed->chosen_count)
        feedback_tell(ed->feedback, NOTICE_NEWS,
                      "A start or a keep can only be moved. The Level tab changes the way to play.");
    ed->chosen_count = kept;
}

// A layout goes with its last slot.
void chosen_delete(editor *ed, int unused) {
    (void)unused;
    if (ed->corner_count > 0) {
        ed->corner_count--;
        return;
    }
    drop_fixed_from_chosen(ed);
    sheet page = editor_sheet(ed);
    uint32_t count = ed->chosen_count;
    cJSON **nodes = count ? item_nodes(page, ed->chosen, count) : NULL;
    if (!nodes) return;
    for (uint32_t i = count; i-- > 0;) // from the last, so that the others keep their indices
        cJSON_Delete(cJSON_DetachItemViaPointer(item_parent(page, ed->chosen[i]), nodes[i]));
    free((void *)nodes);
    if (page.layout && count == item_count(page, ITEM_SLOT))
        cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(ed->work.root, "layouts"), page.layout);
    ed->chosen_count = 0;
    if (!mentions_commit_deletion(ed, "deleted")) ed->chosen_count = count;
}

// Lists by kind, the types that its blocks name, and its middle.
static cJSON *copy_of_chosen(editor *ed) {
    drop_fixed_from_chosen(ed);
    cJSON **nodes = ed->chosen_count ? item_nodes(editor_sheet(ed), ed->chosen, ed->chosen_count) : NULL;
    if (!nodes) return NULL;
    cJSON *copy = cJSON_CreateObject();
    box all = bounds_of(ed, ed->chosen[0]);
    for (uint32_t i = 0; i < ed->chosen_count; i++) {
        cJSON *entry = cJSON_Duplicate(nodes[i], true);
        if (!cJSON_AddItemToArray(tree_list(copy, ITEM_LISTS[ed->chosen[i].kind]), entry))
            cJSON_Delete(entry);
        all = box_union(all, bounds_of(ed, ed->chosen[i]));
        const cJSON *type =
            cJSON_GetObjectItem(cJSON_GetObjectItem(ed->work.root, "types"), tree_string(nodes[i], "type"));
        if (type) tree_set(tree_object(copy, "types"), type->string, cJSON_Duplicate(type, true));
    }
    free((void *)nodes);
    tree_set(copy, "middle", tree_point(box_centre(all)));
    return copy;
}

void chosen_copy(editor *ed, int unused) {
    (void)unused;
    cJSON *copy = copy_of_chosen(ed);
    if (!copy) return;
    cJSON_Delete(ed->clipboard);
    ed->clipboard = copy;
}

static void add_missing_types(editor *ed, const cJSON *copy) {
    const cJSON *types = cJSON_GetObjectItem(copy, "types");
    for (const cJSON *type = types ? types->child : NULL; type; type = type->next)
        if (!cJSON_HasObjectItem(tree_object(ed->work.root, "types"), type->string))
            tree_set(tree_object(ed->work.root, "types"), type->string, cJSON_Duplicate(type, true));
}

static void slot_name_anew(const cJSON *slots, cJSON *slot) {
    tree_name_anew(slot, "id", slots, "slot_", cJSON_GetArraySize(slots) + 1);
}

static void put_down(editor *ed, const cJSON *copy, vec by) {
    sheet page = editor_sheet(ed);
    if (cJSON_HasObjectItem(copy, ITEM_LISTS[ITEM_SLOT]) != (page.layout != NULL)) {
        feedback_tell(ed->feedback, NOTICE_NEWS, "Slots go in a layout, and all else on the map.");
        return;
    }
    ed->chosen_count = 0;
    if (!page.layout) ed->tool = TOOL_SELECT;
    add_missing_types(ed, copy);
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        const cJSON *entries = cJSON_GetObjectItem(copy, ITEM_LISTS[kind]);
        uint32_t index = item_next_index(page, kind);
        for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
            cJSON *node = cJSON_Duplicate(entry, true);
            node_move(node, kind, by);
            if (kind == ITEM_SLOT) slot_name_anew(item_list(page, kind, true), node);
            if (!cJSON_AddItemToArray(item_list(page, kind, true), node)) cJSON_Delete(node);
            chosen_add(ed, (item){kind, index++});
        }
    }
    editor_commit(ed, "pasted");
}

void chosen_paste(editor *ed, int unused) {
    (void)unused;
    const cJSON *middle = cJSON_GetObjectItem(ed->clipboard, "middle");
    if (cJSON_GetArraySize(middle) != 2) return;
    vec from = {(float)middle->child->valuedouble, (float)middle->child->next->valuedouble};
    vec to = camera_to_world(&ed->lens,
                             editor_points_at_map(ed) ? ed->input->mouse.at : box_centre(ed->places.focus));
    put_down(ed, ed->clipboard, editor_snap(ed, vec_subtract(to, from)));
}

void chosen_duplicate(editor *ed, int unused) {
    (void)unused;
    cJSON *copy = copy_of_chosen(ed);
    if (copy) put_down(ed, copy, editor_snap(ed, (vec){DUPLICATE_OFFSET, DUPLICATE_OFFSET}));
    cJSON_Delete(copy);
}

// A pattern keeps what a run of items would share, and not what makes one of them itself.
void editor_note_pattern(editor *ed) {
    static const char *const OWN[] = {"rect", "circle", "polygon", "from",     "to",
                                      "at",   "id",     "group",   "commander"};
    if (ed->chosen_count != 1 || ed->chosen[0].kind == ITEM_GOAL || ed->chosen[0].kind == ITEM_HAZARD) return;
    cJSON **pattern = &ed->patterns[ed->chosen[0].kind];
    cJSON_Delete(*pattern);
    *pattern = cJSON_Duplicate(item_node(editor_sheet(ed), ed->chosen[0]), true);
    for (int i = 0; i < COUNT_OF(OWN); i++) tree_set(*pattern, OWN[i], NULL);
}

cJSON *editor_add_item(editor *ed, item_kind kind) {
    cJSON *list = item_list(editor_sheet(ed), kind, true);
    cJSON *node = cJSON_CreateObject();
    for (int number = 1; kind == ITEM_BLOCK; number++) {
        phrase name = phrase_of("Squad %d", number);
        if (mentions_group_exists(ed->work.root, name.text)) continue;
        tree_set(node, "group", cJSON_CreateString(name.text));
        break;
    }
    if (kind == ITEM_SLOT) slot_name_anew(list, node);
    ed->chosen_count = 0;
    chosen_add(ed, (item){kind, item_next_index(editor_sheet(ed), kind)});
    if (cJSON_AddItemToArray(list, node)) return node;
    cJSON_Delete(node);
    return NULL;
}

static bool is_type_known(const editor *ed, const char *name) {
    uint32_t index = 0;
    return name_table_match(&ed->roster.names, name, &index) ||
           (name_table_match(&ed->work.plan->type_names, name, &index) && index < ed->work.plan->first_types);
}

void editor_dress_item(const editor *ed, cJSON *node, item_kind kind) {
    const cJSON *pattern = ed->patterns[kind];
    for (const cJSON *part = pattern ? pattern->child : NULL; part; part = part->next) {
        bool is_gone = strcmp(part->string, "type") == 0 && !is_type_known(ed, tree_string(pattern, "type"));
        if (!is_gone && !cJSON_HasObjectItem(node, part->string))
            tree_set(node, part->string, cJSON_Duplicate(part, true));
    }
    if (pattern) return;
    if (kind == ITEM_AREA) tree_set(node, "name", cJSON_CreateString("marsh"));
    if (kind == ITEM_AREA) tree_set(node, "cost", cJSON_CreateNumber(FIRST_AREA_COST));
    if (kind == ITEM_ZONE) tree_set(node, "kind", cJSON_CreateString("release"));
}
