#include "device_model/ascend/snippets.h"

#include <fmt/core.h>

#include "device_model/control_cpu/compiler/compile_for_test.h"

namespace okk::ascend {
namespace {

constexpr const char* kPrelude = R"(#include "cube.h"
#define OUT 0x105100000ULL
#define IN 0x105110000ULL
#define CUBE(cores) cube_launch(f, NULL, cores, 4096, "", 0)
#define VECTOR(cores) cube_launch(NULL, f, cores, 4096, "", 0)
#define MIXED(cores) cube_launch(f, f, cores, 4096, "", 0)
#define THEN(from, to) cube_set_flag(CUBE_##from, CUBE_##to, 0), cube_wait_flag(CUBE_##from, CUBE_##to, 0)
#define LOAD(l1) cube_gm_to_l1_nd2nz(l1, IN, 16, 16, 16, 16)
#define LEFT(l1) cube_l1_to_l0a(0, l1, 16, 16, 16, false)
#define READ(gm) cube_gm_to_ub(0, gm, 1, 64, 0, 0)
#define WRITE(gm) cube_ub_to_gm(gm, 1024, 1, 64, 0, 0)
#line 100
)";

std::string Text(const std::vector<Snippet>& snippets) {
  std::string text = kPrelude;
  for (size_t i = 0; i < snippets.size(); ++i) {
    text += fmt::format(
        "void core{0}(const cube_core_t* core) {{ {1}; __asm__ volatile(\"@ {0}\"); }} "
        "void plan{0}(const void* a) {{ cube_function_t f = core{0}; {2}; "
        "__asm__ volatile(\"@ {0}\"); }} OKKERNEL_FUNC_REGISTER(plan{0})\n",
        i, snippets[i].body, snippets[i].launch);
  }
  return text;
}

}  // namespace

std::vector<Snippet> IllegalCommands() {
  return {
      {"CUBE(1)", "LOAD(512 * 1024 - 512)", ""},
      {"CUBE(1)", "LOAD(512 * 1024 - 480)", "32 past its 512 KiB"},
      {"CUBE(1)", "cube_l1_to_l0a(0, 0, 256, 129, 256, false)", "writes L0A"},
      {"CUBE(1)", "cube_l1_to_l0b(512, 0, 128, 256, 128, false)", "writes L0B"},
      {"CUBE(1)", "cube_mmad(0, 0, 0, 256, 16, 256, false)", "131072 past its 128 KiB"},
      {"CUBE(1)", "cube_mmad(0, 0, 0, 1 << 20, 1 << 20, 1 << 20, false)", "overflow"},
      {"CUBE(1)", "cube_mmad(0, 0, 0, 16, -1, 16, false)", "k must be from 1"},
      {"VECTOR(1)", "cube_vec_add(192 * 1024 - 32, 0, 16)", "writes UB"},
      {"VECTOR(1)", "cube_vec_add(32, 0, 16)", "overlaps a source"},
      {"CUBE(1)", "LOAD(16)", "multiple of 32 bytes in L1"},
      {"CUBE(1)", "cube_gm_to_l1_nd2nz(0, IN, 2, 16, 65536, 16)", "at most 65535"},
      {"CUBE(1)", "cube_gm_to_l1_nd2nz(0, IN, 17, 32, 32, 16)", "below its 17 rows"},
      {"VECTOR(1)", "cube_gm_to_ub(0, IN, 2, 64, -64, 64)", "rows of src overlap"},
      {"VECTOR(1)", "READ(IN + 65536 - 62)", "2 bytes past the end of in"},
      {"VECTOR(1)", "READ(0)", "before the start of out"},
      {"VECTOR(1)", "READ(-2)", "outside global memory"},
      {"VECTOR(1)", "READ(CUBE_WORKSPACE + 4096)", "past the end of the workspace"},
      {"VECTOR(1)", "WRITE(IN)", "writes the input in"},
      {"VECTOR(1)", "LOAD(0)", "a vector core has no L1"},
      {"CUBE(1)", "THEN(MTE2, VEC)", "a cube core has no CUBE_VEC"},
      {"CUBE(1)", "cube_set_flag(CUBE_MAC, 9, 0)", "9 is not a pipe"},
      {"CUBE(1)", "cube_set_flag(CUBE_MAC, CUBE_MTE1, 8)", "id must be from 0 to 7"},
      {"CUBE(25)", "", "cores must be from 1 to 24"},
      {"cube_launch(f, NULL, 1, CUBE_MAX_WORKSPACE_BYTES, a, 0)", "", ""},
      {"cube_launch(f, NULL, 1, CUBE_MAX_WORKSPACE_BYTES + 1, a, 0)", "", "workspace holds"},
      {"CUBE(1); CUBE(1)", "", "launches only once"},
      {"LOAD(0)", "", "only a core can make this call"},
      {"CUBE(1)", "for (;;) cube_mmad(0, 0, 0, 128, 128, 256, true)", "simulated work"},
  };
}

std::vector<Snippet> RacesAndDeadlocks() {
  return {
      {"CUBE(1)", "LOAD(0); THEN(MTE2, MTE1); LEFT(0)", ""},
      {"CUBE(1)", "LOAD(0); LEFT(512)", ""},
      {"CUBE(1)", "LOAD(0); LEFT(0)", "flag from CUBE_MTE2 to CUBE_MTE1"},
      {"CUBE(1)", "THEN(MTE2, MTE1); LOAD(0); LEFT(0)", "read-after-write race"},
      {"CUBE(1)", "LEFT(0); THEN(MTE2, MTE1); LOAD(0)", "write-after-read race"},
      {"CUBE(1)", "LEFT(0); THEN(MTE1, MAC); THEN(MAC, MTE2); LOAD(0)", ""},
      {"CUBE(1)", "LEFT(0); THEN(MAC, MTE2); THEN(MTE1, MAC); LOAD(0)", "write-after-read race"},
      {"CUBE(1)", "LOAD(0); cube_barrier(); LEFT(0)", ""},
      {"VECTOR(1)", "READ(IN); cube_vec_cast(0, 512, 16)", "write-after-write race"},
      {"VECTOR(1)", "if (!core->id) WRITE(OUT), READ(OUT)", "bytes 0 to 63 of out"},
      {"VECTOR(2)", "WRITE(OUT + 64 * core->id)", ""},
      {"VECTOR(2)", "cube_ub_to_gm(OUT + 6 * core->id, 0, 9, 6, 32, 24)", ""},
      {"VECTOR(2)", "WRITE(OUT + 62 * core->id)", "cross-core race"},
      {"VECTOR(1)", "core->id ? READ(OUT) : WRITE(OUT)", "cross-core race"},
      {"VECTOR(1)", "core->id ? WRITE(CUBE_WORKSPACE) : READ(CUBE_WORKSPACE)", "of the workspace"},
      {"VECTOR(1)", "if (core->id) WRITE(OUT); cube_barrier(); READ(OUT)", ""},
      {"CUBE(1)", "cube_wait_flag(CUBE_MAC, CUBE_MTE1, 1)", "deadlock: CUBE_MTE1 would wait"},
      {"CUBE(1)", "cube_set_flag(CUBE_MAC, CUBE_MTE1, 0)", "ends without a cube_wait_flag"},
      {"CUBE(1)", "cube_set_flag(CUBE_MAC, CUBE_MTE1, 0); THEN(MAC, MTE1)", "is still set"},
      {"MIXED(2)", "if (core->id < 3) cube_barrier()", "since vector core 3 ends after 0"},
  };
}

Snippets::Snippets(const std::vector<Snippet>& snippets, const Device& device)
    : program_(CompileForTest(Text(snippets), device.compile_target())), context_(device.Open()) {
  context_->Allocate({{"out", 64 * kKiB, Role::kOutput}, {"in", 64 * kKiB}});
}

RunResult Snippets::Run(size_t index, const RunOptions& options) {
  return context_->Launch({program_, program_.entries().at(fmt::format("plan{}", index))}, options);
}

}  // namespace okk::ascend
