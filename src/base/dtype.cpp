#include "base/dtype.h"

#include <cstring>

namespace everygrad {
namespace {

constexpr bool rows_match_the_public_header() {
  for (size_t row = 0; row < std::size(kDTypes); ++row) {
    const DTypeInfo& info = kDTypes[row];
    if (static_cast<size_t>(info.dtype) != row) return false;
    if (8 * element_size(info.dtype) != static_cast<size_t>(info.bits)) return false;
  }
  return true;
}

// `element_size` is public and constexpr, so it cannot read this private table.
static_assert(rows_match_the_public_header(), "kDTypes must follow the order of DType, and agree with element_size");
static_assert(std::size(kPromotions) == std::size(kDTypes), "kPromotions needs a row for each dtype");

}  // namespace

std::string_view to_string(DType dtype) {
  return static_cast<size_t>(dtype) < std::size(kDTypes) ? dtype_info(dtype).name : "an unknown dtype";
}

double load_element(DType dtype, std::span<const std::byte> elements, size_t index) {
  return visit_host_type(dtype, [&](auto element) {
    std::memcpy(&element, &elements[index * sizeof element], sizeof element);
    return static_cast<double>(element);
  });
}

}  // namespace everygrad
