coinsim_layer(models)
target_link_libraries(coinsim_models
  PUBLIC coinsim::devices coinsim::systemc
  PRIVATE PkgConfig::Highway)
coinsim_resource(technology.json ${CMAKE_CURRENT_SOURCE_DIR}/technology.json)
set_source_files_properties(crossbar/arithmetic/activation_kernel.cpp
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
