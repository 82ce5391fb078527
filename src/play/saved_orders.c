// Writes and reads the history of orders.
#include "play/saved_orders.h"

#include "muster_inspect.h"
#include "play/saved_fields.h"
#include "rules/base/purpose.h"

#define ANY UINT32_MAX
#define COUNT(key, member, most) SAVED_COUNT(order_entry, key, member, most)
#define OTHER(kind, key, member) SAVED(kind, order_entry, key, member)

static const saved_field ORDER_FIELDS[] = {COUNT("id", info.id.serial, ANY),
                                           COUNT("verb", info.verb, MUSTER_VERB_COUNT - 1),
                                           COUNT("mode", info.mode, MUSTER_MODE_COUNT - 1),
                                           COUNT("tick", info.tick, ANY),
                                           OTHER(FLOAT, "x", info.to.x),
                                           OTHER(FLOAT, "y", info.to.y),
                                           OTHER(SWITCH, "planned", info.planned),
                                           OTHER(SWITCH, "closed", info.closed),
                                           OTHER(SWITCH, "short", info.is_short),
                                           COUNT("allocation", info.allocation, MUSTER_ALLOCATION_COUNT - 1),
                                           COUNT("result", info.result, MUSTER_RESULT_COUNT - 1),
                                           COUNT("members", info.members, ANY),
                                           COUNT("assigned", info.assigned, ANY),
                                           COUNT("searches", info.searches, ANY),
                                           COUNT("retries", info.retries, ANY),
                                           OTHER(TOTAL, "target_writes", info.target_writes),
                                           OTHER(TOTAL, "member_ticks", info.member_ticks),
                                           OTHER(TOTAL, "queued_ticks", info.queued_ticks),
                                           OTHER(FLOAT, "range", info.range),
                                           COUNT("leader", info.target.serial, ANY),
                                           OTHER(FLOAT, "matched_speed", info.matched_speed),
                                           COUNT("unranked", info.unranked, ANY),
                                           SAVED_COUNTS(order_entry, "endings", endings.of_kind),
                                           COUNT("arrivals_undone", arrivals_undone, ANY),
                                           OTHER(FLOAT, "route_limit", terms.route_limit),
                                           OTHER(FLOAT, "within", terms.within),
                                           OTHER(FLOAT, "reach", terms.reach),
                                           OTHER(FLOAT, "pause", terms.pause),
                                           COUNT("then", terms.then, MUSTER_THEN_COUNT - 1),
                                           COUNT("target", terms.target, MUSTER_TARGET_COUNT - 1),
                                           COUNT("team", terms.team, MUSTER_MAX_TEAM),
                                           COUNT("target_count", terms.target_count, ANY),
                                           COUNT("first_target", terms.first_target.serial, ANY),
                                           COUNT("target_group", terms.target_group, ANY),
                                           COUNT("wall_count", terms.wall_count, MUSTER_MAX_STOPS),
                                           SAVED_COUNTS(order_entry, "walls", terms.walls),
                                           COUNT("purpose", terms.purpose, PURPOSE_COUNT - 1),
                                           {0}};

static const saved_field FORMATION_FIELDS[] = {
    SAVED_COUNT(muster_formation_info, "state", state, MUSTER_FORMATION_STATE_COUNT - 1),
    SAVED_COUNT(muster_formation_info, "revision", revision, ANY),
    SAVED_COUNT(muster_formation_info, "cause", cause, MUSTER_CAUSE_COUNT - 1),
    SAVED_COUNT(muster_formation_info, "layout", layout.serial, ANY),
    SAVED_COUNT(muster_formation_info, "members", members, ANY),
    SAVED_COUNT(muster_formation_info, "trigger", trigger, MUSTER_TRIGGER_DISORDER),
    SAVED_COUNT(muster_formation_info, "companies", companies, 1),
    {0}};

static const saved_field CHANGE_FIELDS[] = {
    SAVED_COUNT(state_change, "tick", tick, ANY),
    SAVED_COUNT(state_change, "state", state, MUSTER_FORMATION_STATE_COUNT - 1),
    {0}};

static void write_formation(json_writer *out, const formation_record *record) {
    json_begin(out, "formation", JSON_SHORT_OBJECT);
    saved_fields_write(out, FORMATION_FIELDS, &record->last);
    json_begin(out, "states", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < record->state_count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        saved_fields_write(out, CHANGE_FIELDS, &record->states[i]);
        json_end(out);
    }
    json_end(out);
    json_end(out);
}

void saved_orders_write(json_writer *out, const char *key, const order_history *history,
                        const muster_world *world, const battle *fight) {
    json_begin(out, key, JSON_LIST);
    for (uint32_t i = 0; i < history->count; i++) {
        order_entry entry = history->orders[i];
        entry.info = order_history_read(history, world, fight, i);
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        saved_fields_write(out, ORDER_FIELDS, &entry);
        if (entry.formation) write_formation(out, &entry.formation->record);
        json_end(out);
    }
    json_end(out);
}

static bool read_formation(const json_node *node, order_history *history, order_entry *entry) {
    if (!node->item) return true;
    if (!order_history_start_log(history, entry)) return JSON_FAIL_NO_MEMORY(node);
    formation_record *record = &entry->formation->record;
    json_node states = json_member(node, "states");
    if (!saved_fields_read(node, FORMATION_FIELDS, &record->last) || !json_list(&states)) return false;
    record->states = json_allocate_entries(&states, sizeof *record->states);
    if (!record->states) return false;
    entry->formation->state_capacity = json_length(&states);
    for (json_node change = json_first(&states); change.item; json_next(&change))
        if (!saved_fields_read(&change, CHANGE_FIELDS, &record->states[record->state_count++])) return false;
    return true;
}

// The world still knows who has which slot now.
static bool note_present_slots(order_history *history, const muster_world *world) {
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0, index; row < bodies.count; row++) {
        muster_unit_info unit;
        if (muster_unit_read(world, bodies.id[row], &unit) != MUSTER_OK ||
            !order_history_find(history, unit.order, &index))
            continue;
        formation_log *log = history->orders[index].formation;
        if (log && !formation_log_note(
                       log, world, &(muster_event){MUSTER_EVENT_STATE, bodies.id[row], .order = unit.order}))
            return false;
    }
    bool noted = true;
    for (const order_entry *entry = history->orders; entry < history->orders + history->count; entry++)
        noted &= !entry->formation || formation_log_refresh(entry->formation, world, entry->info.id);
    return noted;
}

bool saved_orders_read(const json_node *list, order_history *history, const muster_world *world,
                       uint32_t groups) {
    if (!json_list(list)) return false;
    uint32_t last = 0;
    for (json_node node = json_first(list); node.item; json_next(&node)) {
        if (!order_history_reserve(history)) return JSON_FAIL_NO_MEMORY(&node);
        order_entry *entry = &history->orders[history->count++];
        *entry = (order_entry){0};
        if (!saved_fields_read(&node, ORDER_FIELDS, entry) ||
            !read_formation(MEMBER(&node, "formation"), history, entry))
            return false;
        if (entry->info.id.serial <= last || entry->terms.target_group > groups)
            return JSON_FAIL(&node, "is out of order, or names no group");
        last = entry->info.id.serial;
    }
    return !history->count || note_present_slots(history, world) || JSON_FAIL_NO_MEMORY(list);
}
