from importlib.metadata import requires

from packaging.requirements import Requirement


def test_no_onnxruntime_is_allowed_that_cannot_run_8_bit_weights_on_arm():
    (allowed,) = (each for each in map(Requirement, requires("livingkb")) if each.name == "onnxruntime")
    assert list(allowed.specifier.filter(["1.22.1", "1.23.0"])) == ["1.23.0"]
