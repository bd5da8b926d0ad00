find_package(hwy REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(everygrad ${sources})
add_library(everygrad::everygrad ALIAS everygrad)
target_compile_features(everygrad PUBLIC cxx_std_20)
target_include_directories(everygrad PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(everygrad PRIVATE hwy::hwy nlohmann_json::nlohmann_json Threads::Threads)
if(NOT MSVC)
  # The interpreter's combined ops must round as their parts do, or fusion would change results.
  set_source_files_properties(backends/cpu/simd.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()
