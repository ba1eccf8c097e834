#include "commands.hpp"

namespace surefoot::cli {

Command check_command() {
  return {"check", "", {}, "", [] { return refuse({"check is not built yet"}); }};
}

}  // namespace surefoot::cli
