// A record of every order of a run.
#include "play/order_history.h"

#include "files/text/grow.h"

#include <stdlib.h>

// An order that the world has forgotten keeps its last reading.
static void refresh(muster_order_info *record, const muster_world *world, const battle *fight) {
    muster_order_info now;
    if (muster_order_read(world, record->id, &now) == MUSTER_OK) *record = now;
    battle_order_amend(fight, record);
}

bool order_history_reserve(order_history *history) {
    order_entry *orders =
        grow_array(history->orders, &history->capacity, (size_t)history->count + 1, sizeof *orders);
    if (orders) history->orders = orders;
    return orders != NULL;
}

void order_history_add(order_history *history, const muster_world *world, const battle *fight,
                       muster_order_id order, const muster_command *command) {
    order_entry *entry = &history->orders[history->count++];
    *entry = (order_entry){.info.id = order, .terms = order_terms_of(world, command)};
    refresh(&entry->info, world, fight);
}

static int compare_id_with_entry(const void *id, const void *entry) {
    uint32_t a = ((const muster_order_id *)id)->serial, b = ((const order_entry *)entry)->info.id.serial;
    return (a > b) - (a < b);
}

static order_entry *entry_of(const order_history *history, muster_order_id order) {
    if (history->count == 0) return NULL;
    return bsearch(&order, history->orders, history->count, sizeof *history->orders, compare_id_with_entry);
}

bool order_history_start_log(order_history *history, order_entry *entry) {
    uint32_t *watched = grow_array(history->watched, &history->watched_capacity,
                                   (size_t)history->watched_count + 1, sizeof *watched);
    if (!watched) return false;
    history->watched = watched;
    entry->formation = calloc(1, sizeof *entry->formation);
    if (entry->formation) watched[history->watched_count++] = (uint32_t)(entry - history->orders);
    return entry->formation != NULL;
}

static bool is_refusal(const muster_world *world, const muster_event *event) {
    muster_formation_info formation;
    return event->kind == MUSTER_EVENT_STATE && event->to == MUSTER_BLOCKED &&
           muster_formation_read(world, event->order, &formation) == MUSTER_OK &&
           formation.state == MUSTER_FORMATION_FAILED;
}

static bool note(order_history *history, const muster_world *world, const battle *fight,
                 const muster_event *event) {
    bool is_history = event->kind == MUSTER_EVENT_ORDER_CLOSED || event->kind == MUSTER_EVENT_FORMATION ||
                      event->kind == MUSTER_EVENT_SLOT || event->kind == MUSTER_EVENT_JOURNEY_ENDED ||
                      is_refusal(world, event);
    order_entry *entry = is_history ? entry_of(history, event->order) : NULL;
    if (!entry && event->kind == MUSTER_EVENT_FORMATION) // it forms again after a fight
        entry = entry_of(history, battle_host_order(fight, event->order));
    if (!entry) return true;
    if (event->kind == MUSTER_EVENT_JOURNEY_ENDED) {
        endings_count(&entry->endings, event);
        return true;
    }
    if (event->kind == MUSTER_EVENT_ORDER_CLOSED) {
        refresh(&entry->info, world, fight);
        return true;
    }
    return (entry->formation || order_history_start_log(history, entry)) &&
           formation_log_note(entry->formation, world, event);
}

// A journey that is resumed comes straight after its unit's change of state.
static void note_resumed(order_history *history, const muster_event *change, const muster_event *resumed) {
    order_entry *entry = entry_of(history, resumed->order);
    bool had_failed =
        change->from == MUSTER_WAITING || change->from == MUSTER_BLOCKED || change->from == MUSTER_STALLED;
    if (entry && !had_failed && entry->arrivals_undone < entry->endings.of_kind[ENDING_KIND_ARRIVED])
        entry->arrivals_undone++;
}

// The world closes an order that all have left for a fight, and soon forgets what it cost.
static void note_interrupted(order_history *history, const muster_world *world, const battle *fight) {
    uint32_t count = 0;
    const muster_event *events = battle_is_armed(fight) ? muster_events(world, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        order_entry *entry =
            events[i].kind == MUSTER_EVENT_ORDER_CLOSED ? entry_of(history, events[i].order) : NULL;
        if (entry && !entry->info.closed) refresh(&entry->info, world, fight);
    }
}

bool order_history_update(order_history *history, const muster_world *world, const battle *fight) {
    uint32_t count, kept = 0;
    const muster_event *events = battle_events(fight, &count);
    bool noted = true;
    note_interrupted(history, world, fight);
    for (uint32_t i = 0; i < count; i++) {
        if (i && events[i].kind == MUSTER_EVENT_JOURNEY_RESUMED)
            note_resumed(history, &events[i - 1], &events[i]);
        noted &= note(history, world, fight, &events[i]);
    }
    for (uint32_t i = 0; i < history->watched_count; i++) {
        order_entry *entry = &history->orders[history->watched[i]];
        noted &= formation_log_refresh(entry->formation, world, entry->info.id);
        if (!entry->info.closed) history->watched[kept++] = history->watched[i];
    }
    history->watched_count = kept;
    return noted;
}

bool order_history_find(const order_history *history, muster_order_id order, uint32_t *index) {
    const order_entry *entry = entry_of(history, order);
    if (entry) *index = (uint32_t)(entry - history->orders);
    return entry != NULL;
}

muster_order_info order_history_read(const order_history *history, const muster_world *world,
                                     const battle *fight, uint32_t index) {
    muster_order_info info = history->orders[index].info;
    if (!info.closed) refresh(&info, world, fight);
    return info;
}

formation_record order_history_formation(const order_history *history, const muster_world *world,
                                         const battle *fight, uint32_t index) {
    const order_entry *entry = &history->orders[index];
    formation_record record = entry->formation ? entry->formation->record : (formation_record){0};
    muster_formation_info now;
    if (muster_formation_read(world, battle_world_order(fight, entry->info.id), &now) == MUSTER_OK)
        record.last = now;
    return record;
}

bool order_history_copy(order_history *copy, const order_history *history) {
    *copy = (order_history){copy_array(history->orders, history->count, sizeof *history->orders),
                            0,
                            history->count,
                            copy_array(history->watched, history->watched_count, sizeof *history->watched),
                            history->watched_count,
                            history->watched_count};
    bool whole = copy->orders && copy->watched;
    for (; whole && copy->count < history->count; copy->count++) {
        const formation_log *log = history->orders[copy->count].formation;
        if (!log) continue;
        formation_log *twin = copy->orders[copy->count].formation = malloc(sizeof *twin);
        whole = twin && formation_log_copy(twin, log);
    }
    return whole;
}

size_t order_history_size(const order_history *history) {
    size_t size =
        history->count * sizeof *history->orders + history->watched_count * sizeof *history->watched;
    for (uint32_t i = 0; i < history->count; i++) {
        if (history->orders[i].formation) size += formation_log_size(history->orders[i].formation);
    }
    return size;
}

void order_history_free(order_history *history) {
    for (uint32_t i = 0; i < history->count; i++) {
        if (history->orders[i].formation) formation_log_free(history->orders[i].formation);
        free(history->orders[i].formation);
    }
    free(history->orders);
    free(history->watched);
    *history = (order_history){0};
}
