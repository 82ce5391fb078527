// The plan under way: one order's requests, worked through in stages that can stop at any step and go on in
// a later tick. It touches no unit until it commits.
#ifndef SIM_ORDERS_PLAN_H
#define SIM_ORDERS_PLAN_H

#include "muster_inspect.h"
#include "sim/orders/orders.h"
#include "sim/route/flood.h"

typedef enum Stage {
    STAGE_NONE,
    STAGE_AIM,   // for each party: where does it go?
    STAGE_SIDE,  //                 from which side does it come?
    STAGE_PLACE, //                 find its places
    STAGE_MATCH,
    STAGE_SEARCH, // for each party: start its one search
    STAGE_ROUTE,  //                 draw each member's route
    STAGE_PAIR,   //                 sort out who takes which place
    STAGE_TAIL,   //                 lead on to the places that are out of sight
    STAGE_COMMIT,
} Stage;

typedef enum Clumping { CLUMPING_NONE, CLUMPING_LABELLED, CLUMPING_DONE } Clumping;

typedef enum Verdict {
    VERDICT_PLACED,
    VERDICT_NO_PLACE,
    VERDICT_UNREACHABLE,
    VERDICT_WORLD_CHANGED,
    VERDICT_TOO_FAR
} Verdict;

// Where candidates for places come from. A flood takes over when another runs dry.
typedef enum Source { SOURCE_FLOOD, SOURCE_RING, SOURCE_LINE, SOURCE_SHIFT } Source;

STATE_BEGIN
typedef struct Member {
    uint32_t unit, revision, displacements;
    uint16_t verdict, path_blocked;
    uint32_t clump; // in corridor mode, the first member of its own
    Leg leg;
} Member;

// The members that have one size and one set of costs, stand in one region, and are all ghosts or none, and
// so can share a search.
typedef struct Party {
    uint32_t first, count; // in Plan.members; the placed ones come first
    uint32_t placed;
    uint32_t first_place, place_count;
    uint32_t size_class, profile, region;
    Spot centre; // its polygon is NONE if the party goes nowhere
    uint16_t is_short;
    uint8_t is_ghost;
    uint8_t is_paired; // each member has kept its own spot
    Vec near;          // from the middle of its rings toward it; zero if it comes from no one side
    Vec middle;        // of where its members stand,
    float scatter;     // and about how far they are from that
    float speed;       // their mean
    Vec approach;      // it comes straight from here: its last corner, or where it stands
    float edge;        // how far others fill the ground from its centre toward that; 0 if they are few
    Vec lane; // from its centre toward others who will come later, as long as half their width; or zero
} Party;

// Weighs the sides of a wall or a ring, one after another.
typedef struct SideState {
    Vec from, approach;
    Spot best;
    float cost;
    uint32_t next;
    float walk; // to the best
} SideState;

// Goes round one ring after another, on both flanks at once.
typedef struct RingWalk {
    Vec near;        // from the middle toward the side that the party comes from
    Vec core;        // the ground nearest the middle
    Vec first;       // the first good ground on the last ring that had any
    Vec last[2];     // by flank: the good ground before the next candidate
    float turned[2]; // degrees from `near`
    uint32_t ring, flank;
    uint32_t has_gaps;
    uint32_t lap; // the second takes in the parts of the ring that walls cut off from the party
    Vec outside;
    uint32_t fruitful_ring; // one more than the last that had good ground

} RingWalk;

typedef struct PlanState {
    uint32_t stage, party, cursor;
    uint32_t polygon; // of the member at the cursor, or of the last one
    uint32_t order_serial, need;
    uint32_t map_revision, claim_revision;
    uint32_t searches;
    Vec from; // the front of the party that is being routed
    PushPriority push;
    uint32_t layer;         // of its members. Only a formation's places are planned for several at once
    uint32_t leaves_layers; // members of others have asked too, and come next
    float tolerance;        // the greatest of its members', for which the places are spaced
    uint32_t source, clumping;
    uint32_t weighed;                         // candidates so far
    uint32_t misses;                          // candidates in a row that would not do
    uint8_t may_skip, has_skipped, unused[2]; // the ground that others have
    SideState side;
    RingWalk ring;
    uint32_t tries; // at the line's station under the cursor
} PlanState;
STATE_END

typedef struct Plan {
    PlanState now;
    ARRAY(Member) members;
    ARRAY(Party) parties;
    Points places;
    Points stations;                  // on a line: where each member is wanted, and the way to the next rank
    DiscGrid taken;                   // the same places, to keep them apart
    ARRAY(Span) spans;                // of members still to be paired
    ARRAY(muster_candidate) evidence; // a ring, over all plans
    uint32_t oldest_evidence;
    Flood flood;
    Search search;
    Keys keys;     // scratch
    Indices roots; // scratch
} Plan;

// What a stage works with.
typedef struct Work {
    Plan *plan;
    Orders *orders;
    AwakeBodies *awake;

    uint32_t order; // the row
    int64_t budget;
    Payer payer; // of the search under way
    Toll toll;
} Work;

static inline Party *work_party(const Work *work) {
    return &work->plan->parties.at[work->plan->now.party];
}

static inline const Order *work_order(const Work *work) {
    return &work->orders->list.at[work->order];
}

static inline float work_radius(const Work *work, const Party *party) {
    return work->orders->nav->state.radii[party->size_class];
}

// For the party in hand.
static inline const Walls *work_walls(const Work *work) {
    return nav_walls(work->orders->nav, work_party(work)->size_class);
}

#define PITCH_ROUNDING 0.03f // keeps neighbours a whole pitch apart in floats

static inline float work_place_gap(const Work *work) {
    return settings_place_gap(work->orders->settings, work->plan->now.tolerance);
}

// Who the party in hand is to the bodies on its way.
static inline PushPriority work_push(const Work *work) {
    PushPriority push = work->plan->now.push;
    if (work_party(work)->is_ghost) push.layers = layer_range(NO_LAYER);
    return push;
}

static inline float work_pitch(const Work *work, const Party *party) {
    return 2 * work_radius(work, party) + work_place_gap(work) + PITCH_ROUNDING;
}

// If each of many small orders tried every spot that the earlier ones have, the work would be quadratic. So
// after this many misses, a party skips to the edge of those others.
static inline uint32_t work_most_misses(const Work *work) {
    enum { PATIENT_MISSES = 192, MISSES_PER_MEMBER = 64 };
    return PATIENT_MISSES + MISSES_PER_MEMBER * work_party(work)->count;
}

// Whether the unit still wants what it asked of this order.
bool plan_is_wanted(const Orders *orders, uint32_t order, Need need, uint32_t unit, uint32_t revision);

// Takes the order's requests of one kind. Leaves the stage at STAGE_NONE if none is wanted any more.
void plan_gather(Work *work);

// Reorders a run of members by the sorted Plan.keys, whose indices count from its first.
bool plan_reorder(Plan *plan, Memory *memory, Member *members);
void plan_permute(Plan *plan, Member *members); // likewise, by keys that are sorted already

// Whether a place clears the bodies at rest, and the claims too if asked.
bool plan_place_is_free(const Work *work, Vec place, float radius, bool check_claims);

// Sets where the party goes, and whether that is short of the click.
void plan_aim_at_click(const Work *work, Party *party);

// Each does some work on its stage, and moves to the next stage when it is done.
void plan_aim(Work *work);
void plan_side(Work *work);
void plan_place(Work *work);
void plan_match(Work *work);
void plan_search(Work *work);
void plan_route(Work *work);
void plan_pair(Work *work);
void plan_tail(Work *work);

// Keeps a candidate, and what became of it, for whoever asks why.
void plan_note(Work *work, Vec at, muster_finding finding);

// Starts on the party's places, once its centre and source are settled.
void plan_begin_places(Work *work, Source source);

// The polygon of a point that a body of the party can stand on and walk to from its centre, or NONE.
uint32_t plan_ground_at(Work *work, Vec at);

// Whether a unit keeps its spot and its claim, and is not about to get new ones from this plan.
bool plan_is_outsider(const Work *work, uint32_t unit);

void side_begin(Work *work);

// Gathering round a click.
bool gathering_has_side(const Work *work); // whether the party's `approach` matters
Spot gathering_origin(const Work *work);
void gathering_find_edge(Work *work);
void gathering_offer_own_spots(Work *work); // for a few that stand at that edge already
float gathering_price(Work *work,
                      Vec at); // how much farther a place counts, if the way there leads through others
void gathering_end_routes(Work *work); // at the edge of those others

// A free spot at the edge of the others, in sight of the centre. Its polygon is NONE if there is none.
Spot gathering_find_rim(Work *work, float taken_to);

// Rings.
void ring_begin(Work *work, Spot entry); // where the party comes to it; its polygon may be NONE
FloodResult ring_next(Work *work, Vec *at);
void ring_note(Work *work, bool taken);
bool ring_forbids(const Work *work, Vec at); // for any source

// Where a place would be if the far half of each ring were bent straight, into two lanes.
Vec ring_unrolled(const Work *work, Vec place);

// Clumps.
bool plan_sorts_clumps(Work *work);         // true if it had such work to do before any search
bool clump_shares_search(const Work *work); // with the clump before it

// Lines.
bool line_begin(Work *work);
FloodResult line_next(Work *work, Vec *at);
void line_note(Work *work, bool taken);

// A unit claims only the last place that it has, so a new place for an earlier order leaves that claim alone.
bool plan_has_later_place(const Work *work, uint32_t unit);

#endif
