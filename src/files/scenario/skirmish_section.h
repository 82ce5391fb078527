// Reading and writing a scenario's `skirmish` section.
#ifndef FILES_SCENARIO_SKIRMISH_SECTION_H
#define FILES_SCENARIO_SKIRMISH_SECTION_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "files/scenario/scenario.h"

// The first brings in the roster, and comes before anything that names a type. The second adds the groups
// that recruits join, so it comes after the file's own. Each passes over a node that is absent.
bool skirmish_section_prepare(scenario *plan, const json_node *node);
bool skirmish_section_read(scenario *plan, const json_node *node);

// With every default spelt out. It writes nothing for a scenario that has none.
void skirmish_section_write(json_writer *out, const scenario *plan);

#endif
