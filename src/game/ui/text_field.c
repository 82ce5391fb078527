// Edits and draws a field's text.
#include "game/ui/text_field.h"

#include "files/text/utf8.h"

#include <SDL_clipboard.h>
#include <stdlib.h>
#include <string.h>

#define PADDING_X 7.0F
#define PADDING_Y 3.0F
#define MOST_BYTES 4000U
#define CONTINUATION_MASK 0xC0U
#define CONTINUATION 0x80U

bool text_field_open(text_field *field, const char *text, bool is_all_chosen) {
    text_field_close(field);
    *field = (text_field){strdup(text), strlen(text), is_all_chosen};
    if (field->text) SDL_StartTextInput();
    return field->text != NULL;
}

void text_field_close(text_field *field) {
    if (field->text) SDL_StopTextInput();
    free(field->text);
    *field = (text_field){0};
}

static size_t neighbour(const char *text, size_t at, int direction) {
    if (direction < 0 ? at == 0 : !text[at]) return at;
    do at += (size_t)direction;
    while (at > 0 && ((unsigned char)text[at] & CONTINUATION_MASK) == CONTINUATION);
    return at;
}

static void erase(text_field *field, size_t from, size_t to) {
    if (field->is_all_chosen) {
        from = 0;
        to = strlen(field->text);
    }
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
    field->is_all_chosen = false;
}

void text_field_insert(text_field *field, const char *text) {
    erase(field, field->caret, field->caret);
    size_t length = strlen(field->text);
    for (size_t left = strlen(text), bytes = 0; left > 0 && length < MOST_BYTES;
         left -= bytes, text += bytes) {
        bytes = utf8_sequence_length(text, left);
        if (bytes == 0) {
            bytes = 1;
            continue;
        }
        char *grown = realloc(field->text, length + bytes + 1);
        if (!grown) return;
        field->text = grown;
        memmove(grown + field->caret + bytes, grown + field->caret, length - field->caret + 1);
        memcpy(grown + field->caret, (unsigned char)*text < ' ' ? " " : text, bytes);
        field->caret += bytes;
        length += bytes;
    }
}

static void press_with_control(text_field *field, SDL_Keycode key) {
    if (key == SDLK_a) field->is_all_chosen = true;
    if ((key == SDLK_c || key == SDLK_x) && SDL_SetClipboardText(field->text) == 0 && key == SDLK_x)
        erase(field, 0, strlen(field->text));
    if (key != SDLK_v) return;
    char *pasted = SDL_GetClipboardText();
    if (pasted) text_field_insert(field, pasted);
    SDL_free(pasted);
}

void text_field_press(text_field *field, const SDL_Keysym *key) {
    size_t before = neighbour(field->text, field->caret, -1);
    size_t after = neighbour(field->text, field->caret, 1);
    if (key->mod & KMOD_CTRL) {
        press_with_control(field, key->sym);
        return;
    }
    switch (key->sym) {
    case SDLK_BACKSPACE: erase(field, before, field->caret); break;
    case SDLK_DELETE: erase(field, field->caret, after); break;
    case SDLK_LEFT: field->caret = field->is_all_chosen ? 0 : before; break;
    case SDLK_RIGHT: field->caret = after; break;
    case SDLK_HOME: field->caret = 0; break;
    case SDLK_END: field->caret = strlen(field->text); break;
    default: return;
    }
    field->is_all_chosen = false;
}

bool text_field_wants(const SDL_Keysym *key) {
    SDL_Keycode name = key->sym;
    if (key->mod & KMOD_CTRL) return name == SDLK_a || name == SDLK_c || name == SDLK_x || name == SDLK_v;
    return name < SDLK_F1 || name > SDLK_F12;
}

bool text_to_number(const char *text, double *number) {
    phrase plain = phrase_of("%s", text);
    // strtod alone would also take "inf" and hexadecimal.
    if (strspn(plain.text, "0123456789.,+-eE ") != strlen(text)) return false;
    char *comma = strchr(plain.text, ',');
    if (comma) *comma = '.';
    char *end = NULL;
    *number = strtod(plain.text, &end);
    return end != plain.text && !end[strspn(end, " ")] && isfinite(*number);
}

typedef struct field_line {
    size_t start, length, next;
    bool is_last;
} field_line;

static field_line line_from(fonts *faces, const char *text, size_t start, float width) {
    field_line line = {
        start, text[start] ? text_wrapped_bytes(faces, TEXT_BODY, text + start, width - 2 * PADDING_X) : 0, 0,
        false};
    size_t end = start + line.length;
    line.next = text[end] == ' ' || text[end] == '\n' ? end + 1 : end;
    line.is_last = !text[end] || line.next == start;
    return line;
}

static phrase part_of(const char *text, size_t start, size_t length) {
    return phrase_of("%.*s", (int)length, text + start);
}

float text_field_height(ui *widgets, float width, const char *text) {
    float lines = 1;
    for (field_line line = line_from(widgets->faces, text, 0, width); !line.is_last;
         line = line_from(widgets->faces, text, line.next, width))
        lines++;
    return lines * text_line_height(TEXT_BODY) + 2 * PADDING_Y;
}

void text_field_draw(ui *widgets, box area, action_request request, const text_field *field, const char *text,
                     const char *hint) {
    bool is_hovered = ui_region_add(widgets, area, request, NULL);
    draw_rounded(widgets->target, area, UI_CORNER - 2, is_hovered && !field ? COLOUR_BORDER : COLOUR_RAISED);
    if (field) draw_rounded_outline(widgets->target, area, UI_CORNER - 2, 1, COLOUR_ACCENT);
    if (field) text = field->text;
    box row = {area.x + PADDING_X, area.y + PADDING_Y, area.width - 2 * PADDING_X,
               text_line_height(TEXT_BODY)};
    if (!text[0]) ui_text(widgets, row, TEXT_BODY, COLOUR_FAINT, hint);
    for (field_line line = {0}; !line.is_last;) {
        line = line_from(widgets->faces, text, line.next, area.width);
        phrase words = part_of(text, line.start, line.length);
        if (field && field->is_all_chosen && text[0]) {
            draw_box(widgets->target,
                     (box){row.x, row.y, text_width(widgets->faces, TEXT_BODY, words.text), row.height},
                     colour_fade(COLOUR_INFO, 0.4F));
        } else if (field && field->caret >= line.start && (field->caret < line.next || line.is_last)) {
            float x = text_width(widgets->faces, TEXT_BODY,
                                 part_of(text, line.start, field->caret - line.start).text);
            draw_box(widgets->target, (box){row.x + x, row.y + 2, 1, row.height - 4}, COLOUR_ACCENT);
        }
        ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, words.text);
        row.y += row.height;
    }
}

void text_field_point(text_field *field, ui *widgets, box area, vec point) {
    field_line line = line_from(widgets->faces, field->text, 0, area.width);
    for (int row = floor_int((point.y - area.y - PADDING_Y) / text_line_height(TEXT_BODY));
         row > 0 && !line.is_last; row--)
        line = line_from(widgets->faces, field->text, line.next, area.width);
    field->is_all_chosen = false;
    field->caret = line.start;
    for (float before = 0; field->caret < line.start + line.length;) {
        size_t next = neighbour(field->text, field->caret, 1);
        float after =
            text_width(widgets->faces, TEXT_BODY, part_of(field->text, line.start, next - line.start).text);
        if (area.x + PADDING_X + (before + after) / 2 > point.x) return;
        field->caret = next;
        before = after;
    }
}
