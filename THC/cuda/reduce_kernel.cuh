// The kernel behind every reduction. A kernel file includes this and lists its reducers, in namespace rk::cuda:
//
//   template struct ReduceKernels<ops::ReducedTypes, 1, ops::Sum>;
//
// Each reducer and type is one kernel. Each library lists the reducers that it uses.
#pragma once

#include <utility>

#include "THC/cuda/block.cuh"
#include "THC/cuda/packs.cuh"
#include "THC/cuda/reduce_job.hpp"
#include "generic/ops/reducers.hpp"

namespace rk::cuda {

template <class Reducer, class V, class... Values>
concept LiftsAt = requires(Reducer reducer, V position, Values... values) { reducer.liftAt(position, values...); };
template <class Reducer, class State>
concept Appends = requires(Reducer reducer, State state) { reducer.append(state, state); };
template <class Reducer, class State>
concept Finishes = requires(Reducer reducer, State state) { reducer.finish(state, state[0]); };

template <class Reducer, class T, int inputs>
struct ReduceLoop {
  using Acc = typename Reducer::Acc;
  using State = ops::State<Acc, Reducer::fields>;
  static constexpr int threads = Teams::threads;
  static constexpr int lanes = costOf<Reducer> >= 8 || inputs > 2 ? 2 : 32 / sizeof(T);

  ReduceJob job;

  static void start(Device device, const ReduceJob& job) {
    launchBlocks<threads>(device, job.blocks(), ReduceLoop{job});
  }

  __device__ void operator()(Index group, Block<threads>) const {
    using Threads = grid::Threads<threads>;
    __shared__ State states[threads];
    const auto reducer = fromBytes<Reducer>(job.reducer.bytes);
    const Index piece = job.pieces.peel(group);
    const Teams& teams = job.teams;
    const Index firstOutput = group * teams.perBlock();
    const int outputs = int(smaller(teams.perBlock(), job.kept.packs - firstOutput));

    Threads::each(threads, [&](int thread) {
      if (teams.teamOf(thread) >= outputs) return;
      states[thread] = fold(reducer, firstOutput + teams.teamOf(thread), piece * teams.size() + teams.memberOf(thread),
                            job.pieces.value() * teams.size(), std::make_integer_sequence<int, inputs>{});
    });
#pragma unroll 1
    for (int gap = teams.size() / 2; gap > 0; gap /= 2) {
      Threads::each(threads, [&](int thread) {
        if (teams.memberOf(thread) >= gap || teams.teamOf(thread) >= outputs) return;
        states[thread] = reducer.merge(states[thread], states[thread + gap * teams.spacing()]);
      });
    }
    Threads::each(outputs,
                  [&](int team) { deliver(reducer, firstOutput + team, piece, states[teams.leaderOf(team)]); });
  }

 private:
  // The state of every `step`th pack, or partial state, of an output.
  template <int... k>
  __device__ State fold(const Reducer& reducer, Index output, Index first, Index step,
                        std::integer_sequence<int, k...>) const {
    State state = reducer.identity();
    if (job.partialsEach > 0) {
      const State* partials = static_cast<const State*>(job.partials) + output * job.partialsEach;
#pragma unroll 1
      for (Index i = first; i < job.partialsEach; i += step) state = reducer.merge(state, partials[i]);
      return state;
    }
    Index origin[inputs] = {};
    job.kept.advance(output, origin);
#pragma unroll 1
    for (Index pack = first; pack < job.reduced.packs; pack += step) {
      Index offset[inputs] = {origin[k]...};
      const Index place = job.reduced.advance(pack, offset);
      const int width = job.reduced.widthAt(place);
      const Pack<T, lanes> values[] = {readAs<T, lanes>(job.port[k], offset[k], width)...};
#pragma unroll
      for (int l = 0; l < lanes; ++l) {
        if (l < width) state = extend(reducer, state, Acc(place) + l, Acc(values[k].lane[l])...);
      }
    }
    return state;
  }

  template <class... Values>
  __device__ static State extend(const Reducer& reducer, State state, [[maybe_unused]] Acc position, Values... values) {
    State next;
    if constexpr (LiftsAt<Reducer, Acc, Values...>) {
      next = reducer.liftAt(position, values...);
    } else {
      next = reducer.lift(values...);
    }
    if constexpr (Appends<Reducer, State>) {
      return reducer.append(state, next);
    } else {
      return reducer.merge(state, next);
    }
  }

  __device__ void deliver([[maybe_unused]] const Reducer& reducer, Index output, Index piece, State state) const {
    if (job.pieces.value() > 1) {
      static_cast<State*>(job.partials)[output * job.pieces.value() + piece] = state;
      return;
    }
    if constexpr (Finishes<Reducer, State>) state = reducer.finish(state, Acc(job.elementsEach));
    Index offset[inputs + Reducer::fields] = {};
    job.kept.advance(output, offset);
#pragma unroll
    for (int f = 0; f < Reducer::fields; ++f) {
      const Port& port = job.port[inputs + f];
      if (f < job.results) storeAny(port.type, port.data, offset[inputs + f], state[f]);
    }
  }
};

template <class Reducer>
struct ReducedType;
template <template <class> class Reducer, class T>
struct ReducedType<Reducer<T>> {
  using Type = T;
};

template <class Reducer, int inputs>
const ReduceEntry& reduceEntry() {
  using Loop = ReduceLoop<Reducer, typename ReducedType<Reducer>::Type, inputs>;
  static constexpr ReduceEntry entry{Loop::start, Loop::lanes, sizeof(typename Loop::State)};
  return entry;
}

// Naming the entry of each reducer and type makes the compiler emit it.
template <class Types, int inputs, template <class> class... Reducers>
struct ReduceKernels {
  template <class T>
  static void nameFor() {
    (reduceEntry<Reducers<T>, inputs>(), ...);
  }
  template <class... T>
  static void name(TypeList<T...>) {
    (nameFor<T>(), ...);
  }
  static void nameAll() { name(Types{}); }
};

}  // namespace rk::cuda
