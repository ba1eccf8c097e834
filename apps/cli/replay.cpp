#include "commands.hpp"

namespace surefoot::cli {

Command replay_command() {
  return {"replay", "", {}, "", [] { return refuse({"replay is not built yet"}); }};
}

}  // namespace surefoot::cli
