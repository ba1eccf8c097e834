#include "import/gltf/field.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "import/refusal.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

std::string describe(const nlohmann::json& value) {
  if (value.is_number()) return io::format_number(value.get<double>());
  if (value.is_string()) return io::quote(value.get_ref<const std::string&>());
  if (value.is_boolean()) return value.get<bool>() ? "true" : "false";
  return value.is_array() ? "a list" : "an object";
}

}  // namespace

Field::Field(const nlohmann::json* value, std::string path)
    : value_(value == nullptr || value->is_null() ? nullptr : value), path_(std::move(path)) {}

void Field::refuse(const std::string& cause) const { throw Refusal(path_.empty() ? "the document" : path_, cause); }

void Field::refuse_type(const std::string& wanted) const {
  if (value_ == nullptr) refuse("is missing; it must be " + wanted);
  refuse("must be " + wanted + ", not " + describe(*value_));
}

bool Field::is_object() const { return value_ != nullptr && value_->is_object(); }

Field Field::operator[](std::string_view key) const {
  const std::string name(key);
  std::string path = path_.empty() ? name : path_ + '.' + name;
  if (value_ == nullptr) return {nullptr, std::move(path)};
  if (!value_->is_object()) refuse_type("an object");
  const auto member = value_->find(name);
  return {member == value_->end() ? nullptr : &*member, std::move(path)};
}

std::size_t Field::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) refuse_type("a list");
  return value_->size();
}

Field Field::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, path_ + '[' + std::to_string(index) + ']'};
}

std::size_t Field::index_in(const Field& list) const {
  const std::uint64_t index = whole();
  if (index >= list.size()) {
    refuse(std::to_string(index) + " is out of range: there are " + std::to_string(list.size()) + " " + list.path());
  }
  return index;
}

std::uint64_t Field::whole() const {
  constexpr double largest = 0x1p48;
  const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value != std::floor(value)) refuse_type("a whole number from 0");
  if (value > largest) refuse(describe(*value_) + " is too large");
  return static_cast<std::uint64_t>(value);
}

double Field::number() const {
  if (value_ == nullptr || !value_->is_number()) refuse_type("a number");
  return value_->get<double>();
}

std::string_view Field::text() const {
  if (value_ == nullptr || !value_->is_string()) refuse_type("text");
  return value_->get_ref<const std::string&>();
}

bool Field::flag() const {
  if (value_ == nullptr) return false;
  if (!value_->is_boolean()) refuse_type("true or false");
  return value_->get<bool>();
}

std::shared_ptr<const nlohmann::json> parse_document(std::string_view bytes) {
  const Result<std::string> text = io::to_utf8(std::string(bytes));
  if (!text) throw Refusal(text.error().message);
  // Some exporters pad with zeros where the format asks for spaces.
  const std::string_view unpadded = std::string_view(*text).substr(0, text->find_last_not_of('\0') + 1);
  Result<nlohmann::json> json = io::parse_json(unpadded, {.max_depth = 256});
  if (!json) throw Refusal(json.error().message);
  return std::make_shared<const nlohmann::json>(std::move(*json));
}

}  // namespace surefoot::import
