// Lets a native host, such as Kotlin, build a C++ module member by member. Parameters, state dicts and modes then work
// as in C++, and the host supplies only `forward`. The generator binds these functions as "host.*".
#pragma once

#include "everygrad/module.h"

namespace everygrad::host {

/// An empty module.
std::shared_ptr<nn::Module> new_module();
/// Declares a child of such a module, which keeps it alive.
void add_module(nn::Module& parent, std::string_view name, const std::shared_ptr<nn::Module>& child);
/// Declares a parameter that starts with the values of `data`, and returns it.
Tensor add_parameter(nn::Module& parent, std::string_view name, const Tensor& data);
/// As `add_parameter`, for a buffer.
Tensor add_buffer(nn::Module& parent, std::string_view name, const Tensor& data, bool persistent = true);

}  // namespace everygrad::host
