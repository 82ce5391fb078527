// The row of layouts that shows in formation mode.
#include "game/hud/panels.h"
#include "game/session/formation_orders.h"

#define HINT_WIDTH 380.0F // that it leaves of its row, if it can
#define MOST_BUTTON_WIDTH 130.0F
#define BUILT_IN (MUSTER_LAYOUT_FIRST_DEFINED - 1)
#define MOST_OWN 3U // the scenario's other layouts come a page at a time

static const icon ICONS[MUSTER_LAYOUT_FIRST_DEFINED] = {
    [MUSTER_LAYOUT_LINE] = ICON_LINE,     [MUSTER_LAYOUT_COLUMN] = ICON_COLUMN,
    [MUSTER_LAYOUT_WEDGE] = ICON_WEDGE,   [MUSTER_LAYOUT_BOX] = ICON_BOX,
    [MUSTER_LAYOUT_CIRCLE] = ICON_CIRCLE,
};

typedef struct picker {
    ui_button buttons[BUILT_IN + MOST_OWN + 2];
    phrase titles[BUILT_IN + MOST_OWN], tips[BUILT_IN + MOST_OWN];
    int count;
} picker;

static void add_layout(picker *row, const hud_state *hud, uint32_t serial) {
    const char *title = session_layout_name_of(runs_play(hud->runs), (muster_layout_id){serial});
    int at = row->count++;
    row->titles[at] = serial <= BUILT_IN ? phrase_capital(title) : phrase_of("%s", title);
    row->tips[at] = phrase_of("Form up as: %s", title);
    row->buttons[at] = (ui_button){{ACTION_SET_LAYOUT, (int)serial},
                                   serial <= BUILT_IN ? ICONS[serial] : ICON_AUTHORED,
                                   row->titles[at].text,
                                   row->tips[at].text,
                                   ACTION_NEXT_LAYOUT,
                                   .is_on = serial == layout_in_use(hud->commander).serial,
                                   .is_flat = true};
}

static void list_layouts(picker *row, const hud_state *hud) {
    uint32_t last = session_layout_count(runs_play(hud->runs));
    uint32_t used = layout_in_use(hud->commander).serial;
    uint32_t page = used > BUILT_IN ? used - (used - BUILT_IN - 1) % MOST_OWN : BUILT_IN + 1;
    for (uint32_t serial = 1; serial <= BUILT_IN; serial++) add_layout(row, hud, serial);
    for (uint32_t serial = page; serial <= last && serial < page + MOST_OWN; serial++)
        add_layout(row, hud, serial);
    if (last > BUILT_IN + MOST_OWN)
        row->buttons[row->count++] = action_button(ACTION_NEXT_LAYOUT, 0, ICON_STEP, NULL);
    row->buttons[row->count] = action_button(ACTION_COMPANIES, 0, ICON_COMPANIES, "Companies");
    row->buttons[row->count++].is_on = companies_in_use(hud->commander);
}

static float width_of(ui *widgets, const ui_button *button) {
    return lesser(ui_button_width(widgets, button), MOST_BUTTON_WIDTH);
}

static float measure(ui *widgets, const picker *row) {
    float width = 0;
    for (int i = 0; i < row->count; i++) width += width_of(widgets, &row->buttons[i]);
    return width;
}

void layout_picker_draw(const hud_state *hud, ui *widgets, box *row) {
    picker choices = {0};
    list_layouts(&choices, hud);
    // The built-in ones have icons that say enough.
    if (measure(widgets, &choices) > row->width - HINT_WIDTH)
        for (int i = 0; i < BUILT_IN; i++) choices.buttons[i].label = NULL;
    if (measure(widgets, &choices) > row->width - HINT_WIDTH) choices.buttons[choices.count - 1].label = NULL;
    for (int i = 0; i < choices.count; i++) {
        box area = cut_left(row, width_of(widgets, &choices.buttons[i]));
        ui_button_draw(widgets, box_centred(area, area.width, CONSOLE_BUTTON_HEIGHT), &choices.buttons[i]);
    }
}
