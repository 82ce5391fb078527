// The folder itself is locked, so there is no lock file to leave behind.
#include "platform/lock.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { PAUSE_MS = 2 };

bool folder_lock_take(folder_lock *lock, const char *folder) {
    lock->handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock->handle < 0) return false;
    double deadline = clock_milliseconds(CLOCK_KIND_WALL) + FOLDER_LOCK_MOST_WAIT_MS;
    while (flock(lock->handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (clock_milliseconds(CLOCK_KIND_WALL) > deadline) {
            folder_lock_release(lock);
            errno = EBUSY;
            return false;
        }
        clock_sleep(PAUSE_MS);
    }
    return true;
}

void folder_lock_release(folder_lock *lock) {
    if (lock->handle >= 0) close(lock->handle);
    lock->handle = -1;
}
