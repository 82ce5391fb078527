// A scenario's `defence` section, which makes it a game of Hold the line.
#ifndef FILES_SCENARIO_DEFENCE_SECTION_H
#define FILES_SCENARIO_DEFENCE_SECTION_H

#include "files/json/json_writer.h"
#include "files/map/document.h"
#include "files/scenario/scenario.h"
#include "rules/defence/defence.h"

// Adds to the document what it leaves to the bundled rules: keys of the section, the companies and a
// duration. It does nothing to a document with no such section.
bool defence_section_complete(document *opened);

// Before the types, which may name the kind of the player's walls.
bool defence_section_name_kind(scenario *plan, const json_node *node);

// After the scenario's own types.
bool defence_section_add_types(scenario *plan, const json_node *root);

// After the units. Types are numbered as in the plan's blocks.
bool defence_section_read(scenario *plan, const json_node *node);
void defence_section_write(json_writer *out, const scenario *plan);

#endif
