#include "TH/cpu/random.hpp"

#include <unistd.h>

#include <cstring>

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

static_assert(sizeof(THGenerator) == 5048, "saved files hold a generator's bytes");

// Words are made this many at a time, and used while they are in the first-level cache.
constexpr Index batchWords = 4096;

// In additions, for parallelFor.
Index costOfValue(Distribution::Kind kind) {
  using Kind = Distribution::Kind;
  if (kind == Kind::Bernoulli || kind == Kind::Uniform) return 1;
  return kind == Kind::Geometric ? 32 : 4;
}

void drawSerially(THGenerator& generator, const Distribution& from, ElementType type, std::byte* values, Index count) {
  const Twister& twister = dispatch<TwisterKernels>();
  const ElementType drawn = drawnType(from.kind, type);
  constexpr Index spareWords = maxVectorBytes / sizeof(uint32_t);
  constexpr Index stagedValues = stagingBytes / sizeof(double);
  alignas(maxVectorBytes) uint32_t words[batchWords + spareWords];
  alignas(maxVectorBytes) std::byte staged[stagingBytes];
  for (Index done = 0; done < count; done += batchWords, values += batchWords * sizeOf(type)) {
    const Index batch = smaller(batchWords, count - done);
    twister.read(generator, words, batch);
    std::fill_n(words + batch, spareWords, 0);
    if (drawn == type) {
      twister.transform(from, type, values, words, batch);
      continue;
    }
    for (Index i = 0; i < batch; i += stagedValues) {
      const Index part = smaller(stagedValues, batch - i);
      twister.transform(from, drawn, staged, words + i, part);
      movement().convert(type, values + i * sizeOf(type), drawn, staged, part);
    }
  }
}

// Each thread skips a copy of the generator to its share, which costs far less than making the values.
void drawInBulk(THGenerator& generator, const Distribution& from, ElementType type, std::byte* values, Index count) {
  const Index batches = ceilDiv(count, batchWords);
  const Index batchCost = batchWords * costOfValue(from.kind);
  if (batches * batchCost < 2 * parallelGrain) return drawSerially(generator, from, type, values, count);
  const THGenerator start = generator;
  parallelFor(batches, batchCost, [&](Index begin, Index end) {
    THGenerator copy;
    THGenerator& own = end == batches ? generator : (copy = start);
    const Index first = begin * batchWords;
    readWords(own, nullptr, first);
    drawSerially(own, from, type, values + first * sizeOf(type), smaller(count, end * batchWords) - first);
  });
}

}  // namespace

void readWords(THGenerator& generator, uint32_t* words, Index count) {
  dispatch<TwisterKernels>().read(generator, words, count);
}

void runDraw(Device, THGenerator& generator, const Distribution& from, const Operand& result) {
  const Index count = result.count();
  if (!from.isPaired()) return drawInBulk(generator, from, result.type, result.data, count);

  // A pair left over comes first. The last is made singly too, as its exact bits stay in the generator.
  Index done = 0;
  const auto drawOne = [&] {
    const double value = nextOfPair(generator, from);
    visitType(result.type, [&]<class T>(T) { reinterpret_cast<T*>(result.data)[done++] = elementCast<T>(value); });
  };
  if (count > 0 && generator.normal_is_valid) drawOne();
  const Index bulk = (count - done - 1) / 2 * 2;
  drawInBulk(generator, from, result.type, result.data + done * sizeOf(result.type), bulk);
  for (done += bulk; done < count;) drawOne();
}

double nextOfPair(THGenerator& generator, const Distribution& from) {
  generator.normal_is_valid = !generator.normal_is_valid;
  if (generator.normal_is_valid) {
    generator.normal_x = nextUnit(generator);
    generator.normal_y = nextUnit(generator);
    generator.normal_rho = ops::normalRadius(generator.normal_y);
  }
  const double angle = 2 * ops::pi * generator.normal_x;
  return ops::normalValue(from, generator.normal_rho, generator.normal_is_valid ? std::cos(angle) : std::sin(angle));
}

void seed(THGenerator& generator, unsigned long value) {
  std::memset(&generator, 0, sizeof generator);  // padding too, because states are compared as bytes
  generator.the_initial_seed = value;
  generator.left = 1;
  generator.seeded = 1;
  auto word = uint32_t(value);
  for (uint32_t i = 0; i < stateWords; word = 1812433253U * (word ^ (word >> 30)) + ++i) generator.state[i] = word;
}

unsigned long seedFromEntropy(THGenerator& generator) {
  unsigned long value = 0;
  require(getentropy(&value, sizeof value) == 0, "the system has no entropy to seed a generator with");
  seed(generator, value);
  return value;
}

bool isValid(const THGenerator& generator) {
  return generator.seeded == 1 && generator.left > 0 && generator.left <= stateWords && generator.next <= stateWords &&
         wordsReady(generator) == generator.left - 1;
}

}  // namespace rk::cpu
