#include "io/text.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "io/encoding.hpp"

namespace surefoot::io {
namespace text_test {

using namespace std::string_literals;

TEST(Text, BecomesUtf8WithNoMark) {
  EXPECT_EQ(to_utf8("\xef\xbb\xbfné").value(), "né");
  EXPECT_EQ(to_utf8("\xff\xfen\0\xe9\0\x3c\xd8\x4c\xdf"s).value(), "né🍌");
  EXPECT_EQ(to_utf8("\xfe\xff\0n\0\xe9\x27\x64"s).value(), "né❤");
  EXPECT_EQ(to_utf8("né ❤").value(), "né ❤");
}

TEST(Text, ThatIsNotUtf8IsRefusedWithThePlaceAndTheByte) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    EXPECT_EQ(to_utf8("a" + line_end + "❤n\xe9 ").error().message,
              R"(line 2, column 3: the byte "\xe9" is not valid UTF-8; save the file as UTF-8)");
  }
  // Cut off, overlong, a surrogate, and past the last character.
  for (const char* bytes : {"\xe2\x9d", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) EXPECT_FALSE(to_utf8(bytes));
}

TEST(Text, KeepsItsBytesWhereItIsNotChecked) { EXPECT_EQ(to_unchecked_utf8("\xef\xbb\xbfn\xe9").value(), "n\xe9"); }

TEST(Text, InBrokenUtf16IsRefused) {
  EXPECT_FALSE(to_utf8("\xff\xfen"));
  EXPECT_FALSE(to_utf8("\xff\xfe\x3c\xd8"));
  EXPECT_FALSE(to_utf8("\xff\xfe\x4c\xdf\x4c\xdf"));
}

TEST(Text, IsTrimmedAndLowered) {
  EXPECT_EQ(trim(" \t a b\r\n"), "a b");
  EXPECT_EQ(trim("  "), "");
  EXPECT_EQ(lower_case("Move_X É"), "move_x É");
}

TEST(Text, IsSplitAtEveryKindOfLineEnding) {
  std::string_view text = "a\r\nb\r\rc\nd";
  for (const char* line : {"a", "b", "", "c", "d"}) EXPECT_EQ(take_line(text), line);
  EXPECT_EQ(text, "");
  EXPECT_EQ(line_and_column_after("a\r\n\n"), "line 3, column 1");
}

TEST(Text, IsQuotedShortAndWithoutControlCharacters) {
  EXPECT_EQ(quote("é\x1b[0m\xff"), R"("é\x1b[0m\xff")");
  EXPECT_EQ(quote(std::string(1000, 'a')), '"' + std::string(80, 'a') + "...\"");
}

TEST(Number, MustBeFiniteAndTheWholeText) {
  EXPECT_EQ(parse_number("+.5"), 0.5);
  EXPECT_EQ(parse_number("-1.5E3"), -1500);
  for (const char* bad :
       {"", "+", "+-1", " 1", "1 ", "1,5", "0x10", "nan", "inf", "1e999", "1.0f", "1e", "-", "1.2.3"}) {
    EXPECT_FALSE(parse_number(bad)) << bad;
  }
  EXPECT_EQ(parse_integer("+12"), 12);
  for (const char* bad : {"", "1.0", "99999999999999999999"}) EXPECT_FALSE(parse_integer(bad)) << bad;
}

TEST(Number, OfAnySizeReadsBackExactly) {
  std::mt19937_64 random(1);
  for (int tried = 0; tried < 5000; ++tried) {
    const double digits = static_cast<double>(random() >> (random() % 64)) * (tried % 2 == 0 ? 1 : -1);
    const double number = digits * std::pow(10.0, static_cast<int>(random() % 60) - 40);
    ASSERT_EQ(parse_number(format_number(number)), number);
  }
  EXPECT_EQ(parse_number("5e-324"), 5e-324);
  EXPECT_EQ(parse_number("1e-999"), 0);
}

TEST(Number, IsPrintedShortAndReadsBackExactly) {
  EXPECT_EQ(format_number(0.1), "0.1");
  EXPECT_EQ(format_number(-23020), "-23020");
  for (const double number : {1.0 / 3, 0.1 + 0.2, -2.2250738585072014e-308, 1.7976931348623157e308}) {
    EXPECT_EQ(parse_number(format_number(number)), number);
  }
}

}  // namespace text_test
}  // namespace surefoot::io
