// The ways in which the peer is set up, and changing one by name.
#ifndef BENCH_PEER_STYLE_H
#define BENCH_PEER_STYLE_H

#include "bench/crowd_shim.h"
#include "files/text/problem.h"

typedef struct peer_style {
    crowd_tuning tuning;
    bool is_rival; // it plays a user's scenario, on a mesh as fine as Muster's
} peer_style;

peer_style peer_style_demo(void);  // Recast's demo, but stepped on every tick. The benchmark's yardstick
peer_style peer_style_cheap(void); // the same, with a shorter range and fewer samples
peer_style peer_style_cheap_20hz(void);
peer_style peer_style_rival(void); // the best with avoidance that tools/tune-peer has found

// Makes the changes of "KEY=VALUE,KEY=VALUE".
bool peer_style_change(peer_style *style, const char *changes, problem *error);

// Every setting, in the form that peer_style_change reads.
problem peer_style_text(const peer_style *style);

#endif
