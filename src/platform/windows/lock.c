// The lock is a mutex that is named for the folder, so there is no lock file to leave behind.
#include "platform/lock.h"

#include "platform/windows/failure.h"
#include "platform/windows/handles.h"

#include <errno.h>

bool folder_lock_take(folder_lock *lock, const char *folder) {
    lock->handle = 0;
    file_record record;
    if (!path_describe(folder, &record)) return false;
    wchar_t name[64];
    (void)swprintf(name, ARRAYSIZE(name), L"Global\\muster-%lx-%lx-%lx", record.dwVolumeSerialNumber,
                   record.nFileIndexHigh, record.nFileIndexLow);
    HANDLE mutex = CreateMutexW(NULL, FALSE, name);
    if (!succeeds(mutex != NULL)) return false;
    DWORD result = WaitForSingleObject(mutex, FOLDER_LOCK_MOST_WAIT_MS);
    if (result != WAIT_OBJECT_0 && result != WAIT_ABANDONED) { // abandoned by a process that has ended
        CloseHandle(mutex);
        errno = EBUSY;
        return false;
    }
    lock->handle = HandleToLong(mutex); // only 32 bits of a handle count
    return true;
}

void folder_lock_release(folder_lock *lock) {
    if (!lock->handle) return;
    HANDLE mutex = LongToHandle(lock->handle); // NOLINT(performance-no-int-to-ptr): it is no address
    ReleaseMutex(mutex);
    CloseHandle(mutex);
    lock->handle = 0;
}
