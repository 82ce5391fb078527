# Builds Muster. `make help` lists the targets, and docs/development.md has the rest.

# VARIANT=sanitize adds the address and undefined-behaviour sanitizers, and asserts the invariants.
# VARIANT=strict makes warnings errors.
VARIANT ?=
BUILD ?= build$(if $(VARIANT),/$(VARIANT))
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
RECAST_INCLUDE ?= /usr/include/recastnavigation
# Where the ports keep their dependencies' sources, and the folder of Emscripten's emcc.
PORTS ?= build/ports
EMSCRIPTEN ?= $(PORTS)/emscripten/bin

ifneq ($(filter-out sanitize strict fuzz,$(VARIANT)),)
$(error VARIANT is sanitize, strict, fuzz or empty, not $(VARIANT))
endif
variant_sanitize := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
                    -fno-omit-frame-pointer -DMUSTER_CHECKS
variant_strict := -Werror
variant_fuzz := $(variant_sanitize) -fsanitize=fuzzer-no-link
WEB_PORT ?= 8000
FUZZ_SECONDS ?= 60
FUZZ_SEED ?= 0
# How many states the static analyser explores in a function. This is its own default.
TIDY_STATES ?= 225000

# Other people's headers are system headers, so that our warnings do not apply to them.
packages := sdl2 SDL2_ttf libcjson libpng zlib libzstd expat cgif
package_includes := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(packages) 2>/dev/null))
library_includes := -isystem $(RECAST_INCLUDE)
library_needs := -lRecast -lDetour -lxxhash -lm
libraries := $(shell pkg-config --libs $(packages) 2>/dev/null) -lutf8proc -lDetourCrowd $(library_needs)
thread_flags := -pthread

# A run is the same bit for bit only if no multiply and add are fused: never add fast-math or -march.
common_flags = -ffp-contract=off -fno-math-errno $(thread_flags) $(port_flags) $(variant_$(VARIANT))
warnings := -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla -Wpointer-arith -Wwrite-strings
includes = -Isrc -Isrc/include -D_DEFAULT_SOURCE $(library_includes)
c_flags = -std=c11 $(common_flags) $(warnings) -Wstrict-prototypes -Wmissing-prototypes $(includes)
cxx_flags = -std=c++17 $(common_flags) $(warnings) $(includes)
program_flags = $(package_includes) -DMUSTER_SOURCE_FOLDER='"$(subst ','\'',$(CURDIR))"'
test_flags = $(program_flags) -Itests
library_flags := -fPIC -fno-semantic-interposition
version := $(shell sed -n 's/^.define MUSTER_VERSION "\(.*\)"/\1/p' src/include/muster.h)
soname := libmuster.so.$(firstword $(subst ., ,$(version)))

# A folder that is named for a system is built only where `systems` names it. A port sets that.
systems := posix desktop
systems_of = $(filter posix windows desktop web,$(subst /, ,$(1)))
all_sources := $(sort $(shell find src tests $(wildcard examples) -name '*.c' -o -name '*.cpp'))
sources = $(strip $(foreach source,$(all_sources),$(if $(filter-out $(systems),$(call systems_of,$(source))),,$(source))))
headers := $(sort $(shell find src tests ports $(wildcard examples) -name '*.h' -o -name '*.inl'))
library_sources = $(filter src/sim/%,$(sources))
program_sources = $(filter-out src/sim/% src/cli/main.c tests/% examples/%,$(sources))
test_sources := $(sort $(wildcard tests/*/test_*.c))
test_programs := $(test_sources:%.c=$(BUILD)/%)
objects = $(patsubst %,$(BUILD)/objects/%.o,$(1))
test_helpers = $(call objects,$(filter-out $(test_sources),$(wildcard $(1)/*.c)))
archives := $(BUILD)/libprogram.a $(BUILD)/libsim.a

# Packages are installed first, so the build happens in a second make that can see them.
jobs = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
MAKEFLAGS += --no-print-directory --no-builtin-rules
say = $(if $(V),,@echo '  $(1) $(2)';)

.PHONY: all run test test-programs test-install fuzz fuzz-programs determinism lint tidy format schemas pictures \
        install uninstall dist deb packages clean help web serve windows aarch64 port test-ports lint-ports tidy-port FORCE
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.DEFAULT_GOAL := all

ifdef PORT
include ports/$(PORT).mk
endif

all: ## build build/muster, build/libmuster.a and build/libmuster.so
	@tools/packages --check build
	@$(MAKE) $(jobs) $(BUILD)/muster $(BUILD)/libmuster.a $(BUILD)/libmuster.so

run: packages ## install what is missing, build, and open the game (on FILE=..., if given)
	@$(MAKE) $(jobs) $(BUILD)/muster
	$(BUILD)/muster $(if $(FILE),"$(FILE)")

test: ## install what is missing, build, and run the tests (those whose path holds ONLY=..., if given)
	@tools/packages build test
	@$(MAKE) $(jobs) test-programs
	@tools/run-tests $(BUILD) $(chosen_tests)

window_tests := $(filter-out %.sh,$(wildcard tests/window/*))
chosen_tests = $(strip $(foreach test,$(test_programs) $(wildcard tests/tools/*) tests/schemas/run $(window_tests), \
                 $(if $(ONLY),$(if $(findstring $(ONLY),$(test)),$(test)),$(test))))
test-programs: $(BUILD)/muster $(filter $(BUILD)/%,$(chosen_tests))

fuzz: ## fuzz each reader (or ONLY=...) for FUZZ_SECONDS, under the sanitizers
	@tools/packages build fuzz
	@$(MAKE) $(jobs) VARIANT=fuzz BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ fuzz-programs
	@tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_SEED) $(chosen_fuzzers:%=$(BUILD)/fuzz/%)

fuzzers := $(basename $(notdir $(wildcard tests/fuzz/fuzz_*.c)))
chosen_fuzzers = $(filter fuzz_$(ONLY)%,$(fuzzers))
fuzz-programs: $(chosen_fuzzers:%=$(BUILD)/%)

# Only the library decides a run, so it alone is built in other ways, and linked with the usual program.
other_builds := gcc-O0 clang-O0 clang-O2 no-sse threads
other_gcc-O0 := CC=gcc CXX=g++ CFLAGS=-O0 CXXFLAGS=-O0
other_clang-O0 := CC=clang CXX=clang++ CFLAGS=-O0 CXXFLAGS=-O0
other_clang-O2 := CC=clang CXX=clang++ CFLAGS=-O2 CXXFLAGS=-O2
other_no-sse := CC=gcc CXX=g++ CFLAGS='-O2 -U__SSE__' CXXFLAGS=-O2
other_threads := CC=gcc CXX=g++ CFLAGS='-O2 -g -fsanitize=thread' CXXFLAGS='-O2 -g -fsanitize=thread'
other_programs := $(other_builds:%=$(BUILD)/other/%/muster)

determinism: ## check that threads, SSE, AVX2, compilers and -O0 give one run, and run ThreadSanitizer
	@tools/packages build fuzz
	@$(MAKE) $(jobs) $(BUILD)/muster $(other_programs)
	@tests/determinism/run $(BUILD)/muster $(other_programs)

$(other_programs): $(BUILD)/other/%/muster: $(call objects,src/cli/main.c) $(BUILD)/libprogram.a FORCE
	@$(MAKE) VARIANT= BUILD=$(@D) $(other_$*) $(@D)/libsim.a
	$(call say,link,$@)$(CXX) $(common_flags) $(if $(filter threads,$*),-fsanitize=thread) $(LDFLAGS) -o $@ \
	    $(filter-out FORCE,$^) $(@D)/libsim.a $(libraries)

lint: ## check the formatting, the layers of includes, the scripts, and run clang-tidy
	@tools/packages build test lint
	@clang-format --dry-run --Werror $(all_sources) $(headers) ports/*.c
	@tools/check-layers
	@shellcheck $$(grep -rlE '^#!.*[/ ](ba)?sh$$' tools tests .ci) packaging/muster.bash
	@$(MAKE) $(jobs) --keep-going tidy

format: ## format every source file in place
	@tools/packages lint
	@clang-format -i $(all_sources) $(headers) ports/*.c

schemas: all ## write the JSON Schemas again, after a change to a key or a setting
	@MUSTER=$(BUILD)/muster tools/schemas

pictures: all ## make the pictures of the README and the manual again
	@tools/pictures $(BUILD)/muster

export PREFIX LIBDIR DESTDIR
install: all ## install under PREFIX (/usr/local), inside DESTDIR if given
	@tools/install $(BUILD) $(version)

uninstall: ## remove what install put under the same PREFIX
	@tools/install --remove

dist: ## make a source archive of the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=muster-$(version)/ -o $(BUILD)/muster-$(version).tar.gz HEAD

deb: ## install what is missing, build, and make a Debian package
	@tools/packages build deb
	@$(MAKE) all
	@tools/deb $(BUILD) $(version)

test-install: ## install the last commit from a clone and from its package, and use both
	@tools/packages build test deb install
	@tests/install/run

make_port = @$(MAKE) $(jobs) PORT=$(1) BUILD=$(BUILD)/ports/$(1) OUTPUT=$(BUILD) CFLAGS=-O2 CXXFLAGS=-O2

web: ## build the browser's game, as static files in build/web
windows: ## cross-build the game, the command line and the library for Windows, as a zip in build/
web windows aarch64:
	@tools/packages $@
	$(if $(filter web,$@),@tools/emscripten $(EMSCRIPTEN) $(PORTS)/emscripten)
	@tools/sources fetch $(PORTS)
	+$(call make_port,$@) port

serve: web ## build the browser's game, and serve it to this machine alone, on WEB_PORT (8000)
	@tools/serve $(BUILD)/web $(WEB_PORT)

PORTS_TESTED ?= aarch64 windows web
test-ports: ## install what is missing, and build and test each port (or PORTS_TESTED="windows web")
	@tools/packages build test $(PORTS_TESTED) $(PORTS_TESTED:%=test-%)
	@for target in all $(PORTS_TESTED); do $(MAKE) $$target || exit; done
	@BUILD=$(BUILD) tests/ports/run $(PORTS_TESTED)

lint-ports: ## compile the sources that only one port builds, run clang-tidy on them, and check the page's types
	@tools/packages lint windows web lint-web
	@tools/emscripten $(EMSCRIPTEN) $(PORTS)/emscripten
	@tools/sources fetch $(PORTS)
	+$(call make_port,windows) --keep-going tidy-port
	+$(call make_port,web) --keep-going tidy-port
	tsc --project ports/web

packages: ## install the Debian packages that the build needs
	@tools/packages build

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14

$(BUILD)/muster: $(call objects,src/cli/main.c) $(archives) $(dependencies)
	$(call say,link,$@)$(CXX) $(common_flags) $(LDFLAGS) -o $@ $^ $(libraries)

$(test_programs): $(BUILD)/%: $(BUILD)/objects/%.c.o $$(call test_helpers,$$(*D)) \
                  $(BUILD)/libtestsupport.a $(archives)
	@mkdir -p $(@D)
	$(call say,link,$@)$(CXX) $(common_flags) $(LDFLAGS) -o $@ $^ $(libraries) -lcmocka -lgif

$(fuzzers:%=$(BUILD)/%): $(BUILD)/%: $(call objects,tests/fuzz/%.c tests/fuzz/harness.c $(filter src/rules/% src/platform/% src/files/%,$(sources))) \
                         $(BUILD)/libsim.a
	$(call say,link,$@)$(CXX) $(common_flags) -fsanitize=fuzzer -Wl,--wrap=fopen $(LDFLAGS) -o $@ $^ $(libraries)

# The libraries for other programs show only the muster_ names. Ours and the tests use libsim.a, which shows all.
$(BUILD)/libmuster.a: $(call objects,$(library_sources)) $(BUILD)/sources.txt
	$(call say,pack,$@)$(LD) -r --force-group-allocation -o $(BUILD)/muster.o $(filter %.o,$^)
	@# C++'s unique symbols would stay global. Undefined ones must stay strong, or a linker drops Recast.
	@$(OBJCOPY) $$(nm $(BUILD)/muster.o | awk '$$2 == "u" { print "--weaken-symbol=" $$3 }') $(BUILD)/muster.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='muster_*' $(BUILD)/muster.o
	@rm -f $@ && $(AR) qcs $@ $(BUILD)/muster.o

$(BUILD)/libmuster.so: $(call objects,$(library_sources)) packaging/muster.map $(BUILD)/sources.txt
	$(call say,link,$@)$(CXX) -shared $(common_flags) $(LDFLAGS) -o $@ $(filter %.o,$^) $(library_needs) \
	    -Wl,-soname,$(soname),--version-script=packaging/muster.map
	@ln -sf libmuster.so $(BUILD)/$(soname)

$(BUILD)/libsim.a: $(call objects,$(library_sources))
$(BUILD)/libprogram.a: $(call objects,$(program_sources))
$(BUILD)/libtestsupport.a: $(call test_helpers,tests/support)
$(archives) $(BUILD)/libtestsupport.a: $(BUILD)/sources.txt
	$(call say,pack,$@)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# The library is compiled without the program's include paths, so it cannot come to depend on SDL.
flags_of = $(if $(filter %.cpp,$(1)),$(cxx_flags),$(c_flags)) \
           $(if $(filter tests/%,$(1)),$(test_flags),$(if $(filter src/sim/%,$(1)),$(library_flags),$(program_flags)))

$(BUILD)/objects/%.c.o: %.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(call say,compile,$<)$(CC) $(call flags_of,$<) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/objects/%.cpp.o: %.cpp $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(call say,compile,$<)$(CXX) $(call flags_of,$<) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c -o $@ $<

# A stamp depends on the object, which stands for the source and every header that it includes.
tidy: $(sources:%=$(BUILD)/tidy/%.ok)
tidy-port: $(foreach source,$(sources),$(if $(filter $(PORT),$(call systems_of,$(source))),$(BUILD)/tidy/$(source).ok))
$(BUILD)/tidy/%.ok: % $(BUILD)/objects/%.o .clang-tidy
	@mkdir -p $(@D)
	$(call say,tidy,$<)clang-tidy --quiet $< -- $(call flags_of,$<) $(tidy_flags) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STATES) && touch $@

# These two change only when their text does, so that new flags or a deleted source cause a rebuild.
remember = @mkdir -p $(@D); echo '$(subst ',,$(1))' | cmp -s - $@ || echo '$(subst ',,$(1))' >$@
$(BUILD)/flags.txt: FORCE
	$(call remember,$(CC) $(CXX) $(c_flags) $(cxx_flags) $(library_flags) $(test_flags) $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS))
$(BUILD)/sources.txt: FORCE
	$(call remember,$(sources))

-include $(patsubst %.o,%.d,$(call objects,$(sources)))
