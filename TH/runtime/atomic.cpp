#include "THAtomic.h"

namespace {

// std::atomic_ref does not take volatile objects.
constexpr int order = __ATOMIC_SEQ_CST;

template <class T>
bool compareAndSwap(volatile T* target, T expected, T desired) {
  return __atomic_compare_exchange_n(target, &expected, desired, false, order, order);
}

}  // namespace

int THAtomicGet(int volatile* a) { return __atomic_load_n(a, order); }
long THAtomicGetLong(long volatile* a) { return __atomic_load_n(a, order); }
ptrdiff_t THAtomicGetPtrdiff(ptrdiff_t volatile* a) { return __atomic_load_n(a, order); }

void THAtomicSet(int volatile* a, int newvalue) { __atomic_store_n(a, newvalue, order); }
void THAtomicSetLong(long volatile* a, long newvalue) { __atomic_store_n(a, newvalue, order); }
void THAtomicSetPtrdiff(ptrdiff_t volatile* a, ptrdiff_t newvalue) { __atomic_store_n(a, newvalue, order); }

int THAtomicAdd(int volatile* a, int value) { return __atomic_fetch_add(a, value, order); }
long THAtomicAddLong(long volatile* a, long value) { return __atomic_fetch_add(a, value, order); }
ptrdiff_t THAtomicAddPtrdiff(ptrdiff_t volatile* a, ptrdiff_t value) { return __atomic_fetch_add(a, value, order); }

int THAtomicCompareAndSwap(int volatile* a, int oldvalue, int newvalue) {
  return compareAndSwap(a, oldvalue, newvalue);
}
long THAtomicCompareAndSwapLong(long volatile* a, long oldvalue, long newvalue) {
  return compareAndSwap(a, oldvalue, newvalue);
}
ptrdiff_t THAtomicCompareAndSwapPtrdiff(ptrdiff_t volatile* a, ptrdiff_t oldvalue, ptrdiff_t newvalue) {
  return compareAndSwap(a, oldvalue, newvalue);
}

void THAtomicIncrementRef(int volatile* a) { THAtomicAdd(a, 1); }
int THAtomicDecrementRef(int volatile* a) { return THAtomicAdd(a, -1) == 1; }
