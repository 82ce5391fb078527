// Links: ways through the air between two points. A jump is named by twice its link, plus the end that it
// starts from.
#ifndef SIM_NAV_LINKS_H
#define SIM_NAV_LINKS_H

#include "sim/base/box_tree.h"

STATE_BEGIN
typedef struct Link {
    Vec ends[2];
    uint32_t both_ways;
} Link;
STATE_END

typedef struct Links {
    ARRAY(Link) list;
    BoxTree tree; // of ends, numbered as jumps are
} Links;

muster_status links_build(Links *links, Memory *memory, const muster_world_def *def, muster_error *error);
void links_free(Links *links, Memory *memory);

static inline bool links_allow(const Links *links, uint32_t jump) {
    return jump % 2 == 0 || links->list.at[jump / 2].both_ways;
}

static inline Vec links_start(const Links *links, uint32_t jump) {
    return links->list.at[jump / 2].ends[jump % 2];
}

bool links_end_near(const Links *links, Vec point, float reach);

#endif
