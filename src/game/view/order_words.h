// What an order is called, and its terms in words.
#ifndef GAME_VIEW_ORDER_WORDS_H
#define GAME_VIEW_ORDER_WORDS_H

#include "game/draw/text.h"
#include "play/session.h"

// The library's word for the verb, or "attack" or "attack-move".
const char *order_verb_word(muster_verb verb, uint32_t purpose);

// Its mode, or its verb where that says more.
const char *order_name(const muster_order_info *info, const order_terms *terms);

// Why it hands out no places, in a few words; or NULL if it does.
const char *order_placeless(const muster_order_info *info, const order_terms *terms);

// What an approach or a shuttle goes for. It is empty for other orders.
phrase order_target_words(const session *play, const muster_order_info *info, const order_terms *terms);

const char *formation_cause_text(muster_cause cause);

#endif
