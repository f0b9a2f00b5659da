// Shares groups among threads, and rearranges those that the kernels would read slowly where they lie.
#include "THNN/cpu/groups.hpp"

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

// Shorter rows spend their time merging lanes. Given enough of them, each gets a lane of its own instead.
constexpr Index shortestRowRunAlone = 17;
constexpr Index fewestRowsTransposed = 32;
// Elements this far apart compete for the same few cache lines.
constexpr Index collidingBytes = 1024;
constexpr Index mostCollidingRuns = 8;
constexpr Index tileBytes = Index{96} << 10;
constexpr Index mostVectorsAcrossTile = 16;

bool needsTiles(const GroupShape& shape, Index elementBytes) {
  if (shape.length == 1) return shape.runs > mostCollidingRuns && shape.groups * elementBytes % collidingBytes == 0;
  return shape.runs == 1 && shape.length < shortestRowRunAlone && shape.groups >= fewestRowsTransposed;
}

// Runs the program on copies in which a group is a column. Either runs or length is 1.
void runInTiles(const GroupKernel& kernel, const GroupJob& job, Index begin, Index end) {
  const GroupShape& shape = job.shape;
  const Index bytes = sizeOf(kernel.type);
  const Index lanes = maxVectorBytes / bytes;
  const Index depth = shape.runs * shape.length;
  const Index across = std::clamp<Index>(tileBytes / (depth * maxVectorBytes), 2, mostVectorsAcrossTile) & ~Index{1};
  const Index pitch = (across + 1) * lanes;  // an odd number of cache lines
  const Scratch<Cpu> memory({}, (1 + GroupJob::mostInputs) * depth * pitch * bytes);
  const auto tile = [&](int k) { return Block{memory.get() + k * depth * pitch * bytes, pitch, 1}; };

  for (Index width = 0; begin < end; begin += width) {
    const Index group = begin % shape.groups;
    width = std::min({across * lanes, shape.groups - group, end - begin});
    const auto original = [&](const void* data) {
      const Index first = (begin - group) * depth + group * shape.length;
      return Block{static_cast<std::byte*>(const_cast<void*>(data)) + first * bytes,
                   shape.length == 1 ? shape.groups : 1, shape.length};
    };
    GroupJob part{.shape = {1, depth, pitch, 1}, .result = job.result ? tile(0).data : nullptr};
    for (int k = 0; k < GroupJob::mostInputs && job.input[k]; ++k) {
      movement().copyBlock(bytes, tile(k + 1), original(job.input[k]), depth, width);
      part.input[k] = tile(k + 1).data;
    }
    for (int k = 0; k < GroupJob::mostValues; ++k) {
      if (job.value[k]) part.value[k] = static_cast<std::byte*>(job.value[k]) + begin * bytes;
    }
    kernel.function(kernel.op, part, 0, width);
    if (job.result) movement().copyBlock(bytes, original(job.result), tile(0), depth, width);
  }
}

}  // namespace

void runGroups(Device, const GroupKernel& kernel, const GroupJob& job) {
  const GroupShape& shape = job.shape;
  const Index count = shape.planes * shape.groups;
  const bool tiled = needsTiles(shape, sizeOf(kernel.type));
  // Groups that lie side by side share a vector, so threads take whole vectors of them.
  const Index bundle = tiled || shape.length == 1 ? maxVectorBytes / sizeOf(kernel.type) : 1;
  parallelFor(ceilDiv(count, bundle), bundle * shape.runs * shape.length * kernel.cost, [&](Index first, Index last) {
    const Index end = smaller(last * bundle, count);
    tiled ? runInTiles(kernel, job, first * bundle, end) : kernel.function(kernel.op, job, first * bundle, end);
  });
}

}  // namespace rk::cpu
