// Memory straight from the kernel. Untouched pages cost nothing, and huge pages make
// the first touch of a large tensor ten times cheaper.

#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace okk {

class Pages {
 public:
  enum class Use {
    kDense,   // Zero-filled, on huge pages.
    kSparse,  // Zero-filled, on small pages.
    // Dense, for a user who writes each byte before reading it. It may be an earlier user's pages,
    // since the kernel takes longer to clear new ones than most users take to fill them.
    kScratch,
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

 private:
  struct Release {
    size_t mapped_bytes;
    bool reusable;
    void operator()(std::byte* start) const;
  };
  std::unique_ptr<std::byte, Release> data_{nullptr, Release{}};
  size_t size_ = 0;
};

}  // namespace okk
