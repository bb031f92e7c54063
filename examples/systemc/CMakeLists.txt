# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_COINSIM_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(random_walk LANGUAGES CXX)

find_package(coinsim REQUIRED)

add_executable(random_walk random_walk.cpp)
target_link_libraries(random_walk PRIVATE coinsim::models)
