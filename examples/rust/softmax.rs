//! Runs a THNN layer from Rust, with failures as `Result`s: an error handler must never jump over Rust's frames.
//!
//!     rustc --edition 2024 softmax.rs -C link-args="$(pkg-config --libs THNN)" && ./softmax

use std::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::ptr::null_mut;

#[repr(C)]
struct THFloatTensor {
    _opaque: [u8; 0],
}

unsafe extern "C" {
    safe fn THSetErrorsReturn(enabled: c_int) -> c_int;
    safe fn THTakeError() -> *const c_char;
    safe fn THFloatTensor_newWithSize1d(size: c_long) -> *mut THFloatTensor;
    fn THFloatTensor_free(tensor: *mut THFloatTensor);
    fn THFloatTensor_get1d(tensor: *const THFloatTensor, index: c_long) -> f32;
    fn THFloatTensor_set1d(tensor: *mut THFloatTensor, index: c_long, value: f32);
    fn THNN_FloatSoftMax_updateOutput(state: *mut c_void, input: *mut THFloatTensor, output: *mut THFloatTensor);
}

/// Runs calls into the libraries, and gives the first failure among them.
fn checked<T>(calls: impl FnOnce() -> T) -> Result<T, String> {
    THSetErrorsReturn(1);
    let value = calls();
    let message = THTakeError();
    if message.is_null() {
        return Ok(value);
    }
    // SAFETY: the text lasts until this thread's next failure.
    Err(unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned())
}

/// Owns one reference to a tensor. Each `unsafe` below relies on that alone, since the libraries check the rest.
struct Vector(*mut THFloatTensor);

impl Vector {
    fn new(values: &[f32]) -> Result<Self, String> {
        let vector = Self(checked(|| THFloatTensor_newWithSize1d(values.len() as c_long))?);
        for (index, &value) in (0..).zip(values) {
            checked(|| unsafe { THFloatTensor_set1d(vector.0, index, value) })?;
        }
        Ok(vector)
    }

    fn get(&self, index: c_long) -> Result<f32, String> {
        checked(|| unsafe { THFloatTensor_get1d(self.0, index) })
    }

    fn softmax(&self) -> Result<Self, String> {
        let output = Self::new(&[])?;
        checked(|| unsafe { THNN_FloatSoftMax_updateOutput(null_mut(), self.0, output.0) })?;
        Ok(output)
    }
}

impl Drop for Vector {
    fn drop(&mut self) {
        unsafe { THFloatTensor_free(self.0) }
    }
}

fn main() -> Result<(), String> {
    let chances = Vector::new(&[0.0, 3f32.ln()])?.softmax()?;
    println!("softmax: {:.2} {:.2}", chances.get(0)?, chances.get(1)?);
    if let Err(message) = chances.get(2) {
        println!("caught: {message}");
    }
    Ok(())
}
