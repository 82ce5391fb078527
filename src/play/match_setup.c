// Finds the sites, writes the scenario as a file would have it, and reads that.
#include "play/match_setup.h"

#include "files/land/land.h"
#include "files/map/document.h"
#include "files/map/map_object.h"
#include "platform/memory_stream.h"
#include "rules/base/plane.h"
#include "rules/sites/sites.h"

#include <stdlib.h>

#define BODY_RADIUS 18.0F // no walker of the roster or of the horde is larger
#define COUNT(array) (sizeof(array) / sizeof *(array))

const way_words WAYS[WAY_COUNT] = {
    [WAY_SANDBOX] = {"sandbox", "Battle sandbox", {NULL}},
    [WAY_SKIRMISH] = {"skirmish", "Skirmish", {"recruit", "captain", "general"}},
    [WAY_DEFENCE] = {"defence", "Hold the line", {"easy", "normal", "hard"}},
};

static const float WAVE_STRENGTHS[SETUP_LEVEL_COUNT] = {0.6F, 1, 1.5F};

// ---- Sites ------------------------------------------------------------------------------------------------

static void add_place(match_sites *sites, muster_vec at, const char *name) {
    struct match_site *place = &sites->places[sites->place_count++];
    place->at = at;
    (void)snprintf(place->name, sizeof place->name, "%s", name);
}

static sites_verdict find_skirmish(const muster_world_def *ground, match_sites *sites) {
    static const char *const names[SITES_MOST_POINTS] = {"Anvil", "Beacon", "Cairn", "Dolmen", "Elm"};
    skirmish_sites found;
    sites_verdict verdict = sites_for_skirmish(ground, BODY_RADIUS, &found);
    for (; sites->start_count < 2; sites->start_count++)
        sites->starts[sites->start_count] = found.starts[sites->start_count];
    for (uint32_t i = 0; i < found.point_count; i++) add_place(sites, found.points[i], names[i]);
    return verdict;
}

static sites_verdict find_defence(const muster_world_def *ground, match_sites *sites) {
    defence_sites found;
    sites_verdict verdict = sites_for_defence(ground, BODY_RADIUS, &found);
    sites->starts[sites->start_count++] = found.keep;
    for (uint32_t i = 0; i < found.entrance_count; i++) add_place(sites, found.entrances[i], "");
    return verdict;
}

// `legend` is NULL unless the map was generated.
static sites_verdict find_sites(way_to_play way, const map_data *map, const land_legend *legend,
                                match_sites *sites) {
    muster_world_def ground = map_ground_def(map);
    ground.links = map->links;
    ground.link_count = map->link_count;
    if (way == WAY_DEFENCE) return find_defence(&ground, sites);
    if (way == WAY_SANDBOX) {
        sites_verdict verdict = sites_for_battle(&ground, BODY_RADIUS, sites->starts);
        sites->start_count = verdict == SITES_FOUND ? 2 : 0; // or else the player paints both armies
        return verdict == SITES_NO_MEMORY ? verdict : SITES_FOUND;
    }
    if (!legend) return find_skirmish(&ground, sites);
    for (; sites->start_count < 2; sites->start_count++)
        sites->starts[sites->start_count] = legend->starts[sites->start_count];
    for (int i = 0; i < LAND_POINT_COUNT; i++) add_place(sites, legend->points[i].at, legend->points[i].name);
    return SITES_FOUND;
}

static bool refuse(way_to_play way, sites_verdict verdict, const map_data *map, const char *name,
                   problem *error) {
    static const char *const reasons[WAY_COUNT][SITES_NO_MEMORY] = {
        [WAY_SKIRMISH] = {[SITES_TOO_SMALL] = "too small for a skirmish: the two starts would be too close",
                          [SITES_TOO_CRAMPED] = "too cramped for a skirmish: an army has no room to start",
                          [SITES_UNFAIR] =
                              "too small or lopsided for a skirmish: no three points are fair to both sides"},
        [WAY_DEFENCE] = {
            [SITES_TOO_SMALL] = "too small to hold a line on: the enemy would enter beside the keep",
            [SITES_TOO_CRAMPED] = "too cramped to hold a line on: there is no room to build round a keep"}};
    if (verdict == SITES_NO_MEMORY) return FAIL_NO_MEMORY(error);
    problem advice = {""};
    if (map->cell > 0)
        problem_set(&advice, " Its cells are %g wide; try opening it with --cell %g.", map->cell,
                    2 * map->cell);
    return FAIL(error, "%s is %s.%s", name, reasons[way][verdict], advice.text);
}

// ---- Writing ----------------------------------------------------------------------------------------------

static void write_skirmish(json_writer *out, const match_setup *setup, const match_sites *sites) {
    json_begin(out, "skirmish", JSON_OBJECT);
    json_put_whole(out, "seed", setup->seed);
    json_begin(out, "sides", JSON_LIST);
    for (uint32_t team = 0; team < 2; team++) {
        const char *computer = setup->strengths[team];
        if (team == 1 && !computer) computer = WAYS[WAY_SKIRMISH].levels[setup->level];
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_whole(out, "team", team);
        json_put_point(out, "start", sites->starts[team]);
        if (computer) json_put_text(out, "computer", computer);
        json_end(out);
    }
    json_end(out);
    json_begin(out, "points", JSON_LIST);
    for (uint32_t i = 0; i < sites->place_count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_point(out, "at", sites->places[i].at);
        json_put_text(out, "name", sites->places[i].name);
        json_end(out);
    }
    json_end(out);
    json_end(out);
}

static void write_defence(json_writer *out, const match_setup *setup, const match_sites *sites) {
    json_begin(out, "defence", JSON_OBJECT);
    json_put_point(out, "keep", sites->starts[0]);
    json_begin(out, "entrances", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < sites->place_count; i++) json_put_point(out, NULL, sites->places[i].at);
    json_end(out);
    json_put_float(out, "strength", WAVE_STRENGTHS[setup->level]);
    json_end(out);
}

// Blocks are upright, so an army faces along the axis that is nearer to the enemy's direction.
static void write_army(json_writer *out, uint32_t team, muster_vec at, muster_vec enemy) {
    static const struct {
        const char *type;
        uint32_t files, ranks;
        float right, ahead;
    } companies[] = {{"spears", 4, 4, -62, 50},
                     {"swords", 4, 4, 62, 50},
                     {"archers", 6, 2, -30, -55},
                     {"riders", 3, 2, 125, -65}};
    muster_vec way = plane_subtract(enemy, at);
    bool is_across = fabsf(way.x) >= fabsf(way.y);
    muster_vec ahead =
        is_across ? (muster_vec){copysignf(1, way.x), 0} : (muster_vec){0, copysignf(1, way.y)};
    for (size_t i = 0; i < COUNT(companies); i++) {
        char group[32];
        (void)snprintf(group, sizeof group, "%s %s", team ? "Red" : "Blue", companies[i].type);
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_text(out, "group", group);
        json_put_text(out, "type", companies[i].type);
        json_put_whole(out, "team", team);
        json_put_whole(out, "count", (uint64_t)companies[i].files * companies[i].ranks);
        json_put_whole(out, "columns", is_across ? companies[i].ranks : companies[i].files);
        json_put_point(out, "at",
                       plane_advance(plane_advance(at, ahead, companies[i].ahead), plane_right(ahead),
                                     companies[i].right));
        json_put_float(out, "heading", is_across ? 90 - 90 * ahead.x : 90 * ahead.y);
        json_end(out);
    }
}

static void write_sandbox(json_writer *out, const match_sites *sites) {
    static const char *const roster[] = {"spears", "swords", "archers", "riders", "catapult", "flyer"};
    json_put_switch(out, "sandbox", true);
    json_begin(out, "types", JSON_OBJECT);
    for (size_t i = 0; i < COUNT(roster); i++) {
        json_begin(out, roster[i], JSON_SHORT_OBJECT);
        json_put_text(out, "like", roster[i]);
        json_end(out);
    }
    json_end(out);
    json_begin(out, "units", JSON_LIST);
    for (uint32_t team = 0; team < sites->start_count; team++)
        write_army(out, team, sites->starts[team], sites->starts[!team]);
    json_end(out);
}

static void write_scenario(FILE *stream, const match_setup *setup, const map_data *map,
                           const match_sites *sites, const char *name) {
    json_writer out = {.stream = stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", DOCUMENT_VERSION);
    json_put_text(&out, "name", name);
    if (*sites->description) json_put_text(&out, "description", sites->description);
    json_begin(&out, "settings", JSON_SHORT_OBJECT);
    json_put_text(&out, "mode", "formation");
    json_put_whole(&out, "narrow_to", strtoul(USUAL_NARROW_TO, NULL, 10));
    json_end(&out);
    if (setup->way == WAY_SANDBOX) write_sandbox(&out, sites);
    if (setup->way == WAY_SKIRMISH) write_skirmish(&out, setup, sites);
    if (setup->way == WAY_DEFENCE) write_defence(&out, setup, sites);
    json_begin(&out, "map", JSON_OBJECT);
    map_object_write(&out, map);
    json_end(&out);
    json_end(&out);
}

static scenario *make_on(const match_setup *setup, const map_data *map, const land_legend *legend,
                         match_sites *sites, problem *error) {
    sites_verdict verdict = find_sites(setup->way, map, legend, sites);
    if (verdict != SITES_FOUND) {
        refuse(setup->way, verdict, map, sites->map_name, error);
        return NULL;
    }
    problem name;
    problem_set(&name, "%s: %s", WAYS[setup->way].name, sites->map_name);
    memory_stream text;
    bool is_written = memory_stream_open(&text);
    if (is_written) write_scenario(text.stream, setup, map, sites, name.text);
    if (!is_written || !memory_stream_close(&text)) {
        problem_set(error, "out of memory");
        return NULL;
    }
    scenario *plan = scenario_load_text(text.bytes, WAYS[setup->way].word, error);
    free(text.bytes);
    return plan;
}

scenario *match_setup_make(const match_setup *setup, match_sites *sites, problem *error) {
    match_sites unwanted;
    if (!sites) sites = &unwanted;
    *sites = (match_sites){.description = ""};
    if (setup->ground) {
        (void)snprintf(sites->map_name, sizeof sites->map_name, "%s", setup->ground->name);
        return make_on(setup, &setup->ground->map, NULL, sites, error);
    }
    map_data map = {0};
    land_legend legend;
    scenario *plan = NULL;
    if (land_generate(setup->seed, land_kind_of(setup->seed), &map, &legend)) {
        (void)snprintf(sites->map_name, sizeof sites->map_name, "%s", legend.name);
        sites->description = legend.description;
        plan = make_on(setup, &map, &legend, sites, error);
    } else {
        problem_set(error, "out of memory");
    }
    map_free(&map);
    return plan;
}
