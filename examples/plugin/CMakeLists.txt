# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_COINSIM_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(trap LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(coinsim REQUIRED)

add_library(trap MODULE trap.cpp)
target_link_libraries(trap PRIVATE coinsim::devices)
