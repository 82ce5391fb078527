// The sides, the points and the terms of a skirmish.
#include "files/scenario/skirmish_section.h"

#include "files/scenario/roster.h"
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_RADIUS = 20,
    MOST_RADIUS = 1000,
    MOST_COST = 100000, // of a recruit, so that no sum of funds can overflow
    MOST_COMPANIES = 12,
    MOST_SCORE = 100000,
    MOST_ARMY = 5000,
};

static const char *const USUAL_RECRUITS[] = {"spears", "swords", "archers", "riders", "catapult", "flyer"};

bool skirmish_section_prepare(scenario *plan, const json_node *node) {
    return !node->item || scenario_add_stock_types(plan, node, BUNDLE_ROSTER);
}

static bool read_place(const scenario *plan, const json_node *node, muster_vec *place) {
    if (!json_required(node) || !json_point(node, place)) return false;
    muster_vec size = plan->map.size;
    return (place->x >= 0 && place->y >= 0 && place->x <= size.x && place->y <= size.y) ||
           JSON_FAIL(node, "is off the map, which is %g by %g", (double)size.x, (double)size.y);
}

static bool read_side(scenario *plan, const json_node *node) {
    static const char *const keys[] = {"team", "start", "computer"};
    const char *strengths[OPPONENT_STRENGTH_COUNT];
    for (int i = 0; i < OPPONENT_STRENGTH_COUNT; i++)
        strengths[i] = opponent_strength_name((opponent_strength)i);
    skirmish_plan *terms = &plan->skirmish;
    skirmish_side_def *side = &terms->def.sides[node->index];
    int strength = 0;
    side->team = node->index;
    if (!json_object(node, WORDS(keys)) ||
        !json_count(MEMBER(node, "team"), 0, MUSTER_MAX_TEAM, &side->team) ||
        !read_place(plan, MEMBER(node, "start"), &side->start) ||
        !json_choice(MEMBER(node, "computer"), WORDS(strengths), &strength))
        return false;
    terms->has_computer[node->index] = json_has(node, "computer");
    terms->strengths[node->index] = (opponent_strength)strength;
    return node->index == 0 || side->team != terms->def.sides[0].team ||
           JSON_FAIL(MEMBER(node, "team"), "is the first side's team too");
}

static bool read_sides(scenario *plan, const json_node *list) {
    if (!json_required(list) || !json_list(list)) return false;
    if (json_length(list) != SKIRMISH_SIDES)
        return JSON_FAIL(list, "must have two sides, not %u", json_length(list));
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!read_side(plan, &entry)) return false;
    return true;
}

static bool read_point(scenario *plan, const json_node *node) {
    static const char *const keys[] = {"at", "radius", "name"};
    skirmish_point_def *point = &plan->skirmish.def.points[plan->skirmish.def.point_count++];
    char *kept = plan->skirmish.point_names[node->index];
    const char *name = "";
    point->radius = SKIRMISH_USUAL_RADIUS;
    if (!json_object(node, WORDS(keys)) || !read_place(plan, MEMBER(node, "at"), &point->at) ||
        !json_float(MEMBER(node, "radius"), LEAST_RADIUS, MOST_RADIUS, &point->radius) ||
        !json_text(MEMBER(node, "name"), &name))
        return false;
    if (strlen(name) >= POINT_NAME_SIZE)
        return JSON_FAIL(MEMBER(node, "name"), "is longer than %d bytes", POINT_NAME_SIZE - 1);
    memcpy(kept, name, strlen(name) + 1);
    if (!*name) kept[0] = (char)('A' + node->index);
    return true;
}

static bool read_points(scenario *plan, const json_node *list) {
    if (!json_required(list) || !json_list(list)) return false;
    if (json_length(list) == 0 || json_length(list) > SKIRMISH_MOST_POINTS)
        return JSON_FAIL(list, "must have from 1 to %d points, not %u", SKIRMISH_MOST_POINTS,
                         json_length(list));
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!read_point(plan, &entry)) return false;
    return true;
}

static bool add_recruit(scenario *plan, const json_node *node, uint32_t type) {
    static const char *const OWNERS[SKIRMISH_SIDES] = {"Home", "Enemy"};
    skirmish_def *def = &plan->skirmish.def;
    const char *name = plan->type_names.names[type];
    const type_traits *traits = &plan->traits[type];
    if (type >= plan->first_types)
        return JSON_FAIL(node, "\"%.60s\" must be among `types`, and not in the script", name);
    if (traits->cost < 1 || traits->cost > MOST_COST || traits->combat.health <= 0)
        return JSON_FAIL(node, "the type \"%.60s\" needs a cost from 1 to %d, and health", name, MOST_COST);
    for (uint32_t i = 0; i < def->recruit_count; i++)
        if (def->recruits[i].type.serial == type + 1)
            return JSON_FAIL(node, "\"%.60s\" is given twice", name);
    recruit_def *recruit = &def->recruits[def->recruit_count++];
    *recruit = (recruit_def){.type = {type + 1}, .cost = (uint32_t)traits->cost};
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        problem group;
        problem_set(&group, "%s %s", OWNERS[side], name);
        if (!name_table_intern(&plan->groups, group.text, &recruit->tags[side]))
            return JSON_FAIL_NO_MEMORY(node);
    }
    return true;
}

static bool read_recruits(scenario *plan, const json_node *list) {
    uint32_t type = 0;
    if (!json_list(list)) return false;
    if (list->item && (json_length(list) == 0 || json_length(list) > SKIRMISH_MOST_OFFERS))
        return JSON_FAIL(list, "must have from 1 to %d types, not %u", SKIRMISH_MOST_OFFERS,
                         json_length(list));
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!json_reference(&entry, &plan->type_names, "type", &type) || !add_recruit(plan, &entry, type))
            return false;
    for (size_t i = 0; !list->item && i < WORDS(USUAL_RECRUITS).count; i++)
        if (name_table_match(&plan->type_names, USUAL_RECRUITS[i], &type) && !add_recruit(plan, list, type))
            return false;
    return plan->skirmish.def.recruit_count > 0 ||
           JSON_FAIL(list, "is needed, since the roster has no such types");
}

static bool find_low_walls(scenario *plan, const json_node *node) {
    const map_data *map = &plan->map;
    bool *is_low = plan->skirmish.low_walls = calloc((size_t)map->wall_count + 1, sizeof *is_low);
    if (!is_low) return JSON_FAIL_NO_MEMORY(node);
    uint32_t water = 0;
    bool has_water = map_find_kind(map, "water", &water);
    for (uint32_t i = 0; i < map->wall_count; i++)
        is_low[i] = map->wall_looks[i] == LOOK_WATER || (has_water && map->wall_kinds[i] == water);
    return true;
}

bool skirmish_section_read(scenario *plan, const json_node *node) {
    static const char *const keys[] = {"sides",         "points",  "recruits",   "companies",
                                       "winning_score", "seconds", "army_limit", "seed"};
    if (!node->item) return true;
    skirmish_def *def = &plan->skirmish.def;
    plan->skirmish.given = true;
    *def = (skirmish_def){.winning_score = SKIRMISH_USUAL_SCORE,
                          .seconds = SKIRMISH_USUAL_SECONDS,
                          .army_limit = SKIRMISH_USUAL_ARMY_LIMIT,
                          .companies = SKIRMISH_USUAL_COMPANIES};
    bool is_read =
        json_object(node, WORDS(keys)) && read_sides(plan, MEMBER(node, "sides")) &&
        read_points(plan, MEMBER(node, "points")) && read_recruits(plan, MEMBER(node, "recruits")) &&
        json_count(MEMBER(node, "companies"), 1, MOST_COMPANIES, &def->companies) &&
        json_count(MEMBER(node, "winning_score"), 1, MOST_SCORE, &def->winning_score) &&
        json_count(MEMBER(node, "seconds"), 1, SCENARIO_MAX_SECONDS, &def->seconds) &&
        json_count(MEMBER(node, "army_limit"), 1, MOST_ARMY, &def->army_limit) &&
        json_count(MEMBER(node, "seed"), 0, UINT32_MAX, &plan->skirmish.seed) && find_low_walls(plan, node);
    if (!json_has(node->parent, "duration") && !plan->replay.given)
        plan->duration_ticks = def->seconds * MUSTER_TICKS_PER_SECOND;
    return is_read;
}

static void write_places(json_writer *out, const skirmish_plan *terms) {
    json_begin(out, "sides", JSON_LIST);
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_whole(out, "team", terms->def.sides[side].team);
        json_put_point(out, "start", terms->def.sides[side].start);
        if (terms->has_computer[side])
            json_put_text(out, "computer", opponent_strength_name(terms->strengths[side]));
        json_end(out);
    }
    json_end(out);
    json_begin(out, "points", JSON_LIST);
    for (uint32_t i = 0; i < terms->def.point_count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_point(out, "at", terms->def.points[i].at);
        json_put_float(out, "radius", terms->def.points[i].radius);
        json_put_text(out, "name", terms->point_names[i]);
        json_end(out);
    }
    json_end(out);
}

void skirmish_section_write(json_writer *out, const scenario *plan) {
    const skirmish_def *def = &plan->skirmish.def;
    if (!plan->skirmish.given) return;
    json_begin(out, "skirmish", JSON_OBJECT);
    write_places(out, &plan->skirmish);
    json_begin(out, "recruits", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < def->recruit_count; i++)
        json_put_text(out, NULL, plan->type_names.names[def->recruits[i].type.serial - 1]);
    json_end(out);
    json_put_whole(out, "companies", def->companies);
    json_put_whole(out, "winning_score", def->winning_score);
    json_put_whole(out, "seconds", def->seconds);
    json_put_whole(out, "army_limit", def->army_limit);
    json_put_whole(out, "seed", plan->skirmish.seed);
    json_end(out);
}
