# Builds the dependencies for a port, from the sources that tools/sources has unpacked. Their own build systems
# would spend minutes probing a system that is known. The port names the parts of SDL and Expat for its own.

from := $(PORTS)/sources
in = $(wildcard $(addprefix $(from)/$(1)/,$(2)))

sources_cgif := $(call in,cgif,src/*.c)
sources_cjson := $(call in,cjson,cJSON.c)
sources_expat := $(call in,expat/expat/lib,xmlparse.c xmlrole.c xmltok.c xcs.c $(expat_parts))
sources_freetype := $(call in,freetype/src,$(patsubst %,base/ft%.c,base bitmap debug glyph init mm stroke system) \
                    $(foreach part,autofit cff psaux pshinter psnames sfnt smooth,$(part)/$(part).c) gzip/ftgzip.c)
sources_libpng := $(filter-out %/pngtest.c,$(call in,libpng,png*.c))
sources_recast := $(call in,recast,Recast/Source/*.cpp Detour/Source/*.cpp DetourCrowd/Source/*.cpp)
sources_SDL2 := $(call in,SDL2/src,*.c $(addsuffix /*.c,atomic audio audio/dummy cpuinfo events file libm misc render \
                render/software stdlib thread timer video video/dummy) $(sdl_parts))
sources_SDL2_ttf := $(call in,SDL2_ttf,SDL_ttf.c)
sources_utf8proc := $(call in,utf8proc,utf8proc.c)
sources_xxhash := $(call in,xxhash,xxhash.c)
sources_zlib := $(filter-out $(call in,zlib,gz*.c),$(call in,zlib,*.c))
sources_zstd := $(call in,zstd/lib,common/*.c compress/*.c decompress/*.c)

flags_freetype := -DFT2_BUILD_LIBRARY '-DFT_CONFIG_MODULES_H="freetype_modules.h"' -DFT_CONFIG_OPTION_SYSTEM_ZLIB
flags_libpng := -DPNG_ARM_NEON_OPT=0
flags_recast := -DNDEBUG
# With no dlopen SDL is called directly, so the linker can drop what is not used.
flags_SDL2 := -DDYNAPI_NEEDS_DLOPEN
flags_zstd := -DZSTD_DISABLE_ASM

package_includes := -isystem ports/config -DCJSON_HIDE_SYMBOLS -DUTF8PROC_STATIC -DXML_STATIC -DDECLSPEC= \
                    $(addprefix -isystem $(from)/,cgif/inc cjson expat/expat/lib freetype/include libpng SDL2/include \
                    SDL2_ttf utf8proc zlib zstd/lib)
library_includes := $(addprefix -isystem $(from)/,xxhash recast/Recast/Include recast/Detour/Include \
                    recast/DetourCrowd/Include)

# This Expat deprecates a call whose successor Debian 12's lacks.
$(call objects,src/files/json/tiled_xml.c): private warnings += -Wno-deprecated-declarations

dependency_names := $(shell awk '!/^\#/ { print $$1 }' ports/sources.txt)
dependency_objects = $(patsubst $(from)/%,$(BUILD)/dependencies/%.o,$(foreach name,$(1),$(sources_$(name))))
dependencies := $(BUILD)/libdependencies.a
libraries := $(dependencies) $(system_libraries)

# For a port whose C library is not glibc, which links with -Wl,--wrap=qsort.
stable_sort := $(call objects,ports/stable_sort.c)
tidy-port: $(BUILD)/tidy/ports/stable_sort.c.ok

$(dependencies): $(call dependency_objects,$(dependency_names)) $(stable_sort)
	$(call say,pack,$@)rm -f $@ && $(AR) qcs $@ $^

# Recast decides a run too, so all are built with the same plain arithmetic as Muster.
$(BUILD)/dependencies/%.o: $(from)/% $(wildcard ports/config/*) ports/libraries.mk $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(call say,compile,$*)$(if $(filter %.cpp,$<),$(CXX),$(CC)) $(common_flags) -O2 -w -ffunction-sections \
	    $(package_includes) $(library_includes) $(flags_$(firstword $(subst /, ,$*))) -c -o $@ $<
