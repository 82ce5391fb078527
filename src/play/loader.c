// Takes a session through the stages of its making, one piece on each call.
#include "play/loader.h"

#include "play/bake_list.h"
#include "play/session_state.h"

#include <math.h>
#include <stdlib.h>

// Baking is most of the work on any map that takes long.
static const float BAKING_SHARE = 0.9f, PLACING_SHARE = 0.09f;

typedef enum loader_stage {
    STAGE_WORLD,
    STAGE_BAKE,
    STAGE_PLACE,
    STAGE_BEGIN,
    STAGE_SAVED_MAP,
    STAGE_SAVED_BAKE,
    STAGE_SAVED_WORLD,
    STAGE_SAVED_BEGIN,
    STAGE_DONE,
} loader_stage;

struct session_loader {
    session *play;
    session_options options;
    loader_stage stage;
    uint32_t next; // of the bakes, or of the blocks
    float fraction;
    bake_list needs;
    const saved_game *saved;
    muster_loader *saved_world;
    muster_load_info info;
};

static session_loader *allocate(const scenario *plan, const session_options *options, problem *error) {
    session_loader *loader = calloc(1, sizeof *loader);
    session *play = loader ? calloc(1, sizeof *play) : NULL;
    if (!play) {
        free(loader);
        problem_set(error, "%s: out of memory", plan->path);
        return NULL;
    }
    play->plan = plan;
    play->script_end = plan->event_count;
    loader->play = play;
    if (options) loader->options = *options;
    return loader;
}

session_loader *loader_begin(const scenario *plan, const session_options *options, problem *error) {
    session_loader *loader = allocate(plan, options, error);
    const session *other = loader ? loader->options.repeats : NULL;
    if (!other) return loader;
    loader->options.records = true;
    loader->options.plays_solution = other->plays_solution;
    if (what_if_repeat(loader->play, other, error)) return loader;
    problem_prefix(error, plan->path);
    (void)loader_end(loader, NULL);
    return NULL;
}

session_loader *loader_begin_saved(const saved_game *saved, const session_options *options, problem *error) {
    session_loader *loader = allocate(saved->plan, options, error);
    if (!loader) return NULL;
    loader->saved = saved;
    loader->stage = STAGE_SAVED_MAP;
    return loader;
}

static void enter(session_loader *loader, loader_stage stage) {
    loader->stage = stage;
    loader->next = 0;
    if (stage == STAGE_DONE) loader->fraction = 1;
}

static void list_needs(session_loader *loader) {
    const scenario *plan = loader->play->plan;
    bake_list *needs = &loader->needs;
    for (uint32_t i = 0; !loader->saved && i < plan->block_count; i++)
        if (plan->blocks[i].count) bake_list_add_type(needs, plan, plan->blocks[i].type);
    if (loader->options.prepares_default_type) bake_list_add_type(needs, plan, (muster_type_id){0});
    for (uint32_t i = 0; loader->play->contest && i < plan->first_types; i++) // a match may spawn any
        bake_list_add_type(needs, plan, (muster_type_id){i + 1});
    bake_list_add_script(needs, plan, plan->script, plan->event_count);
    if (loader->options.plays_solution)
        bake_list_add_script(needs, plan, plan->goals.solution, plan->goals.solution_count);
    bake_list_add_track(needs, plan, &loader->play->track);
}

// A navmesh has tiles by the inverse square of its radius.
static float share_baked(const session_loader *loader, float of_present) {
    float done = 0, all = 0;
    for (uint32_t i = 0; i < loader->needs.count; i++) {
        float radius = loader->needs.bakes[i].radius, weight = 1 / (radius * radius);
        all += weight;
        done += i < loader->next ? weight : i == loader->next ? of_present * weight : 0;
    }
    return done / all;
}

// What cannot be baked is left for its spawn to refuse, which knows its place in the file.
static void bake_piece(session_loader *loader) {
    if (loader->next == loader->needs.count) {
        enter(loader, loader->saved ? STAGE_DONE : STAGE_PLACE);
        return;
    }
    float fraction = 1;
    (void)muster_bake(loader->play->world, &loader->needs.bakes[loader->next], &fraction, NULL);
    loader->fraction = fmaxf(loader->fraction, BAKING_SHARE * share_baked(loader, fraction));
    loader->next += fraction == 1;
}

static bool place_piece(session_loader *loader, problem *error) {
    uint32_t count = loader->play->plan->block_count;
    if (loader->next == count) {
        enter(loader, STAGE_BEGIN);
        return true;
    }
    loader->fraction = BAKING_SHARE + PLACING_SHARE * (float)loader->next / (float)count;
    return session_place_block(loader->play, loader->next++, error);
}

static bool open_saved_map(session_loader *loader, problem *error) {
    const session_options *options = &loader->options;
    muster_world_def def = muster_world_def_default();
    if (options->threads) def.threads = options->threads;
    def.allocator = options->allocator;
    def.progress = options->progress;
    def.portable = options->portable;
    muster_error refusal;
    loader->saved_world = muster_load_begin(loader->saved->world, loader->saved->world_size, &def, &refusal);
    return loader->saved_world || FAIL(error, "%s", refusal.message);
}

static void bake_saved_piece(session_loader *loader) {
    float fraction = muster_load_step(loader->saved_world);
    loader->fraction = BAKING_SHARE * fraction;
    if (fraction == 1) enter(loader, STAGE_SAVED_WORLD);
}

static bool revive_saved_world(session_loader *loader, problem *error) {
    muster_error refusal;
    loader->play->world = muster_load_end(loader->saved_world, &loader->info, &refusal);
    loader->saved_world = NULL;
    return loader->play->world || FAIL(error, "%s", refusal.message);
}

// The reader of the notes names the file itself.
static bool begin_saved(session_loader *loader, problem *error) {
    const json_node *notes = &loader->saved->notes.root;
    if (!session_begin_saved(loader->play, notes, &loader->options)) {
        *error = *notes->source->error;
        return false;
    }
    loader->options.plays_solution = loader->play->plays_solution;
    list_needs(loader);
    enter(loader, STAGE_BAKE);
    return true;
}

static const char *file_of(const session_loader *loader) {
    return loader->saved ? loader->saved->notes.root.source->name : loader->play->plan->path;
}

bool loader_step(session_loader *loader, problem *error) {
    bool fine = true;
    switch (loader->stage) {
    case STAGE_WORLD:
        fine = session_set_up_world(loader->play, &loader->options, error);
        list_needs(loader);
        enter(loader, STAGE_BAKE);
        break;
    case STAGE_BAKE: bake_piece(loader); break;
    case STAGE_PLACE: fine = place_piece(loader, error); break;
    case STAGE_BEGIN:
        fine = session_begin(loader->play, &loader->options, error);
        if (fine) enter(loader, STAGE_DONE);
        break;
    case STAGE_SAVED_MAP:
        fine = open_saved_map(loader, error);
        enter(loader, STAGE_SAVED_BAKE);
        break;
    case STAGE_SAVED_BAKE: bake_saved_piece(loader); break;
    case STAGE_SAVED_WORLD:
        fine = revive_saved_world(loader, error);
        enter(loader, STAGE_SAVED_BEGIN);
        break;
    case STAGE_SAVED_BEGIN: return begin_saved(loader, error);
    case STAGE_DONE: break;
    }
    if (!fine) problem_prefix(error, file_of(loader));
    return fine;
}

float loader_fraction(const session_loader *loader) {
    return loader->fraction;
}

bool loader_is_done(const session_loader *loader) {
    return loader->stage == STAGE_DONE;
}

session *loader_end(session_loader *loader, muster_load_info *info) {
    if (!loader) return NULL;
    session *play = loader_is_done(loader) ? loader->play : NULL;
    if (!play) session_destroy(loader->play);
    if (play && info) *info = loader->info;
    muster_load_abandon(loader->saved_world);
    free(loader);
    return play;
}

// Only baking is reported, so a scenario that bakes nothing cannot be cancelled.
static session *load_whole(session_loader *loader, muster_load_info *info, problem *error) {
    for (float told = 0; loader && !loader_is_done(loader) && loader_step(loader, error);) {
        muster_progress progress = loader->options.progress;
        float baked = fminf(loader->fraction / BAKING_SHARE, 1);
        if (!progress.report || baked == told || loader_is_done(loader)) continue;
        told = baked;
        if (progress.report(progress.context, baked)) continue;
        problem_set(error, "%s: the bake was cancelled", file_of(loader));
        break;
    }
    return loader_end(loader, info);
}

session *session_create(const scenario *plan, const session_options *options, problem *error) {
    return load_whole(loader_begin(plan, options, error), NULL, error);
}

session *session_resume(const saved_game *saved, const session_options *options, muster_load_info *info) {
    problem *error = saved->notes.root.source->error;
    return load_whole(loader_begin_saved(saved, options, error), info, error);
}
