// What the order cards know beyond the session, in a saved game's notes.
#ifndef GAME_MODEL_SAVED_CARDS_H
#define GAME_MODEL_SAVED_CARDS_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "game/model/history.h"

void saved_cards_write(json_writer *out, const char *key, const order_log *log);
bool saved_cards_read(const json_node *list, history *past, const session *play);

#endif
