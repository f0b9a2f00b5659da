// The kernels of the convolution engine. Spatial axes are always three: z, y and x. Kernels count in ints, which
// saves a third of their instructions; the engine gives them pieces that are small enough.
#pragma once

#include "THC/cuda/device.hpp"
#include "THC/cuda/convolution/small_divisor.hpp"
#include "generic/engines/convolution.hpp"

namespace rk::cuda::convolution {

inline constexpr int axes = ConvolutionGeometry::mostAxes;

RK_INLINE int least(int a, int b) { return a < b ? a : b; }

struct Place {
  int along[axes];
};

// Images x groups x channels x z x y x x, by its strides.
struct Planes {
  std::byte* data;
  int image, group, channel, step[axes];

  RK_INLINE int offsetOf(const Place& place) const {
    return place.along[0] * step[0] + place.along[1] * step[1] + place.along[2] * step[2];
  }
  template <class T>
  RK_INLINE T* at(int n, int g, int c) const {
    return reinterpret_cast<T*>(data) + (n * image + g * group + c * channel);
  }
};

// result = alpha * sums + beta * addend
struct Target {
  Planes result, addend;
  double alpha, beta;
};

struct Volume {
  SmallDivisor size[axes];

  RK_INLINE int count() const { return size[0].value() * size[1].value() * size[2].value(); }
  // Replaces `number` by how many whole volumes it holds, and returns the place that the rest stands for.
  RK_INLINE Place peel(int& number) const {
    Place place;
    for (int a = axes - 1; a >= 0; --a) place.along[a] = size[a].peel(number);
    return place;
  }
};

// Shares work out. Neighbouring threads take `lanes` neighbouring groups, and then neighbouring places.
struct Sweep {
  // A thread takes this many images, whose windows all lie alike.
  static constexpr int together = 4;

  SmallDivisor lanes;
  Volume places;
  SmallDivisor tiles, bands;  // of channels within a group, and of groups
  int groups, images;

  struct Site {
    int group, tile, firstImage;
    Place place;
  };

  Index threads() const {
    return Index{lanes.value()} * places.count() * tiles.value() * bands.value() * ceilDiv(images, together);
  }
  // The group may be past the last.
  RK_INLINE Site at(Index number) const {
    int thread = int(number);
    Site site;
    site.group = lanes.peel(thread);
    site.place = places.peel(thread);
    site.tile = tiles.peel(thread);
    site.group += bands.peel(thread) * lanes.value();
    site.firstImage = thread * together;
    return site;
  }
};

// The taps that join one place to the places on the other side of a convolution, along one axis.
struct Reach {
  SmallDivisor stride;
  int padding, dilation;
  int taps, tapStep;
  int placeStep;  // negative from the input's side
  int places;     // on the other side

  struct Link {
    int tap;
    int place;
  };

  RK_INLINE bool holds(int place) const { return unsigned(place) < unsigned(places); }
  RK_INLINE Link next(Link link) const { return {link.tap + tapStep, link.place + placeStep}; }
  // From the output's side.
  RK_INLINE int startOf(int place) const { return place * stride.value() - padding; }
  RK_INLINE Link first(int place) const {
    if (placeStep > 0) return {0, startOf(place)};
    int start = place + padding;
    for (int tap = 0; tap < taps && start >= 0; ++tap, start -= dilation) {
      int other = start;
      if (stride.peel(other) == 0) return {tap, other};
    }
    return {taps, 0};
  }
};

struct Window {
  Reach reach[axes];
};

// columns[place][tap] = source[the place that the tap joins it to], for elements of `width` bytes.
struct Unfolding {
  Sweep sweep;
  Window window;
  Planes source, columns;
  int tapStep;
};
void start(Device, const Unfolding& job, Index width);

// Sums weight * source over the taps and a group's channels. A thread makes `width` channels of the result.
struct Gathering {
  static constexpr int widths[] = {1, 4, 16};

  Sweep sweep;
  Window window;
  Planes source;
  int tapStep;  // through the source, which has a value for each tap when it holds columns
  Target target;
  int channelsRead, channelsMade;
  // Taps x channels read x groups x channels made, the last padded to whole tiles, in the type of the sums.
  // Null stands for ones.
  const void* weights;
};
void start(Device, const Gathering& job, int width, ElementType sourceType, ElementType resultType);

// Partial sums of a weight gradient. The sweep's places are slices, each of which sums over a share of the places and
// images. A thread makes `width` output channels by `entries` consecutive values of their kernels.
struct Correlation {
  static constexpr int widths[] = {1, 4, 8};
  static constexpr int entries = 9;

  Sweep sweep;
  Window window;
  Planes input, output;
  Volume places, taps;
  SmallDivisor entryTiles;
  int inputChannels, outputChannels, images, imagesTogether;
  Planes sums;  // slices x groups x output channels, and the entries of a kernel along x
};
void start(Device, const Correlation& job, int width, ElementType type);

// Winograd's method for kernels of 3 x 3 in y and x, with neither stride nor dilation there. The taps along z count as
// input channels. Arrays of points are contiguous, as channels x points x (tiles, or else input channels).
struct Tiling {
  static constexpr int taps = 3, side = 4, points = 36;
  enum class Step { FromInput, FromWeight, FromOutput, ToWeight, ToOutput };

  Window window;
  Planes input, output, weight;  // the weight's output channels take the place of images
  Target target;
  Volume grid;         // the tiles of one image
  SmallDivisor tiles;  // of all images, and some of zeros
  SmallDivisor depth;  // input channels times taps along z
  SmallDivisor zTaps;
  int images, height, width;
};
void start(Device, const Tiling& job, Tiling::Step step, const Operand& points);

}  // namespace rk::cuda::convolution
