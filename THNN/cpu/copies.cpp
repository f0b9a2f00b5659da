#include "THNN/cpu/copies.hpp"

#include <cstring>

#include "TH/cpu/parallel.hpp"

namespace rk::cpu {

void runCopies(Device device, Operands results, Operands sources) {
  // A copy of this size is worth threads of its own, and the smaller ones are shared out whole.
  constexpr Index large = 4 * parallelGrain;
  Index elements = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    const Index count = sources[i].count();
    if (count >= large) copy(View(device, results[i]), sources[i]);
    elements += count < large ? count : 0;
  }
  if (elements == 0) return;
  parallelFor(Index(results.size()), ceilDiv(elements, Index(results.size())), [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Operand &result = results[i], &source = sources[i];
      const Index count = source.count();
      if (count >= large) continue;
      if (result.type == source.type && result.count() == count && result.isContiguous() && source.isContiguous()) {
        std::memcpy(result.data, source.data, count * sizeOf(source.type));
      } else {
        copy(View(device, result), source);
      }
    }
  });
}

}  // namespace rk::cpu
