// The peer: DetourCrowd on a Muster world's map, with its units and the places that it gave them.
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "files/problem.h"
#include "muster_inspect.h"
#include "play/session.h"

typedef struct peer peer;

// Takes the walls, bodies, velocities and goals as they are now, and plans every path. NULL on failure.
peer *peer_create(const session *play, bool tuned, problem *error);
void peer_destroy(peer *other);

void peer_step(peer *other);

// Only ids, positions, velocities, radii and states are filled in. Valid until the next step.
muster_bodies peer_bodies(peer *other);

#endif
