// At every store, Unicorn 2.0.1 looks for translated code that the store overwrites, which takes
// much of the store's time (notdirty_write in its cputlb.c). A kernel can neither write its code
// nor run its data, so the linker's --wrap replaces that search with nothing.
//
// This reaches into Unicorn, so quick_stores.options.in applies it only to versions whose source
// has been read. Unicorn 2.1.1 needs no help: it searches only pages that may hold code.

#pragma once

#include <cstdint>

namespace okk {

int64_t SkippedCodeSearches();

}  // namespace okk
