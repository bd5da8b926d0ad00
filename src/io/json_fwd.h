// The name `Json` without its definition, which is slow to compile. io/json.h defines it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace everygrad::io {

template <class T, class Enable>
struct JsonConversion;

using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, int64_t, uint64_t, double, std::allocator,
                                  JsonConversion>;

}  // namespace everygrad::io
