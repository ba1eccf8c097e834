#include "arguments.hpp"
#include "held.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_level_load(const char* path, surefoot_level* level) {
  return guarded(__func__, [&] {
    surefoot_level& made = pointee(level, "level");
    made = hold<surefoot_level>(accepted(load_level(path_from(path)), SUREFOOT_ERROR_FILE));
  });
}

surefoot_status surefoot_level_parse(const char* text, size_t length, const char* path, surefoot_level* level) {
  return guarded(__func__, [&] {
    surefoot_level& made = pointee(level, "level");
    const std::string_view contents(&pointee(text, "text"), length);
    made = hold<surefoot_level>(accepted(parse_level(contents, path_from(path)), SUREFOOT_ERROR_FILE));
  });
}

surefoot_status surefoot_level_destroy(surefoot_level level) {
  return guarded(__func__, [&] { destroy(level); });
}

surefoot_status surefoot_level_set_spawn(surefoot_level level, surefoot_vec3 position) {
  return guarded(__func__, [&] { owned(level).level.player.position = from_c(position, "position"); });
}

surefoot_status surefoot_level_build_world(surefoot_level level, surefoot_world* world) {
  return guarded(__func__, [&] {
    surefoot_world& made = pointee(world, "world");
    made = hold<surefoot_world>(accepted(build_world(held(level).level), SUREFOOT_ERROR_FILE).world);
  });
}
