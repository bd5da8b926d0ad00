# A project that uses everygrad: from the git repository at URL, or else from an installed package.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C CXX)

if(URL)
  # The sample in docs/install.md.
  add_executable(app train_anywhere.cpp)
  include(sample.cmake)
elseif(EMSCRIPTEN)
  find_package(everygrad 0.2 REQUIRED)
else()
  find_package(everygrad 0.2 REQUIRED COMPONENTS everygrad c network)
  add_executable(pi monte_carlo_pi.cpp)
  target_link_libraries(pi PRIVATE everygrad::network)
endif()

add_executable(train train_anywhere.cpp)
target_link_libraries(train PRIVATE everygrad::everygrad)
if(NOT EMSCRIPTEN)
  add_executable(calls calls.c)
  target_link_libraries(calls PRIVATE everygrad::c)
  add_library(plugin SHARED train_anywhere.cpp)
  target_link_libraries(plugin PRIVATE everygrad::everygrad)
endif()
