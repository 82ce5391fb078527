// Writing the JSON report of a run. It is streamed, since a run may have millions of orders.
#include "files/output/report.h"

#include "files/json/json_writer.h"
#include "files/scenario/host_verbs.h"

enum { REPORT_VERSION = 1, LENGTH_DECIMALS = 3, TIME_DECIMALS = 6 };

static void put_units(json_writer *out, const muster_world *world) {
    json_begin(out, "units", JSON_SHORT_OBJECT);
    json_put_whole(out, "total", muster_unit_count(world));
    for (int state = 0; state < MUSTER_STATE_COUNT; state++)
        json_put_whole(out, muster_state_name(state), muster_state_count(world, state));
    json_end(out);
}

static void put_teams(json_writer *out, const battle *fight) {
    uint32_t count;
    const team_tally *teams = battle_teams(fight, &count);
    json_begin(out, "teams", JSON_LIST);
    for (uint32_t i = 0; i < count; i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_whole(out, "team", teams[i].team);
        json_put_whole(out, "alive", teams[i].alive);
        json_put_whole(out, "lost", teams[i].lost);
        json_end(out);
    }
    json_end(out);
}

static void put_match(json_writer *out, const match *contest) {
    const match_verdict *verdict = &contest->verdict;
    json_begin(out, "match", JSON_SHORT_OBJECT);
    json_put_text(out, "kind", contest->kind->name);
    json_put_switch(out, "over", verdict->is_over);
    if (verdict->is_over) {
        json_put_switch(out, "draw", verdict->is_draw);
        if (!verdict->is_draw) json_put_whole(out, "winner", verdict->winner);
        json_put_text(out, "cause", verdict->cause);
        json_put_whole(out, "tick", verdict->tick);
        json_put_whole(out, "score", verdict->score);
    }
    json_end(out);
}

static void put_state(json_writer *out, const state_change *change) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_whole(out, "tick", change->tick);
    json_put_text(out, "state", muster_formation_state_name(change->state));
    json_end(out);
}

// Units are numbered from 0, as in the trace.
static void put_reassignment(json_writer *out, const reassignment *change) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_whole(out, "tick", change->tick);
    json_put_whole(out, "revision", change->revision);
    json_put_text(out, "cause", muster_cause_name(change->cause));
    json_put_whole(out, "unit", change->unit.serial - 1);
    json_put_text(out, "slot", change->slot[0] ? change->slot : NULL);
    json_end(out);
}

static void put_rounded_point(json_writer *out, const char *key, muster_vec point) {
    json_begin(out, key, JSON_SHORT_LIST);
    json_put_rounded(out, NULL, point.x, LENGTH_DECIMALS);
    json_put_rounded(out, NULL, point.y, LENGTH_DECIMALS);
    json_end(out);
}

static void put_evidence(json_writer *out, const slot_evidence *evidence) {
    const muster_slot_info *slot = &evidence->slot;
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_whole(out, "unit", evidence->unit.serial - 1);
    json_put_text(out, "slot", slot->name);
    put_rounded_point(out, "offset", slot->offset);
    put_rounded_point(out, "wanted", slot->wanted);
    if (slot->placeless) {
        json_put_text(out, "place", NULL);
        json_put_text(out, "moved", NULL);
    } else {
        put_rounded_point(out, "place", slot->place);
        json_put_rounded(out, "moved", slot->moved, LENGTH_DECIMALS);
    }
    json_put_switch(out, "required", slot->required);
    json_end(out);
}

static void put_release(json_writer *out, const formation_record *record) {
    json_put_text(out, "trigger", muster_trigger_name(record->last.trigger));
    json_begin(out, "through", JSON_SHORT_LIST);
    for (const slot_evidence *evidence = record->slots; evidence < record->slots + record->slot_count;
         evidence++)
        if (evidence->slot.is_through) json_put_whole(out, NULL, evidence->unit.serial - 1);
    json_end(out);
}

static void put_formation(json_writer *out, const reported_order *order) {
    const formation_record *record = &order->formation;
    json_put_text(out, "layout", order->layout);
    json_put_whole(out, "revision", record->last.revision);
    json_put_whole(out, "route_changes", record->last.route_changes);
    if (record->slot_count) put_rounded_point(out, "end", record->last.end);
    json_put_whole(out, "scattered", record->last.scattered);
    if (record->last.trigger != MUSTER_TRIGGER_NONE) put_release(out, record);
    json_begin(out, "states", JSON_LIST);
    for (uint32_t i = 0; i < record->state_count; i++) put_state(out, &record->states[i]);
    json_end(out);
    json_begin(out, "reassignments", JSON_LIST);
    for (uint32_t i = 0; i < record->reassignment_count; i++)
        put_reassignment(out, &record->reassignments[i]);
    json_end(out);
    json_begin(out, "slots", JSON_LIST);
    for (uint32_t i = 0; i < record->slot_count; i++) put_evidence(out, &record->slots[i]);
    json_end(out);
}

static void put_endings(json_writer *out, const ending_counts *endings) {
    json_begin(out, "endings", JSON_SHORT_OBJECT);
    for (int kind = 0; kind < ENDING_KIND_COUNT; kind++)
        if (endings->of_kind[kind]) json_put_whole(out, ending_kind_name(kind), endings->of_kind[kind]);
    json_end(out);
}

static void put_order(json_writer *out, const reported_order *reported) {
    const muster_order_info *order = &reported->info;
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_whole(out, "id", order->id.serial);
    json_put_whole(out, "tick", order->tick);
    json_put_text(out, "do", script_verb_name(order->verb, reported->purpose));
    json_put_point(out, "to", order->to);
    json_put_text(out, "mode", muster_mode_name(order->mode));
    json_put_whole(out, "members", order->members);
    json_put_text(out, "allocation", muster_allocation_name(order->allocation));
    json_put_whole(out, "assigned", order->assigned);
    json_put_switch(out, "short", order->is_short);
    json_put_text(out, "result", muster_result_name(order->result));
    json_put_whole(out, "searches", order->searches);
    json_put_whole(out, "retries", order->retries);
    json_put_whole(out, "target_writes", order->target_writes);
    json_put_whole(out, "member_ticks", order->member_ticks);
    json_put_whole(out, "queued_ticks", order->queued_ticks);
    put_endings(out, &reported->endings);
    if (order->range > 0) json_put_float(out, "range", order->range);
    if (order->verb == MUSTER_DO_APPROACH || order->verb == MUSTER_DO_SHUTTLE)
        json_put_float(out, "reach", reported->reach);
    if (reported->within > 0) json_put_float(out, "within", reported->within);
    if (order->matched_speed > 0) json_put_float(out, "matched_speed", order->matched_speed);
    if (order->target.serial)
        json_put_whole(out, "target", order->target.serial - 1);
    else if (order->verb == MUSTER_DO_FOLLOW)
        json_put_text(out, "target", NULL);
    if (order->mode == MUSTER_MODE_FORMATION) put_formation(out, reported);
    json_end(out);
}

static void put_orders(json_writer *out, const run_report *report) {
    json_begin(out, "orders", JSON_LIST);
    for (uint32_t i = 0; i < report->order_count; i++) {
        reported_order order = report->read_order(report->source, i);
        put_order(out, &order);
    }
    json_end(out);
}

static void put_expect(json_writer *out, const problem_list *unmet) {
    json_begin(out, "expect", JSON_SHORT_OBJECT);
    json_put_switch(out, "met", unmet->count == 0);
    json_begin(out, "failures", JSON_LIST);
    for (uint32_t i = 0; i < unmet->count; i++) json_put_text(out, NULL, unmet->items[i].text);
    json_end(out);
    json_end(out);
}

static void put_goals(json_writer *out, const reported_goals *goals) {
    json_begin(out, "goals", JSON_SHORT_OBJECT);
    json_put_text(out, "outcome", goals->outcome);
    json_put_whole(out, "stars", goals->stars);
    json_put_whole(out, "steps_met", goals->steps_met);
    json_put_whole(out, "orders", goals->orders);
    json_put_whole(out, "tick", goals->tick);
    json_put_whole(out, "losses", goals->losses);
    json_end(out);
}

static void put_timing(json_writer *out, step_times times) {
    json_begin(out, "timing", JSON_SHORT_OBJECT);
    json_begin(out, "step_ms", JSON_SHORT_OBJECT);
    json_put_rounded(out, "mean", times.mean, TIME_DECIMALS);
    json_put_rounded(out, "p99", times.p99, TIME_DECIMALS);
    json_put_rounded(out, "max", times.max, TIME_DECIMALS);
    json_end(out);
    json_end(out);
}

// Times differ from run to run, so they all stand under `timing`.
static void put_score(json_writer *out, const score *result) {
    json_begin(out, "score", JSON_SHORT_OBJECT);
    score_put(out, result, SCORE_TICK_MS);
    json_end(out);
}

static void put_ending(json_writer *out, const run_report *report) {
    uint32_t ticks = muster_tick(report->world);
    json_put_whole(out, "ticks", ticks);
    if (report->rest_tick <= ticks)
        json_put_whole(out, "rest_tick", report->rest_tick);
    else
        json_put_text(out, "rest_tick", NULL);
    json_put_hash(out, "hash", report->hash);
}

bool report_write(output_file *output, const run_report *report, problem *error) {
    json_writer out = {.stream = output->stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", REPORT_VERSION);
    json_put_text(&out, "name", report->name);
    put_ending(&out, report);
    put_units(&out, report->world);
    put_teams(&out, report->fight);
    if (report->contest) put_match(&out, report->contest);
    put_score(&out, &report->result);
    put_orders(&out, report);
    if (report->goals.outcome) put_goals(&out, &report->goals);
    if (report->unmet) put_expect(&out, report->unmet);
    put_timing(&out, report->step_ms);
    json_end(&out);
    return output_finish(output, error);
}
