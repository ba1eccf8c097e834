#include "io/xml.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "io/encoding.hpp"

namespace surefoot::io {
namespace {

/// The length of the character that starts the text, or 0 if XML does not allow it.
std::size_t character_length(std::string_view text) {
  const auto [code, length] = first_character(text);
  const bool is_control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
  return is_control || code == 0xfffe || code == 0xffff ? 0 : length;
}

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + escape_markup(value) + '"';
}

std::string case_text(const TestSuite& suite, const TestCase& test) {
  const std::string start = "    <testcase" + attribute("classname", suite.name) + attribute("name", test.name);
  if (test.outcome == TestCase::Outcome::passed) return start + "/>\n";
  constexpr std::array<const char*, 4> tags{"", "failure", "error", "skipped"};
  const std::string tag = tags[static_cast<std::size_t>(test.outcome)];
  return start + ">\n      <" + tag + attribute("message", test.message) + '>' + escape_markup(test.details) + "</" +
         tag + ">\n    </testcase>\n";
}

}  // namespace

std::string escape_markup(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const std::size_t entity = special.find(text[0]);
    escaped += length == 0 ? "\xef\xbf\xbd" : entity < entities.size() ? entities[entity] : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return escaped;
}

std::string junit_text(std::span<const TestSuite> suites) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TestSuite& suite : suites) {
    const auto count = [&](TestCase::Outcome outcome) {
      const auto has_it = [=](const TestCase& test) { return test.outcome == outcome; };
      return std::to_string(std::count_if(suite.cases.begin(), suite.cases.end(), has_it));
    };
    text += "  <testsuite" + attribute("name", suite.name) + attribute("tests", std::to_string(suite.cases.size())) +
            attribute("failures", count(TestCase::Outcome::failure)) +
            attribute("errors", count(TestCase::Outcome::error)) +
            attribute("skipped", count(TestCase::Outcome::skipped)) + ">\n";
    for (const TestCase& test : suite.cases) text += case_text(suite, test);
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

}  // namespace surefoot::io
