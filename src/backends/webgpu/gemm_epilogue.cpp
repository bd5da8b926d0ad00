#include "backends/webgpu/gemm_epilogue.h"

#include "base/check.h"

namespace everygrad::webgpu {

using namespace backend;

std::string Epilogue::function(Module& module) const {
  Kernel epilogue = epilogue_of(gemm_);
  const size_t column = epilogue.dims.size() - 1;
  const size_t row = column - 1;
  epilogue.dims[row].role = Role::row;
  epilogue.dims[column].role = Role::column;
  const ProgramWriter writer(module, epilogue, width(), column);

  std::string text = concat("fn epilogue(batch: i32, part: i32, i", row, ": i32, i", column, ": i32, sum: R) {\n");
  text += writer.unflatten(Role::kept, "batch");
  // `epilogue_of` turned the sum into a load from one extra buffer. Here that value is the function's argument.
  const int sum_buffer = static_cast<int>(gemm_.buffers.size());
  for (size_t i = 0; i < epilogue.program.size(); ++i) {
    text += epilogue.program[i].buffer == sum_buffer ? concat("let v", i, " = sum;\n") : writer.define(i);
  }
  const std::string part_offset = "part * " + module.uniform(gemm_.rows());
  for (const Store& store : epilogue.stores) text += writer.store(store, part_offset);
  return text + "}\n";
}

std::string Epilogue::write(const std::string& row, const std::string& column, const std::string& sum) {
  const std::string call = concat("epilogue(batch, part, ", row, ", ", column, ", ", sum, ");");
  return concat("if (", row, " < rows && ", column, " < columns) { ", call, " }\n");
}

}  // namespace everygrad::webgpu
