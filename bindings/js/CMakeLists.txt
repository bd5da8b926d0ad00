# The library under Emscripten, and the package's four wasm builds. The builds share all object files but two, the SIMD
# kernels and the thread pool. That works because objects compiled with -pthread also link into unshared memory.
set(EVERYGRAD_WASM_DIR ${PROJECT_BINARY_DIR}/wasm)
set(library ${PROJECT_SOURCE_DIR}/src)

include(${PROJECT_SOURCE_DIR}/cmake/HostHeaders.cmake)
include_directories(${PROJECT_SOURCE_DIR}/include ${library})
include_directories(SYSTEM ${EVERYGRAD_HOST_HEADERS})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC EVERYGRAD_JS_HOST)
add_compile_options(-msimd128 -fwasm-exceptions -Wno-version-check)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${library}/*.cpp)
set(kernels ${library}/backends/cpu/simd.cpp)
set(pool ${library}/backends/cpu/thread_pool.cpp)
list(REMOVE_ITEM sources ${kernels} ${pool})
list(FILTER sources EXCLUDE REGEX "/native/|/platform/(posix|windows)/")
set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS HWY_HEADER_ONLY)

# Code that runs for each element or node is optimised for speed, and the rest for size.
set(hot_sources ${sources})
list(FILTER hot_sources INCLUDE REGEX "/(cpu/(block|interpreter|scatter)|graph/engine|plan/trace|base/shape|distributed/wire/encoding|privacy/(noise|secure_sum|shamir)|io/audio/audio|io/text/(csv|table|written_number))\\.cpp$")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
set(warm_sources ${sources})
list(FILTER warm_sources INCLUDE REGEX "/(cpu/(attention|attention_head|epilogue|gemm_operand|gemm|loop|stencil|winograd)|autograd/(backward|function|tensor|views)|graph/(deferred_errors|pool|primitives|value)|ops/(common|pointwise)|plan/planner|webgpu/executable)\\.cpp$")
set_source_files_properties(${warm_sources} PROPERTIES COMPILE_OPTIONS -Os)

# parts.json lists the sources of the lazy parts, which a page downloads only when it needs them.
set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/parts.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
file(READ ${manifest} manifest_text)
string(REGEX MATCHALL "src/[^\"]+" entries "${manifest_text}")
set(part_sources "")
foreach(entry ${entries})
  set(found "")
  foreach(source ${sources})
    string(FIND ${source} ${PROJECT_SOURCE_DIR}/${entry} position)
    if(position EQUAL 0)
      list(APPEND found ${source})
    endif()
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "${manifest} lists ${entry}, which matches no source file")
  endif()
  list(APPEND part_sources ${found})
endforeach()
list(REMOVE_ITEM sources ${part_sources})

# Type names would add 7 KB to the first download, and the layers below nn never ask for an object's type.
set(untyped_sources ${sources})
list(FILTER untyped_sources INCLUDE REGEX "/src/(ops|autograd|graph|plan|backends)/")
list(REMOVE_ITEM sources ${untyped_sources})

function(everygrad_objects name flags)
  add_library(everygrad_${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_compile_options(everygrad_${name} PRIVATE ${flags})
endfunction()
everygrad_objects(untyped "-pthread;-Oz;-fno-rtti" ${untyped_sources})
everygrad_objects(common "-pthread;-Oz" ${sources})
everygrad_objects(parts "-pthread;-Oz" ${part_sources})
foreach(name untyped common parts)
  everygrad_precompile(everygrad_${name})
endforeach()
everygrad_objects(kernels_simd -pthread ${kernels})
everygrad_objects(pool_single "" ${pool})

# The library that a C++ program links. It has threads if the whole project is compiled with -pthread.
file(GLOB hosts CONFIGURE_DEPENDS hosts/*.js)
list(TRANSFORM hosts PREPEND --js-library= OUTPUT_VARIABLE host_options)
add_library(everygrad STATIC)
target_sources(everygrad PRIVATE $<TARGET_OBJECTS:everygrad_untyped> $<TARGET_OBJECTS:everygrad_common>
                                 $<TARGET_OBJECTS:everygrad_kernels_simd> $<TARGET_OBJECTS:everygrad_pool_single>
                                 $<TARGET_OBJECTS:everygrad_parts>)
target_compile_options(everygrad INTERFACE -fwasm-exceptions)
target_link_options(everygrad INTERFACE -msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH
                                        -sSTACK_SIZE=1MB)
foreach(host ${hosts})
  get_filename_component(name ${host} NAME)
  set(installed $<INSTALL_PREFIX>/${CMAKE_INSTALL_DATADIR}/everygrad/hosts/${name})
  target_link_options(everygrad INTERFACE $<BUILD_INTERFACE:--js-library=${host}>
                                          $<INSTALL_INTERFACE:--js-library=${installed}>)
  set_property(TARGET everygrad APPEND PROPERTY INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${host}>)
endforeach()
set_property(TARGET everygrad PROPERTY EVERYGRAD_HOSTS ${hosts})
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

everygrad_objects(exports -pthread hosts/exports.cpp)
everygrad_objects(kernels_relaxed "-pthread;-mrelaxed-simd" ${kernels})
everygrad_objects(pool_threads -pthread ${pool})

set(exports _malloc _free _eg_find _eg_call _eg_release _eg_use_camel_case _eg_js_then _eg_js_make_callback
            _eg_js_running_workers)
list(JOIN exports , exports)
# Binaryen inlines little: separate functions compress better, and V8 optimises the hot ones sooner. split.mjs finds
# functions and constants through the linker's map, so neither may be merged, renamed or packed before it runs.
set(passes --skip-pass=reorder-functions,--skip-pass=duplicate-function-elimination,--skip-pass=memory-packing)
string(APPEND passes ,--one-caller-inline-max-function-size=20)
set(glue ${CMAKE_CURRENT_SOURCE_DIR}/wasm/imports.js)

# Links one build into FOLDER/SIMD-POOL.js and .wasm. Further arguments are options for the linker.
function(everygrad_link target folder simd pool)
  add_executable(${target} EXCLUDE_FROM_ALL)
  # With the parts last, their constants lie together.
  target_link_libraries(${target} PRIVATE everygrad_untyped everygrad_common everygrad_exports everygrad_kernels_${simd}
                                          everygrad_pool_${pool} everygrad_parts)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${simd}-${pool} RUNTIME_OUTPUT_DIRECTORY ${folder}
                                             LINK_DEPENDS "${glue};${hosts}")
  # wasm.ts creates the memory, and must agree with INITIAL_MEMORY.
  target_link_options(${target} PRIVATE
    ${ARGN} --profiling-funcs -msimd128 -fwasm-exceptions -Wno-version-check --no-entry
    --js-library=${glue} ${host_options} -sEXPORTED_FUNCTIONS=${exports}
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB
    -sALLOW_TABLE_GROWTH -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=4GB)
  if(pool STREQUAL "threads")
    set(workers ${CMAKE_CURRENT_SOURCE_DIR}/wasm/workers.js)
    target_link_options(${target} PRIVATE -pthread -sPTHREAD_POOL_SIZE=0 -Wno-pthreads-mem-growth --post-js=${workers})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${workers})
  endif()
endfunction()

foreach(simd simd relaxed)
  foreach(pool single threads)
    set(name ${simd}-${pool})
    # For development: at -O1 Emscripten does not run Binaryen, which takes most of a link's time.
    everygrad_link(${name}-dev ${EVERYGRAD_WASM_DIR}/dev ${simd} ${pool} -O1)

    set(stem ${EVERYGRAD_WASM_DIR}/${name})
    everygrad_link(${name} ${EVERYGRAD_WASM_DIR} ${simd} ${pool}
                   -O2 -sBINARYEN_EXTRA_PASSES=${passes} -Wl,-O0 -Wl,--no-demangle -Wl,--Map=${stem}.map)
    add_custom_command(OUTPUT ${stem}.split
                       COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/split.mjs ${stem}.wasm
                       COMMAND ${CMAKE_COMMAND} -E touch ${stem}.split
                       DEPENDS ${name} ${manifest} parts.mjs split.mjs function_order.mjs link_graph.mjs wasm_file.mjs
                       WORKING_DIRECTORY ${CMAKE_BINARY_DIR} COMMENT "Splitting ${name}" VERBATIM)
    add_custom_target(${name}-split DEPENDS ${stem}.split)
  endforeach()
endforeach()
