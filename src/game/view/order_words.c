// Puts orders into words, for cards and the Why tab.
#include "game/view/order_words.h"

#include "game/view/walls.h"

const char *order_verb_word(muster_verb verb, uint32_t purpose) {
    if (purpose != PURPOSE_ATTACK) return muster_verb_name(verb);
    return verb == MUSTER_DO_APPROACH ? "attack" : "attack-move";
}

const char *order_name(const muster_order_info *info, const order_terms *terms) {
    if (terms->purpose == PURPOSE_ATTACK) return order_verb_word(info->verb, terms->purpose);
    if (terms->within > 0) return terms->then == MUSTER_THEN_REMOVE ? "exit" : "within";
    bool has_mode = info->verb == MUSTER_DO_MOVE || info->verb == MUSTER_DO_PATROL;
    return has_mode ? muster_mode_name(info->mode) : muster_verb_name(info->verb);
}

const char *order_placeless(const muster_order_info *info, const order_terms *terms) {
    if (verb_seeks_contact(info->verb)) return "any in reach";
    if (terms->within > 0) return "any in the circle";
    return info->mode == MUSTER_MODE_SHARED ? "one for all" : NULL;
}

static phrase wall_words(const session *play, const order_terms *terms) {
    const uint32_t most_named = 3;
    phrase words = wall_name(play, terms->walls[0]);
    for (uint32_t i = 1; i < terms->wall_count && i < most_named; i++)
        words = phrase_of("%s, %s", words.text, wall_name(play, terms->walls[i]).text);
    return terms->wall_count > most_named
               ? phrase_of("%s and %u more", words.text, terms->wall_count - most_named)
               : words;
}

phrase order_target_words(const session *play, const muster_order_info *info, const order_terms *terms) {
    if (!verb_seeks_contact(info->verb)) return (phrase){{0}};
    if (terms->target == MUSTER_TARGET_WALL) return wall_words(play, terms);
    if (terms->target == MUSTER_TARGET_TEAM) return phrase_of("team %u", terms->team);
    if (terms->target_count == 1) return phrase_of("unit %u", terms->first_target.serial - 1);
    const char *group = terms->target_group ? session_group_name(play, terms->target_group - 1) : "";
    return *group ? phrase_of("%.40s", group) : phrase_of("%s units", phrase_count(terms->target_count).text);
}

static const char *const CAUSES[MUSTER_CAUSE_COUNT] = {
    [MUSTER_CAUSE_ORDER] = "as ordered",
    [MUSTER_CAUSE_LAYOUT] = "the layout changed",
    [MUSTER_CAUSE_MEMBER_JOINED] = "a member joined",
    [MUSTER_CAUSE_MEMBER_LOST] = "a member was lost",
    [MUSTER_CAUSE_INVALID_SLOT] = "a slot became invalid",
};

const char *formation_cause_text(muster_cause cause) {
    return CAUSES[cause];
}
