cmake_minimum_required(VERSION 3.22)
project(everygrad VERSION 0.1.0 LANGUAGES C CXX)

option(EVERYGRAD_BUILD_CLI "Build the everygrad command and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(EVERYGRAD_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT MSVC)
  # A switch over the scalar ops that misses one must not compile.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror=switch)
endif()

add_subdirectory(src)
