// A C++ host of the installed library. It has a name that the library uses inside, which must not clash.
#include <muster.h>
#include <muster_inspect.h>

#include <memory>

extern "C" int recast_bake();
extern "C" int recast_bake() {
    return 0;
}

int main() {
    muster_world_def def = muster_world_def_default();
    def.size = {600, 300};
    const std::unique_ptr<muster_world, void (*)(muster_world *)> world(muster_world_create(&def, nullptr),
                                                                        muster_world_destroy);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN),
                   move = muster_command_default(MUSTER_DO_MOVE);
    spawn.block.at = {100, 150};
    muster_outcome outcome;
    if (!world || muster_apply(world.get(), &spawn, &outcome, nullptr) != MUSTER_OK) return 1;
    move.units = &outcome.first_unit;
    move.unit_count = 1;
    move.to = {300, 150};
    if (muster_apply(world.get(), &move, nullptr, nullptr) != MUSTER_OK) return 1;
    for (int tick = 0; tick < 4 * MUSTER_TICKS_PER_SECOND; tick++) muster_step(world.get());
    return muster_state_count(world.get(), MUSTER_ARRIVED) == 1 ? recast_bake() : 1;
}
