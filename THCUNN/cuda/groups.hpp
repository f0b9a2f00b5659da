// The groups engine on CUDA. Its kernels are in group_kernel.cuh. Work is divided by shape alone, so results are the
// same on every run.
#pragma once

#include "THC/cuda/map.hpp"
#include "THCUNN/cuda/group_launch.hpp"
#include "generic/engines/groups.hpp"
#include "generic/ops/reducers.hpp"

namespace rk::cuda {

// A group without elements, on which the host finds a program's stages.
template <class T>
struct GroupRehearsal {
  using Value = T;

  const GroupJob& job;
  GroupStages& stages;

  T count() const { return 1; }
  bool hasResult() const { return job.result != nullptr; }
  bool has(int operand) const { return job.value[operand] != nullptr; }
  T value(int, T = 0) const { return 1; }
  void set(int, T) const {}

  T sum(auto) const { return note(GroupStages::Sums)[0]; }
  ops::State<T, 2> sums(auto, auto) const { return note(GroupStages::Sums); }
  T greatest(auto) const { return note(GroupStages::Greatest)[0]; }
  ops::State<T, 2> moments(auto) const { return note(GroupStages::Moments); }
  void map(auto) const {}
  void mapShares(auto f) const { sum(f); }

 private:
  ops::State<T, 2> note(GroupStages::Kind kind) const {
    require(stages.reductions < GroupStages::mostReductions, "a program of groups has too many reductions");
    stages.kind[stages.reductions++] = kind;
    return {1, 1};
  }
};

struct GroupKernel {
  void (*start)(Device, const GroupLaunch&);
  GroupStages (*stagesOf)(const void* program, const GroupJob&);
  FunctorBytes program;
  ElementType type;
};

template <template <class> class Program, class T>
GroupKernel groupKernel(Device, const Program<T>& program, ElementType stored) {
  const auto stagesOf = [](const void* bytes, const GroupJob& job) {
    GroupStages stages{};
    (*static_cast<const Program<T>*>(bytes))(GroupRehearsal<T>{job, stages});
    return stages;
  };
  if constexpr (std::is_same_v<T, float>) {
    if (stored == ElementType::Half) return {startGroups<Program<T>, Half>, stagesOf, FunctorBytes(program), stored};
  }
  return {startGroups<Program<T>, T>, stagesOf, FunctorBytes(program), typeOf<T>};
}

void runGroups(Device, const GroupKernel& kernel, const GroupJob& job);

}  // namespace rk::cuda
