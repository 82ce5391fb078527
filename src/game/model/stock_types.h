// The unit types that are offered on every map, in the game and in the editor.
#ifndef GAME_MODEL_STOCK_TYPES_H
#define GAME_MODEL_STOCK_TYPES_H

#include "game/model/wall_styles.h"

typedef struct palette_type {
    const char *name;
    muster_type_def def;
    bool passes_all;
} palette_type;

// NULL past the last.
const palette_type *stock_type(int index);
kind_list stock_passes(const palette_type *type, const map_data *map);

#endif
