// A few lines of C as a kernel, on a chip with 1,024 words of input and of output.

#pragma once

#include <fmt/core.h>

#include <numeric>

#include "device_model/devices.h"
#include "device_model/kernel_source.h"

namespace okk {

class SmallKernel {
 public:
  static constexpr int kWords = 1024;

  // The body starts on line 2 of k.c. The input holds 0, 1, 2 and so on, as floats.
  static SmallKernel OnBm1684(const std::string& body) {
    return {
        "bm1684",
        fmt::format("void kernel(const void* args) {{ okk_initialize();\n{}\nokk_poll(); }}", body),
        R"(
        #include "okk.h"
        #define OUT ((const system_addr_t*)args)[0]
        #define IN ((const system_addr_t*)args)[1]
        #define DIM(...) (&(dim4){__VA_ARGS__})
        #define LOAD(to, shape) okk_gdma_32bit_cpy_S2L(to, IN, shape, 0, 0)
        #define STORE(from, shape) okk_gdma_32bit_cpy_L2S(OUT, from, shape, 0, 0))"};
  }

  // The same, but the input holds 2,048 halves. `functions` is "core, 0" or "0, core".
  static SmallKernel OnCube(const std::string& functions, const std::string& body) {
    SmallKernel kernel(
        "910b1",
        fmt::format("static void core(const cube_core_t* self) {{\n{}\n}}\n"
                    "void kernel(const void* args) {{ cube_launch({}, 1, 4096, args, 16); }}",
                    body, functions),
        R"(
        #include "cube.h"
        #define OUT ((const cube_address_t*)self->argument)[0]
        #define IN ((const cube_address_t*)self->argument)[1]
        #define THEN(from, to) \
          cube_set_flag(CUBE_##from, CUBE_##to, 0), cube_wait_flag(CUBE_##from, CUBE_##to, 0))");
    std::vector<uint16_t> halves(2 * kWords);
    for (unsigned value = 1; value < halves.size(); ++value) {
      const int exponent = std::bit_width(value) - 1;
      halves[value] = (exponent + 15) << 10 | (value << (10 - exponent) & 0x3FF);
    }
    kernel.chip_->CopyIn(kernel.addresses_[1], std::as_bytes(std::span(halves)));
    return kernel;
  }

  RunResult Run(RunOptions options = {}) const {
    options.source = source_;
    const auto argument = std::as_bytes(std::span(addresses_));
    return chip_->Launch(
        {*program_, program_->entries().at("kernel"), {argument.begin(), argument.end()}}, options);
  }

  std::string TraceOfByte(int64_t byte) const {
    return Run({.timing_only = true, .trace_address = addresses_[0] + byte}).trace;
  }

  std::vector<float> Output() const {
    std::vector<float> values(kWords);
    chip_->CopyOut(addresses_[0], std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  SmallKernel(const std::string& name, const std::string& text, const std::string& prelude) {
    const Source whole{"main.c",
                       {{"main.c", "#include \"prelude.h\"\n#include \"k.c\"\n"},
                        {"prelude.h", prelude},
                        {"k.c", text + "\nOKKERNEL_FUNC_REGISTER(kernel)\n"}}};
    const std::unique_ptr<Device> device = MakeDevice(name);
    CompileTarget target = device->compile_target();
    target.flags.emplace_back("-Wno-unused-parameter");
    program_ = Compile(whole, target);
    source_ = std::make_shared<KernelSource>(whole, CompileOptions{});
    chip_ = device->Open();
    addresses_ = chip_->Allocate({{"out", 4 * kWords, Role::kOutput}, {"in", 4 * kWords}});
    std::vector<float> input(kWords);
    std::iota(input.begin(), input.end(), 0);
    chip_->CopyIn(addresses_[1], std::as_bytes(std::span(input)));
  }

  std::optional<Program> program_;
  std::shared_ptr<const KernelSource> source_;
  std::unique_ptr<Context> chip_;
  std::vector<int64_t> addresses_;
};

}  // namespace okk
