# The browser, built with Emscripten.
CC := $(EMSCRIPTEN)/bin/emcc
CXX := $(EMSCRIPTEN)/bin/em++
AR := $(EMSCRIPTEN)/bin/emar
systems := posix web
thread_flags :=
port_flags := -msimd128
sdl_parts := audio/emscripten/*.c loadso/dummy/*.c thread/generic/*.c timer/unix/*.c video/emscripten/*.c
expat_parts := random_getentropy.c
include ports/libraries.mk

port: $(dependencies)
