// The name of each group that stands together.
#include "game/view/marks.h"
#include "game/view/scene.h"

#define MOST_SAMPLES 300U
#define MOST_NAMED_GROUPS 32
// A group is strung out, and gets no name, if its square has more squared radii than this for each unit.
#define MOST_NAMED_SPREAD 32.0F

typedef struct huddle {
    box bounds; // on the screen
    float radius;
    uint32_t count; // 0 also for a group that gets no name
} huddle;

// A large group is measured by a sample, the same on every frame.
static huddle measure_group(const scene *view, uint32_t tag) {
    huddle group = {0};
    const muster_unit_id *units = session_group_units(view->play, tag, &group.count);
    for (uint32_t i = 0; i < group.count; i += group.count / MOST_SAMPLES + 1) {
        muster_unit_info unit;
        if (muster_unit_read(view->world, units[i], &unit) != MUSTER_OK) continue;
        vec point = scene_unit_point(view, &unit);
        group.bounds = i ? box_include(group.bounds, point) : box_around(point, 0);
        group.radius = greater(group.radius, unit.radius * scene_zoom(view));
    }
    return group;
}

static void measure_groups(const scene *view, huddle *groups) {
    for (uint32_t tag = 0; tag < MOST_NAMED_GROUPS && tag < session_group_count(view->play); tag++) {
        huddle *group = &groups[tag];
        *group = measure_group(view, tag);
        float most_area = MOST_NAMED_SPREAD * group->radius * group->radius * (float)group->count;
        float side = greater(group->bounds.width, group->bounds.height);
        if (side * side > most_area) group->count = 0;
        group->bounds = box_grow(group->bounds, ring_radius(group->radius) + 2);
    }
}

// A group that others stand all round is named from outside them.
static void name_group(const scene *view, const huddle *groups, uint32_t tag) {
    box others[MOST_NAMED_GROUPS];
    int count = 0;
    box own = groups[tag].bounds, crowd = own;
    for (uint32_t other = 0; other < MOST_NAMED_GROUPS; other++) {
        if (other == tag || groups[other].count == 0) continue;
        box bounds = others[count++] = groups[other].bounds;
        if (box_overlaps(box_grow(bounds, groups[tag].radius), own)) crowd = box_union(crowd, bounds);
    }
    colour paint = scene_group_colour(view, tag);
    const char *name = session_group_name(view->play, tag);
    if (!labels_add_clear_of(view->tags, view->faces, own, (box_list){.boxes = others, .count = count}, paint,
                             name))
        labels_add(view->tags, view->faces, crowd, paint, name);
}

void draw_group_names(const scene *view) {
    huddle groups[MOST_NAMED_GROUPS] = {0};
    measure_groups(view, groups);
    for (uint32_t tag = 0; tag < MOST_NAMED_GROUPS; tag++)
        if (groups[tag].count > 0 && session_group_name(view->play, tag)[0]) name_group(view, groups, tag);
}
