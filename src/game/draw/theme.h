// The game's colours.
#ifndef GAME_DRAW_THEME_H
#define GAME_DRAW_THEME_H

#include "game/draw/colour.h"

#define COLOUR_VOID 0xFF0C1118U
#define COLOUR_GROUND 0xFF17252CU
#define COLOUR_GRID 0xFF1C2C34U
#define COLOUR_GRID_MAJOR 0xFF22353EU
#define COLOUR_SHADOW 0xFF04070BU
#define COLOUR_WALL_RIM 0xFF4C5F78U
#define COLOUR_WALL_CORE 0xFF344357U
#define COLOUR_WALL_LIT 0xFF93A9C4U
#define COLOUR_WALL_DARK 0xFF232E3EU

#define COLOUR_PANEL 0xFF10161FU
#define COLOUR_CARD 0xFF19212EU
#define COLOUR_RAISED 0xFF232E3FU
#define COLOUR_BORDER 0xFF293446U
#define COLOUR_TEXT 0xFFE9EEF6U
#define COLOUR_MUTED 0xFF97A5BAU
#define COLOUR_FAINT 0xFF5C6A80U
#define COLOUR_ACCENT 0xFFFFC95CU
#define COLOUR_GOOD 0xFF36D9A0U
#define COLOUR_WARNING 0xFFF2A93BU
#define COLOUR_BAD 0xFFFF5F6DU
#define COLOUR_INFO 0xFF5DBBF2U

#define COLOUR_SHALLOWS 0xFF2B6079U
#define COLOUR_DEEP_WATER 0xFF153A56U
#define COLOUR_MEADOW 0xFF4F8F4AU
#define COLOUR_FOLIAGE 0xFF2A5742U
#define COLOUR_FOLIAGE_LIT 0xFF4C8660U
#define COLOUR_OLD_ROOF 0xFF6B4A44U
#define COLOUR_BUILDING 0xFFD98E6AU
#define COLOUR_ROOF 0xFF9C563EU
#define COLOUR_DOOR 0xFFE3B25FU
#define COLOUR_LINK 0xFF7FE3FFU
#define COLOUR_FOLLOW 0xFF7DF0C4U
#define COLOUR_APPROACH 0xFFFF7A66U
#define COLOUR_ATTACK 0xFFFF4652U
#define COLOUR_SHUTTLE 0xFFFFD98AU
#define COLOUR_WITHIN 0xFF8FE3FFU
#define COLOUR_RANGE 0xFFFFB38AU
#define COLOUR_CORRIDOR 0xFFFFB870U
#define COLOUR_POSITION 0xFF9FB0C8U
#define COLOUR_ROUTE 0xFFA5CEFFU
#define COLOUR_LANE 0xFFFFF3D6U
#define COLOUR_PARKED 0xFFC9A2F2U
#define COLOUR_FLOW 0xFFD8F6FFU
#define COLOUR_DODGE 0xFFFFC247U
#define COLOUR_NAVMESH 0xFF35C2C9U
#define COLOUR_GATE 0xFFEBD9FFU
#define COLOUR_ANCHOR 0xFFFFD98AU
#define COLOUR_SLOT_NAME 0xFFC6D4E8U
#define COLOUR_WANTED 0xFFFFD166U
#define COLOUR_ACTUAL 0xFFFFFFFFU
#define COLOUR_SPARK 0xFFFFF4D8U
#define COLOUR_DUST 0xFFC9AE86U
#define COLOUR_HEAT_LOW 0xFF6A3DD1U
#define COLOUR_HEAT_MIDDLE 0xFFE8466BU
#define COLOUR_HEAT_HIGH 0xFFFFD76AU

colour group_colour(uint32_t group);

// The team's hue, in a shade for each group.
colour team_colour(uint32_t team, uint32_t group);
const char *team_name(uint32_t team); // that of its colour

// From red for none of it, through amber, to green.
colour health_colour(float share);

// A shade of a body's colour that tells its trail and claim from its neighbours'.
colour member_colour(colour body, muster_unit_id unit);

// From green for ground that is barely slow, through ochre, to rust.
colour area_colour(float cost);

colour state_colour(muster_state state);
colour formation_colour(muster_formation_state state);

#endif
