#ifndef TH_GENERIC_FILE
#include <cstring>

#include "TH/cpu/random.hpp"
#include "TH/cpu/vector/table.hpp"
#include "TH/exports/call.hpp"

using namespace rk;
using cpu::normalBlock;
using cpu::vectorTable;

namespace {

// Raises the error, and is false if the handler returns.
template <class T>
bool canDivideBy(const T* divisors, Index n) {
  if (isFloating<T> || !vectorTable<T>().hasZero(divisors, n)) return true;
  guard([] { failArg(3, "integer division by zero"); });
  return false;
}

template <class T>
void fillNormal(T* data, Index size, THGenerator& generator, T mean, T deviation) {
  constexpr Index batch = normalBlock * cpu::mostNormalBlocks;
  const auto fillBlocks = [&](T* values, Index count) {
    uint32_t words[batch];
    cpu::readWords(generator, words, count);
    vectorTable<T>().normalBlocks(values, words, count / normalBlock, mean, deviation);
  };
  for (Index done = 0; done < size && size >= normalBlock; done += batch)
    fillBlocks(data + done, smaller(batch, size - done));
  if (size <= 0 || size % normalBlock == 0) return;
  T last[normalBlock];
  fillBlocks(last, normalBlock);
  std::copy_n(last, smaller(size, normalBlock), data + larger(size - normalBlock, 0));
}

}  // namespace

#define TH_GENERIC_FILE "TH/exports/vector.cpp"
#include "THGenerateEveryType.h"
#else

void THVector_(vectorDispatchInit)() {}

void THVector_(fill)(real* x, real c, ptrdiff_t n) { vectorTable<real>().fill(x, c, n); }
void THVector_(copy)(real* y, const real* x, ptrdiff_t n) {
  if (n > 0) std::memmove(y, x, n * sizeof(real));
}
void THVector_(adds)(real* y, const real* x, real c, ptrdiff_t n) { vectorTable<real>().adds(y, x, c, n); }
void THVector_(muls)(real* y, const real* x, real c, ptrdiff_t n) { vectorTable<real>().muls(y, x, c, n); }
void THVector_(divs)(real* y, const real* x, real c, ptrdiff_t n) {
  if (canDivideBy(&c, 1)) vectorTable<real>().divs(y, x, c, n);
}
void THVector_(cadd)(real* z, const real* x, const real* y, real c, ptrdiff_t n) {
  vectorTable<real>().cadd(z, x, y, c, n);
}
void THVector_(cmul)(real* z, const real* x, const real* y, ptrdiff_t n) { vectorTable<real>().cmul(z, x, y, n); }
void THVector_(cdiv)(real* z, const real* x, const real* y, ptrdiff_t n) {
  if (canDivideBy(y, n)) vectorTable<real>().cdiv(z, x, y, n);
}

#ifdef TH_REAL_IS_FLOATING
void THVector_(add)(real* y, const real* x, real c, ptrdiff_t n) { vectorTable<real>().cadd(y, y, x, c, n); }
void THVector_(sigmoid)(real* y, const real* x, ptrdiff_t n) { vectorTable<real>().sigmoid(y, x, n); }
void THVector_(cvtFromInt)(real* y, const int* x, ptrdiff_t n) { vectorTable<real>().fromInt(y, x, n); }
void THVector_(normal_fill)(real* data, int64_t size, THGenerator* generator, real mean, real stddev) {
  call(fillNormal<real>, data, size, generator, mean, stddev);
}
#endif

#endif
