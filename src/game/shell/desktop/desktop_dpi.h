// The density that the user has asked an X11 desktop for. SDL 2 knows only the monitor's own.
#ifndef GAME_SHELL_DESKTOP_DESKTOP_DPI_H
#define GAME_SHELL_DESKTOP_DESKTOP_DPI_H

// The resource Xft.dpi, or 0 if it is not set.
float desktop_dpi(void);

#endif
