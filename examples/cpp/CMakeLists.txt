# cmake -S . -B build -DCMAKE_PREFIX_PATH="$PREFIX" && cmake --build build && build/solve
cmake_minimum_required(VERSION 4.4)
project(Solve LANGUAGES CXX)

find_package(Rekindle 0.1 REQUIRED COMPONENTS TH)

add_executable(solve solve.cpp)
target_compile_features(solve PRIVATE cxx_std_23)
target_link_libraries(solve PRIVATE Rekindle::TH)
