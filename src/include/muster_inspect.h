// Read-only views of a world's internals, for overlays and tests. Unlike muster.h, this header may change.
// Pointers stay valid until the next command, step or restore.
#ifndef MUSTER_INSPECT_H
#define MUSTER_INSPECT_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

// Every unit, as arrays of `count` rows in no particular order. A row whose id is null is empty.
typedef struct muster_bodies {
    uint32_t count;
    const muster_unit_id *id;
    const muster_vec *position;
    const muster_vec *velocity; // the last tick began at position - velocity / MUSTER_TICKS_PER_SECOND
    const muster_vec *wanted;   // the velocity that it would have had with nobody in its way
    const muster_vec *heading;  // a unit vector
    const muster_vec *goal;     // only where has_goal is set; for a formation member, where its slot is now
    const uint8_t *has_goal;
    const float *radius;
    const uint8_t *state; // a muster_state
    const uint32_t *tag;
    const muster_type_id *type;
    const uint16_t *team;
    const uint8_t *layer;
    const uint8_t *is_ghostly; // it meets no bodies just now
} muster_bodies;

MUSTER_API muster_bodies muster_inspect_bodies(const muster_world *world);

// The link, as an index into muster_world_def.links, that a leg of a unit's route jumps along; or -1.
MUSTER_API int32_t muster_inspect_leg_link(const muster_world *world, muster_unit_id id, muster_vec from,
                                           muster_vec to);

// The clicks of the unit's present order and of those queued after it. Returns how many were written.
MUSTER_API uint32_t muster_inspect_waypoints(const muster_world *world, muster_unit_id id, muster_vec *points,
                                             uint32_t capacity);

// The line that an order's places are spread along. Returns how many points were written.
MUSTER_API uint32_t muster_inspect_line(const muster_world *world, muster_order_id order, muster_vec *points,
                                        uint32_t capacity);

// Whether a way leads from each of these units to the ground nearest a point.
MUSTER_API bool muster_inspect_can_reach(const muster_world *world, const muster_unit_id *units,
                                         uint32_t count, muster_vec to);

// Grows with every change of the walls. A restore takes it back.
MUSTER_API uint32_t muster_inspect_map_revision(const muster_world *world);

// Navmesh tiles that have been baked for the present size classes, first and again. It is no part of the
// state.
MUSTER_API uint32_t muster_inspect_tiles_baked(const muster_world *world);

// Visits the walls that are there now and touch the box. A rectangle comes as a polygon.
MUSTER_API muster_status muster_inspect_walls(const muster_world *world, muster_vec low, muster_vec high,
                                              void (*visit)(void *context, muster_wall_id wall,
                                                            const muster_shape *shape),
                                              void *context);

MUSTER_API uint32_t muster_inspect_wall_kind(const muster_world *world,
                                             muster_wall_id wall); // 0 if it is not there

// With MUSTER_EVERY_KIND, whether it passes all.
MUSTER_API bool muster_inspect_type_passes(const muster_world *world, muster_type_id type, uint32_t kind);

// Each radius that has been spawned is a size class, with a navmesh and gates of its own; or several, if its
// types pass different kinds of wall. These show a change of the walls once a step has followed it.
MUSTER_API int32_t muster_inspect_type_size(const muster_world *world,
                                            muster_type_id type); // -1 before its first spawn
MUSTER_API uint32_t muster_inspect_size_count(const muster_world *world);
MUSTER_API float muster_inspect_size_radius(const muster_world *world, uint32_t size_class);

typedef struct muster_polygon {
    muster_vec points[6]; // convex
    uint32_t point_count;
    uint32_t wall_edges; // bit i: nothing lies across the edge from point i to the next
    uint32_t region;     // polygons that are connected share one
    int32_t area;        // an index into muster_world_def.areas, or -1
} muster_polygon;

// Visits the polygons of every navmesh tile that touches the box.
MUSTER_API void muster_inspect_navmesh(const muster_world *world, uint32_t size_class, muster_vec low,
                                       muster_vec high,
                                       void (*visit)(void *context, const muster_polygon *polygon),
                                       void *context);

// The anchor's position and the rest of its route. Returns how many points were written.
MUSTER_API uint32_t muster_inspect_anchor_route(const muster_world *world, muster_order_id order,
                                                muster_vec *points, uint32_t capacity);

// In corridor mode: members that set off together, and share a base route and the positions along it.
typedef struct muster_clump {
    uint32_t number;
    muster_order_id order;
    uint32_t members; // when it set off
    float radius;     // of its largest body
    float pitch;      // between two positions
} muster_clump;

// The clumps that are on their way, and the points of one's base route. Both return how many were written.
MUSTER_API uint32_t muster_inspect_clumps(const muster_world *world, muster_clump *clumps, uint32_t capacity);
MUSTER_API uint32_t muster_inspect_base_route(const muster_world *world, uint32_t clump, muster_vec *points,
                                              uint32_t capacity);

// Visits the positions within the box that have been laid so far. `reserved_by` is null for a free one.
MUSTER_API void
muster_inspect_positions(const muster_world *world, uint32_t clump, muster_vec low, muster_vec high,
                         void (*visit)(void *context, muster_vec at, muster_unit_id reserved_by),
                         void *context);

// The position that a unit heads for. False if it is not in the ranks.
MUSTER_API bool muster_inspect_reservation(const muster_world *world, muster_unit_id id, uint32_t *clump,
                                           muster_vec *at);

typedef enum muster_sharing {
    MUSTER_SHARING_NONE,  // at most one side wants it
    MUSTER_SHARING_TURNS, // one side at a time
    MUSTER_SHARING_LANES, // both at once, side by side
} muster_sharing;

// A door, bridge or corridor. Side 0 is those who enter by mouth 0.
typedef struct muster_gate {
    uint32_t number;
    muster_vec mouths[2][2]; // the two ends of each; the same if the gate has no length
    muster_vec inward[2];    // into the gate, from each mouth
    float width, length;
    int32_t link; // the link that it stands for, or -1
    bool dead_end;
    bool at_crossing; // it meets two or more others
    muster_sharing sharing;
    int serving;        // the side that has it now, or -1 if nobody is bound for it
    uint32_t bound[2];  // units on their way to it or in it
    uint32_t queued[2]; // those of them that are `queued`
    float flow;         // units a second that have lately entered
} muster_gate;

// Visits the gates that matter to a size class, and whose mouth 0 or 1 touches the box.
MUSTER_API void muster_inspect_gates(const muster_world *world, uint32_t size_class, muster_vec low,
                                     muster_vec high, void (*visit)(void *context, const muster_gate *gate),
                                     void *context);

typedef struct muster_mind {
    muster_vec wanted;  // its velocity with nobody in its way,
    muster_vec desired; // after the rules of traffic,
    muster_vec intent;  // and after giving way
    muster_vec aim;
    float top_speed;          // here and now
    float stall_seconds;      // since it, or whoever it waits for, got on; it stalls at `patience`
    muster_unit_id waits_for; // in any state
    int32_t gate;             // the muster_gate.number that it is bound for, or -1
    uint32_t ahead;           // of it in that gate's queue
    bool awaits_route;
    bool plugged; // its route leads through a body that will not make way
} muster_mind;

MUSTER_API muster_status muster_inspect_mind(const muster_world *world, muster_unit_id id, muster_mind *mind);

// Its state and the reason, as in "queued: gate 2 is serving the other side, 14 ahead". Units are numbered
// from 0, as in files. `size` is above 0, and 160 is always enough.
MUSTER_API muster_status muster_inspect_explain(const muster_world *world, muster_unit_id id, char *text,
                                                size_t size);

typedef enum muster_finding {
    MUSTER_FINDING_KEPT,
    MUSTER_FINDING_NO_GROUND,
    MUSTER_FINDING_TOO_NEAR,
    MUSTER_FINDING_CLAIMED,
    MUSTER_FINDING_OCCUPIED,
    MUSTER_FINDING_PASSER_BY,
    MUSTER_FINDING_OFF_THE_RING,
    MUSTER_FINDING_WALLED_IN,
    MUSTER_FINDING_COUNT,
} muster_finding;

MUSTER_API const char *muster_inspect_finding_text(muster_finding finding);

// A spot that was weighed as a place.
typedef struct muster_candidate {
    muster_order_id order;
    muster_vec at;
    float radius;
    uint32_t finding; // a muster_finding
} muster_candidate;

// An order's candidates, in the order in which they were weighed. Only the first 1,024 of each plan are kept,
// and the last 4,096 of all. Writes up to `capacity`, and returns how many it wrote.
MUSTER_API uint32_t muster_inspect_candidates(const muster_world *world, muster_order_id order,
                                              muster_candidate *candidates, uint32_t capacity);

typedef struct muster_planner_info {
    uint32_t waiting;      // plans in the queue, the one under way included
    uint64_t searches;     // finished so far
    uint32_t work_spent;   // in the last tick, out of the `planning_budget` setting
    uint64_t refused;      // plans thrown away so far, because the world changed under them
    muster_order_id order; // whose plan is under way, or null
    const char *stage;     // what that plan is doing, in plain words; "" if there is none
    uint32_t members;      // of that plan
    uint32_t handouts;     // results that are still to be given to their units
} muster_planner_info;

MUSTER_API muster_planner_info muster_inspect_planner(const muster_world *world);

typedef enum muster_phase {
    MUSTER_PHASE_PLAN,  // repairs, following and the planning queue
    MUSTER_PHASE_STEER, // routes, formations and corridors
    MUSTER_PHASE_TRAFFIC,
    MUSTER_PHASE_GRID,
    MUSTER_PHASE_COAST, // the units that keep their velocity
    MUSTER_PHASE_MOVE,  // the others
    MUSTER_PHASE_SETTLE,
    MUSTER_PHASE_COUNT,
} muster_phase;

MUSTER_API const char *muster_inspect_phase_name(muster_phase phase);
MUSTER_API double muster_inspect_phase_seconds(const muster_world *world,
                                               muster_phase phase); // in the last step
MUSTER_API bool muster_inspect_uses_avx2(const muster_world *world);

// Of every navmesh as it is now. Two builds of Recast may bake different ones, and so give different runs.
MUSTER_API uint64_t muster_inspect_mesh_hash(const muster_world *world);

// Units that the last tick had to look at. The rest are asleep.
MUSTER_API uint32_t muster_inspect_awake_count(const muster_world *world);

// A route that has a width. A crowd that splits over several ways has one for each branch.
typedef struct muster_ribbon {
    uint32_t number;
    uint32_t crowd;                // the branches of one crowd share it
    uint32_t branch, branch_count; // from 0 on the crowd's left
    uint32_t walkers;
    muster_unit_id walker; // one of them
    float radius;          // of the bodies that it was fitted for
    float rear, front;     // how far its last and first walkers are from its end
} muster_ribbon;

// The ribbons that have walkers, and whose way ahead touches the box. Returns how many were written.
MUSTER_API uint32_t muster_inspect_ribbons(const muster_world *world, muster_vec low, muster_vec high,
                                           muster_ribbon *ribbons, uint32_t capacity);

// A cut across a ribbon.
typedef struct muster_section {
    muster_vec middle;
    muster_vec edges[2]; // left and right, of the ground that the crowd's bodies are expected to cover
    float to_go;         // along the middle line, to its end
} muster_section;

// Visits a ribbon's sections, from its start to its end.
MUSTER_API void muster_inspect_sections(const muster_world *world, uint32_t ribbon,
                                        void (*visit)(void *context, const muster_section *section),
                                        void *context);

typedef struct muster_lane {
    uint32_t ribbon;               // a muster_ribbon.number
    uint32_t branch, branch_count; // as there
    uint32_t members;              // that the ribbon was made for
    float share;                   // from 0 on the left to 1 on the right
    float width;                   // of the ground that the crowd takes beside this unit
    bool is_narrowed;              // the crowd would take more if there were room
    bool is_joining;               // it is still on its own way to the ribbon
    bool is_in_ranks;              // it walks a corridor's positions, and not its lane
} muster_lane;

// False if the unit is on no ribbon.
MUSTER_API bool muster_inspect_lane(const muster_world *world, muster_unit_id id, muster_lane *lane);

// Whether a route bends round a parked crowd, where no wall would be in the way of going straight.
MUSTER_API bool muster_inspect_skirts_parked(const muster_world *world, const muster_vec *points,
                                             uint32_t count, float radius);

// A square of the field in which a crowd is at rest. Routes pay to cross it.
typedef struct muster_parked_cell {
    muster_vec low, high;
    uint32_t open_sides; // bits 0 to 3: no such cell lies toward -y, +x, +y, -x
} muster_parked_cell;

// Visits those that touch the box, as they were last counted.
MUSTER_API void muster_inspect_parked(const muster_world *world, muster_vec low, muster_vec high,
                                      void (*visit)(void *context, const muster_parked_cell *cell),
                                      void *context);

// Those in one square of the field who want to go about the same way.
typedef struct muster_flow {
    muster_vec at, velocity; // means
    uint32_t count;
    uint32_t stream; // that it is part of
} muster_flow;

// The side of those squares; 0 while nothing moves.
MUSTER_API float muster_inspect_flow_cell(const muster_world *world);

// Visits the flows within the box. The field is surveyed a few times a second, so they lag behind the bodies.
MUSTER_API void muster_inspect_flows(const muster_world *world, muster_vec low, muster_vec high,
                                     void (*visit)(void *context, const muster_flow *flow), void *context);

// Flows that touch and move alike, whoever ordered them, and what they do to get past other streams.
typedef struct muster_stream {
    muster_vec at, velocity; // means
    muster_vec reach;        // from its middle to its edge, along x and along y
    uint32_t count;
    bool is_crowd;            // it has units enough for other streams to mind it
    float veer;               // sideways over forward, to the right
    float pace;               // a share of its speed
    muster_unit_id stops_for; // a unit of the stream that it lets cross, or null
    muster_vec stop[2];       // the ends of the line that it then stops at
} muster_stream;

// Streams are numbered from 0, and afresh at each survey. False if there is no such stream.
MUSTER_API bool muster_inspect_stream(const muster_world *world, uint32_t number, muster_stream *stream);

// Where two wide streams meet head-on, they pass in alternate bands.
typedef struct muster_bands {
    muster_vec origin, way; // those who walk this way have the band to the right of the origin
    muster_vec half_size;   // along the way and across it
    float width;            // of one band
} muster_bands;

// Returns how many were written.
MUSTER_API uint32_t muster_inspect_bands(const muster_world *world, muster_bands *bands, uint32_t capacity);

// What of its stream's doings holds for one unit. A formation or a gate may have the say instead.
typedef struct muster_passing {
    uint32_t stream;
    float veer, pace;         // as in muster_stream
    muster_unit_id stops_for; // null once it is past the line
    bool is_in_band;
    bool rounds_obstacle; // it veers round a small obstacle that its crowd flows past on both sides
    bool keeps_right;     // alone between walls, it leaves a lane for one that comes the other way
} muster_passing;

// False if the unit is in no stream.
MUSTER_API bool muster_inspect_passing(const muster_world *world, muster_unit_id id, muster_passing *passing);

#ifdef __cplusplus
}
#endif

#endif
