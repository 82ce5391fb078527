// Makes and paints the chosen match on another thread, one at a time.
#include "game/hud/setup.h"

#include "game/view/thumbnail.h"

#define WAITING_SECONDS 0.012 // of a frame

void setup_preview_free(setup_preview *preview) {
    match_recipe_free(&preview->recipe);
    canvas_free(&preview->picture);
    *preview = (setup_preview){0};
}

static void make_preview(void *context) {
    setup_preview *preview = context;
    way_to_play way = preview->recipe.way;
    scenario *refused = NULL;
    problem error;
    scenario *plan = match_recipe_make(&preview->recipe, &preview->sites, &refused, &error);
    if (!plan) preview->refusal = error;
    preview->has_identity =
        plan && way != WAY_SANDBOX && match_identify(plan, WAYS[way].word, &preview->identity);
    if (!plan) plan = refused;
    thumbnail_paint(&preview->picture, plan);
    if (plan) preview->map_size = plan->map.size;
    scenario_free(plan);
}

static void begin(setup_state *setup, int width, int height, float scale) {
    setup->is_stale = false;
    setup->is_working = match_recipe_copy(&setup->coming.recipe, &setup->chosen) &&
                        canvas_resize(&setup->coming.picture, width, height, scale);
    feedback_check_memory(setup->feedback, setup->is_working);
    if (setup->is_working)
        setup->worker = task_start(make_preview, &setup->coming);
    else
        setup_preview_free(&setup->coming);
}

static void show(setup_state *setup) {
    setup_preview *shown = &setup->shown;
    task_finish(setup->worker);
    setup->worker = NULL;
    setup->is_working = false;
    setup_preview_free(shown);
    *shown = setup->coming;
    setup->coming = (setup_preview){0};
    setup->record = shown->has_identity && setup->runs->store
                        ? user_store_match_record(setup->runs->store, &shown->identity)
                        : (match_record){0};
    feedback_log(setup->feedback, "preview: %s",
                 shown->refusal.text[0] ? shown->refusal.text : shown->sites.map_name);
}

bool setup_advance_preview(setup_state *setup, vec size, float scale, bool is_wanted) {
    int width = round_int(size.x * scale), height = round_int(size.y * scale);
    const canvas *picture = &setup->shown.picture;
    bool is_outgrown = picture->width > 0 && (picture->width != width || picture->height != height);
    if (is_wanted && !setup->is_working && (setup->is_stale || is_outgrown))
        begin(setup, width, height, scale);
    if (!setup->is_working || !task_wait(setup->worker, WAITING_SECONDS)) return false;
    show(setup);
    return true;
}
