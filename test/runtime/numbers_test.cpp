#include <cmath>
#include <thread>
#include <vector>

#include "THMath.h"
#include "test/runtime/support.hpp"

namespace {

using Sizes = std::vector<long>;

struct SizeStorage {
  explicit SizeStorage(Sizes sizes = {}) : storage(THLongStorage_newWithSize(std::ssize(sizes))) {
    std::copy(sizes.begin(), sizes.end(), storage->data);
  }
  explicit SizeStorage(THLongStorage* owned) : storage(owned) {}
  SizeStorage(const SizeStorage&) = delete;
  ~SizeStorage() { THLongStorage_free(storage); }
  Sizes values() const { return {storage->data, storage->data + storage->size}; }

  THLongStorage* storage;
};

Sizes inferred(const Sizes& sizes, ptrdiff_t count) {
  return SizeStorage(THLongStorage_newInferSize(SizeStorage(sizes).storage, count)).values();
}

}  // namespace

TEST_CASE("atomic operations lose no update") {
  int count = 0;
  long total = 0;
  ptrdiff_t swapped = 0;
  const auto work = [&] {
    for (int i = 0; i < 20000; ++i) {
      THAtomicIncrementRef(&count);
      THAtomicAddLong(&total, 1L << 32);
      for (ptrdiff_t seen = 0; !THAtomicCompareAndSwapPtrdiff(&swapped, seen, seen + 1);)
        seen = THAtomicGetPtrdiff(&swapped);
    }
  };
  std::thread other(work);
  work();
  other.join();
  CHECK(THAtomicGet(&count) == 40000);
  CHECK(THAtomicGetLong(&total) == 40000L << 32);
  CHECK(swapped == 40000);

  THAtomicSet(&count, 5);
  CHECK(THAtomicAdd(&count, -3) == 5);
  CHECK_FALSE(THAtomicCompareAndSwap(&count, 5, 0));
  CHECK_FALSE(THAtomicDecrementRef(&count));
  CHECK(THAtomicDecrementRef(&count));
  THAtomicSetLong(&total, 1);
  CHECK(THAtomicCompareAndSwapLong(&total, 1, 2));
  THAtomicSetPtrdiff(&swapped, total);
  CHECK(THAtomicAddPtrdiff(&swapped, 1) == 2);
}

TEST_CASE("logarithmic arithmetic") {
  CHECK(THLogAdd(std::log(2), std::log(3)) == Approx(std::log(5)).epsilon(1e-15));
  CHECK(THLogAdd(1000, 1000) == Approx(1000 + std::log(2)).epsilon(1e-15));
  CHECK(THLogAdd(0, -30) == Approx(std::exp(-30)).epsilon(1e-12));
  CHECK(THLogAdd(THLogZero, 3) == 3);
  CHECK(THLogAdd(-HUGE_VAL, -HUGE_VAL) == -HUGE_VAL);
  CHECK(std::isnan(THLogAdd(NAN, 1)));
  CHECK(THLogSub(std::log(5), std::log(2)) == Approx(std::log(3)).epsilon(1e-15));
  CHECK(THLogSub(0, -1e-20) == Approx(std::log(1e-20)).epsilon(1e-15));
  CHECK(THLogSub(THLogOne, THLogOne) == THLogZero);
  CHECK_RAISES(THLogSub(1, 2), "greater");
  CHECK(THLog2Pi == Approx(std::log(2 * M_PI)).epsilon(1e-15));
  CHECK(THLog1p(1e-20) == 1e-20);
  for (double x : {0.0, 0.5, 2.0, 6.0, 12.9, 50.0}) CHECK(std::fabs(THExpMinusApprox(x) - std::exp(-x)) < 1e-4);
}

TEST_CASE("the scalar functions of THMath.h") {
  CHECK(TH_frac(-2.25) == -0.25);
  CHECK(TH_lerpf(1, 3, 0.25F) == 1.5F);
  CHECK(TH_rsqrt(16) == 0.25);
  CHECK(TH_sigmoidf(0) == 0.5F);
}

TEST_CASE("half conversion") {
  int changed = 0;
  for (unsigned short bits = 0; bits <= TH_HALF_INF; ++bits) changed += TH_float2half(TH_half2float({bits})).x != bits;
  CHECK(changed == 0);
  CHECK(TH_half2float({1}) == 0x1p-24F);
  CHECK(TH_float2half(1 + 0x1p-11F).x == 0x3C00);  // ties go to the even neighbour
  CHECK(TH_float2half(1 + 0x3p-11F).x == 0x3C02);
  CHECK(TH_float2half(65520).x == TH_HALF_INF);
  CHECK(std::isnan(TH_half2float(TH_float2half(NAN))));

  float value = -2, back = 0;
  unsigned short bits = 0;
  TH_float2halfbits(&value, &bits);
  TH_halfbits2float(&bits, &back);
  CHECK(bits == 0xC000);
  CHECK(back == value);
}

TEST_CASE("describing and comparing sizes") {
  Sizes sizes{2, 30}, many(40, 1000);
  CHECK(THSize_nElement(2, sizes.data()) == 60);
  CHECK(THSize_nElement(0, nullptr) == 0);
  CHECK(THSize_isSameSizeAs(sizes.data(), 2, sizes.data(), 2));
  CHECK_FALSE(THSize_isSameSizeAs(sizes.data(), 2, sizes.data(), 1));
  CHECK(std::string(THLongStorage_sizeDesc(SizeStorage(sizes).storage).str) == "[2 x 30]");
  CHECK(std::string(_THSizeDesc(nullptr, 0).str) == "[]");
  const std::string cut = _THSizeDesc(many.data(), 40).str;
  CHECK(cut.size() == TH_DESC_BUFF_LEN - 1);
  CHECK(cut.ends_with("...]"));
}

TEST_CASE("inferring a size") {
  CHECK(inferred({2, -1, 3}, 24) == Sizes{2, 4, 3});
  CHECK(inferred({2, 3}, 6) == Sizes{2, 3});
  CHECK_RAISES(inferred({-1, -1}, 4), "only one");
  for (const Sizes& bad : {Sizes{5, -1}, {0, -1}, {-2, -3}, {2, 2}, {2, (1L << 62) + 1, 3, 1L << 2}}) {
    CHECK_RAISES(inferred(bad, 6), "is invalid for input with 6 elements");
  }
}

TEST_CASE("broadcasting") {
  char message[200];
  Sizes column{3, 1}, block{2, 1, 4}, clash{5, 4}, strides{7, 9};
  const SizeStorage common;
  REQUIRE(THLongStorage_inferSize2(common.storage, column.data(), 2, block.data(), 3, message, sizeof message) == 0);
  CHECK(common.values() == Sizes{2, 3, 4});
  long* three[] = {column.data(), block.data(), clash.data()};
  Sizes ranks{2, 3, 2};
  REQUIRE(THLongStorage_inferSizeN(common.storage, 3, three, ranks.data(), message, sizeof message) == -1);
  CHECK(std::strstr(message, "[5 x 4]"));

  long *newSizes = nullptr, *newStrides = nullptr;
  const auto expand = [&](const Sizes& target) {
    return THLongStorage_inferExpandGeometry(column.data(), strides.data(), 2, SizeStorage(target).storage, &newSizes,
                                             &newStrides, message, sizeof message);
  };
  REQUIRE(expand({2, 1, -1, 4}) == 0);
  CHECK(Sizes(newSizes, newSizes + 4) == Sizes{2, 1, 3, 4});
  CHECK(Sizes(newStrides, newStrides + 4) == Sizes{0, 21, 7, 0});
  THFree(newSizes);
  THFree(newStrides);
  for (const Sizes& bad : {Sizes{3}, {4, 1}, {-1, 3, 1}, {3, 0}}) CHECK(expand(bad) == -1);
}
