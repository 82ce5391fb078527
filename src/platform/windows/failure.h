// Leaving the system's errors in errno.
#ifndef PLATFORM_WINDOWS_FAILURE_H
#define PLATFORM_WINDOWS_FAILURE_H

#include <stdbool.h>
#include <windows.h>

// Sets errno, and is false.
bool fail_with(DWORD error);

// For the result of a call to the system. If it is false, errno has the cause.
bool succeeds(BOOL result);

#endif
