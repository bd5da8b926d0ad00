find_package(hwy REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/distributed/native/")

# wgpu-native is loaded at run time, so only its headers are needed, and without them there is no native WebGPU.
find_path(EVERYGRAD_WGPU_HEADERS wgpu.h PATH_SUFFIXES webgpu DOC "The folder of wgpu-native's wgpu.h and webgpu.h")
set(host ${CMAKE_CURRENT_SOURCE_DIR}/backends/webgpu/native)
if(EVERYGRAD_WGPU_HEADERS)
  list(REMOVE_ITEM sources ${host}/absent.cpp)
  find_library(EVERYGRAD_WGPU_LIBRARY wgpu_native DOC "The copy of wgpu-native to load if the system has none")
  get_filename_component(folder "${EVERYGRAD_WGPU_LIBRARY}" DIRECTORY)
  set_property(SOURCE ${host}/library.cpp PROPERTY COMPILE_DEFINITIONS EVERYGRAD_WGPU_FOLDER="${folder}")
  file(GLOB host_sources ${host}/*.cpp)
  set_property(SOURCE ${host_sources} PROPERTY INCLUDE_DIRECTORIES ${EVERYGRAD_WGPU_HEADERS})
else()
  list(FILTER sources EXCLUDE REGEX "/webgpu/native/")
  list(APPEND sources ${host}/absent.cpp)
endif()

add_library(everygrad ${sources})
add_library(everygrad::everygrad ALIAS everygrad)
target_compile_features(everygrad PUBLIC cxx_std_20)
target_include_directories(everygrad PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(everygrad PRIVATE hwy::hwy nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

# Without these, a compressed file or a picture gives an error that names the library.
find_package(ZLIB)
find_package(PNG)
find_package(JPEG)
if(ZLIB_FOUND)
  target_link_libraries(everygrad PRIVATE $<LINK_ONLY:ZLIB::ZLIB>)
  set_source_files_properties(io/native/inflate.cpp PROPERTIES
    COMPILE_DEFINITIONS EVERYGRAD_HAS_ZLIB INCLUDE_DIRECTORIES "${ZLIB_INCLUDE_DIRS}")
endif()
if(PNG_FOUND AND JPEG_FOUND)
  target_link_libraries(everygrad PRIVATE $<LINK_ONLY:PNG::PNG> $<LINK_ONLY:JPEG::JPEG>)
  set_source_files_properties(io/native/pictures.cpp PROPERTIES
    COMPILE_DEFINITIONS EVERYGRAD_HAS_PICTURES INCLUDE_DIRECTORIES "${PNG_INCLUDE_DIRS};${JPEG_INCLUDE_DIRS}")
endif()

if(NOT MSVC)
  # The interpreter's combined ops must round as their parts do, or fusion would change results.
  set_source_files_properties(backends/cpu/simd.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()

add_subdirectory(distributed/native)
