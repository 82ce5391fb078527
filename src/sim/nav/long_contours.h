// Cuts long outlines into their polygons before Recast sees them. C++ only.
#ifndef SIM_NAV_LONG_CONTOURS_H
#define SIM_NAV_LONG_CONTOURS_H

#include <Recast.h>

// Like rcBuildPolyMesh, at a cost that is quadratic in an outline's corners and not cubic.
bool build_polygons(rcContext &context, rcContourSet &contours, rcPolyMesh &mesh);

#endif
