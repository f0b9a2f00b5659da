// LAPACK's routines, called with an element type and scalars by value: lapack::potrf(type, 'U', n, a, n, &info).
#pragma once

#include "generic/core/element.hpp"

namespace rk::cpu::lapack {

struct Routine {
  void (*forFloat)();
  void (*forDouble)();

  template <class... Args>
  void operator()(ElementType type, Args... arguments) const {
    // Fortran wants the length of each string after the other arguments, and no routine here has more than three.
    using Signature = void(std::conditional_t<true, const void*, Args>..., size_t, size_t, size_t);
    // A direct call would lay out the stack by the empty declarations below, which on POWER misplaces the arguments.
    Signature* const volatile entry = reinterpret_cast<Signature*>(type == ElementType::Float ? forFloat : forDouble);
    entry(address(arguments)..., 1, 1, 1);
  }

 private:
  template <class T>
  static const void* address(const T& argument) {
    static_assert(!std::is_same_v<T, Index>, "LAPACK's integers have 32 bits");
    if constexpr (std::is_pointer_v<T>) {
      return argument;
    } else {
      return &argument;
    }
  }
};

#define RK_LAPACK(name)                       \
  extern "C" void s##name##_(), d##name##_(); \
  inline constexpr Routine name { s##name##_, d##name##_ }
RK_LAPACK(geev);
RK_LAPACK(gels);
RK_LAPACK(geqrf);
RK_LAPACK(gesdd);
RK_LAPACK(gesv);
RK_LAPACK(gesvd);
RK_LAPACK(getrf);
RK_LAPACK(getri);
RK_LAPACK(getrs);
RK_LAPACK(orgqr);
RK_LAPACK(ormqr);
RK_LAPACK(potrf);
RK_LAPACK(potri);
RK_LAPACK(potrs);
RK_LAPACK(pstrf);
RK_LAPACK(syev);
RK_LAPACK(syevd);
RK_LAPACK(trtrs);
#undef RK_LAPACK

}  // namespace rk::cpu::lapack
