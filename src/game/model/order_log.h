// The latest orders, each with a time line of how many members were in each state.
#ifndef GAME_MODEL_ORDER_LOG_H
#define GAME_MODEL_ORDER_LOG_H

#include "game/model/life_cycle.h"
#include "play/session.h"

enum { LOG_ORDERS = 24, LOG_CLOSED_ORDERS = 2, LOG_SAMPLES = 256, LOG_NAMED_GROUPS = 3 };

typedef struct state_counts {
    uint32_t of[MUSTER_STATE_COUNT];
} state_counts;

typedef struct order_story {
    uint32_t index; // in the session
    muster_order_info info;
    order_terms terms;
    muster_stance stance;            // as the player gave it; all zero if the script did
    muster_formation_info formation; // as last read; all zero if it never was one
    bool has_line;
    life_cycle life;
    uint32_t groups[LOG_NAMED_GROUPS]; // those that its members are, if they are a few whole groups
    uint32_t group_count;
    muster_result announced;                // for the reader to note which result it has seen
    muster_formation_state announced_state; // likewise
    uint32_t announced_arrivals;            // likewise
    uint32_t departed;                      // members that have arrived and left the world
    state_counts last;                      // as they were when it last had members
    uint32_t active_ticks;                  // the time line stands still while its members rest
    uint32_t sample_ticks;                  // doubles whenever the samples fill up
    uint32_t sample_count;
    state_counts samples[LOG_SAMPLES];
} order_story;

// Zeroed, it is empty.
typedef struct order_log {
    order_story stories[LOG_ORDERS]; // oldest first
    uint32_t count;
    uint32_t seen; // of the session's orders
} order_log;

// Takes in new orders and results. Call after a command, so that its card shows even while paused.
void order_log_refresh(order_log *log, const session *play);

// Refreshes, and adds one tick to the time lines.
void order_log_observe(order_log *log, const session *play);

// Makes the log anew for a session that has jumped, with the time lines that a `later` log has of its orders.
void order_log_rewind(order_log *log, const order_log *later, const session *play);

// Lists `first`, then the orders being followed from the newest, then waypoints in their turn, then the
// closed.
int order_log_rank(const order_log *log, muster_order_id first, const order_story *stories[LOG_ORDERS]);

// NULL if the order is not among the latest.
order_story *order_log_find(order_log *log, muster_order_id order);

static inline uint32_t order_story_arrivals(const order_story *story) {
    return story->terms.then == MUSTER_THEN_REMOVE ? story->departed : story->last.of[MUSTER_ARRIVED];
}

uint32_t state_counts_total(const state_counts *counts);

#endif
