// Hashes, saves and restores a world. State holds no pointers and no Detour references, so it is all bytes.
#include "sim/world/state.h"

#include <xxhash.h>

#include "sim/base/error.h"
#include "sim/nav/restore.h"

typedef enum Keeping {
    VALUE,   // a struct
    LIST,    // an array
    SCRATCH, // an array that holds nothing from one tick to the next, or that is derived
} Keeping;

typedef struct Part {
    size_t offset, size; // of the struct, or of one item
    Keeping keeping;
} Part;

#define MEMBER(path) (((muster_world *)NULL)->path)
#define VALUE(path) {offsetof(muster_world, path), sizeof MEMBER(path), VALUE},
#define LIST(path) {offsetof(muster_world, path), sizeof MEMBER(path).at[0], LIST},
#define SCRATCH(path) {offsetof(muster_world, path), 0, SCRATCH},
#define SLOTS(path) VALUE(path.counts) LIST(path.run_bits) LIST(path.by_serial) LIST(path.vacant)
#define DISC_GRID(path) VALUE(path.shape) LIST(path.discs) LIST(path.heads)
#define SEARCH(path) VALUE(path.aim) LIST(path.visits) LIST(path.open) SCRATCH(path.visit_of)
#define UNIT_FIELD(type, name) LIST(units.name)

// clang-format off
static const Part PARTS[] = {
    NAV_PARTS(VALUE, LIST) LIST(nav.areas.costs) LIST(nav.areas.profile_ends) LIST(nav.areas.by_hash)

    SCRATCH(chain_marks) VALUE(settings) LIST(thaws) VALUE(events_read) SCRATCH(members) SCRATCH(marks)

    VALUE(units.now) SLOTS(units.slots) UNIT_FIELDS(UNIT_FIELD) RARE_UNIT_FIELDS(UNIT_FIELD)
    LIST(units.types) LIST(units.awake)
    DISC_GRID(units.sleepers) LIST(units.flights) LIST(units.newly_resting) SCRATCH(units.due)
    LIST(movement.snapshots) LIST(units.tallies) LIST(units.changed_orders) LIST(units.events)

    VALUE(orders.now) SLOTS(orders.slots) LIST(orders.list) LIST(orders.queued_orders) LIST(orders.requests)
    LIST(orders.line) LIST(orders.closing) DISC_GRID(orders.claims) LIST(orders.routes.waypoints)
    SCRATCH(orders.routes.line) SCRATCH(orders.routes.next_line) SCRATCH(orders.routes.renumbered)

    VALUE(planner.now) VALUE(planner.plan.now) LIST(planner.plan.members) LIST(planner.plan.parties)
    LIST(planner.plan.places) LIST(planner.plan.stations) LIST(planner.plan.evidence)
    VALUE(planner.plan.oldest_evidence) DISC_GRID(planner.plan.taken) LIST(planner.plan.spans)
    VALUE(planner.plan.flood.aim) SEARCH(planner.plan.flood.search) LIST(planner.plan.flood.candidates)
    LIST(planner.plan.flood.order) SEARCH(planner.plan.search)
    SCRATCH(planner.plan.keys)

    FORMATION_PARTS(VALUE, LIST, SCRATCH, DISC_GRID, SEARCH)
    SCRATCH(planner.plan.roots) CROWD_PARTS(VALUE, LIST, SCRATCH)
    FIELD_PARTS(VALUE, LIST, SCRATCH) LIST(orders.ribbons.list) LIST(orders.ribbons.sections) LIST(orders.ribbons.rows) LIST(orders.ribbons.positions)
    QUEUE_PARTS(VALUE, LIST, SCRATCH)
    STEERING_PARTS(VALUE, LIST, SCRATCH)
    CONTACT_PARTS(VALUE, SCRATCH, DISC_GRID) LIST(units.chases) LIST(units.chasers) LIST(orders.quarries)
};
// clang-format on

#define FOR_EACH_PART(part) for (const Part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++)

typedef struct Bytes {
    const void *at;
    uint64_t size;
} Bytes;

// A snapshot is this, and then each part's size and bytes.
typedef struct Header {
    uint64_t size, checksum; // of the rest
    uint64_t map;
} Header;

static Bytes bytes_of(const muster_world *world, const Part *part) {
    const char *member = (const char *)world + part->offset;
    if (part->keeping == VALUE) return (Bytes){member, part->size};
    AnyArray array;
    memcpy(&array, member, sizeof array);
    return (Bytes){array.at, array.count * part->size};
}

void state_free(muster_world *world) {
    FOR_EACH_PART(part) {
        if (part->keeping != VALUE) array_free(&world->memory, (char *)world + part->offset);
    }
}

// Words go in as they lie in memory, so the order of bytes counts too.
uint64_t state_layout_hash(void) {
    uint64_t hash = 0;
    FOR_EACH_PART(part) {
        uint64_t words[] = {part->size, part->keeping};
        hash = XXH3_64bits_withSeed(words, sizeof words, hash);
    }
    return hash;
}

uint64_t muster_hash(const muster_world *world) {
    uint64_t hash = world->nav.map_hash;
    FOR_EACH_PART(part) {
        Bytes bytes = bytes_of(world, part);
        hash = XXH3_64bits_withSeed(bytes.at, bytes.size, hash);
    }
    return hash;
}

size_t muster_snapshot_size(const muster_world *world) {
    size_t size = sizeof(Header);
    FOR_EACH_PART(part) size += sizeof(uint64_t) + bytes_of(world, part).size;
    return size;
}

muster_status muster_snapshot_save(const muster_world *world, void *buffer, size_t size) {
    if (!world) return MUSTER_ERROR_INVALID;
    if (!buffer || size < muster_snapshot_size(world)) return MUSTER_ERROR_INVALID;
    char *start = (char *)buffer + sizeof(Header), *at = start;
    FOR_EACH_PART(part) {
        Bytes bytes = bytes_of(world, part);
        memcpy(at, &bytes.size, sizeof bytes.size);
        if (bytes.size) memcpy(at + sizeof bytes.size, bytes.at, bytes.size);
        at += sizeof bytes.size + bytes.size;
    }
    Header header = {(uint64_t)(at - start), XXH3_64bits(start, (size_t)(at - start)), world->nav.map_hash};
    memcpy(buffer, &header, sizeof header);
    return MUSTER_OK;
}

static Bytes read_part(const char **at) {
    Bytes bytes = {*at + sizeof bytes.size, 0};
    memcpy(&bytes.size, *at, sizeof bytes.size);
    *at += sizeof bytes.size + bytes.size;
    return bytes;
}

static bool make_room(muster_world *world, const char *at) {
    FOR_EACH_PART(part) {
        Bytes bytes = read_part(&at);
        if (part->keeping == LIST &&
            !array_grow(&world->memory, (char *)world + part->offset, part->size, bytes.size / part->size))
            return false;
    }
    return true;
}

static void copy_parts(muster_world *world, const char *at) {
    FOR_EACH_PART(part) {
        Bytes bytes = read_part(&at);
        char *member = (char *)world + part->offset;
        if (part->keeping == SCRATCH) continue;
        if (part->keeping == LIST)
            array_set_count(&world->memory, member, part->size, bytes.size / part->size, 0);
        if (bytes.size) memcpy((void *)bytes_of(world, part).at, bytes.at, bytes.size);
    }
}

// Some arrays are promised to have room for an entry for every unit or order.
static bool rebuild_derived(muster_world *world) {
    Plan *plan = &world->planner.plan;
    world->awake_bodies.fresh = false;
    world_follow_with_queries(world);
    return units_reserve(&world->units, 0) &&
           contact_reserve(&world->contact, &world->units, world->units.chases.count) &&
           orders_reserve(&world->orders, 0) && world_reserve(world, world->units.slots.counts.rows) &&
           standing_index(&world->nav.standing, &world->memory) && formations_restored(&world->formations) &&
           search_reindex(&plan->search, &world->nav) && search_reindex(&plan->flood.search, &world->nav);
}

muster_status muster_snapshot_restore(muster_world *world, const void *buffer, size_t size,
                                      muster_error *error) {
    if (!world) return refuse(error, MUSTER_ERROR_INVALID, "the world is missing");
    Header header;
    if (!buffer || size < sizeof header)
        return refuse(error, MUSTER_ERROR_INVALID, "the snapshot is cut short");
    memcpy(&header, buffer, sizeof header);
    const char *parts = (const char *)buffer + sizeof header;
    if (header.size > size - sizeof header || header.checksum != XXH3_64bits(parts, header.size))
        return refuse(error, MUSTER_ERROR_INVALID, "the snapshot is cut short or damaged");
    if (header.map != world->nav.map_hash)
        return refuse(error, MUSTER_ERROR_INVALID, "the snapshot is of another map");
    world->memory.failed = false;
    heaps_end(&world->heaps);
    NavBuilt built = {0};
    nav_swap_built(&world->nav, &built);
    muster_status status = make_room(world, parts) ? MUSTER_OK : refuse_memory(error);
    if (status == MUSTER_OK) {
        copy_parts(world, parts);
        status = nav_match(&world->nav, &built, error);
    } else {
        nav_swap_built(&world->nav, &built);
    }
    nav_built_free(&built, &world->memory);
    return status != MUSTER_OK || rebuild_derived(world) ? status : refuse_memory(error);
}
