coinsim_layer(models)
target_link_libraries(coinsim_models
  PUBLIC coinsim::devices coinsim::systemc
  PRIVATE PkgConfig::Highway)
coinsim_resource(technology.json ${CMAKE_CURRENT_SOURCE_DIR}/technology.json)
