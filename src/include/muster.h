// libmuster: group movement for 2D real-time strategy games.
//
// Create a world from a map, change it with muster_apply, advance it with muster_step, and read it back.
// The same commands on the same ticks give the same run, bit for bit.
//
// x grows right and y grows down. Angles are degrees: 0 faces +x, 90 faces +y. Times are seconds.
// A world belongs to one thread at a time. Separate worlds share nothing. Callbacks come on the caller's
// thread, and during a step the allocator is the only one.
//
// A program that is built against this release keeps working with later ones:
// - Start every struct that you fill in from its _default function, or from zero. New fields are carved
//   from its `reserved` room, and zero will mean what the library does today. Anything else in that room is
//   refused, so a library that is too old for a program says so.
// - Structs with no reserved room never change.
// - Enums grow at their end, before the _COUNT. Pass over the events and values that you do not know.
//
// A function that returns a muster_status refuses NULL, a stale id, NaN and a value past a limit. For the
// others, the world must be one that exists, and an array must hold the `capacity` that comes with it.
#ifndef MUSTER_H
#define MUSTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks what a shared library exports. A program needs no define, however it links. One that uses muster.dll
// may define MUSTER_DLL, which saves a jump on each call. MUSTER_BUILDING_DLL is for the library's sources.
#if defined(_WIN32) && defined(MUSTER_BUILDING_DLL)
#define MUSTER_API __declspec(dllexport)
#elif defined(_WIN32) && defined(MUSTER_DLL)
#define MUSTER_API __declspec(dllimport)
#else
#define MUSTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define MUSTER_VERSION "1.1.0"
#define MUSTER_VERSION_NUMBER 10100 // 10000 major + 100 minor + patch

#define MUSTER_TICKS_PER_SECOND 60

// Grows with each release in which the same commands may give another run.
#define MUSTER_SIMULATION_VERSION 2

// Those of the library that is running, which may be later than this header.
MUSTER_API uint32_t muster_version_number(void);
MUSTER_API uint32_t muster_simulation_version(void);

#define MUSTER_MAX_UNITS 1000000
#define MUSTER_MAX_MAP_SIDE 65536
#define MUSTER_MAX_WALL_VERTICES 1000000
#define MUSTER_MIN_RADIUS 2
#define MUSTER_MAX_RADIUS 100
#define MUSTER_MAX_SIDE_IN_RADII 8192 // the map's longer side over a unit's radius
#define MUSTER_MAX_RADII 16
#define MUSTER_MAX_CLASSES 64 // combinations of a radius and the kinds of wall that are passed
#define MUSTER_MAX_LAYER 255
#define MUSTER_MAX_SPEED 3000
#define MUSTER_MAX_COST 10000
#define MUSTER_MAX_LINKS 10000
#define MUSTER_MAX_TEAM 65535
#define MUSTER_MAX_LINE_POINTS 4096
#define MUSTER_MAX_STOPS 256     // walls in a shuttle's round
#define MUSTER_MAX_SLOTS 256     // in an authored layout
#define MUSTER_SLOT_NAME_SIZE 32 // bytes, the final zero included

// A kind of wall is the host's own number, and 0 unless it gives one. Among `passes`, this stands for all.
#define MUSTER_EVERY_KIND UINT32_MAX

typedef struct muster_world muster_world;

typedef struct muster_vec {
    float x, y;
} muster_vec;

// Ids count from 1 in order of creation and are never used again, so a stale one is always caught.
// Zero is null. Files and traces number units from 0: that number is `serial - 1`.
typedef struct muster_unit_id {
    uint32_t serial;
} muster_unit_id;

typedef struct muster_order_id {
    uint32_t serial;
} muster_order_id;

// The walls of muster_world_def are 1 to `wall_count`, and added ones follow.
typedef struct muster_wall_id {
    uint32_t serial;
} muster_wall_id;

// Null stands for the default type.
typedef struct muster_type_id {
    uint32_t serial;
} muster_type_id;

// One of the built-in layouts below, or one that was defined. Null stands for the box.
typedef struct muster_layout_id {
    uint32_t serial;
} muster_layout_id;

enum {
    MUSTER_LAYOUT_LINE = 1,
    MUSTER_LAYOUT_COLUMN,
    MUSTER_LAYOUT_WEDGE,
    MUSTER_LAYOUT_BOX,
    MUSTER_LAYOUT_CIRCLE,
    MUSTER_LAYOUT_FIRST_DEFINED, // grows like a _COUNT, so take a defined layout's id from its outcome
};

// ---- Errors -------------------------------------------------------------------------------------------

typedef enum muster_status {
    MUSTER_OK,
    MUSTER_ERROR_INVALID,    // not a number, out of range, or a malformed shape
    MUSTER_ERROR_STALE_ID,   // no such unit, order or type
    MUSTER_ERROR_LIMIT,      // past one of the MUSTER_MAX_ limits
    MUSTER_ERROR_NO_ROOM,    // no free ground for the bodies
    MUSTER_ERROR_NO_MEMORY,  // the allocator refused
    MUSTER_ERROR_CANCELLED,  // the progress callback said to stop
    MUSTER_ERROR_NO_NAVMESH, // a query needs one that is not baked yet
    MUSTER_STATUS_COUNT,
} muster_status;

// Every `muster_error *` parameter may be NULL.
typedef struct muster_error {
    muster_status status;
    int32_t item; // index of the wall or unit at fault in the array that was passed, or -1
    char message[160];
} muster_error;

// ---- Settings -----------------------------------------------------------------------------------------

typedef enum muster_mode {
    MUSTER_MODE_DEFAULT,    // in a command: the `mode` setting
    MUSTER_MODE_SHARED,     // every member gets the click itself
    MUSTER_MODE_ALLOCATION, // every member gets a place of its own
    MUSTER_MODE_FORMATION,  // the members keep slots around a moving anchor
    MUSTER_MODE_CORRIDOR,   // for hordes: in ranks along a shared route, to places of their own
    MUSTER_MODE_COUNT,
} muster_mode;

typedef enum muster_setting_kind {
    MUSTER_SETTING_NUMBER,
    MUSTER_SETTING_WHOLE,
    MUSTER_SETTING_SWITCH, // 0 or 1
    MUSTER_SETTING_CHOICE, // an index into `choices`
} muster_setting_kind;

// The library owns these, so they may grow at their end.
typedef struct muster_setting_info {
    const char *key;
    muster_setting_kind kind;
    double initial, least, most;
    const char *const *choices; // ends with NULL; only for MUSTER_SETTING_CHOICE
    const char *unit;           // "" if it has none
    const char *help;
} muster_setting_info;

// Settings are numbered from 0 to muster_setting_count() - 1. Keys are stable; numbers are not.
MUSTER_API int muster_setting_count(void);
MUSTER_API const muster_setting_info *muster_setting_describe(int setting); // NULL if there is none
MUSTER_API int muster_setting_find(const char *key);                        // -1 if there is none

// NaN if there is no such setting.
MUSTER_API double muster_setting_value(const muster_world *world, int setting);

// The type's own value, if MUSTER_DO_SET_FOR_TYPE gave it one, and else the world's. NaN for a stale type
// too.
MUSTER_API double muster_type_setting_value(const muster_world *world, muster_type_id type, int setting);

// Applies MUSTER_DO_SET by name, with the value as a settings file spells it: "4.5", "true", "refuse".
MUSTER_API muster_status muster_set(muster_world *world, const char *key, const char *value,
                                    muster_error *error);

// The mode that orders take when they name none.
MUSTER_API muster_mode muster_world_mode(const muster_world *world);

// ---- Worlds -------------------------------------------------------------------------------------------

typedef enum muster_shape_kind {
    MUSTER_SHAPE_RECT,
    MUSTER_SHAPE_CIRCLE,
    MUSTER_SHAPE_POLYGON,
} muster_shape_kind;

typedef struct muster_shape {
    muster_shape_kind kind;
    muster_vec at;            // a rectangle's top left corner, or a circle's centre
    muster_vec size;          // rectangle
    float radius;             // circle
    const muster_vec *points; // polygon: simple, convex or not, in either winding
    uint32_t point_count;
} muster_shape;

// Checks one shape as muster_world_create would.
MUSTER_API muster_status muster_shape_check(const muster_shape *shape, muster_error *error);

// Works like realloc, and frees when `size` is 0. Left empty, the C library's is used.
typedef struct muster_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} muster_allocator;

// Called on the caller's thread while a navmesh is baked, with 0 to 1. Return false to cancel.
// The world must not be used from inside it.
typedef struct muster_progress {
    bool (*report)(void *context, float fraction);
    void *context;
} muster_progress;

typedef enum muster_zone_kind {
    MUSTER_ZONE_RELEASE, // a formation whose anchor enters it breaks ranks,
    MUSTER_ZONE_REFORM,  // and forms again in the next of these
} muster_zone_kind;

typedef struct muster_zone {
    muster_shape shape;
    muster_zone_kind kind;
    uint32_t reserved[5];
} muster_zone;

// Ground that is slow. A body is in the area that holds its centre; of several, in the last.
typedef struct muster_area {
    muster_shape shape;
    uint32_t kind; // the host's own number, by which a type can have another cost
    float cost;    // 1 to MUSTER_MAX_COST: divides speed, and multiplies route length
    uint32_t reserved[4];
} muster_area;

// A way through the air. It is closed to a body that finds no ground within two radii of each end.
typedef struct muster_link {
    muster_vec from, to;
    bool both_ways;
    uint32_t reserved[5];
} muster_link;

typedef struct muster_world_def {
    muster_vec size;           // the map's edge is a wall
    const muster_shape *walls; // copied; they may overlap
    uint32_t wall_count;
    const muster_zone *zones; // copied
    uint32_t zone_count;
    const muster_area *areas; // copied
    uint32_t area_count;
    const muster_link *links; // copied
    uint32_t link_count;
    uint32_t threads; // workers, the caller included; never changes the result
    muster_allocator allocator;
    muster_progress progress;
    bool portable;              // keeps off AVX2 even where the processor has it; never changes the result
    const uint32_t *wall_kinds; // copied; one for each of `walls`, or NULL if all are of kind 0
    bool plan_again;            // for muster_load: passes over the exact state, as a later release would
    uint8_t reserved[87];
} muster_world_def;

MUSTER_API muster_world_def muster_world_def_default(void);
MUSTER_API muster_world *muster_world_create(const muster_world_def *def,
                                             muster_error *error); // NULL on failure
MUSTER_API void muster_world_destroy(muster_world *world);         // takes NULL too

// Advances one tick. It does so even if it returns MUSTER_ERROR_NO_MEMORY, but then planning is put off, and
// muster_events may have gaps. After MUSTER_OK it has none.
MUSTER_API muster_status muster_step(muster_world *world);
MUSTER_API uint32_t muster_tick(const muster_world *world);

// Covers all the state that decides what happens next.
MUSTER_API uint64_t muster_hash(const muster_world *world);

// A snapshot is for this build of the library, and for a world made from the same map. It is no file format.
// If a restore runs out of memory or is cancelled, the world may only be restored again or destroyed.
MUSTER_API size_t muster_snapshot_size(const muster_world *world);
MUSTER_API muster_status muster_snapshot_save(const muster_world *world, void *buffer, size_t size);
MUSTER_API muster_status muster_snapshot_restore(muster_world *world, const void *buffer, size_t size,
                                                 muster_error *error);

// A saved game is a file format, and holds the map too. Under the same simulation version it goes on to the
// same hash. Any later release loads it whole, and plans its orders again. `write` gets the bytes in order,
// and returns false to give up, which gives MUSTER_ERROR_CANCELLED.
typedef struct muster_writer {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} muster_writer;

typedef struct muster_load_info {
    uint32_t format_version, simulation_version; // that it was saved with
    bool planned_again;                          // so the run may differ from the one that was saved
    uint32_t reserved[8];
} muster_load_info;

MUSTER_API muster_status muster_save(const muster_world *world, muster_writer writer, muster_error *error);

// NULL on failure. Of `def`, only `threads`, `allocator`, `progress`, `portable` and `plan_again` count.
// `def` and `info` may be NULL. Any damage is refused. But the exact state has only checksums to guard it, so
// set `plan_again` for a file that somebody may have forged.
MUSTER_API muster_world *muster_load(const void *bytes, size_t size, const muster_world_def *def,
                                     muster_load_info *info, muster_error *error);

// The same load in pieces, for a host that draws between them. `bytes` must last until the end.
//
//     muster_loader *loader = muster_load_begin(bytes, size, &def, &error);
//     while (loader && muster_load_step(loader) < 1) draw_a_frame();
//     muster_world *world = loader ? muster_load_end(loader, &info, &error) : NULL;
typedef struct muster_loader muster_loader;

MUSTER_API muster_loader *muster_load_begin(const void *bytes, size_t size, const muster_world_def *def,
                                            muster_error *error); // NULL on failure
MUSTER_API float muster_load_step(muster_loader *loader); // bakes a piece, and returns the fraction done

// Each frees the loader. The first does whatever is left, and gives what muster_load would.
MUSTER_API muster_world *muster_load_end(muster_loader *loader, muster_load_info *info, muster_error *error);
MUSTER_API void muster_load_abandon(muster_loader *loader); // takes NULL too

// ---- Baking ahead -------------------------------------------------------------------------------------

// Whose navmesh to bake: that of `type`, or with a `radius` above 0, that of a type which need not exist yet.
typedef struct muster_bake_def {
    muster_type_id type;
    float radius;
    const uint32_t *passes; // copied; with `radius`, as in MUSTER_DO_DEFINE_TYPE
    uint32_t pass_count;
    uint32_t reserved[7];
} muster_bake_def;

// Bakes a few tiles of a navmesh on the world's threads, or looks for some of its gates, so that the first
// spawn that needs it does not have to. Call it again until `fraction` is 1. It changes no state and no hash,
// and does not report progress.
// Commands, steps and restores may come between the calls: tiles whose walls change are baked again, and a
// spawn that comes early bakes the rest. Queries see the navmesh only after that spawn.
MUSTER_API muster_status muster_bake(muster_world *world, const muster_bake_def *def, float *fraction,
                                     muster_error *error);

// Frees all that was baked ahead and that no spawn has taken. To stop calling muster_bake is harmless too.
MUSTER_API void muster_bake_abandon(muster_world *world);

// ---- Commands: the only way to change a world ---------------------------------------------------------

typedef struct muster_type_def {
    float radius;
    float speed;        // units a second; never exceeded
    float acceleration; // units a second squared; limits speeding up, while braking may be instant
    float looseness;    // 0 to 1: seeded variation in its position and pace in a formation
    float turn_rate;    // degrees a second, for a vehicle, which travels where it faces; 0 is on foot
    int32_t priority;   // at rest it makes way only for a priority as high as its own
    int32_t echelon;    // in a built-in layout, lower ones stand in front, each at its own spacing
    uint16_t layer;     // up to MUSTER_MAX_LAYER: bodies and claims meet only those of their own layer
    uint16_t ghost;     // 1: it meets no bodies while an order is under way, and turns solid on free ground
    uint32_t reserved[4];
} muster_type_def;

MUSTER_API muster_type_def muster_type_def_default(void);

// What one kind of area costs a type, in place of the area's own cost.
typedef struct muster_cost {
    uint32_t kind;
    float cost;
} muster_cost;

// A grid of units, filled row by row and centred on `at`.
// One whose spot is taken gets the nearest free ground.
typedef struct muster_block {
    muster_type_id type;
    muster_vec at;
    uint32_t count;
    uint32_t columns; // 0: the square root of `count`, rounded up
    float spacing;    // negative: 2 radius + 10
    float heading;
    uint32_t tag;   // the host's own number for a group. Units with one tag are a company
    uint32_t role;  // the host's own number, matched against slots; 0 is none
    bool optional;  // a formation never waits for it
    bool commander; // a formation fails without it
    uint32_t team;  // up to MUSTER_MAX_TEAM. At rest it makes way only for its own team
    bool hosted;    // the host moves it, with MUSTER_DO_REPORT
    uint32_t reserved[4];
} muster_block;

typedef struct muster_slot_def {
    const char *name; // copied; unique within its layout
    muster_vec at;    // x to the right of the anchor, y ahead of it
    uint32_t role;    // only a unit with this role may take it; 0 is any unit
    uint32_t reserved[3];
} muster_slot_def;

// How a formation stands. All zero is a box that faces along its route's end.
typedef struct muster_stance {
    muster_layout_id layout;
    bool has_facing;
    float facing;
    float spacing;      // between the slots of a built-in layout; never less than two places need
    float width;        // of a built-in layout's front; 0 leaves that to the layout
    uint32_t companies; // 1: in a built-in layout each tag keeps a block, side by side as they stood
    uint32_t reserved[3];
} muster_stance;

// Each verb reads the fields of muster_command that are named beside it, and passes over the rest.
typedef enum muster_verb {
    MUSTER_DO_SET,           // setting, value
    MUSTER_DO_DEFINE_TYPE,   // type, costs, passes
    MUSTER_DO_SPAWN,         // block; all or nothing. Bakes its type's navmesh if need be
    MUSTER_DO_MOVE,          // units, to or line, mode, queue, range or within and then, match_speed, stance
    MUSTER_DO_PATROL,        // units, to, mode, match_speed, stance
    MUSTER_DO_STOP,          // units
    MUSTER_DO_HOLD,          // units
    MUSTER_DO_REMOVE,        // units
    MUSTER_DO_FREEZE,        // units, seconds
    MUSTER_DO_TELEPORT,      // units, to
    MUSTER_DO_KNOCKBACK,     // units, by
    MUSTER_DO_DEFINE_LAYOUT, // slots

    // units, stance: changes the layout of their formations on the move, but not the facing or the companies.
    MUSTER_DO_LAYOUT,
    // units, with: they join that unit's formation. Nothing happens if it is in none.
    MUSTER_DO_JOIN,
    // shape, wall_kind: the units under it are put on the nearest free ground. It is refused if there is
    // none.
    MUSTER_DO_ADD_WALL,
    // wall
    MUSTER_DO_REMOVE_WALL,
    // units, with, range, queue, match_speed: they keep places around that unit until it is removed. If it is
    // among `units`, it is no member, and keeps its own order. A null one counts as just removed.
    MUSTER_DO_FOLLOW,
    // block.type, type: its costs and passes stay, and so must its radius and layer while units have it.
    MUSTER_DO_CHANGE_TYPE,
    // units, positions: where the host has moved its own bodies, at most once between two steps. Overlaps and
    // speed are the host's affair. A unit that is put off the map, in a wall or on NaN stays where it was and
    // fails, and the others are not affected. One on a link is moved by the library until it lands.
    MUSTER_DO_REPORT,
    // units, target and what it names, reach, queue: each goes until the gap between its surface and a
    // target's is at most `reach`, and takes the nearest that it can get at. It is then `arrived`, and goes
    // on if the target leaves. One with no room is `waiting` behind the others. The order ends with the last
    // target.
    MUSTER_DO_APPROACH,
    // units, walls, reach, seconds: they approach each wall in turn for ever, and stand that long at each.
    MUSTER_DO_SHUTTLE,
    // units, value: they go at this share of their type's speed, from 0.01 to 1, whatever their orders.
    MUSTER_DO_SET_SPEED,
    // block.type, setting, value: replaces `patience`, `arrival_tolerance` or `repath_cooldown` for this
    // type. A negative value gives it the world's again.
    MUSTER_DO_SET_FOR_TYPE,
    // Changes nothing. With `purpose`, a host can record and send its own commands along with these.
    MUSTER_DO_HOST,
    MUSTER_VERB_COUNT,
} muster_verb;

// What an approach goes for.
typedef enum muster_target {
    MUSTER_TARGET_UNITS, // `targets`
    MUSTER_TARGET_TEAM,  // all of `team`, those that are spawned later too
    MUSTER_TARGET_WALL,  // `wall`
    MUSTER_TARGET_COUNT,
} muster_target;

// What becomes of a unit that has come `within`.
typedef enum muster_then {
    MUSTER_THEN_STAY,
    MUSTER_THEN_REMOVE, // it leaves the world, and its journey ends as arrived
    MUSTER_THEN_COUNT,
} muster_then;

typedef struct muster_command {
    muster_verb verb;
    const muster_unit_id *units; // copied; a repeated id counts once; none at all is allowed
    uint32_t unit_count;
    muster_vec to;
    muster_vec by;
    muster_mode mode;
    bool queue; // go there after the present order
    float seconds;
    int setting;
    double value;
    muster_type_def type;
    muster_block block;
    muster_stance stance; // also for MOVE and PATROL in formation mode; the facing counts in every mode
    const muster_slot_def *slots;
    uint32_t slot_count;
    muster_unit_id with;
    const muster_cost *costs; // copied
    uint32_t cost_count;
    muster_shape shape; // copied
    muster_wall_id wall;
    // Places on a ring or a line are no formation's slots. So such an order goes in allocation mode, and at
    // one speed if it was meant for a formation. In shared mode, all get the ring's nearest point.
    float range;            // the places lie on rings this far from `to` and farther; 0 is none
    const muster_vec *line; // copied; the places are spread along it, and `to` is passed over
    uint32_t line_count;
    bool match_speed;              // nobody goes faster than the slowest member
    float route_limit;             // a member whose route is longer fails, as too far; 0 is no limit
    const muster_vec *positions;   // one for each of `units`
    const muster_unit_id *targets; // copied; a member is no target of its own order
    const muster_wall_id *walls;   // copied
    const uint32_t *passes;        // copied; the kinds of wall that are not there for the type
    uint32_t target_count, wall_count, pass_count;
    uint32_t wall_kind;
    muster_target target;
    uint32_t team;
    float reach;  // between surfaces; muster_command_default makes it 3 for the verbs that read it
    float within; // there are no places: a member arrives once its centre is this near to `to`; 0 is none
    muster_then then;
    uint32_t purpose; // the host's own number, such as "and attack"; the library passes over it
    uint32_t reserved[8];
} muster_command;

typedef struct muster_outcome {
    muster_type_id type;       // DEFINE_TYPE
    muster_unit_id first_unit; // SPAWN: the others follow it in serial order
    uint32_t displaced;        // SPAWN: how many did not get their own spot. ADD_WALL: how many were moved.
                               // REPORT: how many were bad, stale or not hosted
    muster_order_id order;     // MOVE, PATROL, FOLLOW, APPROACH and SHUTTLE
    bool out_of_reach;         // likewise: some member has no way to the click
    muster_layout_id layout;   // DEFINE_LAYOUT
    muster_wall_id wall;       // ADD_WALL
    char warning[160];         // formations: what muster_layout_check says, or ""
    uint32_t reserved[8];
} muster_outcome;

// A command with every other field at its default.
MUSTER_API muster_command muster_command_default(muster_verb verb);

// Acts at once, and never waits for planning. A refused command changes nothing. `outcome` may be NULL.
MUSTER_API muster_status muster_apply(muster_world *world, const muster_command *command,
                                      muster_outcome *outcome, muster_error *error);

// Whether a layout suits these units; an order goes ahead even if it does not. MUSTER_ERROR_INVALID says that
// the slots are too few, or names the first that is too close to another or has a role that nobody has.
MUSTER_API muster_status muster_layout_check(const muster_world *world, muster_layout_id layout,
                                             const muster_unit_id *units, uint32_t unit_count,
                                             muster_error *error);

// Where the slots would lie for these units, as offsets from the anchor (x to the right, y ahead).
// Writes up to `capacity`, and returns how many there are: 0 if the stance or an id is not valid.
MUSTER_API uint32_t muster_layout_preview(const muster_world *world, const muster_stance *stance,
                                          const muster_unit_id *units, uint32_t unit_count,
                                          muster_vec *offsets, uint32_t capacity);

// Whom a slot would be for. Members of one company and echelon may take each other's.
typedef struct muster_slot_preview {
    muster_vec offset;
    muster_unit_id like; // such a member; null in an authored layout
    uint32_t reserved[5];
} muster_slot_preview;

// The same for a move to a point, since companies stand in the order in which they set off.
MUSTER_API uint32_t muster_move_preview(const muster_world *world, const muster_stance *stance, muster_vec to,
                                        const muster_unit_id *units, uint32_t unit_count,
                                        muster_slot_preview *slots, uint32_t capacity);

// ---- Units --------------------------------------------------------------------------------------------

typedef enum muster_state {
    MUSTER_IDLE,     // has no order
    MUSTER_HOLDING,  // told to hold: nothing moves it
    MUSTER_PLANNING, // has an order, and no accepted destination and route yet
    MUSTER_MOVING,   // on its way, or settling on its destination
    MUSTER_QUEUED,   // waits its turn
    MUSTER_YIELDING, // was at rest, stepped aside or was displaced, and is on its way back
    MUSTER_JUMPING,  // crosses a link
    MUSTER_ARRIVED,  // at rest within `arrival_tolerance` of its destination
    MUSTER_WAITING,  // its order found no place for it
    MUSTER_BLOCKED,  // no route leads to its destination
    MUSTER_STALLED,  // made no progress for `patience` seconds, and no moving queue explains it
    MUSTER_STATE_COUNT,
} muster_state;

#define MUSTER_STATE_ROOM 16 // MUSTER_STATE_COUNT will never be more

// Whether it is one of those from planning to jumping. A unit in any other is at rest.
MUSTER_API bool muster_state_is_active(muster_state state);

// Why a unit is in its state.
typedef enum muster_reason {
    MUSTER_REASON_SPAWNED,
    MUSTER_REASON_ORDERED,
    MUSTER_REASON_ROUTE_ACCEPTED,
    MUSTER_REASON_SETTLED,
    MUSTER_REASON_NO_PLACE,
    MUSTER_REASON_WORLD_CHANGED,
    MUSTER_REASON_UNREACHABLE,
    MUSTER_REASON_FROZEN,
    MUSTER_REASON_DISPLACED,
    MUSTER_REASON_MAKING_WAY,
    MUSTER_REASON_TRADED,
    MUSTER_REASON_RESUMED,
    MUSTER_REASON_PLACE_TAKEN,
    MUSTER_REASON_WAY_HELD,
    MUSTER_REASON_JAMMED,
    MUSTER_REASON_BEHIND_STALLED,
    MUSTER_REASON_BEHIND_OTHERS,
    MUSTER_REASON_GATE_QUEUE,
    MUSTER_REASON_GATE_OTHER_SIDE,
    MUSTER_REASON_CROSSING,
    MUSTER_REASON_FORMATION,
    MUSTER_REASON_NO_SLOT,
    MUSTER_REASON_SLOT_UNREACHABLE,
    MUSTER_REASON_FORMATION_FAILED,
    MUSTER_REASON_LINK,
    MUSTER_REASON_FOLLOWING,
    MUSTER_REASON_TARGET_LOST,
    MUSTER_REASON_TOO_FAR,
    MUSTER_REASON_BAD_REPORT,
    MUSTER_REASON_PATROL,
    MUSTER_REASON_IN_REACH,
    MUSTER_REASON_NO_ROOM_AT_TARGET,
    MUSTER_REASON_TARGET_LEFT,
    MUSTER_REASON_PAUSE,
    MUSTER_REASON_COUNT,
} muster_reason;

typedef struct muster_unit_info {
    muster_type_id type;
    uint32_t tag;
    muster_vec position;
    muster_vec velocity; // units a second
    float heading;       // 0 up to 360
    float radius;
    muster_state state;
    muster_reason reason;
    muster_order_id order;
    uint32_t revision; // grows with every order that the unit is given
    bool has_goal;
    muster_vec goal;          // where its order will leave it
    float route_left;         // distance along the route
    muster_unit_id waits_for; // who keeps a queued, stalled or blocked unit, if anyone does
    uint32_t team;
    muster_vec next_waypoint;   // that it walks at
    muster_vec wanted_velocity; // after traffic and giving way; a host moves its own bodies by this
    muster_unit_id target;      // that it approaches, or
    muster_wall_id wall;        // the wall that it approaches or shuttles to
    float speed_factor;         // from MUSTER_DO_SET_SPEED
    bool in_reach;              // of that target or wall
    bool is_ghostly;            // it meets no bodies just now
    uint32_t reserved[4];
} muster_unit_info;

MUSTER_API bool muster_wall_exists(const muster_world *world, muster_wall_id wall);
MUSTER_API uint32_t muster_unit_count(const muster_world *world);
MUSTER_API uint32_t muster_state_count(const muster_world *world, muster_state state);
MUSTER_API bool muster_unit_exists(const muster_world *world, muster_unit_id unit);
MUSTER_API muster_status muster_unit_read(const muster_world *world, muster_unit_id id,
                                          muster_unit_info *info);

// The unit's position, the corners left of its route, and its goal. Returns how many points were written,
// which is 0 if it has no goal or the id is stale.
MUSTER_API uint32_t muster_route_read(const muster_world *world, muster_unit_id id, muster_vec *points,
                                      uint32_t capacity);

MUSTER_API muster_status muster_type_read(const muster_world *world, muster_type_id type,
                                          muster_type_def *def);

// Every unit, oldest first or not, but in the same order in each array. Any of them may be NULL.
typedef struct muster_unit_arrays {
    muster_unit_id *ids;
    muster_vec *positions;
    float *headings;
    uint8_t *states; // muster_state values
    uint64_t reserved[8];
} muster_unit_arrays;

// Writes up to `capacity` units, and returns how many there are.
MUSTER_API uint32_t muster_units_read(const muster_world *world, const muster_unit_arrays *arrays,
                                      uint32_t capacity);

// ---- Queries: they change nothing and allocate nothing ------------------------------------------------

typedef enum muster_teams {
    MUSTER_TEAMS_ANY,
    MUSTER_TEAMS_OWN,    // only `team`
    MUSTER_TEAMS_OTHERS, // all but `team`
    MUSTER_TEAMS_COUNT,
} muster_teams;

// Which units count. All zero is every unit, and so is a NULL filter.
typedef struct muster_filter {
    muster_teams teams;
    uint32_t team;
    bool has_layer; // only those of `layer`
    uint32_t layer;
    muster_unit_id except; // the one who asks, say
    // Has the last word, if it is set. It may read and query the world, but not change it. It is asked in no
    // fixed order, and not about every unit.
    bool (*accept)(void *context, muster_unit_id unit);
    void *context;
    uint32_t reserved[8];
} muster_filter;

// The queries for units see them as they are now, and cost by what is in the range. Ghosts and those on links
// count. NaN, a negative range or a bad filter finds nobody.

// The units whose bodies touch a circle or a box. Writes the oldest `capacity` of them, oldest first, and
// returns how many there are.
MUSTER_API uint32_t muster_units_in_circle(const muster_world *world, muster_vec at, float radius,
                                           const muster_filter *filter, muster_unit_id *ids,
                                           uint32_t capacity);
MUSTER_API uint32_t muster_units_in_box(const muster_world *world, muster_vec low, muster_vec high,
                                        const muster_filter *filter, muster_unit_id *ids, uint32_t capacity);

// The unit whose surface is nearest to a point and within `range`, which may be INFINITY; of equals, the
// oldest. Null if there is none.
MUSTER_API muster_unit_id muster_nearest_unit(const muster_world *world, muster_vec at, float range,
                                              const muster_filter *filter);

// The next three see the walls as they are now, but for the kinds that the type passes.

typedef struct muster_hit {
    bool hit;
    muster_wall_id wall; // null for the map's edge
    muster_vec at;       // where the ray or the body's centre stops; `to` if nothing is hit
    muster_vec normal;   // out of the wall; zero if it starts inside
    float distance;      // from `from` to `at`
    uint32_t reserved[5];
} muster_hit;

// The first wall on a line, or in the way of a body of the type. A body that touches a wall may leave it or
// go along it.
MUSTER_API muster_status muster_cast_ray(const muster_world *world, muster_type_id type, muster_vec from,
                                         muster_vec to, muster_hit *hit);
MUSTER_API muster_status muster_cast_body(const muster_world *world, muster_type_id type, muster_vec from,
                                          muster_vec to, muster_hit *hit);

// A ray that goes over the given kinds of wall, whoever sends it: a shot, or a line of sight.
MUSTER_API muster_status muster_cast_ray_over(const muster_world *world, const uint32_t *kinds,
                                              uint32_t kind_count, muster_vec from, muster_vec to,
                                              muster_hit *hit);

typedef struct muster_overlap {
    bool is_free;        // of all three of these:
    bool off_map;        // some of it is
    muster_wall_id wall; // the oldest that it overlaps, or null
    muster_unit_id unit; // likewise, of those that the filter lets through
    uint32_t reserved[5];
} muster_overlap;

// What is in the way of a shape, such as a building. Touching is no overlap. It is not checked that a polygon
// is simple, here or in muster_would_cut.
MUSTER_API muster_status muster_shape_overlap(const muster_world *world, muster_type_id type,
                                              const muster_shape *shape, const muster_filter *filter,
                                              muster_overlap *overlap);

// The rest see the type's navmesh as of the last step, and pass over units. They give MUSTER_ERROR_NO_NAVMESH
// until it is baked, which a spawn does, even one with a `count` of 0.

// The point itself if a body of the type can stand there, or else the nearest spot where it can.
// MUSTER_ERROR_NO_ROOM if there is none.
MUSTER_API muster_status muster_nearest_ground(const muster_world *world, muster_type_id type, muster_vec at,
                                               muster_vec *ground);

// Whether a body can get from one point to the other, by links if need be. Here and below, a point where it
// cannot stand means the nearest ground.
MUSTER_API muster_status muster_can_reach(const muster_world *world, muster_type_id type, muster_vec from,
                                          muster_vec to, bool *reachable);

typedef struct muster_walk {
    bool reachable;
    muster_vec from, to; // on the ground
    float length;        // of the cheapest route, within a few percent; 0 if there is none
    float cost;          // that length, weighted by the areas' costs. Over the speed, it is the time
    uint32_t reserved[5];
} muster_walk;

// The same, and how far. It takes a search.
MUSTER_API muster_status muster_measure_walk(const muster_world *world, muster_type_id type, muster_vec from,
                                             muster_vec to, muster_walk *walk);

// Whether there is a way between two points that a new wall would take. A wall that leaves a body no room on
// one of the points does, and one that leaves it none on the end of a link closes that link.
MUSTER_API muster_status muster_would_cut(const muster_world *world, muster_type_id type,
                                          const muster_shape *wall, uint32_t wall_kind, muster_vec from,
                                          muster_vec to, bool *cuts);

// ---- Orders -------------------------------------------------------------------------------------------

// Who got a place. What the bodies then did is the order's result.
typedef enum muster_allocation {
    MUSTER_ALLOCATION_NONE, // also while nothing is planned yet
    MUSTER_ALLOCATION_PARTIAL,
    MUSTER_ALLOCATION_FULL,
    MUSTER_ALLOCATION_COUNT,
} muster_allocation;

typedef enum muster_result {
    MUSTER_RESULT_ACTIVE,
    MUSTER_RESULT_ARRIVED,
    MUSTER_RESULT_INCOMPLETE, // all are at rest, and some are waiting, blocked or stalled
    MUSTER_RESULT_CANCELLED,  // replaced or stopped
    MUSTER_RESULT_TIMEOUT,    // a formation gave up on a required member
    MUSTER_RESULT_COMMANDER_LOST,
    MUSTER_RESULT_TARGET_LOST, // the unit that it followed was removed
    MUSTER_RESULT_COUNT,
} muster_result;

typedef struct muster_order_info {
    muster_order_id id;
    muster_verb verb;
    muster_mode mode;
    uint32_t tick; // when it was given
    muster_vec to;
    bool planned; // its places are handed out
    bool closed;  // no unit follows it any more
    bool is_short;
    muster_allocation allocation;
    muster_result result;
    uint32_t members;                     // at the time that it was given
    uint32_t assigned;                    // members that got a place
    uint32_t in_state[MUSTER_STATE_ROOM]; // members that follow it now
    uint32_t searches;
    uint32_t retries; // plans thrown away because the world changed under them
    uint64_t target_writes;
    uint64_t member_ticks;      // what writing a target on every tick would have cost
    uint64_t queued_ticks;      // summed over the members
    float range;                // of its innermost ring, or 0
    muster_unit_id target;      // that it follows
    float matched_speed;        // or 0
    uint32_t unranked;          // in corridor mode: members whose clumps are too small to march in ranks
    float reach, within, pause; // as in its command, or 0
    uint32_t reserved[4];
} muster_order_info;

// An order can be read for as long as its MUSTER_EVENT_ORDER_CLOSED can.
MUSTER_API muster_status muster_order_read(const muster_world *world, muster_order_id order,
                                           muster_order_info *info);

// Writes up to `capacity` ids, oldest first, and returns how many orders can be read.
MUSTER_API uint32_t muster_order_list(const muster_world *world, muster_order_id *orders, uint32_t capacity);

// The wall that an order approaches, or those of its shuttle. Writes up to `capacity`, and returns how many.
MUSTER_API uint32_t muster_order_walls(const muster_world *world, muster_order_id order,
                                       muster_wall_id *walls, uint32_t capacity);

// The budget is the `planning_budget` setting.
typedef struct muster_planner_stats {
    uint64_t searches, refused; // so far: finished, and plans thrown away because the world changed
    uint32_t waiting;           // plans, the one under way included
    uint32_t work_spent;        // in the last step
    uint32_t reserved[8];
} muster_planner_stats;

MUSTER_API muster_status muster_planner_read(const muster_world *world, muster_planner_stats *stats);

// ---- Formations ---------------------------------------------------------------------------------------

typedef enum muster_formation_state {
    MUSTER_FORMATION_VALIDATING,
    MUSTER_FORMATION_FORMING,
    MUSTER_FORMATION_MOVING_FORMED,
    MUSTER_FORMATION_RELEASED,
    MUSTER_FORMATION_REFORMING,
    MUSTER_FORMATION_ARRIVED,
    MUSTER_FORMATION_FAILED,
    MUSTER_FORMATION_STATE_COUNT,
} muster_formation_state;

// Why a formation has a new revision.
typedef enum muster_cause {
    MUSTER_CAUSE_ORDER,
    MUSTER_CAUSE_LAYOUT,
    MUSTER_CAUSE_MEMBER_JOINED,
    MUSTER_CAUSE_MEMBER_LOST,
    MUSTER_CAUSE_INVALID_SLOT,
    MUSTER_CAUSE_COUNT,
} muster_cause;

typedef enum muster_trigger {
    MUSTER_TRIGGER_NONE,
    MUSTER_TRIGGER_ZONE,
    MUSTER_TRIGGER_CLEARANCE,
    MUSTER_TRIGGER_LINK,
    MUSTER_TRIGGER_DISORDER, // its ranks crawl, or its echelons are out of order
} muster_trigger;

// With `narrow_to`. It is no state of its own: a formation narrows while it forms, marches or forms again.
typedef enum muster_narrowing {
    MUSTER_NARROWING_NONE,
    MUSTER_NARROWING_IN,     // its ranks are giving up files
    MUSTER_NARROWING_COLUMN, // all of them have
    MUSTER_NARROWING_OUT,    // its front is past the street, and widens
} muster_narrowing;

typedef struct muster_formation_info {
    muster_formation_state state;
    uint32_t revision;
    muster_cause cause; // of that revision
    muster_layout_id layout;
    muster_vec anchor; // while released: where it will form again
    float heading, speed, route_left;
    uint32_t members;               // that have a slot
    uint32_t in_slot;               // those within `formed_distance` of it
    muster_trigger trigger;         // of the last release
    uint32_t cleared;               // while released: members that are through
    muster_unit_id waits_for;       // the required member that is farthest behind, if it slows the anchor
    float seconds_without_progress; // the most of any required member; it fails at `straggler_timeout`
    uint32_t route_changes;         // new routes for members since the order was validated
    muster_vec end;     // of the anchor: the click, or the nearest spot where the layout fits whole
    uint32_t scattered; // members whose places are over `formed_distance` from the layout's
    uint32_t placeless; // if it was refused: slots that had no ground
    uint32_t companies; // as in its stance
    muster_narrowing narrowing;
    uint32_t files; // that it narrows to, or 0
    uint32_t reserved[1];
} muster_formation_info;

// A member's slot, and the evidence of its validation.
typedef struct muster_slot_info {
    char name[MUSTER_SLOT_NAME_SIZE];
    muster_vec offset; // x to the right of the anchor, y ahead
    muster_vec at;     // where it is now
    muster_vec wanted; // where the layout puts it at the end
    muster_vec place;  // where its route will stop
    float moved;       // between those two
    bool required, commander;
    bool is_through; // the narrow place of the last release
    bool placeless;  // there was no ground for it, and `place` is only `wanted`
    uint32_t reserved[4];
} muster_slot_info;

// Both give MUSTER_ERROR_STALE_ID if there is no such formation or slot.
MUSTER_API muster_status muster_formation_read(const muster_world *world, muster_order_id order,
                                               muster_formation_info *info);
MUSTER_API muster_status muster_slot_read(const muster_world *world, muster_unit_id id,
                                          muster_slot_info *info);

// Like muster_slot_read, but also for a member of a formation that was refused: the slot it would have had.
MUSTER_API muster_status muster_slot_evidence(const muster_world *world, muster_unit_id id,
                                              muster_slot_info *info);

// ---- Events -------------------------------------------------------------------------------------------

typedef enum muster_event_kind {
    MUSTER_EVENT_STATE,           // unit, order, from, to, reason
    MUSTER_EVENT_ORDER_CLOSED,    // order
    MUSTER_EVENT_FORMATION,       // order, formation_state
    MUSTER_EVENT_SLOT,            // unit, order, revision, cause: it was given a slot, or lost one
    MUSTER_EVENT_JOURNEY_ENDED,   // unit, order, ending, failure, is_short
    MUSTER_EVENT_JOURNEY_RESUMED, // unit, order: a journey that had ended goes on, and will end again
    MUSTER_EVENT_TOOK_OFF,        // unit, order
    MUSTER_EVENT_LANDED,          // unit, order
    MUSTER_EVENT_CONTACT,         // unit, order, target or wall: it has come within reach
    MUSTER_EVENT_CONTACT_LOST,    // likewise: that is out of reach again, or gone. A new order gives none
    MUSTER_EVENT_KIND_COUNT,
} muster_event_kind;

// An order is one journey for each member, and each journey ends exactly once. One that another is queued
// behind arrives in passing. Stepping aside after that is no journey.
typedef enum muster_ending {
    MUSTER_ENDING_ARRIVED,
    MUSTER_ENDING_FAILED,
    MUSTER_ENDING_CANCELLED, // replaced or stopped
    MUSTER_ENDING_COUNT,
} muster_ending;

typedef enum muster_failure {
    MUSTER_FAILURE_NONE,
    MUSTER_FAILURE_UNREACHABLE,
    MUSTER_FAILURE_TOO_FAR, // for its order's `route_limit`
    MUSTER_FAILURE_STUCK,   // it stalled, or its formation timed out
    MUSTER_FAILURE_GONE,    // it was removed, or its commander, or the unit that it followed
    MUSTER_FAILURE_NO_PLACE,
    MUSTER_FAILURE_BAD_REPORT,
    MUSTER_FAILURE_COUNT,
} muster_failure;

// The fields that its kind does not name are zero.
typedef struct muster_event {
    muster_event_kind kind;
    muster_unit_id unit;
    muster_order_id order;
    muster_state from, to;
    muster_reason reason;
    muster_formation_state formation_state;
    muster_cause cause;
    uint32_t revision;
    muster_ending ending;
    muster_failure failure;
    bool is_short; // it arrived as near as it could get
    uint8_t reserved[3];
    muster_unit_id target;
    muster_wall_id wall;
} muster_event;

// What happened in the last step and in the commands before it. Valid until the next command or step.
MUSTER_API const muster_event *muster_events(const muster_world *world, uint32_t *count);

// ---- Debug drawing ------------------------------------------------------------------------------------

typedef enum muster_layer {
    MUSTER_LAYER_WALLS = 1 << 0,
    MUSTER_LAYER_NAVMESH = 1 << 1,
    MUSTER_LAYER_GATES = 1 << 2,
    MUSTER_LAYER_ROUTES = 1 << 3,
    MUSTER_LAYER_PLACES = 1 << 4,
    MUSTER_LAYER_BODIES = 1 << 5,
    MUSTER_LAYER_VELOCITIES = 1 << 6,
} muster_layer;

// The host chooses a colour by the layer. Either callback may be NULL.
typedef struct muster_painter {
    void (*line)(void *context, muster_layer layer, muster_vec from, muster_vec to);
    void (*circle)(void *context, muster_layer layer, muster_vec at, float radius);
    void *context;
    uint32_t layers;      // muster_layer bits; 0 is all
    muster_vec low, high; // the corners of what is in view; all zero is the whole map
    uint64_t reserved[4];
} muster_painter;

// Draws the layers in the order above. The callbacks must not change the world.
MUSTER_API muster_status muster_draw(const muster_world *world, const muster_painter *painter);

// ---- Names, as files spell them. NULL for a value out of range ----------------------------------------

MUSTER_API const char *muster_status_name(muster_status status);
MUSTER_API const char *muster_verb_name(muster_verb verb);
MUSTER_API const char *muster_mode_name(muster_mode mode);
MUSTER_API const char *muster_state_name(muster_state state);
MUSTER_API const char *muster_allocation_name(muster_allocation allocation);
MUSTER_API const char *muster_result_name(muster_result result);
MUSTER_API const char *muster_formation_state_name(muster_formation_state state);
MUSTER_API const char *muster_cause_name(muster_cause cause);
MUSTER_API const char *muster_trigger_name(muster_trigger trigger);
MUSTER_API const char *muster_event_name(muster_event_kind kind);
MUSTER_API const char *muster_ending_name(muster_ending ending);
MUSTER_API const char *muster_failure_name(muster_failure failure);
MUSTER_API const char *muster_layout_name(muster_layout_id layout); // only the built-in ones have one
MUSTER_API const char *muster_reason_text(muster_reason reason);    // in plain words

#ifdef __cplusplus
}
#endif

#endif
