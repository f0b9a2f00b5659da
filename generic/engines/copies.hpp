// Many copies in one pass.
//
// A device supplies runCopies(device, results, sources).
#pragma once

#include "generic/core/operand.hpp"

namespace rk {

// Copies each source to its result, as copy() does. No result may overlap a source.
template <class D>
void copyEach(D device, Operands results, Operands sources) {
  runCopies(device, results, sources);
}

}  // namespace rk
