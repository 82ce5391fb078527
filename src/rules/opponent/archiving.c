// The walk over all that the computer keeps.
#include "rules/opponent/steps.h"

#include <stdlib.h>

static void archive_word(archive *walk, uint32_t *value) {
    archive_words(walk, value, 1);
}

static void archive_order(archive *walk, company_order *order) {
    uint32_t kind = order->kind;
    archive_count(walk, &kind, ORDER_KIND_COUNT - 1);
    order->kind = (order_kind)kind;
    archive_point(walk, &order->to);
    archive_point(walk, &order->facing);
    archive_float(walk, &order->width);
    archive_word(walk, &order->prey.serial);
}

static void archive_company(archive *walk, company *group) {
    archive_count(walk, &group->count, MUSTER_MAX_UNITS);
    if (group->count == 0) return;
    uint32_t job = group->job;
    archive_word(walk, &group->type.serial);
    archive_switch(walk, &group->is_scout);
    archive_count(walk, &group->point, OPPONENT_NO_POINT);
    archive_count(walk, &job, JOB_COUNT - 1);
    group->job = (company_job)job;
    archive_word(walk, &group->job_tick);
    archive_float(walk, &group->odds);
    archive_order(walk, &group->wanted);
    archive_order(walk, &group->given);
    archive_word(walk, &group->given_tick);
}

static void archive_members(archive *walk, opponent *self) {
    uint32_t count = self->member_count;
    archive_count(walk, &count, MUSTER_MAX_UNITS);
    if (walk->is_loading && !walk->has_failed) {
        free(self->members);
        self->members = calloc(count + 1, sizeof *self->members);
        self->member_count = self->members ? count : 0;
        walk->has_failed = !self->members;
    }
    for (uint32_t i = 0; i < self->member_count; i++) {
        archive_word(walk, &self->members[i].unit.serial);
        archive_count(walk, &self->members[i].company, MOST_COMPANIES - 1);
    }
}

static void archive_sighting(archive *walk, sighting *seen) {
    archive_word(walk, &seen->unit.serial);
    archive_word(walk, &seen->type.serial);
    archive_point(walk, &seen->at);
    archive_point(walk, &seen->velocity);
    archive_float(walk, &seen->health);
    archive_word(walk, &seen->tick);
    archive_switch(walk, &seen->has_left);
}

static void archive_waymarks(archive *walk, opponent *self) {
    archive_word(walk, &self->waymarks_measured);
    for (uint32_t i = 0; i < self->waymarks_measured && i < MOST_WAYMARKS; i++) {
        archive_point(walk, &self->waymarks[i].from);
        for (uint32_t point = 0; point < SKIRMISH_MOST_POINTS; point++)
            archive_float(walk, &self->waymarks[i].to[point]);
    }
}

static void archive_notes(archive *walk, point_notes *notes) {
    archive_word(walk, &notes->seen_tick);
    archive_float(walk, &notes->exposure);
    archive_count(walk, &notes->held_door, NO_DOOR);
    archive_switch(walk, &notes->is_massed);
    archive_count(walk, &notes->door_count, MOST_DOORS);
    for (door *gap = notes->doors; gap < notes->doors + notes->door_count; gap++) {
        archive_point(walk, &gap->at);
        archive_point(walk, &gap->outward);
        archive_float(walk, &gap->width);
        archive_float(walk, &gap->walk);
    }
}

void opponent_archive(computer_player *computer, archive *walk) {
    opponent *self = (opponent *)computer;
    archive_word(walk, &self->luck.state);
    archive_switch(walk, &self->has_begun);
    archive_word(walk, &self->next_reaction_tick);
    archive_word(walk, &self->next_plan_tick);
    archive_word(walk, &self->next_recruit_tick);
    archive_word(walk, &self->next_scout_tick);
    archive_float(walk, &self->spare_orders);
    archive_word(walk, &self->order_count);
    archive_float(walk, &self->enemy_worth);
    archive_count(walk, &self->surveyed_points, SKIRMISH_MOST_POINTS);
    for (uint32_t i = 0; i < SKIRMISH_MOST_POINTS; i++) archive_notes(walk, &self->points[i]);
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) archive_company(walk, &self->companies[i]);
    archive_members(walk, self);
    archive_waymarks(walk, self);
    archive_count(walk, &self->sighting_count, MOST_SIGHTINGS);
    for (uint32_t i = 0; i < self->sighting_count; i++) archive_sighting(walk, &self->sightings[i]);
}
