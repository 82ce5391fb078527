// Writing the JSON report of a run. It is streamed, since a run may have millions of orders.
#include "files/report.h"

#include "files/utf8.h"

#include <inttypes.h>
#include <string.h>

// A stream remembers a failure, and output_finish reports it.
PRINTF_LIKE(2, 3) static void put(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vfprintf(stream, format, values);
    va_end(values);
}

// A name may come from a file name, which need not be UTF-8.
static void put_string(FILE *stream, const char *text) {
    put(stream, "\"");
    for (size_t left = strlen(text); left > 0;) {
        size_t length = utf8_sequence_length(text, left);
        if (length == 0)
            put(stream, "\\ufffd");
        else if (*text == '"' || *text == '\\')
            put(stream, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            put(stream, "\\u%04x", (unsigned)*text);
        else
            put(stream, "%.*s", (int)length, text);
        text += length ? length : 1;
        left -= length ? length : 1;
    }
    put(stream, "\"");
}

static void put_units(FILE *stream, const muster_world *world) {
    put(stream, "  \"units\": {\"total\": %u", muster_unit_count(world));
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        put(stream, ", \"%s\": %u", muster_state_name(state), muster_state_count(world, state));
    }
    put(stream, "},\n");
}

static void put_states(FILE *stream, const formation_record *record) {
    put(stream, ",\n     \"states\": [");
    for (uint32_t i = 0; i < record->state_count; i++) {
        put(stream, "%s{\"tick\": %u, \"state\": \"%s\"}", i ? ", " : "", record->states[i].tick,
            muster_formation_state_name(record->states[i].state));
    }
    put(stream, "]");
}

// Units are numbered from 0, as in the trace.
static void put_reassignments(FILE *stream, const formation_record *record) {
    put(stream, ",\n     \"reassignments\": [");
    for (uint32_t i = 0; i < record->reassignment_count; i++) {
        const reassignment *change = &record->reassignments[i];
        put(stream, "%s\n       {\"tick\": %u, \"revision\": %u, \"cause\": \"%s\", \"unit\": %u, \"slot\": ",
            i ? "," : "", change->tick, change->revision, muster_cause_name(change->cause),
            change->unit.serial - 1);
        if (change->slot[0])
            put_string(stream, change->slot);
        else
            put(stream, "null");
        put(stream, "}");
    }
    put(stream, "]");
}

static void put_point(FILE *stream, const char *key, muster_vec point) {
    put(stream, ", \"%s\": [%.3f, %.3f]", key, point.x, point.y);
}

static void put_slots(FILE *stream, const formation_record *record) {
    put(stream, ",\n     \"slots\": [");
    for (uint32_t i = 0; i < record->slot_count; i++) {
        const muster_slot_info *slot = &record->slots[i].slot;
        put(stream, "%s\n       {\"unit\": %u, \"slot\": ", i ? "," : "", record->slots[i].unit.serial - 1);
        put_string(stream, slot->name);
        put_point(stream, "offset", slot->offset);
        put_point(stream, "wanted", slot->wanted);
        put_point(stream, "place", slot->place);
        put(stream, ", \"moved\": %.3f, \"required\": %s}", slot->moved, slot->required ? "true" : "false");
    }
    put(stream, "]");
}

static void put_formation(FILE *stream, const reported_order *order) {
    const formation_record *record = &order->formation;
    put(stream, ",\n     \"layout\": ");
    put_string(stream, order->layout);
    put(stream, ", \"revision\": %u, \"route_changes\": %u", record->last.revision,
        record->last.route_changes);
    put_states(stream, record);
    put_reassignments(stream, record);
    put_slots(stream, record);
}

static void put_order(FILE *stream, const reported_order *reported) {
    const muster_order_info *order = &reported->info;
    put(stream, "{\"id\": %u, \"tick\": %u, \"do\": \"%s\", \"to\": [%.9g, %.9g], \"mode\": \"%s\", ",
        order->id.serial, order->tick, muster_verb_name(order->verb), order->to.x, order->to.y,
        muster_mode_name(order->mode));
    put(stream,
        "\"members\": %u, \"allocation\": \"%s\", \"assigned\": %u, \"short\": %s, \"result\": \"%s\", ",
        order->members, muster_allocation_name(order->allocation), order->assigned,
        order->is_short ? "true" : "false", muster_result_name(order->result));
    put(stream, "\"searches\": %u, \"retries\": %u, \"target_writes\": %" PRIu64 ", ", order->searches,
        order->retries, order->target_writes);
    put(stream, "\"member_ticks\": %" PRIu64 ", \"queued_ticks\": %" PRIu64, order->member_ticks,
        order->queued_ticks);
    if (order->mode == MUSTER_MODE_FORMATION) put_formation(stream, reported);
    put(stream, "}");
}

static void put_orders(FILE *stream, const run_report *report) {
    put(stream, "  \"orders\": [");
    for (uint32_t i = 0; i < report->order_count; i++) {
        put(stream, "%s\n    ", i ? "," : "");
        reported_order order = report->read_order(report->source, i);
        put_order(stream, &order);
    }
    put(stream, "%s],\n", report->order_count ? "\n  " : "");
}

static void put_expect(FILE *stream, const problem_list *unmet) {
    put(stream, "  \"expect\": {\"met\": %s, \"failures\": [", unmet->count ? "false" : "true");
    for (uint32_t i = 0; i < unmet->count; i++) {
        put(stream, "%s", i ? ", " : "");
        put_string(stream, unmet->items[i].text);
    }
    put(stream, "]},\n");
}

bool report_write(output_file *output, const run_report *report, problem *error) {
    FILE *stream = output->stream;
    uint32_t ticks = muster_tick(report->world);
    put(stream, "{\n  \"version\": 1,\n  \"name\": ");
    put_string(stream, report->name);
    put(stream, ",\n  \"ticks\": %u,\n", ticks);
    if (report->rest_tick <= ticks)
        put(stream, "  \"rest_tick\": %u,\n", report->rest_tick);
    else
        put(stream, "  \"rest_tick\": null,\n");
    put(stream, "  \"hash\": \"%016" PRIx64 "\",\n", muster_hash(report->world));
    put_units(stream, report->world);
    put_orders(stream, report);
    if (report->unmet) put_expect(stream, report->unmet);
    put(stream, "  \"timing\": {\"step_ms\": {\"mean\": %.6f, \"p99\": %.6f, \"max\": %.6f}}\n}\n",
        report->step_ms.mean, report->step_ms.p99, report->step_ms.max);
    return output_finish(output, error);
}
