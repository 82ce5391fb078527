// What overlays there are.
#include "game/view/overlays.h"

#define SAMPLE_MEMBER 0xFF7FB8FFU

// clang-format off
const overlay OVERLAYS[OVERLAY_COUNT] = {
    [OVERLAY_TRAILS] = {"Trails", ACTION_SHOW_TRAILS, true, LAYER_UNDER_UNITS, draw_trails,
        .legend = {{SWATCH_FADING_LINE, SAMPLE_MEMBER, "the way it came"}}},
    [OVERLAY_CLAIMS] = {"Claims", ACTION_SHOW_CLAIMS, true, LAYER_UNDER_UNITS, draw_claims,
        .legend = {{SWATCH_RING, SAMPLE_MEMBER, "reserved"}, {SWATCH_DISC, SAMPLE_MEMBER, "arrived"}}},
    [OVERLAY_ROUTES] = {"Routes", ACTION_SHOW_ROUTES, false, LAYER_UNDER_UNITS, draw_routes,
        .legend = {{SWATCH_LINE, COLOUR_ROUTE, "the way ahead"}, {SWATCH_HOP, COLOUR_LINK, "a jump"}}},
    [OVERLAY_RIBBONS] = {"Ribbons", ACTION_SHOW_RIBBONS, false, LAYER_UNDER_UNITS, draw_lanes,
        .legend = {{SWATCH_PATCH, SAMPLE_MEMBER, "branch"}, {SWATCH_DASHES, SAMPLE_MEMBER, "middle"}, {SWATCH_LINE, COLOUR_LANE, "lane"}},
        .draw_ground = draw_ribbons},
    [OVERLAY_FIELD] = {"Field", ACTION_SHOW_FIELD, false, LAYER_OVER_UNITS, draw_streams,
        .legend = {{SWATCH_PATCH, COLOUR_PARKED, "parked"}, {SWATCH_ARROW, COLOUR_FLOW, "flow"}, {SWATCH_ARROW, COLOUR_DODGE, "dodges"}},
        .draw_ground = draw_field_ground},
    [OVERLAY_NAVMESH] = {"Navmesh", ACTION_SHOW_NAVMESH, false, LAYER_GROUND, draw_navmesh,
        .legend = {{SWATCH_PATCH, COLOUR_NAVMESH, "a tint per region"}, {SWATCH_LINE, COLOUR_NAVMESH, "edge"}}},
    [OVERLAY_VELOCITY] = {"Velocity", ACTION_SHOW_VELOCITY, false, LAYER_OVER_UNITS, draw_velocities,
        .legend = {{SWATCH_ARROW, COLOUR_WANTED, "wanted"}, {SWATCH_ARROW, COLOUR_ACTUAL, "actual"}}},
    [OVERLAY_HEAT] = {"Congestion", ACTION_SHOW_HEAT, false, LAYER_GROUND, draw_heat,
        .legend = {{SWATCH_HEAT, 0, "little to much time lost"}}},
    [OVERLAY_GATES] = {"Gates", ACTION_SHOW_GATES, false, LAYER_OVER_UNITS, draw_gates,
        .legend = {{SWATCH_DASHES, COLOUR_GATE, "mouth"}, {SWATCH_ARROW, COLOUR_GOOD, "go"}, {SWATCH_LINE, COLOUR_BAD, "wait"}}},
    [OVERLAY_CORRIDORS] = {"Corridors", ACTION_SHOW_CORRIDORS, true, LAYER_UNDER_UNITS, draw_corridors,
        .legend = {{SWATCH_LINE, COLOUR_CORRIDOR, "route"}, {SWATCH_DISC, COLOUR_POSITION, "free"}, {SWATCH_DISC, COLOUR_CORRIDOR, "reserved"}}},
    [OVERLAY_ANCHORS] = {"Anchors", ACTION_SHOW_ANCHORS, true, LAYER_OVER_UNITS, draw_anchors,
        .legend = {{SWATCH_ANCHOR, COLOUR_ANCHOR, "anchor"}, {SWATCH_LINE, COLOUR_ANCHOR, "route"}, {SWATCH_DISC, COLOUR_ANCHOR, "slot"}}},
    [OVERLAY_SLOT_NAMES] = {"Slot names", ACTION_SHOW_SLOT_NAMES, true, LAYER_OVER_UNITS, draw_slot_names,
        .legend = {{SWATCH_PATCH, COLOUR_SLOT_NAME, "member"}, {SWATCH_PATCH, COLOUR_ACCENT, "commander"}}},
    [OVERLAY_NAMES] = {"Group names", ACTION_SHOW_NAMES, true, LAYER_OVER_UNITS, draw_group_names,
        .legend = {{SWATCH_DISC, SAMPLE_MEMBER, "in the group's colour"}}},
    [OVERLAY_TIMINGS] = {"Timings", ACTION_SHOW_TIMINGS, false, LAYER_PANEL, NULL,
        .legend = {{SWATCH_PATCH, COLOUR_ACCENT, "simulation"}, {SWATCH_PATCH, COLOUR_INFO, "drawing"}}},
    [OVERLAY_STRIPS] = {"State strips", ACTION_SHOW_STRIPS, true, LAYER_PANEL, NULL,
        .legend = {{SWATCH_PATCH, COLOUR_GOOD, "a band for each state"}}},
};
// clang-format on

uint32_t overlays_at_start(void) {
    uint32_t overlays = 0;
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++) overlays |= (uint32_t)OVERLAYS[id].starts_on << id;
    return overlays;
}
