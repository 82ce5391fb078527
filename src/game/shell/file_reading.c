// What the reading thread does. It touches nothing of the game.
#include "game/shell/file_reading.h"

#include <stdlib.h>

static bool read_as_chosen(file_reading *file) {
    map_options options = map_choice_options(&file->choice);
    options.survey = &file->survey;
    if (file->kind == READ_DRAFT)
        file->draft = editor_file_read(file->path, &options, &file->error);
    else
        file->plan = scenario_load_with(file->path, &options, &file->error);
    return file->plan || file->draft;
}

static bool survey_layers(file_reading *file, problem *error) {
    wall_survey_free(&file->survey);
    return scenario_survey_walls(file->path, file->choice.cell, &file->survey, error);
}

// An old choice must never lock a file out. While that has layers, the user can choose again.
static void read_map(file_reading *file) {
    if (read_as_chosen(file) || file->survey.is_taken || !file->is_choice_old) return;
    problem ignored;
    if (file->choice.has_layers && survey_layers(file, &ignored)) return;
    wall_survey_free(&file->survey);
    map_choice_free(&file->choice);
    read_as_chosen(file);
}

static bool opens_unchosen(const file_reading *file) {
    problem ignored;
    scenario *plan = scenario_load_with(file->path, &(map_options){.cell = file->choice.cell}, &ignored);
    bool opens = plan != NULL;
    scenario_free(plan);
    return opens;
}

static void read_file(void *context) {
    file_reading *file = context;
    if (file->kind == READ_RECIPE)
        file->plan = match_recipe_make(&file->recipe, NULL, NULL, &file->error);
    else if (file->kind == READ_LAYERS)
        survey_layers(file, &file->error);
    else if (file->kind != READ_SAVED_GAME)
        read_map(file);
    else if (saved_game_open(&file->saved, file->path, &file->error))
        file->plan = file->saved.plan;
    file->has_own_walls = file->survey.is_taken && file->choice.has_layers && opens_unchosen(file);
}

void file_reading_start(file_reading *file) {
    file->is_choice_old &= !map_choice_is_usual(&file->choice);
    file->reader = task_start(read_file, file);
}

void file_reading_free(file_reading *file) {
    task_finish(file->reader);
    if (file->kind == READ_SAVED_GAME)
        saved_game_close(&file->saved);
    else
        scenario_free(file->plan);
    editor_file_free(file->draft);
    wall_survey_free(&file->survey);
    map_choice_free(&file->choice);
    match_recipe_free(&file->recipe);
    free(file->path);
}
