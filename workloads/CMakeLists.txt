coinsim_layer(workloads)
target_link_libraries(coinsim_workloads PUBLIC coinsim::models PRIVATE PkgConfig::Highway)
