# What `cmake --install` and CPack add to the layers: the program, the examples and the files
# behind find_package(coinsim).

if(TARGET coinsim)
  install(TARGETS coinsim RUNTIME DESTINATION bin)
endif()
coinsim_resource(examples ${PROJECT_SOURCE_DIR}/examples)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(coinsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT coinsim NAMESPACE coinsim:: FILE coinsim-targets.cmake DESTINATION lib/cmake/coinsim)
install(
  FILES cmake/coinsim-config.cmake cmake/systemc.cmake
        ${PROJECT_BINARY_DIR}/coinsim-config-version.cmake
  DESTINATION lib/cmake/coinsim)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The coinsim project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Simulates crossbars and MCMC accelerators that draw on magnetic tunnel\njunctions, and reports accuracy against energy and cycles.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The examples' data, and what a plug-in or a SystemC design needs to compile.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "dataset-fashion-mnist, libfmt-dev, libsystemc-dev, nlohmann-json3-dev, pkg-config")
include(CPack)
