#pragma once

// The functions that src/module.ts gives the module.

#ifdef __wasm__
#define SUREFOOT_IMPORT(name) extern "C" __attribute__((import_module("surefoot"), import_name(name)))
#else
#define SUREFOOT_IMPORT(name) extern "C"
#endif

/// Negative for a file that is known to be missing.
SUREFOOT_IMPORT("sizeOfFile") int size_of_file(const char* path);
/// Null for a file that has not been fetched. The bytes last until the call into the module ends.
SUREFOOT_IMPORT("bytesOfFile") void* bytes_of_file(const char* path);
SUREFOOT_IMPORT("power") double power(double base, double exponent);
