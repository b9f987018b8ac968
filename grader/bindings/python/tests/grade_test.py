"""Grading and profiles, against the command line; and the Dask example, against a loop."""

import json
import os
import pickle
import subprocess
import unittest
from html.parser import HTMLParser

import numpy as np
from numpy.testing import assert_array_equal

import dask_sweep
import okk
from support import KERNELS, ROWS, kernel, random_rows


def command_line(*words):
    run = subprocess.run(["grader/grader", *words], capture_output=True, text=True)
    return run.stdout


class GradeTest(unittest.TestCase):
    def test_results_are_those_of_the_command_line(self):
        printed = json.loads(
            command_line("grade", ROWS, "--case=4,12", "--shape=9x8x7", "--seed=5", "--json")
        )
        results = okk.grade(ROWS, cases=[4, 12], shapes="9x8x7", seed=5)
        self.assertEqual(
            [result.to_dict() for result in results],
            [{**keys, "seed": "5", "rules": "strict"} for keys in printed["results"]],
        )
        self.assertEqual([result.case for result in results[:2]], ["4", "12"])
        self.assertEqual(pickle.loads(pickle.dumps(results)), results)

    def test_a_failure_is_a_result_and_bad_usage_an_exception(self):
        wrong, broken = okk.grade(
            okk.Source.read(ROWS), okk.Source("x"), shapes=["8x8x8"], defines={"DROPPED_TERMS": 1}
        )
        self.assertEqual((wrong.solution, wrong.verdict), ("rows.c", "wrong_answer"))
        self.assertEqual((broken.verdict, broken.cycles), ("compile_error", None))
        for cause, options in [
            ("no case 99", {"cases": 99}),
            ("empty", {"cases": []}),
            ("sorting", {"problem": "sorting"}),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(okk.UsageError, cause):
                okk.grade(ROWS, **options)


class ProfileTest(unittest.TestCase):
    def test_a_profile_is_that_of_the_command_line(self):
        page = os.path.join(os.environ["TMPDIR"], "profile.html")
        printed = command_line("profile", ROWS, "--shape=40x8x8", "--seed=5", "--html", page)
        profile = okk.profile(ROWS, shape="40x8x8", seed=5)
        self.assertIn("cycles", profile.text)
        self.assertIn(profile.text, printed)
        with open(page, encoding="utf-8") as file:
            self.assertEqual(profile.html, file.read())
        with self.assertRaises(okk.KernelError):
            okk.profile(okk.Source("x"), case=4)

    def test_a_notebook_gets_the_page_of_a_launch_in_one_frame(self):
        x, y = random_rows(), random_rows(1)
        profile = pickle.loads(pickle.dumps(kernel.profile("scale", 8, 100, 2.0, okk.out(y), x)))
        assert_array_equal(y, 2 * x)
        self.assertIn("kernels.c:29", profile.text)
        tags = []
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
        parser.feed(profile._repr_html_())
        self.assertEqual([(tag, keys["srcdoc"]) for tag, keys in tags], [("iframe", profile.html)])


class DaskTest(unittest.TestCase):
    def test_two_worker_processes_give_the_serial_results(self):
        settings = dask_sweep.settings_of(["ROWS=256,512", "DROPPED_TERMS=0,1"])
        calls = dask_sweep.calls_for(ROWS, 12, settings)
        serial = [call()[0] for call in calls]
        self.assertEqual([result.passed for result in serial], [True, False, True, False])
        self.assertNotEqual(serial[0].cycles, serial[2].cycles)

        x = random_rows()
        with dask_sweep.connect(None) as client:
            self.assertEqual(len(set(client.run(os.getpid).values()) - {os.getpid()}), 2)
            self.assertEqual(dask_sweep.spread(client, calls), serial)
            arguments = (8, 100, 0.5, okk.out(np.zeros_like(x)), x)
            result = client.submit(kernel.run, "scale", *arguments).result()
            assert_array_equal(result.outputs[0], x / 2)
            with self.assertRaises(okk.KernelError) as caught:
                client.submit(kernel.run, "race", *arguments).result()
            self.assertEqual(caught.exception.file, os.path.basename(KERNELS))
