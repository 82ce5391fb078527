// Checks and indexes the links.
#include "sim/nav/links.h"

#include "sim/base/error.h"

#define SHORTEST_LINK 1.0f

static Box end_box(const void *links, uint32_t jump) {
    return box_around(links_start(links, jump), 0);
}

static muster_status check_link(const muster_link *link, Vec size, muster_error *error) {
    Box map = box_of(vec(0, 0), size);
    if (!boxes_touch(map, (Box){link->from, link->from}) || !boxes_touch(map, (Box){link->to, link->to}))
        return refuse(error, MUSTER_ERROR_INVALID, "a link's ends must lie on the map");
    if (distance(link->from, link->to) < SHORTEST_LINK)
        return refuse(error, MUSTER_ERROR_INVALID, "a link's ends must be at least 1 apart");
    return MUSTER_OK;
}

muster_status links_build(Links *links, Memory *memory, const muster_world_def *def, muster_error *error) {
    if (def->link_count && !def->links) return refuse(error, MUSTER_ERROR_INVALID, "the links are missing");
    if (def->link_count > MUSTER_MAX_LINKS)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d links", MUSTER_MAX_LINKS);
    for (uint32_t i = 0; i < def->link_count; i++) {
        const muster_link *link = &def->links[i];
        muster_status status = check_link(link, def->size, error);
        if (status != MUSTER_OK) return blame(error, status, i);
        if (!array_push(memory, &links->list, (Link){{link->from, link->to}, link->both_ways}))
            return refuse_memory(error);
    }
    return box_tree_build(&links->tree, memory, 2 * links->list.count, end_box, links) ? MUSTER_OK
                                                                                       : refuse_memory(error);
}

void links_free(Links *links, Memory *memory) {
    array_free(memory, &links->list);
    box_tree_free(&links->tree, memory);
}

bool links_end_near(const Links *links, Vec point, float reach) {
    BoxWalk walk;
    box_walk_box(&walk, &links->tree, box_around(point, reach));
    for (uint32_t jump; box_walk_next(&walk, &jump);)
        if (distance_squared(links_start(links, jump), point) < squared(reach)) return true;
    return false;
}
