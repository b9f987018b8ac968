// Depthwise convolution as a pipeline of tiles: while one is convolved, the next is loaded and the
// last stored. An NPU convolves only the planes that it holds, so there are two ways to fill them
// all:
//
//   planes.h  whole planes, when there are many small ones
//   bands.h   bands of rows, when they are few, as in a batch of RGB images, or large

#include "bands.h"
#include "planes.h"

void depthwise_contest(const void* args) {
  const param_t* p = args;
  const bool worth_bands = p->C <= kNpus / 2 && p->C * p->H * p->W >= kLeastCopyFloats;
  okk_initialize();
  if (!worth_bands && planes_fit(p)) {
    convolve_planes(p);
  } else {
    convolve_bands(p);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(depthwise_contest);
