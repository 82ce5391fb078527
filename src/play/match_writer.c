// The sections of a scenario for each way to play, and a sandbox's first armies.
#include "play/match_writer.h"

#include "files/map/document.h"
#include "files/map/map_object.h"
#include "rules/base/plane.h"

#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const float WAVE_STRENGTHS[SETUP_LEVEL_COUNT] = {0.6F, 1, 1.5F};

static void write_skirmish(json_writer *out, const match_setup *setup, const match_sites *sites) {
    json_begin(out, "skirmish", JSON_OBJECT);
    if (!setup->ground) json_put_whole(out, "seed", setup->seed);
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
    muster_vec way = vec_subtract(enemy, at);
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
        json_put_point(
            out, "at",
            vec_advance(vec_advance(at, ahead, companies[i].ahead), vec_right(ahead), companies[i].right));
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

void match_write(FILE *stream, const match_setup *setup, const map_data *map, const match_sites *sites,
                 const char *name) {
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
