// The list of regions, hovering, tooltips and scrolling.
#include "game/ui/ui.h"

#define TIP_DELAY_SECONDS 0.35F
#define TIP_HEIGHT 30.0F
#define TIP_GAP 7.0F
#define ENDLESS 1e6F
#define SCROLL_BAR_WIDTH 3.0F

const ui_region *ui_region_at(const ui *widgets, vec point) {
    for (int i = widgets->region_count; i-- > 0;)
        if (box_contains(widgets->regions[i].area, point)) return &widgets->regions[i];
    return NULL;
}

box ui_area_of(const ui *widgets, action_request request) {
    for (int i = widgets->region_count; i-- > 0;)
        if (requests_match(widgets->regions[i].request, request)) return widgets->regions[i].area;
    return (box){0};
}

void ui_begin(ui *widgets, vec pointer, float seconds) {
    const ui_region *under = ui_region_at(widgets, pointer);
    action_request hovered = under ? under->request : (action_request){0};
    widgets->hover_seconds = requests_match(hovered, widgets->hovered) ? widgets->hover_seconds + seconds : 0;
    widgets->hovered = hovered;
    widgets->pointer = pointer;
    widgets->region_count = 0;
    widgets->tip.text.text[0] = '\0';
}

bool ui_region_add(ui *widgets, box area, action_request request, const char *tip) {
    area = box_intersect(area, canvas_points(widgets->target, widgets->target->clip));
    if (area.width <= 0 || area.height <= 0 || widgets->region_count == UI_MOST_REGIONS) return false;
    widgets->regions[widgets->region_count++] = (ui_region){area, .request = request};
    if (!request.action || !requests_match(request, widgets->hovered) ||
        !box_contains(area, widgets->pointer))
        return false;
    widgets->tip.subject = area;
    widgets->tip.text = key_text(widgets->keys, tip ? tip : "");
    widgets->tip.key = keymap_key_for(widgets->keys, request);
    return true;
}

bool ui_button_region(ui *widgets, box area, const ui_button *button) {
    ui_region *added = &widgets->regions[widgets->region_count];
    bool is_hovered = ui_region_add(widgets, area, button->request, button->tip);
    if (button->label && added < &widgets->regions[widgets->region_count])
        SDL_utf8strlcpy(added->label, button->label, sizeof added->label);
    if (!is_hovered) return false;
    if (button->keyed) widgets->tip.key = keymap_key_for(widgets->keys, (action_request){button->keyed, 0});
    return true;
}

bool ui_awaits_tip(const ui *widgets) {
    return widgets->tip.text.text[0] && widgets->hover_seconds < TIP_DELAY_SECONDS;
}

void ui_end(ui *widgets) {
    const char *text = widgets->tip.text.text;
    if (!text[0] || ui_awaits_tip(widgets)) return;
    box room = box_grow(canvas_bounds(widgets->target), -TIP_GAP);
    const char *key = widgets->tip.key.text;
    box subject = widgets->tip.subject;
    float width = text_width(widgets->faces, TEXT_BODY, text) + 2 * UI_MARGIN;
    if (key[0]) width += ui_key_cap_width(widgets, key) + TIP_GAP;
    box area = box_centred(subject, lesser(width, room.width), TIP_HEIGHT);
    area.x = clamp(area.x, room.x, box_right(room) - area.width);
    bool goes_below = box_centre(subject).y < box_centre(room).y;
    area.y = goes_below ? box_bottom(subject) + TIP_GAP : subject.y - TIP_GAP - TIP_HEIGHT;
    draw_rounded_glow(widgets->target, area, UI_CORNER, 8, colour_fade(COLOUR_BLACK, 0.5F));
    draw_rounded(widgets->target, area, UI_CORNER, COLOUR_VOID);
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_FAINT);
    cut_left(&area, UI_MARGIN);
    cut_right(&area, TIP_GAP);
    if (key[0]) ui_key_cap(widgets, &area, ALIGN_RIGHT, key);
    ui_text(widgets, area, TEXT_BODY, COLOUR_TEXT, text);
}

ui_scroll_pass ui_scroll_begin(ui *widgets, scroll_id id, box window) {
    ui_scroll *list = &widgets->scrolls[id];
    list->offset = clamp(list->offset, 0, greater(list->content_height - window.height, 0));
    return (ui_scroll_pass){id,
                            window,
                            {window.x, window.y - list->offset, window.width, ENDLESS},
                            canvas_clip(widgets->target, window)};
}

void ui_scroll_end(ui *widgets, const ui_scroll_pass *pass) {
    ui_scroll *list = &widgets->scrolls[pass->list];
    widgets->target->clip = pass->outer_clip;
    box window = pass->window;
    list->content_height = pass->rest.y - (window.y - list->offset);
    if (list->content_height <= window.height + 1) return;
    float shown = window.height / list->content_height;
    box bar = {box_right(window) + 4, window.y + list->offset * shown, SCROLL_BAR_WIDTH,
               window.height * shown};
    draw_rounded(widgets->target, box_intersect(bar, box_grow(window, UI_MARGIN)), SCROLL_BAR_WIDTH,
                 COLOUR_FAINT);
}
