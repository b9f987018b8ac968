// Zero-filled memory straight from the kernel. Untouched pages cost nothing, and huge pages make
// the first touch of a large tensor ten times cheaper.

#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace okk {

class Pages {
 public:
  enum class Use { kDense, kSparse };  // Only dense memory asks for huge pages.

  Pages() = default;
  explicit Pages(size_t bytes, Use use = Use::kDense);

  std::byte* data() const { return data_.get(); }
  size_t size() const { return data_.get_deleter().bytes; }

  template <class T>
  std::span<T> As() const {
    return {reinterpret_cast<T*>(data()), size() / sizeof(T)};
  }

  // Asks for huge pages in one part of sparse memory.
  void MarkDense(size_t offset, size_t bytes) const;

 private:
  struct Unmap {
    size_t bytes;
    void operator()(std::byte* start) const;
  };
  std::unique_ptr<std::byte, Unmap> data_{nullptr, Unmap{0}};
};

}  // namespace okk
