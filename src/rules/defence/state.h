// What the files of a defence share.
#ifndef RULES_DEFENCE_STATE_H
#define RULES_DEFENCE_STATE_H

#include "rules/base/plane.h"
#include "rules/defence/defence.h"

// Both corners are in it.
typedef struct cell_box {
    grid_cell first, last;
} cell_box;

// A command to build or to demolish, on the grid.
typedef struct work_order {
    cell_box cells;
    uint32_t tower; // as in `defence_work`
    bool demolishes;
} work_order;

typedef struct way_finder way_finder;

// Nothing here is state, so readings may write to it.
typedef struct defence_scratch {
    muster_unit_id *ids;
    uint32_t id_capacity;
    way_finder *finder;
    struct {
        cell_box cells;
        uint32_t revision, tick;
        const char *refusal;
    } last_cut; // for previews
} defence_scratch;

struct defence {
    match base;
    defence_def def;
    defence_scratch *scratch;
    uint32_t revision; // grows when the works change, and with each load. It is no state

    float funds;
    uint32_t lives, kills, seconds_saved;
    uint32_t waves_begun, waves_paid, waves_held;
    uint32_t wave_tick;                                           // when the latest began
    uint32_t entered[DEFENCE_MOST_ENTRANCES][DEFENCE_MOST_KINDS]; // of that wave
    uint32_t on_map;
    uint32_t pause_ticks, breach_tick, end_tick;
    uint32_t progress_tick; // when the wave last got on, in any way
    float least_distance;   // summed over the horde, since then
    defence_work works[DEFENCE_MOST_WORKS];
    uint32_t work_count;
};

static inline muster_status defence_apply(const defence *self, const muster_command *command,
                                          muster_outcome *outcome) {
    muster_outcome unwanted;
    return self->base.host.apply(self->base.host.context, command, outcome ? outcome : &unwanted, NULL);
}

static inline bool cell_box_holds(cell_box box, grid_cell cell) {
    return cell.column >= box.first.column && cell.column <= box.last.column && cell.row >= box.first.row &&
           cell.row <= box.last.row;
}

static inline bool cell_boxes_match(cell_box a, cell_box b) {
    return cell_box_holds(a, b.first) && cell_box_holds(a, b.last) && cell_box_holds(b, a.first) &&
           cell_box_holds(b, a.last);
}

static inline muster_shape cell_box_shape(const defence_def *def, cell_box box) {
    return (muster_shape){.kind = MUSTER_SHAPE_RECT,
                          .at = {(float)box.first.column * def->cell, (float)box.first.row * def->cell},
                          .size = {(float)(box.last.column - box.first.column + 1) * def->cell,
                                   (float)(box.last.row - box.first.row + 1) * def->cell}};
}

// A team's units, oldest first, in the scratch. NULL for want of memory.
muster_unit_id *defence_list_team(const defence *self, uint32_t team, uint32_t *count);

// horde.c
uint32_t horde_to_enter(const defence *self);
muster_status horde_let_in(defence *self);
muster_status horde_enter_keep(defence *self);
muster_status horde_drive_on(defence *self);

// companies.c
muster_status companies_make_good(defence *self);

// works.c. The first gives a refusal, or NULL.
const char *work_order_read(const defence_def *def, const muster_command *command, work_order *order);
muster_status works_obey(defence *self, const muster_command *command, muster_error *error);

// blockade.c. Why walls may not fill these cells, or NULL.
const char *blockade_refusal(const defence *self, cell_box cells);
bool horde_kind_walks(const defence *self, muster_type_id type);

// ways.c
void way_finder_free(way_finder *finder);

#endif
