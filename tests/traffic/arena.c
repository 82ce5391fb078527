// A test links only the helpers of its own folder, so the arena and its checks are compiled again here.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../sim/arena.c"
#include "../sim/promises.c"
#include "../sim/terrain.c"
// NOLINTEND(bugprone-suspicious-include)
