#pragma once

// The one header that knows about compilers. All else in the libraries is standard C++ or goes through Highway.

#if defined(__GNUC__)
#define SUREFOOT_PRAGMA(text) _Pragma(#text)
/// Unrolls the loop that follows, which runs at most `count` times.
#define SUREFOOT_UNROLL(count) SUREFOOT_PRAGMA(GCC unroll count)
/// Marks a function that seldom runs, so that it is kept out of its callers.
#define SUREFOOT_COLD [[gnu::cold]]
/// Asks for the cache line at an address. The address is not read, so it need not be valid.
#define SUREFOOT_PREFETCH(address) __builtin_prefetch(address)
#else
#define SUREFOOT_UNROLL(count)
#define SUREFOOT_COLD
#define SUREFOOT_PREFETCH(address) static_cast<void>(address)
#endif

// Vector extensions, where the compiler has them. Only base/float4.hpp uses these, and it can do without.
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
#define SUREFOOT_VECTOR(bytes) [[gnu::vector_size(bytes)]]
#define SUREFOOT_SHUFFLE_VECTOR __builtin_shufflevector
#define SUREFOOT_CONVERT_VECTOR __builtin_convertvector
#endif

// Arithmetic in a header is always inlined. Otherwise the linker could give the library a copy that the host program
// compiled with other floating-point flags, and results would differ between programs.
#if defined(SUREFOOT_NO_HOST_PROGRAM)
#define SUREFOOT_INLINE inline
#elif defined(_MSC_VER)
#define SUREFOOT_INLINE __forceinline
#else
#define SUREFOOT_INLINE [[gnu::always_inline]] inline
#endif
