#include "surefoot/trace.hpp"

#include "io/text.hpp"

namespace surefoot {
namespace {

void append_cell(std::string& row, double number) {
  // Adding zero turns -0 into 0, which is the same place and reads better.
  io::append_number(row, number + 0.0);
  row += ',';
}

}  // namespace

std::string trace_header() { return "tick,x,y,z,vx,vy,vz,grounded,height,foot_drop,events\n"; }

std::string trace_row(const Game& game, std::span<const Event> events) {
  const CharacterState& player = game.player();
  std::string row = std::to_string(game.ticks()) + ',';
  for (const Vec3& vector : {player.position, player.velocity}) {
    for (const double number : {vector.x, vector.y, vector.z}) append_cell(row, number);
  }
  row += player.grounded ? "1," : "0,";
  append_cell(row, player.height);
  append_cell(row, player.ground.foot_drop);
  for (const Event& event : events) {
    if (&event != events.data()) row += '|';
    row += name_of(event.type);
  }
  return row + '\n';
}

}  // namespace surefoot
