// Generating a land, and naming it and its points.
#include "files/land/land.h"

#include "files/land/places.h"

#include <stdio.h>

const char *const LAND_KINDS[LAND_KIND_COUNT] = {"river", "town",  "passes", "lakes",
                                                 "ruins", "woods", "farms"};

static const char *const STEMS[] = {"Alder", "Aspen", "Black", "Bram",  "Cold",  "Crow",   "Dun",  "Elder",
                                    "Fox",   "Grim",  "Hart",  "Hazel", "Holm",  "Kings",  "Lark", "Nether",
                                    "Oak",   "Raven", "Rook",  "Stan",  "Thorn", "Winter", "Wolf", "Wren"};

enum { ENDING_COUNT = 3 };

static const struct {
    const char *endings[ENDING_COUNT];
    const char *description;
} TITLES[LAND_KIND_COUNT] = {
    [LAND_RIVER] = {{"ford", "bridge", "ley Crossing"},
                    "A river, bridged in the middle, with a slow ford on each flank."},
    [LAND_TOWN] = {{"bury", "chester", "gate"},
                   "A walled town with narrow streets, and open country round it."},
    [LAND_PASSES] = {{"fell", "crag Pass", "scar"},
                     "A ridge with a narrow way through its middle, and two wider passes."},
    [LAND_LAKES] = {{"mere", "water", "pool"},
                    "Two lakes, with a neck of land between them and a long way round."},
    [LAND_RUINS] = {{"hold Ruins", "garth Castle", "keep"},
                    "A ruined castle with two gates and two breaches."},
    [LAND_WOODS] = {{"wood", "hurst", "den Forest"},
                    "Woods and marsh round a ring of stones, with many ways to come unseen."},
    [LAND_FARMS] = {{"field", "thorpe", "ley Green"}, "A village at a crossroads, among fields and hedges."},
};

land_kind land_kind_of(uint32_t seed) {
    return (land_kind)((seed + LAND_KIND_COUNT - 1) % LAND_KIND_COUNT);
}

static void name_point(land_point *point, muster_vec at, const char *side, const char *name) {
    point->at = at;
    (void)snprintf(point->name, sizeof point->name, "%s%s", side, name);
}

static void fill_legend(plot *ground, land_kind kind, const landmarks *marks, land_legend *legend) {
    const char *stem = STEMS[dice_below(&ground->luck, sizeof STEMS / sizeof *STEMS)];
    const char *ending = TITLES[kind].endings[dice_below(&ground->luck, ENDING_COUNT)];
    *legend = (land_legend){.description = TITLES[kind].description};
    (void)snprintf(legend->name, sizeof legend->name, "%s%s", stem, ending);
    name_point(&legend->points[0], PLOT_CORNER, "", marks->middle.name);
    for (int twin = 0; twin < 2; twin++) {
        float side = twin ? -1 : 1;
        muster_vec flank = plot_to_map(ground, vec_scale(marks->flank.at, side));
        legend->starts[twin] = plot_to_map(ground, vec_scale(marks->start, side));
        name_point(&legend->points[1 + twin], flank, flank.y < PLOT_CORNER.y ? "North " : "South ",
                   marks->flank.name);
        name_point(&legend->points[3 + twin], plot_to_map(ground, vec_scale(marks->home.at, side)),
                   twin ? "East " : "West ", marks->home.name);
    }
}

bool land_generate(uint32_t seed, land_kind kind, map_data *map, land_legend *legend) {
    map->format = "Muster";
    map->size = (muster_vec){LAND_WIDTH, LAND_HEIGHT};
    plot ground = {.map = map, .luck = {seed}};
    ground.luck.state = dice_roll(&ground.luck);
    ground.is_flipped = plot_chance(&ground, 0.5F);
    landmarks marks = place_lay_out(&ground, kind);
    fill_legend(&ground, kind, &marks, legend);
    return !ground.has_failed;
}
