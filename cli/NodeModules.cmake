# Finds the npm packages that are compiled into the program.
set(PROJSIM_NODE_MODULES ${PROJECT_SOURCE_DIR}/node_modules CACHE PATH
    "The folder of packages that `npm ci --omit=dev` installs")

# Stops unless PROJSIM_NODE_MODULES has the version of the package `name` that package.json pins.
function(require_npm_package name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/package.json)
  file(READ ${PROJECT_SOURCE_DIR}/package.json manifest)
  string(JSON pinned GET "${manifest}" dependencies ${name})
  set(installed "no ${name}")
  if(EXISTS ${PROJSIM_NODE_MODULES}/${name}/package.json)
    file(READ ${PROJSIM_NODE_MODULES}/${name}/package.json manifest)
    string(JSON installed GET "${manifest}" version)
  endif()
  if(NOT installed STREQUAL pinned)
    message(FATAL_ERROR "The program needs the npm package ${name} ${pinned}, but ${PROJSIM_NODE_MODULES} has "
                        "${installed}. Run `npm ci --omit=dev` in ${PROJECT_SOURCE_DIR}, or set "
                        "PROJSIM_NODE_MODULES to a folder that has the package.")
  endif()
endfunction()
