// Which layers are ticked. A ticked group brings all that is in it.
#include "game/hud/layer_chooser.h"

#include <stdlib.h>
#include <string.h>

#define NO_ROW UINT32_MAX

void layer_chooser_open(layer_chooser *chooser, char *path, wall_survey *survey, const name_table *ticked) {
    layer_chooser_close(chooser);
    chooser->path = path;
    chooser->survey = *survey;
    *survey = (wall_survey){0};
    for (uint32_t row = chooser->survey.count, index; row-- > 0;) {
        const wall_candidate *layer = &chooser->survey.candidates[row];
        chooser->is_ticked[row] = ticked ? name_table_match(ticked, layer->name, &index)
                                         : wall_survey_suggests(&chooser->survey, layer);
        if (chooser->is_ticked[row]) chooser->cursor = row;
    }
}

void layer_chooser_close(layer_chooser *chooser) {
    free(chooser->path);
    wall_survey_free(&chooser->survey);
    memset(chooser, 0, sizeof *chooser);
}

static uint32_t group_of(const wall_survey *survey, uint32_t row) {
    for (uint32_t before = row; before-- > 0;)
        if (survey->candidates[before].depth < survey->candidates[row].depth)
            return survey->candidates[before].kind == CANDIDATE_GROUP ? before : NO_ROW;
    return NO_ROW;
}

bool layer_chooser_includes(const layer_chooser *chooser, uint32_t row) {
    while (row != NO_ROW && !chooser->is_ticked[row]) row = group_of(&chooser->survey, row);
    return row != NO_ROW;
}

// Hands the ticks of the groups around a row down to their members, so that the row can go alone.
static void break_up_groups(layer_chooser *chooser, uint32_t row) {
    uint32_t group = group_of(&chooser->survey, row);
    if (group == NO_ROW) return;
    break_up_groups(chooser, group);
    if (!chooser->is_ticked[group]) return;
    chooser->is_ticked[group] = false;
    for (uint32_t other = group + 1; other < chooser->survey.count; other++)
        chooser->is_ticked[other] |= group_of(&chooser->survey, other) == group;
}

void layer_chooser_toggle(layer_chooser *chooser, uint32_t row) {
    const wall_candidate *layers = chooser->survey.candidates;
    if (row >= chooser->survey.count) return;
    break_up_groups(chooser, row);
    chooser->is_ticked[row] = !chooser->is_ticked[row];
    for (uint32_t member = row + 1; layers[row].kind == CANDIDATE_GROUP && member < chooser->survey.count &&
                                    layers[member].depth > layers[row].depth;
         member++)
        chooser->is_ticked[member] = false;
    chooser->cursor = row;
    chooser->trouble.text[0] = '\0';
}

bool layer_chooser_choice(const layer_chooser *chooser, map_choice *choice) {
    *choice = (map_choice){.cell = chooser->cell, .has_layers = true};
    for (uint32_t row = 0; row < chooser->survey.count; row++)
        if (chooser->is_ticked[row] && !map_choice_add_layer(choice, chooser->survey.candidates[row].name))
            return false;
    return true;
}
