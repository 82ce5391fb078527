// Each thread takes a range of cells, and reads only the blocks of items that have some in it.
#include "sim/base/cell_sort.h"

#include <string.h>

enum { BLOCKS = 128, LEAST_SHARED = 16384 };

typedef struct Range {
    uint32_t first, end;
} Range;

typedef struct Job {
    const CellSort *sort;
    uint32_t block_size;
    Range blocks[BLOCKS];              // the cells of each
    uint32_t bounds[MOST_WORKERS + 2]; // of each part's cells
} Job;

static Range items_of(const Job *job, uint32_t block) {
    uint32_t count = job->sort->count, first = block * job->block_size, end = first + job->block_size;
    return (Range){first < count ? first : count, end < count ? end : count};
}

static void measure_blocks(void *context, uint32_t begin, uint32_t end) {
    Job *job = context;
    const uint32_t *cells = job->sort->cells;
    for (uint32_t block = begin; block < end; block++) {
        Range items = items_of(job, block);
        uint32_t least = NONE, most = 0;
        for (uint32_t i = items.first; i < items.end; i++) {
            least = cells[i] < least ? cells[i] : least;
            most = cells[i] > most ? cells[i] : most;
        }
        job->blocks[block] = (Range){least, most + 1};
    }
}

static bool ranges_meet(Range a, Range b) {
    return a.first < b.end && b.first < a.end;
}

// Counts the items of its own cells. Returns how many lie in cells before those.
static uint32_t count_part(const Job *job, Range own) {
    const uint32_t *cells = job->sort->cells;
    uint32_t *starts = job->sort->starts, before = 0;
    memset(starts + own.first, 0, (own.end - own.first) * sizeof *starts);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        Range items = items_of(job, block);
        if (job->blocks[block].end <= own.first) before += items.end - items.first;
        for (uint32_t i = ranges_meet(job->blocks[block], own) ? items.first : items.end; i < items.end; i++)
            if (cells[i] - own.first < own.end - own.first)
                starts[cells[i]]++;
            else
                before += cells[i] < own.first;
    }
    return before;
}

static void sort_part(const Job *job, Range own) {
    const uint32_t *cells = job->sort->cells, *unsorted = job->sort->items;
    uint32_t *starts = job->sort->starts, *sorted = job->sort->sorted, sum = count_part(job, own);
    for (uint32_t cell = own.first; cell < own.end; cell++) starts[cell] = sum += starts[cell];
    for (uint32_t block = BLOCKS; block-- > 0;) {
        Range items = items_of(job, block);
        for (uint32_t i = ranges_meet(job->blocks[block], own) ? items.end : items.first; i-- > items.first;)
            if (cells[i] - own.first < own.end - own.first) sorted[--starts[cells[i]]] = unsorted[i];
    }
}

static void sort_parts(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t part = begin; part < end; part++)
        if (job->bounds[part] < job->bounds[part + 1])
            sort_part(job, (Range){job->bounds[part], job->bounds[part + 1]});
}

// The middle of three, since one item may have wrapped round to the far end.
static uint32_t typical_cell(const CellSort *sort, uint32_t near) {
    uint32_t a = sort->cells[near - BLOCKS], b = sort->cells[near], c = sort->cells[near + BLOCKS];
    if (a > b) SWAP(uint32_t, a, b);
    return c < a ? a : c < b ? c : b;
}

void cell_sort(const CellSort *sort, Workers *workers) {
    Job job = {sort, .block_size = (sort->count + BLOCKS - 1) / BLOCKS};
    uint32_t parts = sort->count < LEAST_SHARED ? 1 : workers_count(workers);
    for (uint32_t part = 1; part < parts; part++) {
        uint32_t cell = typical_cell(sort, (uint32_t)((uint64_t)sort->count * part / parts));
        job.bounds[part] = cell > job.bounds[part - 1] ? cell : job.bounds[part - 1];
    }
    job.bounds[parts] = sort->cell_count;
    for (uint32_t block = 0; block < BLOCKS; block++) job.blocks[block] = (Range){0, sort->cell_count};
    if (parts > 1) workers_run(workers, measure_blocks, &job, BLOCKS, BLOCKS / 16);
    workers_share(parts > 1 ? workers : NULL, sort_parts, &job, parts, 1);
    sort->starts[sort->cell_count] = sort->count;
}
