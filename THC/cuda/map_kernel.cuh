// The kernel behind every map. A kernel file includes this and lists its ops, in namespace rk::cuda:
//
//   template struct MapKernels<FloatTypes, 1, ops::Exp, ops::Log>;
//
// A list is two kernels for each type, which pick their op at run time, so few long lists compile fastest. Float
// brings half with it. Each library lists the ops that it uses.
#pragma once

#include <utility>

#include "THC/cuda/launch.cuh"
#include "THC/cuda/map_job.hpp"
#include "THC/cuda/packs.cuh"

namespace rk::cuda {

template <class Op, class T, class... Values>
__attribute__((noinline)) __device__ T applyOutOfLine(Op op, Values... values) {
  return T(op(values...));
}

template <class Op, class T, int lanes, class... Packs>
__device__ inline Pack<T, lanes> applyToLanes(const MapJob& job, const Packs&... values) {
  // A long formula is not repeated for each lane.
  constexpr bool isLong = costOf<Op> >= (sizeof(T) == sizeof(double) ? 4 : 8);
  const auto op = fromBytes<Op>(job.op.bytes);
  Pack<T, lanes> result;
#pragma unroll
  for (int l = 0; l < lanes; ++l) {
    if constexpr (isLong) {
      result.lane[l] = applyOutOfLine<Op, T>(op, values.lane[l]...);
    } else {
      result.lane[l] = T(op(values.lane[l]...));
    }
  }
  return result;
}

template <class... Ops, class T, int lanes, class... Packs>
__device__ inline Pack<T, lanes> applyChosen(const MapJob& job, const Pack<T, lanes>& first, const Packs&... others) {
  Pack<T, lanes> result{};
  int choice = 0;
  static_cast<void>(
      ((job.choice == choice++ && (result = applyToLanes<Ops, T, lanes>(job, first, others...), true)) || ...));
  return result;
}

// For a flat job on elements of type S. All of a thread's loads start before any is waited for.
template <class S, int inputs, class... Ops>
struct FlatMapLoop {
  using T = Compute<S>;
  static constexpr int lanes = 2 * mapLanes(typeOf<S>);
  using Vector = Pack<uint32_t, lanes / 2 * sizeof(S) / sizeof(uint32_t)>;
  struct Vectors {
    Vector low, high;
  };

  MapJob job;

  __device__ void operator()(Index thread) const { visit(thread, std::make_integer_sequence<int, inputs>{}); }

 private:
  template <int... k>
  __device__ void visit(Index thread, std::integer_sequence<int, k...>) const {
    const Vectors loaded[] = {vectorsOf(job.port[k + 1], thread)...};
    const auto result = convertPack<S>(applyChosen<Ops...>(job, unpacked(job.port[k + 1], loaded[k])...));
    const auto packed = __builtin_bit_cast(Vectors, result);
    Vector* to = reinterpret_cast<Vector*>(job.port[0].data) + thread;
    to[0] = packed.low;
    to[job.threads] = packed.high;
  }

  __device__ Vectors vectorsOf(const Port& port, Index thread) const {
    const auto* from = reinterpret_cast<const Vector*>(port.data);
    return from ? Vectors{from[thread], from[thread + job.threads]} : Vectors{};
  }

  __device__ static Pack<T, lanes> unpacked(const Port& port, const Vectors& vectors) {
    Pack<T, lanes> values = convertPack<T>(__builtin_bit_cast(Pack<S, lanes>, vectors));
#pragma unroll
    for (int l = 0; l < lanes; ++l) values.lane[l] = port.data ? values.lane[l] : fromBytes<T>(port.scalar);
    return values;
  }
};

// For any job. S is the stored type that it is fastest on.
template <class S, int inputs, class... Ops>
struct MapLoop {
  using T = Compute<S>;
  static constexpr int lanes = mapLanes(typeOf<S>);

  MapJob job;

  static void start(Device device, const MapJob& job) {
    if (job.isFlat) return launch(device, job.threads, FlatMapLoop<S, inputs, Ops...>{job});
    launch(device, job.threads, MapLoop{job});
  }

  __device__ void operator()(Index first) const {
#pragma unroll 1
    for (Index pack = first; pack < job.loops.packs; pack += job.threads) {
      visit(job.bands.packOf(pack), std::make_integer_sequence<int, inputs>{});
    }
  }

 private:
  template <int... k>
  __device__ void visit(Index pack, std::integer_sequence<int, k...>) const {
    Index offset[inputs + 1] = {};
    const int width = job.loops.widthAt(job.loops.advance(pack, offset));
    write<S>(job.port[0], offset[0], width,
             applyChosen<Ops...>(job, read<T, lanes, S>(job.port[k + 1], offset[k + 1], width)...));
  }
};

template <class Op, int inputs>
MapEntry& mapEntry() {
  static MapEntry entry;
  return entry;
}

template <class T, int inputs, class... Ops>
bool enrolMaps() {
  MapEntry entry{MapLoop<T, inputs, Ops...>::start, nullptr, 0};
  if constexpr (std::is_same_v<T, float>) entry.startOnHalves = MapLoop<Half, inputs, Ops...>::start;
  ((mapEntry<Ops, inputs>() = entry, ++entry.choice), ...);
  return true;
}

template <class Types, int inputs, template <class> class... Ops>
struct MapKernels {
  template <class T>
  static bool enrolFor() {
    return enrolMaps<T, inputs, Ops<T>...>();
  }
  template <class... T>
  static bool enrol(TypeList<T...>) {
    return (enrolFor<T>() && ...);
  }
  // nvcc makes the kernels that a member function reaches, but not those that only an initialiser does.
  static bool enrolAll() { return enrol(Types{}); }
  static inline const bool enrolled = enrolAll();
};

}  // namespace rk::cuda
