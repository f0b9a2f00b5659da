// What the groups driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"
#include "THC/cuda/teams.hpp"
#include "generic/engines/group_job.hpp"

namespace rk::cuda {

// A program runs once for each of its reductions, and once more to write. Each such stage takes the results of the
// reductions before it as known.
struct GroupStages {
  enum Kind : char { Sums, Greatest, Moments };
  static constexpr int mostReductions = 2;

  Kind kind[mostReductions];
  int reductions;
};

// What a reduction has found in part of a group: two sums, a maximum, or a mean and the squares about it.
template <class T>
struct GroupTally {
  T first;
  T second;
  T count;  // for moments
};

// A team of threads in one block works on a group, or on a piece of one. Whole groups go through every stage in one
// launch, while they are in the cache. Pieces take a launch for each stage, and leave their tallies in `partials`.
struct GroupLaunch {
  static constexpr int threads = Teams::threads;

  GroupJob job;
  GroupStages stages;
  FunctorBytes program;

  Divisor groupsInPlane;
  Index groups;  // in all
  // A group is read as lines of `lineLength` elements that are `step` apart, a pack at a time.
  Index lineLength;
  Index step;
  Divisor packsInLine;
  Index packs;

  Teams teams;
  Divisor pieces;
  void* partials;  // by stage, group and piece
  int firstStage;
  int lastStage;

  RK_INLINE Index blocks() const { return ceilDiv(groups, teams.perBlock()) * pieces.value(); }
};

// Defined by the list that names the program. S is the stored type.
template <class Program, class S>
__attribute__((used)) void startGroups(Device, const GroupLaunch& launch);

}  // namespace rk::cuda
