// The kernels, for the width of wide.h. KERNELS names their table.
#include "sim/avoid/kernels.h"

#include "sim/avoid/coasting.h"
#include "sim/avoid/heading.h"
#include "sim/avoid/relations.h"
#include "sim/avoid/vehicle.h"
#include "sim/base/invariant.h"
#include "sim/steer/rank.h"
#include "sim/units/update_rate.h"

// Each builds on those before it.
// clang-format off
#include "sim/avoid/searching.inl"
#include "sim/avoid/neighbours.inl"
#include "sim/avoid/half_planes.inl"
#include "sim/avoid/step.inl"
#include "sim/avoid/right_of_way.inl"
#include "sim/avoid/avoidance.inl"
#include "sim/avoid/coasting.inl"
// clang-format on

const Kernels KERNELS = {coast_run, update_run};
