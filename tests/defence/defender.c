// The commands of Hold the line, for tests.
#include "defence/defender.h"

#include <string.h>

#define CELL 40.0F

const defence *siege_of(const session *play) {
    const defence *siege = defence_of(session_match(play));
    REQUIRE(siege);
    return siege;
}

defence_standing standing_of(const session *play) {
    return defence_read(siege_of(play));
}

static muster_command on_cells(command_purpose purpose, row cells) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = purpose;
    command.to = (muster_vec){((float)cells.column + 0.5F) * CELL, ((float)cells.line + 0.5F) * CELL};
    command.by = (muster_vec){(float)cells.across * CELL, (float)cells.down * CELL};
    return command;
}

muster_command building(const session *play, row cells) {
    muster_command command = on_cells(PURPOSE_BUILD, cells);
    for (uint32_t i = 0; cells.tower && i < session_type_count(play); i++)
        if (strcmp(session_type_name(play, i), cells.tower) == 0)
            command.block.type = session_type_id(play, i);
    assert_true(!cells.tower || command.block.type.serial);
    return command;
}

muster_command demolition(row cells) {
    return on_cells(PURPOSE_DEMOLISH, cells);
}

muster_command wave_call(void) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = PURPOSE_CALL_WAVE;
    return command;
}

const char *refusal_for(session *play, muster_command command) {
    static problem error;
    return session_apply(play, &command, NULL, &error) ? NULL : error.text;
}

void must_do(session *play, muster_command command) {
    const char *refusal = refusal_for(play, command);
    if (refusal) fail_msg("at (%g, %g): %s", command.to.x, command.to.y, refusal);
}

void post(session *play, const char *group, muster_vec at) {
    uint32_t index = 0;
    problem error;
    REQUIRE(session_group_add(play, group, &index, &error));
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.units = session_group_units(play, index, &command.unit_count);
    command.to = at;
    command.stance = (muster_stance){.has_facing = true, .facing = 180};
    must_do(play, command);
}
