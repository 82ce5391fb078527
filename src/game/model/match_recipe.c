// Keeping a choice of map, and reading it.
#include "game/model/match_recipe.h"

#include "files/map/map_object.h"
#include "platform/memory_stream.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

void match_recipe_free(match_recipe *recipe) {
    free(recipe->path);
    free(recipe->map_text);
    map_choice_free(&recipe->choice);
    recipe->path = recipe->map_text = NULL;
}

void match_recipe_use_seed(match_recipe *recipe, uint32_t seed) {
    match_recipe_free(recipe);
    recipe->seed = seed;
}

bool match_recipe_use_file(match_recipe *recipe, const char *path, map_choice choice) {
    match_recipe_free(recipe);
    recipe->path = strdup(path);
    recipe->choice = choice;
    return recipe->path != NULL;
}

bool match_recipe_use_map_of(match_recipe *recipe, const scenario *plan) {
    match_recipe_free(recipe);
    memory_stream text;
    if (!memory_stream_open(&text)) return false;
    map_write(text.stream, &plan->map, match_setup_map_name(plan), "");
    if (memory_stream_close(&text)) recipe->map_text = text.bytes;
    return recipe->map_text != NULL;
}

bool match_recipe_copy(match_recipe *copy, const match_recipe *recipe) {
    map_options options = map_choice_options(&recipe->choice);
    *copy =
        (match_recipe){recipe->way, recipe->level, recipe->seed, recipe->path ? strdup(recipe->path) : NULL,
                       .map_text = recipe->map_text ? strdup(recipe->map_text) : NULL};
    bool is_whole = map_choice_keep(&copy->choice, &options) && !copy->path == !recipe->path &&
                    !copy->map_text == !recipe->map_text;
    if (!is_whole) match_recipe_free(copy);
    return is_whole;
}

static scenario *read_file(const match_recipe *recipe, problem *error) {
    wall_survey survey = {0};
    map_options options = map_choice_options(&recipe->choice);
    options.survey = &survey;
    scenario *ground = scenario_load_with(recipe->path, &options, error);
    if (!ground && survey.is_taken)
        problem_set(error, "%s does not say which layers are its walls. Open it once, and choose them.",
                    path_file_name(recipe->path));
    wall_survey_free(&survey);
    return ground;
}

scenario *match_recipe_make(const match_recipe *recipe, match_sites *sites, scenario **refused,
                            problem *error) {
    match_setup setup = {recipe->way, .seed = recipe->seed, .level = recipe->level};
    if (match_recipe_is_generated(recipe)) return match_setup_make(&setup, sites, error);
    scenario *ground =
        recipe->path ? read_file(recipe, error) : scenario_load_text(recipe->map_text, "this map", error);
    if (!ground) return NULL;
    setup.ground = ground;

    scenario *plan = match_setup_make(&setup, sites, error);
    if (!plan && refused)
        *refused = ground;
    else
        scenario_free(ground);
    return plan;
}
