// Shares groups among teams of threads, and cuts them into pieces when there are too few to fill the card.
#include "THCUNN/cuda/groups.hpp"

namespace rk::cuda {
namespace {

constexpr Index threadsToFillCard = Index{1} << 17;
// Further launches pay only above this many packs for each thread.
constexpr Index mostPacksUnsplit = 16;
constexpr Index fewestPacksInPiece = 2;
// Several waves of them, so that a last one that is not full costs little.
constexpr Index blocksOfPieces = 3072;

void layOut(GroupLaunch& launch, int lanes) {
  const GroupShape& shape = launch.job.shape;
  const bool columns = shape.length == 1;
  launch.groupsInPlane = Divisor(shape.groups);
  launch.groups = shape.planes * shape.groups;
  launch.lineLength = columns ? shape.runs : shape.length;
  launch.step = columns ? shape.groups : 1;
  launch.packsInLine = Divisor(ceilDiv(launch.lineLength, lanes));
  launch.packs = launch.packsInLine.value() * (columns ? 1 : shape.runs);
  launch.teams = Teams(launch.groups, launch.packs, !columns);
}

Index piecesFor(const GroupLaunch& launch) {
  const Index packsEach = launch.packs / launch.teams.size();
  const Index blocks = ceilDiv(launch.groups, launch.teams.perBlock());
  const bool needsLaunches = launch.stages.reductions > 0;
  if (needsLaunches && (packsEach <= mostPacksUnsplit || blocks * GroupLaunch::threads >= threadsToFillCard)) return 1;
  // Every team merges the tallies of all the pieces of its group, which must stay a small part of its work.
  Index pieces = smaller(packsEach / fewestPacksInPiece, blocksOfPieces / blocks);
  while (needsLaunches && pieces * pieces > launch.packs) pieces /= 2;
  return larger(pieces, 1);
}

}  // namespace

void runGroups(Device device, const GroupKernel& kernel, const GroupJob& job) {
  GroupLaunch launch{};
  launch.job = job;
  launch.program = kernel.program;
  launch.stages = kernel.stagesOf(kernel.program.bytes, job);
  layOut(launch, mapLanes(kernel.type));
  const Index pieces = piecesFor(launch);
  const int reductions = launch.stages.reductions;
  launch.pieces = Divisor(pieces);
  launch.lastStage = reductions;
  if (pieces == 1 || reductions == 0) return kernel.start(device, launch);

  const Scratch<Device> partials(device, reductions * launch.groups * pieces * Index{sizeof(GroupTally<double>)});
  launch.partials = partials.get();
  for (int stage = 0; stage <= reductions; ++stage) {
    launch.firstStage = launch.lastStage = stage;
    kernel.start(device, launch);
  }
}

}  // namespace rk::cuda
