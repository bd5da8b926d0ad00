file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/distributed/native/|/platform/web/|/js/[a-z_]+\\.cpp$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX /platform/posix/)
else()
  list(FILTER sources EXCLUDE REGEX /platform/windows/)
endif()

# wgpu-native is loaded at run time, so only its headers are needed, and without them there is no native WebGPU.
find_path(EVERYGRAD_WGPU_HEADERS wgpu.h PATH_SUFFIXES webgpu DOC "The folder of wgpu-native's wgpu.h and webgpu.h")
set(host ${CMAKE_CURRENT_SOURCE_DIR}/backends/webgpu/native)
if(EVERYGRAD_WGPU_HEADERS)
  list(REMOVE_ITEM sources ${host}/absent.cpp)
  find_library(EVERYGRAD_WGPU_LIBRARY wgpu_native DOC "The copy of wgpu-native to load if the system has none")
  get_filename_component(folder "${EVERYGRAD_WGPU_LIBRARY}" DIRECTORY)
  set_property(SOURCE ${host}/library.cpp PROPERTY COMPILE_DEFINITIONS
               $<IF:$<BOOL:${EVERYGRAD_LINK_WGPU}>,EVERYGRAD_LINK_WGPU,EVERYGRAD_WGPU_FOLDER="${folder}">)
  file(GLOB host_sources ${host}/*.cpp)
  set_property(SOURCE ${host_sources} PROPERTY INCLUDE_DIRECTORIES ${EVERYGRAD_WGPU_HEADERS})
else()
  list(FILTER sources EXCLUDE REGEX "/webgpu/native/")
  list(APPEND sources ${host}/absent.cpp)
endif()

everygrad_library(everygrad ${sources})
everygrad_precompile(everygrad)
target_link_libraries(everygrad PRIVATE ${CMAKE_DL_LIBS} "$<$<PLATFORM_ID:Windows>:ws2_32;iphlpapi>")
if(EVERYGRAD_WGPU_HEADERS AND EVERYGRAD_LINK_WGPU)
  target_link_libraries(everygrad PRIVATE ${EVERYGRAD_WGPU_LIBRARY})
endif()

# Links a package, and records it as a dependency for everygradConfig.cmake.
function(everygrad_needs package target)
  target_link_libraries(everygrad PRIVATE ${target})
  set_property(TARGET everygrad APPEND PROPERTY EVERYGRAD_PACKAGES ${package})
endfunction()

find_package(Threads REQUIRED)
everygrad_needs(Threads Threads::Threads)
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
  # Highway's library only detects instruction sets. Without it there is the target's baseline, which on Arm is NEON.
  include(${PROJECT_SOURCE_DIR}/cmake/HostHeaders.cmake)
  add_library(everygrad-headers INTERFACE IMPORTED GLOBAL)
  target_include_directories(everygrad-headers INTERFACE ${EVERYGRAD_HOST_HEADERS})
  target_compile_definitions(everygrad-headers INTERFACE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
else()
  find_package(hwy REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  everygrad_needs("hwy ${hwy_VERSION}" $<LINK_ONLY:hwy::hwy>)
  add_library(everygrad-headers INTERFACE IMPORTED GLOBAL)
  target_link_libraries(everygrad-headers INTERFACE hwy::hwy nlohmann_json::nlohmann_json)
endif()
target_link_libraries(everygrad PRIVATE $<BUILD_INTERFACE:everygrad-headers>)

# Adds a library's include folders and a definition to one source file. The compiler's own folders are left out, because
# naming them again breaks its #include_next.
function(everygrad_codec file definition)
  set(folders ${ARGN})
  list(REMOVE_ITEM folders "" ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  set_property(SOURCE ${file} APPEND PROPERTY COMPILE_DEFINITIONS ${definition})
  set_property(SOURCE ${file} APPEND PROPERTY INCLUDE_DIRECTORIES ${folders})
endfunction()

# Looks for an optional library that CMake has no module for. If it is found, links it by its path, and compiles `file`
# with its headers and with EVERYGRAD_HAS_<name> defined.
function(everygrad_codec_library name file header library)
  find_path(EVERYGRAD_${name}_HEADERS ${header})
  find_library(EVERYGRAD_${name}_LIBRARY NAMES ${library} lib${library})
  if(EVERYGRAD_${name}_HEADERS AND EVERYGRAD_${name}_LIBRARY)
    target_link_libraries(everygrad PRIVATE ${EVERYGRAD_${name}_LIBRARY})
    everygrad_codec(${file} EVERYGRAD_HAS_${name} ${EVERYGRAD_${name}_HEADERS})
  endif()
endfunction()

# Without these, a compressed file, a picture or a sound gives an error that names the library.
find_package(ZLIB)
find_package(PNG)
find_package(JPEG)
if(ZLIB_FOUND)
  everygrad_needs(ZLIB $<LINK_ONLY:ZLIB::ZLIB>)
  everygrad_codec(io/native/inflate.cpp EVERYGRAD_HAS_ZLIB ${ZLIB_INCLUDE_DIRS})
endif()
if(PNG_FOUND AND JPEG_FOUND)
  everygrad_needs(PNG $<LINK_ONLY:PNG::PNG>)
  everygrad_needs(JPEG $<LINK_ONLY:JPEG::JPEG>)
  everygrad_codec(io/native/pictures.cpp EVERYGRAD_HAS_PICTURES ${PNG_INCLUDE_DIRS} ${JPEG_INCLUDE_DIRS})
endif()
everygrad_codec_library(WEBP io/native/pictures.cpp webp/decode.h webp)
everygrad_codec_library(SNDFILE io/native/sounds.cpp sndfile.h sndfile)

# Without iconv only UTF-8 is read. Without utf8proc, case-insensitive matching of names covers only ASCII.
find_package(Iconv)
if(Iconv_FOUND)
  everygrad_needs(Iconv $<LINK_ONLY:Iconv::Iconv>)
  everygrad_codec(io/native/text_codecs.cpp EVERYGRAD_HAS_ICONV ${Iconv_INCLUDE_DIRS})
endif()
everygrad_codec_library(UTF8PROC io/native/text_codecs.cpp utf8proc.h utf8proc)
if(EVERYGRAD_UTF8PROC_LIBRARY MATCHES "\\.a$" AND NOT EVERYGRAD_UTF8PROC_LIBRARY MATCHES "\\.dll\\.a$")
  everygrad_codec(io/native/text_codecs.cpp UTF8PROC_STATIC)
endif()
# Without PCRE2, a tokenizer that needs a regular expression, such as GPT-2's, gives an error that names the library.
everygrad_codec_library(PCRE2 io/native/regex.cpp pcre2.h pcre2-8)

# Without OpenSSL, differential privacy and secure aggregation give an error that names it.
find_package(OpenSSL COMPONENTS Crypto)
if(OPENSSL_FOUND)
  everygrad_needs(OpenSSL $<BUILD_INTERFACE:${OPENSSL_CRYPTO_LIBRARY}>$<INSTALL_INTERFACE:OpenSSL::Crypto>)
  everygrad_codec(io/native/hash.cpp EVERYGRAD_HAS_OPENSSL ${OPENSSL_INCLUDE_DIR})
  everygrad_codec(privacy/native/crypto.cpp EVERYGRAD_HAS_OPENSSL ${OPENSSL_INCLUDE_DIR})
endif()
# Without libcurl, a model comes only from the hub's cache, and a download gives an error that names it.
set(CURL_NO_CURL_CMAKE ON)
find_package(CURL 7.85)
if(CURL_FOUND AND OPENSSL_FOUND)
  # The build links the library's file by path, because CURL::libcurl would also link any other copy that pkg-config finds.
  everygrad_needs(CURL $<BUILD_INTERFACE:${CURL_LIBRARY_RELEASE}>$<INSTALL_INTERFACE:CURL::libcurl>)
  everygrad_codec(io/native/percent_encoding.cpp EVERYGRAD_HAS_CURL ${CURL_INCLUDE_DIRS})
  everygrad_codec(platform/native/http.cpp EVERYGRAD_HAS_CURL ${CURL_INCLUDE_DIRS})
endif()

if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # As below. MSVC itself combines no operations unless it is asked to.
  set_source_files_properties(backends/cpu/simd.cpp PROPERTIES COMPILE_OPTIONS /clang:-ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
elseif(NOT MSVC)
  # The interpreter's combined ops must round as their parts do, or fusion would change results.
  set_source_files_properties(backends/cpu/simd.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
  set_source_files_properties(backends/cpu/dot_kernels.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  # No inner loop or op recording is in these folders. -O0 would compile faster still, but the linker could then pick
  # its unoptimised copies of templates for the whole library.
  set(cold_sources ${sources})
  list(FILTER cold_sources INCLUDE REGEX "/src/(c_api/generated|distributions|io/hub|io/onnx|models|nn|platform|pretrained|profiler|tasks|train)/")
  set_property(SOURCE ${cold_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

if(EVERYGRAD_SANITIZE MATCHES address)
  # The fuzzer steers by the parsers' branches. In the kernels, counting them would only cost time.
  list(FILTER sources INCLUDE REGEX "/src/(io|tokenizers|distributed|pretrained|privacy|tasks|train)/")
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  set_property(SOURCE ${sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endif()

# The C ABI as a shared library, which exports nothing else.
add_library(everygrad-c SHARED $<TARGET_OBJECTS:everygrad>)
add_library(everygrad::c ALIAS everygrad-c)
set_target_properties(everygrad-c PROPERTIES OUTPUT_NAME everygrad_c LINKER_LANGUAGE CXX SOVERSION 1
                                             EXCLUDE_FROM_ALL $<NOT:$<BOOL:${EVERYGRAD_INSTALL}>>)
target_include_directories(everygrad-c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(everygrad-c PRIVATE everygrad)
if(APPLE)
  target_link_options(everygrad-c PRIVATE LINKER:-exported_symbol,_eg_*)
elseif(WIN32)
  file(STRINGS ${PROJECT_SOURCE_DIR}/include/everygrad/c_api.h exports REGEX "^[a-z].* eg_[a-z_]+\\(")
  string(REGEX MATCHALL "eg_[a-z_]+\\(" exports "${exports}")
  string(REGEX REPLACE "\\(;?" "\n" exports "${exports}")
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${exports}")
  target_sources(everygrad-c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  set_target_properties(everygrad-c PROPERTIES PREFIX "")
elseif(UNIX)
  target_link_options(everygrad-c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c_api/native/exports.map)
  # A linker with a sysroot, as conda's, does not follow the library's RPATH to what it needs.
  foreach(package PNG CURL)
    if(${package}_FOUND)
      get_filename_component(folder "${${package}_LIBRARY_RELEASE}" DIRECTORY)
      target_link_options(everygrad-c INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link,${folder}>)
    endif()
  endforeach()
endif()

add_subdirectory(distributed/native)
