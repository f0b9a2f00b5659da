// What the scan driver and its kernels agree on.
#pragma once

#include "TH/cpu/movement.hpp"
#include "generic/ops/progression.hpp"

namespace rk::cpu {

struct ScanFunctions {
  void (*scanColumns)(ops::Running kind, ElementType type, Block to, Block from, Index rows, Index columns);
  // Both write the terms from `first` on.
  void (*wholeTerms)(long* terms, ops::Progression<long> progression, Index first, int count);
  void (*realTerms)(double* terms, ops::Progression<double> progression, Index first, int count);
};

template <Isa isa, class...>
struct ScanKernels {
  static const ScanFunctions entry;
};

}  // namespace rk::cpu
