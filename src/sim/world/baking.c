// The calls that bake a navmesh ahead of need.
#include "sim/base/error.h"
#include "sim/world/commands.h"
#include "sim/world/reserved.h"

muster_status muster_bake(muster_world *world, const muster_bake_def *def, float *fraction,
                          muster_error *error) {
    if (!world || !def || !fraction)
        return refuse(error, MUSTER_ERROR_INVALID, "the world, the definition or the fraction is missing");
    muster_status status = reserved_check_bake(def, error);
    if (status != MUSTER_OK) return status;
    Nav *nav = &world->nav;
    muster_bake_def body = *def;
    if (def->radius == 0) {
        if (def->type.serial >= world->units.types.count)
            return refuse(error, MUSTER_ERROR_STALE_ID, "there is no type with id %u", def->type.serial);
        const UnitType *type = &world->units.types.at[def->type.serial];
        Span kinds = passes_span(&nav->passes, type->passes);
        body.radius = type->def.radius;
        body.passes = kinds.count ? nav->passes.kinds.at + kinds.first : NULL;
        body.pass_count = kinds.count;
    }
    status = command_check_radius(body.radius, error);
    if (status == MUSTER_OK) status = command_check_radius_on_map(world, body.radius, error);
    if (status != MUSTER_OK) return status;
    world->memory.failed = false;
    return prebake_advance(nav, body.radius, body.passes, body.pass_count, fraction, error);
}

void muster_bake_abandon(muster_world *world) {
    prebake_forget_all(&world->nav);
}
