#include "filters.hpp"

#include <algorithm>

#include "handles.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

namespace surefoot::c_api {

bool CallersTest::operator()(ObjectId object) const {
  const auto is_it = [&](surefoot_object other) { return from_c(other) == object; };
  if (std::any_of(ignored.begin(), ignored.end(), is_it)) return false;
  const ReadOnlyScope read_only;
  return accepts == nullptr || accepts(user_data, to_c(object));
}

QueryFilter::QueryFilter(const surefoot_query_filter* filter) {
  if (filter == nullptr) return;
  const surefoot_query_filter given = read_sized(filter, "filter");
  layers = given.layers;
  test_ = {array_at(given.ignored, given.ignored_count, "ignored"), given.accepts, given.user_data};
  if (!test_.ignored.empty() || test_.accepts != nullptr) accepts = test_;
}

void KeptFilter::set(const surefoot_query_filter* given, Filter& filter) {
  const QueryFilter checked(given);
  const CallersTest& test = checked.test();
  // Only this can fail, so it comes before any change.
  ignored_.reserve(test.ignored.size());
  ignored_.clear();
  for (const surefoot_object object : test.ignored) ignored_.push_back(from_c(object));
  test_ = {{}, test.accepts, test.user_data};
  filter.layers = checked.layers;
  lend_to(filter);
}

void KeptFilter::lend_to(Filter& filter) const {
  filter.ignored = ignored_;
  filter.accepts = test_.accepts != nullptr ? ObjectTest(test_) : ObjectTest();
}

}  // namespace surefoot::c_api
