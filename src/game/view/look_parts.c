// The drawings of the silhouettes. The team's colour covers most of each, and the outline tells the type.
#include "game/view/look_parts.h"

// clang-format off
static const part PLAIN[] = {
    {INK_TEAM, LIMB_BODY, 0, 1.8F, 1, {{0, 0}}},
    {INK_BLACK, LIMB_BODY, PART_TWIN, 0.22F, 2, {{0.6F, 0}, {0.12F, 0.4F}}},
};

static const part SPEARS[] = {
    {INK_LEATHER, LIMB_LEG, PART_TWIN | PART_FINE, 0.3F, 2, {{0.05F, 0.28F}, {0.25F, 0.28F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0, 5, {{-0.1F, -0.66F}, {-0.1F, 0.66F}, {-0.66F, 0.5F}, {-0.95F, 0}, {-0.66F, -0.5F}}}, // cloak
    {INK_TEAM, LIMB_BODY, 0, 0.86F, 2, {{-0.1F, -0.42F}, {-0.1F, 0.42F}}},
    {INK_WOOD, LIMB_WEAPON, 0, 0.15F, 2, {{-0.8F, 0.62F}, {1.55F, 0.4F}}},
    {INK_STEEL, LIMB_WEAPON, 0, 0, 4, {{1.35F, 0.42F}, {1.58F, 0.22F}, {2.15F, 0.35F}, {1.62F, 0.58F}}},
    {INK_LEATHER, LIMB_WEAPON, PART_FINE, 0.3F, 1, {{0.38F, 0.52F}}},
    {INK_STEEL, LIMB_BODY, 0, 0.64F, 1, {{-0.08F, 0}}},
    {INK_TEAM_LIGHT, LIMB_SHIELD, 0, 0.94F, 1, {{0.36F, -0.56F}}},
    {INK_GOLD, LIMB_SHIELD, PART_FINE, 0.28F, 1, {{0.36F, -0.56F}}},
};

static const part SWORDS[] = {
    {INK_LEATHER, LIMB_LEG, PART_TWIN | PART_FINE, 0.32F, 2, {{0.05F, 0.3F}, {0.25F, 0.3F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0, 6, {{-0.1F, -0.7F}, {-0.1F, 0.7F}, {-0.74F, 0.62F}, {-0.9F, 0.25F}, {-0.9F, -0.25F}, {-0.74F, -0.62F}}}, // cloak
    {INK_TEAM, LIMB_BODY, 0, 0.92F, 2, {{-0.12F, -0.46F}, {-0.12F, 0.46F}}},
    {INK_STEEL, LIMB_WEAPON, 0, 0, 5, {{0.4F, 0.6F}, {1.2F, 0.72F}, {1.48F, 0.92F}, {1.14F, 1}, {0.36F, 0.86F}}},
    {INK_GOLD, LIMB_WEAPON, PART_FINE, 0.13F, 2, {{0.42F, 0.5F}, {0.34F, 0.96F}}},
    {INK_LEATHER, LIMB_WEAPON, PART_FINE, 0.26F, 1, {{0.22F, 0.7F}}},
    {INK_IRON, LIMB_BODY, 0, 0.72F, 1, {{-0.08F, 0}}},
    {INK_BONE, LIMB_BODY, 0, 0.2F, 2, {{0.06F, 0}, {-0.54F, 0}}}, // crest
    {INK_STEEL, LIMB_SHIELD, 0, 0, 5, {{0.42F, -0.86F}, {0.8F, -0.76F}, {0.98F, -0.2F}, {0.8F, 0.36F}, {0.42F, 0.46F}}},
    {INK_TEAM, LIMB_SHIELD, 0, 0, 5, {{0.42F, -0.72F}, {0.7F, -0.64F}, {0.84F, -0.2F}, {0.7F, 0.24F}, {0.42F, 0.32F}}},
    {INK_GOLD, LIMB_SHIELD, PART_FINE, 0.2F, 1, {{0.64F, -0.2F}}},
};

static const part ARCHERS[] = {
    {INK_LEATHER, LIMB_LEG, PART_TWIN | PART_FINE, 0.28F, 2, {{0, 0.25F}, {0.2F, 0.25F}}},
    {INK_LEATHER, LIMB_BODY, PART_FINE, 0.3F, 2, {{-0.3F, 0.25F}, {-0.72F, 0.55F}}}, // quiver
    {INK_BONE, LIMB_BODY, PART_FINE, 0.2F, 2, {{-0.82F, 0.62F}, {-0.9F, 0.68F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0.26F, 2, {{0, -0.42F}, {0.78F, -0.08F}}},
    {INK_TEAM, LIMB_BODY, 0, 0.78F, 2, {{-0.16F, -0.36F}, {-0.16F, 0.36F}}},
    {INK_BONE, LIMB_BODY, PART_TWIN | PART_FINE, 0.04F, 2, {{0.42F, 0.98F}, {0.3F, 0}}}, // string
    {INK_GOLD, LIMB_BODY, PART_TWIN, 0.16F, 2, {{0.42F, 0.98F}, {0.8F, 0.58F}}},
    {INK_GOLD, LIMB_BODY, PART_TWIN, 0.2F, 2, {{0.8F, 0.58F}, {0.98F, 0.06F}}},
    {INK_TEAM_LIGHT, LIMB_BODY, 0, 0, 3, {{-0.2F, -0.34F}, {-0.2F, 0.34F}, {-0.98F, 0}}}, // hood
    {INK_TEAM_LIGHT, LIMB_BODY, 0, 0.76F, 1, {{-0.1F, 0}}},
    {INK_BONE, LIMB_WEAPON, PART_FINE | PART_LOAD, 0.07F, 2, {{0.3F, 0}, {1.25F, 0}}},
    {INK_STEEL, LIMB_WEAPON, PART_FINE | PART_LOAD, 0, 3, {{1.18F, -0.12F}, {1.48F, 0}, {1.18F, 0.12F}}},
};

static const part RIDERS[] = {
    {INK_LEATHER, LIMB_LEG, PART_TWIN | PART_FINE, 0.18F, 2, {{0.3F, 0.32F}, {0.56F, 0.34F}}},
    {INK_LEATHER, LIMB_LEG, PART_TWIN | PART_FINE, 0.18F, 2, {{-0.56F, 0.32F}, {-0.8F, 0.34F}}},
    {INK_LEATHER, LIMB_BODY, 0, 0.17F, 2, {{-0.8F, 0}, {-1.25F, 0}}}, // tail
    {INK_WOOD, LIMB_BODY, 0, 0.86F, 2, {{-0.52F, 0}, {0.26F, 0}}},
    {INK_WOOD, LIMB_BODY, 0, 0.48F, 2, {{0.4F, 0}, {0.9F, 0}}},
    {INK_WOOD, LIMB_BODY, 0, 0.36F, 2, {{0.9F, 0}, {1.24F, 0}}},
    {INK_LEATHER, LIMB_BODY, PART_TWIN | PART_FINE, 0.1F, 2, {{0.92F, 0.18F}, {0.78F, 0.28F}}},
    {INK_LEATHER, LIMB_BODY, PART_FINE, 0.12F, 2, {{0.3F, 0}, {0.8F, 0}}}, // mane
    {INK_BONE, LIMB_BODY, PART_FINE, 0.09F, 2, {{1.02F, 0}, {1.24F, 0}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0, 6, {{0.46F, -0.5F}, {0.46F, 0.5F}, {-0.3F, 0.66F}, {-0.84F, 0.46F}, {-0.84F, -0.46F}, {-0.3F, -0.66F}}},
    {INK_TEAM, LIMB_BODY, 0, 0.66F, 2, {{-0.14F, -0.36F}, {-0.14F, 0.36F}}},
    {INK_BONE, LIMB_WEAPON, 0, 0.1F, 2, {{-0.55F, 0.62F}, {1.7F, 0.42F}}},
    {INK_TEAM_LIGHT, LIMB_WEAPON, 0, 0, 3, {{1.5F, 0.46F}, {0.9F, 0.5F}, {0.86F, 0.88F}}}, // pennant
    {INK_STEEL, LIMB_BODY, 0, 0.48F, 1, {{-0.1F, 0}}},
    {INK_TEAM_LIGHT, LIMB_BODY, PART_FINE, 0.14F, 2, {{-0.12F, 0}, {-0.5F, 0}}},
};

static const part CATAPULT[] = {
    {INK_LEATHER, LIMB_BODY, PART_TWIN, 0.22F, 2, {{0.26F, 0.74F}, {0.64F, 0.74F}}}, // wheels
    {INK_LEATHER, LIMB_BODY, PART_TWIN, 0.22F, 2, {{-0.64F, 0.74F}, {-0.26F, 0.74F}}},
    {INK_TEAM, LIMB_BODY, 0, 0, 4, {{0.62F, -0.52F}, {0.62F, 0.52F}, {-0.62F, 0.52F}, {-0.62F, -0.52F}}},
    {INK_TEAM_DARK, LIMB_BODY, PART_TWIN, 0.2F, 2, {{-0.8F, 0.52F}, {0.86F, 0.52F}}},
    {INK_WOOD, LIMB_BODY, PART_FINE, 0.16F, 2, {{-0.62F, -0.48F}, {-0.62F, 0.48F}}},
    {INK_TEAM_LIGHT, LIMB_BODY, 0, 0.3F, 2, {{0.5F, -0.56F}, {0.5F, 0.56F}}},
    {INK_BONE, LIMB_BODY, PART_FINE, 0.2F, 2, {{0.1F, -0.32F}, {0.1F, 0.32F}}}, // skein
    {INK_WOOD, LIMB_WEAPON, 0, 0.2F, 2, {{0.1F, 0}, {-0.9F, 0}}},
    {INK_WOOD, LIMB_WEAPON, 0, 0.58F, 1, {{-1, 0}}},
    {INK_STEEL, LIMB_WEAPON, PART_LOAD, 0.4F, 1, {{-1, 0}}},
};

static const part FLYER[] = {
    {INK_TEAM_DARK, LIMB_BODY, 0, 0, 4, {{-0.3F, 0}, {-1.05F, -0.36F}, {-1.2F, 0}, {-1.05F, 0.36F}}}, // tail
    {INK_BONE, LIMB_WING, PART_TWIN, 0, 4, {{0.42F, 0.66F}, {0.1F, 1.16F}, {-0.55F, 1.5F}, {-0.42F, 0.66F}}},
    {INK_TEAM, LIMB_WING, PART_TWIN, 0, 5, {{0.3F, 0.08F}, {0.58F, 0.7F}, {0.2F, 1.1F}, {-0.16F, 0.78F}, {-0.38F, 0.08F}}},
    {INK_TEAM_LIGHT, LIMB_WING, PART_TWIN | PART_FINE, 0.12F, 2, {{0.32F, 0.16F}, {0.54F, 0.7F}}},
    {INK_TEAM, LIMB_BODY, 0, 0.5F, 2, {{-0.36F, 0}, {0.3F, 0}}},
    {INK_GOLD, LIMB_WEAPON, 0, 0, 3, {{0.78F, -0.15F}, {1.2F, 0}, {0.78F, 0.15F}}},
    {INK_BONE, LIMB_WEAPON, 0, 0.42F, 2, {{0.46F, 0}, {0.66F, 0}}},
    {INK_BLACK, LIMB_WEAPON, PART_TWIN | PART_FINE, 0.08F, 1, {{0.72F, 0.12F}}},
};

static const part TOWER[] = {
    {INK_STONE, LIMB_BASE, 0, 1.96F, 1, {{0, 0}}},
    {INK_BLACK, LIMB_BASE, PART_TWIN | PART_FINE, 0.12F, 2, {{0.36F, 0.86F}, {0.28F, 0.68F}}}, // crenels
    {INK_BLACK, LIMB_BASE, PART_TWIN | PART_FINE, 0.12F, 2, {{0.86F, 0.36F}, {0.68F, 0.28F}}},
    {INK_BLACK, LIMB_BASE, PART_TWIN | PART_FINE, 0.12F, 2, {{-0.36F, 0.86F}, {-0.28F, 0.68F}}},
    {INK_BLACK, LIMB_BASE, PART_TWIN | PART_FINE, 0.12F, 2, {{-0.86F, 0.36F}, {-0.68F, 0.28F}}},
    {INK_TEAM, LIMB_BASE, 0, 1.36F, 1, {{0, 0}}},
    {INK_LEATHER, LIMB_WEAPON, 0, 0.26F, 2, {{-0.45F, 0}, {0.6F, 0}}},
    {INK_BONE, LIMB_WEAPON, PART_TWIN | PART_FINE, 0.04F, 2, {{0.2F, 0.66F}, {-0.25F, 0}}},
    {INK_GOLD, LIMB_WEAPON, PART_TWIN, 0.16F, 2, {{0.2F, 0.66F}, {0.52F, 0.1F}}},
    {INK_STEEL, LIMB_WEAPON, PART_LOAD, 0, 3, {{0.55F, -0.16F}, {1.05F, 0}, {0.55F, 0.16F}}},
};

static const part BALLISTA[] = {
    {INK_STONE, LIMB_BASE, 0, 0, 6, {{1, 0}, {0.5F, 0.87F}, {-0.5F, 0.87F}, {-1, 0}, {-0.5F, -0.87F}, {0.5F, -0.87F}}},
    {INK_TEAM, LIMB_BASE, 0, 0, 6, {{0.76F, 0}, {0.38F, 0.66F}, {-0.38F, 0.66F}, {-0.76F, 0}, {-0.38F, -0.66F}, {0.38F, -0.66F}}},
    {INK_LEATHER, LIMB_BODY, 0, 0.36F, 2, {{-0.85F, 0}, {0.7F, 0}}},
    {INK_BONE, LIMB_BODY, PART_TWIN | PART_FINE, 0.05F, 2, {{0.1F, 1.1F}, {-0.55F, 0}}},
    {INK_WOOD, LIMB_BODY, PART_TWIN, 0.2F, 2, {{0.1F, 1.1F}, {0.5F, 0.6F}}},
    {INK_WOOD, LIMB_BODY, PART_TWIN, 0.26F, 2, {{0.5F, 0.6F}, {0.6F, 0.1F}}},
    {INK_BONE, LIMB_WEAPON, PART_LOAD, 0.12F, 2, {{-0.55F, 0}, {1, 0}}},
    {INK_STEEL, LIMB_WEAPON, PART_LOAD, 0, 3, {{0.9F, -0.2F}, {1.5F, 0}, {0.9F, 0.2F}}},
};

static const part BOMBARD[] = {
    {INK_STONE, LIMB_BASE, 0, 0, 4, {{0.86F, -0.86F}, {0.86F, 0.86F}, {-0.86F, 0.86F}, {-0.86F, -0.86F}}},
    {INK_TEAM, LIMB_BASE, 0, 0, 4, {{0.64F, -0.64F}, {0.64F, 0.64F}, {-0.64F, 0.64F}, {-0.64F, -0.64F}}},
    {INK_WOOD, LIMB_BODY, PART_TWIN, 0.2F, 2, {{-0.35F, 0.38F}, {0.25F, 0.38F}}},
    {INK_IRON, LIMB_WEAPON, 0, 0.62F, 2, {{-0.2F, 0}, {0.55F, 0}}},
    {INK_GOLD, LIMB_WEAPON, PART_FINE, 0.1F, 2, {{0.2F, -0.28F}, {0.2F, 0.28F}}},
    {INK_STEEL, LIMB_WEAPON, 0, 0.66F, 1, {{0.68F, 0}}},
    {INK_BLACK, LIMB_WEAPON, 0, 0.4F, 1, {{0.72F, 0}}},
};

static const part KEEP[] = {
    {INK_STONE, LIMB_BASE, 0, 0, 4, {{0.7F, -0.7F}, {0.7F, 0.7F}, {-0.7F, 0.7F}, {-0.7F, -0.7F}}},
    {INK_BLACK, LIMB_BASE, 0, 0, 4, {{0.54F, -0.54F}, {0.54F, 0.54F}, {-0.54F, 0.54F}, {-0.54F, -0.54F}}},
    {INK_TEAM_LIGHT, LIMB_BASE, 0, 0, 3, {{0, 0}, {-0.46F, -0.46F}, {0.46F, -0.46F}}}, // the four slopes of the roof
    {INK_TEAM, LIMB_BASE, 0, 0, 3, {{0, 0}, {-0.46F, 0.46F}, {-0.46F, -0.46F}}},
    {INK_TEAM, LIMB_BASE, 0, 0, 3, {{0, 0}, {0.46F, -0.46F}, {0.46F, 0.46F}}},
    {INK_TEAM_DARK, LIMB_BASE, 0, 0, 3, {{0, 0}, {0.46F, 0.46F}, {-0.46F, 0.46F}}},
    {INK_STONE, LIMB_BASE, PART_TWIN, 0.56F, 1, {{0.62F, 0.62F}}},
    {INK_STONE, LIMB_BASE, PART_TWIN, 0.56F, 1, {{-0.62F, 0.62F}}},
    {INK_TEAM, LIMB_BASE, PART_TWIN, 0.34F, 1, {{0.62F, 0.62F}}},
    {INK_TEAM, LIMB_BASE, PART_TWIN, 0.34F, 1, {{-0.62F, 0.62F}}},
    {INK_GOLD, LIMB_BASE, 0, 0.18F, 1, {{0, 0}}},
};

static const part GRUNT[] = {
    {INK_BLACK, LIMB_LEG, PART_TWIN | PART_FINE, 0.32F, 2, {{0, 0.32F}, {0.22F, 0.32F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0.34F, 2, {{0, -0.62F}, {0.5F, -0.66F}}},
    {INK_LEATHER, LIMB_WEAPON, 0, 0.18F, 2, {{0.2F, 0.7F}, {0.85F, 0.8F}}},
    {INK_WOOD, LIMB_WEAPON, 0, 0.38F, 2, {{0.85F, 0.8F}, {1.05F, 0.84F}}}, // club
    {INK_TEAM, LIMB_BODY, 0, 1.2F, 2, {{-0.2F, -0.2F}, {-0.2F, 0.2F}}},
    {INK_BONE, LIMB_BODY, PART_TWIN, 0, 3, {{0.2F, 0.2F}, {0.22F, 0.46F}, {0.86F, 0.44F}}}, // horns
    {INK_TEAM_DARK, LIMB_BODY, 0, 0.7F, 1, {{0.3F, 0}}},
    {INK_GOLD, LIMB_BODY, PART_TWIN | PART_FINE, 0.12F, 1, {{0.5F, 0.14F}}},
};

static const part RUNNER[] = {
    {INK_TEAM_DARK, LIMB_LEG, PART_TWIN, 0.2F, 2, {{0.25F, 0.3F}, {0.55F, 0.52F}}},
    {INK_TEAM_DARK, LIMB_LEG, PART_TWIN, 0.2F, 2, {{-0.45F, 0.26F}, {-0.72F, 0.52F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0, 3, {{-0.5F, -0.16F}, {-0.5F, 0.16F}, {-1.35F, 0}}},
    {INK_TEAM_LIGHT, LIMB_BODY, 0, 0.7F, 2, {{-0.4F, 0}, {0.2F, 0}}},
    {INK_TEAM_DARK, LIMB_BODY, PART_FINE, 0.14F, 2, {{-0.5F, 0}, {0.2F, 0}}},
    {INK_TEAM, LIMB_WEAPON, 0, 0, 4, {{0.3F, -0.38F}, {1.25F, -0.08F}, {1.25F, 0.08F}, {0.3F, 0.38F}}},
    {INK_GOLD, LIMB_WEAPON, PART_TWIN | PART_FINE, 0.11F, 1, {{0.78F, 0.13F}}},
};

static const part BRUTE[] = {
    {INK_BLACK, LIMB_LEG, PART_TWIN | PART_FINE, 0.36F, 2, {{-0.1F, 0.3F}, {0.15F, 0.3F}}},
    {INK_TEAM_DARK, LIMB_WEAPON, PART_TWIN, 0.4F, 2, {{0, 0.7F}, {0.56F, 0.66F}}},
    {INK_IRON, LIMB_WEAPON, PART_TWIN, 0.52F, 1, {{0.68F, 0.6F}}}, // fists
    {INK_TEAM_DARK, LIMB_BODY, 0, 1.16F, 2, {{-0.24F, -0.26F}, {-0.24F, 0.26F}}},
    {INK_IRON, LIMB_BODY, PART_TWIN, 0.6F, 1, {{-0.12F, 0.62F}}},
    {INK_BONE, LIMB_BODY, PART_TWIN, 0, 3, {{-0.3F, 0.66F}, {-0.02F, 0.72F}, {-0.32F, 1.14F}}},
    {INK_BONE, LIMB_BODY, PART_FINE, 0, 3, {{-0.4F, -0.12F}, {-0.4F, 0.12F}, {-0.98F, 0}}},
    {INK_BONE, LIMB_BODY, PART_TWIN, 0, 3, {{0.36F, 0.1F}, {0.32F, 0.3F}, {0.9F, 0.24F}}},
    {INK_TEAM, LIMB_BODY, 0, 0.66F, 1, {{0.2F, 0}}},
    {INK_GOLD, LIMB_BODY, PART_TWIN | PART_FINE, 0.1F, 1, {{0.38F, 0.13F}}},
};

static const part BAT[] = {
    {INK_TEAM_DARK, LIMB_WING, PART_TWIN, 0, 4, {{0.2F, 0.1F}, {0.62F, 0.72F}, {-0.1F, 1.4F}, {-0.14F, 0.7F}}},
    {INK_TEAM, LIMB_WING, PART_TWIN, 0, 4, {{0.24F, 0.1F}, {0.62F, 0.72F}, {-0.56F, 0.8F}, {-0.3F, 0.1F}}},
    {INK_BONE, LIMB_WING, PART_TWIN | PART_FINE, 0.07F, 2, {{0.62F, 0.72F}, {-0.1F, 1.4F}}},
    {INK_TEAM_DARK, LIMB_BODY, 0, 0.48F, 2, {{-0.4F, 0}, {0.2F, 0}}},
    {INK_TEAM_LIGHT, LIMB_WEAPON, PART_TWIN, 0, 3, {{0.4F, 0.02F}, {0.4F, 0.28F}, {0.92F, 0.26F}}},
    {INK_TEAM_LIGHT, LIMB_WEAPON, 0, 0.5F, 1, {{0.42F, 0}}},
};

#define PARTS(list) list, COUNT_OF(list)
#define STANDS {{.radians = 0}}
#define WALKS [LIMB_LEG] = {.shift = {0.38F, 0}}
#define RUNS [LIMB_LEG] = {.shift = {0.22F, 0}}
#define FLAPS [LIMB_WING] = {.stretch = {0, 0.17F}}
#define THRUSTS(by) [LIMB_WEAPON] = {.shift = {by, 0}}
#define SWINGS [LIMB_WEAPON] = {.pivot = {0.1F, 0.55F}, .shift = {0.35F, -0.1F}, .radians = -0.85F}

const silhouette SILHOUETTES[SILHOUETTE_COUNT] = {
    [LOOK_NONE] = {"", PARTS(PLAIN), STANDS},
    [LOOK_SPEARS] = {"spears", PARTS(SPEARS), {WALKS, THRUSTS(0.55F), [LIMB_SHIELD] = {.shift = {0.3F, 0.4F}}}},
    [LOOK_SWORDS] = {"swords", PARTS(SWORDS), {WALKS, SWINGS,
        [LIMB_SHIELD] = {.stretch = {0, 0.35F}, .shift = {0.08F, 0.24F}}}},
    [LOOK_ARCHERS] = {"archers", PARTS(ARCHERS), {WALKS, THRUSTS(0.5F)}},
    [LOOK_RIDERS] = {"riders", PARTS(RIDERS), {RUNS, THRUSTS(0.5F)}},
    [LOOK_CATAPULT] = {"catapult", PARTS(CATAPULT), {[LIMB_WEAPON] = {.pivot = {0.1F, 0}, .stretch = {-1.7F, 0}}}},
    [LOOK_FLYER] = {"flyer", PARTS(FLYER), {FLAPS, THRUSTS(0.2F)}},
    [LOOK_TOWER] = {"tower", PARTS(TOWER), {THRUSTS(-0.15F)}},
    [LOOK_BALLISTA] = {"ballista", PARTS(BALLISTA), {THRUSTS(0.5F)}},
    [LOOK_BOMBARD] = {"bombard", PARTS(BOMBARD), {THRUSTS(-0.3F)}},
    [LOOK_KEEP] = {"keep", PARTS(KEEP), STANDS},
    [LOOK_GRUNT] = {"grunt", PARTS(GRUNT), {WALKS, SWINGS}},
    [LOOK_RUNNER] = {"runner", PARTS(RUNNER), {RUNS, THRUSTS(0.25F)}},
    [LOOK_BRUTE] = {"brute", PARTS(BRUTE), {WALKS, [LIMB_WEAPON] = {.stretch = {0.6F, -0.4F}}}},
    [LOOK_BAT] = {"bat", PARTS(BAT), {FLAPS, THRUSTS(0.2F)}},
};
// clang-format on
