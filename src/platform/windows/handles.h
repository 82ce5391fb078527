// Files as the system's handles. A call that fails gives NULL or false, and leaves the cause in errno.
#ifndef PLATFORM_WINDOWS_HANDLES_H
#define PLATFORM_WINDOWS_HANDLES_H

#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

// Opens a file, folder or device that exists, and keeps no other program from it. With no access, the handle
// serves for asking about it.
HANDLE handle_open(const char *path, DWORD access);

// Makes a file under a free temporary name in the folder of `target`, which nobody else can open or remove
// while the handle is open. The caller frees `path`.
HANDLE handle_make_temporary(const char *target, DWORD flags, char **path);

// A stream of bytes with a handle of its own, so the caller still closes `file`.
FILE *handle_stream(HANDLE file, const char *mode);

// For writing and reading back. Its file stays in memory while there is room, and goes when it is closed.
FILE *stream_open_scratch(void);

// What the system knows of a file or a folder. False for a device or a pipe, as for nothing.
typedef BY_HANDLE_FILE_INFORMATION file_record;
bool handle_describe(HANDLE file, file_record *record);
bool path_describe(const char *path, file_record *record);

bool records_are_of_one_file(const file_record *a, const file_record *b);

#endif
