// How an area is drawn: as what its name says that it is, or else by its cost.
#ifndef GAME_MODEL_AREA_STYLES_H
#define GAME_MODEL_AREA_STYLES_H

#include "files/map/map.h"
#include "game/draw/fills.h"

// Its `ground` is opaque, and is all that a small picture needs.
fill_style style_of_area(const map_data *map, uint32_t index);

// A road or a bridge that slows nobody. It needs no label.
bool area_is_paving(const map_data *map, uint32_t index);

#endif
