// Finds the GEMMs of a plan that multiply by the same weight, as the time steps of a recurrent layer do. Such a GEMM
// has few rows, so packing the weight takes much of its time. The first of them packs it, and the others use that copy.
#pragma once

#include <span>
#include <vector>

#include "backends/backend.h"

namespace everygrad::cpu {

/// Returns groups of steps, each as their positions in order. The GEMMs of a group have the same sizes and the same
/// right operand, which no step between them changes.
std::vector<std::vector<size_t>> find_repeated_weights(std::span<const backend::Step> steps);

}  // namespace everygrad::cpu
