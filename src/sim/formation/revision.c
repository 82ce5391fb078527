// Makes the formations' revisions, one at a time and within the planning budget: the first from an order's
// route, and the later ones from declared events. The old revision stays in force until the new one commits.
#include "sim/base/angle.h"
#include "sim/formation/blocks.h"
#include "sim/formation/release.h"
#include "sim/formation/site.h"

enum { SNAPSHOT_STEPS = 2, COMMIT_STEPS = 16 }; // for each member
enum { MOST_RETRIES = 2 };

void formation_ask_revision(Formations *formations, Formation *formation, muster_cause cause) {
    formation->causes |= 1u << cause;
    formations->draft.now.wanted = true;
}

void formation_ask_track(Formations *formations, Formation *formation) {
    formation->rerouting = true;
    formation_ask_revision(formations, formation, MUSTER_CAUSE_INVALID_SLOT);
}

bool formations_are_revising(const Formations *formations, uint32_t order) {
    const Formation *formation = formations_of_order(formations, order);
    return formation && (formation->drafting || formation->rerouting);
}

bool recruit_stays(const Formations *formations, const Formation *formation, const Recruit *recruit) {
    return formation_has(formations, formation, recruit->unit, recruit->id);
}

// The pattern whose slots the members keep as far as they can, or NULL.
static const Pattern *kept_pattern(const Formation *formation, uint32_t cause) {
    if (!formation_is_running(formation))
        return formation->site.former.has_slots && !(formation->causes >> MUSTER_CAUSE_LAYOUT & 1)
                   ? &formation->site.former.pattern
                   : NULL;
    return cause_assigns_afresh(cause) ? NULL : &formation->pattern;
}

// Leaves each member's block in Layouts.entrants.
static bool fit_pattern(Formations *formations, const Formation *formation, const Pattern *kept, Vec heading,
                        Pattern *pattern) {
    Layouts *layouts = &formations->layouts;
    const Orders *orders = formations->orders;
    muster_stance stance = {
        .layout = {formation->layout}, .spacing = formation->spacing, .width = formation->width};
    if (!blocks_enter(layouts, orders->memory, orders->units, &formations->members, formation->companies,
                      heading))
        return false;
    for (uint32_t i = 0; kept && i < formations->members.count; i++) {
        uint32_t slot = habit_slot_of(formations, formation, formations->members.at[i]);
        if (slot >= kept->count) continue;
        Seat seat = pattern_seat(layouts, kept, slot);
        layouts->entrants.at[i].across = dot(formation->pose.at, right_of(heading)) + seat.offset.x;
        layouts->entrants.at[i].files = seat.block ? seat.index + 1 : kept->files;
    }
    return blocks_arrange(layouts, orders->memory, &stance, pattern);
}

static void take_shape(const Formations *formations, Formation *formation, Pattern pattern, float radius) {
    formation->pattern = pattern;
    formation->radius = radius;
    formation->footprint = box_around(vec(0, 0), 0);
    Vec ways[OUTLINE_POINTS];
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        ways[i] = angle_to_direction(360.0f * ((float)i + 0.1f) / OUTLINE_POINTS);
        formation->outline[i] = vec(0, 0);
    }
    for (uint32_t slot = 0; slot < pattern.count; slot++) {
        Vec offset = pattern_offset(&formations->layouts, &pattern, slot);
        formation->footprint = box_with(formation->footprint, offset);
        for (int i = 0; i < OUTLINE_POINTS; i++)
            if (dot(offset, ways[i]) > dot(formation->outline[i], ways[i])) formation->outline[i] = offset;
    }
}

static void open_draft(Draft *draft, Formation *formation, DraftStage stage) {
    draft->now = (DraftState){.stage = stage,
                              .order_serial = formation->order_serial,
                              .wanted = draft->now.wanted,
                              .next_row = draft->now.next_row};
    formation->drafting = true;
}

bool formation_draft_track(Formations *formations, Formation *formation, const Leg *route) {
    if (!track_read_route(formations, route)) return false;
    site_choose_side(formations, formation);
    if (!formation->rerouting) {
        const Stops *taut = &formations->draft.taut;
        Pattern pattern;
        formations_sweep_seats(formations);
        if (!fit_pattern(formations, formation, NULL, direction(taut->at[0].at, array_last(taut).at),
                         &pattern))
            return false;
        take_shape(formations, formation, pattern,
                   layouts_largest(formations->orders->units, &formations->members));
        habit_note_route(formations, formation);
        formation->causes |= 1u << MUSTER_CAUSE_ORDER;
    }
    open_draft(&formations->draft, formation, DRAFT_WIDEN);
    return true;
}

// A track too short to turn along is walked as the formation will stand.
static void set_start(const Formations *formations, Formation *formation) {
    const Site *site = &formation->site;
    float length = track_length(formation);
    bool is_shifted = !is_zero(sub(formation->end.at, site->click));
    formation->pose = track_pose(formations, formation, 0);
    formation->sidles = length < formation->radius ||
                        (formation->has_facing && length < 2 * footprint_half_width(formation)) ||
                        ((site->keeps_facing || is_shifted) && habit_is_short(formation, length));
    if (formation->sidles) formation->pose.heading = formation->end.heading;
}

static void set_poses(const Formations *formations, Formation *formation) {
    float length = track_length(formation);
    formation->end = track_pose(formations, formation, length);
    if (length < formation->radius)
        formation->end.heading =
            formations->orders->units->heading.at[formation_unit(formations, formation, 0)];
    formation->site.click = formation->end.at;
    if (length >= formation->radius) formation->end.heading = site_approach(formations, formation);
    formation->site.approach = formation->end.heading;
    if (formation->site.keeps_facing) formation->end.heading = formation->site.facing;
    if (formation->has_facing) formation->end.heading = angle_to_direction(formation->facing);
    set_start(formations, formation);
    formation_order(formations, formation)->facing = formation->end.heading;
    formation->travelled = formation->sidestep = 0;
    formation->finished = false;
}

// The anchor wheels onto the new track, from as far as it has come since that was asked for.
static void change_tracks(const Formations *formations, Formation *formation) {
    Pose before = formation->pose;
    set_poses(formations, formation);
    formation->checked = 0;
    if (formation->state == MUSTER_FORMATION_RELEASED) {
        anchor_go_to_reform(formations, formation);
        return;
    }
    formation->travelled = formation->checked =
        lesser(track_nearest(formations, formation, before.at), distance(before.at, formation->pose.at));
    if (track_is_aloft(formations, formation, 0, formation->travelled))
        formation->travelled = formation->checked = 0;
    formation->pose = (Pose){track_point(formations, formation, formation->travelled), before.heading};
}

static bool widen(Formations *formations, Formation *formation, Work *work) {
    if (!track_lay(formations, formation, work)) return false;
    bool had_finished = formation->finished;
    (formation->rerouting ? change_tracks : set_poses)(formations, formation);
    // Its slots move again, or have come to the end, before the revision commits. Nobody may rest where one
    // was.
    if (formation->rerouting && had_finished != formation->finished)
        formation_retarget_all(formations, formation);
    formations->draft.now.stage = DRAFT_SNAPSHOT;
    return true;
}

// Of several causes at once, the revision is put down to the one that changes the most.
static muster_cause first_cause(uint32_t causes) {
    muster_cause cause = MUSTER_CAUSE_ORDER;
    while (cause < MUSTER_CAUSE_INVALID_SLOT && !(causes >> cause & 1)) cause++;
    return cause;
}

static Recruit recruit_of(const Formations *formations, const Formation *formation, const Pattern *kept,
                          uint32_t member) {
    const Units *units = formations->orders->units;
    const Layouts *layouts = &formations->layouts;
    const Pattern *pattern = &formations->draft.now.pattern;
    uint32_t unit = formations->members.at[member], slot = habit_slot_of(formations, formation, unit);
    Recruit recruit = {.unit = unit,
                       .id = units->id.at[unit].serial,
                       .displacements = units->journey.at[unit].displacements,
                       .role = units_duty(units, unit).role,
                       .block = layouts->entrants.at[member].block,
                       .slot = NONE,
                       .same_slot = NONE};
    if (!kept || slot >= kept->count) return recruit;
    Seat seat = pattern_seat(layouts, kept, slot);
    recruit.slot = pattern_find(layouts, pattern, recruit.block, seat);
    if (recruit.slot != NONE && pattern_seat(layouts, pattern, recruit.slot).block == seat.block)
        recruit.same_slot = recruit.slot;
    return recruit;
}

static bool take_snapshot(Formations *formations, Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    const Indices *members = &formations->members;
    draft->now.cause = first_cause(formation->causes);
    const Pattern *kept = kept_pattern(formation, draft->now.cause);
    if (!work_affords(work, (int64_t)SNAPSHOT_STEPS * members->count) ||
        !array_resize(work->orders->memory, &draft->recruits, members->count, 0))
        return false;
    formations_sweep_seats(formations);
    if (!fit_pattern(formations, formation, kept, formation->pose.heading, &draft->now.pattern)) return false;
    work->budget -= (int64_t)SNAPSHOT_STEPS * members->count;
    draft->now.radius = layouts_largest(work->orders->units, members);
    for (uint32_t i = 0; i < members->count; i++)
        draft->recruits.at[i] = recruit_of(formations, formation, kept, i);
    site_begin(formations, formation);
    // A member that left during validation is no fault of its slot: the rest make a new revision.
    if (draft->now.cause == MUSTER_CAUSE_ORDER)
        formation->revision += formation->causes >> MUSTER_CAUSE_MEMBER_LOST & 1;
    formation->causes = 0;
    return true;
}

static bool bend(Formations *formations, Formation *formation, Work *work) {
    if (!site_bend_track(formations, formation, work)) return false;
    if (!formation_is_running(formation)) set_start(formations, formation);
    formations->draft.now.stage = DRAFT_ASSIGN;
    return true;
}

static bool assign(Formations *formations, const Formation *formation) {
    Draft *draft = &formations->draft;
    for (Recruit *recruit = draft->recruits.at; recruit < draft->recruits.at + draft->recruits.count;
         recruit++)
        recruit->at = pose_offset(formation->pose, formations->orders->units->position.at[recruit->unit]);
    return assignment_begin(formations);
}

static bool commit(Formations *formations, Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    int64_t steps = (int64_t)COMMIT_STEPS * draft->recruits.count;
    if (!work_affords(work, steps)) return false;
    work->budget -= steps;
    if (draft->now.retries < MOST_RETRIES && !validation_still_holds(formations, formation)) {
        draft->now.retries++;
        formation_order(formations, formation)->retries++;
        for (uint32_t i = 0; i < draft->recruits.count; i++)
            draft->recruits.at[i].displacements =
                work->orders->units->journey.at[draft->recruits.at[i].unit].displacements;
        draft->now.stage = DRAFT_SPLIT; // no part is left, so validation begins again
        return true;
    }
    bool new_track = formation->rerouting;
    formation->drafting = formation->rerouting = false;
    formation->revision++;
    formation->cause = draft->now.cause;
    formation->checked = formation->travelled;
    take_shape(formations, formation, draft->now.pattern, draft->now.radius);
    habit_end(formations, formation);
    formation_post_recruits(formations, formation, new_track);
    return true;
}

// False if it has to wait for the next tick.
static bool work_on_stage(Formations *formations, Formation *formation, Work *work) {
    switch ((DraftStage)formations->draft.now.stage) {
    case DRAFT_WIDEN: return widen(formations, formation, work);
    case DRAFT_SNAPSHOT: return take_snapshot(formations, formation, work);
    case DRAFT_SITE: return site_seek(formations, formation, work);
    case DRAFT_BEND: return bend(formations, formation, work);
    case DRAFT_ASSIGN: return assign(formations, formation);
    case DRAFT_SPLIT: return assignment_split(formations, work);
    case DRAFT_SEAT: return assignment_seat(formations, work);
    case DRAFT_KEEP: return validation_keep(formations, formation, work);
    case DRAFT_MOVE: return validation_move(formations, formation, work);
    default: return commit(formations, formation, work);
    }
}

// All ask, so that the plan can choose its guide, and lasts for as long as any of them stays.
static void queue_for_track(Formations *formations, Formation *formation) {
    if (formation_order(formations, formation)->in_line || !formation_muster(formations, formation)) return;
    for (uint32_t i = 0; i < formations->members.count; i++)
        orders_request_for(formations->orders, formation_row(formations, formation),
                           formations->members.at[i], NEED_TRACK);
}

static Formation *next_to_revise(Formations *formations) {
    DraftState *now = &formations->draft.now;
    bool postponed = false;
    for (uint32_t i = 0; now->wanted && i < formations->live.count; i++) {
        now->next_row = (now->next_row + 1) % formations->live.count;
        Formation *formation = formations_of_order(formations, formations->live.at[now->next_row]);
        if (!formation || !formation->causes || !formation_is_running(formation)) continue;
        if (formation->rerouting) {
            queue_for_track(formations, formation);
            postponed = true;
            continue;
        }
        open_draft(&formations->draft, formation, DRAFT_SNAPSHOT);
        return formation;
    }
    now->wanted = postponed;
    return NULL;
}

// Goes back as far as what has happened since the last tick requires.
static void catch_up(Formations *formations, Formation *formation) {
    DraftState *now = &formations->draft.now;
    if (now->stage > DRAFT_SNAPSHOT && now->cause == MUSTER_CAUSE_ORDER &&
        formation->causes >> MUSTER_CAUSE_MEMBER_LOST & 1) {
        formation->causes |= 1u << MUSTER_CAUSE_ORDER;
        now->stage = DRAFT_SNAPSHOT;
    }
    if (now->stage >= DRAFT_KEEP && now->map_revision != formations->orders->nav->state.map_revision)
        now->stage = DRAFT_SPLIT;
}

Revising formations_revise(void *context, Work *work) {
    Formations *formations = context;
    DraftState *now = &formations->draft.now;
    Formation *formation =
        now->stage == DRAFT_NONE
            ? next_to_revise(formations)
            : formations_of_order(formations, orders_find(work->orders, now->order_serial));
    if (now->stage == DRAFT_NONE) return REVISING_NONE;
    if (formation && formation->drafting && formation_muster(formations, formation)) {
        catch_up(formations, formation);
        while (formation->drafting)
            if (!work_on_stage(formations, formation, work)) return REVISING_UNFINISHED;
    } else if (work->orders->memory->failed) {
        return REVISING_UNFINISHED;
    } else if (formation) {
        formation->drafting = formation->rerouting = formation->causes = 0;
    }
    now->stage = DRAFT_NONE;
    return REVISING_FINISHED;
}
