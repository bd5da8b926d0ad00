#include "backends/cpu/epilogue.h"

namespace everygrad::cpu {
namespace {

using namespace backend;

/// The most elements in one block of the interpreter.
constexpr int64_t kBlockWords = 1024;

int width_of(const BlockProgram& program) { return static_cast<int>(program.shape.extents.back()); }

}  // namespace

Epilogue::Epilogue(const Simd& simd, const Kernel& gemm, const Partition& columns)
    : results_(gemm.rows()),
      sums_buffer_(static_cast<int>(gemm.buffers.size())),
      stride_(static_cast<int>(round_up(columns[0].count, simd.lanes))) {
  Kernel epilogue = epilogue_of(gemm);
  const size_t column = epilogue.dims.size() - 1;
  for (size_t d = 0; d + 1 < column; ++d) batch_sizes_.push_back(epilogue.dims[d].size);
  IntList& strides = std::ranges::find(epilogue.program, sums_buffer_, &Instruction::buffer)->address.strides;
  strides[column - 1] = stride_;
  strides[column] = 1;
  for (const int width : {columns[0].count, columns[columns.blocks - 1].count}) {
    if (!programs_.empty() && width == columns[0].count) break;
    BlockShape shape{IntList::filled(epilogue.dims.size(), 1)};
    shape.extents[column - 1] = std::clamp<int64_t>(kBlockWords / width, 1, epilogue.dims[column - 1].size);
    shape.extents[column] = width;
    programs_.emplace_back(simd, epilogue, shape, BlockGrid(epilogue, Role::reduced, 1));
  }
}

void Epilogue::measure(BumpAllocator& scratch) const {
  for (const BlockProgram& program : programs_) const Interpreter interpreter(program, scratch);
}

Epilogue::Run::Run(const Epilogue& epilogue, const Launch& launch, int64_t batch, int64_t part, int width,
                   BumpAllocator& scratch)
    : epilogue_(epilogue),
      program_(width == width_of(epilogue.programs_.front()) ? epilogue.programs_.front() : epilogue.programs_.back()),
      interpreter_(program_, scratch) {
  std::ranges::copy(launch.buffers, buffers_.begin());
  interpreter_.start(launch, buffers_, part * epilogue.results_);
  for (size_t d = epilogue.batch_sizes_.size(); d-- > 0; batch /= epilogue.batch_sizes_[d]) {
    interpreter_.origin[d] = static_cast<int32_t>(batch % epilogue.batch_sizes_[d]);
  }
}

void Epilogue::Run::finish(Range rows, int64_t first_column, const float* sums) {
  // The program indexes the sums by their row and column in the whole result. `sums` holds only this block, so shift
  // the pointer back by the block's position.
  const auto shift = static_cast<uintptr_t>(rows.first * epilogue_.stride_ + first_column) * sizeof(float);
  buffers_[epilogue_.sums_buffer_] =
      reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(sums) - shift);  // NOLINT(performance-no-int-to-ptr)
  const size_t row_dim = epilogue_.batch_sizes_.size();
  interpreter_.origin[row_dim + 1] = static_cast<int32_t>(first_column);
  const auto step = static_cast<int>(program_.shape.extents[row_dim]);
  for (int row = 0; row < rows.count; row += step) {
    interpreter_.origin[row_dim] = static_cast<int32_t>(rows.first + row);
    interpreter_.run(std::min(step, rows.count - row) * width_of(program_), 0, 0);
  }
}

}  // namespace everygrad::cpu
