// Runs a loop on several threads. Each index must write only its own output, so the split cannot matter.
#ifndef SIM_BASE_WORKERS_H
#define SIM_BASE_WORKERS_H

#include "sim/base/array.h"

enum { MOST_WORKERS = 64 };

typedef struct Workers Workers;
typedef void (*Task)(void *context, uint32_t begin, uint32_t end);

// NULL is a valid pool of the caller alone. If the system refuses threads, there are fewer.
Workers *workers_create(Memory *memory, uint32_t count);
void workers_destroy(Workers *workers, Memory *memory);

uint32_t workers_count(const Workers *workers); // the caller among them

// Covers 0 to `count` in runs of `grain`, and returns when all are done.
void workers_run(Workers *workers, Task task, void *context, uint32_t count, uint32_t grain);

// Likewise, however few the runs are.
void workers_share(Workers *workers, Task task, void *context, uint32_t count, uint32_t grain);

#endif
