// What the ports need of SDL: a window, input and sound. The game draws on the processor, so there is no GPU
// code. The aarch64 build only plays replays, and has no window.
#ifndef SDL_config_h_
#define SDL_config_h_

#include "SDL_platform.h"

#define STDC_HEADERS 1
#define HAVE_LIBC 1
#define HAVE_CTYPE_H 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define HAVE_MALLOC 1
#define HAVE_MEMCPY 1
#define HAVE_MEMMOVE 1
#define HAVE_MEMSET 1
#define HAVE_GCC_ATOMICS 1

#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_POWER_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#define SDL_LEAN_AND_MEAN 1
#define SDL_VIDEO_RENDER_SW 1
#define SDL_AUDIO_DRIVER_DUMMY 1
#define SDL_VIDEO_DRIVER_DUMMY 1

#ifdef _WIN32
#define HAVE_AUDIOCLIENT_H 1
#define HAVE_MMDEVICEAPI_H 1
#define HAVE_SHELLSCALINGAPI_H 1
#define SDL_AUDIO_DRIVER_WASAPI 1
#define SDL_AUDIO_DRIVER_WINMM 1
#define SDL_LOADSO_WINDOWS 1
#define SDL_THREAD_GENERIC_COND_SUFFIX 1
#define SDL_THREAD_WINDOWS 1
#define SDL_TIMER_WINDOWS 1
#define SDL_VIDEO_DRIVER_WINDOWS 1
#else
#define HAVE_CLOCK_GETTIME 1
#define HAVE_GETENV 1
#define HAVE_NANOSLEEP 1
#define HAVE_SETENV 1
#define SDL_LOADSO_DISABLED 1
#define SDL_MISC_DISABLED 1
#define SDL_THREADS_DISABLED 1
#define SDL_TIMER_UNIX 1
#endif

#ifdef __EMSCRIPTEN__
#define SDL_AUDIO_DRIVER_EMSCRIPTEN 1
#define SDL_CPUINFO_DISABLED 1
#define SDL_VIDEO_DRIVER_EMSCRIPTEN 1
#endif

#endif
