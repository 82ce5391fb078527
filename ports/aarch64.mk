# Linux on 64-bit ARM, with no window. It is built to check that a replay plays the same there.
CC := aarch64-linux-gnu-gcc
CXX := aarch64-linux-gnu-g++
AR := aarch64-linux-gnu-ar
sdl_parts := loadso/dummy/*.c misc/dummy/*.c thread/generic/*.c timer/unix/*.c
expat_parts := random_getentropy.c
system_libraries := -static -lm
include ports/libraries.mk

port: $(BUILD)/muster
