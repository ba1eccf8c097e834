#include "io/json.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace surefoot::io {
namespace json_test {

std::string error_of(std::string_view text, const JsonOptions& options = {}) {
  return parse_json(text, options).error().message;
}

TEST(Json, IsParsed) { EXPECT_EQ(parse_json(R"({"a": [1, 2.5]})").value().at("a").at(1), 2.5); }

TEST(Json, FaultsGiveLineAndColumn) {
  EXPECT_EQ(error_of("{\n \"é\": x}"), "line 2, column 7: not valid JSON: invalid literal");
  EXPECT_EQ(error_of("[1,\n2"), "line 2, column 2: the JSON ends too early; the file may be cut off");
  EXPECT_EQ(error_of("[1e999]"), "line 1, column 6: the number is too large");
  EXPECT_EQ(error_of(std::string_view("{}\0{}", 5)), "line 1, column 3: not valid JSON: a zero byte");
  EXPECT_EQ(error_of(" \n"), "line 1, column 1: the file is empty");
}

TEST(Json, IsRefusedPastItsLimits) {
  EXPECT_TRUE(parse_json("[[1], [2]]", {.max_depth = 2, .max_values = 5}));
  EXPECT_EQ(error_of(std::string(1'000'000, '[')), "line 1, column 65: nested deeper than the limit of 64");
  EXPECT_TRUE(error_of("[[1], [2]]", {.max_values = 4}).ends_with("more values than the limit of 4"));
}

TEST(Json, RefusesARepeatedKeyOnlyOnRequest) {
  const std::string text = "{\"a\": {\"a\": 1, \"b\": 1}, \"b\": 2,\n\"b\": 3}";
  EXPECT_EQ(parse_json(text).value().at("b"), 3);
  EXPECT_EQ(error_of(text, {.refuse_duplicate_keys = true}), "line 2, column 3: \"b\" is given twice");
}

}  // namespace json_test
}  // namespace surefoot::io
