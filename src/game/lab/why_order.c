// An order's evidence: the spots that it weighed as places, and a formation's slots and reassignments.
#include "game/lab/why.h"
#include "game/ui/controls.h"
#include "game/view/order_words.h"

#define TITLE_HEIGHT 28.0F
#define ARROW_BUTTON 22.0F
#define SYMBOL_WIDTH 20.0F
#define NAME_WIDTH 108.0F
#define LEAST_MOVE 0.5F // of a slot, for it to count as moved

enum { SHOWN_SLOTS = 12, SHOWN_REVISIONS = 5, SHOWN_REASSIGNMENTS = 6 };

static void draw_arrow_to(const lab_state *lab, ui *widgets, box *row, icon picture, uint32_t index) {
    bool exists = index < session_order_count(runs_play(lab->runs));
    ui_button button = {.picture = picture, .is_flat = true, .is_disabled = !exists};
    if (exists)
        button.request =
            (action_request){ACTION_WHY_ORDER, (int)session_order(runs_play(lab->runs), index).id.serial};
    button.tip = picture == ICON_LEFT ? "The order before" : "The next order";
    ui_button_draw(widgets, box_centred(cut_right(row, ARROW_BUTTON), ARROW_BUTTON, ARROW_BUTTON), &button);
}

static void draw_endings(ui *widgets, box *rest, ending_counts endings) {
    for (int kind = 0; kind < ENDING_KIND_COUNT; kind++) {
        if (!endings.of_kind[kind]) continue;
        ui_fact(widgets, rest, phrase_of("Ended: %s", phrase_spaced(ending_kind_name(kind)).text).text,
                phrase_count(endings.of_kind[kind]).text);
    }
}

static void draw_terms(ui *widgets, box *rest, const session *play, const muster_order_info *info,
                       const order_terms *terms) {
    phrase given = phrase_of("at %s", phrase_ticks(info->tick).text);
    if (!verb_seeks_contact(info->verb))
        given = phrase_of("%s, to %.0f, %.0f", given.text, (double)info->to.x, (double)info->to.y);
    ui_fact(widgets, rest, "Given", given.text);
    if (verb_seeks_contact(info->verb)) {
        ui_fact(widgets, rest, info->verb == MUSTER_DO_SHUTTLE ? "Stops" : "Target",
                order_target_words(play, info, terms).text);
        ui_fact(widgets, rest, "Reach", phrase_of("%g", (double)terms->reach).text);
    }
    if (terms->pause > 0) ui_fact(widgets, rest, "Pause", phrase_of("%g s", (double)terms->pause).text);
    if (terms->within > 0)
        ui_fact(widgets, rest, "Within",
                phrase_of("%g, then %s", (double)terms->within, SCRIPT_THEN_WORDS[terms->then]).text);
    if (terms->route_limit > 0)
        ui_fact(widgets, rest, "Route limit", phrase_of("%g", (double)terms->route_limit).text);
}

static void draw_summary(const lab_state *lab, ui *widgets, box *rest, uint32_t index,
                         const muster_order_info *info) {
    order_terms terms = session_order_terms(runs_play(lab->runs), index);
    const char *placeless = order_placeless(info, &terms);
    box row = cut_top(rest, TITLE_HEIGHT);
    draw_arrow_to(lab, widgets, &row, ICON_RIGHT, index + 1);
    draw_arrow_to(lab, widgets, &row, ICON_LEFT, index - 1);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_TITLE, COLOUR_ACCENT, phrase_of("#%u  ", index + 1).text);
    ui_text(widgets, row, TEXT_TITLE, COLOUR_TEXT, phrase_capital(order_name(info, &terms)).text);
    draw_terms(widgets, rest, runs_play(lab->runs), info, &terms);
    phrase places = phrase_of("%s  ·  %s of %s", muster_allocation_name(info->allocation),
                              phrase_count(info->assigned).text, phrase_count(info->members).text);
    if (!info->planned) places = phrase_of("%s", info->closed ? "never planned" : "not yet");
    ui_fact(widgets, rest, "Places", placeless ? placeless : places.text);
    ui_fact(widgets, rest, "Movement", phrase_spaced(muster_result_name(info->result)).text);
    draw_endings(widgets, rest, session_endings(runs_play(lab->runs), index));
    ui_fact(widgets, rest, "Searches", phrase_count(info->searches).text);
    ui_fact(widgets, rest, "Plans made again", phrase_count(info->retries).text);
    if (info->unranked)
        ui_paragraph(
            widgets, rest, TEXT_SMALL, COLOUR_WARNING,
            phrase_of("%s of %s stood in clumps too small for ranks, and walk as in allocation mode.",
                      phrase_count(info->unranked).text, phrase_count(info->members).text)
                .text);
}

static const char *why_no_candidates(const muster_order_info *info) {
    if (info->mode == MUSTER_MODE_SHARED) return "None: in shared mode, every member gets the click itself.";
    if (info->planned) return "Newer orders have pushed them out of the record.";
    return info->closed ? "None: it ended before any was weighed." : "None has been weighed yet.";
}

static void draw_candidates(ui *widgets, const scene *view, box *rest, const muster_order_info *info) {
    muster_candidate candidates[MOST_CANDIDATES];
    uint32_t count = muster_inspect_candidates(view->world, info->id, candidates, MOST_CANDIDATES);
    uint32_t found[MUSTER_FINDING_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) found[candidates[i].finding]++;
    ui_heading(widgets, rest, count == MOST_CANDIDATES ? "THE FIRST CANDIDATE PLACES" : "CANDIDATE PLACES");
    if (count == 0) ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED, why_no_candidates(info));
    for (muster_finding finding = 0; finding < MUSTER_FINDING_COUNT; finding++) {
        if (found[finding] == 0) continue;
        phrase words = phrase_capital(muster_inspect_finding_text(finding));
        box row = ui_link_row(widgets, rest, (action_request){ACTION_WHY_FINDING, (int)finding}, NULL);
        draw_finding(widgets->target, box_centre(cut_left(&row, SYMBOL_WIDTH - UI_GAP)), 5.5F, finding);
        cut_left(&row, UI_GAP);
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, finding_colour(finding),
                 phrase_count(found[finding]).text);
        ui_text(widgets, row, TEXT_SMALL, COLOUR_TEXT, words.text);
    }
}

static int gravity_of(const muster_slot_info *slot) {
    return slot->placeless ? 2 : slot->moved >= LEAST_MOVE;
}

static void draw_slot(ui *widgets, box *rest, const slot_evidence *evidence) {
    const muster_slot_info *slot = &evidence->slot;
    phrase tip = phrase_of("Wanted at %.0f, %.0f; its route stops at %.0f, %.0f", (double)slot->wanted.x,
                           (double)slot->wanted.y, (double)slot->place.x, (double)slot->place.y);
    if (slot->placeless)
        tip = phrase_of("Wanted at %.0f, %.0f; its member can get to no ground there", (double)slot->wanted.x,
                        (double)slot->wanted.y);
    box row =
        ui_link_row(widgets, rest, (action_request){ACTION_WHY_UNIT, (int)evidence->unit.serial}, tip.text);
    bool has_moved = slot->moved >= LEAST_MOVE;
    ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_SMALL_BOLD, COLOUR_SLOT_NAME, slot->name);
    if (slot->placeless)
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_BAD, "no place");
    else
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, has_moved ? COLOUR_WARNING : COLOUR_GOOD,
                 has_moved ? phrase_of("moved %.0f", (double)slot->moved).text : "as wanted");
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, phrase_of("unit %u", evidence->unit.serial - 1).text);
}

static void draw_more(ui *widgets, box *rest, uint32_t count, uint32_t shown) {
    if (count > shown)
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                     phrase_of("and %s more", phrase_count(count - shown).text).text);
}

// Those with no place come first, and then those that moved.
static void draw_slots(ui *widgets, box *rest, const formation_record *record, vec click) {
    uint32_t moved = 0;
    for (uint32_t i = 0; i < record->slot_count; i++) moved += record->slots[i].slot.moved >= LEAST_MOVE;
    ui_heading(widgets, rest, "SLOT VALIDATION");
    if (record->slot_count == 0) {
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                     record->last.state == MUSTER_FORMATION_FAILED ? "It failed, and nobody has a slot."
                                                                   : "Nobody has a slot yet.");
        return;
    }
    float off = vec_distance(record->last.end, click);
    if (off >= LEAST_MOVE)
        ui_fact(widgets, rest, "Ends off its click by", phrase_of("%.0f", (double)off).text);
    ui_fact(widgets, rest, "Moved to find free ground",
            phrase_of("%s of %s", phrase_count(moved).text, phrase_count(record->slot_count).text).text);
    uint32_t shown = 0;
    for (int gravity = 2; gravity >= 0; gravity--)
        for (uint32_t i = 0; i < record->slot_count && shown < SHOWN_SLOTS; i++)
            if (gravity_of(&record->slots[i].slot) == gravity) {
                draw_slot(widgets, rest, &record->slots[i]);
                shown++;
            }
    draw_more(widgets, rest, record->slot_count, shown);
}

static void draw_revision(ui *widgets, box *rest, const reassignment *changes, uint32_t count) {
    box row = cut_top(rest, UI_ROW_HEIGHT);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
             phrase_seconds((double)changes->tick / MUSTER_TICKS_PER_SECOND).text);
    ui_text(widgets, row, TEXT_SMALL_BOLD, COLOUR_TEXT,
            phrase_of("Revision %u: %s", changes->revision, formation_cause_text(changes->cause)).text);
    uint32_t shown = changes->cause == MUSTER_CAUSE_ORDER ? 0 : SHOWN_REASSIGNMENTS;
    if (shown == 0) ui_fact(widgets, rest, "Slots given out", phrase_count(count).text);
    for (uint32_t i = 0; i < count && i < shown; i++)
        ui_fact(widgets, rest, phrase_of("Unit %u", changes[i].unit.serial - 1).text,
                changes[i].slot[0] ? phrase_of("takes %s", changes[i].slot).text : "has no slot now");
    if (shown > 0) draw_more(widgets, rest, count, shown);
    cut_top(rest, UI_GAP / 2);
}

static void draw_reassignments(ui *widgets, box *rest, const formation_record *record) {
    if (record->reassignment_count > 0) ui_heading(widgets, rest, "REASSIGNMENTS");
    uint32_t end = record->reassignment_count;
    for (int shown = 0; shown < SHOWN_REVISIONS && end > 0; shown++) {
        uint32_t first = end - 1;
        while (first > 0 &&
               record->reassignments[first - 1].revision == record->reassignments[first].revision)
            first--;
        draw_revision(widgets, rest, &record->reassignments[first], end - first);
        end = first;
    }
}

void why_order_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest) {
    uint32_t index = 0;
    if (!why_order(lab, &index)) {
        ui_paragraph(widgets, rest, TEXT_BODY, COLOUR_MUTED,
                     "Give an order to see which places it weighed, and why it rejected some.");
        return;
    }
    muster_order_info info = session_order(view->play, index);
    draw_summary(lab, widgets, rest, index, &info);
    if (verb_seeks_contact(info.verb) || session_order_terms(view->play, index).within > 0) {
        cut_top(rest, UI_GAP);
        ui_paragraph(
            widgets, rest, TEXT_SMALL, COLOUR_MUTED,
            verb_seeks_contact(info.verb)
                ? "It weighs no places. Each member stops wherever it comes within reach, and one with no "
                  "room waits behind the others."
                : "It weighs no places. Each member has arrived as soon as its centre is inside the circle.");
        return;
    }
    if (info.mode != MUSTER_MODE_FORMATION) {
        draw_candidates(widgets, view, rest, &info);
        return;
    }
    formation_record record = session_formation(view->play, index);
    draw_reassignments(widgets, rest, &record);
    draw_slots(widgets, rest, &record, info.to);
}
