// Tries sites for the anchor's end on rings around the click, nearest first, until the layout fits whole.
#include "sim/formation/site.h"

#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/formation/track.h"

#define RING_SPACINGS (1 / 3.0f) // between the inner rings
#define RING_GROWTH 1.125f       // of the outer ones
#define BEYOND_PRICE 1.0f        // times the way past the click, on top of the distance
#define BEFORE_PRICE 0.1f        // likewise, taken off: of two that are as near, it takes its own side
#define AS_LATE_SECONDS 1.0f

enum { SITE_FORMER, SITE_FIRST_ON_RINGS }; // the click is tried before them all
enum { SPOKES = 32, SITES_PER_STEP = 4, FORMATIONS_PER_STEP = 8 };
enum { STOOD_ON_SHARE = 8 }; // on the click, one slot in this many may move aside for a body
enum { SPARE_CHECKS = 4000, MOST_WHOLE_TRIES = 4 }; // after these it gives up
enum {
    MOST_APPROACHES = 8,
    RUN_IN_FILES = 9,
    RUN_IN_RANKS = 12,
    WAY_STEPS = RUN_IN_FILES * RUN_IN_RANKS + MOST_APPROACHES
};

// The last stretch of a formation that comes later.
typedef struct Approach {
    Vec from, to;
    float half_width;
} Approach;

typedef struct Surveyor {
    Formations *formations;
    const Formation *formation;
    Work *work;
    SiteSearch *search;
    Vec approach;
    float reach;
    uint32_t other_count; // NONE until they are listed
    Approach others[MOST_APPROACHES];
} Surveyor;

static float next_ring(const Surveyor *surveyor, float radius) {
    float step = RING_SPACINGS * surveyor->formations->draft.now.pattern.spacing;
    return lesser(greater(radius + step, radius * RING_GROWTH), surveyor->reach);
}

static Vec spoke_of(uint32_t number) {
    return angle_to_direction(360.0f * (float)(number % SPOKES) / SPOKES);
}

static Vec site_at(const Surveyor *surveyor, uint32_t number) {
    const Formation *formation = surveyor->formation;
    if (number == SITE_FORMER)
        return formation->site.is_same_click ? formation->site.former.end : formation->end.at;
    number -= SITE_FIRST_ON_RINGS;
    float radius = 0;
    for (uint32_t ring = 0; ring <= number / SPOKES; ring++) radius = next_ring(surveyor, radius);
    return add_scaled(formation->site.click, rotated(formation->end.heading, spoke_of(number)), radius);
}

static bool list_sites(Surveyor *surveyor) {
    Keys *sites = &surveyor->formations->draft.sites;
    Memory *memory = surveyor->work->orders->memory;
    sites->count = 0;
    bool fine = heap_push(memory, sites, key_of(0, SITE_FORMER));
    uint32_t number = 0;
    for (float radius = 0; fine && radius < surveyor->reach;) {
        radius = next_ring(surveyor, radius);
        for (int spoke = 0; fine && spoke < SPOKES; spoke++, number++) {
            float ahead =
                      dot(rotated(surveyor->formation->end.heading, spoke_of(number)), surveyor->approach),
                  price = radius * (1 + ahead * (ahead > 0 ? BEYOND_PRICE : BEFORE_PRICE));
            fine = heap_push(memory, sites, key_of(price, SITE_FIRST_ON_RINGS + number));
        }
    }
    surveyor->work->budget -= number / SITES_PER_STEP;
    return fine;
}

static float seconds_left(const Formation *formation, float speed) {
    return (track_length(formation) - formation->travelled) / speed;
}

static void list_others(Surveyor *surveyor) {
    const Formations *formations = surveyor->formations;
    const Formation *own = surveyor->formation;
    float extent = distance(surveyor->search->footprint.low, surveyor->search->footprint.high),
          seconds = seconds_left(own, surveyor->search->slowest);
    surveyor->other_count = 0;
    surveyor->work->budget -= formations->live.count / FORMATIONS_PER_STEP;
    for (uint32_t i = 0; i < formations->live.count && surveyor->other_count < MOST_APPROACHES; i++) {
        const Formation *other = formations_of_order(formations, formations->live.at[i]);
        if (!other || other == own || !formation_is_running(other) || other->finished ||
            distance(other->end.at, own->site.click) > surveyor->reach + extent ||
            seconds_left(other, other->slowest) < seconds - AS_LATE_SECONDS)
            continue;
        float from = greater(track_length(other) - surveyor->reach - extent, other->travelled);
        surveyor->others[surveyor->other_count++] = (Approach){
            track_point(formations, other, from), other->end.at, footprint_half_width(other) + other->radius};
    }
}

static bool stands_in_the_way(Surveyor *surveyor, Pose pose) {
    Box box = surveyor->search->footprint;
    float room = surveyor->formations->draft.now.pattern.spacing - surveyor->formations->draft.now.radius;
    if (surveyor->other_count == NONE) list_others(surveyor);
    for (const Approach *other = surveyor->others; other < surveyor->others + surveyor->other_count;
         other++) {
        Vec corners[] = {pose_place(pose, box.low), pose_place(pose, vec(box.low.x, box.high.y)),
                         pose_place(pose, box.high), pose_place(pose, vec(box.high.x, box.low.y))};
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            if (segment_distance_squared(corners[i], other->from, other->to) <
                    squared(other->half_width + room) ||
                segments_cross(corners[i], corners[(i + 1) % COUNT_OF(corners)], other->from, other->to))
                return true;
    }
    return false;
}

// Whether others' places lie on the ground that it would march over last.
static bool wades_in(const Surveyor *surveyor, Vec site) {
    const DraftState *now = &surveyor->formations->draft.now;
    Box box = surveyor->search->footprint;
    float run_in =
        lesser(surveyor->reach - box.low.y, dot(sub(site, surveyor->formation->pose.at), surveyor->approach));
    for (int rank = 1; rank <= RUN_IN_RANKS && run_in > 0; rank++)
        for (int file = 0; file < RUN_IN_FILES; file++) {
            Vec offset = {box.low.x + (box.high.x - box.low.x) * (float)file / (RUN_IN_FILES - 1),
                          -run_in * (float)rank / RUN_IN_RANKS};
            surveyor->work->budget--;
            if (validation_is_claimed(surveyor->formations, surveyor->formation,
                                      pose_place((Pose){site, surveyor->approach}, offset), now->radius))
                return true;
        }
    return false;
}

// A site in another's way, or behind another, is kept in case there is no better one.
static bool take_next_site(Surveyor *surveyor) {
    SiteSearch *search = surveyor->search;
    const Formation *formation = surveyor->formation;
    uint32_t number = key_index(heap_pop(&surveyor->formations->draft.sites));
    Pose pose = {site_at(surveyor, number), formation->end.heading};
    search->at = pose.at;
    search->checked = search->stood_on = 0;
    if (!validation_is_open(surveyor->formations, formation, surveyor->work,
                            (Pose){formation->site.click, pose.heading}, pose.at, formation->radius))
        return false;
    const DraftState *now = &surveyor->formations->draft.now;
    Seat seat = pattern_seat(&surveyor->formations->layouts, &now->pattern, search->first_slot);
    if (validation_ground(surveyor->formations, formation, surveyor->work, pose,
                          pose_place(pose, seat.offset),
                          seat.block ? seat.radius : now->radius) == SLOT_BARRED)
        return false;
    surveyor->work->budget -= MOST_APPROACHES;
    search->is_awkward =
        number != SITE_FORMER && (stands_in_the_way(surveyor, pose) || wades_in(surveyor, pose.at));
    return !search->is_awkward || !search->has_found;
}

// It begins with the slot that failed last, and strides all over the layout, so a bad site fails soon.
static bool next_slot_fits(Surveyor *surveyor) {
    SiteSearch *search = surveyor->search;
    const DraftState *now = &surveyor->formations->draft.now;
    uint32_t slot =
        (uint32_t)((search->first_slot + (uint64_t)search->checked++ * search->stride) % now->pattern.count);
    Seat seat = pattern_seat(&surveyor->formations->layouts, &now->pattern, slot);
    Pose pose = {search->at, surveyor->formation->end.heading};
    SlotGround ground =
        validation_ground(surveyor->formations, surveyor->formation, surveyor->work, pose,
                          pose_place(pose, seat.offset), seat.block ? seat.radius : now->radius);
    search->stood_on += ground == SLOT_STOOD_ON;
    search->checks++;
    if (ground != SLOT_BARRED &&
        search->stood_on <= (search->is_listed ? 0 : now->pattern.count / STOOD_ON_SHARE))
        return true;
    search->first_slot = slot;
    return false;
}

// One that only passes through has no site, and one that stands on its site leaves it only for a new shape.
static bool may_move_site(const Formations *formations, const Formation *formation) {
    uint32_t cause = formations->draft.now.cause;
    return formations->orders->units->journey.at[formations->members.at[0]].queued_order == NONE &&
           (!formation->finished || formation->rerouting || cause_assigns_afresh(cause) ||
            cause == MUSTER_CAUSE_MEMBER_JOINED);
}

void site_begin(Formations *formations, const Formation *formation) {
    DraftState *now = &formations->draft.now;
    const Units *units = formations->orders->units;
    now->stage = may_move_site(formations, formation) ? DRAFT_SITE : DRAFT_ASSIGN;
    now->search = (SiteSearch){.at = formation->site.click,
                               .is_trying = true,
                               .stride = scattering_step(now->pattern.count),
                               .footprint = box_around(vec(0, 0), 0),
                               .slowest = FAR_AWAY};
    SiteSearch *search = &now->search;
    for (uint32_t slot = 0; slot < now->pattern.count; slot++)
        search->footprint =
            box_with(search->footprint, pattern_offset(&formations->layouts, &now->pattern, slot));
    for (uint32_t i = 0; i < formations->members.count; i++)
        search->slowest = lesser(search->slowest, units_speed(units, formations->members.at[i]));
}

bool site_seek(Formations *formations, const Formation *formation, Work *work) {
    Draft *draft = &formations->draft;
    SiteSearch *search = &draft->now.search;
    uint32_t slots = draft->now.pattern.count;
    Surveyor surveyor = {formations,
                         formation,
                         work,
                         search,
                         formation->site.approach,
                         work->orders->settings->slot_reach,
                         .other_count = NONE};
    while (search->checks < SPARE_CHECKS + MOST_WHOLE_TRIES * slots) {
        if (!work_affords(work, search->is_trying ? SLOT_GROUND_STEPS : 2 * SLOT_GROUND_STEPS + WAY_STEPS))
            return false;
        if (search->is_trying && search->checked < slots) {
            search->is_trying = next_slot_fits(&surveyor);
        } else if (search->is_trying) {
            search->found = search->at;
            search->has_found = true;
            search->is_trying = false;
            if (!search->is_awkward) break;
        } else if (!search->is_listed) {
            if (!list_sites(&surveyor)) return false;
            search->is_listed = true;
        } else if (draft->sites.count) {
            search->is_trying = take_next_site(&surveyor);
        } else {
            break;
        }
    }
    draft->sites.count = 0;
    bool moves = search->has_found && !is_zero(sub(search->found, formation->end.at));
    draft->now.stage = moves ? DRAFT_BEND : DRAFT_ASSIGN;
    return true;
}
