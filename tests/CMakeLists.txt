find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

# Test code gains nothing from the optimiser, and compiles three times as fast without it.
if(NOT MSVC)
  add_compile_options(-O0)
  set_source_files_properties(support/fixtures.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(everygrad-test-support STATIC ${support})
target_compile_definitions(everygrad-test-support PRIVATE EVERYGRAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(everygrad-test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(everygrad-test-support PUBLIC everygrad GTest::gtest nlohmann_json::nlohmann_json PRIVATE hwy::hwy)

file(GLOB tests CONFIGURE_DEPENDS *.cpp)
add_executable(everygrad-tests ${tests})
target_link_libraries(everygrad-tests PRIVATE everygrad-test-support GTest::gtest_main)
# These run programs, which they find beside themselves.
if(TARGET everygrad-cli AND TARGET train_anywhere)
  add_dependencies(everygrad-tests everygrad-cli train_anywhere custom_kernel)
else()
  set_property(SOURCE cli_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
if(EVERYGRAD_WGPU_HEADERS)
  set_property(SOURCE interop_test.cpp PROPERTY INCLUDE_DIRECTORIES ${EVERYGRAD_WGPU_HEADERS})
else()
  set_property(SOURCE interop_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
add_test(NAME everygrad-tests COMMAND everygrad-tests --gtest_brief=1)

add_executable(everygrad-print-graphs tools/print_graphs.cpp)
target_link_libraries(everygrad-print-graphs PRIVATE everygrad-test-support)
