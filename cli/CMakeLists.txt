find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

if(NOT MSVC)
  # The library does the work, so the commands gain nothing from more optimisation.
  add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /ranks.cpp)
add_library(everygrad-commands OBJECT ${sources})
everygrad_precompile(everygrad-commands <CLI/CLI.hpp>)
target_include_directories(everygrad-commands PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(everygrad-commands PUBLIC everygrad::everygrad CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS EVERYGRAD_VERSION="${PROJECT_VERSION}")
set_property(SOURCE inputs.cpp PROPERTY COMPILE_DEFINITIONS EVERYGRAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TARGET everygrad::network)
  file(GLOB network_sources CONFIGURE_DEPENDS network/*.cpp)
  target_sources(everygrad-commands PRIVATE ${network_sources})
  target_link_libraries(everygrad-commands PUBLIC everygrad::network)
endif()

add_executable(everygrad-cli ranks.cpp ${EVERYGRAD_MANIFEST})
set_target_properties(everygrad-cli PROPERTIES OUTPUT_NAME everygrad)
target_link_libraries(everygrad-cli PRIVATE everygrad-commands)

# MPI brings a dozen libraries with it. So it is in a second program, which the first becomes under mpirun.
if(TARGET everygrad::mpi)
  add_executable(everygrad-cli-mpi ranks.cpp ${EVERYGRAD_MANIFEST})
  set_target_properties(everygrad-cli-mpi PROPERTIES OUTPUT_NAME everygrad-mpi)
  target_link_libraries(everygrad-cli-mpi PRIVATE everygrad-commands everygrad::mpi)
  add_dependencies(everygrad-cli everygrad-cli-mpi)
endif()
