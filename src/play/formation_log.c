// Keeps a formation's record from its events.
#include "play/formation_log.h"

#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

// A unit may by now have a slot in another formation.
static bool read_slot(const muster_world *world, muster_order_id order, muster_unit_id id,
                      muster_slot_info *slot) {
    muster_unit_info unit;
    return muster_unit_read(world, id, &unit) == MUSTER_OK && unit.order.serial == order.serial &&
           muster_slot_evidence(world, id, slot) == MUSTER_OK;
}

static bool note_state(formation_log *log, state_change change) {
    formation_record *record = &log->record;
    state_change *states =
        grow_array(record->states, &log->state_capacity, (size_t)record->state_count + 1, sizeof *states);
    if (!states) return false;
    record->states = states;
    states[record->state_count++] = change;
    return true;
}

static bool note_reassignment(formation_log *log, reassignment change) {
    formation_record *record = &log->record;
    reassignment *changes = grow_array(record->reassignments, &log->reassignment_capacity,
                                       (size_t)record->reassignment_count + 1, sizeof *changes);
    if (!changes) return false;
    record->reassignments = changes;
    changes[record->reassignment_count++] = change;
    return true;
}

// The evidence is only appended here. A refresh drops what it replaces.
static bool note_slot(formation_log *log, const muster_world *world, const muster_event *event) {
    formation_record *record = &log->record;
    slot_evidence *slots =
        grow_array(record->slots, &log->slot_capacity, (size_t)record->slot_count + 1, sizeof *slots);
    if (!slots) return false;
    record->slots = slots;
    slot_evidence evidence = {.unit = event->unit};
    if (!read_slot(world, event->order, event->unit, &evidence.slot)) evidence.slot = (muster_slot_info){0};
    slots[record->slot_count++] = evidence;
    if (event->kind != MUSTER_EVENT_SLOT) return true; // it was refused, and so given nothing
    reassignment change = {muster_tick(world), event->revision, event->cause, event->unit, ""};
    memcpy(change.slot, evidence.slot.name, sizeof change.slot);
    return note_reassignment(log, change);
}

bool formation_log_note(formation_log *log, const muster_world *world, const muster_event *event) {
    log->is_stale = true;
    if (event->kind != MUSTER_EVENT_FORMATION) return note_slot(log, world, event);
    return note_state(log, (state_change){muster_tick(world), event->formation_state});
}

// A lost slot has no name, and so comes first among a unit's entries.
static int by_unit_then_name(const void *left, const void *right) {
    const slot_evidence *a = left, *b = right;
    if (a->unit.serial != b->unit.serial) return a->unit.serial < b->unit.serial ? -1 : 1;
    return strcmp(a->slot.name, b->slot.name);
}

// A member that is gone in a new revision has left, and no event says so. One that is gone without a
// revision keeps its last evidence: the formation has ended.
static bool read_evidence(formation_log *log, const muster_world *world, muster_order_id order,
                          bool is_revised) {
    formation_record *record = &log->record;
    qsort(record->slots, record->slot_count, sizeof *record->slots, by_unit_then_name);
    uint32_t kept = 0, previous = 0;
    bool noted = true;
    for (uint32_t i = 0; i < record->slot_count; i++) {
        slot_evidence evidence = record->slots[i];
        if (evidence.unit.serial == previous) continue;
        previous = evidence.unit.serial;
        muster_slot_info now;
        if (read_slot(world, order, evidence.unit, &now)) {
            record->slots[kept++] = (slot_evidence){evidence.unit, now};
        } else if (evidence.slot.name[0] && is_revised) {
            noted &= note_reassignment(log, (reassignment){muster_tick(world), record->last.revision,
                                                           record->last.cause, evidence.unit, ""});
        } else if (evidence.slot.name[0]) {
            record->slots[kept++] = evidence;
        }
    }
    record->slot_count = kept;
    return noted;
}

static void note_who_is_through(formation_record *record, const muster_world *world, muster_order_id order) {
    for (uint32_t i = 0; i < record->slot_count; i++) {
        muster_slot_info now;
        if (read_slot(world, order, record->slots[i].unit, &now))
            record->slots[i].slot.is_through = now.is_through;
    }
}

bool formation_log_refresh(formation_log *log, const muster_world *world, muster_order_id order) {
    formation_record *record = &log->record;
    uint32_t revision = record->last.revision, cleared = record->last.cleared;
    muster_formation_info now;
    if (muster_formation_read(world, order, &now) == MUSTER_OK) record->last = now;
    bool is_revised = record->last.revision != revision, is_stale = log->is_stale || is_revised;
    log->is_stale = false;
    if (!is_stale && record->last.cleared != cleared) note_who_is_through(record, world, order);
    return !is_stale || record->slot_count == 0 || read_evidence(log, world, order, is_revised);
}

bool formation_log_copy(formation_log *copy, const formation_log *log) {
    const formation_record *record = &log->record;
    *copy = (formation_log){*record, record->state_count, record->reassignment_count, record->slot_count,
                            log->is_stale};
    copy->record.states = copy_array(record->states, record->state_count, sizeof *record->states);
    copy->record.reassignments =
        copy_array(record->reassignments, record->reassignment_count, sizeof *record->reassignments);
    copy->record.slots = copy_array(record->slots, record->slot_count, sizeof *record->slots);
    return copy->record.states && copy->record.reassignments && copy->record.slots;
}

size_t formation_log_size(const formation_log *log) {
    const formation_record *record = &log->record;
    return sizeof *log + record->state_count * sizeof *record->states +
           record->reassignment_count * sizeof *record->reassignments +
           record->slot_count * sizeof *record->slots;
}

void formation_log_free(formation_log *log) {
    free(log->record.states);
    free(log->record.reassignments);
    free(log->record.slots);
    *log = (formation_log){0};
}
