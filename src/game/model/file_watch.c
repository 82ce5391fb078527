// Polls, since that also works on network drives and for files that are saved by renaming.
#include "game/model/file_watch.h"

#include "platform/disk.h"

uint64_t file_watch_stamp(const scenario *plan) {
    const uint64_t odd_mixer = 0x9E3779B97F4A7C15U;
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < scenario_source_count(plan); i++) {
        disk_facts file = disk_look(scenario_source(plan, i));
        stamp = (stamp + (file.kind == DISK_FILE ? file.stamp : 0)) * odd_mixer;
    }
    return stamp;
}

file_watch file_watch_begin(const scenario *plan) {
    uint64_t stamp = file_watch_stamp(plan);
    return (file_watch){.known = stamp, .last_seen = stamp};
}

bool file_watch_poll(file_watch *watch, const scenario *plan, float seconds) {
    watch->seconds += seconds;
    if (watch->seconds < FILE_WATCH_SECONDS) return false;
    watch->seconds = 0;
    uint64_t stamp = file_watch_stamp(plan);
    bool has_changed = stamp == watch->last_seen && stamp != watch->known;
    watch->last_seen = stamp;
    if (has_changed) watch->known = stamp;
    return has_changed;
}

void file_watch_note_failure(file_watch *watch, float load_seconds) {
    const float rest_for_each_second_of_loading = 100;
    watch->retry_seconds = 1 + rest_for_each_second_of_loading * load_seconds;
}

bool file_watch_retry_is_due(file_watch *watch, float seconds) {
    if (watch->retry_seconds <= 0) return false;
    watch->retry_seconds -= seconds;
    return watch->retry_seconds <= 0;
}
