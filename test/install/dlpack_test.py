"""DLPack between TH and NumPy, through the Python example's wrapper."""

import ctypes
import gc
import sys
import unittest

import numpy as np
from share_arrays import Tensor, call

ELEMENTS = {"Byte": np.uint8, "Char": np.int8, "Short": np.int16, "Int": np.int32, "Long": np.int64,
            "Half": np.float16, "Float": np.float32, "Double": np.float64}


class DLPackTest(unittest.TestCase):
    def test_every_type_and_layout_is_shared_both_ways(self) -> None:
        for element, dtype in ELEMENTS.items():
            whole = np.arange(1, 25).astype(dtype).reshape(2, 3, 4)
            for view in whole, whole.transpose(2, 0, 1), whole[1, ::2, 1:]:
                tensor = Tensor(view, element)
                back = np.from_dlpack(tensor)
                self.assertEqual((back.dtype, back.shape, back.strides), (view.dtype, view.shape, view.strides))
                self.assertEqual(back.ctypes.data, view.ctypes.data)
            call(tensor.prefix + "zero", tensor)
            self.assertEqual(np.flatnonzero(whole == 0).tolist(), [13, 14, 15, 21, 22, 23])

    def test_an_array_is_held_until_the_tensor_goes(self) -> None:
        array = np.ones(3, np.float32)
        before = sys.getrefcount(array)
        tensor = Tensor(array)
        tensor.__dlpack__()  # never used, so its capsule must give it back
        self.assertEqual(sys.getrefcount(array), before + 1)
        del tensor
        self.assertEqual(sys.getrefcount(array), before)

    def test_a_tensor_is_held_and_fixed_until_the_array_goes(self) -> None:
        tensor, large = Tensor(), ctypes.c_long(1000)
        call("THFloatTensor_resize1d", tensor, ctypes.c_long(2))
        call("THFloatTensor_fill", tensor, ctypes.c_float(7))
        array = np.from_dlpack(tensor)
        self.assertRaises(RuntimeError, call, "THFloatTensor_resize1d", tensor, large)
        del array
        call("THFloatTensor_resize1d", tensor, large)
        array = np.from_dlpack(tensor)
        del tensor
        gc.collect()
        self.assertEqual(array[:2].tolist(), [7, 7])

    def test_what_cannot_be_shared_is_refused_and_released(self) -> None:
        for array, reason in (np.ones(3), "bits"), (np.ones(3, np.float32)[::-1], "negative stride"):
            before = sys.getrefcount(array)
            self.assertRaisesRegex(RuntimeError, reason, Tensor, array)
            gc.collect()
            self.assertEqual(sys.getrefcount(array), before)

    def test_scalars_and_empty_arrays(self) -> None:
        self.assertEqual(np.from_dlpack(Tensor(np.array(5, np.float32))).tolist(), [5])
        self.assertEqual(np.from_dlpack(Tensor(np.ones((2, 0), np.float32))).shape, (0,))


unittest.main()
