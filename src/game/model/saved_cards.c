// The cards come back as they do after a rewind: from the session, with the time lines of an earlier log.
#include "game/model/saved_cards.h"

#include "play/saved_fields.h"

enum { LONGEST_SAMPLE_TICKS = 1 << 20 };

static const saved_field STORY_FIELDS[] = {
    SAVED_COUNT(order_story, "order", index, UINT32_MAX),
    SAVED_COUNT(order_story, "active_ticks", active_ticks, UINT32_MAX),
    SAVED_COUNT(order_story, "sample_ticks", sample_ticks, LONGEST_SAMPLE_TICKS),
    SAVED_COUNTS(order_story, "last", last.of),
    SAVED_COUNT(order_story, "layout", stance.layout.serial, UINT32_MAX),
    SAVED(SWITCH, order_story, "has_facing", stance.has_facing),
    SAVED(FLOAT, order_story, "facing", stance.facing),
    SAVED(FLOAT, order_story, "spacing", stance.spacing),
    SAVED(FLOAT, order_story, "width", stance.width),
    SAVED_COUNT(order_story, "companies", stance.companies, 1),
    {0}};

static const saved_field SAMPLE_FIELDS[] = {SAVED_COUNTS(state_counts, "states", of), {0}};

void saved_cards_write(json_writer *out, const char *key, const order_log *log) {
    json_begin(out, key, JSON_LIST);
    for (const order_story *story = log->stories; story < log->stories + log->count; story++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        saved_fields_write(out, STORY_FIELDS, story);
        json_begin(out, "samples", JSON_SHORT_LIST);
        for (uint32_t i = 0; i < story->sample_count; i++) {
            json_begin(out, NULL, JSON_SHORT_OBJECT);
            saved_fields_write(out, SAMPLE_FIELDS, &story->samples[i]);
            json_end(out);
        }
        json_end(out);
        json_end(out);
    }
    json_end(out);
}

static bool read_story(const json_node *node, order_story *story) {
    json_node samples = json_member(node, "samples");
    *story = (order_story){.sample_ticks = 1};
    if (!saved_fields_read(node, STORY_FIELDS, story) || !json_list(&samples)) return false;
    if (!story->sample_ticks || story->active_ticks > story->sample_ticks * LOG_SAMPLES ||
        json_length(&samples) > LOG_SAMPLES)
        return JSON_FAIL(node, "has too many samples");
    for (json_node sample = json_first(&samples); sample.item; json_next(&sample))
        if (!saved_fields_read(&sample, SAMPLE_FIELDS, &story->samples[sample.index])) return false;
    return true;
}

bool saved_cards_read(const json_node *list, history *past, const session *play) {
    order_log *earlier = &past->latest_orders;
    if (!json_list(list)) return false;
    earlier->count = 0;
    for (json_node node = json_first(list); node.item && earlier->count < LOG_ORDERS; json_next(&node)) {
        if (!read_story(&node, &earlier->stories[earlier->count])) return false;
        earlier->count++;
    }
    order_log_rewind(&past->orders, earlier, play);
    return true;
}
