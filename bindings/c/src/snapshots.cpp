#include "arguments.hpp"
#include "objects.hpp"

// Each kind of object is saved and restored beside its other functions.

using namespace surefoot::c_api;

surefoot_status surefoot_snapshot_create(surefoot_snapshot* snapshot) {
  return guarded(__func__, [&] { create_handle(snapshot); });
}

surefoot_status surefoot_snapshot_destroy(surefoot_snapshot snapshot) {
  return guarded(__func__, [&] { destroy(snapshot); });
}
