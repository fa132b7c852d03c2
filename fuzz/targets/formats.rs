#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| testfest::fuzz_formats(bytes));
