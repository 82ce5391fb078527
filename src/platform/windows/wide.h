// Between the program's UTF-8 and the system's UTF-16. The caller frees each result. NULL leaves the cause in
// errno.
#ifndef PLATFORM_WINDOWS_WIDE_H
#define PLATFORM_WINDOWS_WIDE_H

#include <stdbool.h>
#include <wchar.h>

wchar_t *wide_from_text(const char *text);
char *wide_to_text(const wchar_t *wide);

// A full path in the form that has no limit of 260 characters, or a device's name.
wchar_t *wide_from_path(const char *path);

// In the program's own spelling: "C:/folder/file" or "//server/share/file".
char *wide_to_path(const wchar_t *wide);

// Whether a result of wide_from_path names a device or a pipe, such as NUL.
bool wide_is_device(const wchar_t *wide);

#endif
