#include "TH/cpu/scan.hpp"

#include "TH/cpu/lines.hpp"
#include "TH/cpu/parallel.hpp"
#include "TH/cpu/scan_kernel.hpp"

namespace rk::cpu {
namespace {

template <class W, class Kernel>
void writeProgression(const Operand& result, const ops::Progression<W>& progression, Kernel writeTerms) {
  parallelFor(result.count(), 1, [&](Index begin, Index end) {
    constexpr Index batch = stagingBytes / sizeof(W);
    alignas(maxVectorBytes) W terms[batch];
    for (Index first = begin; first < end; first += batch) {
      const Index count = smaller(batch, end - first);
      writeTerms(terms, progression, first, int(count));
      movement().convert(result.type, result.data + first * sizeOf(result.type), typeOf<W>, terms, count);
    }
  });
}

}  // namespace

void runScan(Device, ops::Running kind, const Operand& result, const Operand& source, int dimension) {
  const Lines lines({source, result}, dimension);
  const Index length = source.size[dimension];
  // Lines that are interleaved in memory stay with one thread, a cache line's worth at a time.
  const Index group = result.stride[dimension] == 1 ? 1 : maxVectorBytes / sizeOf(result.type);
  parallelFor(ceilDiv(lines.count(), group), 2 * group * length, [&](Index begin, Index end) {
    lines.forBundles(begin * group, smaller(end * group, lines.count()), [&](const Block* blocks, Index width) {
      dispatch<ScanKernels>().scanColumns(kind, source.type, blocks[1], blocks[0], length, width);
    });
  });
}

void runProgression(Device, const Operand& result, const ops::Progression<long>& progression) {
  writeProgression(result, progression, dispatch<ScanKernels>().wholeTerms);
}

void runProgression(Device, const Operand& result, const ops::Progression<double>& progression) {
  writeProgression(result, progression, dispatch<ScanKernels>().realTerms);
}

}  // namespace rk::cpu
