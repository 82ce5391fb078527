// Reading and writing the `defence` section.
#include "files/scenario/defence_section.h"

#include <stddef.h>
#include <stdlib.h>

#define RAMPART_KIND "rampart"
#define USUAL_CELL 40.0F
#define LEAST_CELL 32.0F // a gap of one is open to the largest of the bundled horde
#define MOST_GRID_CELL 64.0F
#define MOST_CELL 400.0F

enum { MOST_GOLD = 1000000, MOST_IN_A_WAVE = 20000, MOST_SECONDS = 3600 };

static const struct whole_key {
    const char *key;
    uint32_t least, most;
    size_t offset;
} WHOLE_KEYS[] = {{"gold", 0, MOST_GOLD, offsetof(defence_def, funds)},
                  {"lives", 1, MOST_GOLD, offsetof(defence_def, lives)},
                  {"wall_price", 0, MOST_GOLD, offsetof(defence_def, wall_price)},
                  {"first_pause", 1, MOST_SECONDS, offsetof(defence_def, first_pause)},
                  {"pause", 1, MOST_SECONDS, offsetof(defence_def, pause)}};

enum { WHOLE_KEY_COUNT = sizeof WHOLE_KEYS / sizeof *WHOLE_KEYS };

static uint32_t *whole_field(defence_def *def, const struct whole_key *row) {
    return (uint32_t *)((char *)def + row->offset);
}

bool defence_section_name_kind(scenario *plan, const json_node *node) {
    if (!node->item) return true;
    plan->defence = calloc(1, sizeof *plan->defence);
    return (plan->defence && map_add_kind(&plan->map, RAMPART_KIND, &plan->defence->wall_kind)) ||
           JSON_FAIL_NO_MEMORY(node);
}

typedef bool entry_reader(const scenario *plan, const json_node *entry, uint32_t index);

static bool read_list(const scenario *plan, const json_node *list, uint32_t least, uint32_t most,
                      entry_reader *read_entry, uint32_t *count) {
    if (!json_required(list) || !json_list(list)) return false;
    if (json_length(list) < least || json_length(list) > most)
        return JSON_FAIL(list, "must have from %u to %u entries, not %u", least, most, json_length(list));
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!read_entry(plan, &entry, (*count)++)) return false;
    return true;
}

static bool read_site(const scenario *plan, const json_node *node, muster_vec *site) {
    muster_vec size = plan->map.size;
    if (!json_required(node) || !json_point(node, site)) return false;
    return (site->x >= 0 && site->y >= 0 && site->x <= size.x && site->y <= size.y) ||
           JSON_FAIL(node, "is outside the map, which is %g by %g", size.x, size.y);
}

static bool read_entrance(const scenario *plan, const json_node *entry, uint32_t index) {
    return read_site(plan, entry, &plan->defence->entrances[index]);
}

static bool read_type(const scenario *plan, const json_node *entry, muster_type_id *type) {
    json_node name = json_member(entry, "type");
    uint32_t index = 0;
    if (!json_required(&name) || !json_reference(&name, &plan->type_names, "type", &index)) return false;
    type->serial = index + 1;
    return true;
}

static bool read_kind(const scenario *plan, const json_node *entry, uint32_t index) {
    static const char *const keys[] = {"type", "lives"};
    horde_kind *kind = &plan->defence->kinds[index];
    kind->lives = 1;
    return json_object(entry, WORDS(keys)) && read_type(plan, entry, &kind->type) &&
           json_count(MEMBER(entry, "lives"), 0, MOST_GOLD, &kind->lives);
}

static bool passes_ramparts(const scenario *plan, muster_type_id type) {
    const type_traits *traits = &plan->traits[type.serial - 1];
    for (uint32_t i = 0; i < traits->pass_count; i++)
        if (traits->passes[i] == MUSTER_EVERY_KIND || traits->passes[i] == plan->defence->wall_kind)
            return true;
    return false;
}

static bool read_tower(const scenario *plan, const json_node *entry, uint32_t index) {
    static const char *const keys[] = {"type", "price"};
    tower_kind *tower = &plan->defence->towers[index];
    return json_object(entry, WORDS(keys)) && read_type(plan, entry, &tower->type) &&
           json_required(MEMBER(entry, "price")) &&
           json_count(MEMBER(entry, "price"), plan->defence->wall_price, MOST_GOLD, &tower->price) &&
           (passes_ramparts(plan, tower->type) ||
            JSON_FAIL(MEMBER(entry, "type"), "stands on a wall, so it needs \"passes\": \"*\""));
}

static bool read_counts(const scenario *plan, const json_node *node, wave_def *wave) {
    const defence_def *def = plan->defence;
    if (!json_required(node) || !json_dictionary(node)) return false;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        uint32_t type = 0, kind = 0;
        bool is_type = name_table_match(&plan->type_names, entry.key, &type);
        while (kind < def->kind_count && def->kinds[kind].type.serial != type + 1) kind++;
        if (!is_type || kind == def->kind_count) return JSON_FAIL(&entry, "is no type of the \"horde\"");
        if (!json_count(&entry, 0, MOST_IN_A_WAVE, &wave->counts[kind])) return false;
    }
    return true;
}

static bool read_wave(const scenario *plan, const json_node *entry, uint32_t index) {
    static const char *const keys[] = {"units", "seconds", "entrances", "reward", "bounty"};
    wave_def *wave = &plan->defence->waves[index];
    wave->seconds = 1;
    return json_object(entry, WORDS(keys)) && read_counts(plan, MEMBER(entry, "units"), wave) &&
           json_count(MEMBER(entry, "seconds"), 1, MOST_SECONDS, &wave->seconds) &&
           json_count(MEMBER(entry, "entrances"), 0, DEFENCE_MOST_ENTRANCES, &wave->entrances) &&
           json_count(MEMBER(entry, "reward"), 0, MOST_GOLD, &wave->reward) &&
           json_float(MEMBER(entry, "bounty"), 0, MOST_GOLD, &wave->bounty);
}

// On a grid map, walls fit its cells if those are of a useful size.
static bool read_numbers(const scenario *plan, const json_node *node) {
    defence_def *def = plan->defence;
    def->cell =
        plan->map.cell >= LEAST_CELL && plan->map.cell <= MOST_GRID_CELL ? plan->map.cell : USUAL_CELL;
    def->strength = 1;
    for (const struct whole_key *row = WHOLE_KEYS; row < WHOLE_KEYS + WHOLE_KEY_COUNT; row++)
        if (!json_required(MEMBER(node, row->key)) ||
            !json_count(MEMBER(node, row->key), row->least, row->most, whole_field(def, row)))
            return false;
    return json_float(MEMBER(node, "cell"), LEAST_CELL, MOST_CELL, &def->cell) &&
           json_float(MEMBER(node, "strength"), 0.1, 10, &def->strength);
}

static bool name_companies(scenario *plan, const json_node *node) {
    defence_def *def = plan->defence;
    for (const muster_block *block = plan->blocks; block < plan->blocks + plan->block_count; block++) {
        if (block->team != DEFENDERS) continue;
        if (def->company_count == DEFENCE_MOST_COMPANIES)
            return JSON_FAIL(node, "allows at most %d blocks of team 0 in \"units\"", DEFENCE_MOST_COMPANIES);
        def->companies[def->company_count++] = *block;
    }
    return (name_table_intern(&plan->groups, "horde", &def->horde_tag) &&
            name_table_intern(&plan->groups, "towers", &def->tower_tag)) ||
           JSON_FAIL_NO_MEMORY(node);
}

bool defence_section_read(scenario *plan, const json_node *node) {
    static const char *const keys[] = {"keep",       "entrances",   "strength", "cell",  "gold",   "lives",
                                       "wall_price", "first_pause", "pause",    "horde", "towers", "waves"};
    defence_def *def = plan->defence;
    if (!def) return true;
    def->map_size = plan->map.size;
    return json_object(node, WORDS(keys)) && read_site(plan, MEMBER(node, "keep"), &def->keep) &&
           read_list(plan, MEMBER(node, "entrances"), 1, DEFENCE_MOST_ENTRANCES, read_entrance,
                     &def->entrance_count) &&
           read_numbers(plan, node) &&
           read_list(plan, MEMBER(node, "horde"), 1, DEFENCE_MOST_KINDS, read_kind, &def->kind_count) &&
           read_list(plan, MEMBER(node, "towers"), 0, DEFENCE_MOST_TOWERS, read_tower, &def->tower_count) &&
           read_list(plan, MEMBER(node, "waves"), 1, DEFENCE_MOST_WAVES, read_wave, &def->wave_count) &&
           name_companies(plan, node);
}

// ---- Writing ------------------------------------------------------------------------------------------

static const char *type_name(const scenario *plan, muster_type_id type) {
    return plan->type_names.names[type.serial - 1];
}

static void write_typed(json_writer *out, const char *type, const char *key, uint32_t value) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_text(out, "type", type);
    json_put_whole(out, key, value);
    json_end(out);
}

static void write_wave(json_writer *out, const scenario *plan, const wave_def *wave) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_begin(out, "units", JSON_SHORT_OBJECT);
    for (uint32_t kind = 0; kind < plan->defence->kind_count; kind++)
        if (wave->counts[kind])
            json_put_whole(out, type_name(plan, plan->defence->kinds[kind].type), wave->counts[kind]);
    json_end(out);
    json_put_whole(out, "seconds", wave->seconds);
    if (wave->entrances) json_put_whole(out, "entrances", wave->entrances);
    json_put_whole(out, "reward", wave->reward);
    json_put_float(out, "bounty", wave->bounty);
    json_end(out);
}

void defence_section_write(json_writer *out, const scenario *plan) {
    defence_def *def = plan->defence;
    if (!def) return;
    json_begin(out, "defence", JSON_OBJECT);
    json_put_point(out, "keep", def->keep);
    json_begin(out, "entrances", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < def->entrance_count; i++) json_put_point(out, NULL, def->entrances[i]);
    json_end(out);
    json_put_float(out, "strength", def->strength);
    json_put_float(out, "cell", def->cell);
    for (const struct whole_key *row = WHOLE_KEYS; row < WHOLE_KEYS + WHOLE_KEY_COUNT; row++)
        json_put_whole(out, row->key, *whole_field(def, row));
    json_begin(out, "horde", JSON_LIST);
    for (uint32_t i = 0; i < def->kind_count; i++)
        write_typed(out, type_name(plan, def->kinds[i].type), "lives", def->kinds[i].lives);
    json_end(out);
    json_begin(out, "towers", JSON_LIST);
    for (uint32_t i = 0; i < def->tower_count; i++)
        write_typed(out, type_name(plan, def->towers[i].type), "price", def->towers[i].price);
    json_end(out);
    json_begin(out, "waves", JSON_LIST);
    for (uint32_t i = 0; i < def->wave_count; i++) write_wave(out, plan, &def->waves[i]);
    json_end(out);
    json_end(out);
}
