// The standard streams on Windows: bytes as they are, UTF-8 on a console, and a message box where there is
// none.
#include "platform/terminal.h"

#include "platform/windows/handles.h"
#include "platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { LONGEST_MESSAGE = 4096, BUFFER_SIZE = 1 << 16 };

// The console is the shell's, so it is handed back as it was found.
static UINT found_code_page;
static DWORD found_mode;
static bool takes_escapes;

static FILE *gathered; // takes the place of the streams that lead nowhere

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

// Such a stream has no descriptor for _dup2 to replace.
static void gather(FILE *stream) {
    if (!gathered) gathered = stream_open_scratch();
    if (gathered) stream->_file = _dup(_fileno(gathered));
}

static void prepare_stream(FILE *stream, DWORD which) {
    if (GetFileType(GetStdHandle(which)) == FILE_TYPE_UNKNOWN)
        gather(stream);
    else
        (void)_setmode(_fileno(stream), _O_BINARY);
    // MinGW's printf would hand over each byte alone, and a console needs whole characters.
    (void)setvbuf(stream, NULL, _IOFBF, BUFFER_SIZE);
}

void terminal_open(void) {
    prepare_stream(stdout, STD_OUTPUT_HANDLE);
    prepare_stream(stderr, STD_ERROR_HANDLE);
    prepare_console();
}

void terminal_close(bool has_failed) {
    (void)fflush(stderr);
    char text[LONGEST_MESSAGE] = "";
    if (!gathered || fseek(gathered, 0, SEEK_SET) != 0 || fread(text, 1, sizeof text - 1, gathered) == 0)
        return;
    wchar_t *message = wide_from_text(text);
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
