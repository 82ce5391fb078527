// What the peer holds. Only its own files include this.
#ifndef BENCH_PEER_STATE_H
#define BENCH_PEER_STATE_H

#include "bench/peer.h"
#include "bench/peer_ground.h"

typedef struct peer_unit {
    int agent;
    muster_type_def type;
    float speed_factor;
    uint32_t frozen_until;
    bool holds;
    muster_vec bound_for;  // where the crowd's last step has left it
    float nearest;         // to its goal so far,
    uint32_t nearest_tick; // and when
    // Of Muster's unit in this row:
    uint32_t revision;
    bool has_place, is_planning;
    muster_vec place;
    uint32_t heir; // the row of the peer's unit that goes to this place
} peer_unit;

typedef struct place_change {
    uint32_t row;
    muster_vec from;
} place_change;

struct peer {
    const session *play;
    session *speaker; // that it listens to
    peer_style style;
    crowd_def def;
    crowd *agents;
    peer_ground ground;
    uint32_t tick, busy_tick;
    double milliseconds;
    bool is_unread;     // the crowd has stepped since `position` was filled in
    bool lacked_memory; // for a path, since the world was last followed
    uint32_t count;     // of rows
    peer_unit *units;
    place_change *changes; // scratch
    muster_unit_id *id;
    muster_vec *position, *velocity, *heading, *goal;
    uint8_t *has_goal, *state;
};

// Gives each unit its goal, or takes it away.
void peer_follow_places(peer *other);

// Sends it on its way anew.
void peer_send(peer *other, uint32_t row);

// Notes whether the crowd's last step has got it any nearer.
void peer_note_headway(peer *other, uint32_t row);

// Sets a unit's state from where it is.
void peer_judge(peer *other, uint32_t row, uint32_t patience_ticks);

#endif
