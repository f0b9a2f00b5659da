#pragma once

#include "TH/cpu/device.hpp"

namespace rk {

// A storage of fixed size over `size` elements of a file, or over all of it if that is not positive.
RawStorage* mappedStorage(ElementType type, const char* filename, Index size, int flags);

}  // namespace rk
