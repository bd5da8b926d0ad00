#include "backends/cpu/gemm_operand.h"

#include <algorithm>
#include <utility>

#include "backends/cpu/dot_kernels.h"

namespace everygrad::cpu {

using namespace backend;

GemmOperand::Tables::Tables(BumpAllocator& scratch)
    : outer(scratch.take<Point>(kMaxOuter)),
      depth(scratch.take<Point>(kMaxDepth)),
      segments(scratch.take<Segment>(std::max(kMaxOuter, kMaxDepth))),
      lines(scratch.take<float>(size_t{kMaxTileRows} * kRowStride + kMaxTileColumns)) {}

GemmOperand::GemmOperand(const Kernel& kernel, int side) : axes_(kernel, side) {
  const Instruction& load = kernel.factor(side);
  buffer_ = load.buffer;
  // The planner asks for `parts` before the kernel has its buffers.
  if (!kernel.buffers.empty()) binding_ = kernel.buffers[buffer_];
  is_bounded_ = !load.bounds.empty();
  offsets_ = {load.address.offset, kNone, kNone, kNone};
  for (size_t b = 0; b < load.bounds.size(); ++b) {
    offsets_[b + 1] = load.bounds[b].position.offset;
    limits_[b] = static_cast<uint32_t>(load.bounds[b].limit);
  }
  // Lines follow the axis with the longer contiguous runs. At a tie, they follow the one that packs without a
  // transpose.
  along_depth_ = run_length(axes_.depth) + (side == 0 ? 1 : 0) > run_length(axes_.outer);
  if (load.bounds.empty() && axes_.outer.size() == 1 && axes_.depth.size() == 1 && run_length(axes_.outer) > 1) {
    plain_stride_ = axes_.depth[0].step.address;
  }
}

Point GemmOperand::point_at(const Axis& axis, int64_t index, Point origin) {
  auto rest = static_cast<int32_t>(index);
  for (auto dim = axis.rbegin(); dim != axis.rend() && rest != 0; rest /= dim++->size) {
    origin = moved(origin, dim->step, rest % dim->size);
  }
  return origin;
}

/// Writes the point of each index in the range.
void GemmOperand::list_points(const Axis& axis, Range range, const Point& origin, Point* points) {
  const AxisDim& inner = axis.back();
  const Point step = inner.step;
  for (int at = 0; at < range.count;) {
    const Point first = point_at(axis, range.first + at, origin);
    const int end = std::min(range.count, at + inner.size - static_cast<int32_t>(range.first + at) % inner.size);
    // Separate numbers stay in registers. A whole point would be copied through memory, which stalls the CPU.
    int32_t address = first.address;
    auto [x, y, z] = first.positions;
    for (; at < end; ++at) {
      points[at].address = std::exchange(address, address + step.address);
      points[at].positions[0] = std::exchange(x, x + step.positions[0]);
      points[at].positions[1] = std::exchange(y, y + step.positions[1]);
      points[at].positions[2] = std::exchange(z, z + step.positions[2]);
    }
  }
}

/// Divides the range into contiguous segments, and returns how many there are. It uses `points` as scratch memory.
int GemmOperand::list_segments(const Axis& axis, Range range, const Point& origin, Point* points, Segment* segments) {
  const int32_t run = run_length(axis);
  if (run == 1) list_points(axis, range, origin, points);
  int count = 0;
  for (int at = 0; at < range.count; at += segments[count++].length) {
    const auto index = static_cast<int32_t>(range.first + at);
    segments[count] = run == 1 ? Segment{points[at], 1}
                               : Segment{point_at(axis, index, origin), std::min(range.count - at, run - index % run)};
  }
  return count;
}

Point GemmOperand::origin(const Launch& launch, int64_t batch) const {
  const auto offset = [&](size_t i) { return launch.offset(offsets_[i]); };
  return point_at(axes_.batch, batch, {offset(0), {offset(1), offset(2), offset(3)}});
}

const float* GemmOperand::plain_block(const Launch& launch, int64_t batch, int64_t outer, int64_t depth) const {
  return elements(launch).as<float>() + origin(launch, batch).address + outer + depth * plain_stride_;
}

Lines GemmOperand::block(const Launch& launch, int64_t batch, Range outer, Range depth, const Tables& tables) const {
  const Range across = along_depth_ ? outer : depth, along = along_depth_ ? depth : outer;
  Point* points = along_depth_ ? tables.outer : tables.depth;
  list_points(along_depth_ ? axes_.outer : axes_.depth, across, origin(launch, batch), points);
  const int segments = list_segments(along_depth_ ? axes_.depth : axes_.outer, along, {},
                                     along_depth_ ? tables.depth : tables.outer, tables.segments);
  return {elements(launch), points, across.count, tables.segments, segments, along.count, limits_, is_bounded_};
}

void GemmOperand::pack_right(const MicroKernel& microkernel, const Launch& launch, int64_t batch, Range outer,
                             Range depth, const Tables& tables, float* out, int panel_stride) const {
  const Pack pack = along_depth_ ? microkernel.pack_right_along : microkernel.pack_right_across;
  pack(out, block(launch, batch, outer, depth, tables), panel_stride, tables.lines);
}

bool GemmOperand::has_int8_blocks() const {
  const auto keeps_blocks = [](const AxisDim& dim) { return dim.step.address % kInt8Block == 0; };
  return encoding() == Encoding::int8 && !is_bounded_ && offsets_[0] == kNone && along_depth_ &&
         axes_.depth.size() == 1 && run_length(axes_.depth) % kInt8Block == 0 &&
         std::ranges::all_of(axes_.outer, keeps_blocks) && std::ranges::all_of(axes_.batch, keeps_blocks);
}

void GemmOperand::pack_int8(const MicroKernel& microkernel, const Launch& launch, int64_t batch, Range outer,
                            Range depth, const Tables& tables, float* out, int panel_stride) const {
  Lines lines = block(launch, batch, outer, depth, tables);
  const Elements codes = lines.elements;
  // Packs `words`, of which there is one for each `divisor` of those that `lines` described so far.
  const auto pack = [&](const void* words, int divisor, float* to) {
    for (Point& point : std::span(tables.outer, lines.count)) point.address /= divisor;
    tables.segments[0].start.address /= divisor;
    lines.length = tables.segments[0].length /= divisor;
    lines.elements = {static_cast<const std::byte*>(words), Encoding::word, nullptr};
    microkernel.pack_right_along(to, lines, panel_stride, tables.lines);
  };
  pack(codes.data, kCodesPerWord, out);
  pack(codes.scales, kInt8Block / kCodesPerWord, out + ptrdiff_t{lines.length} * microkernel.columns);
}

}  // namespace everygrad::cpu
