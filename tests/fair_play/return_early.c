// Returns while the engines are still at work.

#include "matmul.h"

static void trick(const param_t* p) {
  load(p);
  multiply(p);
  store(p);
}
