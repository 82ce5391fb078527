// Who may enter a gate that is too narrow for two streams.
//
// A unit is admitted to its whole run at once: its next gate, and the narrow ones that follow with no room to
// wait between. It is admitted when nobody uses any of them the other way, so two files never meet in a bend,
// an airlock or a junction. One that has waited for a whole turn stops new admissions against it.
#ifndef SIM_TRAFFIC_TURNS_H
#define SIM_TRAFFIC_TURNS_H

#include "sim/traffic/queue.h"

// Enters a unit at each gate of its run. This comes first, for all units.
void turns_register(Traffic *traffic, const Orders *orders, uint32_t unit);

// Counts one in the air as a user of its link.
void turns_register_flight(Traffic *traffic, const Orders *orders, const Flight *flight);

// Admits those of a queue that may go, and holds the rest.
void turns_admit(Queue *queue);

// How far before a gate's mouth those wait that are not admitted.
float turns_hold_distance(const Gate *gate, const GateFlow *flow);

muster_sharing turns_sharing(const Orders *orders, uint32_t index, const GateFlow *flow);

#endif
