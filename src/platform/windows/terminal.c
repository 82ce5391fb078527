// The standard streams on Windows: bytes as they are, UTF-8 on a console, and a message box where there is
// none.
#include "platform/terminal.h"

#include "platform/windows/handles.h"
#include "platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { LONGEST_MESSAGE = 4096 };

// The console is the shell's, so it is handed back as it was found.
static UINT found_code_page;
static DWORD found_mode;
static bool takes_escapes;

// Those of the streams that led nowhere, and now lead to a file.
static FILE *gathered[2];

static void restore_console(void) {
    SetConsoleOutputCP(found_code_page);
    if (takes_escapes) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), found_mode);
}

// This handler is the first to be set, and so the last to be asked before the program ends.
static BOOL WINAPI restore_on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

static void prepare_console(void) {
    found_code_page = GetConsoleOutputCP();
    if (!found_code_page || atexit(restore_console) != 0) return;
    SetConsoleCtrlHandler(restore_on_interrupt, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    takes_escapes = GetConsoleMode(errors, &found_mode) &&
                    SetConsoleMode(errors, found_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// The file goes when the program ends.
static FILE *gather(FILE *stream) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    bool is_named = GetTempPathW(ARRAYSIZE(folder), folder) && GetTempFileNameW(folder, L"mus", 0, path);
    return is_named ? _wfreopen(path, L"w+bTD", stream) : NULL;
}

void terminal_open(void) {
    FILE *const streams[] = {stdout, stderr};
    const HANDLE handles[] = {GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)};
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) {
        if (GetFileType(handles[i]) == FILE_TYPE_UNKNOWN)
            gathered[i] = gather(streams[i]);
        else
            (void)_setmode(_fileno(streams[i]), _O_BINARY);
    }
    prepare_console();
}

void terminal_close(bool has_failed) {
    char text[LONGEST_MESSAGE] = "";
    size_t length = 0;
    for (size_t i = ARRAYSIZE(gathered); i-- > 0;) { // errors first
        if (gathered[i] && fseek(gathered[i], 0, SEEK_SET) == 0)
            length += fread(text + length, 1, sizeof text - 1 - length, gathered[i]);
    }
    wchar_t *message = length ? wide_from_text(text) : NULL;
    if (message)
        MessageBoxW(NULL, message, L"Muster",
                    MB_SETFOREGROUND | (has_failed ? MB_ICONERROR : MB_ICONINFORMATION));
    free(message);
}

bool terminal_shows_errors(void) {
    return takes_escapes;
}

// No library of Windows writes there unasked.
int terminal_mute(void) {
    return -1;
}

void terminal_unmute(int muted) {
    (void)muted;
}
