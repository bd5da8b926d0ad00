# Most files spend half of their compile time in the standard headers, so Clang parses those once for each target.
# Other compilers parse them in every file, and so notice a missing #include.
set(EVERYGRAD_PRECOMPILES OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(EVERYGRAD_PRECOMPILES ON)
endif()

# Precompiles the standard headers, and those that follow the target's name.
function(everygrad_precompile target)
  if(EVERYGRAD_PRECOMPILES)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <coroutine> <filesystem> <functional>
                              <map> <memory> <optional> <set> <span> <string> <unordered_map> <variant> <vector> ${ARGN})
    # ccache shares the result between checkouts, so it must hold no timestamp and outlive the checkout that made it.
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp" "SHELL:-Xclang -fmodules-embed-all-files")
  endif()
endfunction()

# Gives a target the precompiled header of another, which is compiled with the same options.
function(everygrad_reuse_precompiled target other)
  if(EVERYGRAD_PRECOMPILES)
    target_precompile_headers(${target} REUSE_FROM ${other})
  endif()
endfunction()
