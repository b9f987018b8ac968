// Memory straight from the kernel. Untouched pages cost nothing, and huge pages make
// the first touch of a large tensor ten times cheaper. Even so the kernel takes longer to clear a
// page than most users take to fill it, so scratch pages pass from one user to the next.

#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace okk {

class Pages {
 public:
  enum class Use {
    kDense,    // Zero-filled, on huge pages.
    kSparse,   // Zero-filled, on small pages.
    kScratch,  // Dense, for a user who writes each byte before reading it.
  };

  Pages() = default;
  explicit Pages(size_t bytes, Use use = Use::kDense);

  std::byte* data() const { return data_.get(); }
  size_t size() const { return data_ ? size_ : 0; }

  template <class T>
  std::span<T> As() const {
    return {reinterpret_cast<T*>(data()), size() / sizeof(T)};
  }

  // Asks for huge pages in one part of sparse memory.
  void MarkDense(size_t offset, size_t bytes) const;

  // Makes one part scratch, so that it may hold an earlier user's bytes. Call it at most once.
  void MarkScratch(size_t offset, size_t bytes);

 private:
  struct Release {
    std::span<std::byte> mapping;
    std::span<std::byte> scratch;  // Whole huge pages.
    void operator()(std::byte* /*data*/) const;
  };
  std::unique_ptr<std::byte, Release> data_{nullptr, Release{}};
  size_t size_ = 0;
};

// Gives the scratch pages that nobody is using back to the kernel. Until then the process holds as
// many as were ever in use at once.
void ReleaseSparePages();

}  // namespace okk
