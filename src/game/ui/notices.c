// The queue of messages, and their look.
#include "game/ui/notices.h"

#include <string.h>

#define NEWS_SECONDS 3.0F
#define OFFER_SECONDS 8.0F
#define TROUBLE_SECONDS 12.0F
#define MOST_WIDTH 520.0F
#define MOST_LINES 6.0F
#define MARK_WIDTH 18.0F
#define PADDING 8.0F

void notices_remove(notices *all, int index) {
    if (index >= all->count) return;
    all->count--;
    memmove(&all->items[index], &all->items[index + 1], (size_t)(all->count - index) * sizeof(notice));
}

void notices_add(notices *all, notice_kind kind, const problem *message) {
    static const float SECONDS[] = {NEWS_SECONDS, TROUBLE_SECONDS, TROUBLE_SECONDS, OFFER_SECONDS};
    if (kind == NOTICE_OFFER) notices_withdraw_offer(all);
    // News replaces older news, and a repeated message only stays longer.
    for (int i = all->count; i-- > 0;)
        if (all->items[i].kind == NOTICE_NEWS || strcmp(all->items[i].message.text, message->text) == 0)
            notices_remove(all, i);
    if (all->count == MOST_NOTICES) notices_remove(all, 0);
    all->items[all->count++] = (notice){kind, SECONDS[kind], .message = *message};
}

void notices_add_button(notices *all, action_request request, const char *label) {
    all->items[all->count - 1].request = request;
    all->items[all->count - 1].button = label;
}

void notices_withdraw_offer(notices *all) {
    for (int i = all->count; i-- > 0;)
        if (all->items[i].kind == NOTICE_OFFER) notices_remove(all, i);
}

void notices_pin_newest(notices *all) {
    for (int i = all->count - 1; i-- > 0;)
        if (isinf(all->items[i].seconds_left)) notices_remove(all, i);
    all->items[all->count - 1].seconds_left = INFINITY;
}

void notices_age(notices *all, float seconds) {
    for (int i = all->count; i-- > 0;) {
        all->items[i].seconds_left -= seconds;
        if (all->items[i].seconds_left <= 0) notices_remove(all, i);
    }
}

void notices_draw(const notices *all, ui *widgets, box room) {
    static const colour PAINTS[] = {COLOUR_INFO, COLOUR_WARNING, COLOUR_BAD, COLOUR_INFO};
    for (int i = 0; i < all->count; i++) {
        const notice *item = &all->items[i];
        const char *text = item->message.text;
        ui_button button =
            action_button(item->request.action, item->request.argument, ICON_NONE, item->button);
        button.is_flat = false;
        float trim = MARK_WIDTH + 2 * UI_PADDING + (item->button ? ui_button_width(widgets, &button) : 0);
        box words = {
            0, 0,
            lesser(text_width(widgets->faces, TEXT_BODY, text) + 1, lesser(MOST_WIDTH, room.width - trim)),
            MOST_LINES * text_line_height(TEXT_BODY)};
        words.height = draw_paragraph(NULL, widgets->faces, words, TEXT_BODY, 0, text);
        cut_bottom(&room, PADDING);
        box row = cut_bottom(&room, words.height + 2 * PADDING);
        box area = box_centred(row, words.width + trim, row.height);
        draw_rounded(widgets->target, area, UI_PANEL_CORNER, COLOUR_PANEL);
        draw_rounded_outline(widgets->target, area, UI_PANEL_CORNER, 1,
                             colour_fade(PAINTS[item->kind], 0.7F));
        if (item->kind == NOTICE_WARNING || item->kind == NOTICE_ERROR)
            ui_region_add(widgets, area, (action_request){ACTION_DISMISS, i}, "Dismiss");
        words.x = area.x + UI_PADDING + MARK_WIDTH;
        words.y = area.y + PADDING;
        draw_disc(widgets->target, (vec){area.x + UI_PADDING + 4, words.y + text_line_height(TEXT_BODY) / 2},
                  4, PAINTS[item->kind]);
        draw_paragraph(widgets->target, widgets->faces, words, TEXT_BODY, COLOUR_TEXT, text);
        cut_right(&area, PADDING / 2);
        if (item->button) ui_button_add(widgets, &area, ALIGN_RIGHT, button);
    }
}
