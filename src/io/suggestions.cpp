#include "io/suggestions.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "io/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t longest_word = 64;
constexpr std::size_t most_choices_listed = 40;

/// How many letters must be added, removed, changed or swapped with a neighbour to turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> likely_meant(std::string_view word, std::span<const std::string_view> choices) {
  if (word.size() > longest_word) return std::nullopt;
  const std::string lower = io::lower_case(word);
  std::optional<std::string_view> best;
  std::size_t least = std::max<std::size_t>(1, word.size() / 3) + 1;
  for (const std::string_view choice : choices) {
    if (choice.size() > longest_word) continue;
    const std::size_t distance = edit_distance(lower, io::lower_case(choice));
    if (distance < least) {
      least = distance;
      best = choice;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto meant = likely_meant(word, choices)) return "did you mean " + io::quote(*meant) + "?";
  if (choices.empty()) return "there are none";
  std::string text = choices.size() == 1 ? "the only choice is " : "the choices are ";
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i == most_choices_listed) return text + " and more";
    if (i > 0) text += i + 1 == choices.size() ? " and " : ", ";
    text += io::quote(choices[i]);
  }
  return text;
}

}  // namespace surefoot::io
