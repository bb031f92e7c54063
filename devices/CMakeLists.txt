coinsim_layer(devices)
target_link_libraries(coinsim_devices PUBLIC coinsim::core PRIVATE PkgConfig::Highway)
