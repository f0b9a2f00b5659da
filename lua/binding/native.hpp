// How the binding, which is written once, calls TH functions that exist once for each element type.
#pragma once

#include <array>
#include <climits>
#include <type_traits>
#include <utility>

#include "TH.h"

namespace rk::binding {

// Tensors and storages of all types share one layout, so the byte ones stand for any of them.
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
  } else if constexpr (std::is_same_v<To, THHalf>) {
    return TH_float2half(static_cast<float>(value));
  } else if constexpr (std::is_same_v<From, THHalf>) {
    return TH_half2float(value);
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
  double (*call)(const Slot* arguments) = nullptr;
  unsigned short pointerArguments = 0;  // one bit each, which lets the table be checked as it compiles
  unsigned char arity = 0;
  bool returnsValue = false;
};

// The function for each element type; `call` is null where the type lacks it.
using Natives = std::array<Native, kTypeCount>;

template <class Function>
struct Signature;

template <class Result, class... Parameters>
struct Signature<Result (*)(Parameters...)> {
  template <class To>
  static To read(Slot slot) {
    if constexpr (std::is_pointer_v<To>) {
      return static_cast<To>(slot.pointer);
    } else {
      return convert<To>(slot.number);
    }
  }

  template <auto function, size_t... position>
  static double callWithSlots(const Slot* slots) {
    if constexpr (std::is_void_v<Result>) {
      function(read<Parameters>(slots[position])...);
      return 0;
    } else {
      return convert<double>(function(read<Parameters>(slots[position])...));
    }
  }

  template <auto function, size_t... position>
  static constexpr Native native(std::index_sequence<position...>) {
    return {callWithSlots<function, position...>, ((std::is_pointer_v<Parameters> << position) | ... | 0),
            sizeof...(Parameters), !std::is_void_v<Result>};
  }

  template <auto function, class Returned, class... Arguments>
  static Returned callConverting(Arguments... arguments) {
    if constexpr (std::is_void_v<Returned>) {
      function(convert<Parameters>(arguments)...);
    } else {
      return convert<Returned>(function(convert<Parameters>(arguments)...));
    }
  }

  using Positions = std::index_sequence_for<Parameters...>;
};

template <auto function, class Traits = Signature<decltype(function)>>
constexpr Native native = Traits::template native<function>(typename Traits::Positions{});

// Converts to a pointer to any function with as many parameters, whose arguments and result it converts in turn.
template <auto function>
struct Erased {
  template <class Result, class... Arguments>
  using Pointer = Result (*)(Arguments...);

  template <class Result, class... Arguments>
  constexpr operator Pointer<Result, Arguments...>() const {
    return Signature<decltype(function)>::template callConverting<function, Result, Arguments...>;
  }
};

}  // namespace rk::binding
