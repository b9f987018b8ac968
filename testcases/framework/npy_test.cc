// NumPy itself writes the files that are read here, and reads those that are written.

#include "testcases/framework/npy.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <sstream>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class NpyTest : public testing::Test {
 protected:
  NpyTest() { fs::create_directories(folder_); }

  bool RunNumPy(const std::string& script) const {
    WriteFile(folder_ / "script.py", "import itertools, numpy as np\n" + script);
    return std::system(
               fmt::format("cd '{}' && /usr/bin/python3 script.py", folder_.string()).c_str()) == 0;
  }

  const fs::path folder_ =
      fs::path(testing::TempDir()) / testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(NpyTest, EveryVersionTypeAndOrderComesBackAsNumPyWroteIt) {
  ASSERT_TRUE(RunNumPy(R"(
random = np.random.default_rng(1)
shapes = [(), (0, 3), (7,), (33, 70), (1, 5, 1, 3), (3, 4, 5), (35, 2, 3, 4, 34)]
types = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split()
for number, (shape, kind, ends, order) in enumerate(itertools.product(shapes, types, "<>", "CF")):
    values = random.uniform(0 if kind[0] == "u" else -120, 120, shape)
    array = np.asarray(values > 0 if kind == "b1" else values, ends + kind, order)
    with open(f"{number}.npy", "wb") as file:
        np.lib.format.write_array(file, array, (1 + number % 3, 0))
)"));
  constexpr int kFiles = 7 * 12 * 2 * 2;
  for (int number = 0; number < kFiles; ++number) {
    const NpyArray array = ReadNpy(folder_ / fmt::format("{}.npy", number));
    WriteNpy(folder_ / fmt::format("{}-same.npy", number), array.type, array.dimensions,
             [&](const WriteBytes& write) { write(array.bytes()); });
    std::vector<double> values(array.elements());
    WidenElements(array.type, array.bytes(), values);
    WriteNpy(folder_ / fmt::format("{}-wide.npy", number), NpyType::Of<double>(), array.dimensions,
             [&](const WriteBytes& write) { write(std::as_bytes(std::span(values))); });
  }
  EXPECT_TRUE(RunNumPy(fmt::format(R"(
for number in range({}):
    first, same, wide = (np.load(str(number) + end + ".npy") for end in ("", "-same", "-wide"))
    assert same.dtype == first.dtype.newbyteorder("<"), number
    assert np.array_equal(same, first) and np.array_equal(wide, first), number
)",
                                   kFiles)));
}

TEST_F(NpyTest, NamesWhatItCannotRead) {
  ASSERT_TRUE(RunNumPy(R"(
np.savez("archive.npz", np.ones(3))
np.save("records.npy", np.zeros(3, [("a", "f4")]))
np.save("objects.npy", np.array([{}]))
np.save("complex.npy", np.ones(3, "c8"))
np.savetxt("text.npy", np.ones(3))
np.save("short.npy", np.ones(3))
open("short.npy", "r+b").truncate(128 + 20)
open("empty.npy", "w")
with open("huge.npy", "wb") as file:
    header = dict(descr="<f4", fortran_order=False, shape=(2**62, 4))
    np.lib.format.write_array_header_1_0(file, header)
)"));
  for (const auto& example : {std::pair("archive.npz", "numpy.savez"),
                              {"records.npy", "records"},
                              {"objects.npy", "'|O'"},
                              {"complex.npy", "'<c8'"},
                              {"text.npy", "not a .npy file"},
                              {"empty.npy", "not a .npy file"},
                              {"short.npy", "20 of the 24 bytes"},
                              {"huge.npy", "16 GiB"},
                              {"absent.npy", "absent.npy: No such file"},
                              {".", "Is a directory"}}) {
    EXPECT_THAT([&] { ReadNpy(folder_ / example.first); },
                ThrowsMessage<UsageError>(HasSubstr(example.second)));
  }
}

TEST_F(NpyTest, ReadsTheHeadersOfOtherWriters) {
  const std::string header = R"({"shape":(2L,1L) ,"fortran_order":False,"descr":"u1"})";
  std::istringstream file(std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) +
                          '\0' + header + "ab");
  const NpyArray array = ReadNpy(file);
  EXPECT_THAT(array.dimensions, testing::ElementsAre(2, 1));
  EXPECT_EQ(array.type.element_type(), ElementType::kUint8);
  EXPECT_EQ(array.bytes()[1], std::byte{'b'});
}

TEST_F(NpyTest, ReplacesAFileThroughItsLinkOnceTheNewOneIsWhole) {
  WriteFile(folder_ / "old.npy", "old");
  fs::create_symlink("old.npy", folder_ / "link.npy");
  WriteNpy(folder_ / "link.npy", NpyType::Of<uint8_t>(), {}, [&](const WriteBytes& write) {
    write(std::array{std::byte{7}});
    EXPECT_EQ(ReadFile(folder_ / "old.npy"), "old");
  });
  EXPECT_TRUE(fs::is_symlink(folder_ / "link.npy"));
  EXPECT_EQ(ReadNpy(folder_ / "old.npy").bytes()[0], std::byte{7});
}

}  // namespace
}  // namespace okk
