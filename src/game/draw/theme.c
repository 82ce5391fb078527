// The colours of groups, members and states.
#include "game/draw/theme.h"

static const colour GROUPS[] = {0xFF4C9DFFU, 0xFFFF8F4DU, 0xFFB48CFFU, 0xFF9CD95BU,
                                0xFFFF7EB6U, 0xFF3FD4DDU, 0xFFF2CF5BU, 0xFFC9D3E3U};

// Blue against red first. They differ in lightness as well as in hue, so that the first four stay apart for
// those who are blind to red, green or blue.
static const struct {
    colour paint;
    const char *name;
} TEAMS[] = {{0xFF4C9DFFU, "Blue"}, {0xFFFF6B4FU, "Red"},   {0xFFF8E662U, "Yellow"}, {0xFF9CF2DCU, "Mint"},
             {0xFFB0509CU, "Plum"}, {0xFF2E9E6BU, "Green"}, {0xFFFFA8D4U, "Pink"},   {0xFF9AA3B0U, "Grey"}};

// After the Okabe-Ito palette, lightened for a dark ground. The ring's shape says the same again.
static const colour STATES[MUSTER_STATE_COUNT] = {
    [MUSTER_IDLE] = 0xFF7A879BU,    [MUSTER_HOLDING] = 0xFFE9EEF6U, [MUSTER_PLANNING] = 0xFFB7A6FFU,
    [MUSTER_MOVING] = 0xFF56B4E9U,  [MUSTER_QUEUED] = 0xFFF0E442U,  [MUSTER_YIELDING] = 0xFFE896C8U,
    [MUSTER_JUMPING] = 0xFF9BF0F0U, [MUSTER_ARRIVED] = 0xFF2FD39AU, [MUSTER_WAITING] = 0xFFF0A818U,
    [MUSTER_BLOCKED] = 0xFFE8712CU, [MUSTER_STALLED] = 0xFFFF4D62U,
};

static const colour FORMATION_STATES[MUSTER_FORMATION_STATE_COUNT] = {
    [MUSTER_FORMATION_VALIDATING] = 0xFFB7A6FFU,    [MUSTER_FORMATION_FORMING] = 0xFF9BE3E8U,
    [MUSTER_FORMATION_MOVING_FORMED] = 0xFF56B4E9U, [MUSTER_FORMATION_RELEASED] = 0xFFF5A85CU,
    [MUSTER_FORMATION_REFORMING] = 0xFFB5DD7AU,     [MUSTER_FORMATION_ARRIVED] = 0xFF2FD39AU,
    [MUSTER_FORMATION_FAILED] = 0xFFFF4D62U,
};

colour group_colour(uint32_t group) {
    return GROUPS[group % COUNT_OF(GROUPS)];
}

colour team_colour(uint32_t team, uint32_t group) {
    static const colour SHADES[] = {0, 0x78FFFFFFU, 0x28000000U, 0x40FFFFFFU};
    colour shade = SHADES[group % COUNT_OF(SHADES)];
    return colour_blend(TEAMS[team % COUNT_OF(TEAMS)].paint, shade, colour_weight(shade));
}

const char *team_name(uint32_t team) {
    return TEAMS[team % COUNT_OF(TEAMS)].name;
}

colour health_colour(float share) {
    return share < 0.5F ? colour_mix(COLOUR_BAD, COLOUR_ACCENT, 3 * share - 0.5F)
                        : colour_mix(COLOUR_ACCENT, COLOUR_GOOD, 4 * share - 2);
}

colour member_colour(colour body, muster_unit_id unit) {
    static const colour TINTS[] = {0xFFFFFFFFU, 0xFF40FFD0U, 0xFFFF70E0U, 0xFFFFE860U, 0xFF7080FFU};
    const float tint_share = 0.3F;
    return colour_mix(body, TINTS[unit.serial % COUNT_OF(TINTS)], tint_share);
}

colour state_colour(muster_state state) {
    return STATES[state];
}

colour formation_colour(muster_formation_state state) {
    return FORMATION_STATES[state];
}

colour area_colour(float cost) {
    const colour easy = 0xFF62D08AU;
    const colour slow = 0xFFD2BC55U;
    const colour slowest = 0xFFE0705AU;
    float level = log2f(cost) / 2; // 1 at a quarter of the speed
    return level < 1 ? colour_mix(easy, slow, level) : colour_mix(slow, slowest, level - 1);
}
