# A cross build uses only the headers of Highway and nlohmann/json, and takes them from the build machine. Each is
# symlinked into this folder, so that the compiler does not see that machine's other headers.
set(EVERYGRAD_HOST_HEADERS ${PROJECT_BINARY_DIR}/include)

function(everygrad_use_host_header header)
  get_filename_component(folder ${header} DIRECTORY)
  string(TOUPPER EVERYGRAD_${folder}_HEADERS variable)
  find_path(${variable} ${header} HINTS $ENV{CONDA_PREFIX}/include
            PATHS /opt/homebrew/include /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    message(FATAL_ERROR "${header} was not found. Install Highway and nlohmann/json, or set ${variable} to the folder "
                        "that holds ${folder}/.")
  endif()
  file(MAKE_DIRECTORY ${EVERYGRAD_HOST_HEADERS})
  file(CREATE_LINK ${${variable}}/${folder} ${EVERYGRAD_HOST_HEADERS}/${folder} SYMBOLIC)
endfunction()

everygrad_use_host_header(hwy/highway.h)
everygrad_use_host_header(nlohmann/json.hpp)
