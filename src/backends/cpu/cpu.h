// The CPU backend. The same code runs natively and in wasm, and there is no JIT.
//  - Loop and Rows kernels run on a block interpreter (loop.cpp, block_program.h, interpreter.h).
//  - Gemm kernels pack their operands and run a micro-kernel (gemm.cpp), or use Winograd's algorithm (winograd.h).
//  - The inner loops of both are compiled ahead of time for each instruction set (simd.h).
#pragma once

#include "backends/backend.h"

namespace everygrad::cpu {

/// Opens the backend with `threads` threads, the caller's included. 0 means one for each core.
std::unique_ptr<backend::Backend> open(int threads);

}  // namespace everygrad::cpu
