#include "test/cuda_tensor/twins.hpp"

#include <algorithm>
#include <map>

namespace rk::test {
namespace {

template <class... Struct>
RawTensor* newTensor(ElementType type, Struct* (*... makers)(THCState*)) {
  void* made = nullptr;
  int index = 0;
  ((index++ == int(type) ? made = makers(cudaState()) : nullptr), ...);
  return static_cast<RawTensor*>(made);
}

Index storageSize(const RawTensor* tensor) { return tensor->storage ? tensor->storage->size : 0; }

void transfer(const RawTensor* to, const RawTensor* from, ElementType type, cudaMemcpyKind direction) {
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  REQUIRE(cudaMemcpy(to->storage->data, from->storage->data, storageSize(from) * sizeOf(type), direction) ==
          cudaSuccess);
}

Values storageOf(const Array& array) {
  return valuesOf(View<Cpu>({}, array.type, array.raw->storage->data, {storageSize(array.raw)}));
}

void countFromOne(const Array& places) {
  Values values = places.values();
  for (double& value : values) ++value;
  assign(places, values);
}

}  // namespace

THCState* cudaState() {
  static THCState* const state = [] {
    THCState* fresh = THCState_alloc();
    THCudaInit(fresh);
    return fresh;
  }();
  return state;
}

Mirror::Mirror(const Array& model)
    : type_(model.type),
      raw_(newTensor(type_, THCudaByteTensor_new, THCudaCharTensor_new, THCudaShortTensor_new, THCudaIntTensor_new,
                     THCudaLongTensor_new, THCudaTensor_new, THCudaDoubleTensor_new, THCudaHalfTensor_new)) {
  if (storageSize(model.raw) == 0) return;
  CUDA_API(type_, resize1d)(cudaState(), raw_, double(storageSize(model.raw)));
  transfer(raw_, model.raw, type_, cudaMemcpyHostToDevice);
  CUDA_API(type_, resizeNd)(cudaState(), raw_, double(model.rank()), model.raw->size, model.raw->stride);
  std::copy_n(model.raw->stride, model.rank(), raw_->stride);
  raw_->storageOffset = model.raw->storageOffset;
}

Mirror::~Mirror() { CUDA_API(type_, free)(cudaState(), raw_); }

Array Mirror::fetch() const {
  Array array(type_);
  if (storageSize(raw_) == 0) return array;
  array.resize({storageSize(raw_)});
  transfer(array.raw, raw_, type_, cudaMemcpyDeviceToHost);
  array.point(array.raw->storage, raw_->storageOffset,
              ShapeRequest({raw_->size, size_t(raw_->nDimension)}, raw_->stride));
  return array;
}

void Twins::compare(std::initializer_list<Given> given, const std::string& phrase) const {
  INFO(name);
  std::map<const Array*, Mirror> mirrors;
  std::map<const Array*, Index> sizesBefore;
  std::vector<Argument> forHost;
  std::vector<Argument> forDevice{cudaState()};
  for (const Given& argument : given) {
    forHost.push_back(argument.plain);
    forDevice.push_back(argument.plain);
    if (argument.role == Given::Role::OnHost) continue;
    forDevice.back() = mirrors.try_emplace(argument.array, *argument.array).first->second.raw();
    sizesBefore[argument.array] = storageSize(argument.array->raw);
  }

  double got = 0;
  double want = 0;
  const std::string deviceError = errorFrom([&] { got = device.caller(device.address, forDevice.data()); });
  const std::string hostError = errorFrom([&] { want = host.caller(host.address, forHost.data()); });
  REQUIRE(deviceError == hostError);
  INFO("wanted '" << phrase << "' in '" << hostError << "'");
  REQUIRE((phrase.empty() ? hostError.empty() : hostError.contains(phrase)));
  REQUIRE(errorOf({got}, {want}) <= tolerance);

  for (const Given& argument : given) {
    if (argument.role == Given::Role::OnHost) continue;
    INFO("argument " << &argument - given.begin() + 1);
    const Array& wanted = *argument.array;
    if (argument.role == Given::Role::Positions && phrase.empty()) countFromOne(wanted);
    const Array fetched = mirrors.at(&wanted).fetch();
    REQUIRE(shapeText(fetched.shape()) == shapeText(wanted.shape()));
    const double allowed = isFloatingType(wanted.type) ? tolerance : 0;
    REQUIRE(errorOf(fetched.values(), wanted.values()) <= allowed);
    // What lies between and beyond the elements must be untouched too.
    const Index size = storageSize(wanted.raw);
    if (size > wanted.count() && size == sizesBefore[&wanted]) {
      REQUIRE(errorOf(storageOf(fetched), storageOf(wanted)) <= allowed);
    }
  }
}

void forSmallTrials(std::span<const ElementType> types, int count, const TrialBody& body) {
  forTrials(types, count, body);
  Random random(count);
  for (const ElementType type : types) {
    const int dimension = int(random.between(0, 8));
    INFO("type " << int(type) << ", nine dimensions, along " << dimension);
    body({random, type, Dims::filled(9, 2).with(dimension, 3), dimension});
  }
}

void forAllTrials(std::span<const ElementType> types, int count, const TrialBody& body) {
  forSmallTrials(types, count, body);
  for (const ElementType type : {floatType, types.size() == std::size(everyType) ? longType : doubleType}) {
    forLargeTrials(type, body);
  }
}

Array anyValues(const Trial& trial, double magnitude) {
  return trial.random.anyLayout(trial.type, trial.shape, trial.type == byteType ? 0 : -magnitude, magnitude);
}

}  // namespace rk::test
