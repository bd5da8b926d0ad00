// Formats a module tree as a table. A language binding with its own module classes supplies the rows itself.
#pragma once

#include <string>
#include <vector>

#include "everygrad/module.h"

namespace everygrad::nn {

/// Returns a module's class name, without namespaces or template arguments.
std::string class_name_of(const Module& module);

/// Formats one row per module. The lists hold each module's depth, label and own parameters, parents first.
std::string format_summary(const std::vector<int64_t>& depths, const std::vector<std::string>& labels,
                           const std::vector<StateDict>& parameters);

}  // namespace everygrad::nn
