// The running program and its surroundings.
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

// Comes first in main. After it, the arguments and the environment are UTF-8. False for want of memory.
bool process_start(int *argument_count, char ***arguments);

// An environment variable. NULL if it is not set, or is empty.
const char *process_variable(const char *name);

// The caller frees these. NULL if there is none.
char *process_program_path(void);
char *process_user_data_folder(void); // where all programs keep the user's data; it may not exist yet

uint32_t process_core_count(void); // at least 1

uint32_t process_id(void);

// True only if it is certain that no process has this id.
bool process_has_ended(uint32_t id);

#endif
