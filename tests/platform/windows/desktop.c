// The console, the message box, sound and the window's scale. GAME and CLI name the unpacked programs.
#include "platform/windows/checks.h"

#include "game/shell/desktop/placing.h"
#include "game/shell/sound.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <stdlib.h>

enum { EXIT_BAD_INPUT = 2, OLD_CODE_PAGE = 437, MESSAGE_TEXT_ID = 0xFFFF, LONGEST_TEXT = 512 };

static void the_console_shows_any_script_and_is_left_as_it_was(void) {
    FreeConsole();
    REQUIRE(AllocConsole() && SetConsoleOutputCP(OLD_CODE_PAGE));
    REQUIRE(await_status(start_program(process_variable("CLI"), "check χάρτης.json", true)) ==
            EXIT_BAD_INPUT);
    HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_WRITE | FILE_SHARE_READ, NULL,
                                OPEN_EXISTING, 0, NULL);
    wchar_t shown[LONGEST_TEXT] = L"";
    DWORD length;
    REQUIRE(ReadConsoleOutputCharacterW(screen, shown, LONGEST_TEXT - 1, (COORD){0, 0}, &length));
    REQUIRE(wcsstr(shown, L"χάρτης.json: cannot be opened: No such file or directory"));
    REQUIRE(GetConsoleOutputCP() == OLD_CODE_PAGE);
}

static void the_game_tells_why_it_cannot_start_in_a_message_box(void) {
    PROCESS_INFORMATION game = start_program(process_variable("GAME"), "χάρτης.json", false);
    HWND dialog;
    while (!(dialog = FindWindowW(L"#32770", L"Muster")) || !IsWindowVisible(dialog))
        REQUIRE(WaitForSingleObject(game.hProcess, 50) != WAIT_OBJECT_0);
    wchar_t shown[LONGEST_TEXT] = L"";
    GetDlgItemTextW(dialog, MESSAGE_TEXT_ID, shown, LONGEST_TEXT);
    PostMessageW(dialog, WM_COMMAND, IDOK, 0);
    REQUIRE(await_status(game) == EXIT_BAD_INPUT && wcsstr(shown, L"χάρτης.json: cannot be opened"));
}

// tests/ports/windows gives Wine no sound card.
static void with_no_speaker_the_game_does_not_wait_for_one(void) {
    static speaker out;
    REQUIRE(SDL_setenv("SDL_AUDIODRIVER", "wasapi", true) == 0 && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0);
    double began = clock_milliseconds(CLOCK_KIND_WALL);
    speaker_play(&out, CUE_SELECT, &(din){0});
    REQUIRE(out.has_tried && !out.device && clock_milliseconds(CLOCK_KIND_WALL) - began < 4000);
}

// Wine cannot change the setting under a running program, so the linker gives the game this for SDL's call.
static float display_dpi;
// NOLINTBEGIN(bugprone-reserved-identifier)
int __wrap_SDL_GetDisplayDPI(int display, float *diagonal, float *across, float *down);
int __wrap_SDL_GetDisplayDPI(int display, float *diagonal, float *across, float *down) {
    REQUIRE(display == 0 && !diagonal && !down);
    *across = display_dpi;
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier)

static bool becomes(window *screen, float dpi, int width, float scale) {
    display_dpi = dpi;
    placing_follow_display(screen);
    SDL_PumpEvents();
    window_size size = window_measure(screen);
    RECT frame, room;
    REQUIRE(GetWindowRect(FindWindowW(NULL, L"Muster"), &frame) &&
            SystemParametersInfoW(SPI_GETWORKAREA, 0, &room, 0));
    REQUIRE(frame.left >= room.left && frame.top >= room.top && frame.right <= room.right &&
            frame.bottom <= room.bottom);
    (void)fprintf(stderr, "%d by %d at %g\n", size.width, size.height, (double)size.scale);
    return size.width == width && size.scale == scale && size.to_points == 1 / scale;
}

// The screen is 2200 by 1300.
static void the_window_follows_a_change_of_the_desktops_scale(void) {
    window screen;
    problem error;
    display_dpi = 96;
    REQUIRE(window_open(&screen, 1000, 640, &error) && becomes(&screen, 96, 1000, 1));
    SDL_SetWindowPosition(screen.handle, 50, 50);
    REQUIRE(becomes(&screen, 144, 1500, 1.5F) && becomes(&screen, 120, 1250, 1.25F));
    REQUIRE(becomes(&screen, 192, 2000, 2) && becomes(&screen, 96, 1000, 1));
    display_dpi = 384; // more than fits
    placing_follow_display(&screen);
    REQUIRE(screen.asked_scale >= 2 && screen.asked_scale < 2.25F);
    window_close(&screen);
}

const named_check DESKTOP_CHECKS[] = {NAMED(the_console_shows_any_script_and_is_left_as_it_was),
                                      NAMED(the_game_tells_why_it_cannot_start_in_a_message_box),
                                      NAMED(with_no_speaker_the_game_does_not_wait_for_one),
                                      NAMED(the_window_follows_a_change_of_the_desktops_scale),
                                      {0}};
