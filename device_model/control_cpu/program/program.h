#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "device_model/control_cpu/calls/call.h"

namespace okk {

// A linked kernel. It is immutable, and any number of threads may run it at once.
class Program {
 public:
  struct Image;

  explicit Program(std::shared_ptr<const Image> image) : image_(std::move(image)) {}

  // The functions that the kernel registers, by name.
  const std::map<std::string, CodeAddress>& entries() const;

  // The contestant's lines that led to a site, innermost first. Empty if there are none.
  std::vector<SourceLine> Locate(CallSite site) const;

  // The same as text: "tile.h:12, called from best.c:80".
  std::string Describe(CallSite site) const;

  const Image& image() const { return *image_; }

 private:
  std::shared_ptr<const Image> image_;
};

}  // namespace okk
