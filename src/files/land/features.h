// The things that a land is furnished with. Each looks for its own room, so none can shut a way.
#ifndef FILES_LAND_FEATURES_H
#define FILES_LAND_FEATURES_H

#include "files/land/plot.h"

// Puts one thing of about this radius here, or is false if there is no room for it.
typedef bool feature(plot *ground, muster_vec at, float radius);

feature feature_wood, feature_crag, feature_lake, feature_marsh, feature_scree;
feature feature_tree, feature_boulder, feature_house, feature_fields, feature_hedge, feature_orchard;

// These may lie across the map's edge, and are meant to be centred on it.
feature feature_edge_wood, feature_edge_crag;

// Up to `count` of them within `reach` of a place. They get smaller as room runs out.
typedef struct scattering {
    feature *put;
    uint32_t count;
    float radius;
} scattering;

void scatter(plot *ground, scattering what, muster_vec middle, muster_vec reach);

#endif
