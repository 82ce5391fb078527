// Finds each label a side of its subject where it covers no other.
#include "game/view/labels.h"

#define LABEL_HEIGHT 19.0F
#define LABEL_PADDING 7.0F
#define MOST_TEXT_WIDTH 180.0F
#define GAP 4.0F
#define NAME_HEIGHT 13.0F
#define NAME_PADDING 2.0F
#define LEADER_LENGTH 7.0F
#define NAME_RINGS 2

void labels_begin(labels *tags, const ui *widgets, box room) {
    tags->room = room;
    tags->widgets = widgets;
    tags->count = 0;
}

static bool is_free(const labels *tags, box area) {
    if (!box_contains(tags->room, box_corner(area)) || !box_contains(tags->room, box_far_corner(area)))
        return false;
    for (int i = 0; i < tags->count; i++)
        if (box_overlaps(box_grow(area, 1), tags->placed[i].area)) return false;
    for (int i = 0; i < tags->widgets->region_count; i++)
        if (box_overlaps(area, tags->widgets->regions[i].area)) return false;
    return true;
}

static bool hides_any(box area, box_list bodies) {
    for (int i = 0; i < bodies.count; i++)
        if (box_overlaps(area, bodies.boxes[i])) return true;
    return false;
}

bool labels_add_clear_of(labels *tags, fonts *faces, box subject, box_list others, colour paint,
                         const char *text) {
    if (tags->count == MOST_LABELS || !box_overlaps(box_grow(subject, GAP), tags->room)) return false;
    float width = lesser(text_width(faces, TEXT_SMALL_BOLD, text), MOST_TEXT_WIDTH) + 2 * LABEL_PADDING;
    box middle = box_centred(subject, width, LABEL_HEIGHT);
    const vec corners[] = {{middle.x, subject.y - GAP - LABEL_HEIGHT},
                           {middle.x, box_bottom(subject) + GAP},
                           {box_right(subject) + GAP, middle.y},
                           {subject.x - GAP - width, middle.y}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        box area = {corners[i].x, corners[i].y, width, LABEL_HEIGHT};
        if (!is_free(tags, area) || hides_any(area, others)) continue;
        tags->placed[tags->count++] = (map_label){area, paint, phrase_of("%s", text), .is_bare = false};
        return true;
    }
    return false;
}

bool labels_add(labels *tags, fonts *faces, box subject, colour paint, const char *text) {
    return labels_add_clear_of(tags, faces, subject, (box_list){0}, paint, text);
}

bool labels_add_name(labels *tags, fonts *faces, box subject, vec outward, box_list bodies, colour paint,
                     const char *text) {
    static const float EIGHTHS[] = {0, 1, -1, 2, -2, 3, -3, 4};
    if (tags->count == MOST_LABELS) return false;
    float width = lesser(text_width(faces, TEXT_SMALL, text), MOST_TEXT_WIDTH) + 2 * NAME_PADDING;
    float first = roundf(vec_degrees(outward) / 45);
    for (int i = 0; i < NAME_RINGS * COUNT_OF(EIGHTHS); i++) {
        int ring = i / COUNT_OF(EIGHTHS);
        vec side = vec_from_degrees(45 * (first + EIGHTHS[i % COUNT_OF(EIGHTHS)]));
        vec rim = vec_advance(box_centre(subject), side, subject.width / 2);
        vec tip = vec_advance(rim, side, LEADER_LENGTH + (float)ring * NAME_HEIGHT);
        box area = box_centred(box_around(tip, 0), width, NAME_HEIGHT);
        area.x += roundf(side.x) * width / 2;
        area.y += roundf(side.y) * NAME_HEIGHT / 2;
        // A leader that ended on another body would seem to name that one.
        box middle = box_around(vec_between(rim, tip, 0.6F), 1);
        if (hides_any(area, bodies) || hides_any(middle, bodies) || !is_free(tags, area)) continue;
        tags->placed[tags->count++] = (map_label){area, paint, phrase_of("%s", text), true, {rim, tip}};
        return true;
    }
    return false;
}

void labels_draw(const labels *tags, canvas *target, fonts *faces) {
    for (int i = 0; i < tags->count; i++) {
        const map_label *tag = &tags->placed[i];
        if (tag->is_bare) {
            draw_line(target, tag->leader[0], tag->leader[1], 1, colour_fade(tag->paint, 0.6F));
            draw_rounded(target, tag->area, GAP, colour_fade(COLOUR_PANEL, 0.55F));
            draw_text(target, faces, box_grow(tag->area, 1), TEXT_SMALL, ALIGN_CENTRE, tag->paint,
                      tag->words.text);
            continue;
        }
        draw_rounded(target, tag->area, LABEL_HEIGHT / 2, colour_fade(COLOUR_PANEL, 0.85F));
        draw_rounded_outline(target, tag->area, LABEL_HEIGHT / 2, 1, colour_fade(tag->paint, 0.45F));
        draw_text(target, faces, box_grow(tag->area, 1 - LABEL_PADDING), TEXT_SMALL_BOLD, ALIGN_CENTRE,
                  tag->paint, tag->words.text);
    }
}
