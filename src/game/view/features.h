// What a map has besides walls: doors, slow ground and links.
#ifndef GAME_VIEW_FEATURES_H
#define GAME_VIEW_FEATURES_H

#include "game/draw/fills.h"
#include "game/view/scene.h"

// These two return the shape's bounds on the screen. With a `dash` of 0 the outline is whole.
box draw_outline(const scene *view, const muster_shape *shape, float width, float dash, colour paint);
box draw_tint(const scene *view, const muster_shape *shape, const fill_style *style);

// The door within `reach` of the place, open or shut, or -1.
int door_at(const session *play, vec place, float reach);

// The area that a body there is in, or -1.
int area_at(const map_data *map, vec place);
const char *area_name(const map_data *map, int area);

void draw_doors(const scene *view);
void draw_area_names(const scene *view);
void draw_links(const scene *view);

// How high a body on a link is drawn: 0 at either end, and up to 1 between them.
float jump_height(const map_data *map, vec place);

#endif
