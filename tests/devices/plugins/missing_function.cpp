extern "C" int never_defined();

extern "C" int coinsim_plugin_abi() {
    return never_defined();
}
