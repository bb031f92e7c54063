# find_package(coinsim) defines one target for each layer: coinsim::core, coinsim::devices,
# coinsim::models, coinsim::workloads and coinsim::sim.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(nlohmann_json)
if(NOT TARGET coinsim::systemc)
  include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/coinsim-targets.cmake)
