#include "arguments.hpp"
#include "objects.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_level_load(const char* path, surefoot_level* level) {
  return guarded(__func__,
                 [&] { create_handle(level, value_or_throw(load_level(path_from(path)), SUREFOOT_ERROR_FILE)); });
}

surefoot_status surefoot_level_load_from(surefoot_files files, const char* path, surefoot_level* level) {
  return guarded(__func__, [&] {
    create_handle(level, value_or_throw(load_level(path_from(path), lookup(files).source), SUREFOOT_ERROR_FILE));
  });
}

surefoot_status surefoot_level_parse(const char* text, size_t length, const char* path, surefoot_level* level) {
  return guarded(__func__, [&] {
    const std::string_view contents(&deref(text, "text"), length);
    create_handle(level, value_or_throw(parse_level(contents, path_from(path)), SUREFOOT_ERROR_FILE));
  });
}

surefoot_status surefoot_level_destroy(surefoot_level level) {
  return guarded(__func__, [&] { destroy(level); });
}

surefoot_status surefoot_level_set_files(surefoot_level level, surefoot_files files) {
  return guarded(__func__, [&] { lookup_mutable(level).level.files = lookup(files).source; });
}

surefoot_status surefoot_level_list_files(surefoot_level level, char* paths, size_t capacity, size_t* length) {
  return guarded(__func__, [&] { write_paths(list_level_files(lookup(level).level), paths, capacity, length); });
}

surefoot_status surefoot_level_set_spawn(surefoot_level level, surefoot_vec3 position) {
  return guarded(__func__, [&] { lookup_mutable(level).level.player.position = from_c(position, "position"); });
}

surefoot_status surefoot_level_build_world(surefoot_level level, surefoot_world* world) {
  return guarded(__func__,
                 [&] { create_handle(world, value_or_throw(build_world(lookup(level).level), SUREFOOT_ERROR_FILE)); });
}
