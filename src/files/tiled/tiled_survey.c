// Trying each layer of a Tiled map as its walls, and asking for a choice among them.
#include "files/tiled/tiled_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PREVIEW_VERTICES = 2 * MUSTER_MAX_WALL_VERTICES, LONGEST_LISTING = 400 };

// Names are numbered in the order of the walk, so a new one is always the next.
static bool note_candidate(tiled_walk *walk, const tiled_layer *layer) {
    wall_survey *survey = walk->context;
    if (layer->name_index != survey->count || survey->count == WALL_SURVEY_MOST_CANDIDATES) return true;
    wall_candidate *candidate = &survey->candidates[survey->count++];
    *candidate = (wall_candidate){strdup(layer->name),  layer->kind,
                                  layer->depth - 1,     layer->verdict.is_denied,
                                  tiled_hint_of(layer), .preview = {.format = "Tiled", .size = survey->size}};
    return candidate->name != NULL;
}

// False for want of memory.
static bool preview(tiled_trial *trial, name_table *names, const bool *is_chosen, wall_candidate *candidate,
                    uint32_t *vertices) {
    tiled_reader *reader = &trial->reader;
    reader->walls = &candidate->preview;
    bool added = tiled_add_layers(reader, names, is_chosen);
    *vertices += candidate->preview.vertex_count;
    if (added) return true;
    free(reader->blocked); // it may hold half a layer
    reader->blocked = NULL;
    reader->end_row = 0;
    map_free(&candidate->preview);
    candidate->preview = (map_data){.format = "Tiled", .size = reader->map->size};
    candidate->trouble = strdup(problem_without_prefix(&trial->error, trial->source.name));
    return candidate->trouble != NULL;
}

static bool preview_all(tiled_trial *trial, name_table *names, wall_survey *survey) {
    bool *is_chosen = calloc((size_t)names->count + 1, sizeof *is_chosen);
    bool has_memory = is_chosen != NULL;
    uint32_t vertices = 0;
    for (uint32_t i = 0; has_memory && i < survey->count; i++) {
        wall_candidate *candidate = &survey->candidates[i];
        if (vertices > MOST_PREVIEW_VERTICES) {
            candidate->trouble = strdup("the layers before it took all the room for previews");
            has_memory = candidate->trouble != NULL;
            continue;
        }
        is_chosen[i] = true;
        has_memory = preview(trial, names, is_chosen, candidate, &vertices);
        is_chosen[i] = false;
    }
    free(is_chosen);
    return has_memory;
}

bool tiled_survey(const tiled_reader *reader, name_table *names, wall_survey *survey) {
    *survey = (wall_survey){.size = reader->map->size,
                            .candidates = calloc(WALL_SURVEY_MOST_CANDIDATES, sizeof *survey->candidates)};
    tiled_trial trial;
    tiled_begin_trial(&trial, reader);
    survey->is_taken = survey->candidates &&
                       tiled_walk_layers(&(tiled_walk){&trial.reader, note_candidate, survey, names, NULL}) &&
                       preview_all(&trial, names, survey);
    tiled_free_reader(&trial.reader);
    if (!survey->is_taken) return JSON_FAIL_NO_MEMORY(reader->root);
    survey->omitted = names->count - survey->count;
    wall_survey_weigh(survey);
    return true;
}

// ---- Asking -------------------------------------------------------------------------------------------

static problem describe(const wall_candidate *candidate) {
    problem text;
    double percent = fmaxf(roundf(candidate->cover * 100), 1);
    if (candidate->trouble)
        problem_set(&text, "\"%.60s\"", candidate->name);
    else if (candidate->cover == 0)
        problem_set(&text, "\"%.60s\" (empty)", candidate->name);
    else
        problem_set(&text, "\"%.60s\" (%.0f%%)", candidate->name, percent);
    return text;
}

static problem list_candidates(const wall_survey *survey) {
    problem listing = {"none"};
    uint32_t listed = 0;
    for (; listed < survey->count && strlen(listing.text) < LONGEST_LISTING; listed++) {
        problem_set(&listing, "%s%s%s", listed ? listing.text : "", listed ? ", " : "",
                    describe(&survey->candidates[listed]).text);
    }
    uint32_t left = survey->count - listed + survey->omitted;
    if (left) problem_set(&listing, "%s and %u more", listing.text, left);
    return listing;
}

// As it has to be typed. Double quotes serve the most shells, but a Unix one still expands what is in them.
static problem quote_for_shell(const char *name) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
    problem word = {"'"};
    if (!strpbrk(name, "\"$`\\!")) {
        problem_set(&word, *name && !name[strspn(name, plain)] ? "%.200s" : "\"%.200s\"", name);
        return word;
    }
    for (const char *quote; (quote = strchr(name, '\'')) && strlen(word.text) < LONGEST_LISTING;
         name = quote + 1)
        problem_set(&word, "%s%.*s'\\''", word.text, (int)(quote - name), name);
    problem_set(&word, "%s%.200s'", word.text, name);
    return word;
}

void tiled_ask_for_choice(const tiled_reader *reader, const wall_survey *survey) {
    const wall_candidate *example = survey->likeliest ? survey->likeliest
                                    : survey->count   ? survey->candidates
                                                      : NULL;
    problem lost = {""};
    if (reader->lost_tileset) problem_set(&lost, " (%.160s)", reader->lost_tileset);
    json_problem(
        reader->root,
        "cannot tell what the walls are: no tile has a collision shape%s, and no layer says \"wall\", "
        "\"collision\" or \"obstacle\" in its name; the layers are %s. Choose them, as in --walls %s (repeat "
        "it for "
        "more layers; --walls " MAP_NO_LAYER
        " leaves open ground), or in a scenario with {\"file\": PATH, \"walls\": [NAME]}",
        lost.text, list_candidates(survey).text, example ? quote_for_shell(example->name).text : "NAME");
}
