// Sorts the members into blocks, gives each block its files, and writes down the seats.
#include "sim/formation/blocks.h"

#include "sim/base/keys.h"
#include "sim/formation/circles.h"

#define COMPANY_GAP 2.0f // spacings between the flanks of two companies

bool blocks_enter(Layouts *layouts, Memory *memory, const Units *units, const Indices *members,
                  bool companies, Vec heading) {
    if (!array_resize(memory, &layouts->entrants, members->count, 0)) return false;
    layouts->gap = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        layouts->gap = greater(layouts->gap, units_place_gap(units, unit));
        layouts->entrants.at[i] = (Entrant){.company = companies ? units->tag.at[unit] : 0,
                                            .echelon = units_type(units, unit)->def.echelon,
                                            .radius = units->radius.at[unit],
                                            .across = dot(units->position.at[unit], right_of(heading))};
    }
    return true;
}

static Entrant *entrant_at(const Layouts *layouts, uint32_t turn) {
    return &layouts->entrants.at[key_index(layouts->turns.at[turn])];
}

static void rekey(Layouts *layouts, uint32_t turn, uint32_t value) {
    layouts->turns.at[turn] = key_of_whole(value, key_index(layouts->turns.at[turn]));
}

// By company from left to right, and in each by echelon. Each sort keeps the order of equal keys.
static bool sort_entrants(Layouts *layouts, Memory *memory) {
    uint32_t count = layouts->entrants.count;
    Keys *turns = &layouts->turns;
    if (!array_reserve(memory, turns, 2 * (size_t)count)) return false;
    for (uint32_t i = 0; i < count; i++)
        turns->at[i] = key_of_whole((uint32_t)layouts->entrants.at[i].echelon ^ SIGN_BIT, i);
    keys_sort(turns->at, turns->at + count, count);
    for (uint32_t i = 0; i < count; i++) rekey(layouts, i, entrant_at(layouts, i)->company);
    keys_sort(turns->at, turns->at + count, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        double sum = 0;
        for (; end < count && entrant_at(layouts, end)->company == entrant_at(layouts, first)->company; end++)
            sum += entrant_at(layouts, end)->across;
        for (uint32_t i = first; i < end; i++)
            rekey(layouts, i, key_whole(key_of((float)(sum / (end - first)), 0)));
    }
    keys_sort(turns->at, turns->at + count, count);
    return true;
}

static bool list_blocks(Layouts *layouts, Memory *memory, const muster_stance *stance) {
    layouts->blocks.count = 0;
    for (uint32_t turn = 0; turn < layouts->entrants.count; turn++) {
        const Entrant *entrant = entrant_at(layouts, turn), *before = entrant_at(layouts, turn - (turn > 0));
        if ((!turn || entrant->company != before->company || entrant->echelon != before->echelon) &&
            !array_push(memory, &layouts->blocks, (Block){.slots = {turn, 0}, .company = entrant->company}))
            return false;
        Block *block = &array_last(&layouts->blocks);
        block->slots.count++;
        block->radius = greater(block->radius, entrant->radius);
        block->spacing = greater(stance->spacing, layouts_pitch_for(block->radius, layouts->gap));
        if (entrant->files > block->files) block->files = entrant->files;
    }
    for (const Block *block = layouts->blocks.at; block < layouts->blocks.at + layouts->blocks.count; block++)
        for (uint32_t i = 0; i < block->slots.count; i++)
            entrant_at(layouts, block->slots.first + i)->block = block->slots;
    return true;
}

static Company company_at(const Layouts *layouts, uint32_t first_block) {
    Company company = {.blocks = &layouts->blocks.at[first_block]};
    for (; first_block + company.block_count < layouts->blocks.count &&
           company.blocks[company.block_count].company == company.blocks->company;
         company.block_count++) {
        const Block *block = &company.blocks[company.block_count];
        company.members += block->slots.count;
        company.ground += (double)block->slots.count * squared(block->spacing);
        company.spacing = greater(company.spacing, block->spacing);
    }
    return company;
}

// As many as the whole company would have at this block's spacing, so that its blocks are equally wide. A
// block widens when members join, and keeps its files when they go.
static uint32_t files_of(const Company *company, const Block *block, uint32_t layout, float width) {
    if (width > 0) return pattern_files_in(width, block->spacing);
    double count = layout == MUSTER_LAYOUT_COLUMN ? company->members
                                                  : floor(company->ground / squared(block->spacing) + 0.5);
    uint32_t files = pattern_own_files(layout, (uint32_t)fmin(count, MUSTER_MAX_UNITS));
    return files > block->files ? files : block->files;
}

// From y = 0 backward. A wedge goes on widening from one echelon to the next.
static void seat_in_ranks(const Company *company, uint32_t layout, float width, Seat *seats) {
    float depth = 0;
    for (const Block *block = company->blocks; block < company->blocks + company->block_count; block++) {
        if (block > company->blocks) depth += (block[-1].spacing + block->spacing) / 2;
        uint32_t files = files_of(company, block, layout, width),
                 skipped = layout == MUSTER_LAYOUT_WEDGE
                               ? (uint32_t)lesser(depth / block->spacing + 0.5f, floorf((float)files / 2))
                               : 0;
        Pattern alone = {.layout = layout,
                         .count = skipped * skipped + block->slots.count,
                         .files = files,
                         .spacing = block->spacing};
        Seat *seat = &seats[block->slots.first];
        for (uint32_t i = 0; i < block->slots.count; i++) {
            seat[i] = pattern_seat(NULL, &alone, skipped * skipped + i);
            seat[i].rank -= skipped;
            seat[i].offset.y = -depth - (float)seat[i].rank * block->spacing;
        }
        depth = -seat[block->slots.count - 1].offset.y;
    }
}

// The companies share a front so that they are equally deep.
static float share_of_width(const Layouts *layouts, float width) {
    double ground = 0;
    float spacing = 0;
    for (uint32_t first = 0; first < layouts->blocks.count;) {
        Company company = company_at(layouts, first);
        width += company.spacing - (first ? COMPANY_GAP * greater(spacing, company.spacing) : 0);
        spacing = company.spacing;
        ground += company.ground;
        first += company.block_count;
    }
    return (float)(width / ground);
}

// Their fronts are in one line.
static void seat_companies(const Layouts *layouts, const muster_stance *stance, Pattern *pattern) {
    Seat *seats = &layouts->seats.at[pattern->seats.first];
    float flank = 0, spacing = 0, share = share_of_width(layouts, stance->width);
    for (uint32_t first = 0; first < layouts->blocks.count;) {
        Company company = company_at(layouts, first);
        // Half a spacing more rounds a share to the nearest file.
        float width = company.members == pattern->count
                          ? stance->width
                          : greater(share * (float)company.ground - company.spacing / 2, 1);
        if (pattern->layout == MUSTER_LAYOUT_CIRCLE)
            circles_seat(&company, seats);
        else
            seat_in_ranks(&company, pattern->layout, stance->width > 0 ? width : 0, seats);
        Seat *own = &seats[company.blocks->slots.first];
        Box box = box_empty();
        for (uint32_t i = 0; i < company.members; i++) box = box_with(box, own[i].offset);
        if (first) flank += COMPANY_GAP * greater(spacing, company.spacing);
        for (uint32_t i = 0; i < company.members; i++)
            own[i].offset = add(own[i].offset, vec(flank - box.low.x, -box.high.y));
        flank += box.high.x - box.low.x;
        spacing = company.spacing;
        pattern->spacing = greater(pattern->spacing, spacing);
        first += company.block_count;
    }
    pattern->files = pattern_files_in(flank, pattern->spacing);
}

static void finish_seats(const Layouts *layouts, const Pattern *pattern) {
    Seat *seats = &layouts->seats.at[pattern->seats.first];
    double x = 0, y = 0;
    for (uint32_t slot = 0; slot < pattern->count; slot++) {
        x += seats[slot].offset.x;
        y += seats[slot].offset.y;
    }
    Vec centre = vec((float)(x / pattern->count), (float)(y / pattern->count));
    for (uint32_t number = 0; number < layouts->blocks.count; number++) {
        const Block *block = &layouts->blocks.at[number];
        for (Seat *seat = &seats[block->slots.first]; seat < &seats[block->slots.first + block->slots.count];
             seat++) {
            seat->offset = sub(seat->offset, centre);
            seat->radius = block->radius;
            seat->block = number + 1;
        }
    }
}

bool blocks_arrange(Layouts *layouts, Memory *memory, const muster_stance *stance, Pattern *pattern) {
    uint32_t count = layouts->entrants.count,
             layout = stance->layout.serial ? stance->layout.serial : MUSTER_LAYOUT_BOX;
    if (!count || layout >= MUSTER_LAYOUT_FIRST_DEFINED) {
        *pattern = pattern_fit(layouts, stance, count, 0, 0);
        for (Entrant *entrant = layouts->entrants.at; count--; entrant++) {
            entrant->block = (Span){0, pattern->count};
            pattern->spacing = greater(pattern->spacing, layouts_pitch_for(entrant->radius, layouts->gap));
        }
        return true;
    }
    if (!sort_entrants(layouts, memory) || !list_blocks(layouts, memory, stance)) return false;
    if (layouts->blocks.count == 1) {
        Company all = company_at(layouts, 0);
        *pattern = pattern_fit(layouts, stance, count, all.spacing,
                               files_of(&all, all.blocks, layout, stance->width));
        return true;
    }
    Span seats = {layouts->seats.count, count};
    if (!array_resize(memory, &layouts->seats, (size_t)seats.first + count, 0)) return false;
    *pattern = (Pattern){.layout = layout, .count = count, .seats = seats};
    seat_companies(layouts, stance, pattern);
    finish_seats(layouts, pattern);
    return true;
}
