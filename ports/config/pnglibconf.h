// libpng's own defaults.
#include "scripts/pnglibconf.h.prebuilt"
