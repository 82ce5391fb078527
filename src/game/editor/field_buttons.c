// Setting fields by mouse alone: chips, and the buttons for less and more.
#include "game/editor/level.h"

#include <string.h>

static bool is_flag(const char *word) {
    return strcmp(word, "yes") == 0 || strcmp(word, "no") == 0;
}

bool field_chip_is_lit(const editor *ed, const field *row, int choice) {
    const cJSON *value = field_value(ed, row);
    if (!value) return row->is_usual && row->is_usual(ed, choice);
    if (cJSON_IsBool(value)) return strcmp(row->word(ed, choice), cJSON_IsTrue(value) ? "yes" : "no") == 0;
    return tree_has_name(value, row->word(ed, choice));
}

// NULL if it says no more than its absence would.
static cJSON *toggled_list(const editor *ed, const field *row, int choice) {
    cJSON *list = cJSON_CreateArray();
    bool is_usual = true;
    for (int i = 0; list && row->word(ed, i); i++) {
        bool is_lit = field_chip_is_lit(ed, row, i) != (i == choice);
        is_usual &= is_lit == (row->is_usual && row->is_usual(ed, i));
        if (is_lit) cJSON_AddItemToArray(list, cJSON_CreateString(row->word(ed, i)));
    }
    if (is_usual) cJSON_Delete(list);
    return is_usual ? NULL : list;
}

void field_toggle_chip(editor *ed, const field *row, int choice) {
    const char *word = row->word(ed, choice);
    if (!word) return;
    if (row->kind == FIELD_SOME_OF)
        field_set(ed, row, toggled_list(ed, row, choice));
    else if (field_chip_is_lit(ed, row, choice))
        field_set(ed, row, NULL);
    else
        field_set(ed, row, is_flag(word) ? cJSON_CreateBool(word[0] == 'y') : cJSON_CreateString(word));
    // An empty `order` would still ask for one.
    if (row->owner == OF_ORDER && cJSON_GetArraySize(level_holder(ed, OF_ORDER, false)) == 0)
        tree_set(level_holder(ed, OF_STEP, false), "order", NULL);
}

// Large numbers go in larger strides.
static double stride_at(double value) {
    static const struct {
        double below, stride;
    } SCALE[] = {{30, 1}, {120, 5}, {300, 10}, {1000, 50}, {INFINITY, 100}};
    int row = 0;
    while (value >= SCALE[row].below) row++;
    return SCALE[row].stride;
}

void field_count(editor *ed, int row_and_choice) {
    int row = row_and_choice % FIELD_COUNT;
    bool is_more = row_and_choice >= FIELD_COUNT;
    const field *subject = &FIELDS[row];
    if (!field_is_shown(ed, row)) return;
    const cJSON *value = field_value(ed, subject);
    double next = is_more ? (double)subject->first : 0;
    if (cJSON_IsNumber(value)) {
        double now = value->valuedouble;
        double stride = ed->input->shift_is_down ? 1 : stride_at(is_more ? now : now - 1);
        if (subject->stride > 0) stride = (double)subject->stride;
        next = stride * (is_more ? floor(now / stride) + 1 : ceil(now / stride) - 1);
    }
    if (next <= 0 && !subject->usual) return;
    bool is_number = next > 0 || (next == 0 && value && subject->counts_to_zero);
    field_set(ed, subject, is_number ? cJSON_CreateNumber(next) : NULL);
    editor_commit(ed, phrase_of("set %s", subject->key).text);
}
