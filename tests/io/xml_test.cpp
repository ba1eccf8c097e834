#include "io/xml.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace surefoot::io {
namespace xml_test {

std::string replacements(int count) {
  std::string text;
  while (count-- > 0) text += "\xef\xbf\xbd";
  return text;
}

TEST(Markup, HasItsFiveSpecialCharactersEscaped) {
  EXPECT_EQ(escape_markup(R"(<a b="c" d='e'>&amp;)"), "&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;amp;");
}

TEST(Markup, KeepsCharactersOfEveryLengthAndLineEnds) {
  const std::string text = "a\t\r\n\xc3\xa9\xe2\x82\xac\xf0\x9f\x8d\x8c\xf4\x8f\xbf\xbf";
  EXPECT_EQ(escape_markup(text), text);
  EXPECT_EQ(escape_markup(""), "");
}

TEST(Markup, HasNoControlCharacters) { EXPECT_EQ(escape_markup(std::string("\0\x01\x1b", 3)), replacements(3)); }

TEST(Markup, HasNoBrokenUtf8) {
  EXPECT_EQ(escape_markup("\x80"), replacements(1));
  EXPECT_EQ(escape_markup("\xe2\x82"), replacements(2)) << "cut off";
  EXPECT_EQ(escape_markup("\xc3<"), replacements(1) + "&lt;") << "a broken character must not swallow the next";
  EXPECT_EQ(escape_markup("\xc0\xbc"), replacements(2)) << "a long form of <";
  EXPECT_EQ(escape_markup("\xed\xa0\x80"), replacements(3)) << "a surrogate";
  EXPECT_EQ(escape_markup("\xef\xbf\xbe"), replacements(3)) << "U+FFFE";
  EXPECT_EQ(escape_markup("\xf4\x90\x80\x80"), replacements(4)) << "beyond Unicode";
}

TEST(JUnit, CountsAndEscapesEachOutcome) {
  using enum TestCase::Outcome;
  const std::vector<TestSuite> suites{{"a&b",
                                       {{"good"},
                                        {"<bad>", failure, "tick \"3\"", "1 < 2"},
                                        {"worse", failure},
                                        {"lost", error, "no file"},
                                        {"later", skipped}}},
                                      {"none"}};
  EXPECT_EQ(junit_text(suites), R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="a&amp;b" tests="5" failures="2" errors="1" skipped="1">
    <testcase classname="a&amp;b" name="good"/>
    <testcase classname="a&amp;b" name="&lt;bad&gt;">
      <failure message="tick &quot;3&quot;">1 &lt; 2</failure>
    </testcase>
    <testcase classname="a&amp;b" name="worse">
      <failure message=""></failure>
    </testcase>
    <testcase classname="a&amp;b" name="lost">
      <error message="no file"></error>
    </testcase>
    <testcase classname="a&amp;b" name="later">
      <skipped message=""></skipped>
    </testcase>
  </testsuite>
  <testsuite name="none" tests="0" failures="0" errors="0" skipped="0">
  </testsuite>
</testsuites>
)");
}

}  // namespace xml_test
}  // namespace surefoot::io
