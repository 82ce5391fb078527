// Makes entries of the script by mouse, at the playhead, for what is selected.
#ifndef GAME_EDITOR_ORDERS_H
#define GAME_EDITOR_ORDERS_H

#include "game/editor/entries.h"

// A selected block has this group, or the selected entry is about it.
bool orders_go_to(const editor *ed, uint32_t group);

bool orders_can_give(const editor *ed, entry_verb verb);

// Makes the entry, or waits for the click that aims it.
void orders_ask(editor *ed, entry_verb verb);

// The verb that waits for that click. False if none does.
bool orders_aimed(const editor *ed, entry_verb *verb);

// A click on the map gives the aimed order, and a right-click otherwise a move. False if it is neither.
bool orders_click(editor *ed, Uint8 button);

// Makes the selected spawn a block that is there from the start.
void orders_unspawn(editor *ed);

// What the hint line says of the script, or NULL.
const char *orders_hint(const editor *ed);

#endif
