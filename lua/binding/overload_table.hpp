// The overload table: every math function of `torch`, and the methods and operators that go with it.
// A row is a Lua name, the TH function for each element type that has it, and that function's parameters.
//
// libtorch and libcutorch each include it once, having defined:
//   ON(Type, f)        the function `f` of that element type
//   DRAW_ON(Type, f)   the same for one that TH gives a generator as its second argument
//   EITHER(a, b)       a in libtorch, and b in libcutorch
//   HOST(natives)      these functions in libtorch, and none in libcutorch
//   kOnDevice
#pragma once

#include "THMath.h"
#include "lua/binding/steps.hpp"

namespace rk::binding {
namespace {

using enum Presence;

// Operands.
constexpr Parameter tensor{Kind::Tensor}, vector = tensor.ofRank(1), matrix = tensor.ofRank(2);
constexpr Parameter cube = tensor.ofRank(3), mask{Kind::Mask}, indices{Kind::Indices};
constexpr Parameter source = tensor.with(Required, Optional);  // a method works in place without it
constexpr Parameter same = tensor.fixed();                     // the result, once more
constexpr Parameter generator = Parameter{Kind::Generator}.optional();
constexpr Parameter drawsFrom = kOnDevice ? generator.fixed() : generator;  // a device draws from its own

// Results.
constexpr Parameter self = tensor.returned(), result = self.optional(), fresh = self.fixed();
constexpr Parameter target = self.with(Optional, Required);  // a method writes to its own tensor
constexpr Parameter alike{
    .kind = Kind::Tensor, .presence = {Hidden, Hidden}, .isReturned = true, .isLikeOperand = true};
constexpr Parameter output = self.with(Together, Together);
constexpr Parameter positions = indices.returned().optional(), targetPositions = positions.with(Optional, Required);
constexpr Parameter pivots = Parameter{Kind::IntTensor}.returned().with(Together, Together);

// Numbers and options.
constexpr Parameter real{Kind::Real}, accreal{Kind::Accreal}, number{Kind::Double}, count{Kind::Long};
constexpr Parameter integer{Kind::Int}, dim{Kind::Dimension}, sizes{Kind::Sizes};
constexpr Parameter scale = real.optional(1), zero = number.fixed(0), one = number.fixed(1);
constexpr Parameter flag = Parameter{Kind::Boolean}.optional(false), keepDim = flag.fixed(true);
constexpr Parameter lastDim{.kind = Kind::Dimension, .presence = {Optional, Optional}, .defaultsToLast = true};

constexpr Parameter letter(char usual, char other) {
  return {.kind = Kind::Letter, .presence = {Optional, Optional}, .letters = {usual, other}};
}
constexpr Parameter extent = letter('V', 'F'), triangle = letter('U', 'L');
constexpr Parameter flipped = letter('C', 0).fixed(), unflipped = letter('X', 0).fixed();

// The functions for each type.
constexpr Natives only(std::initializer_list<TypeId> types, Native function) {
  Natives natives{};
  for (const TypeId type : types) natives[type] = function;
  return natives;
}
constexpr Natives everyType(Native function) {
  return only({Byte, Char, Short, Int, Long, Float, Double, Half}, function);
}
constexpr Natives floatingTypes(Native function) { return only({Float, Double, Half}, function); }

template <double (*function)(double)>
constexpr Natives ofNumber = floatingTypes(native<function>);
template <double (*function)(double, double)>
constexpr Natives ofNumbers = floatingTypes(native<function>);

double magnitude(double value) { return fabs(value); }

// clang-format off
#define ALL(f) {ON(Byte, f), ON(Char, f), ON(Short, f), ON(Int, f), ON(Long, f), ON(Float, f), ON(Double, f), ON(Half, f)}
#define SIGNED(f) {Native{}, {}, {}, ON(Int, f), ON(Long, f), ON(Float, f), ON(Double, f), ON(Half, f)}
#define FLOATING(f) {Native{}, {}, {}, {}, {}, ON(Float, f), ON(Double, f), ON(Half, f)}
#define LAPACK(f) {Native{}, {}, {}, {}, {}, ON(Float, f), ON(Double, f)}
#define BYTE(f) {ON(Byte, f)}
#define DRAW_FLOATING(f) {Native{}, {}, {}, {}, {}, DRAW_ON(Float, f), DRAW_ON(Double, f), DRAW_ON(Half, f)}
#define DRAW_ALL(f) {DRAW_ON(Byte, f), DRAW_ON(Char, f), DRAW_ON(Short, f), DRAW_ON(Int, f), DRAW_ON(Long, f), \
                     DRAW_ON(Float, f), DRAW_ON(Double, f), DRAW_ON(Half, f)}

#define WITH_NUMBER(name, f) {name, ALL(f), {target, source, real}}
#define WITH_TENSOR(name, f) {name, ALL(f), {target, source, tensor}}
#define ELEMENTWISE(f, scalar)                   \
  {#f, FLOATING(f), {target, source}},           \
  {#f, ofNumber<scalar>, {real}, giveReal}
#define COMPARISON(f)                                                 \
  {#f, ALL(f##Value), {mask.returned().optional(), tensor, real}},    \
  {#f, ALL(f##ValueT), {self, tensor, real}},                         \
  {#f, ALL(f##Tensor), {mask.returned().optional(), tensor, tensor}}, \
  {#f, ALL(f##TensorT), {self, tensor, tensor}}
// In a method, one number scales the product; with two, the first scales the sum.
#define ADD_PRODUCT(f, sum, left, right)                                                                       \
  {#f, ALL(f), {result, scale, tensor.ofRank(sum), scale, left, right}, callNative, Scope::Function},          \
  {#f, ALL(f), {self.ofRank(sum), one, source.ofRank(sum), scale, left, right}, callNative, Scope::Method},    \
  {#f, ALL(f), {self.ofRank(sum), real, source.ofRank(sum), real, left, right}, callNative, Scope::Method}
#define CONVOLUTION_2D(name, flip)                                                                                     \
  {name, HOST(ALL(conv2Dmul)), {result, zero, one, matrix, matrix, one, one, extent, flip}},                           \
  {name, HOST(ALL(conv2Dcmul)), {result, zero, one, cube, cube, one, one, extent, flip}},                              \
  {name, HOST(ALL(conv2Dmv)), {result, zero, one, cube, tensor.ofRank(4), one, one, extent, flip}}
#define CONVOLUTION_3D(name, flip)                                                                                     \
  {name, HOST(ALL(conv3Dmul)), {result, zero, one, cube, cube, one, one, one, extent, flip}},                          \
  {name, HOST(ALL(conv3Dcmul)), {result, zero, one, tensor.ofRank(4), tensor.ofRank(4), one, one, one, extent, flip}}, \
  {name, HOST(ALL(conv3Dmv)), {result, zero, one, tensor.ofRank(4), tensor.ofRank(5), one, one, one, extent, flip}}
#define DISTRIBUTION(f, first, second)                                                                      \
  {#f, floatingTypes(native<THRandom_##f>), {generator, number.optional(first), number.optional(second)}},  \
  {#f, DRAW_FLOATING(f), {self, drawsFrom, real.optional(first), real.optional(second)}}
#define SOLVER callNative, kOnDevice ? Scope::Both : Scope::Function
#define METHOD callNative, Scope::Method
#define MODULE callNative, Scope::Module

constexpr Overload kOverloads[] = {
  // Construction.
  {"zero", ALL(zero), {self}},
  {"fill", ALL(fill), {self, real}},
  {"zeros", ALL(zeros), {target, sizes}},
  {"ones", ALL(ones), {target, sizes}},
  {"eye", ALL(eye), {target, count, count.optional(0)}},
  {"range", ALL(range), {target, accreal, accreal, accreal.optional(1)}},
  {"linspace", FLOATING(linspace), {target, real, real, count.optional(100)}},
  {"logspace", FLOATING(logspace), {target, real, real, count.optional(100)}},

  // Rearranging.
  {"reshape", ALL(reshape), {result, tensor, sizes}},
  {"squeeze", ALL(squeeze), {result, tensor}, squeezeToNumber},
  {"squeeze", ALL(squeeze1d), {result, tensor, dim}, squeezeToNumber},
  {"cat", ALL(cat), {result, tensor, tensor, dim.optional(-1)}},
  {"cat", ALL(catArray), {result, {Kind::TensorList}, zero, dim.optional(-1)}, concatenateList},
  {"diag", ALL(diag), {result, tensor, integer.optional(0)}},
  {"tril", ALL(tril), {result, tensor, integer.optional(0)}},
  {"triu", ALL(triu), {result, tensor, integer.optional(0)}},

  // Indices and masks.
  {"gather", ALL(gather), {result, tensor, dim, indices}, gatherInto},
  {"scatter", ALL(scatter), {self, dim, indices, tensor}},
  {"scatter", ALL(scatterFill), {self, dim, indices, real}},
  {"nonzero", ALL(nonzero), {positions, tensor}, givePositions},
  {"index", ALL(indexSelect), {result, tensor, dim, indices}, METHOD},
  {"indexCopy", ALL(indexCopy), {self, dim, indices, tensor}, METHOD},
  {"indexAdd", ALL(indexAdd), {self, dim, indices, tensor}, METHOD},
  {"indexFill", ALL(indexFill), {self, dim, indices, real}, METHOD},
  {"maskedSelect", ALL(maskedSelect), {result, tensor, mask}, METHOD},
  {"maskedCopy", ALL(maskedCopy), {self, mask, tensor}, METHOD},
  {"maskedFill", ALL(maskedFill), {self, mask, real}, METHOD},

  // Arithmetic.
  WITH_NUMBER("add", add),
  {"add", ALL(cadd), {target, source, scale, tensor}},
  WITH_NUMBER("csub", sub),
  {"csub", ALL(csub), {target, source, scale, tensor}},
  WITH_NUMBER("mul", mul), WITH_TENSOR("cmul", cmul),
  WITH_NUMBER("div", div), WITH_TENSOR("cdiv", cdiv),
  WITH_NUMBER("fmod", fmod), WITH_TENSOR("cfmod", cfmod),
  WITH_NUMBER("mod", fmod), WITH_TENSOR("cmod", cfmod),
  WITH_NUMBER("remainder", remainder), WITH_TENSOR("cremainder", cremainder),
  WITH_NUMBER("lshift", lshift), WITH_TENSOR("clshift", clshift),
  WITH_NUMBER("rshift", rshift), WITH_TENSOR("crshift", crshift),
  {"bitand", ALL(bitand), {target, source, real}}, WITH_TENSOR("cbitand", cbitand),
  {"bitor", ALL(bitor), {target, source, real}}, WITH_TENSOR("cbitor", cbitor),
  WITH_NUMBER("bitxor", bitxor), WITH_TENSOR("cbitxor", cbitxor),
  WITH_TENSOR("cmax", cmax), WITH_NUMBER("cmax", cmaxValue),
  WITH_TENSOR("cmin", cmin), WITH_NUMBER("cmin", cminValue),
  WITH_TENSOR("cpow", cpow),
  {"addcmul", ALL(addcmul), {target, source, scale, tensor, tensor}},
  {"addcdiv", ALL(addcdiv), {target, source, scale, tensor, tensor}},
  {"clamp", ALL(clamp), {target, source, real, real}},
  {"sign", ALL(sign), {target, source}},
  {"neg", FLOATING(neg), {target, source}},
  {"cinv", FLOATING(cinv), {target, source}},
  {"abs", EITHER(SIGNED(abs), ALL(abs)), {target, source}},
  {"abs", only({Int, Long, Float, Double, Half}, native<magnitude>), {real}, giveReal},
  {"pow", FLOATING(pow), {target, source, real}},
  {"pow", FLOATING(tpow), {target, real, source}},
  {"pow", ofNumbers<pow>, {real, real}, giveReal},
  {"atan2", FLOATING(atan2), {target, source, tensor}},
  {"atan2", ofNumbers<atan2>, {real, real}, giveReal},
  {"lerp", FLOATING(lerp), {target, source, tensor, real}},
  {"lerp", floatingTypes(native<TH_lerp>), {real, real, real}, giveReal},
  ELEMENTWISE(exp, exp), ELEMENTWISE(log, log), ELEMENTWISE(log1p, log1p), ELEMENTWISE(sigmoid, TH_sigmoid),
  ELEMENTWISE(sqrt, sqrt), ELEMENTWISE(rsqrt, TH_rsqrt),
  ELEMENTWISE(sin, sin), ELEMENTWISE(asin, asin), ELEMENTWISE(sinh, sinh),
  ELEMENTWISE(cos, cos), ELEMENTWISE(acos, acos), ELEMENTWISE(cosh, cosh),
  ELEMENTWISE(tan, tan), ELEMENTWISE(atan, atan), ELEMENTWISE(tanh, tanh),
  ELEMENTWISE(round, round), ELEMENTWISE(ceil, ceil), ELEMENTWISE(floor, floor),
  ELEMENTWISE(trunc, trunc), ELEMENTWISE(frac, TH_frac),

  // Comparisons.
  COMPARISON(lt), COMPARISON(le), COMPARISON(gt), COMPARISON(ge), COMPARISON(eq), COMPARISON(ne),
  {"equal", ALL(equal), {tensor, tensor}, giveBoolean},
  {"all", BYTE(logicalall), {tensor}, giveBoolean},
  {"any", BYTE(logicalany), {tensor}, giveBoolean},

  // Reductions and scans.
  {"numel", ALL(numel), {tensor}},
  {"sum", ALL(sumall), {tensor}},
  {"sum", ALL(sum), {result, tensor, dim, keepDim}},
  {"prod", ALL(prodall), {tensor}},
  {"prod", ALL(prod), {result, tensor, dim, keepDim}},
  {"mean", EITHER(FLOATING(meanall), ALL(meanall)), {tensor}},
  {"mean", EITHER(FLOATING(mean), ALL(mean)), {result, tensor, dim, keepDim}},
  {"var", FLOATING(varall), {tensor, flag}},
  {"var", FLOATING(var), {result, tensor, dim, flag, keepDim}},
  {"std", FLOATING(stdall), {tensor, flag}},
  {"std", FLOATING(std), {result, tensor, dim, flag, keepDim}},
  {"norm", FLOATING(normall), {tensor, real.optional(2)}},
  {"norm", FLOATING(norm), {result, tensor, real, dim, keepDim}},
  {"dist", FLOATING(dist), {tensor, tensor, real.optional(2)}},
  {"renorm", FLOATING(renorm), {target, source, real, dim, real}},
  {"cumsum", ALL(cumsum), {result, tensor, dim.optional(1)}},
  {"cumprod", ALL(cumprod), {result, tensor, dim.optional(1)}},
  {"histc", HOST(FLOATING(histc)), {result, tensor, count.optional(100), number.optional(0), number.optional(0)}},
  {"bhistc", HOST(FLOATING(bhistc)), {result, tensor, count.optional(100), number.optional(0), number.optional(0)}},

  // Order.
  {"min", ALL(minall), {tensor}},
  {"min", ALL(min), {result, positions, tensor, dim, keepDim}, givePositions},
  {"max", ALL(maxall), {tensor}},
  {"max", ALL(max), {result, positions, tensor, dim, keepDim}, givePositions},
  {"sort", ALL(sort), {result, positions, tensor, lastDim, flag}, givePositions},
  {"topk", ALL(topk), {result, positions, tensor, count.optional(1), lastDim, flag, flag}, givePositions},
  {"kthvalue", HOST(ALL(kthvalue)), {result, positions, tensor, count, lastDim, keepDim}, givePositions},
  {"median", ALL(median), {result, positions, tensor, lastDim, keepDim}, givePositions},
  {"mode", ALL(mode), {result, positions, tensor, lastDim, keepDim}, givePositions},

  // Products.
  {"dot", ALL(dot), {tensor, tensor}},
  {"trace", ALL(trace), {tensor}},
  {"cross", ALL(cross), {result, tensor, tensor, dim.optional(0)}},
  {"match", HOST(ALL(match)), {target, tensor, tensor, scale}},
  {"mv", ALL(addmv), {target, zero, same, one, matrix, vector}, multiplyInto},
  {"mm", ALL(addmm), {target, zero, same, one, matrix, matrix}, multiplyInto},
  {"bmm", ALL(baddbmm), {target, zero, same, one, cube, cube}, multiplyInto},
  {"ger", ALL(addr), {target, zero, same, one, vector, vector}, multiplyInto},
  ADD_PRODUCT(addmv, 1, matrix, vector),
  ADD_PRODUCT(addmm, 2, matrix, matrix),
  ADD_PRODUCT(addr, 2, vector, vector),
  ADD_PRODUCT(addbmm, 2, cube, cube),
  ADD_PRODUCT(baddbmm, 3, cube, cube),
  CONVOLUTION_2D("conv2", flipped), CONVOLUTION_2D("xcorr2", unflipped),
  CONVOLUTION_3D("conv3", flipped), CONVOLUTION_3D("xcorr3", unflipped),

  // LAPACK.
  {"gesv", LAPACK(gesv), {output, output, tensor, tensor}, SOLVER},
  {"gels", LAPACK(gels), {output, output, tensor, tensor}, SOLVER},
  {"trtrs", HOST(LAPACK(trtrs)), {output, output, tensor, tensor, triangle, letter('N', 'T'), letter('N', 'U')}, SOLVER},
  {"symeig", LAPACK(syev), {output, output, tensor, letter('N', 'V'), triangle}, SOLVER},
  {"eig", LAPACK(geev), {output, output, tensor, letter('N', 'V')}, SOLVER},
  {"svd", LAPACK(gesvd), {output, output, output, tensor, letter('S', 'A')}, SOLVER},
  {"inverse", LAPACK(getri), {output, tensor}, SOLVER},
  {"potrf", LAPACK(potrf), {output, tensor, triangle}, SOLVER},
  {"potrs", LAPACK(potrs), {output, tensor, tensor, triangle}, SOLVER},
  {"potri", LAPACK(potri), {output, tensor, triangle}, SOLVER},
  {"pstrf", HOST(LAPACK(pstrf)), {output, pivots, tensor, triangle, real.optional(-1)}, SOLVER},
  {"qr", LAPACK(qr), {output, output, tensor}, SOLVER},
  {"geqrf", HOST(LAPACK(geqrf)), {output, output, tensor}, SOLVER},
  {"orgqr", HOST(LAPACK(orgqr)), {output, tensor, tensor}, SOLVER},
  {"ormqr", HOST(LAPACK(ormqr)), {output, tensor, tensor, tensor, letter('L', 'R'), letter('N', 'T')}, SOLVER},

  // Random numbers.
  {"seed", everyType(native<THRandom_seed>), {generator}, MODULE},
  {"initialSeed", everyType(native<THRandom_initialSeed>), {generator}, MODULE},
  {"manualSeed", everyType(native<THRandom_manualSeed>), {generator, count}, MODULE},
  {"getRNGState", HOST(BYTE(getRNGState)), {generator, result}, MODULE},
  {"setRNGState", HOST(BYTE(setRNGState)), {generator, result}, MODULE},
  {"random", everyType(native<drawBetween>), {generator, count.optional(1), count}},
  {"random", everyType(native<THRandom_random>), {generator}},
  {"random", HOST(ALL(clampedRandom)), {self, generator, count.optional(1), count}, fillBetween},
  {"random", HOST(ALL(random)), {self, generator}},
  {"randperm", HOST(ALL(randperm)), {target, generator, count}, givePermutation},
  {"rand", DRAW_FLOATING(rand), {target, drawsFrom, sizes}},
  {"randn", DRAW_FLOATING(randn), {target, drawsFrom, sizes}},
  {"geometric", everyType(native<THRandom_geometric>), {generator, number}},
  {"geometric", DRAW_ALL(geometric), {self, drawsFrom, number}},
  {"bernoulli", everyType(native<THRandom_bernoulli>), {generator, number.optional(0.5)}},
  {"bernoulli", DRAW_ALL(bernoulli), {self, drawsFrom, number.optional(0.5)}},
  {"bernoulli", DRAW_ALL(bernoulli_FloatTensor), {self, drawsFrom, {Kind::FloatTensor}}},
  {"bernoulli", DRAW_ALL(bernoulli_DoubleTensor), {self, drawsFrom, {Kind::DoubleTensor}}},
  {"exponential", floatingTypes(native<THRandom_exponential>), {generator, number}},
  {"exponential", DRAW_FLOATING(exponential), {self, drawsFrom, real}},
  DISTRIBUTION(uniform, 0, 1), DISTRIBUTION(normal, 0, 1), DISTRIBUTION(cauchy, 0, 1), DISTRIBUTION(logNormal, 1, 2),
  {"multinomial", DRAW_FLOATING(multinomial), {targetPositions, drawsFrom, tensor, integer, flag}, givePositions},
  {"multinomialAliasSetup_", FLOATING(multinomialAliasSetup), {tensor, targetPositions, target}, givePositions},
  {"multinomialAlias_", DRAW_FLOATING(multinomialAliasDraw), {targetPositions, drawsFrom, indices, tensor}, drawFromAliasTable},

  // Operators. Lua gives the operand of a unary one twice.
  {"__add__", ALL(cadd), {alike, tensor, one, tensor}, METHOD},
  {"__add__", ALL(add), {alike, tensor, real}, METHOD},
  {"__add__", ALL(add), {alike, real, tensor}, swapOperands, Scope::Method},
  {"__sub__", ALL(csub), {alike, tensor, one, tensor}, METHOD},
  {"__sub__", ALL(sub), {alike, tensor, real}, METHOD},
  {"__sub__", ALL(csub), {alike, real, one, tensor}, subtractFromNumber, Scope::Method},
  {"__unm__", ALL(mul), {alike, tensor, real.fixed(-1), tensor.optional()}, METHOD},
  {"__mul__", ALL(mul), {alike, tensor, real}, METHOD},
  {"__mul__", ALL(mul), {alike, real, tensor}, swapOperands, Scope::Method},
  {"__mul__", ALL(dot), {vector, vector}, giveReal, Scope::Method},
  {"__mul__", ALL(addmv), {fresh, zero, same, one, matrix, vector}, multiplyInto, Scope::Method},
  {"__mul__", ALL(addmm), {fresh, zero, same, one, matrix, matrix}, multiplyInto, Scope::Method},
  {"__mul__", ALL(dot), {tensor, tensor}, refuseProduct, Scope::Method},
  {"__div__", ALL(div), {alike, tensor, real}, METHOD},
  {"__mod__", ALL(remainder), {alike, tensor, real}, METHOD},
};
// clang-format on

// Whether each row gives its functions a pointer wherever they take one, and a number elsewhere.
constexpr bool rowsFitTheirFunctions() {
  for (const Overload& overload : kOverloads) {
    // An operator with a number on its left rearranges the arguments.
    if (overload.parameters[0].presence[AsMethod] == Hidden && overload.parameters[1].kind == Kind::Real) continue;
    for (const Native& function : overload.natives) {
      for (int i = 0; i < function.arity; ++i) {
        const Kind kind = overload.parameters[i].kind;
        const bool givesPointer = !isNumber(kind) && kind != Kind::Boolean;
        if (kind == Kind::None || givesPointer != (function.pointerArguments >> i & 1)) return false;
      }
    }
  }
  return true;
}
static_assert(rowsFitTheirFunctions());

}  // namespace

}  // namespace rk::binding
