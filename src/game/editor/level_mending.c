// Keeps the goals true to an edit: what it emptied goes, and so do the names of what it removed.
#include "game/editor/level.h"
#include "game/editor/mentions.h"

#include <string.h>

static bool is_empty(const cJSON *part) {
    return part && (cJSON_IsArray(part) || cJSON_IsObject(part)) && !part->child;
}

static void drop_if_empty(cJSON *object, const char *key) {
    if (is_empty(cJSON_GetObjectItem(object, key))) tree_set(object, key, NULL);
}

static void drop_if_zero(cJSON *object, const char *key) {
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(object, key)) == 0) tree_set(object, key, NULL);
}

// False if its last region has been deleted, and nothing else was in it.
static bool tidy_step(cJSON *step) {
    bool lost_regions = is_empty(cJSON_GetObjectItem(step, "reach"));
    static const char *const PARTS[] = {"reach", "states", "uses"};
    for (int i = 0; i < COUNT_OF(PARTS); i++) drop_if_empty(step, PARTS[i]);
    if (lost_regions && !step->child) return false;
    drop_if_zero(step, "hold");
    drop_if_zero(step, "until");
    if (cJSON_GetArraySize(step) == (int)cJSON_HasObjectItem(step, "text")) tree_object(step, "states");
    return true;
}

static bool holds_work(const cJSON *goals) {
    const cJSON *part = NULL;
    cJSON_ArrayForEach(part, goals) {
        bool is_blank_pars =
            cJSON_GetArraySize(part) == 2 && is_empty(part->child) && is_empty(part->child->next);
        if (!is_empty(part) && !is_blank_pars && part != cJSON_GetObjectItem(goals, "player")) return true;
    }
    return false;
}

// Goals need a step. Without one they go, unless more would be lost with them.
static void tidy_steps(cJSON *root) {
    cJSON *steps = tree_steps(root);
    for (cJSON *step = steps ? steps->child : NULL, *next = NULL; step; step = next) {
        next = step->next;
        if (!tidy_step(step)) cJSON_Delete(cJSON_DetachItemViaPointer(steps, step));
    }
    if (!is_empty(steps)) return;
    if (holds_work(tree_goals(root, false)))
        cJSON_AddItemToArray(steps, tree_blank_step());
    else
        tree_set(root, "goals", NULL);
}

// Takes the names that stand for nothing out of a member. True if that leaves none.
static bool forget_names(const cJSON *root, cJSON *object, const char *key, name_test *exists,
                         problem *told) {
    cJSON *names = cJSON_GetObjectItem(object, key);
    bool is_list = cJSON_IsArray(names);
    for (cJSON *name = is_list ? names->child : names, *next = NULL; name; name = next) {
        next = is_list ? name->next : NULL;
        if (!cJSON_IsString(name) || exists(root, name->valuestring)) continue;
        problem_set(told, "“%s” is gone, so the goals no longer name it.", name->valuestring);
        if (!is_list || cJSON_GetArraySize(names) == 1) {
            tree_set(object, key, NULL);
            return true;
        }
        cJSON_Delete(cJSON_DetachItemViaPointer(names, name));
    }
    return false;
}

// An entry of the list goes with the last of its groups.
static void forget_entries(const cJSON *root, cJSON *goals, const char *key, problem *told) {
    cJSON *list = cJSON_GetObjectItem(goals, key);
    for (cJSON *entry = list ? list->child : NULL, *next = NULL; entry; entry = next) {
        next = entry->next;
        if (forget_names(root, entry, "group", mentions_group_exists, told))
            cJSON_Delete(cJSON_DetachItemViaPointer(list, entry));
    }
    drop_if_empty(goals, key);
}

static void forget_what_is_gone(cJSON *root, problem *told) {
    cJSON *goals = tree_goals(root, false);
    forget_names(root, goals, "player", mentions_group_exists, told);
    forget_names(root, goals, "doors", mentions_door_exists, told);
    cJSON *step = NULL, *region = NULL;
    cJSON_ArrayForEach(step, tree_steps(root)) {
        cJSON_ArrayForEach(region, cJSON_GetObjectItem(step, "reach"))
            forget_names(root, region, "group", mentions_group_exists, told);
        if (forget_names(root, cJSON_GetObjectItem(step, "defeat"), "group", mentions_group_exists, told))
            tree_set(step, "defeat", NULL);
    }
    forget_entries(root, goals, "avoid", told);
    forget_entries(root, goals, "protect", told);
}

problem level_mend(draft *work) {
    problem told = {0}, error;
    cJSON *goals = tree_goals(work->root, false);
    if (!goals) return told;
    forget_what_is_gone(work->root, &told);
    tidy_steps(work->root);
    goals = tree_goals(work->root, false);
    // A solution can be played again, so it never stands in the way of an edit.
    if (cJSON_HasObjectItem(goals, "solution") && !draft_try(work, &error) &&
        strstr(error.text, "goals.solution")) {
        tree_set(goals, "solution", NULL);
        problem_set(&told, "The solution needed what is gone, and went with it. Undo brings both back.");
    }
    return told;
}

void level_explain(problem *refusal) {
    static const struct {
        const char *sign, *text;
    } REASONS[] = {
        {"is the player's own", "the player needs a group, and none of the player's may be a hazard."},
        {"needs at least one group", "one group at least must stay lit."},
        {"needs at least one mode", "one mode at least must stay allowed."},
    };
    for (int i = 0; i < COUNT_OF(REASONS); i++)
        if (strstr(refusal->text, REASONS[i].sign)) problem_set(refusal, "%s", REASONS[i].text);
}
