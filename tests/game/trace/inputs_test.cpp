#include <gtest/gtest.h>

#include <random>

#include "surefoot/trace.hpp"

namespace surefoot {
namespace inputs_test {

using Rows = std::vector<InputRow>;

const std::string clean = "tick,move_x,move_z,jump\n1,0.5,0,0\n31,0,-1,1\n";

void expect_clean(const std::string& text) {
  const auto rows = parse_inputs(text);
  ASSERT_TRUE(rows) << text << '\n' << rows.error().message;
  EXPECT_EQ(*rows, (Rows{{1, {{.move = {0.5, 0, 0}}}}, {31, {{.move = {0, 0, -1}, .jump = true}}}})) << text;
}

void expect_refused(const std::string& text, const std::string& start) {
  const std::string message = parse_inputs(text, "in.csv").error().message;
  EXPECT_TRUE(message.starts_with("in.csv: " + start)) << message << "\nshould start: " << start;
}

TEST(TheKeptInput, AlwaysOpens) {
  const Rows rows{{1, {{.move = {1, 0, 0}}}},
                  {31, {{.move = {0.5, 0, -0.25}, .jump = true, .facing = 90}}},
                  {61, {{.move = {0, 0.125, -1}, .crouch = true, .facing = -22.5}, true}},
                  {91, {{.move = {-0.75, 0, 0}, .walk = true}}}};
  EXPECT_EQ(load_inputs(SAMPLES "/format_1.input.csv").value(), rows);
}

TEST(Inputs, ReadAlikeInAnyEncodingAndWithAnyLineEnd) {
  expect_clean(clean);
  expect_clean("\xef\xbb\xbftick,move_x,move_z,jump\r\n1,0.5,0,0\r\n31,0,-1,1\r\n");
  expect_clean("tick,move_x,move_z,jump\r1,0.5,0,0\r31,0,-1,1");
  std::string wide = "\xff\xfe";
  for (const char c : clean) wide += {c, '\0'};
  expect_clean(wide);
}

TEST(Inputs, ReadAlikeWithAnySeparator) {
  expect_clean("tick;move_x;move_z;jump\n1;0,5;0;0\n31;0;-1,000;1\n");
  expect_clean("tick\tmove_x\tmove_z\tjump\n1\t0,500\t\t0\n31\t0\t-1\t1\n");
  expect_clean("sep=;\ntick;move_x;move_z;jump\n1;0.5;0;0\n31;0;-1;1\n");
  expect_clean("sep=:\ntick:move_x:move_z:jump\n1:0.5:0:0\n31:0:-1:1\n");
  expect_clean("\"tick\",\"move_x\",\"move_z\",\"jump\"\n\"1\", \"0,5\" ,\"\",0\n31,0,-1,1\n");
}

TEST(Inputs, ReadAlikeAsTypedOrFormatted) {
  expect_clean(
      "Jump, TICK, Move X, moveZ\n\nFALSE, 1, .5, 0\n True , 31.0, +0, \xe2\x88\x92"
      "1e0\xc2\xa0\n\n");
  expect_clean(",tick,move_x,move_z,jump,,\n,1,0.5,0,no,,\n,,,,,,\n,31,0,-1,yes\n");
}

TEST(Inputs, ReadAlikeUnderTitlesAndAmongComments) {
  expect_clean("A run, tick by tick; take 2\n\"an open quote\nSaved,2031\n,,,\n" + clean);
  expect_clean("# tick, as a comment\ntick,move_x,move_z,jump\n1,0.5,0,0\n# it's 5\" high\n31,0,-1,1\n");
}

TEST(Inputs, ReadAlikeBesideAColumnOfNotes) {
  expect_clean("tick,move_x,move_z,jump,Remarks\n1,0.5,0,0,\"slowly,\nat first\"\n\"# next, jump\",,,,\n31,0,-1,1\n");
}

TEST(Inputs, DoNotTakeASpreadsheetsErrorForAComment) {
  expect_refused("tick,jump\n1,0\n#REF!,1\n", "line 3, column 1: tick: must be");
}

TEST(Inputs, MayHaveNoRowsOrOnlyTicks) {
  EXPECT_EQ(parse_inputs("tick,jump\n").value(), Rows{});
  EXPECT_EQ(parse_inputs("tick\n5\n").value(), (Rows{{5, {}}}));
}

TEST(Inputs, AreRefusedForABadHeader) {
  expect_refused("\n\n", "the file is empty");
  expect_refused("move_x,jump\n1,0\n", "line 2: above these values there is no header with a column \"tick\"");
  expect_refused("tikc,jump\n1,0\n", "line 1: there is no header with a column \"tick\"; is \"tikc\"");
  expect_refused("tick,jmup\n", "line 1, column 2: there is no input called \"jmup\"; did you mean \"jump\"?");
  expect_refused("tick,jump,Jump\n", "line 1, column 3: \"Jump\" is given twice");
  expect_refused("1,0\ntick,jump\n2,1\n", "line 1: above these values");
  expect_refused("tick" + std::string(20'000, ',') + "\n", "there is no header");
}

TEST(Inputs, AreRefusedForABadValueWithItsLineAndColumn) {
  for (const char* value : {"nan", "inf", "1e999", "left", "1.2.3", "0x1", "50%"}) {
    expect_refused("title\r\ntick,move_x\r\n\r\n1," + std::string(value), "line 4, column 2: move_x: must be a finite");
  }
  expect_refused("tick,move_z\n1,1e300\n", "line 2, column 2: move_z: must be from -1e12");
  expect_refused("tick,jump\n1,2\n", "line 2, column 2: jump: must be 0 or 1");
  for (const char* tick : {"0", "-1", "1.5", "", "1000000001"}) {
    expect_refused("jump,tick\n1," + std::string(tick), "line 2, column 2: tick: must be a whole number from 1");
  }
}

TEST(Inputs, AreRefusedWhereANumberCouldMeanTwoThings) {
  expect_refused("tick;jump\n1.000;1\n", "line 2, column 1: tick: \"1.000\" could be thousands");
  expect_refused("tick,facing\n1,\"1,250\"\n", "line 2, column 2: facing: \"1,250\" could be thousands");
  expect_refused("tick,move_x\n1,0,5\n", "line 2, column 3: \"5\" is not under the name of an input");
  expect_refused("tick,move_x,notes\n1,0,5\n", "line 2, column 3: \"5\" is not under the name of an input");
}

TEST(Inputs, AreRefusedForTicksOutOfOrder) {
  expect_refused("tick\n5\n3\n", "line 3, column 1: tick: must rise from row to row, but 3 follows 5");
  expect_refused("tick\n5\n5\n", "line 3, column 1: tick: must rise");
}

TEST(Inputs, AreRefusedWhenCutOff) {
  expect_refused("tick,move_x,jump\n1,1,0\n9,1", "line 3, column 3: the row ends here");
  expect_refused("tick,move_x\n1,\"0.5\n2,1\n", "line 2, column 2: a quote is never closed");
  expect_refused("tick,move_x\n1,\"0\"5\n", "line 2, column 2: text follows the closing quote");
}

TEST(AnInputRow, HoldsUntilTheNext) {
  const Rows rows{{3, {{.jump = true}}}, {6, {{.crouch = true}}}};
  EXPECT_EQ(input_at(rows, 2), PlayerInput{});
  EXPECT_EQ(input_at(rows, 3), rows[0].input);
  EXPECT_EQ(input_at(rows, 5), rows[0].input);
  EXPECT_EQ(input_at(rows, 6), rows[1].input);
  EXPECT_EQ(input_at(rows, 600), rows[1].input);
}

TEST(WrittenInputs, HaveRareColumnsOnlyWhenTheyAreUsed) {
  EXPECT_EQ(inputs_text(Rows{{7, {{.move = {1, 0, -0.5}}}}}), "tick,move_x,move_z,jump,crouch\n7,1,-0.5,0,0\n");
  EXPECT_EQ(inputs_text(Rows{{1, {}}, {2, {{.facing = 0}}}}),
            "tick,move_x,move_z,jump,crouch,facing\n1,0,0,0,0,\n2,0,0,0,0,0\n");
}

TEST(WrittenInputs, ReadBackExactly) {
  std::mt19937_64 random(3);
  const auto number = [&] { return static_cast<double>(random() % 2'000'001) / 999'983 - 1; };
  const auto flag = [&] { return random() % 2 == 0; };
  Rows rows;
  for (std::uint64_t tick = 1; tick < 20'000; tick += 1 + random() % 50) {
    rows.push_back({tick, {{{number(), number(), number()}, flag(), flag(), flag()}, flag()}});
    if (flag()) rows.back().input.facing = 180 * number();
  }
  EXPECT_EQ(parse_inputs(inputs_text(rows)).value(), rows);
}

}  // namespace inputs_test
}  // namespace surefoot
