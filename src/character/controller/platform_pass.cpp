#include "character/controller/platform_pass.hpp"

#include <optional>
#include <utility>

#include "character/box/box_body.hpp"
#include "character/box/platform_query.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/platform_query.hpp"
#include "character/common/collide_and_slide.hpp"
#include "character/common/plane_solver.hpp"
#include "character/common/push_solver.hpp"

namespace surefoot {
namespace {

/// Takes the tick in substeps, in each of which the body is first carried and then pushed out of the moving solids. The
/// body's `PlatformQuery` chooses the substeps and finds the contacts.
template <class Mover>
class PlatformPass {
 public:
  explicit PlatformPass(CharacterTick<Mover>& tick)
      : mover_(tick.mover), platform_(tick.platform), record_(tick.record), query_(tick) {}

  void run() {
    constexpr int max_substeps = 1 << 17;
    for (int count = 0; count < max_substeps && mover_.time_left() > 0 && mover_.has_budget(); ++count) {
      const MoverCheckpoint start = mover_.checkpoint();
      if (!carry(query_.begin_substep(is_held_back_))) {
        // The substep was sized for a body that moves with its ground. A wall has stopped that, so it is sized again.
        is_held_back_ = true;
        mover_.rewind(start);
        continue;
      }
      if (query_.may_be_pushed()) push_out();
      if (query_.is_push_steady()) mover_.join_legs();
    }
    platform_.finished = mover_.time_left() == 0;
    query_.finish();
  }

 private:
  using Query = typename Mover::PlatformQuery;
  using ContactType = typename Query::ContactType;

  [[nodiscard]] Vec3 carried_by(const Substep& substep) const {
    const Frame& frame = mover_.frame;
    Vec3 wish;
    if (platform_.carrier != nullptr) {
      wish = frame.vector_to_local(platform_.carrier->displacement(query_.anchor(), substep.begin, substep.end));
    } else if (!mover_.has_probes) {
      wish = platform_.drift * substep.duration;
    }
    if (record_ != nullptr && record_->nudge != Vec3{})
      wish += frame.vector_to_local(record_->nudge) * substep.duration;
    return wish;
  }

  /// Returns false if the substep must be taken again, because it is the first to hit a static solid.
  bool carry(const Substep& substep) {
    const Vec3 wish = carried_by(substep);
    PlaneSolver walls;
    bool is_valid = true;
    const auto respond = [&](const Advance<ContactType>& advance, const Vec3& /*move*/, double /*left*/) {
      is_valid = is_held_back_ || !Query::substeps_follow_carrier;
      if (!is_valid) return false;
      mover_.report_contact(*advance.hit, wish / substep.duration);
      mover_.trace.decide(advance.note, Decision::slid);
      walls.add(advance.hit->normal);
      return true;
    };
    const auto clip = [&] { return walls.slide(wish); };
    collide_and_slide(mover_, Purpose::ride, substep.duration, PlaneSolver::capacity, clip, respond);
    if (!is_valid) return false;
    mover_.wait_until(substep.end);
    if (!mover_.has_probes) platform_.drift = walls.slide_in_air(platform_.drift);
    return true;
  }

  /// Moves out of the moving solids by the shortest way, so that one which only slides past does not drag the body.
  void push_out() {
    const MoverCheckpoint start = mover_.checkpoint();
    PushSolver<ContactType> solver;
    std::optional<ContactType> pusher = query_.find_pusher(solver);
    for (int push = 0; push < Query::max_pushes && pusher && query_.can_push(*pusher); ++push) {
      const double depth = query_.depth_of(*pusher);
      const auto way_out = solver.solve(mover_.position());
      const bool is_trapped = !way_out || length(*way_out) > crush_ratio * depth;
      if (is_trapped && !Query::yields_when_trapped) break;
      report(*pusher, Decision::pushed);
      const auto wall = query_.push(*pusher, is_trapped ? pusher->normal * (depth / 2) : *way_out);
      if (wall) solver.add(*wall, dot(wall->normal, mover_.position()));
      pusher = query_.find_pusher(solver);
      if (is_trapped) break;
    }
    if (!Query::yields_when_trapped && pusher && platform_.crushed) mover_.rewind(start);
    platform_.crushed = pusher && query_.is_crushed_by(*pusher);
    if (!platform_.crushed || std::exchange(platform_.was_crushed, true)) return;
    const ContactType& other = solver.opposite(pusher->normal);
    report(*pusher, Decision::crushed);
    mover_.report_contact(other, {});
    mover_.report_event(EventType::crushed, mover_.object_at(pusher->id), mover_.object_at(other.id));
  }

  void report(const ContactType& pusher, Decision decision) {
    query_.note(pusher, decision);
    platform_.pusher = mover_.object_at(pusher.id);
    mover_.report_contact(pusher, query_.relative_travel(pusher));
  }

  Mover& mover_;
  PlatformMotion& platform_;
  const PlatformRecord* record_;
  Query query_;
  /// Whether a static solid has kept the body from moving with its ground.
  bool is_held_back_ = false;
};

}  // namespace

template <class Mover>
void run_platform_pass(CharacterTick<Mover>& tick) {
  PlatformResult& result = tick.platform;
  PlatformRecord* record = tick.record;
  const Vec3 position = tick.mover.position();
  const Vec3 drift = result.drift;
  if (record == nullptr || !record->is_replayed) {
    PlatformPass<Mover>(tick).run();
    if (record != nullptr) {
      record->saved = tick.scratch.output;
      record->result = result;
    }
  } else if (record->result) {
    tick.mover.replay_platform_pass(*record);
    result = *record->result;
  }
  tick.mover.end_platform_pass(tick.platform);
  after_platforms(tick, position, drift);
}

template void run_platform_pass(CapsuleTick& tick);
template void run_platform_pass(BoxTick& tick);

}  // namespace surefoot
