// The parts of checks.cpp that other tests build on.
#pragma once

#include "test/layers/run.hpp"

namespace rk::test {

// LAYER=text in the environment keeps the cases whose names hold it.
void forEachCase(const std::function<void(const Case&, const Data&)>& check);

// In every type, the outputs and gradients are the CPU's, and a second run gives the very same.
void checkAgainstCpu(const Case& layer, const Data& data, const TestDevice& device);

}  // namespace rk::test
