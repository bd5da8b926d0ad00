# The Node addon: the library as the wasm builds have it, compiled natively. JavaScript is its host for WebGPU, codecs,
# text and cryptography, so it behaves as they do, and needs no library but Highway.
find_path(EVERYGRAD_NODE_HEADERS node_api.h PATH_SUFFIXES node DOC "The folder of Node's node_api.h")
if(NOT EVERYGRAD_NODE_HEADERS OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

set(library ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE hosts CONFIGURE_DEPENDS ${library}/*.cpp)
list(FILTER hosts INCLUDE REGEX "/js/[a-z_]+\\.cpp$")
set(table ${library}/c_api/generated/table.cpp)
set_source_files_properties(${table} PROPERTIES COMPILE_OPTIONS -O1)
set(native_only "everygrad\\.dir/.*(native/|platform/posix/temp_dir|c_api/generated/table)")

add_library(everygrad-addon MODULE EXCLUDE_FROM_ALL addon.cpp ../hosts/exports.cpp ${hosts} ${table}
                                   $<FILTER:$<TARGET_OBJECTS:everygrad>,EXCLUDE,${native_only}>)
set_target_properties(everygrad-addon PROPERTIES OUTPUT_NAME everygrad PREFIX "" SUFFIX .node CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(everygrad-addon PRIVATE EVERYGRAD_JS_HOST NAPI_VERSION=8)
target_include_directories(everygrad-addon PRIVATE ${PROJECT_SOURCE_DIR}/include ${library} ../hosts)
# Node's folder also has its own zlib.h and openssl/, so it is for one file alone.
set_source_files_properties(addon.cpp PROPERTIES COMPILE_OPTIONS -isystem${EVERYGRAD_NODE_HEADERS})
target_link_libraries(everygrad-addon PRIVATE everygrad-headers ${CMAKE_DL_LIBS})
# Node unloads an addon when the worker that loaded it ends, but the CPU's threads may still be running its code.
target_link_options(everygrad-addon PRIVATE LINKER:-z,now,-z,nodelete,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# `cmake --install --component addon` writes the package's binaries, which can be moved. package.mjs adds the rest.
find_package(hwy REQUIRED)
install(TARGETS everygrad-addon DESTINATION . COMPONENT addon EXCLUDE_FROM_ALL)
install(FILES $<TARGET_FILE:hwy::hwy> RENAME $<TARGET_SONAME_FILE_NAME:hwy::hwy> DESTINATION . COMPONENT addon EXCLUDE_FROM_ALL)
install(CODE [[file(RPATH_SET FILE "${CMAKE_INSTALL_PREFIX}/everygrad.node" NEW_RPATH "$ORIGIN")]]
        COMPONENT addon EXCLUDE_FROM_ALL)
