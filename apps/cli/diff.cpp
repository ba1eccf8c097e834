#include "commands.hpp"

namespace surefoot::cli {

Command diff_command() {
  return {"diff", "", {}, "", [] { return refuse({"diff is not built yet"}); }};
}

}  // namespace surefoot::cli
