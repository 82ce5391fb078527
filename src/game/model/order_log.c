// Chooses which orders to keep, and samples their members' states.
#include "game/model/order_log.h"
#include "muster_inspect.h"

#include <string.h>

uint32_t state_counts_total(const state_counts *counts) {
    uint32_t total = 0;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) total += counts->of[state];
    return total;
}

static void forget(order_log *log, uint32_t position) {
    log->count--;
    memmove(&log->stories[position], &log->stories[position + 1],
            (log->count - position) * sizeof(order_story));
}

// A few closed orders stay, to compare with those that replaced them.
static void forget_old_closed(order_log *log) {
    uint32_t closed = 0;
    for (uint32_t i = log->count; i-- > 0;)
        if (log->stories[i].info.closed && ++closed > LOG_CLOSED_ORDERS) forget(log, i);
}

static void find_groups(order_story *story, const session *play) {
    const uint32_t most_searched = 256;
    uint32_t found = 0;
    uint32_t members = 0;
    for (uint32_t group = 0;
         group < session_group_count(play) && group < most_searched && found < LOG_NAMED_GROUPS; group++) {
        uint32_t count = 0;
        const muster_unit_id *units = session_group_units(play, group, &count);
        uint32_t following = 0;
        muster_unit_info unit;
        while (following < count &&
               muster_unit_read(session_world(play), units[following], &unit) == MUSTER_OK &&
               unit.order.serial == story->info.id.serial)
            following++;
        if (count == 0 || following < count || !session_group_name(play, group)[0]) continue;
        story->groups[found++] = group;
        members += count;
    }
    story->group_count = members == story->info.members ? found : 0;
}

static void read_story(order_story *story, const session *play) {
    story->info = session_order(play, story->index);
    if (story->terms.then == MUSTER_THEN_REMOVE)
        story->departed = session_endings(play, story->index).of_kind[ENDING_KIND_ARRIVED];
    muster_formation_info formation;
    if (!story->info.closed &&
        muster_formation_read(session_world(play), story->info.id, &formation) == MUSTER_OK)
        story->formation = formation;
    story->life.files = story->info.closed ? 0 : story->formation.files;
    state_counts now;
    memcpy(now.of, story->info.in_state, sizeof now.of);
    if (state_counts_total(&now) == 0) return;
    // The members of a queued order come to it one by one.
    if (state_counts_total(&now) == story->info.members &&
        state_counts_total(&story->last) != story->info.members)
        find_groups(story, play);
    story->last = now;
}

void order_log_refresh(order_log *log, const session *play) {
    for (uint32_t i = 0; i < log->count; i++) read_story(&log->stories[i], play);
    uint32_t given = session_order_count(play);
    if (given - log->seen > LOG_ORDERS) log->seen = given - LOG_ORDERS;
    for (; log->seen < given; log->seen++) {
        forget_old_closed(log);
        if (log->count == LOG_ORDERS) forget(log, 0);
        order_story *story = &log->stories[log->count++];
        *story = (order_story){
            .index = log->seen, .terms = session_order_terms(play, log->seen), .sample_ticks = 1};
        read_story(story, play);
        muster_vec first;
        story->has_line = muster_inspect_line(session_world(play), story->info.id, &first, 1) > 0;
    }
    forget_old_closed(log);
}

static bool has_active_member(const order_story *story) {
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++)
        if (story->info.in_state[state] > 0 && muster_state_is_active(state)) return true;
    return false;
}

static void add_tick(order_story *story) {
    if (story->active_ticks++ % story->sample_ticks != 0) return;
    if (story->sample_count == LOG_SAMPLES) {
        story->sample_count /= 2;
        story->sample_ticks *= 2;
        for (size_t i = 0; i < story->sample_count; i++) story->samples[i] = story->samples[2 * i];
    }
    story->samples[story->sample_count++] = story->last;
}

order_story *order_log_find(order_log *log, muster_order_id order) {
    for (uint32_t i = 0; i < log->count; i++)
        if (log->stories[i].info.id.serial == order.serial) return &log->stories[i];
    return NULL;
}

// From events, since a formation may pass through several states in one tick.
static void follow_life_cycles(order_log *log, const session *play) {
    uint32_t count = 0;
    const muster_event *events = muster_events(session_world(play), &count);
    for (uint32_t i = 0; i < count; i++) {
        order_story *story =
            events[i].kind == MUSTER_EVENT_FORMATION ? order_log_find(log, events[i].order) : NULL;
        if (story) life_cycle_enter(&story->life, events[i].formation_state);
    }
}

void order_log_observe(order_log *log, const session *play) {
    order_log_refresh(log, play);
    follow_life_cycles(log, play);
    for (uint32_t i = 0; i < log->count; i++)
        if (has_active_member(&log->stories[i])) add_tick(&log->stories[i]);
}

// It takes the members to have been active from the order on, until the time line ends.
static void take_time_line(order_story *story, const order_story *later, uint32_t tick) {
    uint32_t age = tick - story->info.tick;
    story->stance = later->stance;
    story->active_ticks = later->active_ticks < age ? later->active_ticks : age;
    story->sample_ticks = later->sample_ticks;
    story->sample_count = (story->active_ticks + story->sample_ticks - 1) / story->sample_ticks;
    memcpy(story->samples, later->samples, sizeof story->samples);
    if (story->info.closed) story->last = later->last;
}

void order_log_rewind(order_log *log, const order_log *later, const session *play) {
    log->count = log->seen = 0;
    order_log_refresh(log, play);
    for (order_story *story = log->stories; story < log->stories + log->count; story++) {
        for (uint32_t i = 0; i < later->count; i++)
            if (later->stories[i].index == story->index)
                take_time_line(story, &later->stories[i], muster_tick(session_world(play)));
        formation_record record = session_formation(play, story->index);
        for (uint32_t i = 0; i < record.state_count; i++)
            life_cycle_enter(&story->life, record.states[i].state);
        story->announced = story->info.result;
        story->announced_arrivals = order_story_arrivals(story);
        story->announced_state = story->life.state;
    }
}

typedef enum rank { RANK_FIRST, RANK_FOLLOWED, RANK_WAYPOINT, RANK_CLOSED, RANK_COUNT } rank;

static rank rank_of(const order_story *story, muster_order_id first) {
    if (story->info.id.serial == first.serial) return RANK_FIRST;
    if (story->info.closed) return RANK_CLOSED;
    return state_counts_total(&story->last) > 0 ? RANK_FOLLOWED : RANK_WAYPOINT;
}

int order_log_rank(const order_log *log, muster_order_id first, const order_story *stories[LOG_ORDERS]) {
    int count = 0;
    for (rank wanted = 0; wanted < RANK_COUNT; wanted++)
        for (uint32_t i = 0; i < log->count; i++) {
            const order_story *story = &log->stories[wanted == RANK_WAYPOINT ? i : log->count - 1 - i];
            if (rank_of(story, first) == wanted) stories[count++] = story;
        }
    return count;
}
