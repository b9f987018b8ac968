// Each command on a usual input, and on ten times as much.

#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "base/files.h"
#include "base/tasks.h"
#include "grader/bindings/bmlib/include/bmlib_runtime.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"
#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/npy.h"
#include "testcases/problems.h"
#include "tools/benchmarks/host/measure.h"
#include "tools/benchmarks/host/parts.h"

namespace okk::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr int kRounds = 3;
constexpr int kColumns = 1000;

// `command` makes the input for a scale of 1 or 10, and returns the arguments.
void TimeAtBothScales(std::string_view name, const std::function<Words(int)>& command) {
  const Words usual = command(1), large = command(10);
  GraderRun run;
  const std::vector<double> seconds =
      MedianSeconds({[&] { Grader(usual); }, [&] { run = Grader(large); }}, kRounds);
  fmt::print("{:<52} {:6.3f} s; ten times as much {:6.3f} s, {:4.0f} MB\n", name, seconds[0],
             seconds[1], run.peak_bytes / 1e6);
}

// Each team sends a shipped kernel with something of its own.
std::string BoardOfClass(int teams) {
  const fs::path folder = FreshFolder();
  std::string board = folder / "board.db";
  fs::copy(ResourcePath("solutions/softmax"), folder);
  const auto submit = [&](int team) {
    const fs::path file = folder / fmt::format("{}.c", team);
    WriteFile(file, fmt::format("{}\nint own_{};\n", ReadFile(BestKernel("softmax")), team));
    Grader({"submit", file, "--team", fmt::format("team {}", team), "--db", board, "--jobs", "1"});
  };
  submit(0);
  std::vector<Task> tasks;
  for (int team = 1; team < teams; ++team) tasks.push_back({[&, team] { submit(team); }});
  RunTasks(std::move(tasks), 2);
  return board;
}

std::string MadeUpCourse(int teams) {
  constexpr int kCases = 15;
  constexpr int kSubmissionsOfTeam = 20;
  const Words problems = {"matmul", "conv2d", "depthwise", "avg_pool"};
  Database database = OpenBoard(ScratchPath("course.db"));
  Transaction batch(database, Transaction::kWrite);
  const Edition edition = AddMadeUpEdition(database, problems, kCases);
  std::mt19937 random(1);
  for (int index = 0; index < teams * kSubmissionsOfTeam; ++index) {
    MadeUpRun run{fmt::format("team {}", index % teams), {}, random() % problems.size()};
    while (run.cycles.size() < kCases) run.cycles.push_back(1000 + random() % 1'000'000);
    AddMadeUpRun(database, edition, run);
  }
  batch.Commit();
  return database.path();
}

void Require(bm_status_t status) {
  if (status != BM_SUCCESS) throw std::runtime_error("a call of bmlib failed");
}

void ScaleThroughBmlib(bm_handle_t handle, std::vector<float>& values) {
  bm_device_mem_t input, output;
  Require(bm_malloc_device_dword(handle, &input, values.size()));
  Require(bm_malloc_device_dword(handle, &output, values.size()));
  Require(bm_memcpy_s2d(handle, input, values.data()));
  const struct __attribute__((packed)) {
    int rows, columns;
    float scale;
    uint64_t output, input;
  } param = {static_cast<int>(values.size() / kColumns), kColumns, 1,
             bm_mem_get_device_addr(output), bm_mem_get_device_addr(input)};
  Require(okkernel_launch_sync(handle, "scale_rows", &param, sizeof param));
  Require(bm_memcpy_d2s(handle, values.data(), output));
  bm_free_device(handle, input);
  bm_free_device(handle, output);
}

}  // namespace

void TimeJobs() {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"matmul", "10240x2048x2048"},
      {"conv2d", "40x128x256x50x50,kernel=3,pad=1"},
      {"cube_matmul", "15360x2048x2048"},
      {"depthwise", "40x144x75x75,kernel=3,pad=1"},
      {"softmax", "640x1000x8x8"}};
  for (const auto& [problem, shape] : cases) {
    const auto with = [&](const char* jobs) {
      return
          [&, jobs] { Grader({"grade", BestKernel(problem), "--shape", shape, "--jobs", jobs}); };
    };
    const std::vector<double> seconds = MedianSeconds({with("1"), with("2")}, kRounds);
    fmt::print("{:<12} {:<32} one job {:.2f} s, two {:.2f} s: {:.2f}x faster\n", problem, shape,
               seconds[0], seconds[1], seconds[0] / seconds[1]);
  }
}

void TimeProfileAndTune() {
  const std::string kernel = ResourcePath("tests/testdata/rows.c");
  TimeAtBothScales("profile --html of 30,000 commands", [&](int scale) -> Words {
    return {"profile",  kernel,   "--shape", fmt::format("{}x16x16", 10'000 * scale),
            "--define", "ROWS=1", "--html",  FreshFolder() / "profile.html"};
  });
  TimeAtBothScales("tune of 4 settings", [&](int scale) -> Words {
    std::string sweep = "ROWS=1";
    for (int rows = 2; rows <= 4 * scale; ++rows) sweep += fmt::format(",{}", rows);
    return {"tune", kernel, "--shape", "256x16x16", "--sweep", sweep};
  });
}

void TimeSecondContest() {
  struct Sample {
    std::string problem;
    int first;
    std::string rest;
  };
  for (const auto& [problem, first, rest] :
       std::vector<Sample>{{"avg_pool", 4, "x256x56x56,kernel=3"},
                           {"reduce_sum", 4, "x256x56x56,axes=1"},
                           {"rgb2bgr", 1'000'000, ""},
                           {"transpose", 4, "x256x56x56,order=0x2x3x1"}}) {
    TimeAtBothScales(fmt::format("{} {}{}", problem, first, rest), [&](int scale) -> Words {
      return {"grade", BestKernel(problem), "--shape", fmt::format("{}{}", first * scale, rest)};
    });
  }
}

// rgb2bgr against a copy of its folder with a reference.py.
void TimePythonReference() {
  const fs::path folder = FreshFolder() / "rgb2bgr";
  WriteProblemFolder(FindProblem("rgb2bgr").folder(), folder);
  WriteFile(folder / "cases.csv", "case,size\n0,1000\n");
  WriteFile(folder / "reference.py",
            "def solve(input):\n  return {'output': input[:, ::-1].copy()}\n");
  for (const std::string size : {"1000000", "10000000"}) {
    const auto with = [&](const std::string& problem) {
      return [&, problem] {
        Grader({"grade", BestKernel("rgb2bgr"), "--problem", problem, "--shape", size});
      };
    };
    const std::vector<double> seconds = MedianSeconds({with("rgb2bgr"), with(folder)}, 5);
    fmt::print("{} MB: compiled {:.2f} s, reference.py {:.2f} s, {:.2f} s more, of which\n",
               std::stoi(size) / 1'000'000 * 12, seconds[0], seconds[1], seconds[1] - seconds[0]);
    Spawn(
        {"/usr/bin/python3", "-c",
         fmt::format(
             "import numpy, timeit; input = numpy.ones(({}, 3), 'f4'); print('  NumPy itself takes "
             "%.2f s' % min(timeit.repeat(lambda: input[:, ::-1].copy(), number=1)))",
             size)});
  }
}

void TimeRun() {
  const fs::path folder = FreshFolder();
  for (const bool expects : {false, true}) {
    TimeAtBothScales(expects ? "run on 12 MB, with --expect" : "run on 12 MB", [&](int scale) {
      const TensorSpec spec{.dimensions = {3000 * scale, kColumns}};
      std::vector<float> values(spec.elements());
      std::mt19937 random(1);
      for (float& value : values) value = static_cast<float>(random());
      const std::string input = folder / fmt::format("{}.npy", scale);
      WriteNpy(input, {&spec, std::as_writable_bytes(std::span(values))});
      const std::string output = folder / "out.npy";
      Words words = {
          "run",      ResourcePath("tests/testdata/scale_rows.c"),
          "--define", "ROWS=64",
          "--arg",    fmt::format("int32:{}", spec.dimensions[0]),
          "--arg",    fmt::format("int32:{}", kColumns),
          "--arg",    "float32:1",
          "--arg",    fmt::format("out:{}:float32:{}x{}", output, spec.dimensions[0], kColumns),
          "--arg",    "in:" + input};
      if (expects) words.append_range(Words{"--expect", input});
      return words;
    });
  }
}

void TimeBmlib() {
  setenv("OKK_KERNELS", ResourcePath("tests/testdata/scale_rows.c").c_str(), 1);
  setenv("OKK_QUIET", "1", 1);
  bm_handle_t handle = nullptr;
  Require(bm_dev_request(&handle, 0));
  for (const int rows : {1, 3000, 30000}) {
    std::vector<float> values(int64_t{rows} * kColumns, 1), copy = values;
    const std::vector<double> seconds = MedianSeconds(
        {[&] { ScaleThroughBmlib(handle, values); }, [&] { copy = values; }}, rows == 1 ? 501 : 5);
    fmt::print(
        "{}x{}: allocating, copying in, launching and copying out {:.2f} ms; one copy {:.2f} ms\n",
        rows, kColumns, 1e3 * seconds[0], 1e3 * seconds[1]);
  }
  bm_dev_free(handle);
}

void TimePythonCalls() {
  Spawn({"env", "PYTHONPATH=" + ResourcePath("grader/bindings/python").string(), "/usr/bin/python3",
         "-B", ResourcePath("tools/benchmarks/host/python_calls.py")});
}

void TimeCopies() {
  for (const int teams : {10, 100}) {
    const Words command = {"leaderboard", "--similar", "--json", "--db", BoardOfClass(teams)};
    const Action search = [&] { Grader(command); };
    const double first = MedianSeconds({search}, 1)[0];
    fmt::print("{} teams: the first search {:.2f} s, a later one {:.2f} s\n", teams, first,
               MedianSeconds({search}, kRounds)[0]);
  }
}

void TimeGradebook() {
  TimeAtBothScales("gradebook of 200 teams", [](int scale) -> Words {
    return {"gradebook", "--db", MadeUpCourse(200 * scale)};
  });
}

}  // namespace okk::benchmarks
