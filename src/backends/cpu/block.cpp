#include "backends/cpu/block.h"

#include <algorithm>

#include "base/integers.h"

namespace everygrad::cpu {

using namespace backend;

Grid::Grid(const Kernel& kernel, Role role, int64_t capacity) {
  for (size_t d = kernel.dims.size(); d-- > 0;) {
    if (kernel.dims[d].role != role) continue;
    first_ = d;
    sizes_.insert(sizes_.begin(), static_cast<int32_t>(kernel.dims[d].size));
  }
  if (sizes_.empty()) return;
  for (cut_ = sizes_.size() - 1; cut_ > 0 && int64_t{inner_} * sizes_[cut_] <= capacity; --cut_) inner_ *= sizes_[cut_];
  // Stretches of even length, and in whole chunks if the cut is through the innermost dimension.
  const int64_t most = capacity / inner_, even = ceil_div(sizes_[cut_], ceil_div(sizes_[cut_], most));
  stretch_ = static_cast<int>(std::min({round_up(even, inner_ == 1 ? kChunk : 1), most, int64_t{sizes_[cut_]}}));
  blocks_ = static_cast<int>(ceil_div(sizes_[cut_], stretch_));
  for (size_t d = 0; d < cut_; ++d) blocks_ *= sizes_[d];
}

void Grid::write_extents(IntList& extents) const {
  for (size_t d = 0; d < sizes_.size(); ++d) extents[first_ + d] = d < cut_ ? 1 : d == cut_ ? stretch_ : sizes_[d];
}

int Grid::locate(int block, Corner& corner) const {
  if (sizes_.empty()) return 1;
  int along = block;
  if (cut_ > 0) {
    const int per_line = (sizes_[cut_] - 1) / stretch_ + 1;
    along = block % per_line;
    block /= per_line;
    for (size_t d = cut_; --d > 0; block /= sizes_[d]) corner[first_ + d] = block % sizes_[d];
    corner[first_] = block;
  }
  corner[first_ + cut_] = along * stretch_;
  return std::min(stretch_, sizes_[cut_] - along * stretch_) * inner_;
}

int64_t Path::at(const Corner& corner) const {
  int64_t value = 0;
  const int32_t* index = corner.data();
  for (const int64_t stride : affine.strides) value += stride * *index++;
  return value;
}

std::vector<Path> trace_paths(const Kernel& kernel, const BlockShape& shape, bool per_element,
                              const std::vector<Affine>& affines) {
  // The dimensions along which a block extends, innermost first.
  std::vector<size_t> dims;
  for (const bool inner : {true, false}) {
    const Role role = inner == shape.by_columns ? Role::kept : Role::reduced;
    for (size_t d = kernel.dims.size(); d-- > 0;) {
      if (kernel.dims[d].role == role && shape.extents[d] > 1 && (per_element || role == Role::kept)) dims.push_back(d);
    }
  }
  size_t in_run = 0;
  int64_t length = 1;
  const auto continues_run = [&](const Affine& affine) {
    return affine.strides[dims[in_run]] == affine.strides[dims[0]] * length;
  };
  for (; in_run < dims.size() && std::ranges::all_of(affines, continues_run); ++in_run)
    length *= shape.extents[dims[in_run]];

  std::vector<Path> paths;
  for (const Affine& affine : affines) {
    Path path{affine, {0}, static_cast<int>(length), dims.empty() ? 0 : static_cast<int>(affine.strides[dims[0]])};
    for (size_t i = 0; i < dims.size(); ++i) {
      const int64_t stride = affine.strides[dims[i]], extent = shape.extents[dims[i]];
      (stride < 0 ? path.low : path.high) += stride * (extent - 1);
      if (i < in_run) continue;
      const size_t inner = path.starts.size();
      for (size_t at = inner; at < inner * extent; ++at)
        path.starts.push_back(path.starts[at - inner] + static_cast<int32_t>(stride));
    }
    paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace everygrad::cpu
