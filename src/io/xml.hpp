#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::io {

/// Any bytes as the text of an element or of a quoted attribute, in XML, SVG or HTML. What XML cannot hold, such as a
/// control character or broken UTF-8, becomes U+FFFD.
[[nodiscard]] std::string escape_markup(std::string_view text);

struct TestCase {
  /// `error` is for a case that could not be run, as when its file is unreadable.
  enum class Outcome : unsigned char { passed, failure, error, skipped };

  std::string name;
  Outcome outcome = Outcome::passed;
  /// A summary in one line.
  std::string message;
  std::string details;
};

struct TestSuite {
  std::string name;
  std::vector<TestCase> cases;
};

/// A JUnit XML report. It holds no times, so the same results give the same text.
[[nodiscard]] std::string junit_text(std::span<const TestSuite> suites);

}  // namespace surefoot::io
