# 64-bit Windows, cross-built with MinGW-w64. docs/windows.md says what is in the zip.
target := x86_64-w64-mingw32
CC := $(target)-gcc-posix
CXX := $(target)-g++-posix
AR := $(target)-ar
systems := windows desktop
sdl_parts := $(addsuffix /*.c,audio/wasapi audio/winmm core/windows loadso/windows misc/windows thread/windows \
             timer/windows video/windows) thread/generic/SDL_syscond.c
expat_parts := random_rand_s.c
system_libraries := $(addprefix -l,pthread gdi32 imm32 ole32 oleaut32 shell32 uuid version winmm)
include ports/libraries.mk

# Their assertions name their files, and PORTS may be a full path on the builder's machine.
flags_expat += -fmacro-prefix-map=$(from)/=
flags_SDL2 += -fmacro-prefix-map=$(from)/=

# MinGW's printf and strtod stand in for the system's, which round differently and lack C99's formats.
includes += -D_WIN32_WINNT=0x0A00 -D_POSIX_C_SOURCE=200809L -D_USE_MATH_DEFINES -D__USE_MINGW_ANSI_STDIO=1
program_flags = $(package_includes) -DSDL_MAIN_HANDLED -DWIN32_LEAN_AND_MEAN
# A world's hash covers the bytes of its records, so their bit fields must lie as they do elsewhere.
library_flags := -DMUSTER_BUILDING_DLL -mno-ms-bitfields
# GCC spills 32-byte vectors as if the stack were aligned for them, which on Windows it is not (GCC bug 54412).
$(call objects,src/sim/avoid/kernels_avx2.c): private library_flags += -Wa,-muse-unaligned-vector-move

tidy_flags := --target=$(target) --sysroot=/usr/$(target)
link_flags := -static -s -Wl,--wrap=qsort,--gc-sections,--no-insert-timestamp
# For every thread, as on Linux.
stack_bytes := 8388608
library_parts = $(call objects,$(library_sources)) $(stable_sort) \
                $(filter-out $(BUILD)/dependencies/recast/DetourCrowd/%,$(call dependency_objects,recast xxhash))
program_parts := $(BUILD)/libprogram.a $(BUILD)/lib/libmuster.a $(dependencies)
link_program = $(CXX) $(link_flags) -Wl,--stack,$(stack_bytes) $(LDFLAGS) -o $@ $^ $(system_libraries)
programs := $(BUILD)/muster.exe $(BUILD)/muster-cli.exe
library_files := $(addprefix $(BUILD)/lib/,muster.dll muster.def libmuster.dll.a libmuster.a)
package := muster-$(version)-windows

port: $(OUTPUT)/$(package).zip $(BUILD)/checks.exe

# The data are many small files, so the zip is simply made anew.
$(OUTPUT)/$(package).zip: $(programs) $(library_files) FORCE
	$(call say,pack,$@)tools/windows-zip $(BUILD) $(PORTS) $@

# One program twice: Windows opens a console, or does not, by a mark in the file.
$(BUILD)/muster.exe: private subsystem := -mwindows
$(programs): %.exe: %.res.o $(call objects,src/cli/main.c) $(program_parts)
	$(call say,link,$@)$(link_program) $(subsystem)

# For tests/ports/windows.
$(BUILD)/checks.exe: $(BUILD)/muster-cli.res.o $(call objects,$(wildcard tests/platform/windows/*.c)) $(program_parts)
	$(call say,link,$@)$(link_program) -Wl,--wrap=SDL_GetDisplayDPI

$(addprefix $(BUILD)/lib/,muster.dll muster.def libmuster.dll.a) &: $(library_parts) $(BUILD)/muster.dll.res.o \
                                                                    $(BUILD)/sources.txt
	@mkdir -p $(@D)
	$(call say,link,$(@D)/muster.dll)$(CXX) -shared $(link_flags) $(LDFLAGS) -o $(@D)/muster.dll $(filter %.o,$^) \
	    -lpthread -Wl,--out-implib,$(@D)/libmuster.dll.a,--output-def,$(BUILD)/exports.def
	@# Without the numbers, which change between releases, a program asks for each function by its name.
	@{ echo 'LIBRARY muster.dll'; sed 's/ @[0-9]*//' $(BUILD)/exports.def; } >$(@D)/muster.def

$(BUILD)/lib/libmuster.a: $(library_parts) $(BUILD)/sources.txt tools/windows-archive
	@mkdir -p $(@D)
	$(call say,pack,$@)tools/windows-archive $(target) $@ $(filter %.o,$^)

resources_muster := -DIS_GAME
resources_muster.dll := -DIS_LIBRARY
comma := ,
$(BUILD)/%.res.o: packaging/muster.rc packaging/muster.manifest $(BUILD)/muster.ico src/include/muster.h
	$(call say,compile,$< for $*)$(target)-windres --preprocessor=$(CC) --preprocessor-arg=-E --preprocessor-arg=-xc \
	    -I$(BUILD) -Ipackaging -DRC_INVOKED -DVERSION=$(version) -DVERSION_PARTS=$(subst .,$(comma),$(version)),0 \
	    $(resources_$*) $< $@

icon_sides := 16 20 24 32 40 48 64
$(BUILD)/muster.ico: packaging/muster.svg
	@mkdir -p $(@D)
	@for side in $(icon_sides) 256; do rsvg-convert --width $$side --output $(@D)/icon-$$side.png $< || exit; done
	$(call say,draw,$@)icotool --create --output $@ $(icon_sides:%=$(@D)/icon-%.png) --raw $(@D)/icon-256.png
