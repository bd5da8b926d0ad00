#include "backends/cpu/block.h"

#include <algorithm>

#include "base/integers.h"

namespace everygrad::cpu {

using namespace backend;

BlockGrid::BlockGrid(const Kernel& kernel, Role role, int64_t capacity) {
  for (size_t d = kernel.dims.size(); d-- > 0;) {
    if (kernel.dims[d].role != role) continue;
    first_dim_ = d;
    sizes_.insert(sizes_.begin(), static_cast<int32_t>(kernel.dims[d].size));
  }
  if (sizes_.empty()) return;
  // Take whole dimensions, from the innermost, while they fit.
  split_dim_ = sizes_.size() - 1;
  while (split_dim_ > 0 && int64_t{inner_points_} * sizes_[split_dim_] <= capacity) {
    inner_points_ *= sizes_[split_dim_];
    --split_dim_;
  }
  // Split the next dimension evenly. If it is the innermost one, round up to whole chunks.
  const int64_t most = capacity / inner_points_;
  const int64_t even = ceil_div(sizes_[split_dim_], ceil_div(sizes_[split_dim_], most));
  split_extent_ =
      static_cast<int>(std::min({round_up(even, inner_points_ == 1 ? kChunk : 1), most, int64_t{sizes_[split_dim_]}}));
  blocks_ = static_cast<int>(ceil_div(sizes_[split_dim_], split_extent_));
  for (size_t d = 0; d < split_dim_; ++d) blocks_ *= sizes_[d];
}

void BlockGrid::write_extents(IntList& extents) const {
  for (size_t d = 0; d < sizes_.size(); ++d)
    extents[first_dim_ + d] = d < split_dim_ ? 1 : d == split_dim_ ? split_extent_ : sizes_[d];
}

int BlockGrid::locate(int block, BlockOrigin& origin) const {
  if (sizes_.empty()) return 1;
  int along = block;
  if (split_dim_ > 0) {
    const int blocks_per_line = (sizes_[split_dim_] - 1) / split_extent_ + 1;
    along = block % blocks_per_line;
    block /= blocks_per_line;
    for (size_t d = split_dim_; --d > 0; block /= sizes_[d]) origin[first_dim_ + d] = block % sizes_[d];
    origin[first_dim_] = block;
  }
  origin[first_dim_ + split_dim_] = along * split_extent_;
  return std::min(split_extent_, sizes_[split_dim_] - along * split_extent_) * inner_points_;
}

int64_t AccessPattern::at(const BlockOrigin& origin) const {
  int64_t value = 0;
  const int32_t* index = origin.data();
  for (const int64_t stride : affine.strides) value += stride * *index++;
  return value;
}

std::vector<AccessPattern> access_patterns(const Kernel& kernel, const BlockShape& shape, bool per_element,
                                           const std::vector<Affine>& affines) {
  // The dimensions along which a block extends, innermost first.
  std::vector<size_t> dims;
  for (const bool inner : {true, false}) {
    const Role role = inner == shape.by_columns ? Role::kept : Role::reduced;
    for (size_t d = kernel.dims.size(); d-- > 0;) {
      if (kernel.dims[d].role == role && shape.extents[d] > 1 && (per_element || role == Role::kept)) dims.push_back(d);
    }
  }
  // A run spans the leading `in_run` of those dimensions, through which every affine has a constant step.
  size_t in_run = 0;
  int64_t length = 1;
  const auto continues_run = [&](const Affine& affine) {
    return affine.strides[dims[in_run]] == affine.strides[dims[0]] * length;
  };
  for (; in_run < dims.size() && std::ranges::all_of(affines, continues_run); ++in_run)
    length *= shape.extents[dims[in_run]];

  std::vector<AccessPattern> patterns;
  for (const Affine& affine : affines) {
    AccessPattern pattern{
        affine, {0}, static_cast<int>(length), dims.empty() ? 0 : static_cast<int>(affine.strides[dims[0]])};
    for (size_t i = 0; i < dims.size(); ++i) {
      const int64_t stride = affine.strides[dims[i]], extent = shape.extents[dims[i]];
      (stride < 0 ? pattern.low : pattern.high) += stride * (extent - 1);
      if (i < in_run) continue;
      const size_t inner = pattern.starts.size();
      for (size_t at = inner; at < inner * extent; ++at)
        pattern.starts.push_back(pattern.starts[at - inner] + static_cast<int32_t>(stride));
    }
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

}  // namespace everygrad::cpu
