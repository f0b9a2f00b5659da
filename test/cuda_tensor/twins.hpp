// Calls a function of TH and its twin in THC on equal tensors, and compares all that they leave.
#pragma once

#include "THC.h"
#include "test/tensor/support.hpp"

// As API and FLOATING_API. The state is the first argument.
#define FLOATING_CUDA_API(type, name) \
  rk::test::chosen(type, THCudaTensor_##name, THCudaDoubleTensor_##name, THCudaHalfTensor_##name)
#define CUDA_API(type, name)                                                                                        \
  rk::test::chosen(type, THCudaByteTensor_##name, THCudaCharTensor_##name, THCudaShortTensor_##name,                \
                   THCudaIntTensor_##name, THCudaLongTensor_##name, THCudaTensor_##name, THCudaDoubleTensor_##name, \
                   THCudaHalfTensor_##name)

#define TWINS(type, name) (rk::test::Twins{#name, API(type, name), CUDA_API(type, name)})
#define FLOATING_TWINS(type, name) (rk::test::Twins{#name, FLOATING_API(type, name), FLOATING_CUDA_API(type, name)})

namespace rk::test {

THCState* cudaState();

// A tensor on the current device with the layout of an array, and a copy of its whole storage.
class Mirror {
 public:
  explicit Mirror(const Array& model);
  Mirror(const Mirror&) = delete;
  ~Mirror();

  // The reverse.
  Array fetch() const;
  Values values() const { return fetch().values(); }
  void* raw() const { return raw_; }

 private:
  ElementType type_;
  RawTensor* raw_;
};

// An argument of both functions. THC's gets a mirror of each array, the same one if it is given twice.
struct Given {
  enum class Role { Mirrored, Positions, OnHost };

  Given(double number) : plain(number) {}
  Given(void* pointer) : plain(pointer) {}
  Given(const Array& array, Role role = Role::Mirrored) : plain(array), array(&array), role(role) {}

  Argument plain;
  const Array* array = nullptr;
  Role role = Role::OnHost;
};

// A result that TH counts from zero and THC from one.
inline Given positions(const Array& array) { return {array, Given::Role::Positions}; }
inline Given onHost(const Array& array) { return {array, Given::Role::OnHost}; }

struct Twins {
  const char* name;
  Function host;
  Function device;
  double tolerance = 0;  // as errorOf measures it

  // Allows that many roundings of the type.
  Twins within(double roundings, ElementType type) const { return {name, host, device, roundings * epsilonOf(type)}; }

  template <class... A>
  void operator()(const A&... given) const {
    compare({Given(given)...}, "");
  }
  // Both must fail with the same message, which holds the phrase.
  template <class... A>
  void refuse(const std::string& phrase, const A&... given) const {
    compare({Given(given)...}, phrase);
  }

 private:
  void compare(std::initializer_list<Given> given, const std::string& phrase) const;
};

using TrialBody = std::function<void(const Trial&)>;

// Small trials of each type, one of them with more dimensions than a kernel takes.
void forSmallTrials(std::span<const ElementType> types, int count, const TrialBody& body);
// Those, and large trials of the types that have kernels of their own.
void forAllTrials(std::span<const ElementType> types, int count, const TrialBody& body);

// Of either sign if the type has both, and fractional if it can be, in any layout.
Array anyValues(const Trial& trial, double magnitude);

}  // namespace rk::test
