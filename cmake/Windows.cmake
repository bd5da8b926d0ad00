# What every target of a Windows build needs, with MinGW, MSVC or clang-cl.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
# A thread has 8 MiB of stack, as on Linux. The parsers' limits on nesting count on that.
if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:__cplusplus $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
  add_link_options(/STACK:8388608)
else()
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(LINKER:--stack,8388608)
endif()

# libstdc++ 12.2, which Debian 12 has, gives a path's string as UTF-8 but takes it in the C locale's encoding. Its
# header is copied here with that conversion mended.
find_file(EVERYGRAD_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH
          NO_DEFAULT_PATH)
if(EVERYGRAD_PATH_HEADER)
  file(READ ${EVERYGRAD_PATH_HEADER} header)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" header
                 "${header}")
  file(CONFIGURE OUTPUT mended/bits/fs_path.h CONTENT "@header@" @ONLY)
  include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/mended)
endif()

# MSVC's linker takes a manifest as it is, and MinGW's as a resource.
set(EVERYGRAD_MANIFEST ${CMAKE_CURRENT_LIST_DIR}/utf8.manifest)
if(NOT MSVC)
  enable_language(RC)
  file(CONFIGURE OUTPUT utf8.rc CONTENT "1 24 \"${EVERYGRAD_MANIFEST}\"\n")
  set(EVERYGRAD_MANIFEST ${PROJECT_BINARY_DIR}/utf8.rc)
endif()
