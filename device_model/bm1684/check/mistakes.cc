#include "device_model/bm1684/check/mistakes.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/bm1684.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"

namespace okk::bm1684 {
namespace {

// The output has 1000 bytes at 0x105100000, and the input 4096 at 0x105101000.
constexpr std::string_view kPrelude = R"(#include <stddef.h>
#include <stdlib.h>
#include "okk.h"
#define OUT args[0]
#define IN args[1]
#define DIM(...) (&(dim4){__VA_ARGS__})
#define ROW DIM(1, 1, 1, 8)
#define LOAD(to, shape) okk_gdma_32bit_cpy_S2L(to, IN, shape, NULL, NULL)
#define STORE(from, shape) okk_gdma_32bit_cpy_L2S(OUT, from, shape, NULL, NULL)
#define NEG(to, from) okk_bdc_neg(to, from, ROW, NULL, NULL)
#define CPU(pointer) (*(volatile int*)(pointer))
#define LOCAL(offset) CPU(okk_local_mem_addr(0, offset))
#define L2 okk_l2_sram_start_addr()
#define DTCM okk_dtcm_start_addr()
#define PARALLEL(calls) okk_parallel_start(); calls; okk_parallel_end()
)";

constexpr std::string_view kHelpers = R"(#line 100
__attribute__((noinline)) void negate(int to) { NEG(to, 0); }
int recurse(int depth) { volatile int frame[99] = {depth}; return recurse(depth + 1) + frame[0]; }
)";

constexpr Verdict kPass = Verdict::kPass;
constexpr Verdict kIllegal = Verdict::kDeviceError;
constexpr Verdict kFault = Verdict::kRuntimeError;

constexpr Diagnostic kDiagnostics[] = {
    {"bdc_past_npu",
     "LOAD(0, ROW);\n okk_bdc_neg(0x7ffe0, 0, DIM(1, 2, 3, 4), NULL, DIM(0, 0, 0, 1));"
     "okk_poll();",
     "kernel.c:2: out-of-range write of local memory: the destination takes 96 bytes across the "
     "NPUs, from offset 0x7ffe0 to 0x8000f, and ends 16 bytes past an NPU's 512 KiB; the first "
     "element outside is {0, 0, 2, 0}...= okk_bdc_neg(dst_addr=0x7ffe0, src_addr=0x0, shape={1, 2, "
     "3, 4}, dst_stride=NULL, src_stride={0, 0, 0, 1})"},
    {"gdma_past_npu", "LOAD(0x7ff80, DIM(1, 65, 1, 1));",
     "kernel.c:1: ...ends 4 bytes past an NPU's 512 KiB; the first element outside is {0, 64, 0, "
     "0}...= okk_gdma_32bit_cpy_S2L(dst_addr=0x7ff80, ",
     kIllegal},
    {"before_npu", "okk_bdc_neg(0x100, 8, ROW, NULL, DIM(0, 0, 0, -1));",
     "kernel.c:1: ...read of local memory...starts 20 bytes before...is {0, 0, 0, 3}...= "
     "okk_bdc_neg(",
     kIllegal},
    {"past_l2", "okk_gdma_32bit_cpy_S2S(L2 + okk_l2_sram_size() - 4, IN, ROW, 0, 0); okk_poll();",
     "kernel.c:1: ...write of L2 SRAM...28 bytes past the part that kernels may use (2482176 bytes "
     "at 0x100a2000)...= okk_gdma_32bit_cpy_S2S(dst_addr=0x102ffffc, "},
    {"past_dtcm", "okk_gdma_32bit_cpy_S2L(0, 0x207fff0, ROW, NULL, NULL);",
     "kernel.c:1: ...read of DTCM...3088 bytes past...= "
     "okk_gdma_32bit_cpy_S2L(...src_addr=0x207fff0",
     kIllegal},
    {"cpu_before_dtcm", "CPU(okk_dtcm_addr(DTCM - 4)) = 1;",
     "kernel.c:1: out-of-range write of DTCM: the CPU's access takes 4 bytes from 0x201fffc to "
     "0x201ffff, and starts 4 bytes before"},
    {"past_output",
     "LOAD(0, DIM(1, 4, 1, 8));\n"
     "okk_gdma_32bit_cpy_L2S(OUT, 0, DIM(1, 4, 1, 8), DIM(0, 82, 8, 1), NULL); okk_poll();",
     "kernel.c:2: ...out-of-range write of global memory: the destination takes 128 bytes from "
     "0x105100000 to 0x1051003f7, and ends 16 bytes past the buffer \"output\" (1000 bytes at "
     "0x105100000); the first element outside is {0, 3, 0, 4}...= "
     "okk_gdma_32bit_cpy_L2S(dst_addr=0x105100000, ...dst_stride={0, 82, 8, 1}"},
    {"matrix_fits_exactly", "okk_gdma_32bit_matrix_S2L(0, IN + 16, 2, 20, 16, 1000); okk_poll();"},
    {"matrix_past_input", "okk_gdma_32bit_matrix_S2L(0, IN + 20, 2, 20, 16, 1000); okk_poll();",
     "kernel.c:1: ...4 bytes past the buffer \"input\"...is {1, 1, 0, 3}...= "
     "okk_gdma_32bit_matrix_S2L(...rows=2, cols=20"},
    {"far_past_the_buffers",
     "okk_gdma_32bit_cpy_S2L(0, IN + (65 << 20), ROW, NULL, NULL); okk_poll();",
     "kernel.c:1: ...past the buffer \"input\"...= okk_gdma_32bit_cpy_S2L(", kIllegal},
    {"write_to_input", "okk_gdma_32bit_set_C_system(IN, (x32){0}, ROW, NULL); okk_poll();",
     "kernel.c:1: ...write to an input...32 bytes...\"input\"...read-only...= "
     "okk_gdma_32bit_set_C_system(dst_addr=0x105101000, "},
    {"cut_address", "okk_gdma_32bit_cpy_S2L(0, (unsigned)IN, ROW, NULL, NULL);",
     "kernel.c:1: ...src_addr is 0x5101000, where there is no memory...= okk_gdma_32bit_cpy_S2L(",
     kIllegal},
    {"misaligned_in_helper", "\nnegate(2); okk_poll();",
     "kernel.c:100, called from kernel.c:2: ...must be a multiple of 4...= "
     "okk_bdc_neg(dst_addr=0x2, ",
     kIllegal},
    {"right_on_another_npu",
     "okk_bdc_matmul(0, 0x80080, 0x100100, 0, 1, 1, 1, 1, 1, false, false); okk_poll();",
     "kernel.c:1: the right matrix starts on NPU 2, but must start with the output, on NPU 0...= "
     "okk_bdc_matmul(...right_addr=0x100100, ...)"},
    {"over_a_limit", "okk_bdc_matmul(0, 128, 256, 0, 65536, 1, 1, 1, 1, false, false);",
     "kernel.c:1: ...must be from 1 to 65535...= okk_bdc_matmul(...left_rows=65536, ", kIllegal},
    {"nested_region", "okk_parallel_start();\n okk_parallel_start();",
     "kernel.c:2: ...do not nest...= okk_parallel_start()", kIllegal},
    {"end_without_start", "okk_parallel_end();", "kernel.c:1: no parallel...= okk_parallel_end()",
     kIllegal},
    {"poll_in_region", "okk_parallel_start();\n okk_poll();",
     "kernel.c:2: a parallel region is open...= okk_poll()", kIllegal},

    {"read_after_write",
     "okk_parallel_start(); LOAD(0, ROW);\n NEG(128, 16);\n okk_parallel_end();"
     "okk_poll();",
     "kernel.c:2: race (read after write) on 16 bytes, the first at offset 0x10 of NPU 0 in local "
     "memory: BDC reads them here as a source, and in the same parallel region GDMA writes them as "
     "the destination at kernel.c:1...= okk_bdc_neg(dst_addr=0x80, src_addr=0x10, "
     "...)...\nkernel.c:1: the earlier access...= okk_gdma_32bit_cpy_S2L(dst_addr=0x0, "
     "src_addr=0x105101000, shape={1, 1, 1, 8}"},
    {"write_after_read_in_a_loop",
     "for (int i = 0; i < 9; ++i) { okk_parallel_start(); negate(128);\n"
     "okk_gdma_8bit_cpy_S2L(31, IN, ROW, NULL, NULL); okk_parallel_end(); } okk_poll();",
     "kernel.c:2: ...race (write after read) on 1 byte, ...at kernel.c:100, called from "
     "kernel.c:1...= okk_gdma_8bit_cpy_S2L(dst_addr=0x1f, ...\nkernel.c:100, called from "
     "kernel.c:1: the earlier access...= okk_bdc_neg(dst_addr=0x80, "},
    {"write_after_write_through_window",
     "okk_parallel_start(); NEG(0x80000, 0x80080);\n"
     "okk_gdma_32bit_cpy_S2S(0x807fff0, IN, ROW, NULL, NULL); okk_parallel_end(); okk_poll();",
     "kernel.c:2: ...race (write after write) on 16 bytes, the first at offset 0x0 of NPU 1...at "
     "kernel.c:1...= okk_gdma_32bit_cpy_S2S(...\nkernel.c:1: the earlier access...= okk_bdc_neg("},
    {"interleaved_buffers",
     "PARALLEL(okk_gdma_32bit_cpy_S2L(0, IN, DIM(1, 1, 8, 1), DIM(0, 0, 2, 1), NULL);"
     "okk_bdc_neg(4, 4, ROW, DIM(0, 0, 0, 2), DIM(0, 0, 0, 2))); okk_poll();"},
    {"shared_reads", "LOAD(0, ROW); PARALLEL(NEG(128, 0); STORE(0, ROW)); okk_poll();"},
    {"cpu_load_before_poll", "PARALLEL(LOAD(0, ROW));\n LOCAL(28); okk_poll();",
     "kernel.c:2: race (read after write) on 4 bytes, the first at offset 0x1c of NPU 0 in local "
     "memory: the CPU reads them here, with no okk_poll since GDMA writes them as the destination "
     "at kernel.c:1...\nkernel.c:1: the earlier access...= okk_gdma_32bit_cpy_S2L(dst_addr=0x0, "},
    {"cpu_store_before_poll",
     "CPU(okk_dtcm_addr(DTCM)) = 1; okk_gdma_32bit_cpy_S2S(OUT, DTCM, DIM(1, 1, 1, 1), 0, 0);\n"
     "CPU(okk_dtcm_addr(DTCM)) = 2; okk_poll();",
     "kernel.c:2: race (write after read) on 4 bytes, the first at 0x2020000 in DTCM...at "
     "kernel.c:1...\nkernel.c:1: the earlier access...= okk_gdma_32bit_cpy_S2S("},
    {"cpu_beside_or_after", "LOAD(0, ROW); LOCAL(32) = 1; okk_poll(); LOCAL(0) += LOCAL(32);"},
    {"no_poll", "LOAD(0, ROW); okk_poll();\n STORE(0, ROW);",
     "kernel.c:2: ...returns without okk_poll...= okk_gdma_32bit_cpy_L2S(dst_addr=0x105100000, "},
    {"open_region", "okk_parallel_start();\n LOAD(0, ROW);",
     "kernel.c:1: the kernel returns inside this parallel region...= okk_parallel_start()"},

    {"unzeroed_accumulator",
     "LOAD(0, ROW);\n okk_bdc_matmul(128, 0, 0, 0, 1, 1, 8, 1, 8, false, true);\n"
     "NEG(256, 128);\n STORE(256, ROW); okk_poll();",
     "kernel.c:2: unwritten memory reaches 32 bytes of the output. This call reads it as the old "
     "sum that it adds to, from offset 0x80 of NPU 0 in local memory. What depends on it is stored "
     "to 0x105100000 in global memory (byte 0 of \"output\") at kernel.c:4...= "
     "okk_bdc_matmul(output_addr=0x80, ...result_add=true)...\nkernel.c:4: the store...= "
     "okk_gdma_32bit_cpy_L2S(dst_addr=0x105100000, src_addr=0x100, "},
    {"unwritten_l2", "okk_gdma_32bit_cpy_S2S(OUT + 8, L2, ROW, NULL, NULL); okk_poll();",
     "kernel.c:1: ...as the source, from 0x100a2000 in L2 SRAM...(byte 8 of \"output\") by this "
     "call...= okk_gdma_32bit_cpy_S2S("},
    {"unwritten_output",
     "okk_gdma_32bit_cpy_S2L(0, OUT, ROW, NULL, NULL);\n NEG(0, 0); STORE(0, ROW); okk_poll();",
     "kernel.c:1: ...from 0x105100000 in global memory...at kernel.c:2...= "
     "okk_gdma_32bit_cpy_S2L("},
    {"one_unwritten_byte",
     "okk_gdma_8bit_cpy_L2S(OUT + 1, 0, DIM(1, 1, 1, 1), NULL, NULL); okk_poll();",
     "kernel.c:1: ...reaches 1 byte of the output...(byte 1 of...= okk_gdma_8bit_cpy_L2S("},
    {"padding_never_stored",
     "LOAD(0, DIM(1, 1, 1, 5)); NEG(128, 0); STORE(128, DIM(1, 1, 1, 5));"
     "okk_poll();"},
    {"padding_overwritten", "STORE(0, ROW); LOAD(0, ROW); STORE(0, ROW); okk_poll();"},
    {"cpu_loads_unwritten", "CPU(okk_dtcm_addr(DTCM));",
     "kernel.c:1: the CPU loads unwritten memory: 4 bytes at 0x2020000 in DTCM"},
    {"cpu_loads_derived", "NEG(128, 0); okk_poll();\n LOCAL(132);",
     "kernel.c:2: the CPU loads 4 bytes at offset 0x84 of NPU 0 in local memory that depend on "
     "unwritten memory...as a source, from offset 0x0...at kernel.c:1...\nkernel.c:1: the read...= "
     "okk_bdc_neg("},

    {"stack_overflow", "CPU(okk_dtcm_addr(DTCM)) = recurse(0);", "kernel.c:101...stack overflow",
     kFault},
    {"wild_pointer", "\nCPU(0x30000000) = 1;",
     "kernel.c:2: wild pointer: 4-byte write at 0x30000000", kFault},
    {"division_by_zero", "\nLOAD(64 / (int)(IN & 255), ROW);", "kernel.c:2: ...division by zero",
     kFault},
    {"failed_assertion", "\nOKKERNEL_ASSERT(IN == OUT);",
     "kernel.c:2...assertion failed: IN == OUT", kPass, kFault},
    {"failed_assertions_in_a_loop", "for (int i = 0; i < 99; ++i) OKKERNEL_ASSERT(i < 0);",
     "kernel.c:1: assertion failed: i < 0", kPass, kFault},
    {"no_initialize", "\nLOAD(0, ROW); LOAD(128, ROW); okk_initialize(); okk_poll();",
     "kernel.c:2: ...okk_initialize must come before...= okk_gdma_32bit_cpy_S2L(dst_addr=0x0, "},

    {"channels_past_128", "okk_bdc_matmul(0, 0, 0, 0, 1, 1, 500, 1, 129, 0, 0); okk_poll();",
     "kernel.c:1: right_cols_per_channel is 129, ...at most 128...= okk_bdc_matmul(...)", kPass,
     kPass},
    {"channels_past_columns", "okk_bdc_matmul(0, 0, 0, 0, 2, 7, 1, 8, 1, 0, 0); okk_poll();",
     "kernel.c:1: left_cols_per_channel is 8, ...at most 7...= okk_bdc_matmul(...)", kPass, kPass},
    {"widest_channels", "okk_bdc_matmul(0, 0, 0, 0, 2, 7, 500, 7, 128, 0, 0); okk_poll();"},
    {"operands_on_two_npus", "for (int i = 0; i < 9; ++i) NEG(0, 0x180000);\n okk_poll();",
     "kernel.c:1: a source starts on NPU 3 and ... on NPU 0, but the manual...= okk_bdc_neg(...)",
     kPass, kPass},
    {"copy_swaps_strides",
     "for (int i = 0; i < 4; ++i) LOCAL(4 * i) = i;\n"
     "okk_bdc_32bit_cpy(128, 0, DIM(1, 1, 1, 2), DIM(0, 0, 0, 3), NULL); okk_poll();"
     "if (LOCAL(132) != 3) abort();",
     "kernel.c:2: the strides differ...= okk_bdc_32bit_cpy(...dst_stride={0, 0, 0, 3}, "
     "src_stride=NULL)",
     kPass, kPass},
    {"copy_in_one_layout", "okk_bdc_32bit_cpy(128, 0, ROW, DIM(5, 6, 7, 1), NULL); okk_poll();"},
    {"large_heap",
     "LOCAL(0) = (int)malloc(60000);\n LOCAL(0) = (int)malloc(6000);\n LOCAL(0) = "
     "(int)malloc(6000);",
     "kernel.c:2: the heap grows to ...only 64 KiB", kPass, kPass},

    {"build_swapped_pointer", "\nokk_start_npu_index(ROW);",
     "kernel.c:2: passing argument 1 of 'okk_start_npu_index' makes integer from pointer...would "
     "fail the build",
     kPass, kPass},
    {"build_log_format", "\nOKKERNEL_LOG(\"%d\", IN);", "kernel.c:2: format '%d' expects", kPass,
     kPass},
    {"build_zeroed_variables", "\nstatic volatile char flags[129];\n ++flags[IN & 1];",
     "kernel.c:2: zeroed variables take 129 bytes (the largest is 'flags')...would not link", kPass,
     kPass},
    {"build_initialised_variables", "\nstatic volatile int table[2000] = {1};\n ++table[IN & 1];",
     "kernel.c:2: initialised variables take 8000 bytes (the largest is 'table')", kPass, kPass},
    {"build_constants", "\nstatic const int table[30000] = {1};\n LOCAL(0) = table[IN & 1023];",
     "kernel.c:2: constants take 1200...bytes (the largest is 'table')", kPass, kPass},
    {"build_variables_that_fit",
     "static volatile char flags[128]; static const int table[2000] = {1};"
     "OKKERNEL_LOG(\"%d\", flags[IN & 1] + table[IN & 1023]);"},
};

std::string KernelText(const Diagnostic& diagnostic) {
  // Identical kernels must not be merged, or they would share their lines.
  return fmt::format(
      "__attribute__((no_icf)) void {0}(const void* pointer) {{"
      "__attribute__((unused)) const system_addr_t* args = pointer; {1}\n"
      "#line 1\n{2}\n}}\nOKKERNEL_FUNC_REGISTER({0})\n",
      diagnostic.name,
      diagnostic.name == std::string_view("no_initialize") ? "" : "okk_initialize();",
      diagnostic.body);
}

bool IsAboutTheBuild(std::string_view name) { return name.starts_with("build_"); }

Program ProgramWith(const std::string& name) {
  if (IsAboutTheBuild(name)) {
    // Its lines must also be those of the file, where a variable is looked up.
    const Diagnostic& diagnostic = *std::ranges::find(kDiagnostics, name, &Diagnostic::name);
    const Diagnostic wrapper{diagnostic.name, "#include \"kernel.c\""};
    return Compile(
        {"main.c",
         {{"main.c", std::string(kPrelude) + KernelText(wrapper)}, {"kernel.c", diagnostic.body}}},
        OkkTarget());
  }
  static const Program shared = [] {
    std::string text = fmt::format("{}{}", kPrelude, kHelpers);
    for (const Diagnostic& diagnostic : kDiagnostics) {
      if (!IsAboutTheBuild(diagnostic.name)) text += KernelText(diagnostic);
    }
    return CompileForTest(text, OkkTarget());
  }();
  return shared;
}

}  // namespace

std::span<const Diagnostic> AllDiagnostics() { return kDiagnostics; }

RunResult RunDiagnostic(const std::string& name, const RunOptions& options, const Device& device) {
  const std::unique_ptr<Context> chip = device.Open();
  const std::vector<int64_t> addresses =
      chip->Allocate({{"output", 1000, Role::kOutput}, {"input", 4096}});
  chip->CopyIn(addresses[1], std::vector<std::byte>(4096));
  const auto bytes = std::as_bytes(std::span(addresses));
  const Program program = ProgramWith(name);
  return chip->Launch({program, program.entries().at(name), {bytes.begin(), bytes.end()}}, options);
}

}  // namespace okk::bm1684
