# libeverygrad_jni.so, for Android or for a desktop JVM.
cmake_minimum_required(VERSION 3.22)
project(everygrad_jni LANGUAGES C CXX)

# Always optimise, so that an app's debug build trains as fast as its release build.
set(CMAKE_BUILD_TYPE Release)
set(EVERYGRAD_WITH_NETWORK OFF CACHE BOOL "")
set(EVERYGRAD_WITH_MPI OFF CACHE BOOL "")
if(EVERYGRAD_LIBRARIES)
  list(APPEND CMAKE_FIND_ROOT_PATH ${EVERYGRAD_LIBRARIES}/${ANDROID_ABI})
endif()
add_subdirectory(../../../../../.. everygrad)

add_library(everygrad_jni SHARED jni.cpp)
target_link_libraries(everygrad_jni PRIVATE everygrad::everygrad)
if(NOT ANDROID)
  find_package(JNI REQUIRED COMPONENTS JVM)
  target_include_directories(everygrad_jni SYSTEM PRIVATE ${JNI_INCLUDE_DIRS})
endif()
if(UNIX AND NOT APPLE)
  # Android 15 may use 16 KiB pages, and then loads only libraries with that alignment.
  target_link_options(everygrad_jni PRIVATE LINKER:-z,max-page-size=16384 LINKER:-z,common-page-size=16384
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
