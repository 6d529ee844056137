// A small set of numbers in machine words. Unlike std::bitset, it is constexpr and can be walked.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace hangar::engine {

/// Holds `Item`s, which convert to and from the numbers below `Size`.
template <class Item, std::size_t Size>
class BitSet {
 public:
  constexpr BitSet() = default;

  static constexpr BitSet of(Item item) {
    BitSet set;
    set.insert(item);
    return set;
  }

  static constexpr BitSet all() {
    BitSet set;
    for (std::uint64_t& word : set.words_) word = ~std::uint64_t{0};
    set.words_.back() >>= (64 * word_count) - Size;
    return set;
  }

  constexpr void insert(Item item) { words_[word_of(item)] |= bit_of(item); }
  constexpr void erase(Item item) { words_[word_of(item)] &= ~bit_of(item); }
  [[nodiscard]] constexpr bool contains(Item item) const {
    return (words_[word_of(item)] & bit_of(item)) != 0;
  }

  [[nodiscard]] constexpr bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  [[nodiscard]] constexpr unsigned size() const {
    int count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return static_cast<unsigned>(count);
  }

  /// The set must not be empty.
  [[nodiscard]] constexpr Item first() const { return *begin(); }

  friend constexpr BitSet operator&(BitSet left, const BitSet& right) { return left &= right; }
  friend constexpr BitSet operator|(BitSet left, const BitSet& right) { return left |= right; }
  friend constexpr BitSet operator-(BitSet left, const BitSet& right) { return left -= right; }

  constexpr BitSet& operator&=(const BitSet& other) {
    for (std::size_t i = 0; i < word_count; ++i) words_[i] &= other.words_[i];
    return *this;
  }

  constexpr BitSet& operator|=(const BitSet& other) {
    for (std::size_t i = 0; i < word_count; ++i) words_[i] |= other.words_[i];
    return *this;
  }

  constexpr BitSet& operator-=(const BitSet& other) {
    for (std::size_t i = 0; i < word_count; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }

  constexpr bool operator==(const BitSet&) const = default;

  struct End {};

  /// Walks the items in ascending order. The set must outlive it.
  class Walk {
   public:
    constexpr explicit Walk(const BitSet& set) : set_(&set), rest_(set.words_[0]) { skip_empty(); }

    constexpr Item operator*() const {
      return static_cast<Item>((64 * word_) + static_cast<std::size_t>(std::countr_zero(rest_)));
    }

    constexpr Walk& operator++() {
      rest_ &= rest_ - 1;
      skip_empty();
      return *this;
    }

    constexpr bool operator==(End /*end*/) const { return rest_ == 0; }

   private:
    constexpr void skip_empty() {
      while (rest_ == 0 && word_ + 1 < word_count) rest_ = set_->words_[++word_];
    }

    const BitSet* set_;
    std::size_t word_ = 0;
    std::uint64_t rest_;
  };

  [[nodiscard]] constexpr Walk begin() const { return Walk(*this); }
  [[nodiscard]] constexpr End end() const { return {}; }

 private:
  static constexpr std::size_t word_count = (Size + 63) / 64;

  static constexpr std::size_t word_of(Item item) { return static_cast<std::size_t>(item) / 64; }
  static constexpr std::uint64_t bit_of(Item item) {
    return std::uint64_t{1} << (static_cast<std::size_t>(item) % 64);
  }

  std::array<std::uint64_t, word_count> words_{};
};

/// An array that takes a strong type as its index.
template <class Index, class Value, std::size_t Size>
struct Table {
  constexpr Value& operator[](Index index) { return values[static_cast<std::size_t>(index)]; }
  constexpr const Value& operator[](Index index) const {
    return values[static_cast<std::size_t>(index)];
  }

  std::array<Value, Size> values{};
};

}  // namespace hangar::engine
