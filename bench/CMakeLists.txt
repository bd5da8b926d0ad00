find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# The sizes are compiled in, so that the program runs from any folder.
file(READ workloads.json workloads)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS workloads.json)
file(CONFIGURE OUTPUT workloads.inc CONTENT "R\"json(@workloads@)json\"\n" @ONLY)

add_executable(everygrad-bench main.cpp)
target_include_directories(everygrad-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/cli
                           ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(everygrad-bench PRIVATE everygrad::everygrad CLI11::CLI11 nlohmann_json::nlohmann_json)
