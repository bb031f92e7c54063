# The build tree is laid out like an installation, so both find headers and resources alike.

# Libraries and programs find each other wherever the installation is moved.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/coinsim ${PROJECT_BINARY_DIR}/share/coinsim)

# Makes a file or folder available to resource_path(name).
function(coinsim_resource name source)
  file(CREATE_LINK ${source} ${PROJECT_BINARY_DIR}/share/coinsim/${name} SYMBOLIC)
  file(REAL_PATH ${source} source)
  if(IS_DIRECTORY ${source})
    install(DIRECTORY ${source}/ DESTINATION share/coinsim/${name} USE_SOURCE_PERMISSIONS
      REGEX "/(build|results|__pycache__)$" EXCLUDE)
  else()
    install(FILES ${source} DESTINATION share/coinsim RENAME ${name})
  endif()
endfunction()

# Builds every source below the current folder into the library coinsim::<name>.
function(coinsim_layer name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/coinsim/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(coinsim_${name} SHARED ${sources})
  add_library(coinsim::${name} ALIAS coinsim_${name})
  set_target_properties(coinsim_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(coinsim_${name} PUBLIC cxx_std_20)
  target_include_directories(coinsim_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  install(TARGETS coinsim_${name} EXPORT coinsim LIBRARY DESTINATION lib INCLUDES DESTINATION include)
  install(DIRECTORY ./ DESTINATION include/coinsim/${name} FILES_MATCHING PATTERN *.hpp
    PATTERN web EXCLUDE)

  # Highway includes a kernel file once for each instruction set, so it must stand alone.
  list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
