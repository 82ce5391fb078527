// What the Why, Tune and Plots tabs remember between frames.
#ifndef GAME_LAB_LAB_STATE_H
#define GAME_LAB_LAB_STATE_H

#include "files/scenario/bundle.h"
#include "files/scenario/settings_file.h"
#include "game/draw/geometry.h"

enum { TYPED_CAPACITY = 12, MOST_PRESETS = 11 };

typedef struct loaded_preset {
    const bundle_entry *entry;
    settings_file file;
} loaded_preset;

typedef enum why_page { WHY_UNIT, WHY_ORDER, WHY_PLANNER, WHY_PAGE_COUNT } why_page;

// Zeroed, it is as at the first start.
typedef struct lab_state {
    why_page page;
    muster_unit_id subject;   // counts while it is selected
    muster_order_id examined; // null follows the subject
    double usual_budget;      // what slow planning puts back, or 0

    uint32_t open_sections; // a bit for each
    int type_row;
    int held_knob; // while a slider is dragged
    box held_slider;
    bool slider_has_moved;
    bool is_typing; // into the held knob
    char typed[TYPED_CAPACITY];

    bool has_read_presets;
    bundle_list preset_list;
    loaded_preset presets[MOST_PRESETS];
    int preset_count;

    int plot_span;
} lab_state;

#endif
