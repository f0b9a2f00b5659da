// The overloads that need more than one plain TH call name one of these steps.
#pragma once

#include "lua/binding/overload.hpp"

namespace rk::binding {

int giveBoolean(Call& call);
int giveReal(Call& call);  // a number, cast to the element type

// TH writes positions counted from zero, and Lua wants them from one, as THC writes them.
int givePositions(Call& call);
int givePermutation(Call& call);
int drawFromAliasTable(Call& call);

// These size a result that the caller left out.
int gatherInto(Call& call);
int multiplyInto(Call& call);

int squeezeToNumber(Call& call);
int concatenateList(Call& call);

// Lua's upper bound is included and TH's is not.
int fillBetween(Call& call);
long drawBetween(THGenerator* generator, long lowest, long highest);

// Operators with the number on the left, and the product that does not exist.
int swapOperands(Call& call);
int subtractFromNumber(Call& call);
int refuseProduct(Call& call);

}  // namespace rk::binding
