// What the set-up dialog's buttons and keys do.
#include "game/hud/setup.h"

#include "files/land/land.h"
#include "files/user/map_choices.h"

#include <ctype.h>
#include <string.h>

enum { MOST_ROLLED_SEED = 9999 }; // short enough to tell a friend

const way_look WAY_LOOKS[WAY_COUNT] = {
    [WAY_SANDBOX] = {"swords", COLOUR_APPROACH, "Paint armies, and press go",
                     "Paint armies, press go, and command a side or watch."},
    [WAY_SKIRMISH] = {"riders", COLOUR_ACCENT, "Against the computer",
                      "Hold the points to earn reinforcements, and win on points or by rout."},
    [WAY_DEFENCE] = {"keep", COLOUR_INFO, "Build a maze, stop the horde",
                     "Build walls and towers, and keep the waves from your keep."},
};

void setup_init(setup_state *setup, const run_state *runs, feedback_state *feedback) {
    *setup =
        (setup_state){runs, feedback, .seeds = {[WAY_SANDBOX] = 6, [WAY_SKIRMISH] = 1, [WAY_DEFENCE] = 3},
                      .levels = {[WAY_DEFENCE] = 1}, .chosen.way = WAY_SKIRMISH};
}

void setup_free(setup_state *setup) {
    task_finish(setup->worker);
    setup_preview_free(&setup->coming);
    setup_preview_free(&setup->shown);
    match_recipe_free(&setup->chosen);
    catalogue_free(&setup->bundled);
    catalogue_free(&setup->recent);
    text_field_close(&setup->typing);
}

static phrase key_of(way_to_play way, const char *what) {
    return phrase_of("%s_%s", WAYS[way].word, what);
}

void setup_recall(setup_state *setup, const user_store *store) {
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        setup->seeds[way] = (uint32_t)user_store_number(store, key_of(way, "seed").text, 0, LAND_MOST_SEED,
                                                        setup->seeds[way]);
        setup->levels[way] = (uint32_t)user_store_number(store, key_of(way, "level").text, 0,
                                                         SETUP_LEVEL_COUNT - 1, setup->levels[way]);
    }
}

bool setup_remember(const setup_state *setup, user_store *store) {
    for (way_to_play way = 0; way < WAY_COUNT; way++)
        if (!user_store_set_number(store, key_of(way, "seed").text, setup->seeds[way]) ||
            !user_store_set_number(store, key_of(way, "level").text, setup->levels[way]))
            return false;
    return true;
}

const bundle_entry *setup_entry(const setup_state *setup, int row) {
    const bundle_list *bundled = &setup->bundled.list, *recent = &setup->recent.list;
    if (row < SETUP_FIRST_FILE_ROW) return NULL;
    size_t index = (size_t)(row - SETUP_FIRST_FILE_ROW);
    if (index < bundled->count) return &bundled->entries[index];
    return index - bundled->count < recent->count ? &recent->entries[index - bundled->count] : NULL;
}

static void choose_seed(setup_state *setup, uint32_t seed) {
    match_recipe_use_seed(&setup->chosen, seed);
    setup->row = SETUP_ROW_SEED;
    setup->is_stale = true;
}

static void note_choice(setup_state *setup, int row, bool has_memory) {
    feedback_check_memory(setup->feedback, has_memory);
    setup->row = has_memory ? row : SETUP_ROW_SEED;
    setup->is_stale = true;
}

void setup_choose_file(setup_state *setup, const char *path) {
    note_choice(setup, SETUP_ROW_NONE,
                match_recipe_use_file(&setup->chosen, path, map_choice_recall(setup->runs->store, path)));
}

static void choose_row(setup_state *setup, int row) {
    const bundle_entry *entry = setup_entry(setup, row);
    if (row == SETUP_ROW_SEED) choose_seed(setup, setup->chosen.seed);
    if (row == SETUP_ROW_OPEN_MAP)
        note_choice(setup, row, match_recipe_use_map_of(&setup->chosen, setup->runs->plan));
    if (!entry) return;
    setup_choose_file(setup, entry->path);
    if (setup->chosen.path) setup->row = row;
}

static void choose_way(setup_state *setup, way_to_play way) {
    setup->chosen.way = way;
    setup->chosen.level = setup->levels[way];
    setup->is_stale = true;
}

void setup_choose_usual(setup_state *setup, way_to_play way) {
    choose_way(setup, way);
    choose_seed(setup, setup->seeds[way]);
}

static uint32_t seed_after(uint32_t seed, int step) {
    return (uint32_t)(((int64_t)seed + step + LAND_MOST_SEED + 1) % (LAND_MOST_SEED + 1));
}

way_to_play setup_way_being_played(const setup_state *setup) {
    const match *game = session_match(runs_play(setup->runs));
    way_to_play way = 0;
    while (way < WAY_COUNT && !(game && strcmp(game->kind->name, WAYS[way].word) == 0)) way++;
    return way;
}

static way_to_play present_way(const setup_state *setup) {
    way_to_play way = setup_way_being_played(setup);
    return way < WAY_COUNT ? way : setup->chosen.way;
}

void setup_choose_next_map(setup_state *setup) {
    way_to_play way = present_way(setup);
    choose_way(setup, way);
    choose_seed(setup, seed_after(setup->seeds[way], 1));
}

bool setup_take(setup_state *setup, match_recipe *recipe) {
    const match_recipe *chosen = &setup->chosen;
    setup->was_generated = match_recipe_is_generated(chosen);
    if (setup->was_generated) setup->seeds[chosen->way] = chosen->seed;
    setup->levels[chosen->way] = chosen->level;
    return match_recipe_copy(recipe, chosen);
}

void setup_open(setup_state *setup, way_to_play way) {
    if (way == WAY_COUNT) way = present_way(setup);
    problem error;
    if (!catalogue_load(&setup->bundled, CATEGORY_MAPS, NULL, &error) ||
        !catalogue_load(&setup->recent, CATEGORY_RECENT, setup->runs->store, &error))
        feedback_tell(setup->feedback, NOTICE_ERROR, "%s", error.text);
    text_field_close(&setup->typing);
    setup_preview_free(&setup->shown);
    setup_choose_usual(setup, way);
    bool is_on_a_chosen_map = setup_way_being_played(setup) < WAY_COUNT && !setup->was_generated;
    if (setup->runs->plan->is_bare_map || is_on_a_chosen_map) choose_row(setup, SETUP_ROW_OPEN_MAP);
}

static void begin_typing(setup_state *setup) {
    choose_seed(setup, setup->chosen.seed);
    feedback_check_memory(setup->feedback,
                          text_field_open(&setup->typing, phrase_of("%u", setup->chosen.seed).text, true));
}

// The preview follows as the player types. What is no seed leaves the last that was.
static void read_typing(setup_state *setup) {
    double seed = 0;
    if (text_to_number(setup->typing.text, &seed) && seed >= 0 && seed <= LAND_MOST_SEED &&
        seed == floor(seed))
        choose_seed(setup, (uint32_t)seed);
}

void setup_type(setup_state *setup, const char *text) {
    if (!isdigit((unsigned char)text[0])) return;
    if (!setup->typing.text) begin_typing(setup);
    if (!setup->typing.text) return;
    if (setup->typing.is_all_chosen ||
        strlen(setup->typing.text) < strlen(phrase_of("%d", LAND_MOST_SEED).text))
        text_field_insert(&setup->typing, text);
    read_typing(setup);
}

static void change_seed(setup_state *setup, int how) {
    if (how == SETUP_SEED_TYPED) {
        begin_typing(setup);
    } else if (how == SETUP_SEED_ROLLED) {
        setup->luck.state += (uint32_t)(uint64_t)(1e6 * seconds_now());
        choose_seed(setup, 1 + (setup->chosen.seed + dice_below(&setup->luck, MOST_ROLLED_SEED - 1)) %
                                   MOST_ROLLED_SEED);
    } else {
        choose_seed(setup, seed_after(setup->chosen.seed, how));
    }
}

bool setup_act(setup_state *setup, action_request request) {
    if (request.action < ACTION_SETUP_WAY || request.action > ACTION_SETUP_LEVEL) return false;
    text_field_close(&setup->typing);
    if (request.action == ACTION_SETUP_WAY) choose_way(setup, (way_to_play)request.argument);
    if (request.action == ACTION_SETUP_MAP) choose_row(setup, request.argument);
    if (request.action == ACTION_SETUP_SEED) change_seed(setup, request.argument);
    if (request.action == ACTION_SETUP_LEVEL) {
        setup->chosen.level = (uint32_t)request.argument;
        setup->is_stale = true;
    }
    return true;
}

bool setup_press(setup_state *setup, const SDL_Keysym *key) {
    if (key->sym == SDLK_UP || key->sym == SDLK_DOWN)
        return setup_act(setup,
                         (action_request){ACTION_SETUP_MAP, setup->row + (key->sym == SDLK_UP ? -1 : 1)});
    if (setup->typing.text && key->sym != SDLK_ESCAPE && text_field_wants(key)) {
        text_field_press(&setup->typing, key);
        read_typing(setup);
        return true;
    }
    return (key->sym == SDLK_LEFT || key->sym == SDLK_RIGHT) &&
           setup_act(setup, (action_request){ACTION_SETUP_SEED, key->sym == SDLK_LEFT ? -1 : 1});
}
