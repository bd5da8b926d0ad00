# What `cmake --install` and `cpack` put where.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/everygrad)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

# On Linux, the libraries that are not the system's go with those that need them, so that the folder can be moved.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  set(private_folder ${CMAKE_INSTALL_LIBDIR}/everygrad)
  set(note_needs RUNTIME_DEPENDENCY_SET needs)
endif()

function(everygrad_install_library target name component)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${name}Targets ${ARGN} COMPONENT ${component})
    install(EXPORT ${name}Targets NAMESPACE everygrad:: DESTINATION ${package_folder} COMPONENT ${component})
  endif()
endfunction()
# The static libraries link only with the compiler and the packages that built them, and so are no part of the archive.
if(EMSCRIPTEN)
  everygrad_install_library(everygrad everygrad main)
else()
  everygrad_install_library(everygrad everygrad static)
endif()
everygrad_install_library(everygrad-c c main ${note_needs})
everygrad_install_library(everygrad-network network static)
everygrad_install_library(everygrad-mpi mpi mpi)
install(DIRECTORY include/everygrad TYPE INCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

get_target_property(dependencies everygrad EVERYGRAD_PACKAGES)
if(NOT dependencies)
  set(dependencies "")
endif()
list(TRANSFORM dependencies REPLACE ".+" "    find_dependency(\\0)")
list(JOIN dependencies "\n" dependencies)
configure_package_config_file(cmake/everygradConfig.cmake.in everygradConfig.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(everygradConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/everygradConfig.cmake ${PROJECT_BINARY_DIR}/everygradConfigVersion.cmake
        DESTINATION ${package_folder})

if(EMSCRIPTEN)
  get_target_property(hosts everygrad EVERYGRAD_HOSTS)
  install(FILES ${hosts} DESTINATION ${CMAKE_INSTALL_DATADIR}/everygrad/hosts)
  return()
endif()

set(runnable everygrad-c)
if(TARGET everygrad-cli)
  list(APPEND runnable everygrad-cli)
  install(TARGETS everygrad-cli ${note_needs})
  # `everygrad serve` gives browsers the npm package, if that has been built.
  install(DIRECTORY dist/ DESTINATION share/everygrad/web OPTIONAL)
endif()
if(TARGET everygrad-cli-mpi)
  # It belongs to the MPI that it was built with, and so is no part of the archive.
  set_target_properties(everygrad-cli-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS everygrad-cli-mpi COMPONENT mpi)
endif()

if(private_folder)
  # conda's compilers add their own folder to the RPATH, where CMake does not look for Highway, and would leave it.
  find_package(hwy REQUIRED)
  get_target_property(highway hwy::hwy LOCATION)
  cmake_path(GET highway PARENT_PATH highway)
  # That folder has CMake's own libcurl too, so the folder of ours comes first.
  if(CURL_LIBRARY_RELEASE)
    cmake_path(GET CURL_LIBRARY_RELEASE PARENT_PATH curl)
  endif()
  set(rpath "$ORIGIN/../${private_folder}")
  set_target_properties(${runnable} PROPERTIES BUILD_RPATH "${curl};${highway}" INSTALL_RPATH "${rpath}")
  # INSTALL_REMOVE_ENVIRONMENT_RPATH drops only what comes before CMake's own entries, and that folder comes after.
  foreach(target ${runnable})
    set(folder $<IF:$<STREQUAL:${target},everygrad-c>,${CMAKE_INSTALL_LIBDIR},${CMAKE_INSTALL_BINDIR}>)
    install(CODE "cmake_path(APPEND CMAKE_INSTALL_PREFIX [[${folder}]] $<TARGET_FILE_NAME:${target}> OUTPUT_VARIABLE file)
                  file(RPATH_SET FILE \"\$ENV{DESTDIR}\${file}\" NEW_RPATH [[${rpath}]])")
  endforeach()
  # Such a library finds its own through "$ORIGIN", as conda's do.
  install(RUNTIME_DEPENDENCY_SET needs DESTINATION ${private_folder}
          PRE_EXCLUDE_REGEXES ^libgcc_s ^libstdc POST_EXCLUDE_REGEXES ^/lib ^/usr/lib)
  if(EVERYGRAD_WGPU_LIBRARY AND NOT EVERYGRAD_LINK_WGPU)
    install(FILES ${EVERYGRAD_WGPU_LIBRARY} DESTINATION ${private_folder})
  endif()
elseif(APPLE)
  set_target_properties(${runnable} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  string(TOLOWER everygrad-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};everygrad;main;/")
  include(CPack)
endif()
