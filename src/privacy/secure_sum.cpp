#include "privacy/secure_sum.h"

#include <algorithm>

#include "io/tensors/stored.h"
#include "privacy/shamir.h"

namespace everygrad::privacy {
namespace {

using io::check_format;

View row(View rows, size_t index, size_t width) { return rows.subspan(index * width, width); }
View public_encryption_key(View all_keys, int32_t member) { return row(all_keys, 2 * size_t(member), kKeyBytes); }
View public_mask_key(View all_keys, int32_t member) { return row(all_keys, 2 * size_t(member) + 1, kKeyBytes); }

/// Returns a key that serves one purpose, in one round, from one member to another.
Future<io::Bytes> key_for(View secret, const char* purpose, int64_t round, int32_t from, int32_t to) {
  return derive_key(secret, io::bytes_of(concat("everygrad ", purpose, " ", round, " ", from, " ", to)));
}

/// Adds or subtracts the mask of two members, or with `low` equal to `high` of one alone.
Future<> apply_mask(Words& words, io::Bytes secret, int64_t round, int32_t low, int32_t high, bool adds) {
  const io::Bytes key = co_await key_for(secret, "mask", round, low, high);
  const io::Bytes stream = co_await key_stream(key, 4 * words.size());
  const auto* mask = reinterpret_cast<const uint32_t*>(stream.data());
  const uint32_t sign = adds ? 1 : UINT32_MAX;
  for (size_t i = 0; i < words.size(); ++i) words[i] += sign * mask[i];
}

/// Applies the masks that `own` shares with each of `others`. The lower index of a pair adds, and the higher subtracts.
Future<> apply_pair_masks(Words& words, View mask_key, View all_keys, int64_t round, int32_t own,
                          const Members& others) {
  for (const int32_t other : others) {
    if (other == own) continue;
    const io::Bytes secret = co_await x25519(mask_key, public_mask_key(all_keys, other));
    co_await apply_mask(words, secret, round, std::min(own, other), std::max(own, other), own < other);
  }
}

}  // namespace

SumMember::SumMember(Words words, int64_t round, int64_t invited, int64_t threshold)
    : words_(std::move(words)),
      round_(round),
      invited_(invited),
      threshold_(threshold),
      encryption_key_(secret_bytes(kKeyBytes)),
      mask_key_(secret_bytes(kKeyBytes)),
      seed_(secret_bytes(kKeyBytes)) {
  // With half or fewer, a server could ask some members for a seed's shares, and the others for the same member's
  // key's.
  check_format(threshold >= 2 && threshold <= invited && invited < 2 * threshold && invited <= kMostShares,
               "a threshold of ", threshold, " among ", invited, " workers would not hide an update");
}

void SumMember::begin_step(int step) {
  check_format(steps_++ == step, "the steps of a secure sum must come once each, and in order");
}

void SumMember::check_members(const Members& members, int64_t count) const {
  const bool is_valid = std::ranges::adjacent_find(members, std::greater_equal()) == members.end() &&
                        std::ranges::binary_search(members, index_) && members.front() >= 0 && members.back() < count;
  check_format(is_valid && std::ssize(members) >= threshold_, "a list of workers is invalid, or below the threshold");
}

Future<io::Bytes> SumMember::advertise() {
  begin_step(0);
  advertised_ = co_await public_key_of(encryption_key_);
  const io::Bytes for_masks = co_await public_key_of(mask_key_);
  io::append(advertised_, for_masks);
  co_return advertised_;
}

Future<io::Bytes> SumMember::share(View all_keys) {
  begin_step(1);
  const auto count = static_cast<int32_t>(all_keys.size() / kAdvertisedBytes);
  check_format(all_keys.size() % kAdvertisedBytes == 0 && count >= threshold_ && count <= invited_,
               "the number of keys is below the threshold, or above that of the workers");
  while (index_ < count && !std::ranges::equal(row(all_keys, index_, kAdvertisedBytes), advertised_)) ++index_;
  check_format(index_ < count, "this worker's keys are not among the round's");
  io::append(all_keys_, all_keys);

  io::Bytes secrets = mask_key_, encrypted;
  io::append(secrets, seed_);
  const std::vector<io::Bytes> shares = split_secret(secrets, threshold_, count);
  for (int32_t other = 0; other < count; ++other) {
    const io::Bytes secret = co_await x25519(encryption_key_, public_encryption_key(all_keys_, other));
    const io::Bytes key = co_await key_for(secret, "shares", round_, index_, other);
    const io::Bytes message = co_await encrypt(key, shares[other]);
    io::append(encrypted, message);
    agreed_[other] = secret;
  }
  co_return encrypted;
}

Future<Words> SumMember::upload(const Members& sharers, View shares) {
  begin_step(2);
  check_members(sharers, std::ssize(agreed_));
  check_format(shares.size() == sharers.size() * kSharesBytes, "the shares do not fit the list of workers");
  for (size_t i = 0; i < sharers.size(); ++i) {
    const io::Bytes key = co_await key_for(agreed_.at(sharers[i]), "shares", round_, sharers[i], index_);
    const io::Bytes message = co_await decrypt(key, row(shares, i, kSharesBytes));
    shares_[sharers[i]] = message;
  }
  co_await apply_mask(words_, seed_, round_, index_, index_, true);
  co_await apply_pair_masks(words_, mask_key_, all_keys_, round_, index_, sharers);
  co_return std::move(words_);
}

io::Bytes SumMember::reveal(const Members& uploaders) {
  begin_step(3);
  check_members(uploaders, std::ssize(agreed_));
  check_format(std::ranges::all_of(uploaders, [&](int32_t member) { return shares_.contains(member); }),
               "a worker is said to have uploaded, but has not shared");
  io::Bytes revealed;
  for (const auto& [member, both] : shares_)
    io::append(revealed, row(both, std::ranges::binary_search(uploaders, member) ? 1 : 0, kKeyBytes));
  return revealed;
}

Future<Words> unmask(SumTranscript transcript) {
  Words& sum = transcript.masked_sum;
  for (size_t i = 0; i < transcript.sharers.size(); ++i) {
    std::map<int64_t, View> shares;
    for (const auto& [holder, revealed] : transcript.revealed) {
      if (std::ssize(shares) < transcript.threshold) shares[holder] = row(revealed, i, kKeyBytes);
    }
    const io::Bytes secret = combine_shares(shares);
    const int32_t member = transcript.sharers[i];
    if (std::ranges::binary_search(transcript.uploaders, member)) {
      co_await apply_mask(sum, secret, transcript.round, member, member, false);
    } else {
      // The masks that it would have added cancel those that the others did.
      co_await apply_pair_masks(sum, secret, transcript.all_keys, transcript.round, member, transcript.uploaders);
    }
  }
  co_return std::move(sum);
}

}  // namespace everygrad::privacy
