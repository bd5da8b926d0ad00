// The names of arguments and fields are snake_case in C++, and camelCase after `eg_use_camel_case`.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::c_api {

/// A C++ name as the host spells it.
std::string host_name(std::string_view name);
/// An error's message, in which the functions that it begins with are spelled as the host spells them.
std::string with_host_names(std::string_view message);
/// A host's name as C++ spells it.
std::string cpp_name(std::string_view given);
/// Whether `given` is `host_name(name)`.
bool spells(std::string_view given, std::string_view name);

}  // namespace everygrad::c_api
