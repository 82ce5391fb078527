// The kinds of ground that have a look of their own.
#include "game/model/area_styles.h"

#include "game/draw/theme.h"
#include "platform/caseless.h"

#define COLOUR_TRACK 0xFF2E3233U
#define COLOUR_PLANKS 0xFF4A4038U
#define COLOUR_GRAIN 0xFFC9AE55U

static bool is_named(const map_data *map, uint32_t index, const char *name) {
    return strcasecmp(map->area_names.names[map->areas[index].kind], name) == 0;
}

bool area_is_paving(const map_data *map, uint32_t index) {
    return map->areas[index].cost == 1 && (is_named(map, index, "road") || is_named(map, index, "bridge"));
}

static fill_style tinted(colour tint, float share, pattern marks) {
    return (fill_style){colour_mix(COLOUR_GROUND, tint, share), colour_fade(tint, 0.26F),
                        colour_fade(tint, 0.35F), marks};
}

fill_style style_of_area(const map_data *map, uint32_t index) {
    const muster_area *area = &map->areas[index];
    if (area_is_paving(map, index))
        return (fill_style){.ground = is_named(map, index, "road") ? COLOUR_TRACK : COLOUR_PLANKS};
    if (is_named(map, index, "ford")) return tinted(COLOUR_LINK, 0.2F, PATTERN_DASHES);
    if (is_named(map, index, "field")) return tinted(COLOUR_GRAIN, 0.2F, PATTERN_STRIPES);
    if (is_named(map, index, "scree") || is_named(map, index, "rubble"))
        return tinted(COLOUR_WALL_LIT, 0.13F, PATTERN_DOTS);
    return tinted(area_colour(area->cost), 0.17F, area->kind % 2 ? PATTERN_DOTS : PATTERN_DASHES);
}
