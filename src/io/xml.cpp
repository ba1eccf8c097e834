#include "io/xml.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace surefoot::io {
namespace {

/// The length of the character that starts the text, or 0 if XML does not allow it.
std::size_t character_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return first >= ' ' || first == '\t' || first == '\n' || first == '\r' ? 1 : 0;
  const std::size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
  if (first < 0xc0 || first >= 0xf8 || text.size() < length) return 0;
  char32_t code = first & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
  const bool is_reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
  return code >= least[length - 2] && code <= 0x10ffff && !is_reserved ? length : 0;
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
