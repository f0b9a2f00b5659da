// The kernel behind every map. A kernel file includes this and lists its ops, in namespace rk::cuda:
//
//   template struct MapKernels<FloatTypes, 1, ops::Exp, ops::Log>;
//
// A list is one kernel for each type, which picks its op at run time, so few long lists compile fastest. Float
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

// S is the stored type that the kernel is fastest on.
template <class S, int inputs, class... Ops>
struct MapLoop {
  using T = Compute<S>;
  static constexpr int lanes = mapLanes(typeOf<S>);
  using Values = Pack<T, lanes>;

  MapJob job;

  static void start(Device device, const MapJob& job) { launch(device, job.threads, MapLoop{job}); }

  __device__ void operator()(Index first) const {
#pragma unroll 1
    for (Index pack = first; pack < job.loops.packs; pack += job.threads) {
      visit(job.bands.packOf(pack), std::make_integer_sequence<int, inputs>{});
    }
  }

 private:
  using Vector = Pack<uint32_t, sizeof(Pack<S, lanes>) / sizeof(uint32_t)>;

  __device__ static Vector vectorAt(const Port& port, Index offset) {
    return port.data ? *reinterpret_cast<const Vector*>(port.data + offset * Index{sizeof(S)}) : Vector{};
  }

  __device__ static Values unpacked(const Port& port, Vector vector) {
    Values values = convertPack<T>(__builtin_bit_cast(Pack<S, lanes>, vector));
#pragma unroll
    for (int l = 0; l < lanes; ++l) values.lane[l] = port.data ? values.lane[l] : fromBytes<T>(port.scalar);
    return values;
  }

  template <int... k>
  __device__ void visit(Index pack, std::integer_sequence<int, k...>) const {
    Index offset[inputs + 1] = {};
    const int width = job.loops.widthAt(job.loops.advance(pack, offset));
    Values values[inputs];
    if (job.readsVectors && width == lanes) {  // every load starts before any is waited for
      const Vector vectors[] = {vectorAt(job.port[k + 1], offset[k + 1])...};
      ((values[k] = unpacked(job.port[k + 1], vectors[k])), ...);
    } else {
      ((values[k] = read<T, lanes, S>(job.port[k + 1], offset[k + 1], width)), ...);
    }
    Values result{};
    int choice = 0;
    static_cast<void>(((job.choice == choice++ && (result = apply<Ops>(values[k]...), true)) || ...));
    write<S>(job.port[0], offset[0], width, result);
  }

  template <class Op, class... Packs>
  __device__ Values apply(const Packs&... values) const {
    // A long formula is not repeated for each lane.
    constexpr bool isLong = costOf<Op> >= (sizeof(T) == sizeof(double) ? 4 : 8);
    const auto op = fromBytes<Op>(job.op.bytes);
    Values result;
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
