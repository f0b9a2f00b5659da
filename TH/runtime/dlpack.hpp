// Host tensors to and from DLPack's structs.
#pragma once

#include "TH/cpu/device.hpp"
#include "generic/core/tensor.hpp"

struct DLManagedTensor;

namespace rk::dlpack {

DLManagedTensor* lend(AnyTensor<Cpu> tensor);
RawTensor* borrow(DLManagedTensor& source, ElementType type);

}  // namespace rk::dlpack
