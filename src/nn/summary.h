// A module tree as text. A binding, whose trees have modules of its own, gives the rows itself.
#pragma once

#include <string>
#include <vector>

#include "everygrad/module.h"

namespace everygrad::nn {

/// A class's name, without its namespaces and template arguments.
std::string class_name_of(const Module& module);

/// A row for each module, parents first: how deep it lies, what it is called, and its own parameters.
std::string format_summary(const std::vector<int64_t>& depths, const std::vector<std::string>& labels,
                           const std::vector<StateDict>& parameters);

}  // namespace everygrad::nn
