#include "surefoot/trace.hpp"

#include "io/text.hpp"

namespace surefoot {
namespace {

void append_cell(std::string& row, double number) {
  // Adding zero turns -0 into 0, which is the same place and reads better.
  io::append_number(row, number + 0.0);
  row += ',';
}

std::string text_of(std::span<const GameEvent> events) {
  std::string text;
  for (const GameEvent& event : events) {
    if (!text.empty()) text += '|';
    text += name_of(event.type);
    const bool is_character_event = event.type <= GameEventType::crushed || event.type == GameEventType::dashed;
    if (!is_character_event) text.append(":").append(event.name);
  }
  return text;
}

/// A name may hold a comma or a quote.
std::string as_cell(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string trace_header() { return "tick,x,y,z,vx,vy,vz,grounded,height,foot_drop,facing,score,mode,events\n"; }

std::string trace_row(const Game& game, std::span<const GameEvent> events) {
  const CharacterState& player = game.player();
  std::string row = std::to_string(game.ticks()) + ',';
  for (const Vec3& vector : {player.position, player.velocity}) {
    for (const double number : {vector.x, vector.y, vector.z}) append_cell(row, number);
  }
  row += player.grounded ? "1," : "0,";
  append_cell(row, player.height);
  append_cell(row, player.ground.foot_drop);
  append_cell(row, game.facing());
  return row + std::to_string(game.score()) + ',' + std::string(game.mode()) + ',' + as_cell(text_of(events)) + '\n';
}

}  // namespace surefoot
