"""Running kernels on arrays and buffers, against NumPy."""

import ctypes
import os
import pickle
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.testing import assert_array_equal

import okk
from support import KERNELS, kernel, random_rows, scale


class ArraysTest(unittest.TestCase):
    def test_random_shapes_and_layouts_agree_with_numpy(self):
        layouts = [
            np.copy,
            np.asfortranarray,
            lambda array: array.astype(">f4"),
            lambda array: np.repeat(array, 2, axis=1)[:, ::2],
            lambda array: array[::-1].copy()[::-1],
        ]
        random = np.random.default_rng(1)
        for seed in range(50):
            shape = tuple(int(side) for side in random.integers(1, 200, 2))
            factor = float(np.float32(random.standard_normal()))
            x = layouts[seed % 5](random_rows(seed, shape))
            y = layouts[seed // 5 % 5](np.zeros(shape, np.float32))
            result = scale(okk.out(y), x, factor, shape=shape)
            assert_array_equal(y, random_rows(seed, shape) * np.float32(factor))
            self.assertIs(result.outputs[0], y)

    def test_in_place_and_workspace(self):
        x = random_rows()
        scale(okk.inout(x), random_rows(1))
        assert_array_equal(x, random_rows(1) / 2)
        self.assertEqual(scale(okk.workspace(3200), x, entry="store_unwritten").outputs, ())

    def test_scalars_are_packed_without_padding(self):
        class Pair(ctypes.Structure):
            _fields_ = [("a", ctypes.c_int), ("b", ctypes.c_int)]

        fields = [-2, 1.0, True, np.uint8(1), np.int8(2), np.float16(1), np.int64(3 << 32)]
        result = kernel.run("show_words", 9, *fields, Pair(7, 8), b"\x09\0\0\0")
        self.assertEqual(result.log, "fffffffe 3f800000 1 3c000201 0 3 7 8 9 launch 1\n")

    def test_a_launch_depends_on_no_earlier_one(self):
        first = kernel.run("show_words", 1, 5)
        kernel.run("show_words", 1, 0x77777777)
        self.assertEqual(kernel.run("show_words", 1, 5), first)
        self.assertEqual(kernel.run("show_words", 1).log, "0 launch 1\n")
        self.assertNotEqual(np.float32(1e-38) / np.float32(4), 0)  # The chip flushes these.

    def test_an_overrun_finds_nothing_of_an_earlier_launch(self):
        y = random_rows()
        scale(okk.out(y), random_rows())
        with self.assertWarnsRegex(okk.KernelWarning, "out-of-range read"):
            scale(okk.out(y), random_rows()[:1], rules="2022")
        assert_array_equal(y[1:], 0)

    def test_unwritten_elements_are_nan_and_give_a_warning(self):
        y = np.zeros((8, 100), np.float32)
        with self.assertWarnsRegex(okk.KernelWarning, "100 of the 800 elements") as caught:
            scale(okk.out(y), random_rows(), shape=(7, 100))
        self.assertTrue(caught.filename.endswith("support.py"))
        self.assertTrue(np.isnan(y[7]).all())

    def test_a_dump_is_an_array_with_unwritten_elements_masked(self):
        source = okk.Source("""#include "okk.h"
            void look(const void* args) {
              const dim4 loaded = {1, 2, 1, 5}, shown = {1, 3, 1, 5};
              okk_initialize();
              okk_gdma_32bit_cpy_S2L(0, *(const system_addr_t*)args, &loaded, 0, 0);
              OKK_DUMP("rows", 0, &shown, 0);
              okk_poll();
            }
            OKKERNEL_FUNC_REGISTER(look);""")
        x = random_rows(0, (2, 5))
        x[0, :2] = np.nan, -np.inf
        (dump,) = pickle.loads(pickle.dumps(okk.compile(source).run("look", x))).dumps
        self.assertEqual((dump.name, dump.place), ("rows", "kernel.c:6"))
        assert_array_equal(dump.array.data[0, :2, 0], x)
        assert_array_equal(dump.array.mask[0, :, 0], [[False] * 5, [False] * 5, [True] * 5])

    def test_text_defines_and_the_cube_chip(self):
        with open(KERNELS) as file:
            source = okk.Source('#include "all.h"\r\n', "k.c", {"all.h": file.read()})
        y = np.ones((8, 100), np.float32)
        okk.compile(source, defines={"OFFSET": 3}).run("scale", 8, 100, 2.0, okk.out(y), y)
        assert_array_equal(y, 5)

        cube = okk.compile("testcases/cube_matmul/starter.c")
        a, b = (np.random.default_rng(n).integers(-4, 5, (20, 20)).astype("f2") for n in (0, 1))
        c = okk.empty((20, 20), np.float16, cube.device)
        cube.run("cube_matmul_contest", 20, 20, 20, 0, 0, c, a, b)
        assert_array_equal(c, a @ b)

    def test_calls_take_more_channels_than_one_command_holds(self):
        source = okk.Source("""#include "okk.h"
            void pool(const void* args) {
              const unsigned long long* at = args;
              const dim4 from = {2, 9000, 2, 2}, to = {2, 9000, 1, 1};
              okk_initialize();
              okk_gdma_32bit_cpy_S2L(0, at[1], &from, 0, 0);
              okk_bdc_max_pool2d(65536, 0, &from, 2, 2, 0, 0);
              okk_bdc_mul_C(0, 65536, 3, &to, 0, 0);
              okk_bdc_add(65536, 65536, 0, &to, 0, 0, 0);
              okk_gdma_32bit_cpy_L2S(at[0], 65536, &to, 0, 0);
              okk_poll();
            }
            OKKERNEL_FUNC_REGISTER(pool);""")
        x, y = random_rows(0, (2, 9000, 2, 2)), np.empty((2, 9000), np.float32)
        okk.compile(source).run("pool", okk.out(y), x)
        assert_array_equal(y, x.max(axis=(2, 3)) * 3 + x.max(axis=(2, 3)))


class MistakesTest(unittest.TestCase):
    def test_a_mistake_has_its_line_and_changes_no_array(self):
        y = np.ones((8, 100), np.float32)
        with self.assertRaisesRegex(okk.KernelError, r"kernels.c:37.*race") as caught:
            scale(okk.out(y), random_rows(), entry="race")
        for error in (caught.exception, pickle.loads(pickle.dumps(caught.exception))):
            self.assertEqual(error.verdict, "device_error")
            self.assertEqual((error.file, error.line), ("kernels.c", 37))
            self.assertEqual(str(error), str(caught.exception))
        self.assertIn("// The race.", str(caught.exception))
        assert_array_equal(y, 1)
        with self.assertWarnsRegex(okk.KernelWarning, "race"):
            scale(okk.out(y), random_rows(), entry="race", rules="2022")

    def test_a_compile_error_has_its_line(self):
        with self.assertRaises(okk.KernelError) as caught:
            okk.compile(okk.Source("void f(void) {\n\n  int x = ;\n}", "my kernel.c"))
        error = caught.exception
        self.assertEqual(error.verdict, "compile_error")
        self.assertEqual((error.file, error.line), ("my kernel.c", 3))

    def test_each_wrong_call_names_its_cause(self):
        x = random_rows()
        frozen = np.broadcast_to(x, x.shape)
        freed = okk.to_device(x)
        freed.free()
        for kind, cause, call in [
            (okk.KernelError, r"(?s)argument 4.*okk.out\(x\)", lambda: scale(x, x)),
            (okk.KernelError, "out-of-range read", lambda: scale(okk.out(x), x[:7])),
            (okk.KernelError, "3 is a numpy.float64", lambda: scale(okk.out(x), x, np.sqrt(2))),
            (okk.KernelError, "max_work", lambda: kernel.run("count", 10**6, max_work=1)),
            (okk.UsageError, "cannot be 0", lambda: kernel.run("count", 1, max_work=0)),
            (TypeError, "argument 5: .* no float64", lambda: scale(okk.out(x), np.ones(800))),
            (TypeError, "a list is no field", lambda: scale(okk.out(x), [1.0])),
            (TypeError, "name comes first", lambda: kernel.run(8)),
            (okk.UsageError, "read-only", lambda: scale(okk.out(frozen), x)),
            (okk.UsageError, "has no elements", lambda: scale(okk.out(x), x[:0])),
            (okk.UsageError, "fit in an int32", lambda: kernel.run("count", 2**31)),
            (okk.UsageError, "4096 bytes", lambda: kernel.run("count", bytes(4097))),
            (okk.UsageError, "and no absent", lambda: kernel.run("absent")),
            (okk.UsageError, "lenient", lambda: kernel.run("count", 1, rules="lenient")),
            (okk.UsageError, "has been freed", lambda: scale(okk.out(x), freed)),
            (okk.UsageError, "is on 910b1", lambda: scale(okk.out(x), okk.to_device(x, "910b1"))),
            (okk.UsageError, "no device", lambda: okk.empty(4, device="gpu")),
            (okk.UsageError, "do not fit", lambda: okk.empty(2**33)),
            (okk.UsageError, "nowhere.c", lambda: okk.compile("nowhere.c")),
            (okk.UsageError, "okk.Source", lambda: okk.compile("int x;\nint y;")),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(kind, cause):
                call()


class BuffersTest(unittest.TestCase):
    def test_buffers_stay_between_launches_and_cost_the_same_cycles(self):
        x = random_rows()
        first, second = okk.to_device(x), okk.empty(x.shape)
        cycles = scale(second, first).cycles
        self.assertEqual(scale(okk.out(x), second).cycles, cycles)
        assert_array_equal(x, random_rows() / 4)
        first.write(3)
        scale(first, first)
        assert_array_equal(first.numpy(), 1.5)

    def test_a_new_buffer_is_unwritten_even_in_reused_memory(self):
        address = okk.to_device(random_rows()).address
        new = okk.empty((8, 100))
        self.assertEqual(new.address, address)
        self.assertTrue(np.isnan(new.numpy()).all())
        for buffer in (new, pickle.loads(pickle.dumps(new))):
            with self.assertRaisesRegex(okk.KernelError, "unwritten memory"):
                scale(okk.out(random_rows()), buffer)

    def test_a_buffer_that_is_no_argument_cannot_be_written(self):
        bystander, x = okk.to_device(random_rows()), okk.to_device(random_rows(1))
        scale(bystander, bystander, 1.0)
        with self.assertRaisesRegex(okk.KernelError, "read-only"):
            scale(np.uint64(bystander.address), x)
        assert_array_equal(bystander, random_rows())


class ConcurrencyTest(unittest.TestCase):
    def test_threads_share_a_kernel_and_a_buffer(self):
        shared = okk.to_device(np.ones((8, 100), np.float32))

        def work(seed):
            scale(shared, shared, 2.0)
            return scale(okk.out(random_rows()), random_rows(seed)).outputs[0]

        with ThreadPoolExecutor(4) as pool:
            for seed, output in enumerate(pool.map(work, range(40))):
                assert_array_equal(output, random_rows(seed) / 2)
        assert_array_equal(shared, np.float32(2.0**40))

    def test_python_runs_during_a_launch(self):
        launch = threading.Thread(target=kernel.run, args=("count", 3_000_000))
        launch.start()
        turns = 0
        while launch.is_alive():  # Under the lock, this would get a turn or two.
            turns += 1
            time.sleep(0)
        self.assertGreater(turns, 10)

    def test_a_forked_process_has_its_own_copies(self):
        data = okk.to_device(random_rows())
        scale(data, data)
        child = os.fork()
        for _ in range(20):
            scale(data, data, 2.0)
        right = np.array_equal(data, random_rows() * 2**19)
        if child == 0:
            os._exit(0 if right else 1)
        self.assertEqual((right, os.waitpid(child, 0)[1]), (True, 0))

    def test_calls_and_results_pickle(self):
        x, y = random_rows(), np.zeros((8, 100), np.float32)
        call = partial(kernel.run, "scale", 8, 100, 0.5, okk.out(y), okk.to_device(x))
        remote = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(call))()))
        assert_array_equal(remote.outputs[0], x / 2)
        self.assertEqual(remote, call())
        self.assertNotEqual(remote, scale(okk.out(y), random_rows(1)))
