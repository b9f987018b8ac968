// Average pooling at the speed of memory. What a channel holds depends on the window:
//
//   rows.h     a run of small planes, if each has one mean
//   bands.h    a band of a plane, if large windows tile it
//   planes.h   a whole plane, if the window slides
//
// All three overlap their transfers with the pooling (pieces.h). Planes that are too large for an
// NPU, and windows that the chip cannot slide, go to plain.c.

#include "bands.h"
#include "planes.h"
#include "rows.h"

static void pool_in_tiles(const param_t* p) { pool_plainly(p); }

void avg_pool_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  (suits_rows(p)    ? pool_in_rows
   : suits_bands(p) ? pool_in_bands
   : planes_fit(p)  ? pool_in_planes
                    : pool_in_tiles)(p);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(avg_pool_contest);
