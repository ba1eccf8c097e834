#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "planner/ground_plan.hpp"
#include "planner/moves.hpp"

namespace surefoot::planner {

/// The planner's first resort: plans over walkable ground, plays the plan, and plans again from wherever the body
/// really is. A step that fails is banned, and when every way is banned the bans are cleared once.
class Walker {
 public:
  Walker(const Game& game, const Scenery& scenery, std::uint32_t max_plans, std::uint64_t budget);

  [[nodiscard]] bool has_work() const { return !has_given_up_ && pilot_.is_playing() && spent() < budget_; }
  /// Does a small piece of work.
  void advance();

  [[nodiscard]] const Pilot& pilot() const { return pilot_; }
  [[nodiscard]] std::uint64_t spent() const { return pilot_.spent + map_.spent; }
  [[nodiscard]] std::uint32_t plans() const { return plans_; }
  [[nodiscard]] std::uint32_t places() const { return map_.size(); }

 private:
  void start_plan();
  void follow();
  /// These go back to where they began if they fail.
  [[nodiscard]] bool cut_across(std::size_t last_step);
  [[nodiscard]] bool take(const Step& step);
  [[nodiscard]] bool try_move(const Move& move, const std::optional<Vec3>& end);
  [[nodiscard]] bool is_at(const Vec3& place, double cells) const;
  [[nodiscard]] Vec3 end_of(const Step& step);

  Pilot pilot_;
  GroundMap map_;
  std::uint32_t max_plans_;
  std::uint64_t budget_;

  Mark mark_;
  std::optional<GroundPlan> plan_;
  std::vector<Step> steps_;
  std::size_t next_step_ = 0;
  std::set<Step> banned_;
  Pilot::Moment before_;
  std::uint32_t plans_ = 0;
  bool has_cleared_bans_ = false;
  bool has_given_up_ = false;
};

}  // namespace surefoot::planner
