// Finds the sites, writes the scenario as a file would have it, and reads that.
#include "play/match_setup.h"

#include "files/land/land.h"
#include "files/map/map_object.h"
#include "platform/memory_stream.h"
#include "play/match_writer.h"
#include "rules/sites/sites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENLARGEMENT = 4 };

const way_words WAYS[WAY_COUNT] = {
    [WAY_SANDBOX] = {"sandbox", "Battle sandbox", {NULL}},
    [WAY_SKIRMISH] = {"skirmish", "Skirmish", {"recruit", "captain", "general"}},
    [WAY_DEFENCE] = {"defence", "Hold the line", {"easy", "normal", "hard"}},
};

// ---- Sites ------------------------------------------------------------------------------------------------

static void add_place(match_sites *sites, muster_vec at, const char *name) {
    struct match_site *place = &sites->places[sites->place_count++];
    place->at = at;
    (void)snprintf(place->name, sizeof place->name, "%s", name);
}

static sites_verdict find_skirmish(const muster_world_def *ground, match_sites *sites) {
    static const char *const names[SITES_MOST_POINTS] = {"Anvil", "Beacon", "Cairn", "Dolmen", "Elm"};
    skirmish_sites found;
    sites_verdict verdict = sites_for_skirmish(ground, SETUP_BODY_RADIUS, &found);
    for (; sites->start_count < 2; sites->start_count++)
        sites->starts[sites->start_count] = found.starts[sites->start_count];
    for (uint32_t i = 0; i < found.point_count; i++) add_place(sites, found.points[i], names[i]);
    return verdict;
}

static sites_verdict find_defence(const muster_world_def *ground, match_sites *sites) {
    defence_sites found;
    sites_verdict verdict = sites_for_defence(ground, SETUP_BODY_RADIUS, &found);
    sites->starts[sites->start_count++] = found.keep;
    for (uint32_t i = 0; i < found.entrance_count; i++) add_place(sites, found.entrances[i], "");
    return verdict;
}

// `legend` is NULL unless the map was generated.
static sites_verdict find_sites(way_to_play way, const map_data *map, const land_legend *legend,
                                match_sites *sites) {
    muster_world_def ground = map_ground_def(map);
    sites->start_count = sites->place_count = 0;
    ground.links = map->links;
    ground.link_count = map->link_count;
    if (way == WAY_DEFENCE) return find_defence(&ground, sites);
    if (way == WAY_SANDBOX) {
        sites_verdict verdict = sites_for_battle(&ground, SETUP_BODY_RADIUS, sites->starts);
        sites->start_count = verdict == SITES_FOUND ? 2 : 0; // or else the player paints both armies
        return verdict == SITES_NO_MEMORY ? verdict : SITES_FOUND;
    }
    if (!legend) return find_skirmish(&ground, sites);
    for (; sites->start_count < 2; sites->start_count++)
        sites->starts[sites->start_count] = legend->starts[sites->start_count];
    for (int i = 0; i < LAND_POINT_COUNT; i++) add_place(sites, legend->points[i].at, legend->points[i].name);
    return SITES_FOUND;
}

static scenario *refuse(way_to_play way, sites_verdict verdict, const char *name, problem *error) {
    static const char *const reasons[WAY_COUNT][SITES_NO_MEMORY] = {
        [WAY_SKIRMISH] = {[SITES_TOO_SMALL] = "too small for a skirmish: the two starts would be too close",
                          [SITES_TOO_CRAMPED] = "too cramped for a skirmish: an army has no room to start",
                          [SITES_UNFAIR] =
                              "too small or lopsided for a skirmish: no three points are fair to both sides"},
        [WAY_DEFENCE] = {
            [SITES_TOO_SMALL] = "too small to hold a line on: the enemy would enter beside the keep",
            [SITES_TOO_CRAMPED] = "too cramped to hold a line on: there is no room to build round a keep"}};
    if (verdict == SITES_NO_MEMORY)
        problem_set(error, "out of memory");
    else
        problem_set(error, "%s is %s.", name, reasons[way][verdict]);
    return NULL;
}

// ---- Scenarios ------------------------------------------------------------------------------------------

// Takes over the stream.
static scenario *read_back(memory_stream *text, const char *path, problem *error) {
    scenario *plan = memory_stream_close(text) ? scenario_load_text(text->bytes, path, error) : NULL;
    if (!text->bytes) problem_set(error, "out of memory");
    free(text->bytes);
    return plan;
}

static scenario *make_at(const match_setup *setup, const map_data *map, const match_sites *sites,
                         problem *error) {
    problem name;
    problem_set(&name, "%s: %s", WAYS[setup->way].name, sites->map_name);
    memory_stream text;
    if (!memory_stream_open(&text)) return refuse(setup->way, SITES_NO_MEMORY, "", error);
    match_write(text.stream, setup, map, sites, name.text);
    return read_back(&text, name.text, error);
}

// Many grid maps are drawn for one small body, and suit armies only when their cells are larger.
static scenario *make_enlarged(const match_setup *setup, sites_verdict verdict, match_sites *sites,
                               problem *error) {
    memory_stream text;
    if (!memory_stream_open(&text)) return refuse(setup->way, SITES_NO_MEMORY, "", error);
    map_write(text.stream, &setup->ground->map, "", "");
    scenario *copy = read_back(&text, sites->map_name, error);
    if (!copy) return NULL;
    map_data *map = &copy->map;
    sites->description = "Enlarged, so that there is room to fight.";
    for (int times = 2; times <= MOST_ENLARGEMENT && verdict != SITES_FOUND && verdict != SITES_NO_MEMORY &&
                        2 * fmaxf(map->size.x, map->size.y) <= MUSTER_MAX_MAP_SIDE;
         times *= 2) {
        map_enlarge(map, 2);
        verdict = find_sites(setup->way, map, NULL, sites);
    }
    if (verdict != SITES_FOUND) sites->description = "";
    scenario *plan = verdict == SITES_FOUND ? make_at(setup, map, sites, error)
                                            : refuse(setup->way, verdict, sites->map_name, error);
    scenario_free(copy);
    return plan;
}

static scenario *make_on(const match_setup *setup, const map_data *map, const land_legend *legend,
                         match_sites *sites, problem *error) {
    sites_verdict verdict = find_sites(setup->way, map, legend, sites);
    if (verdict == SITES_FOUND) return make_at(setup, map, sites, error);
    return setup->ground ? make_enlarged(setup, verdict, sites, error)
                         : refuse(setup->way, verdict, sites->map_name, error);
}

const char *match_setup_map_name(const scenario *plan) {
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        size_t length = strlen(WAYS[way].name);
        if (strncmp(plan->name, WAYS[way].name, length) == 0 && strncmp(plan->name + length, ": ", 2) == 0)
            return plan->name + length + 2;
    }
    return plan->name;
}

bool match_setup_has_made(const scenario *plan) {
    return match_setup_map_name(plan) != plan->name && strcmp(plan->path, plan->name) == 0;
}

// A long name is cut between letters.
static void name_map(match_sites *sites, const char *name) {
    size_t length = strlen(name);
    if (length >= sizeof sites->map_name) length = sizeof sites->map_name - 1;
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) length--;
    memcpy(sites->map_name, name, length);
}

scenario *match_setup_make(const match_setup *setup, match_sites *sites, problem *error) {
    match_sites unwanted;
    if (!sites) sites = &unwanted;
    *sites = (match_sites){.description = ""};
    if (setup->ground) {
        name_map(sites, match_setup_map_name(setup->ground));
        return make_on(setup, &setup->ground->map, NULL, sites, error);
    }
    map_data map = {0};
    land_legend legend;
    scenario *plan = NULL;
    if (land_generate(setup->seed, land_kind_of(setup->seed), &map, &legend)) {
        name_map(sites, legend.name);
        sites->description = legend.description;
        plan = make_on(setup, &map, &legend, sites, error);
    } else {
        problem_set(error, "out of memory");
    }
    map_free(&map);
    return plan;
}
