// A rank keeps its order from left to right, so nobody crosses: neighbours fall in behind each other to make
// a file. Each rank fills the row that the one before it left short.
//
//     a b c d e        b c e
//     f g h i j   >    a d i
//                      f g j
//                        h
#include "sim/formation/folding.h"

#include "sim/base/keys.h"

#define SAME_RANK 0.6f // of a pitch

// The rows of the column so far, since they were last flush.
typedef struct Rows {
    float pitch;
    uint32_t files, step, filled;
} Rows;

typedef struct Rank {
    const uint64_t *members; // from left to right
    uint32_t count;
    float front, pitch, radius, half_width;
} Rank;

static float pitch_of(const Formations *formations, const Formation *formation, float radius) {
    return greater(2 * radius + orders_place_gap(formations->orders, formation_order(formations, formation)),
                   formation->spacing);
}

Needs folding_needs(const Formations *formations, const Formation *formation) {
    const Units *units = formations->orders->units;
    Needs needs = {.whole = footprint_half_width(formation) + formation->radius};
    float radii = 0;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        float radius = units->radius.at[formations->members.at[i]];
        radii += radius;
        needs.ground += squared(pitch_of(formations, formation, radius));
    }
    float files = formations->orders->settings->narrow_to, mean = radii / (float)formations->members.count;
    needs.least =
        clamp((files - 1) / 2 * pitch_of(formations, formation, mean) + mean, formation->radius, needs.whole);
    return needs;
}

// Takes the foremost rank off a list that is sorted from front to rear.
static Rank take_rank(const Formations *formations, const Formation *formation, uint64_t *keys, uint32_t left,
                      uint64_t *spare) {
    const Post *posts = formations->posts.at;
    Rank rank = {keys, 0, .front = posts[key_index(keys[0])].offset.y};
    for (; rank.count < left; rank.count++) {
        uint32_t unit = key_index(keys[rank.count]);
        float radius = formations->orders->units->radius.at[unit];
        if (rank.front - posts[unit].offset.y > SAME_RANK * pitch_of(formations, formation, radius)) break;
        rank.radius = greater(rank.radius, radius);
        rank.half_width = greater(rank.half_width, fabsf(posts[unit].offset.x));
        keys[rank.count] = key_of(posts[unit].offset.x, unit);
    }
    keys_sort(keys, spare, rank.count);
    rank.pitch = pitch_of(formations, formation, rank.radius);
    return rank;
}

// A row fills in steps across its files. That spreads a short row's gaps, so each is near the one to fill it.
static Rows rows_of(uint32_t files, float pitch) {
    return (Rows){pitch, files ? files : 1, scattering_step(files), 0};
}

// How many of the first `filled` places lie in a file.
static uint32_t file_length(const Rows *rows, uint32_t file, uint32_t filled) {
    uint32_t turn = (file + rows->files - rows->files / 2) * rows->step % rows->files;
    return (filled + rows->files - 1 - turn) / rows->files;
}

// In each file the one nearest to the middle leads, since the outermost has the longest way. Returns how far
// the rank's last row is behind its first.
static float fold_rank(Post *posts, const Rank *rank, Rows *rows, bool stays_as_it_is) {
    uint32_t first_row = rows->filled / rows->files, next = 0;
    for (uint32_t file = 0; file < rows->files; file++) {
        uint32_t row = file_length(rows, file, rows->filled),
                 count = file_length(rows, file, rows->filled + rank->count) - row;
        float aside = ((float)file - (float)(rows->files - 1) / 2) * rows->pitch;
        for (uint32_t i = 0; i < count; i++) {
            Post *post = &posts[key_index(rank->members[next++])];
            uint32_t behind = row - first_row + (aside < 0 ? count - 1 - i : i);
            post->column.fold.narrow = stays_as_it_is ? vec(post->offset.x, post->offset.y - rank->front)
                                                      : vec(aside, -(float)behind * rows->pitch);
        }
    }
    rows->filled += rank->count;
    uint32_t last_row = (rows->filled - 1) / rows->files;
    return (float)(last_row - first_row) * rows->pitch;
}

static bool sort_from_front(Formations *formations) {
    Keys *keys = &formations->keys;
    keys->count = 0;
    if (!array_reserve(formations->orders->memory, keys, 2 * (size_t)formations->members.count)) return false;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        formations->posts.at[unit].column.fold = (Fold){0};
        if (formation_has_slot(formations, unit))
            keys->at[keys->count++] = key_of(-formations->posts.at[unit].offset.y, unit);
    }
    keys_sort(keys->at, keys->at + keys->count, keys->count);
    return true;
}

bool folding_fit(Formations *formations, Formation *formation) {
    Column *column = &formation->column;
    Post *posts = formations->posts.at;
    const Keys *keys = &formations->keys;
    if (!sort_from_front(formations) ||
        !array_reserve(formations->orders->memory, &formations->ranks, formations->members.count))
        return false;
    column->files = column->ranks = 0;
    column->half_width = column->rank_depth = 0;
    column->revision = formation->revision;
    Rows rows = {.files = 1};
    Rank before = {0};
    float depth = 0; // of the rank before
    for (uint32_t first = 0; first < keys->count; first += before.count, column->ranks++) {
        Rank rank =
            take_rank(formations, formation, keys->at + first, keys->count - first, keys->at + keys->count);
        float room = greater(column->room - rank.radius, 0);
        uint32_t files = 1 + (uint32_t)(2 * room / rank.pitch);
        bool goes_on = rank.count >= files && files == rows.files && rank.pitch == rows.pitch,
             shares_row = goes_on && rows.files > 1 && rows.filled % rows.files;
        if (!goes_on) rows = rows_of(files < rank.count ? files : rank.count, rank.pitch);
        bool fits = !shares_row && rank.half_width <= room && rank.count <= files;
        float gap = before.front - rank.front,
              needed = depth > 0 || !fits ? depth + (before.pitch + rank.pitch) / 2 : gap;
        depth = fold_rank(posts, &rank, &rows, fits);
        for (uint32_t i = 0; i < rank.count; i++) {
            Post *post = &posts[key_index(rank.members[i])];
            Fold *fold = &post->column.fold;
            *fold = (Fold){column->ranks,
                           rank.front,
                           first ? greater(needed - gap, 0) : 0,
                           0,
                           vec(post->offset.x, post->offset.y - rank.front),
                           fold->narrow};
            if (shares_row) fold->closes = gap + fold->opens - needed + rank.pitch;
            column->half_width = greater(column->half_width, fabsf(fold->narrow.x));
        }
        column->files = rows.files > column->files ? rows.files : column->files;
        column->rank_depth = greater(column->rank_depth, depth);
        before = rank;
    }
    column->last_depth = depth;
    return column->ranks;
}
