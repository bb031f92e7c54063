// The entry point of every test program. Property tests get a fixed seed.
#include <cstdlib>

#include <gmock/gmock.h>

int main(int argc, char** argv) {
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
