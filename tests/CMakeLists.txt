# One test program for each folder that holds *_test.cpp files: tests/workloads/mcmc builds
# test_workloads_mcmc, which links the layer that the folder mirrors.

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/main.cpp support/files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE COINSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC coinsim::core GTest::gmock PkgConfig::Highway rapidcheck)

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)

foreach(folder ${folders})
  string(REPLACE "/" "_" program test_${folder})
  string(REGEX MATCH "^[^/]+" layer ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  target_compile_options(${program} PRIVATE -Og)
  # A layer's models register themselves, so it is needed even when no symbol of it is named.
  target_link_options(${program} PRIVATE LINKER:--no-as-needed)
  target_link_libraries(${program} PRIVATE test_support coinsim::${layer})
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST)
endforeach()

add_subdirectory(devices/plugins)
add_subdirectory(fuzz)

add_library(toy_plugin MODULE sim/toy_workload.cpp)
target_link_libraries(toy_plugin PRIVATE coinsim::workloads)

# scripts/test-package builds this against an installation. The target lets clang-tidy see it.
add_library(systemc_example OBJECT EXCLUDE_FROM_ALL ../examples/systemc/random_walk.cpp)
target_link_libraries(systemc_example PRIVATE coinsim::models)
