#pragma once

#include <gtest/gtest.h>

#include <limits>
#include <memory>
#include <ostream>
#include <tuple>
#include <vector>

#include "scenes/builders.hpp"
#include "scenes/view.hpp"

namespace surefoot {

inline std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  const std::streamsize precision = out.precision(7);
  out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
  out.precision(precision);
  return out;
}

namespace scenes {
inline std::ostream& operator<<(std::ostream& out, const View& view) { return out << view.name; }
}  // namespace scenes

namespace tests {

using namespace scenes;  // NOLINT(google-build-using-namespace)

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

inline testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, double tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

struct NamedScene {
  const char* name;
  Scene scene;

  friend std::ostream& operator<<(std::ostream& out, const NamedScene& named) { return out << named.name; }
};

using Numbers = std::vector<double>;
using NamedScenes = std::vector<NamedScene>;

inline std::vector<View> views() { return {standard_views().begin(), standard_views().end()}; }

/// Every combination of some lists, for a range-based loop. A failure names its case, and a few failures end the loop.
template <class... Values>
class Cases {
 public:
  explicit Cases(std::vector<Values>... lists) : count_((lists.size() * ...)), lists_(std::move(lists)...) {}

  class Iterator {
   public:
    explicit Iterator(const Cases& cases) : cases_(&cases) {}

    std::tuple<Values...> operator*() {
      std::tuple<Values...> values = cases_->at(index_);
      trace_.reset();
      trace_ = std::make_unique<testing::ScopedTrace>("case", static_cast<int>(index_), testing::PrintToString(values));
      return values;
    }
    void operator++() { ++index_; }
    bool operator!=(std::size_t end) const {
      return index_ != end && testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() < 4;
    }

   private:
    const Cases* cases_;
    std::size_t index_ = 0;
    std::unique_ptr<testing::ScopedTrace> trace_;
  };

  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
  [[nodiscard]] std::size_t end() const { return count_; }

 private:
  /// The first list varies slowest, so that every case is tried in the plain view before any other.
  [[nodiscard]] std::tuple<Values...> at(std::size_t index) const {
    std::size_t stride = count_;
    const auto pick = [&](const auto& list) {
      stride /= list.size();
      return list[index / stride % list.size()];
    };
    return std::apply([&](const auto&... list) { return std::tuple<Values...>{pick(list)...}; }, lists_);
  }

  std::size_t count_;
  std::tuple<std::vector<Values>...> lists_;
};

}  // namespace tests
}  // namespace surefoot
