// Taking turns with other running copies of the program at changing a folder.
#ifndef PLATFORM_LOCK_H
#define PLATFORM_LOCK_H

#include <stdbool.h>

enum { FOLDER_LOCK_MOST_WAIT_MS = 3000 };

typedef struct folder_lock {
    int handle;
} folder_lock;

// False, with the cause in errno, if the folder cannot be opened or another
// still holds it (EBUSY). A lock ends with its process. Where the file system has no locks, taking one
// succeeds.
bool folder_lock_take(folder_lock *lock, const char *folder);
void folder_lock_release(folder_lock *lock); // on the thread that took it

#endif
