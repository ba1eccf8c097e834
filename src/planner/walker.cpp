#include "planner/walker.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// The most steps that one straight run may take the place of.
constexpr std::size_t longest_cut = 64;

}  // namespace

Walker::Walker(const Game& game, const Scenery& scenery, std::uint32_t max_plans, std::uint64_t budget)
    : pilot_(game, scenery), map_(game, scenery), max_plans_(max_plans), budget_(budget) {
  // One idle tick shows whether the player starts at the goal.
  pilot_.save(before_);
  if (pilot_.tick({})) pilot_.go_back(before_);
  fly_on(pilot_, {});
  has_given_up_ = !scenery.is_flat || !pilot_.body().grounded || pilot_.agility().stride <= 0;
}

void Walker::advance() {
  if (next_step_ < steps_.size()) return follow();
  if (!plan_) return start_plan();
  if (plan_->advance()) return;
  steps_ = plan_->steps();
  next_step_ = 0;
  plan_.reset();
  if (!steps_.empty()) return;
  has_given_up_ = banned_.empty() || std::exchange(has_cleared_bans_, true);
  banned_.clear();
}

void Walker::start_plan() {
  // The map is for one body.
  has_given_up_ = plans_ == max_plans_ || game::character_index(pilot_.game()) != map_.character();
  if (has_given_up_) return;
  ++plans_;
  mark_ = pilot_.scenery.objective.next_mark(pilot_.game());
  plan_.emplace(map_, pilot_.agility(), banned_, pilot_.body(), mark_.bounds);
}

void Walker::follow() {
  std::size_t walks = 0;
  while (walks < longest_cut && steps_[next_step_ + walks].index < compass.size()) ++walks;
  for (; walks > 1; walks = walks * 2 / 3) {
    if (!cut_across(next_step_ + walks - 1)) continue;
    next_step_ += walks;
    return;
  }
  const Step step = steps_[next_step_++];
  if (take(step)) return;
  banned_.insert(step);
  steps_.clear();
}

Vec3 Walker::end_of(const Step& step) { return map_.position_of(map_.edge(step.stop, step.index).to); }

bool Walker::is_at(const Vec3& place, double cells) const {
  const CharacterState& body = pilot_.body();
  const Agility& agility = pilot_.agility();
  const Vec3 offset = place - body.position;
  return pilot_.is_playing() && body.grounded && length(across(offset, body.up)) <= cells * agility.cell &&
         std::abs(dot(offset, body.up)) <= std::max(agility.settings.step_height, agility.cell);
}

bool Walker::cut_across(std::size_t last_step) {
  pilot_.save(before_);
  const Vec3 end = end_of(steps_[last_step]);
  walk_to(pilot_, end, false, false);
  if (pilot_.course().fate == Fate::arrived || is_at(end, 0.5)) return true;
  pilot_.go_back(before_);
  return false;
}

bool Walker::try_move(const Move& move, const std::optional<Vec3>& end) {
  pilot_.save(before_);
  play(pilot_, move);
  if (pilot_.course().fate == Fate::arrived) return true;
  if (end ? is_at(*end, move.kind == Move::Kind::walk ? 0.75 : 2)
          : is_at(pilot_.body().position, 1) &&
                pilot_.scenery.objective.next_mark(pilot_.game()).missing < mark_.missing) {
    return true;
  }
  pilot_.go_back(before_);
  return false;
}

bool Walker::take(const Step& step) {
  if (step.index == last_stretch) {
    // A pickup may have been taken on the way to it.
    if (pilot_.scenery.objective.next_mark(pilot_.game()).missing < mark_.missing) return true;
    const Vec3& feet = pilot_.body().position;
    const Vec3 under = feet + across(center_of(mark_.bounds) - feet, pilot_.body().up);
    return try_move({.target = under}, std::nullopt) ||
           try_move({.kind = Move::Kind::leap, .target = under}, std::nullopt);
  }
  const Vec3 end = end_of(step);
  if (step.index < compass.size()) return try_move({.target = end}, end);
  return try_move({Move::Kind::vault, false, 0, end}, end) || try_move({Move::Kind::vault, true, 0, end}, end) ||
         try_move({Move::Kind::leap, true, 0, end}, end);
}

}  // namespace surefoot::planner
