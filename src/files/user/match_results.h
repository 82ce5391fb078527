// The player's best result in each match, and a tally of wins. They have a file of their own, results.json.
#ifndef FILES_USER_MATCH_RESULTS_H
#define FILES_USER_MATCH_RESULTS_H

#include "files/scenario/scenario.h"
#include "files/user/user_store.h"

typedef struct match_result {
    bool has_won;
    uint32_t score, ticks;
} match_result;

typedef struct match_record {
    bool has_best;
    match_result best;    // on this very map, with these terms
    uint32_t played, won; // in its series, on any map
} match_record;

// What results are kept under. A match is known by what is in it, so it may be generated, moved or resumed.
typedef struct match_identity {
    char key[17];
    char series[48]; // such as "skirmish against general"
} match_identity;

// It goes through the whole map, so keep the answer. `kind` is the match's name. False for want of memory.
bool match_identify(const scenario *plan, const char *kind, match_identity *identity);

match_record user_store_match_record(const user_store *store, const match_identity *identity);

// Counts the game, and keeps the result if its score is the best so far. It is saved at once.
bool user_store_offer_result(user_store *store, const match_identity *identity, const char *name,
                             match_result result, bool *is_best, problem *error);

#endif
