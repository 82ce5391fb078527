# The browser, built with Emscripten. There are no threads, since they would need special headers from the server.
CC := $(EMSCRIPTEN)/emcc
CXX := $(EMSCRIPTEN)/em++
AR := $(EMSCRIPTEN)/emar
systems := posix web
all_sources := $(filter-out src/platform/posix/process.c,$(all_sources))
thread_flags :=
library_flags :=
# Never -mrelaxed-simd, whose results differ between processors.
port_flags := -msimd128
sdl_parts := audio/emscripten/*.c loadso/dummy/*.c thread/generic/*.c timer/unix/*.c video/emscripten/*.c
expat_parts := random_getentropy.c
include ports/libraries.mk

sysroot = $(shell $(EMSCRIPTEN)/em-config CACHE)/sysroot
tidy_flags = --target=wasm32-unknown-emscripten --sysroot=$(sysroot) -isystem $(sysroot)/include/compat

data_folders := assets challenges lessons maps scenarios
settings := ENVIRONMENT=web MODULARIZE EXPORT_ES6 INVOKE_RUN=0 STACK_SIZE=8MB INITIAL_HEAP=64MB ALLOW_MEMORY_GROWTH \
            MAXIMUM_MEMORY=2GB EXPORTED_RUNTIME_METHODS=FS,ENV,callMain,ccall DYNAMIC_EXECUTION=0

port: $(BUILD)/muster.js
	@tools/web-folder $(BUILD) $(PORTS) $(EMSCRIPTEN) $(OUTPUT)/web

# The code is compiled with -O2. To link with more than -O1 needs a newer Binaryen than this Emscripten comes with.
$(BUILD)/muster.js: $(call objects,src/cli/main.c) $(archives) $(dependencies) ports/web/bridge.js ports/web.mk \
                    $(shell find $(data_folders))
	$(call say,link,$@)$(CXX) $(common_flags) -O1 -Wl,--wrap=qsort $(LDFLAGS) $(addprefix -s,$(settings)) \
	    --js-library ports/web/bridge.js \
	    $(foreach folder,$(data_folders),--embed-file $(folder)@/muster/$(folder)) -o $@ $(filter %.o %.a,$^)
