// At every store, Unicorn 2.0 looks for translated code that the store overwrites, which takes much
// of the store's time (notdirty_write in its cputlb.c). A kernel can neither write its code nor run
// its data, so the linker's --wrap puts these in the search's place.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void* __wrap_page_collection_lock_arm() { return nullptr; }
void __wrap_tb_invalidate_phys_page_fast_arm() {}
void __wrap_page_collection_unlock_arm() {}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
