// The ways in which two kernels become one. These say what is possible; fuse.cpp decides what is wise.
#pragma once

#include <optional>

#include "backends/kernel.h"

namespace everygrad::plan {

/// Whether an instruction reads its buffer with no mask, lookup or offset.
bool is_plain_load(const backend::Instruction& instruction);

/// `consumer`, with its plain load `load` replaced by the program of `producer`, which has one store and does not
/// reduce. The load may be any view, since the producer is computed again wherever it is read.
std::optional<backend::Kernel> inline_load(backend::Kernel producer, backend::Kernel consumer, int load);

/// One kernel with the stores of both, where `consumer` reads what `producer` stores and each element is computed
/// just where it is read. This gives kernels with several outputs, epilogues, and Rows. It is not yet simplified.
std::optional<backend::Kernel> merge(backend::Kernel producer, backend::Kernel consumer);

/// One kernel with the stores of both, for independent kernels over the same dimensions.
backend::Kernel side_by_side(backend::Kernel first, const backend::Kernel& second);

}  // namespace everygrad::plan
