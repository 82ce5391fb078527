// The views of muster_inspect.h for ribbons and lanes.
#include "muster_inspect.h"
#include "sim/orders/path.h"
#include "sim/world/world.h"

static uint32_t branch_count_of(const Ribbons *ribbons, const Ribbon *ribbon) {
    uint32_t count = 0;
    for (const Ribbon *other = ribbons->list.at; other < ribbons->list.at + ribbons->list.count; other++)
        if (other->crowd == ribbon->crowd && other->branch >= count) count = other->branch + 1;
    return count;
}

// It gives up its left half, at most, to an oncoming stream.
static muster_section describe_section(const Ribbon *ribbon, const Section *section) {
    float right = section->edge[RIGHT];
    float left = clamp(-section->own[LEFT], section->edge[LEFT], (section->edge[LEFT] + right) / 2);
    return (muster_section){section->at,
                            {add_scaled(section->at, section->across, left - ribbon->radius),
                             add_scaled(section->at, section->across, right + ribbon->radius)},
                            section->left};
}

static bool touches(const Ribbons *ribbons, const Ribbon *ribbon, Box view) {
    const Section *sections = ribbon_sections(ribbons, ribbon);
    Box before = box_around(sections[ribbon->rear].at, 0);
    for (uint32_t i = ribbon->rear ? ribbon->rear - 1 : 0; i < ribbon->sections.count; i++) {
        muster_section section = describe_section(ribbon, &sections[i]);
        Box ground = box_with(box_of(section.edges[LEFT], section.edges[RIGHT]), section.middle);
        if (boxes_touch(view, box_joined(ground, before))) return true;
        before = ground;
    }
    return false;
}

// The list is in the order of its numbers. NULL if that one is not in it.
static muster_ribbon *find_listed(muster_ribbon *listed, uint32_t count, uint32_t number) {
    while (count > 0) {
        muster_ribbon *middle = &listed[count / 2];
        if (middle->number == number) return middle;
        if (middle->number < number) listed = middle + 1;
        count = middle->number < number ? (count - 1) / 2 : count / 2;
    }
    return NULL;
}

// The ribbons' own counts are some ticks old and go by whole sections, so a picture of them would jerk.
static void count_walkers(const muster_world *world, muster_ribbon *listed, uint32_t count) {
    const Units *units = &world->units;
    muster_ribbon *own = NULL;
    for (uint32_t i = 0; count && i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        const PathCursor *path = &units->path.at[unit];
        const Ribbon *ribbon = ribbons_of(&world->orders.ribbons, path);
        if (!ribbon || path->section >= ribbon->sections.count) continue;
        if (!own || own->number != path->ribbon - 1u) own = find_listed(listed, count, path->ribbon - 1u);
        if (!own) continue;
        const Section *section = &ribbon_sections(&world->orders.ribbons, ribbon)[path->section];
        float to_go = section->left - section_past(section, units->position.at[unit]);
        if (!own->walkers++) own->walker = units->id.at[unit];
        own->rear = greater(own->rear, to_go);
        own->front = lesser(own->front, to_go);
    }
}

uint32_t muster_inspect_ribbons(const muster_world *world, muster_vec low, muster_vec high,
                                muster_ribbon *ribbons, uint32_t capacity) {
    const Ribbons *all = &world->orders.ribbons;
    uint32_t count = 0, kept = 0;
    for (uint32_t number = 0; number < all->list.count && count < capacity; number++) {
        const Ribbon *ribbon = &all->list.at[number];
        if (ribbon->walkers && touches(all, ribbon, (Box){low, high}))
            ribbons[count++] = (muster_ribbon){.number = number,
                                               .crowd = ribbon->crowd,
                                               .branch = ribbon->branch,
                                               .branch_count = branch_count_of(all, ribbon),
                                               .radius = ribbon->radius,
                                               .front = FAR_AWAY};
    }
    count_walkers(world, ribbons, count);
    for (uint32_t i = 0; i < count; i++)
        if (ribbons[i].walkers) ribbons[kept++] = ribbons[i];
    return kept;
}

void muster_inspect_sections(const muster_world *world, uint32_t ribbon,
                             void (*visit)(void *context, const muster_section *section), void *context) {
    const Ribbons *all = &world->orders.ribbons;
    const Ribbon *own = ribbon < all->list.count ? &all->list.at[ribbon] : NULL;
    for (uint32_t i = 0; own && i < own->sections.count; i++) {
        muster_section section = describe_section(own, &ribbon_sections(all, own)[i]);
        visit(context, &section);
    }
}

// NULL unless the unit is on its way along one.
static const Ribbon *ribbon_walked_by(const muster_world *world, uint32_t unit) {
    const Units *units = &world->units;
    return unit != NONE && state_is_awake(units->state.at[unit]) && units->has_goal.at[unit]
               ? ribbons_of(&world->orders.ribbons, &units->path.at[unit])
               : NULL;
}

bool muster_inspect_lane(const muster_world *world, muster_unit_id id, muster_lane *lane) {
    uint32_t unit = slots_find(&world->units.slots, id.serial);
    const Ribbon *ribbon = ribbon_walked_by(world, unit);
    if (!ribbon) return false;
    const PathCursor *path = &world->units.path.at[unit];
    bool is_joining = path->section == OFF_RIBBON;
    uint32_t last = ribbon->sections.count - 1, next = path->section < last ? path->section : last;
    const Section *section = &ribbon_sections(&world->orders.ribbons, ribbon)[is_joining ? 0 : next];
    float room = greater(section->own[LEFT] + section->own[RIGHT], 0);
    *lane = (muster_lane){.ribbon = path->ribbon - 1u,
                          .branch = ribbon->branch,
                          .branch_count = branch_count_of(&world->orders.ribbons, ribbon),
                          .members = ribbon->members,
                          .share = path->lane,
                          .width = lesser(room, lesser(path->width, section->width)) + 2 * ribbon->radius,
                          .is_narrowed = room < path->width,
                          .is_joining = is_joining,
                          .is_in_ranks = path->in_ranks};
    return true;
}
