// Opening files with the system's own call, since the C library's would lock other programs out.
#include "platform/windows/handles.h"

#include "platform/temporary_name.h"
#include "platform/windows/failure.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static HANDLE create(const wchar_t *path, DWORD access, DWORD sharing, DWORD disposition, DWORD flags) {
    if (!path) return NULL;
    HANDLE file = CreateFileW(path, access, sharing, NULL, disposition, flags, NULL);
    return succeeds(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

HANDLE handle_open(const char *path, DWORD access) {
    wchar_t *wide = wide_from_path(path);
    // To open a pipe just to ask about it would use up its one connection.
    bool is_harmless = wide && (access || !wide_is_device(wide) || fail_with(ERROR_DIRECTORY));
    HANDLE file =
        is_harmless ? create(wide, access, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) : NULL;
    free(wide);
    return file;
}

HANDLE handle_make_temporary(const char *target, DWORD flags, char **path) {
    for (uint32_t attempt = 0; attempt < TEMPORARY_MOST_ATTEMPTS; attempt++) {
        *path = temporary_path(target, attempt);
        wchar_t *wide = *path ? wide_from_path(*path) : NULL;
        HANDLE file = create(wide, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW, flags);
        // A name whose file is being removed is denied, while a virus scanner still looks at it.
        bool is_taken = wide && !file &&
                        (errno == EEXIST || GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES ||
                         GetLastError() == ERROR_ACCESS_DENIED);
        free(wide);
        if (file) return file;
        free(*path);
        *path = NULL;
        if (!is_taken) break;
    }
    return NULL;
}

FILE *handle_stream(HANDLE file, const char *mode) {
    HANDLE self = GetCurrentProcess(), own;
    if (!succeeds(DuplicateHandle(self, file, self, &own, 0, FALSE, DUPLICATE_SAME_ACCESS))) return NULL;
    int descriptor = _open_osfhandle((intptr_t)own, _O_BINARY | _O_NOINHERIT);
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor < 0)
        CloseHandle(own);
    else if (!stream)
        _close(descriptor);
    return stream;
}

FILE *stream_open_scratch(void) {
    wchar_t wide[MAX_PATH + 1];
    DWORD length = GetTempPathW(ARRAYSIZE(wide), wide);
    char *folder = length > 0 && length < ARRAYSIZE(wide) ? wide_to_path(wide) : NULL, *path = NULL;
    HANDLE file =
        folder ? handle_make_temporary(folder, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, &path)
               : NULL;
    FILE *stream = file ? handle_stream(file, "w+b") : NULL;
    if (file) CloseHandle(file);
    free(path);
    free(folder);
    return stream;
}

bool handle_describe(HANDLE file, file_record *record) {
    return (GetFileType(file) == FILE_TYPE_DISK || fail_with(ERROR_DIRECTORY)) &&
           succeeds(GetFileInformationByHandle(file, record));
}

bool path_describe(const char *path, file_record *record) {
    HANDLE file = handle_open(path, 0);
    if (!file) return false;
    bool is_known = handle_describe(file, record);
    CloseHandle(file);
    return is_known;
}

// Some network drives give all of their files one number, so the time of their making is compared too.
bool records_are_of_one_file(const file_record *a, const file_record *b) {
    return a->dwVolumeSerialNumber == b->dwVolumeSerialNumber && a->nFileIndexHigh == b->nFileIndexHigh &&
           a->nFileIndexLow == b->nFileIndexLow &&
           CompareFileTime(&a->ftCreationTime, &b->ftCreationTime) == 0;
}
