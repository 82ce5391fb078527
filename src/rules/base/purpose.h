// What the rules mean by a command's `purpose`, which the library leaves to its host.
#ifndef RULES_BASE_PURPOSE_H
#define RULES_BASE_PURPOSE_H

typedef enum command_purpose {
    PURPOSE_NONE,
    PURPOSE_ATTACK, // makes a MOVE an attack-move, and an APPROACH an attack

    // With MUSTER_DO_HOST and `team`, for the match.
    PURPOSE_RALLY,     // to
    PURPOSE_RECRUIT,   // block.type
    PURPOSE_BUILD,     // to, and `value` for what
    PURPOSE_DEMOLISH,  // to
    PURPOSE_CALL_WAVE, // the next one comes now

    PURPOSE_HEAL, // with MUSTER_DO_HOST and `units`: the battle gives them their full health

    // With MUSTER_DO_HOST, for the battle sandbox.
    PURPOSE_COMMAND, // the player takes `team`
    PURPOSE_WATCH,   // or none

    PURPOSE_LOSE_SIGHT, // with MUSTER_DO_HOST, for the battle: the orders of `team` let go of `units`
    PURPOSE_COUNT,
} command_purpose;

#endif
