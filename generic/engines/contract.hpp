// The gemm engine: sums of products of two views, with dimensions named by letters.
//
//   contract("ik,kj->ij", c, a, b)                         a matrix product
//   contract("bik,bkj->ij", c, a, b, Blend::onto(c, s))    c += s * the sum of a batch of them
//   contract("nk,ok->no", y, x, w, Blend::onto(bias.expand(y.shape)))
//
// A letter that the result lacks is summed over. The views share one element type, any type, and may
// have any strides; half is computed as float and rounded once. The result must overlap neither
// factor nor itself (see Output), and the addend is the result itself or apart from it.
//
// A device supplies runContraction() with the arguments of contract(), and plans with Contraction.
#pragma once

#include <string_view>

#include "generic/core/view.hpp"
#include "generic/engines/factor.hpp"

namespace rk {

// result = alpha * products + beta * addend. With beta zero the addend is not read.
struct Blend {
  Factor alpha = 1;
  Factor beta = 0;
  Operand addend{};  // of the result's shape

  // The addend is borrowed, so build the blend in the call that uses it.
  static Blend onto(const Operand& addend, Factor alpha = 1, Factor beta = 1) { return {alpha, beta, addend}; }
  bool hasAddend() const { return beta.real != 0; }
};

// A product with its letters sorted into four groups, each merged as far as the strides allow.
struct RK_SHARED Contraction {
  enum Role { Result, Addend, A, B, roles };
  static constexpr int mostLetters = 12;

  struct Axis {
    Index size;
    Index stride[roles];
  };
  struct Group {
    int rank = 0;            // at least 1 once the contraction is built
    Axis axis[mostLetters];  // innermost first

    Index count() const;
    // How many consecutive positions at a time are neighbours in that operand's memory.
    Index contiguousRun(Role role) const;
  };

  Group batch;    // in the result and both factors
  Group rows;     // in the result and A
  Group columns;  // in the result and B
  Group depth;    // summed over
  std::byte* data[roles];
  ElementType type;
  Factor alpha;
  Factor beta;

  Contraction(std::string_view letters, const Operand& result, const Operand& a, const Operand& b, const Blend& blend);
};

template <class D>
void contract(std::string_view letters, const View<D>& result, const Operand& a, const Operand& b,
              const Blend& blend = {}) {
  runContraction(result.device, letters, result, a, b, blend);
}

}  // namespace rk
