#include "cli/command.hpp"

#include <gtest/gtest.h>

#include <string>

namespace surefoot {
namespace command_test {

constexpr const char* walk = "tick,x,y\n0,0,5\n1,1,5\n2,2,5\n3,3,5\n4,4,5\n5,5,5\n";

class Diff : public CommandTest {
 protected:
  [[nodiscard]] Outcome diff(const std::string& trace, const std::string& log, const std::string& options = "") const {
    folder.write("a.csv", trace);
    folder.write("b.csv", log);
    return run("diff a.csv b.csv " + options);
  }

  /// The exit status and the first line of what is printed.
  [[nodiscard]] std::string verdict(const std::string& trace, const std::string& log,
                                    const std::string& options = "") const {
    const Outcome outcome = diff(trace, log, options);
    const std::string text = outcome.output + outcome.messages;
    return std::to_string(outcome.status) + ' ' + text.substr(0, text.find('\n'));
  }

  [[nodiscard]] testing::AssertionResult agree(const std::string& trace, const std::string& log,
                                               const std::string& options = "") const {
    return holds(verdict(trace, log, options), "0 no difference in ");
  }

  [[nodiscard]] testing::AssertionResult refuses(const std::string& log, const std::string& options,
                                                 const std::string& words) const {
    const Outcome outcome = diff(walk, log, options);
    if (outcome.status == 2 && outcome.output.empty()) return holds(outcome.messages, words);
    return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.output;
  }

  /// What a cell of the log is read as.
  [[nodiscard]] std::string value_of(const std::string& cell, const std::string& options = "") const {
    const std::string line = verdict("tick,x\n1,12345\n", "tick;x\n1;" + cell + '\n', options);
    const std::string start = "1 tick 1, x: 12345 against ";
    return line.starts_with(start) ? line.substr(start.size()) : line;
  }
};

TEST_F(Diff, ShowsTheFirstDifferenceItsRowsAndWhatWasCompared) {
  const Outcome outcome =
      diff("tick,x,vz,height\n1,0,4,2\n2,1,4,2\n3,2,4,2\n4,3,4,2\n5,4,4,2\n",
           "vz,hp,frame,PosX\n4,9,1,0\n4,9,2,\n4.001,9,3,2\n4.5,9,5,6\n", "--map x=PosX --context 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.messages, "");
  EXPECT_EQ(outcome.output, R"(tick 3, vz: 4 against 4.001

  tick         x      vz
  2     trace  1       4
        log    -       4
> 3     trace  2       4
        log    2   4.001*
  5     trace  4       4
        log    6*    4.5*

column  first differs  ticks that differ  largest error  at tick  tolerance
x                   5                  1              2        5          0
vz                  3                  2            0.5        5          0

largest error: 2 in x at tick 5
compared: x=PosX, vz at 4 ticks from 1 to 5
not compared: height (only in a.csv)
not compared: 1 tick (only in a.csv)
not compared: hp (only in b.csv)
not compared: x at 1 tick (empty cells)
)");
}

TEST_F(Diff, SeesTheLastBitButNotHowANumberIsSpelled) {
  EXPECT_EQ(verdict("tick,x\n1,0.3\n", "tick,x\n1,0.30000000000000004\n"),
            "1 tick 1, x: 0.3 against 0.30000000000000004");
  EXPECT_TRUE(agree("tick,x,y,grounded\n1,0,100,1\n", "Tick,X,Y,Grounded\n1.0,-0.0,1E2,TRUE\n"));
}

TEST_F(Diff, ReadsLogsAsHooksAndSpreadsheetsWriteThem) {
  for (const char* log :
       {"frame\tx\r\n1\t0.5\r\n2\t2\r\n", "Run 3\n\nx;frame\n0,5;1\n2;2\n", "frame | x\n1 | .5\n2 | 2",
        "  frame     x\n      1   0.5  \n      2   2.0\n", "# hook 2\n# frame x\n1 0.5\n2 2\n",
        "#frame,x\n1,0.5\n2,2\n", "frame,x\n1,0.5\nframe,x\n2,2\n", "frame,x,\n$1,0.5,\n0x2,2,\n"}) {
    EXPECT_EQ(verdict("tick,x\n1,0.5\n2,3\n", log), "1 tick 2, x: 3 against 2") << log;
  }
}

TEST_F(Diff, SwapsScalesFlipsAndOffsetsAxes) {
  const std::string trace = "tick,x,y,z\n1,0.3,2,-3\n";
  const std::string log = "n,Pos X,y,z\nA,3,12288,28672\n";
  const std::string options =
      "--map tick=n,x=pos_x --map y=z,z=y --hex tick --shift -9 --scale x=0.1,y,z=1/4096 --offset y=-5";
  EXPECT_TRUE(agree(trace, log, options + " --flip z"));
  EXPECT_EQ(verdict(trace, log, options), "1 tick 1, z: -3 against 3");
}

TEST_F(Diff, DoesNotAlsoPairAMappedColumnByItsOwnName) {
  const Outcome outcome = diff("tick,y,z\n1,0,7\n", "tick,y\n1,7\n", "--map z=y");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.output, "not compared: y (only in a.csv)"));
}

TEST_F(Diff, ReadsHexadecimalAndRawBits) {
  EXPECT_EQ(value_of("0x1F"), "31");
  EXPECT_EQ(value_of("-$10"), "-16");
  EXPECT_EQ(value_of("1e3", "--hex x"), "483");
  EXPECT_EQ(value_of("65535", "--type x=s16"), "-1");
  EXPECT_EQ(value_of("-32768", "--type x=s16"), "-32768");
  EXPECT_EQ(value_of("0x7FFF", "--type x=s16"), "32767");
  EXPECT_EQ(value_of("FFFE8000", "--hex x --type x=s32 --scale x=1/65536"), "-1.5");
  EXPECT_EQ(value_of("0xFFFFFFFFFFFFFFFB", "--type x=s16"), "-5");
  EXPECT_EQ(value_of("0xFFFFFFFFFFFFFFFB", "--type x=s64"), "-5");
  EXPECT_EQ(value_of("C0200000", "--type x=f32"), "-2.5");
  EXPECT_EQ(value_of("0x3FF8000000000000", "--type x=f64"), "1.5");
  EXPECT_TRUE(holds(value_of("65536", "--type x=s16"), "must be a whole number of 16 bits"));
  EXPECT_TRUE(holds(value_of("1.5", "--type x=f32"), "must be 32 bits in hexadecimal"));
  EXPECT_TRUE(holds(value_of("0x20000000000001"), "too large to hold exactly"));
  EXPECT_TRUE(holds(value_of("9007199254740993"), "too large to hold exactly"));
  EXPECT_TRUE(holds(value_of("00FF"), "--hex"));
}

TEST_F(Diff, NeverPassesWhatIsNotANumber) {
  for (const char* cell : {"NaN", "-nan(ind)", "1.#QNAN"}) EXPECT_EQ(value_of(cell, "--tolerance 1e300"), "nan");
  EXPECT_EQ(value_of("7FF8000000000001", "--type x=f64"), "nan") << "these are the bits that stand for an empty cell";
  EXPECT_EQ(value_of("-Infinity", "--wrap x=360"), "-inf");
  EXPECT_EQ(verdict("tick,x\n1,nan\n", "tick,x\n1,nan\n"), "1 tick 1, x: nan against nan");
}

TEST_F(Diff, HasAToleranceForAllAndForEachColumn) {
  const std::string trace = "tick,x,y,grounded\n1,4,0,1\n";
  EXPECT_TRUE(agree(trace, "tick,x\n1,4.001\n", "--tolerance 0.001"));
  EXPECT_FALSE(agree(trace, "tick,x\n1,4.0010001\n", "--tolerance 0.001"));
  EXPECT_EQ(verdict(trace, "tick,x,y\n1,5,1\n", "--tolerance x=1"), "1 tick 1, y: 0 against 1");
  const Outcome outcome = diff(trace, "tick,x,y\n1,6,1\n", "--tolerance y=0 --tolerance 2");
  EXPECT_TRUE(holds(outcome.output, "largest error: 1 in y at tick 1\n"));
  EXPECT_EQ(verdict(trace, "tick,grounded\n1,0\n", "--tolerance 2"), "1 tick 1, grounded: 1 against 0");
}

TEST_F(Diff, WrapsAngles) {
  const std::string trace = "tick,facing,yaw\n1,180,179\n";
  EXPECT_TRUE(agree(trace, "tick,facing\n1,-180\n"));
  EXPECT_FALSE(agree(trace, "tick,facing\n1,-180\n", "--wrap facing=0"));
  EXPECT_TRUE(agree(trace, "tick,facing\n1,6144\n", "--scale facing=360/4096"));
  EXPECT_TRUE(holds(diff(trace, "tick,yaw\n1,-179\n", "--wrap yaw=360").output, "largest error: 2 in yaw"));
}

TEST_F(Diff, ComparesTextAndTakesAnEmptyCellAsNoEvent) {
  const std::string trace = "tick,x,events\n1,0,\n2,0,\"hit:a,b\"\n";
  EXPECT_TRUE(agree(trace, "tick x events\n1 0\n2 0 hit:a,b\n"));
  EXPECT_EQ(verdict(trace, "tick,x,events\n1,0,\n2,0,\n"), R"(1 tick 2, events: "hit:a,b" against "")");
  EXPECT_EQ(verdict("tick,state\n1,run\n", "tick,state\n1,idle\n"), R"(1 tick 1, state: "run" against "idle")");
  EXPECT_FALSE(agree("tick,hash\n1,18000000000000000001\n", "tick,hash\n1,18000000000000000002\n"));
  EXPECT_TRUE(agree("tick,hash\n1,18000000000000000001\n", "tick,hash\n1,18000000000000000001\n"));
  EXPECT_FALSE(agree("tick,state\n1,01\n", "tick,state\n1,1\n", "--type state=text"));
}

TEST_F(Diff, LeavesOutColumnsWhenAsked) {
  const std::string trace = "tick,x,y\n1,1,2\n";
  EXPECT_TRUE(holds(diff(trace, "tick,x,y\n1,1,junk\n", "--ignore y").output, "not compared: y (ignored)"));
  EXPECT_TRUE(agree(trace, "tick,x,y\n1,1,3\n", "--only x"));
  EXPECT_TRUE(agree(trace, "tick,x,h\n1,1,3\n", "--map y=h --ignore h"));
  EXPECT_EQ(verdict(trace, "tick,x,y\n1,8,9\n", "--map x=y,y=x --ignore x"), "1 tick 1, y: 2 against 8");
}

TEST_F(Diff, FindsThatEitherFileStopsEarly) {
  const std::string part = "tick,x\n0,0\n1,1\n2,2\n3,3\n";
  EXPECT_EQ(verdict(walk, part), "1 tick 4: b.csv stops early, after tick 3");
  EXPECT_EQ(verdict(part, walk), "1 tick 4: a.csv stops early, after tick 3");
  EXPECT_EQ(verdict(walk, part + "4,\n5,\n"), "1 tick 4: b.csv stops early, after tick 3");
  EXPECT_TRUE(holds(diff(walk, part).output, "hint: --to 3 "));
  EXPECT_TRUE(agree(walk, part, "--to 3"));
  EXPECT_FALSE(agree(walk, part, "--to 4"));
}

TEST_F(Diff, FindsThatEitherFileStartsLateButNeedsNoTickZero) {
  const std::string part = "tick,x\n2,2\n3,3\n4,4\n5,5\n";
  EXPECT_EQ(verdict(walk, part), "1 tick 1: b.csv starts late, at tick 2");
  EXPECT_EQ(verdict(part, walk), "1 tick 1: a.csv starts late, at tick 2");
  EXPECT_TRUE(agree(walk, part, "--from 2"));
  EXPECT_TRUE(agree(walk, part + "1,1\n"));
  EXPECT_TRUE(holds(diff(walk, "tick,x\n4,4\n5,9\n").output, "tick 5, x: 5 against 9\ntick 1: b.csv starts late"));
}

TEST_F(Diff, TakesGapsAndALogOfEveryOtherTick) {
  EXPECT_EQ(verdict(walk, "tick,x\n0,0\n4,4\n5,5\n"), "0 no difference in 3 ticks");
  EXPECT_TRUE(agree(walk, "tick,x\n0,0\n2,2\n4,4\n"));
  EXPECT_EQ(verdict(walk + std::string("6,6,5\n"), "tick,x\n0,0\n2,2\n4,4\n"),
            "1 tick 6: b.csv stops early, after tick 4");
  EXPECT_TRUE(agree(walk, "tick,x\n0,junk\n2,2\n5,junk\n", "--from 1 --to 4"));
}

TEST_F(Diff, SortsTicksAndAsksWhichOfTwoRowsCounts) {
  const std::string trace = "tick,x\n1,1\n2,2\n";
  EXPECT_TRUE(holds(diff(trace, "tick,x\n2,2\n1,1\n2,2\n").output, "1 row (repeated ticks in b.csv)"));
  const std::string rewound = "tick,x\n1,1\n2,7\n1,1\n2,2\n";
  EXPECT_TRUE(refuses(rewound, "", "b.csv: line 5: tick 2 has other values on line 3"));
  EXPECT_TRUE(agree(trace, rewound, "--repeats last"));
  EXPECT_EQ(verdict(trace, rewound, "--repeats first"), "1 tick 2, x: 2 against 7");
  EXPECT_TRUE(agree(trace, "frame,x\n9,8\n10,0\n11,0\n12,1\n13,1\n14,2\n", "--shift -10 --frames-per-tick 2 --from 0"));
}

TEST_F(Diff, SuggestsAShiftOnlyWhenItExplainsTheDifference) {
  EXPECT_TRUE(holds(diff(walk, "tick,x\n11,0\n12,1\n13,2\n14,3\n15,4\n", "--shift -10").output, "with --shift -11\n"));
  EXPECT_FALSE(holds(diff(walk, "tick,y\n0,5\n1,5\n2,5\n3,5\n4,5\n5,6\n").output, "--shift"));
}

TEST_F(Diff, RefusesToPassWhenNothingIsCompared) {
  EXPECT_TRUE(refuses("tick,PosX\n1,1\n", "", "no column in common. a.csv has x, y; b.csv has PosX"));
  EXPECT_TRUE(refuses("tick\n1\n", "", "b.csv has only ticks"));
  EXPECT_TRUE(refuses(walk, "--ignore x,y", "no column in common that is not ignored"));
  EXPECT_TRUE(refuses("tick,x\n100,1\n", "", "no tick in common. a.csv has ticks 0 to 5; b.csv has ticks 100 to 100"));
  EXPECT_TRUE(refuses("tick,x\n", "", "nothing was compared: b.csv has no row"));
  EXPECT_TRUE(refuses("tick,x,hp\n1,,3\n", "", "nothing was compared: b.csv has no row"));
  EXPECT_TRUE(refuses(walk, "--from 6", "no row between --from and --to"));
  EXPECT_TRUE(holds(verdict("tick,x,y\n1,1,\n", "tick,x,y\n1,,1\n"), "2 surefoot: nothing was compared"));
  EXPECT_TRUE(holds(verdict("tick,events\n1,\n", "tick,events\n1,\n"), "2 surefoot: nothing was compared"));
}

TEST_F(Diff, RefusesANameThatMatchesNothing) {
  const std::string log = "tick,x,height\n1,1,5\n";
  EXPECT_TRUE(
      refuses(log, "--map y=hieght", R"(b.csv: there is no column "hieght" to compare; did you mean "height")"));
  EXPECT_TRUE(refuses(log, "--map height=y", "options take the trace's name"));
  EXPECT_TRUE(refuses(log, "--map tick=count", "there is no header with a column \"count\""));
  EXPECT_TRUE(refuses(log, "--map y=x --tolerance x=1", "is mapped to another column"));
  for (const char* option : {"--tolerance w=1", "--tolerance y=1", "--scale w=2", "--flip w", "--offset w=1", "--hex w",
                             "--wrap w=1", "--type w=s8", "--only w", "--only y", "--ignore w"}) {
    EXPECT_TRUE(refuses(log, option, "there is no column")) << option;
  }
}

TEST_F(Diff, RefusesOptionsThatMakeNoSense) {
  for (const std::string option : {"--map x", "--map x=", "--scale 2", "--scale x=1/0", "--tolerance x=0,5",
                                   "--type x=int", "--shift 1.5", "--repeats all", "--context -1", "--tolerance -1",
                                   "--frames-per-tick 0", "--from 3 --to 2", "--shift 9223372036854775807"}) {
    EXPECT_TRUE(refuses(walk, option, option.substr(0, option.find(' ')))) << option;
  }
  EXPECT_TRUE(refuses(walk, "--scale x=0", "not 0"));
  EXPECT_TRUE(refuses(walk, "--type x=f16", "32 or 64 bits"));
  EXPECT_TRUE(refuses(walk, "--scale x=2 --scale X=3", "given twice"));
  EXPECT_TRUE(refuses(walk, "--offset tick=1", "--shift"));
  EXPECT_TRUE(refuses(walk, "--tolerance events=1", "it holds text"));
}

TEST_F(Diff, NamesThePlaceOfAFaultInAFile) {
  EXPECT_TRUE(refuses("tick,x\n1,1\n2,nil\n", "", R"(b.csv: line 3, column 2: x: must be a number, but is "nil")"));
  EXPECT_TRUE(refuses("tick,x\n1.5,1\n", "", "b.csv: line 2, column 1: tick: must be a whole number"));
  EXPECT_TRUE(refuses("tick,x,y\n1,1,5\n2,2", "", "b.csv: line 3, column 3: the row ends here"));
  EXPECT_TRUE(refuses("tick,x\n1,1,5\n", "", "b.csv: line 2, column 3: \"5\" is under no column"));
  EXPECT_TRUE(refuses("tick,x,X\n1,1,2\n", "", "b.csv: line 1, column 3: \"x\" is given twice"));
  EXPECT_TRUE(refuses("tick,x,tick\n1,1,2\n", "", "\"tick\" is given twice"));
  EXPECT_TRUE(refuses("time,x\n1,1\n", "", "--map tick=NAME"));
  EXPECT_TRUE(refuses("", "", "b.csv: the file is empty"));
  expect_refused("diff a.csv c.csv", "c.csv: no such file");
}

TEST_F(Diff, PlotsWhateverTheAnswerButNeverOverAnInput) {
  EXPECT_TRUE(agree(walk, walk, "--plot same.svg"));
  EXPECT_TRUE(holds(read("same.svg"), "<title>no difference in 6 ticks</title>"));
  EXPECT_TRUE(refuses(walk, "--plot ./b.csv", "would be lost"));
  EXPECT_EQ(read("b.csv"), walk);
  EXPECT_TRUE(refuses(walk, "--plot other.csv", "must end in .svg"));
  EXPECT_EQ(diff(walk, walk, "--plot nowhere/plot.svg").status, 2);
}

}  // namespace command_test
}  // namespace surefoot
