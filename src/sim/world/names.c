// The names of states and results, and reasons in plain words.
#include "sim/units/units.h"

#define NAME_IN(table, value) ((unsigned)(value) < COUNT_OF(table) ? (table)[value] : NULL)

static const char *const STATES[MUSTER_STATE_COUNT] = {"idle",    "holding",  "planning", "moving",
                                                       "queued",  "yielding", "jumping",  "arrived",
                                                       "waiting", "blocked",  "stalled"};
static const char *const ALLOCATIONS[MUSTER_ALLOCATION_COUNT] = {"none", "partial", "full"};
static const char *const RESULTS[MUSTER_RESULT_COUNT] = {
    "active", "arrived", "incomplete", "cancelled", "timeout", "commander_lost", "target_lost"};
static const char *const FORMATION_STATES[MUSTER_FORMATION_STATE_COUNT] = {
    "validating", "forming", "moving_formed", "released", "reforming", "arrived", "failed"};
static const char *const CAUSES[MUSTER_CAUSE_COUNT] = {"order", "layout", "member_joined", "member_lost",
                                                       "invalid_slot"};
static const char *const STATUSES[MUSTER_STATUS_COUNT] = {"ok",      "invalid",   "stale_id",  "limit",
                                                          "no_room", "no_memory", "cancelled", "no_navmesh"};
static const char *const EVENTS[MUSTER_EVENT_KIND_COUNT] = {
    "state",           "order_closed", "formation", "slot",    "journey_ended",
    "journey_resumed", "took_off",     "landed",    "contact", "contact_lost"};
static const char *const ENDINGS[MUSTER_ENDING_COUNT] = {"arrived", "failed", "cancelled"};
static const char *const FAILURES[MUSTER_FAILURE_COUNT] = {"none", "unreachable", "too_far",   "stuck",
                                                           "gone", "no_place",    "bad_report"};

static const char *const REASONS[MUSTER_REASON_COUNT] = {
    [MUSTER_REASON_SPAWNED] = "has had no order yet",
    [MUSTER_REASON_ORDERED] = "was told to",
    [MUSTER_REASON_ROUTE_ACCEPTED] = "has a destination and a route",
    [MUSTER_REASON_SETTLED] = "settled on its destination",
    [MUSTER_REASON_NO_PLACE] = "there is no place left for it",
    [MUSTER_REASON_WORLD_CHANGED] = "world changed",
    [MUSTER_REASON_UNREACHABLE] = "no route leads to the click",
    [MUSTER_REASON_FROZEN] = "is frozen",
    [MUSTER_REASON_DISPLACED] = "was thrown off its spot",
    [MUSTER_REASON_MAKING_WAY] = "is making way",
    [MUSTER_REASON_TRADED] = "traded places with another",
    [MUSTER_REASON_RESUMED] = "its way is free again",
    [MUSTER_REASON_PLACE_TAKEN] = "others crowd the one spot that they share",
    [MUSTER_REASON_WAY_HELD] = "a unit that will not move plugs the way",
    [MUSTER_REASON_JAMMED] = "cannot get on",
    [MUSTER_REASON_BEHIND_STALLED] = "is behind a unit that cannot get on",
    [MUSTER_REASON_BEHIND_OTHERS] = "waits for those ahead",
    [MUSTER_REASON_CROSSING] = "waits for a stream that crosses its way",
    [MUSTER_REASON_FORMATION] = "waits for its formation",
    [MUSTER_REASON_PATROL] = "waits for the rest of its patrol",
    [MUSTER_REASON_FOLLOWING] = "waits for the unit that it follows",
    [MUSTER_REASON_TARGET_LOST] = "the unit that it followed is gone",
    [MUSTER_REASON_TOO_FAR] = "its route is longer than the order allows",
    [MUSTER_REASON_BAD_REPORT] = "its host put it where no body can be",
    [MUSTER_REASON_LINK] = "crosses a link",
    [MUSTER_REASON_NO_SLOT] = "the layout has no slot for it",
    [MUSTER_REASON_SLOT_UNREACHABLE] = "a required member's slot has no ground in its reach",
    [MUSTER_REASON_FORMATION_FAILED] = "its formation failed",
    [MUSTER_REASON_GATE_QUEUE] = "waits its turn at a gate",
    [MUSTER_REASON_GATE_OTHER_SIDE] = "the gate is serving the other side",
    [MUSTER_REASON_IN_REACH] = "is within reach of its target",
    [MUSTER_REASON_NO_ROOM_AT_TARGET] = "others take up all the room at its target",
    [MUSTER_REASON_TARGET_LEFT] = "its target is out of reach again",
    [MUSTER_REASON_PAUSE] = "pauses at a stop of its round",
};

const char *muster_state_name(muster_state state) {
    return NAME_IN(STATES, state);
}
const char *muster_allocation_name(muster_allocation allocation) {
    return NAME_IN(ALLOCATIONS, allocation);
}
const char *muster_result_name(muster_result result) {
    return NAME_IN(RESULTS, result);
}
const char *muster_formation_state_name(muster_formation_state state) {
    return NAME_IN(FORMATION_STATES, state);
}
const char *muster_cause_name(muster_cause cause) {
    return NAME_IN(CAUSES, cause);
}
const char *muster_trigger_name(muster_trigger trigger) {
    static const char *const TRIGGERS[] = {"none", "zone", "clearance", "link", "disorder"};
    return NAME_IN(TRIGGERS, trigger);
}
const char *muster_status_name(muster_status status) {
    return NAME_IN(STATUSES, status);
}
const char *muster_event_name(muster_event_kind kind) {
    return NAME_IN(EVENTS, kind);
}
const char *muster_ending_name(muster_ending ending) {
    return NAME_IN(ENDINGS, ending);
}
const char *muster_failure_name(muster_failure failure) {
    return NAME_IN(FAILURES, failure);
}
const char *muster_reason_text(muster_reason reason) {
    return NAME_IN(REASONS, reason);
}
bool muster_state_is_active(muster_state state) {
    return state_is_active((int)state);
}
