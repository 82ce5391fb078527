// The laboratory: what the Why, Tune and Plots tabs remember, and their actions.
#ifndef GAME_LAB_LAB_H
#define GAME_LAB_LAB_H

#include "files/scenario/bundle.h"
#include "files/scenario/settings_file.h"
#include "game/session/commander.h"
#include "game/ui/text_field.h"
#include "game/view/viewport.h"

enum { MOST_PRESETS = 11 };

typedef struct loaded_preset {
    const bundle_entry *entry;
    settings_file file;
} loaded_preset;

typedef enum why_page { WHY_UNIT, WHY_ORDER, WHY_PLANNER, WHY_PAGE_COUNT } why_page;

typedef struct lab_state {
    command_state *commander;
    run_state *runs;
    feedback_state *feedback;
    view_state *viewport; // it looks at the unit that is asked about
    const input_state *input;

    why_page page;
    muster_unit_id subject;   // counts while it is selected
    muster_order_id examined; // null follows the subject
    double usual_budget;      // what slow planning puts back, or 0

    uint32_t open_sections; // a bit for each
    int type_row;
    int held_knob; // while a slider is dragged
    bool slider_has_moved;
    text_field typing; // for the held knob

    bool has_read_presets;
    bundle_list preset_list;
    loaded_preset presets[MOST_PRESETS];
    int preset_count;

    int plot_span;
} lab_state;

void lab_init(lab_state *lab, command_state *commander, view_state *viewport);
void lab_free(lab_state *lab);

// False if the action is not its own.
bool lab_act(lab_state *lab, action_request request);
void lab_hear(lab_state *lab, unsigned items);

#endif
