# What `cmake --install` and CPack give: whichever parts are built.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/projsim)

# A component of the CMake package: its targets, and the public headers in `folder`.
function(install_component name folder)
  install(TARGETS ${ARGN} EXPORT projsim-${name})
  install(EXPORT projsim-${name} NAMESPACE projsim:: DESTINATION ${package_dir})
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
endfunction()

# The pkg-config file of a C library. Its paths start from its own folder, so the prefix can move.
function(install_pkg_config name library description)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(JOIN ARGN " " private_libraries)
  configure_file(cmake/projsim.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(FILES LICENSE THIRD_PARTY_NOTICES.md TYPE DOC COMPONENT manual)
install_component(sim sim projsim_sim)
if(PROJSIM_BUILD_LIBRARIES OR PROJSIM_BUILD_RUNTIME)
  install_component(core bindings/cpp projsim_core)
endif()
if(TARGET projsim_runtime)
  install_component(runtime bindings/c projsim_runtime projsim_runtime_static)
  # A C compiler does not link the C++ library by itself.
  set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_libraries INCLUDE REGEX "^((std)?c[+][+]|m)$")
  list(TRANSFORM cxx_libraries PREPEND -l)
  install_pkg_config(projsim-runtime projsim_runtime "loads baked scenarios"
                     -lprojsim_core -lprojsim_sim ${cxx_libraries} -pthread)
  if(UNIX) # A static link looks for the archive under the shared library's name.
    file(CREATE_LINK libprojsim_runtime_static.a ${PROJECT_BINARY_DIR}/CMakeFiles/libprojsim_runtime.a SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/libprojsim_runtime.a TYPE LIB)
  endif()
elseif(PROJSIM_BUILD_RUNTIME) # Emscripten has no shared library.
  install_component(runtime bindings/c projsim_runtime_static)
endif()
if(PROJSIM_BUILD_LIBRARIES)
  install_component(live bindings/cpp projsim_live projsim_io projsim_schema)
  install_component(c bindings/c projsim_c)
  install_pkg_config(projsim projsim "loads scenario files")
endif()
if(PROJSIM_BUILD_PROGRAM OR PROJSIM_BUILD_LIBRARIES)
  install(DIRECTORY proto/projsim TYPE INCLUDE) # Where protoc looks, beside its own.
endif()
if(PROJSIM_BUILD_PROGRAM)
  install_component(program cli projsim)
  # `cmake --install BUILD --component manual` installs only these and the licences.
  install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT manual)
  install(DIRECTORY docs examples scenarios golden TYPE DOC COMPONENT manual USE_SOURCE_PERMISSIONS
          PATTERN __pycache__ EXCLUDE PATTERN node_modules EXCLUDE)
  install(CODE "include(\"${PROJECT_SOURCE_DIR}/cmake/SourceLinks.cmake\")
    replace_source_links(\"${PROJECT_SOURCE_DIR}\" \"${CMAKE_INSTALL_DOCDIR}\")" COMPONENT manual)
endif()
if(TARGET projsim_usage)
  set(usage ${PROJECT_BINARY_DIR}/usage)
  install(FILES ${usage}/projsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${usage}/projsim DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # Under /usr, Debian's zsh looks in a folder of its own.
  install(CODE "set(folder site-functions)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
      set(folder vendor-completions)
    endif()
    file(INSTALL \"${usage}/_projsim\"
         DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
endif()

# A program that builds with one release builds with any later one.
write_basic_package_version_file(projsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/projsimConfig.cmake ${PROJECT_BINARY_DIR}/projsimConfigVersion.cmake
              cmake/ProjsimProtobuf.cmake cmake/ProjsimTests.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME projsim-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The projsim project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Runs a scenario in fixed point, and checks its event log against a golden one.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "git, libprotobuf-dev, libfmt-dev, libdraco-dev, libmeshoptimizer-dev, libpng-dev, zlib1g-dev")
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/;/build/;/node_modules/")
include(CPack)
