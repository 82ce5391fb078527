// Work in the background, which a frame loop asks after.
#ifndef PLATFORM_TASK_H
#define PLATFORM_TASK_H

#include <stdbool.h>

typedef struct task task;

// Starts `work(context)` on another thread, and cannot fail: where no thread is to be had, the work is done
// before this returns, and the result is NULL. To the other calls, NULL is a task that is done.
task *task_start(void (*work)(void *context), void *context);

// Never waits. Once it is true, all that the work wrote may be read.
bool task_is_done(const task *started);

// Waits this long at most, and returns whether it is done.
bool task_wait(const task *started, double seconds);

// Waits for the work if need be, and releases the task.
void task_finish(task *started);

#endif
