// Converts text and paths for the system's wide-character calls.
#include "platform/windows/wide.h"

#include "platform/paths.h"
#include "platform/windows/failure.h"

#include <stdlib.h>
#include <string.h>

#define DEVICE L"\\\\.\\"
#define VERBATIM L"\\\\?\\"
#define NETWORK L"\\\\"
#define VERBATIM_NETWORK L"\\\\?\\UNC\\"

static bool begins_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

wchar_t *wide_from_text(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = succeeds(size) ? calloc((size_t)size, sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *wide_to_text(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = succeeds(size) ? calloc((size_t)size, 1) : NULL;
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

bool wide_is_device(const wchar_t *wide) {
    return begins_with(wide, DEVICE);
}

// The system takes a verbatim path as it is, so the working folder, "..", and slashes are settled first.
static wchar_t *resolve(const char *path) {
    wchar_t *given = wide_from_text(path);
    if (!given) return NULL;
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = succeeds(size > 0) ? calloc(size + 1, sizeof *full) : NULL;
    if (full) GetFullPathNameW(given, size, full, NULL);
    // "\\.\C:\name" is a file like any other.
    if (full && wide_is_device(full) && wcsstr(full, L":\\")) full[2] = L'?';
    free(given);
    return full;
}

// Windows takes "levels/nul.json" for a device and "a level: one" for a hidden stream of the file "a level".
// What was saved there would be lost.
static bool is_misread(const char *path, const wchar_t *full) {
    const char *name = path_file_name(path);
    if (!wide_is_device(full)) return strchr(name, ':') != NULL;
    bool is_spelled_as_device = strspn(path, "/\\") == 2 && path[2] == '.';
    return !is_spelled_as_device && (name != path || strchr(name, '.'));
}

static wchar_t *make_verbatim(const wchar_t *full) {
    const wchar_t *start = VERBATIM;
    if (wide_is_device(full) || begins_with(full, VERBATIM)) {
        start = L"";
    } else if (begins_with(full, NETWORK)) {
        start = VERBATIM_NETWORK;
        full += wcslen(NETWORK);
    }
    wchar_t *wide = malloc((wcslen(start) + wcslen(full) + 1) * sizeof *wide);
    if (wide) wcscat(wcscpy(wide, start), full);
    return wide;
}

wchar_t *wide_from_path(const char *path) {
    wchar_t *full = *path || fail_with(ERROR_PATH_NOT_FOUND) ? resolve(path) : NULL;
    bool is_sound = full && (!is_misread(path, full) || fail_with(ERROR_INVALID_NAME));
    wchar_t *wide = is_sound ? make_verbatim(full) : NULL;
    free(full);
    return wide;
}

char *wide_to_path(const wchar_t *wide) {
    bool is_network = begins_with(wide, VERBATIM_NETWORK);
    if (is_network)
        wide += wcslen(VERBATIM_NETWORK) - wcslen(NETWORK);
    else if (begins_with(wide, VERBATIM))
        wide += wcslen(VERBATIM);
    char *path = wide_to_text(wide);
    if (path && is_network) path[0] = '/'; // over the last letter of "UNC"
    for (char *slash = path; slash && (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}
