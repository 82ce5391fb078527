// A formation's part of its order's card: what it waits for, its revision, and the two scorecards.
#include "game/hud/panels.h"
#include "game/view/order_words.h"

#define NOTE_HEIGHT 18.0F
#define SCORE_HEIGHT 68.0F
#define GAP 6.0F
#define NAMED_SLOTS 2U

static const char *const OBSTACLES[] = {[MUSTER_TRIGGER_NONE] = "narrows",
                                        [MUSTER_TRIGGER_ZONE] = "zone",
                                        [MUSTER_TRIGGER_CLEARANCE] = "narrows",
                                        [MUSTER_TRIGGER_LINK] = "link"};

phrase formation_progress(const muster_world *world, const muster_formation_info *formation) {
    phrase members = phrase_count(formation->members);
    muster_slot_info slot;
    if (muster_slot_read(world, formation_straggler(formation), &slot) == MUSTER_OK)
        return phrase_of("Waits for unit %u (%s)", formation->waits_for.serial - 1, slot.name);
    if (formation->state == MUSTER_FORMATION_VALIDATING)
        return phrase_of("Checks every slot before it moves");
    if (formation->placeless)
        return phrase_of("Refused: no place for %s slot%s", phrase_count(formation->placeless).text,
                         formation->placeless == 1 ? "" : "s");
    if (formation->state == MUSTER_FORMATION_FAILED) return phrase_of("It has given up");
    if (formation->state == MUSTER_FORMATION_RELEASED && formation->trigger == MUSTER_TRIGGER_DISORDER)
        return phrase_of("Out of ranks, to sort itself out");
    if (formation->state == MUSTER_FORMATION_RELEASED)
        return phrase_of("%s of %s through the %s", phrase_count(formation->cleared).text, members.text,
                         OBSTACLES[formation->trigger]);
    if (formation->narrowing) return formation_narrowing_text(formation->narrowing, formation->files);
    if (formation->scattered)
        return phrase_of("No room for %s of %s slots at the end", phrase_count(formation->scattered).text,
                         members.text);
    return phrase_of("%s of %s in their slots", phrase_count(formation->in_slot).text, members.text);
}

float formation_card_height(void) {
    return 2 * NOTE_HEIGHT + GAP + SCORE_HEIGHT;
}

// Returns the room for its lines.
static box begin_score(ui *widgets, box area, colour paint, const char *heading) {
    draw_rounded(widgets->target, area, UI_CORNER, colour_fade(paint, 0.08F));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, colour_fade(paint, 0.35F));
    area = box_centred(area, area.width - 2 * GAP - 2, 3 * NOTE_HEIGHT);
    ui_text(widgets, cut_top(&area, NOTE_HEIGHT), TEXT_SMALL_BOLD, paint, heading);
    return area;
}

// A count of millions leaves room only for the short name.
static void draw_count(ui *widgets, box row, uint64_t count, const char *name, const char *short_name) {
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_BOLD, COLOUR_TEXT, phrase_count(count).text);
    cut_left(&row, 4);
    bool fits = text_width(widgets->faces, TEXT_SMALL, name) <= row.width;
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, fits ? name : short_name);
}

static void draw_scores(ui *widgets, box area, const order_story *story) {
    box actual = begin_score(widgets, cut_left(&area, (area.width - GAP) / 2), COLOUR_GOOD, "ACTUAL");
    draw_count(widgets, cut_top(&actual, NOTE_HEIGHT), story->info.target_writes, "target writes", "writes");
    draw_count(widgets, actual, story->formation.route_changes, "route changes", "routes");
    cut_left(&area, GAP);
    box model = begin_score(widgets, area, COLOUR_MUTED, "MODEL");
    draw_count(widgets, cut_top(&model, NOTE_HEIGHT), story->info.member_ticks, "writes", "");
    ui_text(widgets, model, TEXT_SMALL, COLOUR_MUTED, "if done every tick");
}

// For a refusal, the first slots that caused it.
static phrase second_note(const scene *view, const order_story *story) {
    const muster_formation_info *formation = &story->formation;
    if (!formation->placeless)
        return phrase_of("Revision %u: %s", formation->revision, formation_cause_text(formation->cause));
    formation_record record = session_formation(view->play, story->index);
    phrase names = phrase_of("%s", "");
    for (uint32_t i = 0, named = 0; i < record.slot_count && named < NAMED_SLOTS; i++)
        if (record.slots[i].slot.placeless)
            names = phrase_of("%s%s%s", names.text, named++ ? ", " : "", record.slots[i].slot.name);
    return formation->placeless > NAMED_SLOTS ? phrase_of("%s and more", names.text) : names;
}

void formation_card_draw(ui *widgets, const scene *view, box area, const order_story *story) {
    const muster_formation_info *formation = &story->formation;
    box row = cut_top(&area, NOTE_HEIGHT);
    bool waits = formation_straggler(formation).serial != 0;
    if (waits && formation->seconds_without_progress > 0)
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_WARNING,
                 phrase_seconds((double)formation->seconds_without_progress).text);
    ui_text(widgets, row, TEXT_SMALL,
            waits || (formation->scattered && !formation->narrowing) || formation->placeless ? COLOUR_WARNING
                                                                                             : COLOUR_TEXT,
            formation_progress(view->world, formation).text);
    ui_text(widgets, cut_top(&area, NOTE_HEIGHT), TEXT_SMALL, COLOUR_MUTED, second_note(view, story).text);
    cut_top(&area, GAP);
    draw_scores(widgets, area, story);
}
