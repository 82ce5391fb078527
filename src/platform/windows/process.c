// The running program on Windows.
#include "platform/process.h"

#include "platform/windows/wide.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shlobj.h>

enum { LONGEST_PATH = 32768 };

// The C library's own parser of the command line, which none of its headers declares.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***variables, int expands_wildcards,
                   int *new_mode);

// Both lists end in NULL. The result lasts as long as the program.
static char **narrowed(wchar_t *const *wide) {
    size_t count = 0;
    while (wide[count]) count++;
    char **list = calloc(count + 1, sizeof *list);
    for (size_t i = 0; list && i < count; i++) {
        if ((list[i] = wide_to_text(wide[i]))) continue;
        while (i > 0) free(list[--i]);
        free(list);
        list = NULL;
    }
    return list;
}

static char **variables; // each as "NAME=value"

// No shell of Windows expands "*.json", so the program does.
bool process_start(int *argument_count, char ***arguments) {
    wchar_t **wide_arguments, **wide_variables;
    int new_mode = 0;
    return __wgetmainargs(argument_count, &wide_arguments, &wide_variables, true, &new_mode) == 0 &&
           (*arguments = narrowed(wide_arguments)) && (variables = narrowed(wide_variables));
}

const char *process_variable(const char *name) {
    size_t length = strlen(name);
    for (char **entry = variables; entry && *entry; entry++) {
        if (_strnicmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return (*entry)[length + 1] ? *entry + length + 1 : NULL;
    }
    return NULL;
}

char *process_program_path(void) {
    wchar_t *wide = malloc(LONGEST_PATH * sizeof *wide);
    char *path = wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? wide_to_path(wide) : NULL;
    free(wide);
    return path;
}

char *process_user_data_folder(void) {
    wchar_t *wide = NULL;
    bool is_known =
        SUCCEEDED(SHGetKnownFolderPath(&FOLDERID_RoamingAppData, KF_FLAG_DONT_VERIFY, NULL, &wide));
    char *path = is_known ? wide_to_path(wide) : NULL;
    CoTaskMemFree(wide);
    return path;
}

uint32_t process_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

uint32_t process_id(void) {
    return GetCurrentProcessId();
}

bool process_has_ended(uint32_t id) {
    if (id == 0) return false;
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (!process) return GetLastError() == ERROR_INVALID_PARAMETER;
    bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0; // its id lasts while a handle does
    CloseHandle(process);
    return has_ended;
}
