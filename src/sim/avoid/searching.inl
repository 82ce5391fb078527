// Lists the neighbours of a vector of units. Their cells are found in lanes, and then each unit tests a
// vector of candidates at a time. The two are kept apart because short loops overlap in the processor.

enum { SEARCHED_ROWS = 3, LONGEST_ROW = 30, LONGEST_LIST = MOST_NEIGHBOURS + LONGEST_ROW };

// For each byte, the numbers of its set bits, in a nibble each.
#define BITS_BELOW(byte, bit)                                                                                \
    (uint32_t)((((byte) & ((1u << (bit)) - 1)) * 0x200040008001ULL & 0x111111111111111ULL) % 15)
#define NIBBLE(byte, bit) (((byte) >> (bit)&1u) * (bit) << 4 * BITS_BELOW(byte, bit))
#define SET_BITS_1(b)                                                                                        \
    (NIBBLE(b, 1) | NIBBLE(b, 2) | NIBBLE(b, 3) | NIBBLE(b, 4) | NIBBLE(b, 5) | NIBBLE(b, 6) | NIBBLE(b, 7))
#define SET_BITS_4(b) SET_BITS_1(b), SET_BITS_1((b) + 1), SET_BITS_1((b) + 2), SET_BITS_1((b) + 3)
#define SET_BITS_16(b) SET_BITS_4(b), SET_BITS_4((b) + 4), SET_BITS_4((b) + 8), SET_BITS_4((b) + 12)
#define SET_BITS_64(b) SET_BITS_16(b), SET_BITS_16((b) + 16), SET_BITS_16((b) + 32), SET_BITS_16((b) + 48)
static const uint32_t SET_BITS[1 << MOST_LANES] = {SET_BITS_64(0), SET_BITS_64(64), SET_BITS_64(128),
                                                   SET_BITS_64(192)};

// Those are listed who are nearer to a seeker than `own` and a share of their reach.
typedef struct Seekers {
    VecLanes at;
    float own[MOST_LANES];
    uint32_t index[MOST_LANES];
} Seekers;

typedef struct Finder {
    const float *x, *y, *reach;
    WideVec at;
    Wide own;
    float share;
    uint32_t index;
    uint32_t *found, count, full;
} Finder;

// `candidates` has a bit for each index from `first` on. It stores a whole vector of indices and keeps those
// that count, since no branch on them could be foreseen.
WIDE void search_row(Finder *finder, size_t first, uint32_t candidates) {
    do {
        Wide x = finder->at.x - wide_load(finder->x + first), y = finder->at.y - wide_load(finder->y + first),
             range = wide_load(finder->reach + first) * finder->share + finder->own;
        uint32_t bits = wide_bits(x * x + y * y < range * range) & candidates;
        wide_store_ints(finder->found + finder->count,
                        (wide_int_of(SET_BITS[bits]) >> 4 * wide_lane_numbers() & 7) + (int32_t)first);
        finder->count += wide_count(bits);
        first += WIDE_LANES;
        candidates >>= WIDE_LANES;
    } while (candidates);
}

WIDE void search_run(void *context, uint32_t first, uint32_t end) {
    Finder *finder = context;
    for (; first < end && finder->count <= finder->full; first += LONGEST_ROW) {
        uint32_t count = end - first < LONGEST_ROW ? end - first : LONGEST_ROW, self = finder->index - first;
        search_row(finder, first, ((1u << count) - 1) & ~(self < count ? 1u << self : 0));
    }
}

WIDE void seek_with(Finder *finder, const Seekers *seekers, size_t lane) {
    finder->at = (WideVec){wide_of(seekers->at.x[lane]), wide_of(seekers->at.y[lane])};
    finder->own = wide_of(seekers->own[lane]);
}

static __attribute__((noinline)) uint32_t search_anywhere(const Crowd *crowd, const CrowdGrid *grid,
                                                          const Seekers *seekers, size_t lane, float share,
                                                          uint32_t *found, uint32_t count) {
    Finder finder = {crowd->x.at,          crowd->y.at, crowd->reach.at, .share = share,
                     seekers->index[lane], found,       count,           count + MOST_NEIGHBOURS};
    seek_with(&finder, seekers, lane);
    crowd_scan(crowd, grid, vec_in(&seekers->at, (uint32_t)lane), seekers->own[lane], share, search_run,
               &finder);
    return finder.count;
}

typedef struct RowLanes {
    uint32_t first[MOST_LANES], candidates[MOST_LANES];
} RowLanes;

WIDE WideInt wide_cell_of(Wide coordinate, float cells_per_unit) {
    return __builtin_convertvector(coordinate * cells_per_unit, WideInt) + CELL_BIAS;
}

// As crowd_scan does, for the usual seeker: three short rows that do not wrap. Returns a bit for each other.
WIDE uint32_t find_rows(const Crowd *crowd, const CrowdTier *tier, const Seekers *seekers, float share,
                        RowLanes *rows, WideInt *room) {
    WideVec at = wide_load_vec(&seekers->at);
    Wide range = wide_load(seekers->own) + share * tier->reach;
    WideInt left = wide_cell_of(at.x - range, tier->cells_per_unit.x),
            span = wide_cell_of(at.x + range, tier->cells_per_unit.x) - left + 1,
            row = wide_cell_of(at.y, tier->cells_per_unit.y) - 1,
            last_column = wide_int_of(tier->columns - 1);
    WideTest is_unusual = range > 2 * tier->reach;
#pragma GCC unroll 3
    for (int i = 0; i < SEARCHED_ROWS; i++, row += 1) {
        WideInt column = (left + (row >> (int32_t)tier->row_bits) * (int32_t)tier->skew) & last_column,
                cell = (row & (int32_t)(tier->rows - 1)) * (int32_t)tier->columns + column;
        WideTest wraps = column + span > last_column + 1;
        const uint32_t *start = crowd->cell_start.at + tier->first_cell;
        WideInt first = wide_gather(start, cell), count = wide_gather(start, cell + (span & ~wraps)) - first;
        is_unusual |= wraps | (count > LONGEST_ROW);
        *room -= count;
        WideInt one = wide_int_of(1), candidates = (one << (count & ~is_unusual)) - 1;
        if (i == SEARCHED_ROWS / 2) {
            WideInt self = wide_load_ints(seekers->index) - first;
            WideTest is_among = (self >= 0) & (self <= LONGEST_ROW);
            candidates &= ~((one & is_among) << (self & is_among));
        }
        wide_store_ints(rows[i].first, first);
        wide_store_ints(rows[i].candidates, candidates);
    }
    return wide_bits(is_unusual);
}

// Lays the lists of some lanes end to end in `found`, from `bounds[0]` on, and notes after that where each
// ends. A list stops growing once it has more than MOST_NEIGHBOURS. A vector past the last is overwritten.
WIDE void list_neighbours(const Crowd *crowd, const CrowdGrid *grid, const Seekers *seekers, size_t lanes,
                          float share, uint32_t *found, uint32_t *bounds) {
    RowLanes rows[CROWD_TIERS * SEARCHED_ROWS], *end = rows;
    WideInt room = wide_int_of(MOST_NEIGHBOURS);
    uint32_t unusual = 0;
    for (uint32_t tier = 0; tier < grid->tier_count; tier++, end += SEARCHED_ROWS)
        unusual |= find_rows(crowd, &grid->tiers[tier], seekers, share, end, &room);
    unusual |= wide_bits(room);
    Finder finder = {crowd->x.at, crowd->y.at, crowd->reach.at, .share = share, .found = found, bounds[0]};
    for (size_t lane = 0; lane < lanes; lane++, unusual >>= 1) {
        if (__builtin_expect(unusual & 1, false)) {
            finder.count = search_anywhere(crowd, grid, seekers, lane, share, found, finder.count);
        } else {
            seek_with(&finder, seekers, lane);
            for (const RowLanes *row = rows; row < end; row += SEARCHED_ROWS) {
                search_row(&finder, row[0].first[lane], row[0].candidates[lane]);
                search_row(&finder, row[1].first[lane], row[1].candidates[lane]);
                search_row(&finder, row[2].first[lane], row[2].candidates[lane]);
            }
        }
        bounds[lane + 1] = finder.count;
    }
}
