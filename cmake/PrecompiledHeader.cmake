# Most files spend half of their compile time in the standard headers, so Clang parses those once for each target.
# Other compilers parse them in every file, and so notice a missing #include.
set(EVERYGRAD_PRECOMPILES OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT MSVC)
  set(EVERYGRAD_PRECOMPILES ON)
endif()

# Precompiles the standard headers, and those that follow the target's name.
function(everygrad_precompile target)
  if(NOT EVERYGRAD_PRECOMPILES)
    return()
  endif()
  set(headers <algorithm> <array> <chrono> <cmath> <coroutine> <filesystem> <functional> <map> <memory> <optional> <set>
              <span> <string> <unordered_map> <variant> <vector> ${ARGN})
  target_precompile_headers(${target} PRIVATE ${headers})
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")

  # A precompiled header holds the paths of the build that made it, so ccache must not give it to another checkout.
  # A flag with no effect, but with this build's path in it, prevents that.
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx)
  set_property(SOURCE ${stem}.cxx APPEND PROPERTY COMPILE_OPTIONS -frandom-seed=${PROJECT_BINARY_DIR})
  # Checkouts still share the objects, because ./dev has ccache hash this file in place of the precompiled header.
  # The toolchain's path changes with the version of any package in it.
  file(CONFIGURE OUTPUT ${stem}.pch.sum CONTENT "${CMAKE_CXX_COMPILER} ${headers}\n")
endfunction()

# Gives a target the precompiled header of another, which is compiled with the same options.
function(everygrad_reuse_precompiled target other)
  if(EVERYGRAD_PRECOMPILES)
    target_precompile_headers(${target} REUSE_FROM ${other})
  endif()
endfunction()
