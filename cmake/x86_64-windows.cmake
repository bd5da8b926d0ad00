# Cross-builds for 64-bit Windows with Clang, and the libraries of Debian's g++-mingw-w64-x86-64-posix. GCC itself
# misaligns AVX vectors on Windows's stack. Give the folders of the other libraries as CMAKE_FIND_ROOT_PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)

# Debian has a second libstdc++, without threads, so this one is named. Its thread-local variables are emulated.
execute_process(COMMAND x86_64-w64-mingw32-g++-posix -print-file-name= OUTPUT_VARIABLE gcc
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_C_FLAGS_INIT "--sysroot=/usr -femulated-tls")
# Its stable_sort calls a function that it has deprecated itself.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -nostdinc++ -Wno-deprecated-declarations")
foreach(folder . x86_64-w64-mingw32 backward)
  string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem ${gcc}include/c++/${folder}")
endforeach()
# The compiler's own libraries are linked in, so that no DLL of MinGW goes with a program.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -L${gcc} -static -pthread")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(EVERYGRAD_WITH_MPI OFF CACHE BOOL "")
