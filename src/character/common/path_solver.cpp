#include "character/common/path_solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "character/common/ideal_path.hpp"
#include "character/common/plane_solver.hpp"
#include "character/common/platform_motion.hpp"
#include "character/common/push_solver.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

/// The most chords along which one curved piece is swept.
constexpr int max_chords = 256;
constexpr int max_path_sweeps = 1 << 16;

/// One attempt to follow the ideal path. It appends its legs to the output.
class PathAttempt {
 public:
  PathAttempt(const PathProblem& problem, PathSweeper& sweeper, StepOutput& output, std::span<const Leg> own,
              double height)
      : problem_(problem),
        sweeper_(sweeper),
        output_(output),
        platform_(std::span(output.legs).first(problem.platform.legs)),
        own_(own),
        height_(height),
        first_leg_(output.legs.size()),
        path_(problem.end, platform_, own_, problem.frame, problem.carrier),
        position_(path_.at(0)),
        end_(own_.empty() && !platform_.empty() ? platform_.back().to : problem.end) {}

  /// Returns false, and leaves the output as it was, if it does not reach the end.
  bool run() {
    survey_moving_solids();
    if (has_headroom()) {
      while (!path_.is_finished() && has_budget()) follow_piece();
      constexpr int max_approaches = 3;
      for (int approach = 0; approach < max_approaches && !is_at(end_, 1) && has_budget(); ++approach) {
        is_on_path_ = false;
        head_for(end_, 1);
      }
      if (is_at(end_, 1)) {
        if (output_.legs.size() > first_leg_) output_.legs.back().to = end_;
        return true;
      }
    }
    output_.legs.resize(first_leg_);
    return false;
  }

 private:
  [[nodiscard]] bool has_budget() const { return sweeps_ < max_path_sweeps && output_.has_room(); }
  [[nodiscard]] bool is_tiny(const Vec3& move) const {
    return length_squared(move) < square(problem_.shape.least_move);
  }
  [[nodiscard]] bool is_at(const Vec3& place, double time) const { return time_ == time && is_tiny(place - position_); }
  [[nodiscard]] bool stands_up() const { return height_ > problem_.platform_height; }

  template <class Visit>
  void for_each_moving_solid(const Bounds& positions, const Visit& visit) const {
    if (!problem_.avoids_moving_solids) return;
    const Bounds axis = problem_.frame.to_world(Bounds{positions.low, positions.high + unit_y * height_});
    for_each_moving_solid_near(problem_.world, problem_.filter, {axis, problem_.shape.outer_radius}, visit);
  }

  /// Relative to a solid that moves just as the body is carried, the path is the own move, which is swept already.
  [[nodiscard]] bool moves_with_body(const RigidMotion& motion) const {
    return motion.turn == Vec3{} && platform_.size() == 1 && platform_[0].begin == 0 && platform_[0].end == 1 &&
           is_tiny(platform_[0].to - platform_[0].from - problem_.frame.vector_to_local(motion.shift));
  }

  void survey_moving_solids() {
    if (own_.empty() && problem_.platform.contacts == 0 && !stands_up()) return;
    Bounds positions{position_, position_};
    for (const Leg& leg : platform_) positions = merged(positions, grown({leg.to, leg.to}, absolute(leg.bulge)));
    double own_reach = 0;
    for (const Leg& leg : own_) own_reach = std::max(own_reach, length(leg.to - own_[0].from) + length(leg.bulge));
    positions = grown(positions, splat(own_reach));
    for_each_moving_solid(positions, [&](const Collider&, const RigidMotion& motion) {
      is_among_moving_solids_ = is_among_moving_solids_ || !moves_with_body(motion);
      const double spin = length(motion.radians());
      const double arm = length(problem_.frame.to_world(position_) - motion.pivot) + length(motion.shift) +
                         2 * length(half_size_of(positions)) + height_;
      spin_ = std::max(spin_, spin);
      swing_ = std::max(swing_, swing_against(motion));
      bend_ = std::max(bend_, spin * (spin * arm + 2 * length(motion.shift)));
    });
  }

  bool has_headroom() {
    if (!stands_up()) return true;
    const Leg growth{position_, position_ + unit_y * (height_ - problem_.platform_height)};
    return !first_hit(growth, problem_.platform_height, true);
  }

  void follow_piece() {
    const double begin = path_.begin();
    const double end = path_.end();
    if (end == begin) {
      path_.next_piece();
      // A body that was trapped lags behind the path, and this piece may be the step up that frees it.
      head_for(path_.at(end), time_);
      return;
    }
    Leg whole{position_, path_.at(end), begin, end};
    whole.bulge = path_.at((begin + end) / 2) - (path_.at(begin) + whole.to) * 0.5;
    if (is_tiny(whole.bulge)) whole.bulge = {};
    const bool began_on_path = is_on_path_;
    const std::size_t legs_before = output_.legs.size();
    const int hits_before = hits_;
    const int chords = chords_for(whole);
    is_curved_ = length_squared(whole.bulge) > square(problem_.shape.tolerance);
    for (int chord = 1; chord < chords; ++chord) {
      const double time = begin + (end - begin) * chord / chords;
      head_for(path_.at(time), time);
    }
    head_for(whole.to, end);
    is_curved_ = false;
    path_.next_piece();
    if (!began_on_path || hits_ != hits_before) return;
    output_.legs.resize(legs_before);
    const bool moves = !is_tiny(whole.to - whole.from) || whole.bulge != Vec3{};
    if (moves) output_.legs.push_back(whole);
    position_ = moves ? whole.to : whole.from;
  }

  /// Enough chords that each is nearly straight, both in the world and relative to a turning solid.
  [[nodiscard]] int chords_for(const Leg& leg) const {
    const double duration = leg.end - leg.begin;
    const double sag = length(leg.bulge) + duration * (bend_ * duration + 2 * spin_ * length(leg.to - leg.from)) / 8;
    const double needed =
        std::max(std::sqrt(sag / problem_.shape.tolerance), swing_ * duration / (8 * problem_.shape.tolerance));
    return static_cast<int>(std::min<double>(needed + 1, max_chords));
  }

  /// Gets as near to `aim` by `time` as the solids allow. If they trap the body, it stops where and when they do.
  void head_for(const Vec3& aim, double time) {
    // A body that was trapped has time to make up. One sweep over all of that would pass through a solid that turns.
    const Leg whole{position_, aim, time_, time};
    const int chords = is_trapped_ ? chords_for(whole) : 1;
    is_trapped_ = false;
    for (int chord = 1; chord < chords && !is_trapped_; ++chord) {
      const double share = static_cast<double>(chord) / chords;
      is_trapped_ = !slide_to(whole.from + (aim - whole.from) * share, whole.begin + (time - whole.begin) * share);
    }
    is_trapped_ = is_trapped_ || !slide_to(aim, time);
  }

  /// Collide and slide along one chord. Returns false if the body is trapped.
  bool slide_to(const Vec3& aim, double time) {
    std::array<CollisionPlane, 8> planes;
    Vec3 goal = aim;
    double deepest = 0;
    for (std::size_t count = 0; count < planes.size();) {
      const std::optional<PathHit> hit = first_hit({position_, goal, time_, time}, height_, !is_on_path_ || is_curved_);
      if (!hit) {
        go(goal, time);
        is_on_path_ = count == 0 && time >= path_.begin();
        return true;
      }
      ++hits_;
      is_on_path_ = false;
      go(position_ + (goal - position_) * hit->share, std::min(time_ + (time - time_) * hit->share, time));
      planes[count] = {hit->normal, dot(hit->normal, goal - aim) + hit->depth};
      deepest = std::max(deepest, planes[count].offset);
      const auto correction = solve_planes(std::span(planes).first(++count));
      if (!correction || length(*correction) > crush_ratio * deepest) return false;
      goal = aim + *correction;
    }
    return false;
  }

  /// Unless the leg `is_new`, it skips what the platform pass or the own move has proved it free of.
  std::optional<PathHit> first_hit(const Leg& leg, double height, bool is_new) {
    ++sweeps_;
    std::optional<PathHit> first;
    const bool is_sum = !platform_.empty() && (!own_.empty() || stands_up());
    if ((is_new || is_sum) && !is_tiny(leg.to - leg.from)) {
      first = sweeper_.sweep_static(leg.from, leg.to - leg.from, height);
    }
    if (!is_new && !is_among_moving_solids_) return first;
    std::uint32_t first_index = 0;
    for_each_moving_solid(spanning(leg.from, leg.to), [&](const Collider& solid, const RigidMotion& motion) {
      const auto hit = hit_on(solid, motion, leg, height);
      if (!hit || (first && std::pair(first->share, first_index) <= std::pair(hit->share, solid.id.index))) return;
      first = hit;
      first_index = solid.id.index;
    });
    return first;
  }

  /// The sweep follows the body's centre relative to the solid. It is exact at the end of the leg. Before that, its
  /// error is as large as the turn that the solid has still to make.
  std::optional<PathHit> hit_on(const Collider& solid, const RigidMotion& motion, const Leg& leg, double height) {
    const Frame& frame = problem_.frame;
    const Vec3 middle = frame.to_world(leg.from + unit_y * (height / 2));
    const Vec3 way = leg.to - leg.from - frame.vector_to_local(motion.displacement(middle, leg.begin, leg.end));
    const double error = swing_against(motion) * (leg.end - leg.begin);
    const bool is_exact = error < problem_.shape.least_move;
    if (is_tiny(way) && is_exact) return std::nullopt;
    const Frame view{frame.origin() + motion.displacement(frame.origin(), leg.end, 1),
                     motion.turning(leg.end, 1) * frame.axes()};
    auto hit = is_tiny(way) ? std::nullopt : sweeper_.sweep_moving(solid, view, leg.to - way, way, height);
    if (is_exact) return hit;
    if (!hit) return solid.one_way ? std::nullopt : sweeper_.overlap_moving(solid, view, leg.to, height);
    const double closing = -dot(way, hit->normal);
    hit->share = closing * hit->share > error ? hit->share - error / closing : 0;
    return hit;
  }

  /// How far the body's surface moves round its centre in a tick, relative to a turning solid.
  [[nodiscard]] double swing_against(const RigidMotion& motion) const {
    if (motion.turn == Vec3{}) return 0;
    const Vec3 radians = problem_.frame.vector_to_local(motion.radians());
    return swing_of(radians, height_, problem_.shape.is_round ? 0 : problem_.shape.outer_radius);
  }

  void go(const Vec3& place, double time) {
    if (!is_tiny(place - position_) && output_.has_room()) {
      output_.legs.push_back({position_, place, time_, time});
      position_ = place;
    }
    time_ = time;
  }

  const PathProblem& problem_;
  PathSweeper& sweeper_;
  StepOutput& output_;
  std::span<const Leg> platform_;
  std::span<const Leg> own_;
  double height_;
  std::size_t first_leg_;
  IdealPath path_;
  Vec3 position_;
  Vec3 end_;
  double time_ = 0;
  bool is_on_path_ = true;
  bool is_curved_ = false;
  bool is_trapped_ = false;
  bool is_among_moving_solids_ = false;
  /// Maxima over the moving solids near the path: the rate of turn in radians a tick, the swing, and the acceleration
  /// that a body at rest has relative to the solid.
  double spin_ = 0;
  double swing_ = 0;
  double bend_ = 0;
  int hits_ = 0;
  int sweeps_ = 0;
};

/// The platform pass pushes the body at the end of each substep. This spreads those pushes over the substep, so that
/// the body stays ahead of a solid that pushes it steadily.
void spread_pushes(std::span<Leg> platform) {
  double time = 0;
  for (std::size_t first = 0, last = 0; first < platform.size(); first = last) {
    const double start = time;
    time = platform[first].end;
    double total = 0;
    for (; last < platform.size() && platform[last].end == time; ++last)
      total += length(platform[last].to - platform[last].from);
    if (total == 0) continue;
    double done = 0;
    double reached = start;
    for (Leg& leg : platform.subspan(first, last - first)) {
      done += length(leg.to - leg.from);
      leg.begin = reached;
      leg.end = reached = std::min(start + (time - start) * (done / total), time);
    }
  }
}

/// The fallback, which is free of the static solids: the platform motion, and then the whole own move in no time at the
/// end of the tick.
void put_own_move_last(const PathProblem& problem, PathSweeper& sweeper, StepOutput& output) {
  HookedVector<Leg>& legs = output.legs;
  const auto platform_legs = static_cast<std::ptrdiff_t>(problem.platform.legs);
  const auto solved = std::ssize(legs);
  for (Leg& leg : std::span(legs).subspan(problem.platform.legs)) leg = {leg.from, leg.to, 1, 1};
  for (Contact& contact : std::span(output.contacts).subspan(problem.platform.contacts)) contact.fraction = 1;
  for (Event& event : std::span(output.events).subspan(problem.platform.events)) event.fraction = 1;
  if (platform_legs > 0 && PathAttempt(problem, sweeper, output, {}, problem.platform_height).run()) {
    std::rotate(legs.begin() + platform_legs, legs.begin() + solved, legs.end());
    legs.erase(legs.begin(), legs.begin() + platform_legs);
  } else {
    for (Leg& leg : legs) leg.bulge = {};
    spread_pushes(std::span(legs).first(problem.platform.legs));
  }
}

}  // namespace

double solve_path(const PathProblem& problem, PathSweeper& sweeper, StepOutput& output) {
  HookedVector<Leg>& legs = output.legs;
  const std::span<Leg> platform = std::span(legs).first(problem.platform.legs);
  const std::span<Leg> own = std::span(legs).subspan(problem.platform.legs);
  if (problem.carrier != nullptr) bend_carried_legs(platform, problem.frame, *problem.carrier);
  // A depenetration after the platform pass is a teleport, which no path may show as a move.
  const bool leaps = !platform.empty() && !own.empty() && platform.back().to != own.front().from;
  const auto solved = std::ssize(legs);
  const auto follows = [&](double height) {
    const bool has_path = solved > 0 || height > problem.platform_height;
    if (leaps || (has_path && !PathAttempt(problem, sweeper, output, own, height).run())) return false;
    legs.erase(legs.begin(), legs.begin() + solved);
    output.merge_reports(problem.platform);
    return true;
  };
  fit_joints_to_arc(own, 1);
  if (follows(problem.height)) return problem.height;
  if (problem.platform_height < problem.height && follows(problem.platform_height)) return problem.platform_height;
  fit_joints_to_arc(own, -1);
  put_own_move_last(problem, sweeper, output);
  return problem.platform_height;
}

}  // namespace surefoot
