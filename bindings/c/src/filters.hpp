#pragma once

#include <span>

#include "surefoot.h"
#include "surefoot/allocator.hpp"
#include "surefoot/world.hpp"

// A `surefoot_query_filter` as the core's `Filter`, which only borrows its list and its function.

namespace surefoot::c_api {

/// The caller's list and callback as one test, so that a query need not copy the list.
struct CallersTest {
  bool operator()(ObjectId object) const;

  std::span<const surefoot_object> ignored;
  surefoot_accept_callback accepts = nullptr;
  void* user_data = nullptr;
};

/// For one query. It borrows the caller's list.
class QueryFilter : public Filter {
 public:
  explicit QueryFilter(const surefoot_query_filter* filter);
  QueryFilter(const QueryFilter&) = delete;
  QueryFilter& operator=(const QueryFilter&) = delete;

  [[nodiscard]] const CallersTest& test() const { return test_; }

 private:
  CallersTest test_;
};

/// Owns what the filter of a character or a camera borrows.
class KeptFilter {
 public:
  KeptFilter() = default;
  KeptFilter(const KeptFilter&) = delete;
  KeptFilter& operator=(const KeptFilter&) = delete;

  /// Keeps `given`, and makes `filter` use it.
  void set(const surefoot_query_filter* given, Filter& filter);
  /// Gives the list and the callback to the filter of new settings.
  void lend_to(Filter& filter) const;

 private:
  HookedVector<ObjectId> ignored_;
  CallersTest test_;
};

}  // namespace surefoot::c_api
