// Choosing a wall's kind, and the kinds that a type passes.
#ifndef GAME_EDITOR_KINDS_H
#define GAME_EDITOR_KINDS_H

#include "game/editor/state.h"

// The plain kind, the scenario's own, and then the usual ones that it lacks. NULL past the last.
const char *kind_choice(const editor *ed, int row);
void kinds_choose(editor *ed, int row);

// Of the type that its tab shows. The argument is a kind, or -1 for all of them.
bool kinds_is_passed(const editor *ed, int kind);
void kinds_toggle_pass(editor *ed, int kind);

#endif
