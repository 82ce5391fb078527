// The script's time line under the map. It has a lane for each group, one for each door, and one for all
// else.
#ifndef GAME_EDITOR_LANES_H
#define GAME_EDITOR_LANES_H

#include "game/editor/entries.h"
#include "game/editor/legs.h"

#define LANE_HEIGHT 21.0F
#define MARK_REACH 9.0F

enum { EVERY_LANE = -1, MOST_MARKS = 256 };

typedef struct lane_places {
    box fold, zoom; // the buttons on either side of the ruler
    box ruler;      // which has every mark while it is folded
    box names, lanes;
} lane_places;

typedef struct ruler_steps {
    double labelled, fine; // in seconds
} ruler_steps;

typedef struct lane_mark {
    const scenario_event *event;
    vec centre;
} lane_mark;

// lanes.c
int lane_count(const scenario *plan);
bool lane_has(const scenario *plan, int lane, const scenario_event *event);
const char *lane_name(const scenario *plan, int lane);
colour lane_colour(const scenario *plan, int lane);
int lane_of(const scenario *plan, const scenario_event *event); // the first that has it

float lanes_height(const editor *ed);
lane_places lanes_places(const editor *ed);
box lane_box(const editor *ed, int lane);
int lanes_first_shown(const editor *ed);
int lanes_end_shown(const editor *ed);
float lanes_x_of(const editor *ed, double seconds);
double lanes_seconds_at(const editor *ed, float x);
ruler_steps lanes_ruler(const editor *ed);

// Those in view, from the left.
int lane_marks(const editor *ed, int lane, lane_mark marks[MOST_MARKS]);
bool lanes_mark_at(const editor *ed, vec point, lane_mark *found);

// lane_input.c
void lanes_reset(editor *ed); // for a new draft
void lanes_reveal_chosen(editor *ed);
void lanes_zoom_by_button(editor *ed, int direction); // 0 shows all
void lanes_choose_subject(editor *ed, int lane);
void lanes_press(editor *ed, Uint8 button);
void lanes_turn_wheel(editor *ed, float notches, float sideways);

// lane_drawing.c
void lanes_draw(const editor *ed);

#endif
