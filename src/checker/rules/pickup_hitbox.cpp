#include <utility>

#include "checker/gaps.hpp"
#include "checker/words.hpp"

namespace surefoot::checker {
namespace {

void check_pickup(Subject& subject, ObjectIndex index, Findings& findings) {
  const LevelObject& object = subject.level().objects[index];
  if (role_of(object) != Role::pickup || !has_other_look(object)) return;
  const auto sides = sides_of(subject, index, findings);
  const Gaps gaps = sides ? overhang(subject, index, sides->seen, sides->felt) : Gaps{};
  if (gaps.points.empty()) return;
  Finding finding = gaps.finding(subject, index);
  finding.cause = "It is drawn up to " + length_words(gaps.widest, subject.height()) +
                  " beyond where it is taken, so the player can touch it and get nothing.";
  finding.remedy = R"(Grow its "shape" to hold all of its "look", or draw it smaller.)";
  findings.push_back(std::move(finding));
}

}  // namespace

const Rule pickup_hitbox_rule{.about = {"pickup_hitbox", "a pickup that is smaller than it looks"},
                              .of_object = check_pickup};

}  // namespace surefoot::checker
