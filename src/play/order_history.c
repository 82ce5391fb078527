// A record of every order of a run.
#include "play/order_history.h"

#include "files/grow.h"

#include <stdlib.h>

// An order that the world has forgotten keeps its last reading.
static void refresh(muster_order_info *record, const muster_world *world) {
    muster_order_info now;
    if (muster_order_read(world, record->id, &now) == MUSTER_OK) *record = now;
}

bool order_history_reserve(order_history *history) {
    muster_order_info *orders =
        grow_array(history->orders, &history->capacity, (size_t)history->count + 1, sizeof *orders);
    if (orders) history->orders = orders;
    return orders != NULL;
}

void order_history_add(order_history *history, const muster_world *world, muster_order_id order) {
    muster_order_info *record = &history->orders[history->count++];
    *record = (muster_order_info){.id = order};
    refresh(record, world);
}

static int compare_id_with_record(const void *id, const void *record) {
    uint32_t a = ((const muster_order_id *)id)->serial, b = ((const muster_order_info *)record)->id.serial;
    return (a > b) - (a < b);
}

void order_history_update(order_history *history, const muster_world *world) {
    if (history->count == 0) return;
    uint32_t count;
    const muster_event *events = muster_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind != MUSTER_EVENT_ORDER_CLOSED) continue;
        muster_order_info *record = bsearch(&events[i].order, history->orders, history->count,
                                            sizeof *history->orders, compare_id_with_record);
        if (record) refresh(record, world);
    }
}

muster_order_info order_history_read(const order_history *history, const muster_world *world,
                                     uint32_t index) {
    muster_order_info info = history->orders[index];
    if (!info.closed) refresh(&info, world);
    return info;
}

void order_history_free(order_history *history) {
    free(history->orders);
    *history = (order_history){0};
}
