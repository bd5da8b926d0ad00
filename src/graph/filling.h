#pragma once

#include <functional>

#include "graph/value.h"

namespace everygrad::graph {

/// As `upload`, for a CPU and a shape that is not empty. `fill` writes the elements where they will stay.
Value fill_on_cpu(Engine& engine, DType dtype, const Shape& shape, const std::function<void(std::byte*)>& fill);

}  // namespace everygrad::graph
