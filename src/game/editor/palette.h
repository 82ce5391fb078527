// The Units tool's choice of what it places next: a fighter of the roster, and a team.
#ifndef GAME_EDITOR_PALETTE_H
#define GAME_EDITOR_PALETTE_H

#include "game/editor/state.h"

enum { FIRST_BLOCK_COUNT = 12 };

void palette_choose_type(editor *ed, int tile); // 0 is the default type, and then come the roster's
void palette_choose_team(editor *ed, int team);
void palette_draw(const editor *ed, box *rest);

#endif
