#include "commands.hpp"

namespace surefoot::cli {

Command solve_command() {
  return {"solve", "", {}, "", [] { return refuse({"solve is not built yet"}); }};
}

}  // namespace surefoot::cli
