// Making the companies good between waves.
#include "rules/defence/state.h"

static bool is_like(const muster_block *company, muster_type_id type, uint32_t tag) {
    return company->type.serial == type.serial && company->tag == tag;
}

// Several blocks may make up one company. The first stands for them all, and the others have no strength.
static uint32_t full_strength(const defence_def *def, uint32_t index) {
    uint32_t strength = 0;
    for (uint32_t i = 0; i < def->company_count; i++) {
        if (!is_like(&def->companies[index], def->companies[i].type, def->companies[i].tag)) continue;
        if (i < index) return 0;
        strength += def->companies[i].count;
    }
    return strength;
}

// Newcomers join the survivors, or stand where the company began if there are none.
static muster_status fill_ranks(defence *self, uint32_t index) {
    uint32_t count = 0;
    const muster_unit_id *ids = defence_list_team(self, DEFENDERS, &count);
    if (!ids) return MUSTER_ERROR_NO_MEMORY;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block = self->def.companies[index];
    spawn.block.count = full_strength(&self->def, index);
    for (uint32_t i = 0; i < count && spawn.block.count > 0; i++) {
        muster_unit_info unit;
        if (muster_unit_read(self->base.host.world, ids[i], &unit) != MUSTER_OK ||
            !is_like(&spawn.block, unit.type, unit.tag))
            continue;
        spawn.block.count--;
        spawn.block.at = unit.position;
        spawn.block.heading = unit.heading;
        spawn.block.spacing = 0; // so that none is put down across a wall
    }
    muster_status status = spawn.block.count > 0 ? defence_apply(self, &spawn, NULL) : MUSTER_OK;
    return status == MUSTER_ERROR_NO_ROOM ? MUSTER_OK : status;
}

muster_status companies_make_good(defence *self) {
    muster_command healing = muster_command_default(MUSTER_DO_HOST);
    healing.purpose = PURPOSE_HEAL;
    healing.units = defence_list_team(self, DEFENDERS, &healing.unit_count);
    muster_status status = healing.units ? defence_apply(self, &healing, NULL) : MUSTER_ERROR_NO_MEMORY;
    for (uint32_t i = 0; status == MUSTER_OK && i < self->def.company_count; i++)
        status = fill_ranks(self, i);
    return status;
}
