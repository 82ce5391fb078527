// Telling a wall's style from its look and the words in the name of its kind.
#include "game/model/wall_styles.h"

#include "game/draw/theme.h"
#include "muster_inspect.h"
#include "platform/caseless.h"

#include <ctype.h>
#include <string.h>

// The first that fits counts, so a "water_gate" is a gate.
static const struct {
    const char *word;
    wall_style style;
} TELLING_WORDS[] = {{"gate", STYLE_GATE},    {"door", STYLE_GATE},   {"water", STYLE_WATER},
                     {"river", STYLE_WATER},  {"lake", STYLE_WATER},  {"sea", STYLE_WATER},
                     {"ocean", STYLE_WATER},  {"tree", STYLE_TREE},   {"forest", STYLE_TREE},
                     {"land", STYLE_LAND},    {"ground", STYLE_LAND}, {"shore", STYLE_LAND},
                     {"rampart", STYLE_STONE}};

// At either end of a word, so that a "street" is no tree.
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *at = name; *at; at++) {
        if (strncasecmp(at, word, length) == 0 &&
            (at == name || !isalpha((unsigned char)at[-1]) || !isalpha((unsigned char)at[length])))
            return true;
    }
    return false;
}

wall_style style_of_kind(const map_data *map, uint32_t kind) {
    if (kind == 0) return STYLE_STONE;
    for (int i = 0; i < COUNT_OF(TELLING_WORDS); i++)
        if (has_word(map_kind_name(map, kind), TELLING_WORDS[i].word)) return TELLING_WORDS[i].style;
    return STYLE_BARRIER;
}

wall_style style_of_map_wall(const map_data *map, uint32_t index) {
    return map->wall_looks[index] ? (wall_style)map->wall_looks[index]
                                  : style_of_kind(map, map->wall_kinds[index]);
}

wall_style style_of_wall(const map_data *map, const muster_world *world, muster_wall_id wall) {
    bool is_old = wall.serial <= map->wall_count;
    if (is_old && map->wall_looks && map->wall_looks[wall.serial - 1])
        return map->wall_looks[wall.serial - 1];
    uint32_t kind = map->kind_names.count ? muster_inspect_wall_kind(world, wall) : 0;
    return kind || is_old ? style_of_kind(map, kind) : STYLE_BUILDING;
}

uint32_t styles_of_map(const map_data *map) {
    uint32_t styles = 0;
    for (int look = 0; map->wall_looks && look < LOOK_COUNT; look++)
        if (memchr(map->wall_looks, look, map->wall_count)) styles |= 1U << look;
    for (uint32_t kind = 1; kind <= map->kind_names.count; kind++) styles |= 1U << style_of_kind(map, kind);
    return styles;
}

static bool lists_kind(const type_traits *traits, uint32_t kind) {
    for (uint32_t i = 0; i < traits->pass_count; i++)
        if (traits->passes[i] == kind) return true;
    return false;
}

colour kind_colour(const scenario *plan, uint32_t kind) {
    static const colour HUES[] = {0xFFC9A2F2U, 0xFFD9B26AU, 0xFF7FD6C2U, 0xFFE58FA8U, 0xFFA9C46CU};
    for (uint32_t i = 0; style_of_kind(&plan->map, kind) == STYLE_GATE && i < plan->block_count; i++) {
        const muster_block *block = &plan->blocks[i];
        if (block->type.serial && lists_kind(&plan->traits[block->type.serial - 1], kind))
            return team_colour(block->team, 0);
    }
    return HUES[kind % COUNT_OF(HUES)];
}

problem kind_passers(const scenario *plan, uint32_t kind) {
    const size_t longest = 40;
    problem list = {""};
    for (uint32_t i = 0; i < plan->type_names.count; i++) {
        if (!lists_kind(&plan->traits[i], kind) && !lists_kind(&plan->traits[i], MUSTER_EVERY_KIND)) continue;
        if (strlen(list.text) > longest) {
            problem_set(&list, "%s and more", list.text);
            break;
        }
        problem_set(&list, "%s%s%.30s", list.text, list.text[0] ? ", " : "", plan->type_names.names[i]);
    }
    return list;
}

kind_list kinds_of_land(const map_data *map) {
    kind_list list = {.count = 0};
    for (uint32_t kind = 1; kind <= map->kind_names.count && list.count < MOST_LISTED_KINDS; kind++)
        if (style_of_kind(map, kind) == STYLE_LAND) list.kinds[list.count++] = kind;
    return list;
}

kind_list kinds_passed(const map_data *map, const muster_world *world, muster_type_id type) {
    if (muster_inspect_type_passes(world, type, MUSTER_EVERY_KIND))
        return (kind_list){{MUSTER_EVERY_KIND}, 1};
    kind_list list = {.count = 0};
    for (uint32_t kind = 0; kind <= map->kind_names.count && list.count < MOST_LISTED_KINDS; kind++)
        if (muster_inspect_type_passes(world, type, kind)) list.kinds[list.count++] = kind;
    return list;
}

bool type_is_boat(const map_data *map, const type_traits *traits) {
    if (traits->pass_count == 0 || lists_kind(traits, MUSTER_EVERY_KIND)) return false;
    bool floats = false, strands = false;
    for (uint32_t kind = 1; kind <= map->kind_names.count; kind++) {
        wall_style style = style_of_kind(map, kind);
        floats |= style == STYLE_WATER && lists_kind(traits, kind);
        strands |= style == STYLE_LAND && !lists_kind(traits, kind);
    }
    return floats && strands;
}
