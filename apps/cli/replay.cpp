#include <algorithm>
#include <filesystem>
#include <memory>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "game/recording/files.hpp"
#include "game/recording/report.hpp"
#include "io/errors.hpp"
#include "io/xml.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {
namespace {

using CaseOutcome = io::TestCase::Outcome;

struct ReplayOptions {
  std::vector<std::string> paths;
  std::optional<std::string> level;
  std::optional<std::string> junit;
  bool accept = false;
  bool print_inputs = false;
  bool print_trace = false;
};

Recording open_recording(const std::filesystem::path& file, const ReplayOptions& options) {
  Recording recording = value_or_throw(load_recording(file, input_files()));
  std::error_code ignored;
  if (options.level) recording.level = std::filesystem::absolute(*options.level, ignored).generic_string();
  return recording;
}

/// Ends with a row for the last tick, so that sim and record play as far as the recording does.
Exit print_inputs(Recording recording) {
  std::vector<InputRow>& rows = recording.inputs;
  const std::uint64_t last = recording.ticks();
  if (last > (rows.empty() ? 0 : rows.back().tick)) rows.push_back({last, input_at(rows, last)});
  print(inputs_text(rows));
  return Exit::success;
}

Exit print_trace(const Recording& recording) {
  const Level level = value_or_throw(load_recorded_level(recording));
  Replayer replayer = value_or_throw(Replayer::start(recording, level));
  bool writing = print(trace_header()) && print(trace_row(replayer.game()));
  while (writing && !replayer.is_at_end()) {
    const TickResult result = value_or_throw(replayer.step());
    writing = print(trace_row(replayer.game(), result.events));
  }
  if (!replayer.verdict().first_difference()) return Exit::success;
  tell(recording.file.string() + ": " + recording::summary_of(recording, replayer.verdict()));
  return Exit::no;
}

Exit print_one(const ReplayOptions& options) {
  if (options.paths.size() != 1 || options.print_inputs == options.print_trace || options.accept || options.junit) {
    throw Error{"--print-inputs and --print-trace each take one recording, and no other option but --level"};
  }
  const Recording recording = open_recording(options.paths[0], options);
  return options.print_inputs ? print_inputs(recording) : print_trace(recording);
}

void record_again(const Recording& old, const Level& level) {
  auto fresh = record(level, old.inputs, old.ticks());
  if (!fresh) throw io::in_file(old.file, fresh.error());
  fresh->spawn = old.spawn;
  fresh->height = old.height;
  throw_if_error(save_recording(*fresh, old.file));
}

/// Replays recordings one by one, and goes on after any that fails.
class ReplayRun {
 public:
  explicit ReplayRun(const ReplayOptions& options) : options_(options) {}

  void add(const std::filesystem::path& path) {
    const auto files = recording::find_recordings(path);
    if (!files) return add_error(path, files.error());
    for (const std::filesystem::path& file : *files) play(file);
  }

  Exit conclude() {
    const std::size_t differing = count_of(CaseOutcome::failure);
    const std::size_t errors = count_of(CaseOutcome::error);
    if (suite_.cases.size() > 1) {
      std::string line = std::to_string(count_of(CaseOutcome::passed) - accepted_) + " the same";
      if (differing > 0) line += ", " + std::to_string(differing) + " different";
      if (accepted_ > 0) line += ", " + std::to_string(accepted_) + " recorded again";
      if (errors > 0) line += ", " + std::to_string(errors) + " could not be played";
      print(line + '\n');
    }
    if (differing > 0) print("--print-trace shows what happens now, and --accept keeps it.\n");
    throw_if_error(report_error_);
    if (options_.junit) throw_if_error(write_output(*options_.junit, FileKind::text, io::junit_text({&suite_, 1})));
    if (errors > 0) return Exit::refused;
    return differing > 0 ? Exit::no : Exit::success;
  }

 private:
  void play(const std::filesystem::path& file) try {
    const Recording recording = open_recording(file, options_);
    const Level level = value_or_throw(load_recorded_level(recording));
    if (options_.junit && !report_error_) report_error_ = check_output(*options_.junit, FileKind::text, level);
    const Verdict verdict = value_or_throw(replay(recording, level));

    io::TestCase result{file.generic_string(), CaseOutcome::passed, recording::summary_of(recording, verdict)};
    for (const std::string& line : recording::details_of(verdict)) result.details += "  " + line + '\n';
    if (options_.accept && (verdict != Verdict{} || options_.level)) {
      record_again(recording, level);
      result.details += "  recorded again\n";
      ++accepted_;
    } else if (verdict.first_difference()) {
      result.outcome = CaseOutcome::failure;
    }
    print(result.name + ": " + result.message + '\n' + result.details);
    suite_.cases.push_back(std::move(result));
  } catch (const Error& error) {
    add_error(file, error);
  }

  void add_error(const std::filesystem::path& file, const Error& error) {
    tell(error.message);
    suite_.cases.push_back({file.generic_string(), CaseOutcome::error, error.message});
  }

  [[nodiscard]] std::size_t count_of(CaseOutcome outcome) const {
    return std::count_if(suite_.cases.begin(), suite_.cases.end(),
                         [&](const io::TestCase& test) { return test.outcome == outcome; });
  }

  const ReplayOptions& options_;
  io::TestSuite suite_{"replay"};
  std::size_t accepted_ = 0;
  std::optional<Error> report_error_;
};

Exit run_replay(const ReplayOptions& options) {
  if (options.print_inputs || options.print_trace) return print_one(options);
  ReplayRun replays(options);
  for (const std::string& path : options.paths) replays.add(path);
  return replays.conclude();
}

}  // namespace

Command replay_command() {
  const auto options = std::make_shared<ReplayOptions>();
  return {"replay",
          "Play recordings again, and name the first tick that differs",
          {{"RECORDING", "", "Recordings, or folders to search for *.recording", &options->paths},
           {"--junit", "OUT.xml", "Also write the results as JUnit XML", &options->junit},
           {"--accept", "", "Record again each one that differs or is out of date", &options->accept},
           {"--level", "LEVEL", "Play in this level, in place of the one that is named", &options->level},
           {"--print-inputs", "", "Print one recording's inputs as CSV, without playing it", &options->print_inputs},
           {"--print-trace", "", "Print the trace of one recording as it plays now", &options->print_trace}},
          R"(The exit status is 0 if every tick is the same, even in a level that changed, 1 if a tick differs, and 2
if a recording could not be played or a folder holds none.

Examples:
  surefoot replay recordings/ --junit report.xml
  surefoot replay ferry.recording --print-trace > now.csv
  surefoot replay recordings/ --accept)",
          [options] { return run_replay(*options); }};
}

}  // namespace surefoot::cli
