#include "surefoot/diff.hpp"

#include <filesystem>
#include <memory>
#include <set>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "io/csv/reader.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

using StringList = std::vector<std::string>;

struct DiffArguments {
  std::string trace;
  std::string log;
  StringList map, scale, flip, offset, hex, type, tolerance, wrap, ignore, only;
  std::optional<std::string> shift, frames_per_tick, from, to, repeats, context, plot;
};

DiffRule& rule_for(DiffOptions& options, const std::string& column) {
  for (DiffRule& rule : options.rules) {
    if (csv::same_name(rule.column, column)) return rule;
  }
  return options.rules.emplace_back(DiffRule{.column = column});
}

/// Parses "2" or "1/4096". The two parts are kept apart because 0.1 is inexact, while a division by 10 can be exact.
bool read_fraction(std::string_view text, double& numerator, double& denominator) {
  const std::size_t slash = text.find('/');
  const auto top = io::parse_number(io::trim(text.substr(0, slash)));
  const auto bottom = slash == std::string_view::npos ? 1.0 : io::parse_number(io::trim(text.substr(slash + 1)));
  if (!top || !bottom || *bottom == 0) return false;
  numerator = *top;
  denominator = *bottom;
  return true;
}

template <class Number>
bool read_number(std::string_view text, Number& number) {
  double numerator = 0;
  double denominator = 1;
  if (!read_fraction(text, numerator, denominator)) return false;
  number = numerator / denominator;
  return true;
}

bool read_type(std::string_view text, DiffRule& rule) {
  if (text == "text") {
    rule.type = CellType::text;
    return true;
  }
  if (!text.starts_with('s') && !text.starts_with('f')) return false;
  const std::int64_t bits = io::parse_integer(text.substr(1)).value_or(0);
  rule.type = text[0] == 's' ? CellType::signed_bits : CellType::float_bits;
  rule.bits = static_cast<int>(bits);
  return bits > 0 && bits <= 64;
}

/// An option that gives columns values, as in "x,y,z=1/16,facing=2".
struct ColumnOption {
  const char* option;
  const char* example;
  const StringList& lists;
  bool (*read)(std::string_view value, DiffRule& rule);
};

void apply_column_option(const ColumnOption& setting, DiffOptions& options) {
  std::set<std::string> seen;
  for (const std::string& list : setting.lists) {
    const std::string malformed{std::string(setting.option) + " must be like " + setting.example + ", but is " +
                                io::quote(list)};
    StringList waiting;
    for (const std::string_view part : split_lists({list})) {
      const std::size_t equals = part.find('=');
      waiting.emplace_back(io::trim(part.substr(0, equals)));
      if (equals == std::string_view::npos) continue;
      for (const std::string& column : waiting) {
        if (column.empty() || !setting.read(io::trim(part.substr(equals + 1)), rule_for(options, column))) {
          throw Error{malformed};
        }
        if (!seen.insert(csv::plain_name(column)).second) {
          throw Error{std::string(setting.option) + " is given twice for " + io::quote(column)};
        }
      }
      waiting.clear();
    }
    if (!waiting.empty()) throw Error{malformed};
  }
}

void read_rules(const DiffArguments& arguments, DiffOptions& options) {
  StringList tolerances = arguments.tolerance;
  if (std::erase_if(tolerances, [&](const std::string& text) { return read_number(text, options.tolerance); }) > 1) {
    throw Error{"--tolerance is given twice for all columns"};
  }
  using Text = std::string_view;
  const std::vector<ColumnOption> settings{
      {"--map", "x=PosX,z=PosY", arguments.map,
       [](Text text, DiffRule& rule) { return !(rule.log_column = text).empty(); }},
      {"--scale", "x,y,z=1/4096", arguments.scale,
       [](Text text, DiffRule& rule) { return read_fraction(text, rule.scale, rule.divisor); }},
      {"--offset", "y=-700", arguments.offset,
       [](Text text, DiffRule& rule) { return read_number(text, rule.offset); }},
      {"--type", "x,y,z=s32 (or s16 and so on, f32, f64 or text)", arguments.type, read_type},
      {"--tolerance", "0.001 or x,z=0.5", tolerances,
       [](Text text, DiffRule& rule) { return read_number(text, rule.tolerance); }},
      {"--wrap", "yaw=360", arguments.wrap, [](Text text, DiffRule& rule) { return read_number(text, rule.period); }}};
  for (const ColumnOption& setting : settings) apply_column_option(setting, options);
  std::set<std::string> flipped;
  for (const std::string& column : split_lists(arguments.flip)) {
    if (flipped.insert(csv::plain_name(column)).second) rule_for(options, column).scale *= -1;
  }
  for (const std::string& column : split_lists(arguments.hex)) rule_for(options, column).hexadecimal = true;
}

std::int64_t whole_option(const char* name, const std::string& text) {
  if (const auto number = io::parse_integer(text)) return *number;
  throw Error{std::string(name) + " must be a whole number, but is " + io::quote(text)};
}

DiffOptions diff_options_of(const DiffArguments& arguments) {
  DiffOptions options{.ignore = split_lists(arguments.ignore), .only = split_lists(arguments.only)};
  read_rules(arguments, options);
  if (arguments.shift) options.shift = whole_option("--shift", *arguments.shift);
  if (arguments.frames_per_tick)
    options.frames_per_tick = whole_option("--frames-per-tick", *arguments.frames_per_tick);
  if (arguments.from) options.from = whole_option("--from", *arguments.from);
  if (arguments.to) options.to = whole_option("--to", *arguments.to);
  if (arguments.repeats) {
    const std::string& which = *arguments.repeats;
    if (which != "first" && which != "last") throw Error{"--repeats must be first or last, but is " + io::quote(which)};
    options.repeats = which == "first" ? RepeatedTicks::first : RepeatedTicks::last;
  }
  return options;
}

void check_plot(const std::string& plot) {
  throw_if_error(check_output(plot, FileKind::text));
  // A name with another extension is more likely a misplaced log than the name of a plot.
  const std::string ending = io::lower_case(std::filesystem::path(plot).extension().string());
  if (!ending.empty() && ending != ".svg") throw Error{plot + ": --plot writes SVG, so the name must end in .svg"};
}

Exit run_diff(const DiffArguments& arguments) {
  const DiffOptions options = diff_options_of(arguments);
  const std::int64_t context = arguments.context ? io::parse_integer(*arguments.context).value_or(-1) : 2;
  if (context < 0) throw Error{"--context must be a whole number, 0 or more"};
  const auto comparison = value_or_throw(compare_files(arguments.trace, arguments.log, options, input_files()));
  if (arguments.plot) check_plot(*arguments.plot);
  print(comparison_text(comparison, static_cast<std::size_t>(context)));
  if (arguments.plot) throw_if_error(write_output(*arguments.plot, FileKind::text, comparison_svg(comparison)));
  return comparison.differences.empty() ? Exit::success : Exit::no;
}

}  // namespace

Command diff_command() {
  const auto given = std::make_shared<DiffArguments>();
  return {"diff",
          "Compare a trace with another or with a log from anywhere, and say where they first differ",
          {{"trace", "TRACE.csv", "The trace, whose names, units and ticks the report uses", &given->trace},
           {"log", "LOG.csv", "What to compare it with", &given->log},
           {"--map", "COLUMN=NAME", "What the log calls a column, or the tick", &given->map},
           {"--hex", "COLUMNS", "The log has these in hexadecimal, with no 0x", &given->hex},
           {"--type", "COLUMNS=TYPE", "The log has raw bits (s8 to s64, f32, f64), or text", &given->type},
           {"--scale", "COLUMNS=N", "Multiply the log's values, by a number or a fraction", &given->scale},
           {"--flip", "COLUMNS", "Change the sign of the log's values", &given->flip},
           {"--offset", "COLUMNS=N", "Then add this to them", &given->offset},
           {"--tolerance", "[COLUMNS=]N", "The greatest error that passes (default: 0)", &given->tolerance},
           {"--wrap", "COLUMNS=N", "Values this far apart are equal (default: facing=360)", &given->wrap},
           {"--ignore", "COLUMNS", "Leave these out", &given->ignore},
           {"--only", "COLUMNS", "Leave all others out", &given->only},
           {"--shift", "N", "Add this to the log's ticks", &given->shift},
           {"--frames-per-tick", "N", "Then divide them by this, rounding down", &given->frames_per_tick},
           {"--from", "TICK", "The first tick to compare", &given->from},
           {"--to", "TICK", "The last tick to compare", &given->to},
           {"--repeats", "first|last", "Which row counts where a tick is repeated with other values", &given->repeats},
           {"--context", "N", "How many ticks to show on each side of the difference (default: 2)", &given->context},
           {"--plot", "FILE.svg", "Draw both paths and the error over time", &given->plot}},
          R"(COLUMNS are the trace's names, joined by commas. The log needs a column called tick or frame, and may have
any others, in any order, with gaps. A file that stops early or starts late differs. The exit status is 0 if
the files agree, 1 if they differ, and 2 if nothing could be compared.

Examples:
  surefoot diff before.csv after.csv
  surefoot diff trace.csv hook.log --map x=PosX,y=PosZ,z=PosY --scale x,y,z=1/4096 --flip z --shift -120
  surefoot diff trace.csv hook.log --tolerance 0.001 --tolerance facing=0.5 --plot diff.svg)",
          [given] { return run_diff(*given); }};
}

}  // namespace surefoot::cli
