// The Why tab: a unit's reasons, an order's evidence and the planner's work.
#ifndef GAME_LAB_WHY_H
#define GAME_LAB_WHY_H

#include "game/lab/lab.h"

enum { MOST_CHAIN_LINKS = 64, MOST_CANDIDATES = 1024 };

// Who waits for whom, from the unit that was asked about.
typedef struct wait_chain {
    muster_unit_id units[MOST_CHAIN_LINKS];
    int count;       // the first included
    bool is_ring;    // the last waits for one of the others
    bool is_cut_off; // it goes on
} wait_chain;

wait_chain wait_chain_from(const muster_world *world, muster_unit_id first);

// The selected unit that the tab is about, or null.
muster_unit_id why_subject(const lab_state *lab);

// The order that it is about: the one asked for, or else the subject's, or else the newest. False if none.
bool why_order(const lab_state *lab, uint32_t *index);

// What the unit says of itself, without the name of its state.
phrase why_reason(const muster_world *world, muster_unit_id unit);

// These are empty if there is nothing to say: whom or what it goes for, and how it differs from a plain
// walker.
phrase why_target(const session *play, const muster_unit_info *unit);
phrase why_nature(const session *play, const muster_unit_info *unit);

bool planning_is_slow(const muster_world *world);

colour finding_colour(muster_finding finding);
void draw_finding(canvas *target, vec centre, float radius, muster_finding finding);

// These cut their height from the top of `rest`.
void why_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest);
void why_unit_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest);
void why_contact_draw(ui *widgets, const scene *view, box *rest, const muster_unit_info *unit);
void why_fight_draw(ui *widgets, const scene *view, box *rest, muster_unit_id id);
void why_meter_draw(ui *widgets, box *rest, const char *name, float share, colour paint, const char *value);
void why_way_draw(ui *widgets, const muster_world *world, box *rest, muster_unit_id id);
void why_order_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest);
void why_planner_draw(const lab_state *lab, ui *widgets, box *rest);

// For the Orders tab: a lone selected unit's reason, which leads to the rest.
void why_teaser_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest);

// The open page's marks on the map.
void why_mark_map(const lab_state *lab, const scene *view);

// A fighter's reach, its leash and its target.
void why_mark_fight(const scene *view, muster_unit_id id);

// The spots that the plan under way has weighed so far.
void why_mark_planning(const scene *view);

// Draws a gate's mouth, and names it by its number.
void mark_gate(const scene *view, uint32_t gate, colour paint);

// Actions.
void why_turn_to(lab_state *lab, int page);
void why_ask_unit(lab_state *lab, int serial);
void why_ask_neighbour(lab_state *lab, int step);
void why_ask_order(lab_state *lab, int serial);
void why_slow_planning(lab_state *lab);

#endif
