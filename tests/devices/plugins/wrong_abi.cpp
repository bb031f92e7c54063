extern "C" int coinsim_plugin_abi() {
    return 9999;
}
