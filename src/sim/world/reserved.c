// Looks at the reserved room of the structs that a host fills in.
#include "sim/world/reserved.h"

#include "sim/base/error.h"

bool bytes_are_zero(const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    unsigned char seen = 0;
    while (size--) seen |= *byte++;
    return !seen;
}

static muster_status refuse_reserved(muster_error *error, const char *name) {
    return refuse(
        error, MUSTER_ERROR_INVALID,
        "the reserved room of a %s is not zero: clear it, or use a library later than " MUSTER_VERSION, name);
}

muster_status reserved_check_command(const muster_command *command, muster_error *error) {
    if (!RESERVED_IS_CLEAR(*command)) return refuse_reserved(error, "muster_command");
    if (!RESERVED_IS_CLEAR(command->type)) return refuse_reserved(error, "muster_type_def");
    if (!RESERVED_IS_CLEAR(command->block)) return refuse_reserved(error, "muster_block");
    if (!RESERVED_IS_CLEAR(command->stance)) return refuse_reserved(error, "muster_stance");
    if (command->verb != MUSTER_DO_DEFINE_LAYOUT || !command->slots || command->slot_count > MUSTER_MAX_SLOTS)
        return MUSTER_OK;
    for (uint32_t i = 0; i < command->slot_count; i++)
        if (!RESERVED_IS_CLEAR(command->slots[i]))
            return blame(error, refuse_reserved(error, "muster_slot_def"), i);
    return MUSTER_OK;
}

muster_status reserved_check_bake(const muster_bake_def *def, muster_error *error) {
    return RESERVED_IS_CLEAR(*def) ? MUSTER_OK : refuse_reserved(error, "muster_bake_def");
}

muster_status reserved_check_world(const muster_world_def *def, muster_error *error) {
    if (!RESERVED_IS_CLEAR(*def)) return refuse_reserved(error, "muster_world_def");
    for (uint32_t i = 0; i < def->zone_count; i++)
        if (!RESERVED_IS_CLEAR(def->zones[i])) return blame(error, refuse_reserved(error, "muster_zone"), i);
    for (uint32_t i = 0; i < def->area_count; i++)
        if (!RESERVED_IS_CLEAR(def->areas[i])) return blame(error, refuse_reserved(error, "muster_area"), i);
    for (uint32_t i = 0; i < def->link_count; i++)
        if (!RESERVED_IS_CLEAR(def->links[i])) return blame(error, refuse_reserved(error, "muster_link"), i);
    return MUSTER_OK;
}
