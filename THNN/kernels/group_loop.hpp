// The loops behind every program of the groups engine. A kernel file includes this and lists its programs:
//   template struct GroupKernels<FloatTypes, 1, ops::SoftMax>;
#pragma once

#include "TH/cpu/simd/map_loop.hpp"
#include "THNN/cpu/group_kernel.hpp"
#include "generic/ops/reducers.hpp"

namespace rk::cpu {
namespace RK_ISA {

// One group whose runs fill the vectors or, if `sideBySide`, a group to each lane.
template <class T, bool sideBySide, class Inputs>
class Group;

template <class T, bool sideBySide, int... k>
class Group<T, sideBySide, std::integer_sequence<int, k...>> {
  using V = Vec<T>;
  // Independent partial results hide the latency of merging.
  static constexpr int chains = 4;
  // Sums are compensated from one segment to the next, so their error does not grow with the group.
  static constexpr Index segmentVectors = 128;

 public:
  using Value = V;

  RK_INLINE Group(const GroupJob& job, Index plane, Index group, Index width)
      : job_(job),
        pitch_(job.shape.groups * job.shape.length),
        origin_(plane * job.shape.runs * pitch_ + group * job.shape.length),
        index_(plane * job.shape.groups + group),
        width_(width) {}

  RK_INLINE T count() const { return T(job_.shape.runs * job_.shape.length); }
  RK_INLINE bool hasResult() const { return job_.result != nullptr; }
  RK_INLINE bool has(int operand) const { return job_.value[operand] != nullptr; }

  RK_INLINE V value(int operand, T otherwise = 0) const {
    if (!has(operand)) return otherwise;
    const T* from = static_cast<const T*>(job_.value[operand]) + index_;
    return sideBySide ? V::load(from, width_) : V(*from);
  }
  RK_INLINE void set(int operand, V value) const {
    if (has(operand)) value.store(static_cast<T*>(job_.value[operand]) + index_, width_);
  }

  template <class F>
  RK_INLINE V sum(const F& f) const {
    return total([&](Index at, auto... width) { return apply(f, at, width...); });
  }
  template <class F, class H>
  RK_INLINE ops::State<V, 2> sums(const F& f, const H& h) const {
    return {sum(f), sum(h)};
  }
  template <class F>
  RK_INLINE ops::State<V, 2> moments(const F& f) const {
    const V mean = sum(f) / count();
    return {mean, sum([&](auto... x) { return (f(x...) - mean) * (f(x...) - mean); })};
  }
  template <class F>
  RK_INLINE V greatest(const F& f) const {
    const auto merge = [](V a, V b) { return select(b > a, b, a); };
    const V none = -FloatFormat<T>::infinity;
    V top = none;
    forSegments([&](Index first, Index vectors, Index tail) {
      const auto element = [&](Index at, auto... width) { return apply(f, at, width...); };
      top = merge(top, fold(none, merge, element, first, vectors, tail));
    });
    return mergeLanes(merge, top);
  }
  template <class F>
  RK_INLINE void map(const F& f) const {
    forVectors([&](Index at, auto... width) { write(apply(f, at, width...), at, width...); });
  }
  template <class F>
  RK_INLINE void mapShares(const F& f) const {
    const V factor = T(1) / total([&](Index at, auto... width) { return write(apply(f, at, width...), at, width...); });
    forVectors([&](Index at, auto... width) { write(V::load(result() + at, width...) * factor, at, width...); });
  }

 private:
  RK_INLINE T* result() const { return static_cast<T*>(job_.result); }
  RK_INLINE Index step() const { return sideBySide ? pitch_ : V::lanes; }

  // Memory is idle during a costly pass, so that is when to ask for the result and for the next group.
  RK_INLINE void fetchAhead(Index at) const {
    constexpr int secondLevel = 2;
    const Index next = at + job_.shape.length;
    (__builtin_prefetch(static_cast<const T*>(job_.input[k]) + next, 0, secondLevel), ...);
    __builtin_prefetch(result() + next, 1, secondLevel);
  }

  template <class F, class... Width>
  RK_INLINE V apply(const F& f, Index at, Width... width) const {
    if constexpr (!sideBySide && requires { F::isCostly; }) fetchAhead(at);
    return f(V::load(static_cast<const T*>(job_.input[k]) + at, width...)...);
  }
  template <class... Width>
  RK_INLINE V write(V value, Index at, Width... width) const {
    value.store(result() + at, width...);
    return value;
  }
  // Visits a vector in which every lane that is in use has an element.
  template <class Visit>
  RK_INLINE auto whole(const Visit& visit, Index at) const {
    if constexpr (sideBySide) {
      return visit(at, width_);
    } else {
      return visit(at);
    }
  }

  // Calls body(first element, whole vectors, further elements).
  template <class Body>
  RK_INLINE void forSegments(const Body& body) const {
    const Index runs = job_.shape.runs;
    const Index length = job_.shape.length;
    for (Index run = 0; run < runs; run += sideBySide ? segmentVectors : 1) {
      if constexpr (sideBySide) {
        body(origin_ + run * pitch_, smaller(segmentVectors, runs - run), 0);
      } else {
        for (Index at = 0; at < length; at += segmentVectors * V::lanes) {
          const Index elements = smaller(segmentVectors * V::lanes, length - at);
          body(origin_ + run * pitch_ + at, elements / V::lanes, elements % V::lanes);
        }
      }
    }
  }

  template <class Visit>
  RK_INLINE void forVectors(const Visit& visit) const {
    forSegments([&](Index at, Index vectors, Index tail) {
      for (; vectors > 0; --vectors, at += step()) whole(visit, at);
      if (tail > 0) visit(at, tail);
    });
  }

  template <class Merge, class Element>
  RK_INLINE V fold(V none, const Merge& merge, const Element& element, Index at, Index vectors, Index tail) const {
    V all = none;
    if (vectors >= chains) {
      V chain[chains] = {none, none, none, none};
      for (; vectors >= chains; vectors -= chains, at += chains * step()) {
        unrolled<chains>([&](int c) { chain[c] = merge(chain[c], whole(element, at + c * step())); });
      }
      all = merge(merge(chain[0], chain[1]), merge(chain[2], chain[3]));
    }
    for (; vectors > 0; --vectors, at += step()) all = merge(all, whole(element, at));
    return tail > 0 ? merge(all, select(V::firstLanes(tail), element(at, tail), none)) : all;
  }

  template <class Element>
  RK_INLINE V total(const Element& element) const {
    const auto add = [](V a, V b) { return a + b; };
    V sum = T(0);
    V lost = T(0);
    forSegments([&](Index first, Index vectors, Index tail) {
      const V part = fold(T(0), add, element, first, vectors, tail);
      const V next = sum + part;
      const V taken = next - sum;
      lost = lost + ((sum - (next - taken)) + (part - taken));
      sum = next;
    });
    return mergeLanes(add, select(abs(sum) < FloatFormat<T>::infinity, sum + lost, sum));
  }

  template <int distance = V::lanes / 2, class Merge>
  RK_INLINE static V mergeLanes(const Merge& merge, V v) {
    if constexpr (sideBySide || distance == 0) {
      return v;
    } else {
      return mergeLanes<distance / 2>(merge, merge(v, exchangeLanes<distance>(v)));
    }
  }

  const GroupJob& job_;
  Index pitch_;
  Index origin_;
  Index index_;
  Index width_;  // how many groups this is
};

template <bool sideBySide, int inputs, template <class> class Op, class T>
RK_INLINE void runProgram(const Op<T> op, const GroupJob job, Index begin, Index end) {
  const Index groups = job.shape.groups;
  for (Index plane = begin / groups, group = begin % groups; begin < end; ++plane, group = 0) {
    while (group < groups && begin < end) {
      const Index width = sideBySide ? smaller(Vec<T>::lanes, smaller(groups - group, end - begin)) : 1;
      op(Group<T, sideBySide, std::make_integer_sequence<int, inputs>>(job, plane, group, width));
      group += width;
      begin += width;
    }
  }
}

template <class Types, int inputs, template <class> class... Ops>
struct GroupKernels {
  [[gnu::used]] static inline const void* const instances = Instances<GroupKernelFor, Types, inputs, Ops...>::all;
};

}  // namespace RK_ISA

template <Isa isa, class Op, int inputs>
[[gnu::flatten]] void GroupKernelFor<isa, Op, Count<inputs>>::entry(const void* op, const GroupJob& job, Index begin,
                                                                    Index end) {
  if (job.shape.length == 1) {
    RK_ISA::runProgram<true, inputs>(*static_cast<const Op*>(op), job, begin, end);
  } else {
    RK_ISA::runProgram<false, inputs>(*static_cast<const Op*>(op), job, begin, end);
  }
}

}  // namespace rk::cpu
