// The draft's way to play, and the sites that go with it: starts and points, or a keep and entrances.
#ifndef GAME_EDITOR_WAYS_H
#define GAME_EDITOR_WAYS_H

#include "game/editor/state.h"
#include "play/match_setup.h"

#define WAY_LEVEL WAY_COUNT // no match

// ways.c
way_to_play ways_present(const editor *ed);
void ways_choose(editor *ed, int way);
void ways_add_site(editor *ed, int unused);
const char *ways_strength_word(const editor *ed, int choice);

// way_drawing.c
void ways_draw_choice(const editor *ed, box *rest);
void ways_draw_sites(const editor *ed, const scene *view);

#endif
