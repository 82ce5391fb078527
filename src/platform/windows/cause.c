// The system's errors as values of errno. Those that C has no fitting name for keep the system's own words.
#include "platform/cause.h"

#include "platform/windows/failure.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_SYSTEM_CAUSE = 0x10000, LONGEST_MESSAGE = 256, MOST_BYTES_A_CHARACTER = 3 };

static int cause_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    default: return FIRST_SYSTEM_CAUSE + LOWORD(error);
    }
}

bool fail_with(DWORD error) {
    errno = cause_of(error);
    return false;
}

bool succeeds(BOOL result) {
    return result || fail_with(GetLastError());
}

static const char *system_words(DWORD error) {
    static _Thread_local char words[MOST_BYTES_A_CHARACTER * LONGEST_MESSAGE];
    wchar_t message[LONGEST_MESSAGE];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, error, 0, message, LONGEST_MESSAGE, NULL);
    while (length > 0 && wcschr(L". \r\n", message[length - 1])) message[--length] = L'\0';
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, message, -1, words, sizeof words, NULL, NULL))
        (void)snprintf(words, sizeof words, "Windows error %lu", error);
    return words;
}

const char *cause_words(int cause) {
    if (cause < FIRST_SYSTEM_CAUSE) return strerror(cause);
    DWORD error = (DWORD)(cause - FIRST_SYSTEM_CAUSE);
    if (error == ERROR_SHARING_VIOLATION) return "Another program has it open";
    if (error == ERROR_INVALID_NAME) return "Windows does not allow that name";
    return system_words(error);
}
