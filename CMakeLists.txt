cmake_minimum_required(VERSION 3.25)
project(coinsim VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "A simulator of stochastic hardware")

option(COINSIM_TESTS "Build the tests" ON)
option(COINSIM_PYTHON "Build the Python module; pip turns this on" OFF)
option(COINSIM_WERROR "Treat compiler warnings as errors" OFF)
option(COINSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)
include(cmake/systemc.cmake)
include(cmake/layer.cmake)

add_subdirectory(core)
add_subdirectory(devices)
add_subdirectory(models)
add_subdirectory(workloads)
add_subdirectory(sim)
add_subdirectory(bench)
if(COINSIM_PYTHON)
  add_subdirectory(python)
endif()

include(cmake/install.cmake)

if(COINSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
