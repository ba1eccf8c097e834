#include <iomanip>
#include <sstream>
#include <string>

#include "commands.hpp"
#include "example_files.hpp"
#include "surefoot/game.hpp"
#include "surefoot/trace.hpp"

namespace surefoot::cli {
namespace {

constexpr std::string_view what_next = R"(
To try next, from Surefoot's source folder (scripts/run stands in for surefoot):

  surefoot sim examples/course.level.json --input examples/course.input.csv
      prints this run tick by tick; edit either file and run it again
  surefoot sim YOUR_MODEL.glb --input examples/course.input.csv
      plays the same input in a .glb, .gltf or .obj of your own
  surefoot --help
      lists the commands
)";

/// Turns the ticks of a game into a few lines for a person.
class Commentary {
 public:
  explicit Commentary(const Game& game) : game_(game) {
    text_ << std::fixed << std::setprecision(2);
    note_ground("starts on");
  }

  void note(const TickResult& result) {
    for (const Leg& leg : result.legs) distance_ += length(leg.to - leg.from);
    for (const GameEvent& event : result.events) {
      if (event.type == GameEventType::jumped) add_line("jumps");
      if (event.type == GameEventType::landed) note_ground("lands on");
      if (event.type == GameEventType::respawn) add_line("falls off and starts again");
    }
    if (game_.player().grounded && game_.player().ground.object != ground_) note_ground("runs onto");
    for (const Contact& contact : result.contacts) {
      if (contact.normal.y > 0 || contact.impact_speed == 0 || contact.object == wall_) continue;
      wall_ = contact.object;
      add_line("runs into the " + std::string(game_.name_of(wall_)));
    }
  }

  [[nodiscard]] std::string finish() {
    text_ << "\nIt covered " << distance_ << " m in " << seconds() << " s, which is " << game_.ticks() << " ticks.\n";
    return text_.str();
  }

 private:
  [[nodiscard]] double seconds() const { return static_cast<double>(game_.ticks()) / game_.tick_rate(); }

  void note_ground(const std::string& verb) {
    ground_ = game_.player().ground.object;
    add_line(verb + " the " + std::string(game_.name_of(ground_)));
  }

  void add_line(const std::string& what) {
    const Vec3& at = game_.player().position;
    text_ << std::right << std::setw(6) << seconds() << " s  " << std::left << std::setw(34) << what << std::right
          << std::setw(6) << at.x << " m along, " << at.y << " m up\n";
  }

  const Game& game_;
  std::ostringstream text_;
  ObjectId ground_;
  ObjectId wall_;
  double distance_ = 0;
};

}  // namespace

Exit run_example() {
  const auto level = parse_level(example_level, "course.level.json");
  if (!level) return refuse(level.error());
  const auto inputs = parse_inputs(example_input, "course.input.csv");
  if (!inputs) return refuse(inputs.error());
  auto game = Game::start(*level);
  if (!game) return refuse(game.error());

  Commentary commentary(*game);
  const std::uint64_t last_tick = inputs->empty() ? 0 : inputs->back().tick;
  for (std::uint64_t tick = 1; tick <= last_tick; ++tick) commentary.note(game->tick(input_at(*inputs, tick)));
  print("Surefoot is playing its example: a character follows a recorded input through a small course.\n\n");
  print(commentary.finish());
  print(what_next);
  return Exit::success;
}

}  // namespace surefoot::cli
