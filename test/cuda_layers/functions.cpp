// Every function that THCUNN's headers declare, by name. The build lists the names in cuda_layer_names.inc.
#include <algorithm>

#include "test/cuda_layers/card.hpp"

namespace rk::test {

const LayerFunction* cudaFunction(const std::string& name) {
#define RK_NAME(name) {#name, {THNN_Cuda##name, THNN_CudaDouble##name, THNN_CudaHalf##name}},
  static const LayerFunction functions[] = {
#include "cuda_layer_names.inc"
  };
  const auto* found = std::ranges::find(functions, name, &LayerFunction::name);
  return found == std::end(functions) ? nullptr : found;
}

}  // namespace rk::test
