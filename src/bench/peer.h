// The peer: DetourCrowd on a Muster world's map, with its units and the places that it gave them.
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "bench/peer_style.h"
#include "muster_inspect.h"
#include "play/session.h"

typedef struct peer peer;

// Why the peer could not do this, or NULL if it can.
const char *peer_lacks_for_command(const muster_command *command);
const char *peer_lacks_for_type(const muster_type_def *type, bool passes_walls);

// Names the first block or entry of the script that it could not. A rival is refused for such a scenario.
bool peer_can_play(const scenario *plan, problem *error);

// Takes the walls, bodies, velocities and goals as they are now, and plans every path. NULL on failure.
// The session must outlive it.
peer *peer_create(const session *play, peer_style style, problem *error);
void peer_destroy(peer *other);

// From now on it is also teleported, knocked back and frozen with the session's units.
void peer_listen(peer *other, session *play);

// Call after each step of the session. It takes over what is new there, moves on by a tick, and judges its
// own states. At a lower rate than Muster's it steps ahead, and its bodies cover that step in even parts.
bool peer_shadow(peer *other, problem *error);
double peer_milliseconds(
    const peer *other); // of processor time, that DetourCrowd's last step took for each of its ticks

// Nobody has got any nearer to its goal for some time, or all are there.
bool peer_has_settled(const peer *other);

// A tick of only DetourCrowd's own update, for timing it. Use either this or peer_shadow.
void peer_step(peer *other);
uint32_t peer_ticks_per_step(const peer *other);

// In the world's rows. Valid until the next step or command of either.
muster_bodies peer_bodies(peer *other);

#endif
