// The kernel behind every program of the groups engine. A kernel file includes this and lists its programs:
//   template struct GroupKernels<ops::SoftMax>;
#pragma once

#include <utility>

#include "THC/cuda/block.cuh"
#include "THC/cuda/map_job.hpp"
#include "THC/cuda/packs.cuh"
#include "THCUNN/cuda/group_launch.hpp"
#include "generic/ops/reducers.hpp"

namespace rk::cuda {

template <class T>
__device__ inline GroupTally<T> emptyTally(GroupStages::Kind kind) {
  return {kind == GroupStages::Greatest ? ops::lowest<T> : T(0), 0, 0};
}

template <class T>
__device__ inline GroupTally<T> mergeTallies(GroupStages::Kind kind, const GroupTally<T>& a, const GroupTally<T>& b) {
  if (kind == GroupStages::Sums) return {a.first + b.first, a.second + b.second, 0};
  if (kind == GroupStages::Greatest) return b.first > a.first ? b : a;
  if (b.count == 0) return a;
  const T share = b.count / (a.count + b.count);  // Chan, Golub and LeVeque, 1979
  const T gap = b.first - a.first;
  return {a.first + gap * share, a.second + b.second + a.count * share * gap * gap, a.count + b.count};
}

// One thread's share of a group, at one stage of a program.
template <class S, class Inputs>
class GroupShare;

template <class S, int... k>
class GroupShare<S, std::integer_sequence<int, k...>> {
  using T = Compute<S>;
  using Pair = ops::State<T, 2>;
  static constexpr int lanes = mapLanes(typeOf<S>);
  // Packs that are asked for before any is used, to keep the memory busy.
  static constexpr int ahead = sizeof...(k) == 1 ? 2 : 1;

 public:
  using Value = T;

  // `known` is the team's tally of the first stage, and those of later ones follow a block's threads apart.
  __device__ GroupShare(const GroupLaunch& launch, Index group, Index firstPack, int stage, const GroupTally<T>* known)
      : launch_(launch), group_(group), firstPack_(firstPack), stage_(stage), known_(known) {
    const GroupShape& shape = launch.job.shape;
    const Index place = launch.groupsInPlane.peel(group);
    origin_ = (group * shape.runs * shape.groups + place) * shape.length;
  }

  __device__ const GroupTally<T>& tally() const { return tally_; }

  __device__ T count() const { return T(launch_.job.shape.runs * launch_.job.shape.length); }
  __device__ bool hasResult() const { return launch_.job.result != nullptr; }
  __device__ bool has(int operand) const { return launch_.job.value[operand] != nullptr; }
  __device__ T value(int operand, T otherwise = 0) const {
    return has(operand) ? convert<T>(static_cast<const S*>(launch_.job.value[operand])[group_]) : otherwise;
  }
  __device__ void set(int operand, T value) const {
    if (!writes() || firstPack_ > 0 || !has(operand)) return;
    static_cast<S*>(launch_.job.value[operand])[group_] = convert<S>(value);
  }

  template <class F>
  __device__ T sum(const F& f) const {
    return sums(f, [](auto...) { return T(0); })[0];
  }

  template <class F, class H>
  __device__ Pair sums(const F& f, const H& h) const {
    if (reduces()) {
      forPacks([&](const Loaded& pack) {
        tally_.first += total(pack, f);
        tally_.second += total(pack, h);
      });
    }
    return next();
  }

  template <class F>
  __device__ T greatest(const F& f) const {
    if (reduces()) {
      tally_.first = ops::lowest<T>;
      forPacks([&](const Loaded& pack) {
#pragma unroll
        for (int l = 0; l < lanes; ++l) {
          if (l < pack.width) tally_.first = std::fmax(tally_.first, apply(f, pack, l));
        }
      });
    }
    return next()[0];
  }

  // A thread's sums are taken about its first value, so little cancels.
  template <class F>
  __device__ Pair moments(const F& f) const {
    if (reduces()) {
      T shift = 0;
      T sum = 0;
      T squares = 0;
      forPacks([&](const Loaded& pack) {
        if (tally_.count == 0) shift = apply(f, pack, 0);
        tally_.count += T(pack.width);
        sum += total(pack, [&](auto... x) { return f(x...) - shift; });
        squares += total(pack, [&](auto... x) { return (f(x...) - shift) * (f(x...) - shift); });
      });
      const T excess = tally_.count > 0 ? sum / tally_.count : 0;
      tally_.first = shift + excess;
      tally_.second = ops::maximum(squares - excess * sum, T(0));
    }
    return next();
  }

  template <class F>
  __device__ void map(const F& f) const {
    if (!writes()) return;
    forPacks([&](const Loaded& pack) {
      Pack<S, lanes> result;
#pragma unroll
      for (int l = 0; l < lanes; ++l) result.lane[l] = convert<S>(apply(f, pack, l));
      storePack(static_cast<S*>(launch_.job.result) + pack.offset, launch_.step, pack.width, result);
    });
  }

  template <class F>
  __device__ void mapShares(const F& f) const {
    const T factor = T(1) / sum(f);
    map([&](auto... x) { return f(x...) * factor; });
  }

 private:
  struct Loaded {
    Pack<S, lanes> input[sizeof...(k)];
    Index offset;
    int width;
  };

  __device__ bool reduces() const { return reduction_ == stage_; }
  __device__ bool writes() const { return stage_ == launch_.stages.reductions; }

  // The result of a reduction, or until that is known a number that is harmless to compute with.
  __device__ Pair next() const {
    const int reduction = reduction_++;
    if (reduction >= stage_) return {1, 1};
    const GroupTally<T>& known = known_[reduction * GroupLaunch::threads];
    return {known.first, known.second};
  }

  __device__ Loaded load(Index pack) const {
    const Index place = launch_.packsInLine.peel(pack) * lanes;
    const Index offset = origin_ + pack * launch_.job.shape.groups * launch_.lineLength + place * launch_.step;
    const int width = int(smaller(lanes, launch_.lineLength - place));
    return {{loadPack<S, lanes>(static_cast<const S*>(launch_.job.input[k]) + offset, launch_.step, width)...},
            offset,
            width};
  }

  template <class Visit>
  __device__ void forPacks(const Visit& visit) const {
    const Index apart = launch_.pieces.value() * launch_.teams.size();
#pragma unroll 1
    for (Index first = firstPack_; first < launch_.packs; first += ahead * apart) {
      Loaded packs[ahead] = {};
#pragma unroll
      for (int p = 0; p < ahead; ++p) {
        if (first + p * apart < launch_.packs) packs[p] = load(first + p * apart);
      }
#pragma unroll
      for (int p = 0; p < ahead; ++p) {
        if (packs[p].width > 0) visit(packs[p]);
      }
    }
  }

  template <class F>
  __device__ static T apply(const F& f, const Loaded& pack, int lane) {
    return f(convert<T>(pack.input[k].lane[lane])...);
  }

  template <class F>
  __device__ static T total(const Loaded& pack, const F& f) {
    T sum = apply(f, pack, 0);
#pragma unroll
    for (int l = 1; l < lanes; ++l) {
      const T term = apply(f, pack, l);
      sum += l < pack.width ? term : T(0);
    }
    return sum;
  }

  const GroupLaunch& launch_;
  Index group_;
  Index firstPack_;
  Index origin_;
  int stage_;
  const GroupTally<T>* known_;
  mutable int reduction_ = 0;
  mutable GroupTally<T> tally_{};
};

template <class Program, class S>
struct GroupLoop {
  using Tally = GroupTally<Compute<S>>;
  using Share = GroupShare<S, std::make_integer_sequence<int, Program::inputs>>;
  static constexpr int threads = GroupLaunch::threads;
  using Threads = grid::Threads<threads>;

  GroupLaunch launch;

  __device__ void operator()(Index block, Block<threads>) const {
    __shared__ Tally tallies[GroupStages::mostReductions * threads];
    // Each launch starts with what the one before it left in the cache.
    if (launch.firstStage % 2 == 1) block = launch.blocks() - 1 - block;
    const Index piece = launch.pieces.peel(block);
    const Index firstGroup = block * launch.teams.perBlock();
    const int teams = int(smaller(launch.teams.perBlock(), launch.groups - firstGroup));

#pragma unroll 1
    for (int stage = 0; stage <= launch.lastStage; ++stage) {
      Tally* tally = tallies + stage * threads;
      Threads::each(threads, [&](int thread) {
        if (teamOf(thread) >= teams) return;
        const Index group = firstGroup + teamOf(thread);
        if (stage < launch.firstStage) {
          tally[thread] = mergePieces(stage, group, memberOf(thread));
          return;
        }
        const Share share(launch, group, piece * launch.teams.size() + memberOf(thread), stage,
                          tallies + launch.teams.leaderOf(teamOf(thread)));
        fromBytes<Program>(launch.program.bytes)(share);
        if (stage < launch.stages.reductions) tally[thread] = share.tally();
      });
      if (stage == launch.stages.reductions) return;
      mergeTeams(launch.stages.kind[stage], tally, teams);
      if (stage == launch.lastStage) {
        Threads::each(
            teams, [&](int team) { partials(stage, firstGroup + team)[piece] = tally[launch.teams.leaderOf(team)]; });
      }
    }
  }

 private:
  __device__ int teamOf(int thread) const { return launch.teams.teamOf(thread); }
  __device__ int memberOf(int thread) const { return launch.teams.memberOf(thread); }

  __device__ Tally* partials(int stage, Index group) const {
    return static_cast<Tally*>(launch.partials) + (stage * launch.groups + group) * launch.pieces.value();
  }

  __device__ Tally mergePieces(int stage, Index group, int member) const {
    const GroupStages::Kind kind = launch.stages.kind[stage];
    Tally merged = emptyTally<Compute<S>>(kind);
#pragma unroll 1
    for (Index piece = member; piece < launch.pieces.value(); piece += launch.teams.size()) {
      merged = mergeTallies(kind, merged, partials(stage, group)[piece]);
    }
    return merged;
  }

  // Leaves each team's tally with its leader. Merging four at a time halves the number of barriers.
  __device__ void mergeTeams(GroupStages::Kind kind, Tally* tally, int teams) const {
    const int spacing = launch.teams.spacing();
#pragma unroll 1
    for (int members = launch.teams.size(); members > 1; members /= 4) {
      const int kept = (members + 3) / 4;
      Threads::each(threads, [&](int thread) {
        if (memberOf(thread) >= kept || teamOf(thread) >= teams) return;
        Tally merged = tally[thread];
#pragma unroll 1
        for (int gap = kept; gap < members; gap += kept)
          merged = mergeTallies(kind, merged, tally[thread + gap * spacing]);
        tally[thread] = merged;
      });
    }
  }
};

template <class Program, class S>
void startGroups(Device device, const GroupLaunch& launch) {
  launchBlocks<GroupLaunch::threads>(device, launch.blocks(), GroupLoop<Program, S>{launch});
}

// Naming the start of each program and type makes the compiler emit it.
template <template <class> class... Programs>
struct GroupKernels {
  static void nameAll(Device device, const GroupLaunch& launch) {
    (startGroups<Programs<float>, Half>(device, launch), ...);
    (startGroups<Programs<float>, float>(device, launch), ...);
    (startGroups<Programs<double>, double>(device, launch), ...);
  }
};

}  // namespace rk::cuda
