// A saved game: a header, a description that every later release can read, the exact state for the build that
// wrote it, and a checksum. docs/formats.md has the layout.
#include <xxhash.h>

#include "sim/base/error.h"
#include "sim/save/description.h"
#include "sim/world/state.h"
#include "sim/world/world.h"

enum { SAVE_FORMAT = 1 };

// Offsets in the header.
enum {
    FORMAT = 8,
    SIMULATION = 12,
    DESCRIPTION_SIZE = 16,
    STATE_SIZE = 24,
    BUILD = 32,
    MESHES = 40,
    HEADER_SIZE = 48
};
enum { CHECKSUM_SIZE = 8 };

static const uint8_t MAGIC[FORMAT] = {0x89, 'M', 'U', 'S', 'T', 'E', 'R', '\n'};

// The exact state counts only beside the very description that it was saved with.
static uint64_t build_mark(const uint8_t *description, size_t size) {
    return XXH3_64bits_withSeed(description, size, state_layout_hash());
}

// The state refers to polygons and nodes by number, and another build of Recast may bake other ones. It is 0
// while the meshes are ahead of the state, as a refused command can leave them.
static uint64_t meshes_mark(const muster_world *world) {
    const Nav *nav = &world->nav;
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        if (nav->edits_in_mesh[size] != nav->state.edits_baked) return 0;
    return muster_inspect_mesh_hash(world);
}

static uint64_t checksum_of(const uint8_t *head, size_t head_size, const void *state, size_t state_size) {
    return XXH3_64bits_withSeed(state, state_size, XXH3_64bits(head, head_size));
}

// The header and the description.
static bool make_head(const muster_world *world, size_t state_size, ByteList *head, Memory *memory) {
    Description description = {0};
    bool fine = array_resize(memory, head, HEADER_SIZE, 0) && describe_world(world, &description, memory) &&
                description_encode(&description, head, memory);
    description_free(&description, memory);
    if (!fine) return false;
    memcpy(head->at, MAGIC, sizeof MAGIC);
    put_word(head->at + FORMAT, SAVE_FORMAT, 4);
    put_word(head->at + SIMULATION, MUSTER_SIMULATION_VERSION, 4);
    put_word(head->at + DESCRIPTION_SIZE, head->count - HEADER_SIZE, 8);
    put_word(head->at + STATE_SIZE, state_size, 8);
    put_word(head->at + BUILD, build_mark(head->at + HEADER_SIZE, head->count - HEADER_SIZE), 8);
    put_word(head->at + MESHES, meshes_mark(world), 8);
    return true;
}

muster_status muster_save(const muster_world *world, muster_writer writer, muster_error *error) {
    if (!world || !writer.write)
        return refuse(error, MUSTER_ERROR_INVALID, "the world or the writer is missing");
    Memory memory = {.allocator = world->memory.allocator};
    size_t state_size = muster_snapshot_size(world);
    ByteList head = {0};
    void *state =
        make_head(world, state_size, &head, &memory) ? memory_resize(&memory, NULL, state_size) : NULL;
    muster_status status = state ? muster_snapshot_save(world, state, state_size) : refuse_memory(error);
    if (status == MUSTER_OK) {
        uint8_t checksum[CHECKSUM_SIZE];
        put_word(checksum, checksum_of(head.at, head.count, state, state_size), sizeof checksum);
        if (!writer.write(writer.context, head.at, head.count) ||
            !writer.write(writer.context, state, state_size) ||
            !writer.write(writer.context, checksum, sizeof checksum))
            status = refuse(error, MUSTER_ERROR_CANCELLED, "the writer gave up");
    }
    memory_free(&memory, state);
    array_free(&memory, &head);
    return status;
}

typedef struct FileSections {
    const uint8_t *header, *description, *state;
    size_t description_size, state_size;
} FileSections;

static muster_status find_sections(const uint8_t *bytes, size_t size, FileSections *file,
                                   muster_error *error) {
    if (!bytes || !size) return refuse(error, MUSTER_ERROR_INVALID, "the saved game is empty");
    if (memcmp(bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0)
        return refuse(error, MUSTER_ERROR_INVALID, "this is no saved game");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return refuse(error, MUSTER_ERROR_INVALID, "the saved game is cut short");
    uint32_t format = (uint32_t)get_word(bytes + FORMAT, 4);
    if (!format || format > SAVE_FORMAT)
        return refuse(error, MUSTER_ERROR_INVALID,
                      "the saved game is damaged, or from a later release: its format is %u, and this one "
                      "reads up to %d",
                      format, SAVE_FORMAT);
    uint64_t description_size = get_word(bytes + DESCRIPTION_SIZE, 8),
             state_size = get_word(bytes + STATE_SIZE, 8);
    size_t room = size - HEADER_SIZE - CHECKSUM_SIZE;
    if (description_size > room || state_size > room - description_size)
        return refuse(error, MUSTER_ERROR_INVALID, "the saved game is cut short");
    if (description_size + state_size < room)
        return refuse(error, MUSTER_ERROR_INVALID,
                      "the saved game is damaged: there are bytes after its end");
    const uint8_t *state = bytes + HEADER_SIZE + description_size;
    *file = (FileSections){bytes, bytes + HEADER_SIZE, state, description_size, state_size};
    if (get_word(state + state_size, CHECKSUM_SIZE) !=
        checksum_of(bytes, HEADER_SIZE + description_size, state, state_size))
        return refuse(error, MUSTER_ERROR_INVALID, "the saved game is damaged: its checksum is wrong");
    return MUSTER_OK;
}

static bool is_of_this_build(const FileSections *file) {
    return get_word(file->header + SIMULATION, 4) == MUSTER_SIMULATION_VERSION &&
           get_word(file->header + BUILD, 8) == build_mark(file->description, file->description_size);
}

// MUSTER_ERROR_INVALID says that the state does not suit this build after all.
static muster_status restore_exactly(muster_world *world, const FileSections *file, muster_error *error) {
    muster_status status = muster_snapshot_restore(world, file->state, file->state_size, error);
    if (status != MUSTER_OK) return status;
    uint64_t saved = get_word(file->header + MESHES, 8), own = meshes_mark(world);
    return !saved || !own || saved == own ? MUSTER_OK : MUSTER_ERROR_INVALID;
}

struct muster_loader {
    Memory memory;
    muster_world_def host;
    FileSections file;
    Description description;
    muster_world *world; // of the map alone
    uint32_t next_type;  // to bake
};

muster_loader *muster_load_begin(const void *bytes, size_t size, const muster_world_def *def,
                                 muster_error *error) {
    muster_world_def host = def ? *def : muster_world_def_default();
    Memory memory = {.allocator = host.allocator};
    FileSections file = {0};
    if (find_sections(bytes, size, &file, error) != MUSTER_OK) return NULL;
    muster_loader *loader = memory_resize(&memory, NULL, sizeof *loader);
    if (!loader) {
        refuse_memory(error);
        return NULL;
    }
    *loader = (muster_loader){memory, host, .file = file};
    if (description_decode(&loader->description, file.description, file.description_size, &loader->memory,
                           error) == MUSTER_OK)
        loader->world = rebuild_map(&loader->description, &host, error);
    if (loader->world) return loader;
    muster_load_abandon(loader);
    return NULL;
}

// What cannot be baked is left for muster_load_end to refuse.
float muster_load_step(muster_loader *loader) {
    const Description *from = &loader->description;
    uint32_t *next = &loader->next_type, baked = 0, all = 0;
    while (*next < from->types.count && !from->types.at[*next].is_baked) ++*next;
    if (*next == from->types.count) return 1;
    for (uint32_t i = 0; i < from->types.count; i++) {
        all += from->types.at[i].is_baked != 0;
        baked += from->types.at[i].is_baked && i < *next;
    }
    const SavedType *type = &from->types.at[*next];
    muster_bake_def def = {.radius = type->def.radius,
                           .passes = POOLED(from->numbers, type->passes),
                           .pass_count = type->passes.count};
    float fraction = 1;
    if (muster_bake(loader->world, &def, &fraction, NULL) != MUSTER_OK || fraction == 1) ++*next;
    return ((float)baked + fraction) / (float)all;
}

static muster_world *revive(muster_loader *loader, bool *planned_again, muster_error *error) {
    muster_world *world = loader->world;
    loader->world = NULL;
    *planned_again = loader->host.plan_again || !is_of_this_build(&loader->file);
    for (; world; *planned_again = true) {
        muster_status status = *planned_again ? rebuild_game(world, &loader->description, error)
                                              : restore_exactly(world, &loader->file, error);
        if (status == MUSTER_OK) return world;
        muster_world_destroy(world);
        if (*planned_again || status != MUSTER_ERROR_INVALID) return NULL;
        world = rebuild_map(&loader->description, &loader->host, error);
    }
    return NULL;
}

muster_world *muster_load_end(muster_loader *loader, muster_load_info *info, muster_error *error) {
    muster_error refusal = {0};
    bool planned_again = false;
    muster_world *world = revive(loader, &planned_again, &refusal);
    if (error && !world) *error = refusal;
    if (info && world)
        *info = (muster_load_info){(uint32_t)get_word(loader->file.header + FORMAT, 4),
                                   (uint32_t)get_word(loader->file.header + SIMULATION, 4),
                                   .planned_again = planned_again};
    muster_load_abandon(loader);
    return world;
}

void muster_load_abandon(muster_loader *loader) {
    if (!loader) return;
    Memory memory = loader->memory;
    muster_world_destroy(loader->world);
    description_free(&loader->description, &memory);
    memory_free(&memory, loader);
}

muster_world *muster_load(const void *bytes, size_t size, const muster_world_def *def, muster_load_info *info,
                          muster_error *error) {
    muster_loader *loader = muster_load_begin(bytes, size, def, error);
    return loader ? muster_load_end(loader, info, error) : NULL;
}
