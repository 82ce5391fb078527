# 64-bit Windows, cross-built with MinGW-w64.
CC := x86_64-w64-mingw32-gcc-posix
CXX := x86_64-w64-mingw32-g++-posix
AR := x86_64-w64-mingw32-ar
systems := windows desktop
sdl_parts := $(addsuffix /*.c,audio/wasapi audio/winmm core/windows loadso/windows misc/windows thread/windows timer/windows \
             video/windows) thread/generic/SDL_syscond.c
expat_parts := random_rand_s.c
system_libraries := -static $(addprefix -l,gdi32 imm32 ole32 oleaut32 shell32 uuid version winmm)
include ports/libraries.mk

port: $(dependencies)
