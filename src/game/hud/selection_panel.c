// What is selected, type by type, and what is in each control group.
#include "game/hud/panels.h"
#include "game/model/census.h"
#include "game/view/fighters.h"

#define HEADING_HEIGHT 19.0F
#define GAP 3.0F
#define MOST_TILE_WIDTH 112.0F
#define NAMED_TILE_WIDTH 84.0F // a narrower tile has no room for the type's name
#define WIDE_TILE_WIDTH 56.0F  // a narrower one has its count under its picture
#define LEAST_TILE_WIDTH 24.0F
#define PICTURE_RADIUS 11.0F
#define SMALL_PICTURE_RADIUS 7.0F
#define HEALTH_HEIGHT 2.0F
#define DIGIT_WIDTH 16.0F
#define GROUP_PICTURES 2
#define GROUP_PICTURE_STEP 9.0F
#define NAMED_TYPES 4 // in a group's tip

static void draw_picture(const scene *view, vec centre, float radius, const type_count *entry) {
    outfit worn = outfit_of(view, entry->type);
    draw_outfit_picture(view->target, &worn, centre, radius, (vec){0, -1},
                        scene_body_colour(view, entry->row));
}

// Of all the selected units of the type together.
static void draw_type_health(const scene *view, box tile, muster_type_id type) {
    float health = 0, full = 0;
    for (uint32_t row = 0; view->is_battle && row < view->bodies.count; row++) {
        fighter_info fighter;
        muster_unit_id id = view->bodies.id[row];
        if (view->bodies.type[row].serial != type.serial || !selection_has(view->chosen, id) ||
            !battle_unit_read(view->fight, id, &fighter))
            continue;
        health += fighter.health;
        full += fighter.full_health;
    }
    box bar = cut_bottom(&tile, HEALTH_HEIGHT);
    if (full > 0)
        draw_health_bar(view->target, box_centred(bar, bar.width - 2 * GAP, bar.height), health / full);
}

static phrase short_count(uint32_t count) {
    return count < 1000 ? phrase_count(count) : phrase_of("%uk", count / 1000);
}

static void draw_tile(ui *widgets, const scene *view, box area, const type_count *entry) {
    const char *name = session_type_name_of(view->play, entry->type);
    phrase count = phrase_count(entry->count);
    bool is_hovered = ui_region_add(
        widgets, area, (action_request){ACTION_SELECT_TYPE, (int)entry->type.serial},
        phrase_of("%s × %.40s: click for only these, with Shift for the rest", count.text, name).text);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    draw_type_health(view, area, entry->type);
    if (area.width < WIDE_TILE_WIDTH) {
        draw_text(widgets->target, widgets->faces, cut_bottom(&area, text_line_height(TEXT_SMALL)),
                  TEXT_SMALL_BOLD, ALIGN_CENTRE, COLOUR_TEXT, short_count(entry->count).text);
        draw_picture(view, vec_add(box_centre(area), (vec){0, 1}), SMALL_PICTURE_RADIUS, entry);
        return;
    }
    bool has_name = area.width >= NAMED_TILE_WIDTH;
    draw_picture(view, box_centre(cut_left(&area, area.height - 2)), PICTURE_RADIUS, entry);
    if (has_name) ui_text(widgets, cut_bottom(&area, area.height / 2 + 1), TEXT_SMALL, COLOUR_MUTED, name);
    ui_text(widgets, area, TEXT_SMALL_BOLD, COLOUR_TEXT,
            has_name ? count.text : short_count(entry->count).text);
}

static void draw_tiles(ui *widgets, const scene *view, box row, const census *counted) {
    int room = (int)((row.width + GAP) / (LEAST_TILE_WIDTH + GAP));
    int shown = counted->type_count > room ? room - 1 : counted->type_count;
    float width = lesser(floorf((row.width + GAP) / (float)lesser_int(counted->type_count, room)) - GAP,
                         MOST_TILE_WIDTH);
    uint32_t others = counted->total;
    for (int i = 0; i < shown; i++) {
        draw_tile(widgets, view, cut_left(&row, width), &counted->types[i]);
        cut_left(&row, GAP);
        others -= counted->types[i].count;
    }
    if (others > 0)
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, phrase_of("+%s", short_count(others).text).text);
}

void selection_panel_draw(const hud_state *hud, ui *widgets, const scene *view, box area) {
    census counted = census_of(&hud->commander->chosen, &view->bodies);
    box heading = cut_top(&area, HEADING_HEIGHT);
    cut_bottom(&area, GAP);
    if (counted.total == 0) {
        ui_text(widgets, heading, TEXT_SMALL_BOLD, COLOUR_FAINT, "Nothing selected");
        ui_button all = action_button(ACTION_SELECT_ALL, 0, ICON_SELECT_ALL, "Select all");
        all.is_flat = false;
        ui_button_draw(widgets, area, &all);
        return;
    }
    ui_button none = action_button(ACTION_CANCEL, 0, ICON_CLOSE, NULL);
    ui_button_draw(widgets, cut_right(&heading, LEAST_TILE_WIDTH), &none);
    ui_text(widgets, heading, TEXT_SMALL_BOLD, COLOUR_MUTED,
            phrase_of("%s selected", phrase_count(counted.total).text).text);
    draw_tiles(widgets, view, area, &counted);
}

static phrase contents_of(const scene *view, const census *counted) {
    phrase words = {{0}};
    for (int i = 0; i < lesser_int(counted->type_count, NAMED_TYPES); i++)
        words =
            phrase_of("%s%s%s × %.30s", words.text, i ? ", " : "", phrase_count(counted->types[i].count).text,
                      session_type_name_of(view->play, counted->types[i].type));
    return phrase_of("%s%s. Twice centres on them", words.text,
                     counted->type_count > NAMED_TYPES ? " and more" : "");
}

static bool is_selection(const hud_state *hud, const selection *group, uint32_t living) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < group->count; i++)
        shared += selection_has(&hud->commander->chosen, group->units[i]);
    return shared == living && living == hud->commander->chosen.count;
}

static void draw_group(const hud_state *hud, ui *widgets, const scene *view, box area, int digit,
                       const census *counted) {
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_RECALL_GROUP, digit},
                                    contents_of(view, counted).text);
    bool is_chosen = is_selection(hud, &hud->commander->groups[digit], counted->total);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_PANEL);
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, is_chosen ? COLOUR_ACCENT : COLOUR_BORDER);
    draw_text(widgets->target, widgets->faces, cut_left(&area, DIGIT_WIDTH), TEXT_SMALL_BOLD, ALIGN_CENTRE,
              COLOUR_ACCENT, phrase_of("%d", digit).text);
    for (int i = lesser_int(counted->type_count, GROUP_PICTURES); i-- > 0;)
        draw_picture(view,
                     (vec){area.x + SMALL_PICTURE_RADIUS + (float)i * GROUP_PICTURE_STEP, box_centre(area).y},
                     SMALL_PICTURE_RADIUS, &counted->types[i]);
    cut_right(&area, GAP + 1);
    draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_RIGHT, COLOUR_TEXT,
              short_count(counted->total).text);
}

static void draw_free_group(ui *widgets, box area, int digit) {
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_SET_GROUP, digit},
                                    ACTIONS[ACTION_SET_GROUP].tip);
    draw_rounded(widgets->target, area, UI_CORNER,
                 is_hovered ? COLOUR_RAISED : colour_fade(COLOUR_PANEL, 0.8F));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_BORDER);
    draw_text(widgets->target, widgets->faces, area, TEXT_SMALL, ALIGN_CENTRE, COLOUR_MUTED, "+ Group");
}

// Each digit has a place of its own, in the keyboard's order. The first free one offers to take the
// selection.
void control_groups_draw(const hud_state *hud, ui *widgets, const scene *view) {
    box column = hud->viewport->places.groups;
    float pitch = column.height / CONTROL_GROUPS;
    bool offers = hud->commander->chosen.count > 0;
    for (int i = 1; i <= CONTROL_GROUPS && column.width > 0; i++) {
        int digit = i % CONTROL_GROUPS;
        box area = cut_top(&column, pitch);
        area.height -= GAP;
        census counted = census_of(&hud->commander->groups[digit], &view->bodies);
        if (counted.total > 0) {
            draw_group(hud, widgets, view, area, digit, &counted);
        } else if (offers) {
            draw_free_group(widgets, area, digit);
            offers = false;
        }
    }
}
