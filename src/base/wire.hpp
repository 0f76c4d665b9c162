#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// A compact binary form for values that only this build of judge reads back: messages to the
/// supervisor, and entries of the store. Header-only, so that the supervisor can use it too.
///
/// A struct that is not trivially copyable takes part by listing its members:
///   static void fields(auto& self, auto& each) { each(self.name, self.size); }
// NOLINTNEXTLINE(modernize-concat-nested-namespaces): clang-tidy 14 misreads the "inline".
namespace judge::inline base::wire {

class Writer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  std::string take() { return std::move(bytes_); }

 private:
  void put(const std::string& text) {
    put(std::uint64_t{text.size()});
    bytes_ += text;
  }
  template <typename Item>
  void put(const std::vector<Item>& items) {
    put(std::uint64_t{items.size()});
    for (const Item& item : items) put(item);
  }
  template <typename Value>
  void put(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      Value::fields(value, *this);
    }
  }

  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (get(values), ...); }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw std::runtime_error("an internal message is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t count() {
    std::uint64_t value = 0;
    get(value);
    return value;
  }
  void get(std::string& text) { text = take(count()); }
  template <typename Item>
  void get(std::vector<Item>& items) {
    for (std::uint64_t left = count(); left > 0; --left) get(items.emplace_back());
  }
  template <typename Value>
  void get(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      Value::fields(value, *this);
    }
  }

  std::string_view rest_;
};

std::string encode(const auto& value) {
  Writer writer;
  writer(value);
  return writer.take();
}

template <typename Value>
Value decode(std::string_view bytes) {
  Value value{};
  Reader reader(bytes);
  reader(value);
  return value;
}

}  // namespace judge::inline base::wire
