// Connects the module to src/module.ts, and replaces the parts of the libraries that are too large or need a disk.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <new>
#include <string>

#include "io/text.hpp"
#include "surefoot.h"
#include "surefoot/file_source.hpp"

#ifdef __wasm__
#define SUREFOOT_IMPORT(name) extern "C" __attribute__((import_module("surefoot"), import_name(name)))
#define SUREFOOT_EXPORT(name) extern "C" __attribute__((export_name(name)))
#else
#define SUREFOOT_IMPORT(name) extern "C"
#define SUREFOOT_EXPORT(name) extern "C"
#endif

SUREFOOT_IMPORT("readFile")
uint32_t host_read_file(void* user_data, const char* path, const void** bytes, size_t* size);
SUREFOOT_IMPORT("updateMode") void host_update_mode(void* user_data, surefoot_mode_tick* tick);
SUREFOOT_IMPORT("isModeActive") bool host_is_mode_active(void* user_data, surefoot_mode_tick* tick);
SUREFOOT_IMPORT("moveMode") void host_move_mode(void* user_data, surefoot_mode_tick* tick);
SUREFOOT_IMPORT("releaseMode") void host_release_mode(void* user_data);
SUREFOOT_IMPORT("accepts") bool host_accepts(void* user_data, uint32_t index, uint32_t generation);
SUREFOOT_IMPORT("formatNumber") size_t host_format_number(double number, char* digits);
SUREFOOT_IMPORT("power") double host_power(double base, double exponent);

// JavaScript cannot make a C function pointer, so it gets the callbacks for surefoot_files_create from these.
SUREFOOT_EXPORT("readCallback") surefoot_read_callback read_callback() { return host_read_file; }
SUREFOOT_EXPORT("releaseCallback") surefoot_release_callback release_callback() {
  return [](void* /*user_data*/, const void* bytes) { std::free(const_cast<void*>(bytes)); };
}

// The same for a surefoot_query_filter.
SUREFOOT_EXPORT("acceptCallback") surefoot_accept_callback accept_callback() {
  return
      [](void* user_data, surefoot_object object) { return host_accepts(user_data, object.index, object.generation); };
}

// The same for surefoot_mode_create.
SUREFOOT_EXPORT("setModeCallbacks") void set_mode_callbacks(surefoot_mode_definition* definition) {
  definition->update = host_update_mode;
  definition->is_active = host_is_mode_active;
  definition->move = host_move_mode;
  definition->release = host_release_mode;
}

namespace surefoot {

// There is no disk, and JavaScript always passes a source of its own.
const FileSource& disk_files() { std::abort(); }

// The JSON parser links strtod anyway, and the locale is always "C".
std::optional<double> io::parse_number(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  const double number = std::strtod(terminated.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

void io::append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), host_format_number(number, digits.data()));
}

}  // namespace surefoot

// Only colors use pow, whose tables would be a thirtieth of the download.
// NOLINTNEXTLINE(readability-identifier-naming): the linker chooses the name.
extern "C" double __wrap_pow(double base, double exponent) { return host_power(base, exponent); }

namespace {

void* checked(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// The library's own would end the program when memory runs out. Its operator delete calls free.
void* operator new(std::size_t size) { return checked(std::malloc(std::max<std::size_t>(size, 1))); }

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return checked(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
