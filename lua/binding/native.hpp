// How the binding, which is written once, calls the TH and THC functions that exist once for each element type.
#pragma once

#include <array>
#include <bit>
#include <climits>
#include <type_traits>
#include <utility>

#include "TH.h"

struct THCState;

namespace rk::binding {

// Tensors and storages of all types and devices start with one layout, so the byte ones stand for any of them.
using Tensor = THByteTensor;
using Storage = THByteStorage;

enum TypeId : unsigned char { Byte, Char, Short, Int, Long, Float, Double, Half };
constexpr int kTypeCount = Half + 1;

// Truncates. NaN and numbers beyond the range give LONG_MIN, which no size or index check accepts.
inline long toLong(double number) { return number > -0x1p63 && number < 0x1p63 ? static_cast<long>(number) : LONG_MIN; }

template <class To, class From>
To convert(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (std::is_pointer_v<To>) {
    return static_cast<To>(const_cast<void*>(static_cast<const void*>(value)));
  } else if constexpr (std::is_class_v<To>) {  // either library's half
    return std::bit_cast<To>(TH_float2half(static_cast<float>(value)));
  } else if constexpr (std::is_class_v<From>) {
    return TH_half2float(std::bit_cast<THHalf>(value));
  } else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    return static_cast<To>(toLong(value));
  } else {
    return static_cast<To>(value);
  }
}

// One argument of a function from the overload table.
union Slot {
  void* pointer;
  double number;
};

// A function from the overload table, reduced to one signature.
struct Native {
  double (*call)(const Slot* arguments, THCState* state) = nullptr;
  unsigned short pointerArguments = 0;  // one bit each, which lets the table be checked as it compiles
  unsigned char arity = 0;
  bool returnsValue = false;
};

// The function for each element type; `call` is null where the type lacks it.
using Natives = std::array<Native, kTypeCount>;

// The parameters of a TH function, or those that follow the state in a THC function.
template <class Result, class... Parameters>
struct Signature {
  template <auto function>
  static Result call(THCState* state, Parameters... arguments) {
    if constexpr (std::is_same_v<decltype(function), Result (*)(Parameters...)>) {
      return function(arguments...);
    } else {
      return function(state, arguments...);
    }
  }

  template <class To>
  static To read(Slot slot) {
    if constexpr (std::is_pointer_v<To>) {
      return static_cast<To>(slot.pointer);
    } else {
      return convert<To>(slot.number);
    }
  }

  template <auto function, size_t... position>
  static double callWithSlots(const Slot* slots, THCState* state) {
    if constexpr (std::is_void_v<Result>) {
      call<function>(state, read<Parameters>(slots[position])...);
      return 0;
    } else {
      return convert<double>(call<function>(state, read<Parameters>(slots[position])...));
    }
  }

  template <auto function, size_t... position>
  static constexpr Native native(std::index_sequence<position...>) {
    return {callWithSlots<function, position...>, ((std::is_pointer_v<Parameters> << position) | ... | 0),
            sizeof...(Parameters), !std::is_void_v<Result>};
  }

  template <auto function, class Returned, class... Arguments>
  static Returned callConverting(Arguments... arguments, THCState* state) {
    if constexpr (std::is_void_v<Returned>) {
      call<function>(state, convert<Parameters>(arguments)...);
    } else {
      return convert<Returned>(call<function>(state, convert<Parameters>(arguments)...));
    }
  }

  using Positions = std::index_sequence_for<Parameters...>;
};

template <class Result, class... Parameters>
Signature<Result, Parameters...> signatureOf(Result (*)(Parameters...));
template <class Result, class... Parameters>
Signature<Result, Parameters...> signatureOf(Result (*)(THCState*, Parameters...));

template <auto function, class Traits = decltype(signatureOf(function))>
constexpr Native native = Traits::template native<function>(typename Traits::Positions{});

// Names a function for an Entry.
template <auto function>
struct Erased {
  THCState* state = nullptr;
};

// Holds any function with as many parameters, whose arguments and result it converts, and the state for that function.
template <class Function>
class Entry;

template <class Result, class... Arguments>
class Entry<Result(Arguments...)> {
 public:
  constexpr Entry() = default;
  template <auto function>
  constexpr Entry(Erased<function> erased)
      : call_(decltype(signatureOf(function))::template callConverting<function, Result, Arguments...>),
        state_(erased.state) {}

  Result operator()(Arguments... arguments) const { return call_(arguments..., state_); }

 private:
  Result (*call_)(Arguments..., THCState*) = nullptr;
  THCState* state_ = nullptr;
};

}  // namespace rk::binding
